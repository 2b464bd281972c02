"""What `analyze` finds behind the ranking, for any kind of result. Each finding holds its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from reportgen.language.messages import Phrase
from reportgen.model.comparison import Comparison, Move
from reportgen.model.metrics import Metric
from reportgen.model.notes import Note
from reportgen.model.ranking import Standing
from reportgen.model.runs import AlignedWord, System
from reportgen.model.score import Score
from reportgen.model.values import Amount, Category

# The ways of answering without looking at the item.
NoWork = Literal["nothing", "everything", "commonest", "silence", "every_label", "commonest_set", "median"]
NO_WORK: dict[NoWork, str] = {
    "nothing": "idle.nothing",
    "everything": "idle.everything",
    "commonest": "idle.commonest",
    "silence": "idle.silence",
    "every_label": "idle.every_label",
    "commonest_set": "idle.commonest_set",
    "median": "idle.median",
}
_TEST_SIZES = {"groups": "size.groups", "items": "size.items", "originals": "size.originals"}


@dataclass(frozen=True)
class NoWorkScore:
    name: NoWork
    score: Score


@dataclass(frozen=True)
class DataNeeded:
    """The size of test that would probably settle a question."""

    unit: Literal["groups", "items", "originals"]  # originals are the items without their repeats
    now: int
    needed: int | None  # None where the gap is too small for any test within reach

    @property
    def phrase(self) -> Phrase:
        return Phrase(_TEST_SIZES[self.unit], n=self.needed or 0)


@dataclass(frozen=True)
class Step:
    """What to do next, with its evidence in counts."""

    told: Phrase
    mistakes: int = 0  # how many it concerns
    about: Literal["mistakes", "labels", "answer"] = "mistakes"  # only the first are of one system
    weight: float = 1  # of each of those mistakes
    advice: Note | None = None  # the flag that takes the step, for the terminal


@dataclass(frozen=True, kw_only=True)
class MoreData(Step):
    """The size of test that would probably settle how a system stands against a rival, a target or doing no work."""

    size: DataNeeded
    is_on_a_target: bool


@dataclass(frozen=True)
class Effect:
    """The pairs of systems that differ only in their model, or only in their prompt."""

    of: Literal["model", "prompt"]
    pairs: int
    beyond_chance: int


@dataclass(frozen=True)
class Agreement:
    """The first two systems on the items that they share, for results.json."""

    both_right: int
    only_first: int
    only_second: int
    both_wrong: int


@dataclass(frozen=True)
class Price:
    of: Metric
    worth_it: tuple[Standing, ...]  # the cheapest, then each dearer one that beats the one before it beyond chance


@dataclass(frozen=True)
class SliceValue:
    value: str
    tiny: bool  # too small to test any rate
    untested: tuple[Metric, ...]  # the rates for which it is too small
    size_rank: int  # 0 for the largest
    scores: Mapping[Standing, Score]


@dataclass(frozen=True)
class Gap:
    """One system's rate in one value of a slice, against its rate in the rest."""

    system: Standing
    slice: str
    value: str
    rest: str  # the other value where there are two; else empty, for all the others
    metric: Metric
    own: float
    others: float
    comparison: Comparison
    mistakes: int  # in this value, of the kind that the rate counts
    chances: int
    is_worse: bool
    explained_by: str = ""  # a slice within whose values the gap vanishes or reverses

    @property
    def evidence(self) -> Phrase:
        """Its mistakes in counts, and their rate against that of the rest. A rate of success is told by them too."""
        own, others = self.own, self.others
        if self.metric.is_percent and not self.metric.lower_is_better:
            own, others = 1 - own, 1 - others
        return Phrase(
            self.metric.evidence,
            value=Category(self.value),
            n=self.mistakes,
            chances=self.chances,
            own=Amount(own, self.metric, others),
            elsewhere=Amount(others, self.metric, own),
            rest=Phrase("slices.for_value", value=Category(self.rest)) if self.rest else Phrase("slices.for_rest"),
        )


@dataclass(frozen=True)
class Slice:
    name: str
    asked: bool  # named with --slice, and not found unasked
    values: tuple[SliceValue, ...]
    left_out: int
    tested: int
    tests: tuple[Gap, ...]  # of every system that was tested
    gaps: tuple[Gap, ...]  # only those that survive correction; the clearest first

    def across_systems(self, gap: Gap) -> tuple[Gap, ...]:
        """Each tested system's gap in the same value and rate, the same way round."""
        found = []
        for each in (test for test in self.tests if test.metric == gap.metric):
            if each.value == gap.value:
                found.append(each)
            elif len(self.values) == 2:
                found.append(replace(each, value=gap.value, rest=gap.rest, own=each.others, others=each.own))
        return tuple(found)

    def gaps_of(self, system: Standing) -> tuple[Gap, ...]:
        return tuple(gap for gap in self.gaps if gap.system is system)


@dataclass(frozen=True)
class ThresholdChoice:
    """A threshold for an aim."""

    metric: Metric
    target: float | None  # None for the best value of the metric
    threshold: float
    score: Score  # at that threshold
    held_out: Score  # when each half of the test gets the threshold that was chosen on the other

    @property
    def value(self) -> float | None:
        return self.score.of(self.metric)

    @property
    def expected(self) -> float | None:
        """On new items."""
        return self.held_out.of(self.metric)


@dataclass(frozen=True)
class Curve:
    system: Standing
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    choices: tuple[ThresholdChoice, ...]  # the best first


@dataclass(frozen=True)
class Example:
    id: str  # "#7" for the seventh row, where there are no ids
    truth: str = ""
    answer: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)
    line: tuple[AlignedWord, ...] = ()
    word: str = ""  # the part that is meant, where the line or a text is a whole sentence
    link: str = ""


@dataclass(frozen=True)
class Sample:
    """How many items are of one kind, such as false alarms, and a few of them to show."""

    kind: str  # a mistake; or only_first, only_second, doubtful, fixed or broke
    system: System  # whose answers the examples show
    total: int
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class ItemByItem:
    """On how many of their shared items the first of two systems is better, level and worse."""

    better: int
    level: int
    worse: int
    where_better: tuple[tuple[Example, Example], ...]  # some of those items, as the first and the second answered
    where_worse: tuple[tuple[Example, Example], ...]


@dataclass(frozen=True)
class HeadToHead:
    """The two systems that every page is about. The first is the subject of the headline."""

    first: Standing
    second: Standing  # after a regression, an earlier run of the first
    own: Score  # both scores are on the items that the two share
    other: Score
    comparison: Comparison  # the first minus the second
    counts_compare: bool  # their counts are of the same items, or at least of as many
    items: ItemByItem | None = None
    moves: tuple[Move, ...] = ()  # set where the pair is this run's news: a newcomer, or a system that fell

    @property
    def is_with_its_past(self) -> bool:
        """Whether the second is an earlier run of the first, which has no place in the ranking."""
        return not self.second.rank


@dataclass(frozen=True)
class CostRange:
    """Where one miss is as bad as between `low` and `high` false alarms, `cheapest` costs least."""

    cheapest: Standing | NoWork
    low: float
    high: float


@dataclass(frozen=True)
class Ends:
    """Beyond chance, the eager system catches more and the sparing one raises fewer false alarms."""

    sparing: Standing
    eager: Standing
    ratio: float  # their mistakes cost the same where one miss is as bad as this many false alarms


@dataclass(frozen=True)
class Loss:
    """A metric or a price in which the recommended system is worse than its rival."""

    metric: Metric
    own: float
    other: float


@dataclass(frozen=True)
class Costs:
    """Which system's mistakes cost least, for each idea of what a miss costs."""

    ranges: tuple[CostRange, ...]
    ends: Ends | None  # of those that cost least at some ratio, and if possible of those that could also be the best
    sparing_first: tuple[Standing, ...]  # the contenders, by their false alarms

    @property
    def of_systems(self) -> dict[Standing, CostRange]:
        return {each.cheapest: each for each in self.ranges if isinstance(each.cheapest, Standing)}


@dataclass(frozen=True)
class Spot:
    """A word, with how often it goes wrong."""

    name: str
    mistakes: int
    chances: int
    instead: str | None = None  # what was most often heard


@dataclass(frozen=True)
class HotSpots:
    """The words on which one kind of mistake is made."""

    kind: str
    total: int
    words: tuple[Spot, ...]  # those whose rate is clearly above the average
    commonest: tuple[Spot, ...]  # by their number of mistakes

    @property
    def words_matter(self) -> bool:
        """Whether the worst words hold a tenth of the mistakes or more."""
        return bool(self.words) and 10 * self.in_words >= self.total

    @property
    def in_words(self) -> int:
        return sum(each.mistakes for each in self.words)

    @property
    def sizes(self) -> dict[str, object]:
        """The values of a sentence that says how many of the mistakes the worst words hold."""
        mistakes = Phrase(f"spots.noun_{self.kind}")
        return {"count": len(self.words), "n": self.in_words, "total": self.total, "mistakes": mistakes}


@dataclass(frozen=True)
class Pattern:
    """Mistakes with one cause, such as transcripts that run on."""

    title: Phrase
    text: tuple[Phrase, ...]
    step: Step


@dataclass(frozen=True)
class Gathering:
    """Where the examined system's mistakes gather."""

    spots: tuple[HotSpots, ...] = ()  # the kind that weighs most first
    patterns: tuple[Pattern, ...] = ()
    respelled: str = ""  # what was most often heard for a word that it only spells another way
    gap: Gap | None = None  # of all slices, the one that holds the most mistakes


@dataclass(frozen=True)
class Uncorrected:
    """How many labels --corrections changed, and the featured system's score without that."""

    labels: int
    value: float | None


@dataclass(frozen=True)
class Band:
    """The items to which a system gave a probability from `low` to `high`."""

    low: float
    high: float
    items: int
    said: float  # the mean probability
    so: int  # how many it was true of
    is_off: bool  # beyond chance

    @property
    def share(self) -> float:
        return self.so / self.items


@dataclass(frozen=True)
class Calibration:
    """Whether a system's probabilities mean what they say. Each verdict is beyond chance."""

    system: Standing
    bands: tuple[Band, ...]
    is_too_sure: bool
    is_too_unsure: bool


@dataclass(frozen=True)
class Findings:
    """All that lies behind the ranking. It is empty where only metrics.csv and the gates are wanted."""

    head_to_head: HeadToHead | None = None
    rivals: tuple[Standing, ...] = ()  # those that page 1 must show beside the answer's system
    given_up: tuple[Loss, ...] = ()  # against the first of them
    below_coin_toss: tuple[Standing, ...] = ()
    effects: tuple[Effect, ...] = ()  # of the prompt and of the model, where both were varied
    agreement: Agreement | None = None
    prices: tuple[Price, ...] = ()
    costs: Costs | None = None
    curves: tuple[Curve, ...] = ()
    calibrations: tuple[Calibration, ...] = ()  # the examined system's first
    slices: tuple[Slice, ...] = ()
    samples: tuple[Sample, ...] = ()
    gathering: Gathering = Gathering()
    most_unanswered: Standing | None = None  # it left enough unanswered to matter
    uncorrected: Uncorrected | None = None
    on_new_items: Score | None = None  # what to expect of the featured system, where its threshold was tuned
    few_groups: bool = False
    of_kind: Any = None  # what the kind found in the rows, for its own pages
