"""What each gate found. Each finding has the exit status that it asks for."""

from dataclasses import dataclass, field
from typing import Literal

from reportgen.model.comparison import Comparison
from reportgen.model.findings import DataNeeded, Example
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Way
from reportgen.model.runs import System
from reportgen.model.targets import Attainment

PASSED, FAILED, CANNOT_TELL = 0, 3, 4
GRAVEST_FIRST = (FAILED, CANNOT_TELL, PASSED)

# In each, `test_set` is empty for the only test set, and for the mean of several.


@dataclass(frozen=True)
class Floor:
    system: System
    attainment: Attainment  # on the test set where it has the least to spare
    test_set: str = ""

    @property
    def status(self) -> int:
        return FAILED if self.attainment.is_missed else PASSED


@dataclass(frozen=True)
class Duel:
    """A candidate against its opponent."""

    system: System
    opponent: System
    metric: Metric
    comparison: Comparison
    fixed: int  # both are 0 where the items cannot be matched
    broke: int
    gaps: int  # its missing and blank answers, which count as mistakes
    size: DataNeeded  # of a test that would tell
    test_set: str = ""
    way: Way | None = None  # where they were scored in another way
    # The same two on the whole, on each test set and in each further metric; and some items that broke.
    parts: tuple["Duel", ...] = field(default=(), compare=False)
    broken: tuple[tuple[str, Example], ...] = field(default=(), compare=False)  # each with its test set

    @property
    def status(self) -> int:
        if self.comparison.is_no_worse:
            return PASSED
        return FAILED if self.comparison.verdict == "worse" else CANNOT_TELL


@dataclass(frozen=True)
class LacksSets:
    system: System
    test_sets: tuple[str, ...]
    status: int = FAILED


@dataclass(frozen=True)
class LacksNumbers:
    """It lacks more numbers of a measure than its opponent, beyond chance."""

    system: System
    opponent: System
    metric: Metric
    own: int  # the items for which only the opponent has one
    other: int
    status: int = FAILED


@dataclass(frozen=True)
class TooFewAnswers:
    """Too much is missing that cannot be counted as a mistake."""

    system: System
    opponent: System  # itself, for a floor
    reason: Literal["no_ids", "few_shared", "few_grades"]
    answers: int
    of: int
    status: int = CANNOT_TELL


@dataclass(frozen=True)
class Accepted:
    """--accept made this run the reference."""

    system: System
    status: int = PASSED


@dataclass(frozen=True)
class NothingCompared:
    """--fail-on-regression has no earlier run, or has one that it cannot use."""

    reason: Literal["no_earlier_run", "other_test", "unreadable"]
    date: str = ""  # of that run
    status: int = CANNOT_TELL


Check = Floor | Duel | LacksSets | LacksNumbers | TooFewAnswers | Accepted


@dataclass(frozen=True)
class GateOutcome:
    flag: Literal["--fail-under", "--fail-if-worse-than", "--fail-on-regression"]
    found: Check | NothingCompared

    @property
    def status(self) -> int:
        return self.found.status

    @property
    def label(self) -> str | None:
        """That of the system that was checked."""
        return None if isinstance(self.found, NothingCompared) else self.found.system.label
