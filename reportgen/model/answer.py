"""The answer on page 1: what to do, why, and what to beware of. Each type holds its sentence's evidence."""

from dataclasses import dataclass, field
from typing import Literal

from reportgen.model.comparison import Comparison
from reportgen.model.findings import Ends, NoWork, PriceName
from reportgen.model.gates import Check
from reportgen.model.ranking import Standing, Way
from reportgen.model.targets import Attainment

# Grounds: why a system is recommended.


@dataclass(frozen=True)
class OnlyOne:
    """No other system is ranked with it."""

    has_no_work_score: bool  # which it then beats


@dataclass(frozen=True)
class Best:
    """It beats every rival beyond chance."""

    runner_up: Standing
    rivals: int


@dataclass(frozen=True)
class BeatsBaseline:
    """It is the highest of those that beat the baseline."""

    others: int  # how many more could be the best


@dataclass(frozen=True)
class BaselineHolds:
    """It is the baseline, and no system is better."""


@dataclass(frozen=True)
class Cheaper:
    """Its price is a fifth lower than the rival's, and it is as good."""

    of: PriceName
    rival: Standing
    comparison: Comparison  # against the rival


@dataclass(frozen=True)
class RivalIsOut:
    """It is the choice because the baseline, or a rival that it does not beat, cannot be."""

    rival: Standing
    objection: "Objection"


Ground = OnlyOne | Best | BeatsBaseline | BaselineHolds | Cheaper | RivalIsOut

# Objections: why a system cannot be recommended.


@dataclass(frozen=True)
class NothingToFind:
    """No item is of the focus class."""

    false_alarms: int


@dataclass(frozen=True)
class OneClass:
    """Every item is of the same class."""


@dataclass(frozen=True)
class NoBetter:
    """It is not shown to be better than doing no work."""

    no_work: NoWork
    metric: str
    own: float | None
    other: float | None
    is_ahead: bool = False  # if only by chance
    more_data: float | None = None  # times the test set, to settle it
    few_groups: int = 0  # set where no test can succeed with so few


@dataclass(frozen=True)
class LostLead:
    """Scored in another way, it loses its lead over the rival. `own` and `other` are their scores then."""

    way: Way
    rival: Standing
    own: float | None
    other: float | None


@dataclass(frozen=True)
class LostTarget:
    """It meets a target only on the items that its threshold was tuned on."""

    on_new_items: Attainment


@dataclass(frozen=True)
class MissesTargets:
    missed: tuple[Attainment, ...]


@dataclass(frozen=True)
class FailsGate:
    failure: Check


Objection = NothingToFind | OneClass | NoBetter | LostLead | LostTarget | MissesTargets | FailsGate

# Cautions: what must be seen wherever the answer is.


@dataclass(frozen=True)
class WeakSlice:
    """In one value of a slice, the recommended system is worse than the rival beyond chance."""

    name: str
    value: str
    metric: str
    rival: Standing
    own: float
    other: float


@dataclass(frozen=True)
class LostSet:
    """On one test set, the leader of the mean is beaten. The standings are those in that set."""

    test_set: str
    own: Standing
    rival: Standing


@dataclass(frozen=True)
class MoreLostSets:
    """The test sets after the first on which the leader is beaten."""

    test_sets: tuple[str, ...]


@dataclass(frozen=True)
class Outdone:
    """A rival that was set aside beats the first system on the items that they share."""

    first: Standing
    rival: Standing
    items: int
    own: float | None
    other: float | None


@dataclass(frozen=True)
class RepeatsOverlap:
    """The best single repeat of a beaten rival is ahead of the worst of the recommended system."""

    rival: Standing
    own: float
    other: float


@dataclass(frozen=True)
class TargetInDoubt:
    """The recommended system's interval reaches to both sides of a target."""

    attainment: Attainment


@dataclass(frozen=True)
class TargetUnknown:
    """A recorded system could be the best, and its record does not hold the figure that a target is on."""

    system: Standing
    attainment: Attainment


@dataclass(frozen=True)
class NotRerun:
    """A recorded rival was set aside as the test set grew, and is not beaten on the items that it has."""

    rival: Standing
    items: int
    own: float | None
    other: float | None
    new_items: int


Caution = TargetInDoubt | TargetUnknown | NotRerun | WeakSlice | LostSet | MoreLostSets | Outdone | RepeatsOverlap

# Answers.


@dataclass(frozen=True)
class _Answer:
    subject: Standing  # the system that was picked, or else the first
    cautions: tuple[Caution, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Recommended(_Answer):
    action: Literal["use", "switch", "keep"]  # "use" where there is no baseline to set it against
    ground: Ground


@dataclass(frozen=True)
class Tie(_Answer):
    """Several systems could be the best, and nothing settles it."""

    among: tuple[Standing, ...]  # the subject first
    is_one_model: bool  # every other model is ruled out, so only the prompt is open
    is_unlike: bool  # their tests had other shares of the focus class, and that moves the ranking metric
    ends: Ends | None = None  # set for a trade-off: a tie that the cost of a miss would settle


@dataclass(frozen=True)
class Rejected(_Answer):
    """No system is recommended."""

    objection: Objection  # to the subject


Answer = Recommended | Tie | Rejected
