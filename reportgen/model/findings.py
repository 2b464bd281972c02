"""What `analyze` has found, each with its evidence. Systems are indexes into `Analysis.systems`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from reportgen.model.counts import Counts
from reportgen.model.runs import AlignedWord, System
from reportgen.model.score import Comparison, Interval, Score


@dataclass(frozen=True)
class Trivial:
    """What doing no work would score."""

    name: Literal["nothing", "everything", "commonest"]
    score: Score


@dataclass(frozen=True)
class Effect:
    """The pairs of systems that differ only in their model, or only in their prompt."""

    of: Literal["model", "prompt"]
    pairs: int
    beyond_chance: int
    mean_change: Mapping[str, float]
    larger_in: tuple[str, ...] = ()  # the metrics that it moves clearly more than the other does


@dataclass(frozen=True)
class Agreement:
    """Two systems on the items that they share: rows are kinds of item."""

    kind: str  # focus, other or all
    both_right: int
    only_first: int
    only_second: int
    both_wrong: int


@dataclass(frozen=True)
class Price:
    of: str  # seconds or cost
    worth_it: tuple[int, ...]  # the cheapest, then each dearer one that beats the one before it beyond chance
    cheapest_tied: int | None


@dataclass(frozen=True)
class SliceValue:
    value: str
    tiny: bool  # for every rate
    untested: tuple[str, ...]  # the rates for which it is too small
    size_rank: int  # 0 for the largest
    scores: Mapping[int, Score]  # by system


@dataclass(frozen=True)
class Gap:
    """One system's rate in one value of a slice, against the rest."""

    system: int
    value: str
    rest: str  # the other value where there are two; else empty, for all the others
    metric: str
    own: float
    others: float
    comparison: Comparison
    mistakes: int = 0  # in this value, of the kind that the rate counts
    chances: int = 0
    is_worse: bool = True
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
        """The same contrast in each system that was tested, the same way round."""
        found = []
        for each in (test for test in self.tests if test.metric == gap.metric):
            if each.value == gap.value:
                found.append(each)
            elif len(self.values) == 2:
                found.append(replace(each, value=gap.value, rest=gap.rest, own=each.others, others=each.own))
        return tuple(found)

    def gaps_of(self, system: int) -> tuple[Gap, ...]:
        return tuple(gap for gap in self.gaps if gap.system == system)


@dataclass(frozen=True)
class Threshold:
    target: float | None  # the recall aimed at; None for the threshold with the highest F1
    threshold: float
    counts: Counts


@dataclass(frozen=True)
class ThresholdChoice:
    """A threshold for an aim. Its counts are of items that played no part in choosing it."""

    metric: str
    target: float | None  # None for the best value of the metric
    threshold: float
    counts: Counts
    value: float | None  # of the metric, from those counts


@dataclass(frozen=True)
class Curve:
    system: int
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    thresholds: tuple[Threshold, ...]
    choices: tuple[ThresholdChoice, ...]  # the best first


@dataclass(frozen=True)
class Example:
    id: str  # "#7" for the seventh row, where there are no ids
    truth: str = ""
    answer: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)
    line: tuple[AlignedWord, ...] = ()
    word: str = ""  # the one meant, where the line is a whole sentence


@dataclass(frozen=True)
class Mistakes:
    kind: str  # such as false_alarm, missed, wrong, all_wrong, fixed or broke
    system: System  # whose answers the examples show
    total: int
    examples: tuple[Example, ...]
    words: tuple[tuple[str, int, int], ...] = ()  # the commonest: word, times mistaken, chances to be


@dataclass(frozen=True)
class ClassProfile:
    """How one system stands on the classes, which are given by their indexes."""

    weakest_first: tuple[int, ...]  # by F1; classes that no item has come last
    most_mistaken_first: tuple[int, ...]  # by mistakes to and from them
    confusions: tuple[tuple[int, int, int], ...]  # truth, answer and count, commonest first
    commonest: int
    rarest: int
    f1_range: Interval
    kindred: tuple[int, ...]  # in an order that puts confused classes together
    attractor: int | None  # the class that gets clearly the most wrong answers
    example: int  # the class that a lesson is best worked on


@dataclass(frozen=True)
class LabelProfile:
    """How one system stands on each of several labels, which are given by their indexes."""

    weakest_first: tuple[int, ...]
    most_added: tuple[int, ...]
    most_left_out: tuple[int, ...]
    example: int  # the label that a lesson is best worked on


@dataclass(frozen=True)
class Distances:
    """How far one system's ratings are from the truth, in steps."""

    counts: tuple[int, ...]  # two or more too low, one too low, exact, one too high, two or more too high
    mean_square: float
    by_chance: float  # the same, if its ratings were dealt out at random
    leaning: str  # high or low, where its bias is beyond chance


@dataclass(frozen=True)
class CostRange:
    """Where one miss is as bad as between `low` and `high` false alarms, this costs least."""

    system: int | None
    trivial: str  # in place of a system: nothing or everything
    low: float
    high: float


@dataclass(frozen=True)
class Costs:
    ranges: tuple[CostRange, ...]
    is_trade_off: bool  # of the systems at its two ends, each is better at one rate beyond chance
    sparing_first: tuple[int, ...]  # the contenders, by their false alarms

    @property
    def could_change_the_choice(self) -> bool:
        """Whether a recommendation is a bet on what a miss costs: against a rival, or against flagging nothing."""
        nothing = next((each for each in self.ranges if each.trivial == "nothing"), None)
        return self.is_trade_off or (nothing is not None and nothing.high > 1)

    @property
    def of_systems(self) -> tuple[CostRange, ...]:
        return tuple(each for each in self.ranges if each.system is not None)


@dataclass(frozen=True)
class Spot:
    """A word or a speaker, with how often it goes wrong."""

    name: str
    mistakes: int
    chances: int
    instead: str | None = None  # what was most often heard


@dataclass(frozen=True)
class HotSpots:
    """Where one kind of mistake is commoner than elsewhere, by the lower end of the rate's interval."""

    kind: str
    total: int
    words: tuple[Spot, ...]
    groups: tuple[Spot, ...]


@dataclass(frozen=True)
class Cluster:
    """Some sentences, or spellings, that hold many mistakes."""

    size: int
    mistakes: int
    out_of: int = 0  # all the sentences
    example: tuple[str, str] = ("", "")  # a word and what was heard, or an id


@dataclass(frozen=True)
class Gathering:
    """Where the examined system's mistakes gather."""

    spots: tuple[HotSpots, ...] = ()  # the commoner kind first
    failed_sentences: Cluster | None = None
    spelling: Cluster | None = None
    loops: Cluster | None = None
    gap: tuple[str, Gap] | None = None  # the slice and its gap that hold the most mistakes


@dataclass(frozen=True)
class Step:
    """Something to do next. Its evidence is the finding of the same name."""

    kind: Literal[
        "gap",
        "failed_sentences",
        "spelling",
        "loops",
        "doubtful",
        "attractor",
        "left_out",
        "added",
        "leaning",
        "unanswered",
        "threshold",
        "confusion",
        "word",
        "group",
        "more_data",
        "examples",
    ]
    size: int  # the mistakes that it concerns; for more data, the groups or items needed in all


@dataclass(frozen=True)
class Findings:
    """What is true of the systems together, or of the featured one. A kind of result fills what it has."""

    profiles: tuple[ClassProfile, ...] = ()  # per ranked system
    labels: tuple[LabelProfile, ...] = ()  # likewise
    distances: tuple[Distances, ...] = ()  # likewise
    ranges: Mapping[str, Interval] = field(default_factory=dict)  # a figure's lowest and highest among the systems
    most_accurate_trivial: Trivial | None = None
    trivial_is_more_accurate: bool = False  # than the featured system
    commonest_edit: str = ""  # empty on a tie
    most_unanswered: int | None = None  # a system that left enough unanswered to matter
    repairer: int | None = None  # a system that writes the script where the speaker erred
    repairers: int = 0
    beyond_random: tuple[Counts, ...] = ()  # of page 1's and the featured system, those whose flags beat chance
    costs: Costs | None = None
    gathering: Gathering = Gathering()
    steps: tuple[Step, ...] = ()  # largest first
    uncorrected: tuple[int, float | None] | None = None  # how many were corrected, and the featured score without
    shared_weakness: bool = False  # too many labels are doubtful for the labels to be the cause
    few_groups: bool = False
    weakest_set: int = 0  # of several test sets, for the featured system
    left_out_of_mean: tuple[str, ...] = ()  # the labels of systems that did not run them all
