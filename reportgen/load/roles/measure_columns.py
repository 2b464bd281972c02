"""Which columns could be a number per item, and which way is better."""

import re
from collections.abc import Iterator, Sequence

from reportgen.errors import Proposal, listing, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import CLEAR, Profile, name_parts, profiles_of
from reportgen.load.roles.vocabulary import pattern_regex, word_set
from reportgen.load.table import SCORES, Table
from reportgen.model.marks import UNSCORED
from reportgen.model.notes import Note

_MEANS_LESS_IS_BETTER = word_set(
    "error errors err loss wer cer ter mae mse rmse ape mape distance perplexity ppl toxicity hallucination"
    " bias latency cost 오차"
)
_A_MEASURE = re.compile(
    r"score|overall|correct(?!ed)|rating|grade|faithful|helpful|relevan|coheren|fluen|rouge|bleu|similar|quality|error"
    r"|reward|recall|precision|점수|평점"
)
_OF_THE_ANSWER = word_set("confidence prob proba probability logit logits logprob time latency tokens")
_OVERALL, _SHORT_SCALE = {"overall", "total", "final", "average", "총점", "종합"}, {*map(str, range(11))}
_MOST_PROPOSED = 8


def is_named_as_a_measure(column: Profile) -> bool:
    name = column.name
    return bool(name.startswith(SCORES) or _A_MEASURE.search(name.lower()) or column.parts & _MEANS_LESS_IS_BETTER)


def likely_measures(columns: Sequence[Profile]) -> list[Profile]:
    """An overall one first, and then by name. Without a name, it takes decimals, or the scale of a named one."""
    graded = [each for each in columns if _is_graded(each) and not _is_something_else(each)]
    if named := [each for each in graded if is_named_as_a_measure(each)]:  # then ones and zeros are grades too
        named += (each for each in columns if each.holds_marks and not each.as_mark and _A_MEASURE.search(each.name))
    has_a_scale = any(each.labels.keys() <= _SHORT_SCALE for each in named)
    on_it = {each for each in graded if has_a_scale and (each.labels.keys() <= _SHORT_SCALE or each.parts <= _OVERALL)}
    found = dict.fromkeys([*named, *(each for each in graded if each in on_it or "." in "".join(each.labels))])
    return sorted(found, key=lambda each: not each.parts & _OVERALL)[:_MOST_PROPOSED]


def _is_something_else(column: Profile) -> bool:
    if "error" in column.parts and any(label[0] == "-" for label in column.labels):
        return True  # neither end of an error with a sign is good
    has_another_part = column.as_truth == CLEAR or column.is_aside or column.parts & _OF_THE_ANSWER
    return bool(has_another_part) and not column.name.startswith(SCORES)


def _is_graded(column: Profile) -> bool:
    """Whether it has numbers other than 0 and 1."""
    values = Profile(column.name, [cell for cell in column.cells if cell not in (UNSCORED, "nan", "none", "null")])
    return values.holds_numbers and not values.labels.keys() <= {"0", "1"}


def as_measures(table: Table, measures: Sequence[Profile], columns: Sequence[Profile]) -> Iterator[Proposal]:
    """As measures of one system; and first, if their names differ only as other columns' do, as one of several."""
    names = [_short(each.name, table) for each in measures]
    together = Phrase("proposal.measures", columns=listing(names), first=names[0])
    found = [_proposal(names, together if names[1:] else Phrase("proposal.measure", column=names[0]), columns)]
    marks = [each.start() for each in re.finditer(r"[\W_]", names[0])] if names[1:] else []
    patterns = [
        *("{model}" + names[0][at:] for at in marks),
        *(names[0][: at + 1] + "{model}" for at in reversed(marks)),
    ]
    for pattern in patterns:
        systems = [own["model"] for name in names if (own := pattern_regex(pattern).fullmatch(name))]
        if len(systems) == len(names) and not any(map(_A_MEASURE.search, systems)):
            have_answers = all(any(name in each.name for each in columns if each not in measures) for name in systems)
            meaning = Phrase("proposal.measured_systems", columns=listing(names))
            found.insert(0 if have_answers else 1, _proposal([pattern], meaning, columns))
            break
    yield from found


def _proposal(names: Sequence[str], meaning: Phrase, columns: Sequence[Profile]) -> Proposal:
    """A column such as `metric_name` may say what `metric` is."""
    said = [name_parts(each.cells[0]) for each in columns if len(each.labels) == 1 and "metric" in each.parts]
    of_table = frozenset().union(*said) if len(names) == 1 else frozenset()
    lower = tuple(name for name in names if (name_parts(name) | of_table) & _MEANS_LESS_IS_BETTER)
    if not lower:
        return Proposal({"measure": tuple(names)}, (meaning, Phrase("proposal.higher_is_better")))
    which_way = Phrase("proposal.lower_is_better", columns=listing(lower))
    return Proposal({"measure": tuple(names), "lower_is_better": lower}, (meaning, which_way))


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
