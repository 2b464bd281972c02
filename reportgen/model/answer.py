"""The answer on page 1: what to do, why, and what to beware of. Each type holds its sentence's evidence."""

from dataclasses import dataclass, field

from reportgen.model.findings import NoWork, PriceName
from reportgen.model.gates import Failure
from reportgen.model.ranking import Standing, Way
from reportgen.model.targets import Attainment

# Grounds: why a system was picked.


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
    """It is the baseline, and could be the best."""


@dataclass(frozen=True)
class Cheaper:
    """Its price is a fifth lower than the rival's, and it is shown to be within the margin of it."""

    of: PriceName
    rival: Standing
    worst_fall: float  # how much worse in the ranking metric it could be; 0 if no worse


@dataclass(frozen=True)
class MeetsTargets:
    """It is the highest of the systems that meet the targets, which the baseline does not. Or no other does."""

    others: int  # how many more meet them


@dataclass(frozen=True)
class NearlyMeets:
    """It is the baseline and misses a target within chance. It beats `rival`, the best that meets them all."""

    rival: Standing


Ground = OnlyOne | Best | BeatsBaseline | BaselineHolds | Cheaper | MeetsTargets | NearlyMeets

# Objections: why the picked system is not recommended after all.


@dataclass(frozen=True)
class NothingToFind:
    """No item is of the focus class."""

    false_alarms: int


@dataclass(frozen=True)
class OneClass:
    """Every item is of the same class."""


@dataclass(frozen=True)
class TooFew:
    """No test can succeed with so few groups, or items."""

    no_work: NoWork
    count: int
    are_groups: bool


@dataclass(frozen=True)
class Useless:
    """Doing no work scores as well."""

    no_work: NoWork
    metric: str
    own: float | None
    other: float | None


@dataclass(frozen=True)
class Unproven:
    """It scores better than doing no work, but within chance."""

    no_work: NoWork
    metric: str
    own: float | None
    other: float | None
    more_data: float | None = None  # times the test set, to settle it


@dataclass(frozen=True)
class UnlikeTests:
    """The rival's test had another share of the focus class, and that moves the ranking metric."""

    rival: Standing


@dataclass(frozen=True)
class LostLead:
    """Scored in another way, it loses its lead over the rival. `own` and `other` are their scores then."""

    way: Way
    rival: Standing
    own: float | None
    other: float | None
    unanswered: int  # the items that it left blank or lacks


@dataclass(frozen=True)
class MissesTargets:
    """No system meets them all. The subject of the answer comes nearest."""

    missed: tuple[Attainment, ...]


@dataclass(frozen=True)
class FailsGate:
    failure: Failure


Objection = NothingToFind | OneClass | TooFew | Useless | Unproven | UnlikeTests | LostLead | MissesTargets | FailsGate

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
    own: float
    other: float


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
    own: float
    other: float
    new_items: int


Caution = TargetInDoubt | TargetUnknown | NotRerun | WeakSlice | LostSet | MoreLostSets | Outdone | RepeatsOverlap

# Answers.


@dataclass(frozen=True)
class _Answer:
    subject: Standing  # the system that was picked, or else the first
    cautions: tuple[Caution, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Use(_Answer):
    """A system is recommended, and there is no baseline to set it against."""

    ground: Ground


@dataclass(frozen=True)
class Keep(_Answer):
    """The baseline is recommended."""

    ground: Ground


@dataclass(frozen=True)
class Switch(_Answer):
    """A system other than the baseline is recommended."""

    ground: Ground


@dataclass(frozen=True)
class Tie(_Answer):
    """Several systems could be the best, and nothing settles it."""

    rival: Standing  # the next that could be the best
    tied: int
    level: int  # how many share the first's score exactly
    is_one_model: bool  # every other model is ruled out, so only the prompt is open


@dataclass(frozen=True)
class TradeOff(_Answer):
    """A tie that the cost of a miss would settle."""

    sparing: Standing  # for a team that false alarms hurt more
    eager: Standing


@dataclass(frozen=True)
class Rejected(_Answer):
    """The picked system fails a check, so none is recommended."""

    ground: Ground | None  # None where nothing was picked, and the first system was checked
    objection: Objection


Recommended = Use | Keep | Switch
Answer = Use | Keep | Switch | Tie | TradeOff | Rejected
