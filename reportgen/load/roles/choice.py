"""The best reading of a table, if it is sure. Otherwise the doubt, for which `advice.py` proposes the best few."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.errors import InputError, listing, quoted
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import ColumnPlan, given_columns, graded_columns, missing_column
from reportgen.load.roles.divisions import check_divisions
from reportgen.load.roles.fit import Fit
from reportgen.load.roles.profiles import CLEAR, Profile, profiles_of
from reportgen.load.roles.proposals import options_of, proposal_of
from reportgen.load.roles.readings import Ranker, Reading, Trust
from reportgen.load.roles.unrecognised import no_results
from reportgen.load.roles.vocabulary import COUNTS, Vocabulary, name_key, role_name
from reportgen.load.table import Table
from reportgen.model.notes import Note
from reportgen.options.settings import InputOptions
from reportgen.options.spelling import as_flags

_NO_CLASSES = {"number": "columns.open", "contains": "columns.open", "measurements": "columns.measurements"}


def result_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> ColumnPlan:
    plan = graded_columns(table, settings, vocabulary) or _chosen(table, settings, vocabulary)
    if table.tool or not plan.has_items or table.frame.empty:
        return plan
    return replace(plan, notes=(*plan.notes, *check_divisions(table, plan, settings)))


def _chosen(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> ColumnPlan:
    given = given_columns(table, settings, vocabulary)
    ranker = Ranker(table, given, settings, vocabulary)
    best = next((each for each in ranker.readings if each.trust >= Trust.MISFIT), None)
    if given.has_counts and not (best and best.trust == Trust.KNOWN):
        return ColumnPlan(given.roles)
    if best is None:
        if settings.truth and not settings.truth_file and "truth" not in given.roles:
            raise missing_column(table, settings.truth, "--truth")
        raise no_results(ranker)
    if doubt := next(_doubts(ranker, best), None):
        raise InputError(doubt).unclear(table.title)

    roles = {role: name for role, name in given.roles.items() if role not in COUNTS}
    notes = () if table.tool else (*_on_the_choice(ranker, best), *_on_rivals(ranker, best))
    if best.kind == "marks":
        plan = graded_columns(table, replace(settings, correct=(best.results[0].name,)), vocabulary)
        assert plan
        return replace(plan, notes=notes, is_guessed=best.is_guessed)
    if best.truth:
        roles["truth"] = best.truth.name
    answers = given.answers or {each.name: {} for each in best.results}
    if ranker.own_marks and len(answers) == 1 and not _are_anothers_marks(ranker, best, ranker.own_marks):
        roles["correct"] = ranker.own_marks.name
    return ColumnPlan(roles, answers, notes=notes, is_guessed=best.is_guessed)


def _doubts(ranker: Ranker, best: Reading) -> Iterator[Phrase]:
    settings, title, truth = ranker.settings, ranker.table.title, best.truth
    if not best.results:
        return
    own, others = best.results[0], [each for each in ranker.readings if each is not best and len(each.results) == 1]
    level = [each for each in others if (each.trust, each.names) == (best.trust, best.names)]
    rivals = [each.results[0] for each in level if not _give_the_same(each, best)]
    if rivals and not ranker.given.answers:
        if set(rivals) != {own}:
            yield _several(title, "correct" if best.kind == "marks" else "prediction", [own, *rivals])
        yield _several(title, "truth", [each.truth for each in (best, *level) if each.truth])
    for each in others:
        if best.kind == "marks" and each.truth and own in each.columns:
            [other] = set(each.columns) - {own}
            yield Phrase("columns.truth_or_marks", table=title, column=own.name, other=other.name)
    if truth is None:
        return
    if truth in ranker.named_truths and any(each.cells != truth.cells for each in ranker.named_truths):
        yield _several(title, "truth", ranker.named_truths)
    # To a statistician 'actual' is the truth. To a tester it is what the model gave.
    expected = [each for each in ranker.columns if name_key(each.name).startswith("expected") and each is not own]
    if expected and name_key(truth.name).startswith("actual") and not settings.truth:
        yield Phrase("columns.expected_or_actual", table=title, expected=expected[0].name, actual=truth.name)
    has_chosen = settings.focus or settings.classes or settings.map or settings.match or settings.task != "labels"
    is_settled = has_chosen or ranker.table.tool or settings.truth_file
    if best.kind in _NO_CLASSES and not is_settled and not Fit(truth, own).is_plainly_open:
        yield Phrase(_NO_CLASSES[best.kind], table=title, truth=truth.name, answers=own.name)


def refuse_copy_of_truth(table: Table, plan: ColumnPlan, settings: InputOptions) -> None:
    """A data set's own answer, logged beside the model's under a vague name, would score 100%.

    The table has been joined with any truth file.
    """
    names = [plan.roles.get("truth", ""), *plan.answers]
    if plan.marked or settings.prediction or table.tool or len(pair := profiles_of(table, names)) != 2:
        return
    truth, answers = pair
    if answers.cells != truth.cells or Vocabulary(settings).rank(answers.name, "prediction") == Vocabulary.SUREST:
        return
    for each in profiles_of(table, [name for name in table.frame if name not in (*names, *plan.roles.values())]):
        could_answer = Fit(truth, each).kind or (each.as_answer and not each.holds_numbers)
        if could_answer and each.cells != truth.cells and not each.as_mark:
            either = (proposal_of(Reading("labels", None, (own,), Trust.HINTS), settings) for own in (each, answers))
            raise table.doubt("columns.copy_of_truth", *either, guessed=answers.name, other=each.name)


def _several(title: str, role: str, columns: list[Profile]) -> Phrase:
    names = dict.fromkeys(each.name for each in columns)
    return Phrase("columns.several_for_role", table=title, role=role_name(role), columns=listing(names))


def _give_the_same(one: Reading, other: Reading) -> bool:
    if one.truth and other.truth and one.kind == other.kind == "labels":
        return Fit(one.truth, one.results[0]).rights == Fit(other.truth, other.results[0]).rights
    return one.truth is other.truth and one.results[0].cells == other.results[0].cells


def _are_anothers_marks(ranker: Ranker, best: Reading, marks: Profile) -> bool:
    pairs = (each for each in ranker.readings if each.truth and each.results and each.kind == "labels")
    is_at_odds = {each: Fit(*each.columns[:2]).is_at_odds_with(marks) for each in pairs}
    return is_at_odds.get(best, False) and not all(is_at_odds.values())


def _on_the_choice(ranker: Ranker, best: Reading) -> Iterator[Note]:
    if best.is_guessed:
        yield Note("read.taken_as", {"flag": as_flags(options_of(best))})
    if best.kind == "marks" and any(each.trust == Trust.MISFIT and each.kind == "labels" for each in ranker.readings):
        yield Note("read.marks_disagree", {"column": best.results[0].name}, warning=True)


def _on_rivals(ranker: Ranker, best: Reading) -> Iterator[Note]:
    """A warning for each part that no flag settled, and that another column could play with another result."""
    settings = ranker.settings
    if len(best.results) != 1 or settings.score or settings.task == "spans" or settings.truth_file:
        return
    settled = {role for role in ("truth", "prediction", "correct") if getattr(settings, role)}
    for role, taken, other in _rivals(ranker, best):
        is_free = other is not taken and other.name not in (*settings.text, *settings.slices) and len(other.labels) > 1
        is_a_second_system = best.trust == Trust.CLEAR and other.as_answer == taken.as_answer == CLEAR
        if is_free and role not in settled and (other.cells != taken.cells or is_a_second_system):
            values = {"used": taken.name, "other": other.name, "flag": f"--{role} {quoted(other.flag_value)}"}
            yield Note("read.rival", values, warning=True)
            settled.add(role)


def _rivals(ranker: Ranker, best: Reading) -> Iterator[tuple[str, Profile, Profile]]:
    """A role, the column that has it, and another that could."""
    truth, [own] = best.truth, best.results
    for each in ranker.readings:
        if best.kind == "marks" and best.is_guessed and each.kind == "scores":
            yield "score", own, each.results[0]
        if best.kind == "marks" and each.trust == Trust.CLEAR and each.truth:
            yield from (("truth", named, each.truth) for named in ranker.named_truths)
        if (each.kind, each.truth, len(each.results)) != (best.kind, truth, 1):
            continue
        if best.kind == "marks" and each.trust:
            yield "correct", own, each.results[0]
        elif truth and not each.results[0].as_mark:
            yield "prediction", own, each.results[0]
    for other in ranker.columns:
        if truth and other is not own and other.as_truth > other.as_answer and Fit(truth, other).agrees:
            yield "truth", truth, other
