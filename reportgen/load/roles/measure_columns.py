"""Which columns could be a number per item, and which way is better."""

import re
from collections.abc import Iterator, Sequence

from reportgen.errors import Proposal, listing, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import Profile, name_parts, profiles_of
from reportgen.load.table import SCORES, Table
from reportgen.model.marks import UNSCORED
from reportgen.model.notes import Note

_MEANS_LESS_IS_BETTER = frozenset(
    {"error", "errors", "err", "loss", "wer", "cer", "ter", "mae", "mse", "rmse", "distance", "perplexity", "ppl"}
    | {"toxicity", "hallucination", "bias", "latency", "cost", "오차"}
)
_A_MEASURE = re.compile(
    r"score|rating|grade|faithful|helpful|relevan|coheren|fluen|rouge|bleu|similar|quality|error|reward|점수|평점"
)
_OF_THE_ANSWER = {"confidence", "prob", "proba", "probability", "logit", "logits", "logprob", "time", "latency"}
_MOST_PROPOSED = 6


def may_be_a_measure(column: Profile) -> int:
    """2 by its name, 1 by its decimals alone, and otherwise 0."""
    if not _is_graded(column):
        return 0
    if column.name.startswith(SCORES):
        return 2
    if column.as_truth == 2 or column.is_aside or column.parts & _OF_THE_ANSWER:
        return 0
    if _A_MEASURE.search(column.name.lower()) or column.parts & _MEANS_LESS_IS_BETTER:
        return 2
    return int(not column.as_answer and not column.as_truth and any("." in each for each in column.labels))


def _is_graded(column: Profile) -> bool:
    """Whether it has numbers other than 0 and 1."""
    values = Profile(column.name, [cell for cell in column.cells if cell not in (UNSCORED, "nan", "none", "null")])
    return values.holds_numbers and not values.labels.keys() <= {"0", "1"}


def as_measures(table: Table, measures: Sequence[Profile], columns: Sequence[Profile]) -> Iterator[Proposal]:
    """As measures of one system; and first, if their names differ only as other columns' do, as one of several."""
    measures = sorted(measures, key=may_be_a_measure, reverse=True)[:_MOST_PROPOSED]
    names = [_short(each.name, table) for each in measures]
    endings = (names[0][found.start() :] for found in re.finditer(r"[\W_]", names[0]))
    shared = next((ending for ending in endings if all(name.endswith(ending) for name in names)), "")
    heads = [name.removesuffix(shared) for name in names]
    others = [each.name for each in columns if each not in measures]
    together = Phrase("proposal.measures", columns=listing(names), first=names[0])
    found = [_proposal(names, together if names[1:] else Phrase("proposal.measure", column=names[0]), columns)]
    if shared and names[1:] and not any(map(_A_MEASURE.search, heads)):
        are_systems = all(any(other.startswith(head) for other in others) for head in heads)
        meaning = Phrase("proposal.measured_systems", columns=listing(names))
        found.insert(0 if are_systems else 1, _proposal(["{model}" + shared], meaning, columns))
    yield from found


def _proposal(names: Sequence[str], meaning: Phrase, columns: Sequence[Profile]) -> Proposal:
    """A column such as `metric_name` may say what `metric` is."""
    said = {
        each.name: name_parts(each.cells[0]) for each in columns if len(each.labels) == 1 and "metric" in each.parts
    }
    of_table = frozenset().union(*said.values()) if len(names) == 1 else frozenset()
    lower = tuple(name for name in names if (name_parts(name) | of_table) & _MEANS_LESS_IS_BETTER)
    which_way = (
        Phrase("proposal.lower_is_better", columns=listing(lower)) if lower else Phrase("proposal.higher_is_better")
    )
    return Proposal({"measure": tuple(names), **({"lower_is_better": lower} if lower else {})}, (meaning, which_way))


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


def _short(name: str, table: Table) -> str:
    """A tool's score by its own name, unless another column has that too."""
    own = name.removeprefix(SCORES)
    is_alone = "." not in own and sum(other.rpartition(".")[2].lower() == own.lower() for other in table.frame) == 1
    return own if is_alone else name
