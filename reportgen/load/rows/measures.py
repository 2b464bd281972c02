"""Columns with a number per item."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from reportgen.errors import Proposal, listing, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import required_column
from reportgen.load.roles.profiles import Profile, name_parts, profiles_of
from reportgen.load.rows.failed_grades import refuse_stand_ins, with_failures_marked
from reportgen.load.rows.typed_values import read_numbers
from reportgen.load.table import SCORES, Table
from reportgen.load.tools import inspect_log
from reportgen.model.categorical import per_row, recode
from reportgen.model.marks import MEANINGS, RIGHT, UNSCORED
from reportgen.model.notes import Note
from reportgen.model.runs import NUMBER
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions

_MEANS_LESS_IS_BETTER = frozenset(
    {"error", "errors", "err", "loss", "wer", "cer", "ter", "mae", "mse", "rmse", "distance", "perplexity", "ppl"}
    | {"toxicity", "hallucination", "bias", "latency", "cost", "오차"}
)
_A_MEASURE = re.compile(
    r"score|rating|grade|faithful|helpful|relevan|coheren|fluen|rouge|bleu|similar|quality|error|reward|점수|평점"
)
_NO_MEASURE = re.compile(
    r"id|idx|index|no|column|unnamed|time|ms|seconds|latency|duration|elapsed|cost|tokens?|length|len|count|seed|epoch|fold"
    r"|temperature|threshold|confidence|prob\w*|logits?|weight|year|age|version|start|end"
)
_MOST_PROPOSED = 6


def numbers_of(table: Table, settings: InputOptions) -> dict[str, Any]:
    """Each measure's numbers, with NaN for a blank, and whether the grader failed on a row."""
    renames = renames_by_key(settings.renames)
    if table.tool == inspect_log.TOOL:
        renames = {"p": "0.5"} | renames  # its own value for partly right

    def as_number(text: str) -> str:
        key = renames.get(label_key(text), label_key(text))
        if key in MEANINGS:
            return str(int(MEANINGS[key] == RIGHT))
        return "" if text == UNSCORED else renames.get(label_key(text), text)

    found: dict[str, Any] = {"is_unscored": False}
    names = [required_column(table, measure, "--measure") for measure in settings.measure]
    for measure, name in zip(settings.measure, names, strict=True):
        cells = with_failures_marked(table, name, names)
        found[NUMBER + measure] = read_numbers(recode(cells, as_number), name, table.place)
        refuse_stand_ins(found[NUMBER + measure], table, settings)
        found["is_unscored"] |= per_row(cells, UNSCORED.__eq__, bool)
    return found


def refuse_doubtful_direction(measures: Sequence[str]) -> None:
    for name in measures:
        if name_parts(name) & _MEANS_LESS_IS_BETTER:
            raise refusal("measures.which_way", column=name, name=quoted(name))


def notes_on_unused_scores(table: Table) -> Iterator[Note]:
    """A pass rate of 100% can hide a fall in the scores that a tool logs beside its verdicts."""
    names = [name for name in table.frame if name.startswith(SCORES) or (table.tool and name == "score")]
    if graded := [each for each in profiles_of(table, names) if _is_graded(each)]:
        flags = " ".join(f"--measure {quoted(_short(each.name, table))}" for each in graded[:_MOST_PROPOSED])
        yield Note("read.unused_scores", {"flag": flags}, warning=True)


def proposed_measures(table: Table, columns: Sequence[Profile]) -> Iterator[Proposal]:
    """All the columns that could be measures together, and then each of the first few alone."""
    found = [each for each in columns if _is_graded(each) and _may_be_a_measure(each)]
    names = [_short(each.name, table) for each in found[:_MOST_PROPOSED]]
    if names:
        yield as_measures(names)
    if len(names) > 1:
        yield from (as_measures([name]) for name in names[:2])


def as_measures(names: Sequence[str]) -> Proposal:
    meaning = [
        Phrase("proposal.measures", columns=listing(names), first=names[0])
        if names[1:]
        else Phrase("proposal.measure", column=names[0])
    ]
    options: dict[str, object] = {"measure": tuple(names)}
    if lower := tuple(name for name in names if name_parts(name) & _MEANS_LESS_IS_BETTER):
        options["lower_is_better"] = lower
        meaning.append(Phrase("proposal.lower_is_better", columns=listing(lower)))
    else:
        meaning.append(Phrase("proposal.higher_is_better"))
    return Proposal(options, tuple(meaning))


def _is_graded(column: Profile) -> bool:
    """Whether it has numbers other than 0 and 1."""
    values = Profile(column.name, [cell for cell in column.cells if cell not in (UNSCORED, "nan", "none", "null")])
    return values.holds_numbers and not values.labels.keys() <= {"0", "1"}


def _may_be_a_measure(column: Profile) -> bool:
    if column.name.startswith(SCORES):
        return True
    if column.as_truth == 2 or any(map(_NO_MEASURE.fullmatch, column.parts)):
        return False
    return bool(_A_MEASURE.search(column.name.lower())) or (
        not column.as_answer and any("." in each for each in column.labels)
    )


def _short(name: str, table: Table) -> str:
    """A tool's score by its own name, unless another column has that too."""
    own = name.removeprefix(SCORES)
    is_alone = "." not in own and sum(other.rpartition(".")[2].lower() == own.lower() for other in table.frame) == 1
    return own if is_alone else name
