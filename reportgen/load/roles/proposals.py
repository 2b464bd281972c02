"""The ways in which a table could be read, the likeliest first. `advice.py` tries them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.errors import Proposal, listing
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import column_named
from reportgen.load.roles.profiles import Profile, profiles_of, task_of
from reportgen.load.rows.measures import proposed_measures
from reportgen.load.table import BARE, Table
from reportgen.model.marks import MEANINGS
from reportgen.model.tags import looks_like_spans
from reportgen.options.settings import InputOptions

_TASKS = {
    "transcripts": Phrase("proposal.transcripts"),
    "ratings": Phrase("proposal.ratings"),
    "multilabel": Phrase("proposal.multilabel"),
    "spans": Phrase("proposal.spans"),
}
_MOST_OF_A_KIND, _BEFORE_MEASURES = 4, 3


def proposals_for(table: Table, settings: InputOptions) -> list[Proposal]:
    columns = [each for each in profiles_of(table) if each.labels]
    if settings.truth_file:
        found = list(_beside_a_truth_file(table, columns, settings))
    else:
        pairs, marks = list(_pairs(table, columns, settings)), list(_marks(columns, settings))
        found = [*pairs, *marks, *_scores(columns, settings), *_fields(table)]
        if not settings.measure and not any(each.is_sure for each in found):
            found[_BEFORE_MEASURES:_BEFORE_MEASURES] = proposed_measures(table, columns)
        if settings.truth or settings.prediction or settings.correct:  # the user's choice is never overruled
            found = [_unless_overruling(each, table, settings) for each in found]
    tables = (Proposal({"table": each.path}, (Phrase("proposal.table", path=each.path),)) for each in table.others)
    return [*found, *list(tables)[:_MOST_OF_A_KIND]]


def _unless_overruling(proposal: Proposal, table: Table, settings: InputOptions) -> Proposal:
    given = [name for name in (settings.truth, *settings.prediction) if name]
    keeps_all = (
        not settings.correct and "correct" not in proposal.options and all(column_named(table, n) for n in given)
    )
    options = {**proposal.options, "correct": ("none",)} if settings.correct else {}
    return replace(proposal, options=options | dict(proposal.options), is_sure=proposal.is_sure and keeps_all)


def _pairs(table: Table, columns: Sequence[Profile], settings: InputOptions) -> Iterator[Proposal]:
    """A truth with each column that could answer it, and with all of them as systems."""
    truths = _named(table, columns, [settings.truth]) or _likely_truths(columns)
    named_answers = _named(table, columns, settings.prediction)
    for truth in truths:
        candidates = named_answers or [
            each for each in columns if each.as_truth < 2 and each.as_mark < 2 and "script" not in each.parts
        ]
        tasks = {each: task for each in candidates if each is not truth and (task := task_of(truth, each))}
        answers = _likely_answers(truth, list(tasks))
        systems = [each for each in answers if tasks[each] != "labels" or each.labels.keys() & truth.labels.keys()]
        if len(systems) > 1 and len({tasks[each] for each in systems}) == 1:
            yield _pair(truth, systems, tasks[systems[0]], settings, is_sure=False)
        for each in answers[:_MOST_OF_A_KIND] if len(named_answers) < 2 else ():
            beside_expected = "expected" in truth.parts and "actual" in each.parts
            is_sure = (truth.as_truth > 0 or bool(settings.truth)) and (each.as_answer == 2 or beside_expected)
            yield _pair(truth, [each], tasks[each], settings, is_sure)


def _named(table: Table, columns: Sequence[Profile], names: Sequence[str]) -> list[Profile]:
    wanted = {column_named(table, name) for name in names if name}
    return [each for each in columns if each.name in wanted]


def _likely_truths(columns: Sequence[Profile]) -> list[Profile]:
    """Those whose names say so most clearly. Where no name does, any column that is not named as something else."""
    answered = [
        one for one in columns if one.as_truth and any(task_of(one, each) for each in columns if each is not one)
    ]
    if answered:
        surest = max(each.as_truth for each in answered)
        return [each for each in answered if each.as_truth == surest]
    if any(each.as_mark == 2 for each in columns):
        return []
    return [each for each in columns if each.as_answer < 2 and not each.as_mark and len(each.labels) > 1]


def _likely_answers(truth: Profile, answers: Sequence[Profile]) -> list[Profile]:
    """Those of the truth's own stem, if any are. A copy of the truth is none, unless its name says that it is."""
    answers = [each for each in answers if each.cells != truth.cells or each.as_answer == 2]
    answers = [each for each in answers if not any(other.name.startswith(f"{each.name}.") for other in answers)]
    answers = [each for each in answers if truth.stem and each.stem == truth.stem] or answers
    return sorted(answers, key=lambda each: -each.as_answer)


def _pair(truth: Profile, answers: Sequence[Profile], task: str, settings: InputOptions, is_sure: bool) -> Proposal:
    options: dict[str, object] = {"truth": truth.flag_value, "prediction": tuple(each.flag_value for each in answers)}
    names = listing(each.name for each in answers)
    if len(answers) > 1:
        meaning = Phrase("proposal.systems", truth=truth.name, answers=names)
    else:
        meaning = Phrase("proposal.pair", truth=truth.name, answers=names)
    if settings.task != "labels" or task == "labels":
        return Proposal(options, (meaning,), is_sure)
    return Proposal({"task": task, **options}, (meaning, _TASKS[task]))


def _marks(columns: Sequence[Profile], settings: InputOptions) -> Iterator[Proposal]:
    """A column of ones and zeros with a name that says nothing is proposed only where no name does."""
    marks = [each for each in columns if each.as_mark]
    marks = marks or [each for each in columns if _could_be_marks(each, columns)]
    for each in sorted(marks, key=lambda each: -each.as_mark)[:_MOST_OF_A_KIND]:
        is_sure = each.as_mark == 2 and not settings.focus
        yield Proposal({"correct": (each.flag_value,)}, (Phrase("proposal.marks", column=each.name),), is_sure)
    if len(alike := [each for each in marks if each.as_mark == 2]) > 1:
        meaning = Phrase("proposal.marked_systems", columns=listing(each.name for each in alike))
        yield Proposal({"correct": tuple(each.flag_value for each in alike)}, (meaning,))


def _could_be_marks(column: Profile, columns: Sequence[Profile]) -> bool:
    """A judge's `label` is a mark too, unless another column answers it."""
    if (
        len(column.labels) < 2
        or not column.labels.keys() <= MEANINGS.keys()
        or 2 in (column.as_truth, column.as_answer)
    ):
        return False
    return not column.as_truth or not any(task_of(column, other) for other in columns if other is not column)


def _scores(columns: Sequence[Profile], settings: InputOptions) -> Iterator[Proposal]:
    """Scores of one class, or a column of them for each class."""
    truth = max(columns, key=lambda each: each.as_truth, default=None)
    scores = [each for each in columns if each.holds_scores and each is not truth]
    if (
        truth is None
        or not truth.as_truth
        or settings.score
        or any(each.as_answer == 2 for each in set(columns) - set(scores))
    ):
        return
    if len(scores) == len(truth.labels) > 1:
        meaning = Phrase("proposal.scores", columns=listing(each.name for each in scores))
        yield Proposal({"truth": truth.flag_value, "score": tuple(each.flag_value for each in scores)}, (meaning,))
    for each in scores[:_MOST_OF_A_KIND] if len(truth.labels) <= 2 else ():
        options: dict[str, object] = {"truth": truth.flag_value, "score": (each.flag_value,)}
        if not all(0 <= float(label) <= 1 for label in each.labels):
            options["threshold"] = "best"
        yield Proposal(options, (Phrase("proposal.score", column=each.name),))


def _fields(table: Table) -> Iterator[Proposal]:
    """Lines of fields between spaces, where the truth and the answer are usually the last two."""
    if list(table.frame.columns) != [BARE]:
        return
    widths = {len(line.split()) for line in table.frame[BARE].iloc[:50]} - {0}
    if len(widths) == 1 and (width := widths.pop()) > 1:
        meaning = Phrase("proposal.pair", truth=f"column {width - 1}", answers=f"'column {width}'")
        yield Proposal({"truth": str(width - 1), "prediction": (str(width),)}, (meaning,))


def _beside_a_truth_file(table: Table, columns: Sequence[Profile], settings: InputOptions) -> Iterator[Proposal]:
    """The table is the truth file itself or holds answers. Only a trial shows which columns fit each other."""
    if table.name == str(settings.truth_file):
        for each in sorted(columns, key=lambda each: (-each.as_truth, not each.recurs))[:_MOST_OF_A_KIND]:
            meaning = Phrase("proposal.truth", column=each.name)
            yield Proposal({"truth": each.flag_value}, (meaning,), each.as_truth == 2 and not settings.truth)
        return
    for each in sorted(columns, key=lambda each: (-each.as_answer, not each.recurs))[:_MOST_OF_A_KIND]:
        meaning = Phrase("proposal.answers", column=each.name)
        yield Proposal({"prediction": (each.flag_value,)}, (meaning,), each.as_answer == 2 and not settings.prediction)
        if each.holds_lists or each.holds_sentences:
            task = "multilabel" if each.holds_lists else "transcripts"
            task = "spans" if any(map(looks_like_spans, each.labels)) else task
            yield from _as_task(task, each, table, settings)


def _as_task(task: str, answers: Profile, table: Table, settings: InputOptions) -> Iterator[Proposal]:
    if settings.task == "labels":
        named = {} if answers.name == BARE else {"prediction": (answers.flag_value,)}
        yield Proposal({"task": task, **named}, (_TASKS[task],))
