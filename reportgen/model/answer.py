"""The answer on page 1: what to do, why, and what to beware of. Each type holds its sentence's evidence."""

from dataclasses import dataclass, field
from typing import Literal

from reportgen.language.messages import Phrase
from reportgen.model.comparison import Comparison
from reportgen.model.findings import Ends, NoWork
from reportgen.model.gates import Check
from reportgen.model.metrics import Metric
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

    of: Metric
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
    metric: Metric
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


@dataclass(frozen=True)
class LacksBaseline:
    """The system in use has not run this test, or was scored in another way."""

    name: str  # as --baseline gives it


Objection = NothingToFind | OneClass | NoBetter | LostLead | LostTarget | MissesTargets | FailsGate | LacksBaseline


# Answers.


@dataclass(frozen=True)
class _Answer:
    subject: Standing  # the system that was picked, or else the first
    cautions: tuple[Phrase, ...] = field(default=(), kw_only=True)  # to be seen wherever the answer is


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
    for_now: Literal["", "stay", "move"] = ""  # where all miss a target: whether the subject is the system in use


Answer = Recommended | Tie | Rejected
