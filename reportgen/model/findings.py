"""What `analyze` finds behind the ranking, for any kind of result. Each finding holds its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from reportgen.model.comparison import Comparison
from reportgen.model.ranking import Standing
from reportgen.model.runs import AlignedWord, System
from reportgen.model.score import Score
from reportgen.model.spans import SpanMistake

# The ways of answering without looking at the item.
NoWork = Literal["nothing", "everything", "commonest", "silence", "every_label", "commonest_set"]
MistakeKind = Literal["false_alarm", "missed", "wrong", "far"] | SpanMistake
PriceName = Literal["cost", "seconds_median", "seconds"]  # the mean time, where a record has no median
SampleKind = MistakeKind | Literal["only_first", "only_second", "doubtful", "fixed", "broke"]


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


@dataclass(frozen=True)
class Effect:
    """The pairs of systems that differ only in their model, or only in their prompt."""

    of: Literal["model", "prompt"]
    pairs: int
    beyond_chance: int


@dataclass(frozen=True)
class Agreement:
    """The first two systems on the items that they share."""

    first: Standing
    second: Standing
    both_right: int
    only_first: int
    only_second: int
    both_wrong: int


@dataclass(frozen=True)
class Price:
    of: PriceName
    worth_it: tuple[Standing, ...]  # the cheapest, then each dearer one that beats the one before it beyond chance


@dataclass(frozen=True)
class SliceValue:
    value: str
    tiny: bool  # too small to test any rate
    untested: tuple[str, ...]  # the rates for which it is too small
    size_rank: int  # 0 for the largest
    scores: Mapping[Standing, Score]


@dataclass(frozen=True)
class Gap:
    """One system's rate in one value of a slice, against its rate in the rest."""

    system: Standing
    slice: str
    value: str
    rest: str  # the other value where there are two; else empty, for all the others
    metric: str
    own: float
    others: float
    comparison: Comparison
    mistakes: int  # in this value, of the kind that the rate counts
    chances: int
    is_worse: bool
    explained_by: str = ""  # a slice within whose values the gap vanishes or reverses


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

    metric: str
    target: float | None  # None for the best value of the metric
    threshold: float
    score: Score  # at that threshold
    held_out: Score  # when each half of the test gets the threshold that was chosen on the other

    @property
    def value(self) -> float | None:
        return self.score.values[self.metric]

    @property
    def expected(self) -> float | None:
        """On new items."""
        return self.held_out.values[self.metric]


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
    word: str = ""  # the one meant, where the line is a whole sentence
    link: str = ""


@dataclass(frozen=True)
class Sample:
    """How many items are of one kind, such as false alarms, and a few of them to show."""

    kind: SampleKind
    system: System  # whose answers the examples show
    total: int
    examples: tuple[Example, ...]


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

    name: str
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

    kind: MistakeKind
    total: int
    words: tuple[Spot, ...]  # those whose rate is clearly above the average
    commonest: tuple[Spot, ...]  # by their number of mistakes

    @property
    def words_matter(self) -> bool:
        """Whether the worst words hold a tenth of the mistakes or more."""
        return bool(self.words) and 10 * sum(each.mistakes for each in self.words) >= self.total


@dataclass(frozen=True)
class FailedSentences:
    """Sentences in which half of the correct words were flagged."""

    sentences: int
    all_sentences: int
    mistakes: int
    all_false_alarms: int


@dataclass(frozen=True)
class Spellings:
    """Mistakes in which the right word was written another way, such as `word` as `heard`."""

    pairs: int
    mistakes: int
    word: str
    heard: str


@dataclass(frozen=True)
class Loops:
    """Transcripts that run on far past what was said. `mistakes` counts the words that they add."""

    transcripts: int
    mistakes: int
    longest: str  # its id; empty where ids may not be shown


@dataclass(frozen=True)
class Gathering:
    """Where the examined system's mistakes gather."""

    spots: tuple[HotSpots, ...] = ()  # the kind that weighs most first
    failed_sentences: FailedSentences | None = None
    spellings: Spellings | None = None
    loops: Loops | None = None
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

    rivals: tuple[Standing, ...] = ()  # beside the answer's system on the scorecard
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
    most_unanswered: Standing | None = None  # it left enough unanswered to matter, and no step says so
    uncorrected: Uncorrected | None = None
    on_new_items: Score | None = None  # what to expect of the featured system, where its threshold was tuned
    shared_weakness: bool = False  # too many labels are doubtful for the labels to be the cause
    few_groups: bool = False
    of_kind: object = None  # a type from model/kinds/
