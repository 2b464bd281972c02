"""What `analyze` has found, each with its evidence. Systems are indexes into `Analysis.systems`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from reportgen.model.counts import Counts
from reportgen.model.runs import AlignedWord, System
from reportgen.model.score import Comparison, Interval, Score

TOO_MUCH_DATA = 100  # times the test set


@dataclass(frozen=True)
class Trivial:
    """What doing no work would score."""

    name: Literal["nothing", "everything", "commonest"]
    score: Score


@dataclass(frozen=True)
class Switch:
    baseline: int
    candidate: int
    outcome: Literal["better", "worse", "unclear"]
    before: Score  # both on the items that they share
    after: Score
    comparable: bool  # their counts are of the same items, or at least of as many


@dataclass(frozen=True)
class Verdict:
    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    tied: tuple[int, ...]  # with the leader first
    behind: int
    beats_trivial: bool
    more_data: float | None = None  # times the test set, to settle the top two
    too_close: bool = False  # no test of a practical size would settle them
    fewest_misses: int | None = None
    fewest_false_alarms: int | None = None
    switch: Switch | None = None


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
    worth_it: tuple[int, ...]  # nothing cheaper scores as high; cheapest first
    cheapest_tied: int | None


@dataclass(frozen=True)
class SliceValue:
    value: str
    tiny: bool
    size_rank: int  # 0 for the largest
    scores: Mapping[int, Score]  # by system


@dataclass(frozen=True)
class Gap:
    value: str
    rest: str  # the other value where there are two; else empty, for all the others
    metric: str
    own: float
    others: float
    comparison: Comparison


@dataclass(frozen=True)
class Slice:
    name: str
    values: tuple[SliceValue, ...]
    left_out: int
    tested: int
    gaps: tuple[Gap, ...]  # of the examined system, and only those that survive correction


@dataclass(frozen=True)
class Threshold:
    target: float | None  # the recall aimed at; None for the threshold with the highest F1
    threshold: float
    counts: Counts


@dataclass(frozen=True)
class Curve:
    system: int
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    thresholds: tuple[Threshold, ...]


@dataclass(frozen=True)
class Example:
    id: str  # "#7" for the seventh row, where there are no ids
    truth: str = ""
    answer: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)
    line: tuple[AlignedWord, ...] = ()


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
    example: int  # the class that a lesson is best worked on


@dataclass(frozen=True)
class Findings:
    """What is true of the systems together, or of the featured one. A kind of result fills what it has."""

    profiles: tuple[ClassProfile, ...] = ()  # per ranked system
    ranges: Mapping[str, Interval] = field(default_factory=dict)  # a figure's lowest and highest among the systems
    most_accurate_trivial: Trivial | None = None
    trivial_is_more_accurate: bool = False  # than the featured system
    commonest_edit: str = ""  # empty on a tie
    most_unanswered: int | None = None  # a system that left enough unanswered to matter
    repairer: int | None = None  # a system that writes the script where the speaker erred
    few_groups: bool = False
