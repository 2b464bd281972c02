"""Who is best, and what is recommended. Systems are indexes into `Analysis.systems`."""

from dataclasses import dataclass
from typing import Literal

from reportgen.model.score import Comparison, Outcome, Score


@dataclass(frozen=True)
class ClassShift:
    """How many more of a class's items a switch gets right."""

    number: int
    before: int
    after: int
    real: int


@dataclass(frozen=True)
class Switch:
    """From the baseline to the candidate that matters most: the recommended one, or else this run's best."""

    baseline: int
    candidate: int
    outcome: Outcome
    comparison: Comparison  # the candidate minus the baseline
    candidates: int  # how many the test allows for
    before: Score  # both on the items that they share
    after: Score
    comparable: bool  # their counts are of the same items, or at least of as many
    on_other_items: bool  # than the ranking's
    shifts: tuple[ClassShift, ...]  # the largest gain first, and the largest loss last


@dataclass(frozen=True)
class Verdict:
    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    tied: tuple[int, ...]  # those that could be the best, with the first first
    behind: int
    beats_trivial: bool
    level: int = 1  # how many share the first's score exactly
    more_data: float | None = None  # times the test set, to settle the first against the next that could be the best
    fewest_misses: int | None = None
    fewest_false_alarms: int | None = None
    switch: Switch | None = None


@dataclass(frozen=True)
class Objection:
    """The check that a system failed.

    `own` and `other` are in `metric`: its value, and that of `rival` or of the way of doing no work named `trivial`.
    """

    check: Literal[
        "nothing_to_find", "one_class", "too_few", "useless", "unproven", "unlike", "silence", "threshold", "repeats"
    ]
    metric: str = ""
    own: float | None = None
    other: float | None = None
    rival: int | None = None
    trivial: str = ""
    count: int = 0  # the groups, where they are too few; the items that it left blank or lacks, for silence


@dataclass(frozen=True)
class Saving:
    """Why a price settled a tie."""

    of: str  # cost or seconds
    against: int
    worst_case: float | None  # how much worse in the ranking metric it could be; 0 if no worse, None if unknown


@dataclass(frozen=True)
class WeakSlice:
    """Where the recommended system is worse than another, beyond chance."""

    name: str
    value: str
    metric: str
    rival: int
    own: float
    other: float


@dataclass(frozen=True)
class Outdone:
    """A system that was set aside beats the first on the items that they share."""

    rival: int
    items: int
    own: float
    other: float


@dataclass(frozen=True)
class Overlap:
    """The worst single repeat of the recommended system, and the better best one of a rival that it beat."""

    rival: int
    own: float
    other: float


@dataclass(frozen=True)
class LostSet:
    """A test set on which the overall leader is beaten. `own` and `rival` are indexes into that set's systems."""

    test_set: int
    own: int
    rival: int


@dataclass(frozen=True)
class Recommendation:
    subject: int  # the system that would be recommended, or else the first
    ground: Literal["only", "best", "beats_baseline", "baseline", "price", "none"]
    objection: Objection | None = None
    saving: Saving | None = None
    weak_slice: WeakSlice | None = None
    outdone: Outdone | None = None
    overlap: Overlap | None = None
    lost_sets: tuple[LostSet, ...] = ()

    @property
    def system(self) -> int | None:
        """The one to use, if there is one."""
        return None if self.objection or self.ground == "none" else self.subject
