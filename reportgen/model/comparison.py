"""How two systems compare in one metric. Every decision reads this one verdict. See docs/deciding.md."""

import math
from dataclasses import dataclass
from typing import Literal

from reportgen.model.metrics import Metric
from reportgen.model.score import Interval

ALPHA = 0.05
Verdict = Literal["better", "worse", "as_good", "cannot_tell"]
Outcome = Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class Comparison:
    own: float | None  # None is undefined
    other: float | None
    direction: int  # of the metric: 1 where higher is better
    paired: bool
    p: float = 1.0
    corrected_p: float = 1.0
    z: float = 0.0
    interval: Interval | None = None  # of the difference
    shared: int = 0
    differing: int = 0  # groups, or items
    unlike: bool = False  # their tests differ in a way that moves the metric, so nothing is claimed
    margin: float = 0.0  # the fall that still counts as being as good
    margin_is_given: bool = False  # by the user, who then accepts even a fall that is beyond chance
    never_worse: bool = False  # on any one of enough items

    @property
    def difference(self) -> float:
        return 0.0 if self.own is None or self.other is None else self.own - self.other

    @property
    def gain(self) -> float:
        """The difference, turned so that it is positive for an improvement."""
        return round(self.difference * self.direction, 12)

    @property
    def beyond_chance(self) -> bool:
        return self.corrected_p < ALPHA

    @property
    def change(self) -> Outcome:
        """Which way the two differ beyond chance, however little. This is for describing, and not for deciding."""
        if not self.beyond_chance:
            return "unclear"
        return "better" if self.gain > 0 else "worse"

    @property
    def worst_fall(self) -> float:
        """How much worse it could be."""
        if self.never_worse:
            return 0.0
        if self.interval is None:
            return math.inf
        return max(0.0, -self.direction * self.interval.low, -self.direction * self.interval.high)

    @property
    def verdict(self) -> Verdict:
        is_within_margin = self.worst_fall <= self.margin
        if self.change == "better":
            return "better"
        if self.change == "worse" and not (self.margin_is_given and is_within_margin):
            return "worse"
        return "as_good" if is_within_margin else "cannot_tell"

    @property
    def outcome(self) -> Outcome:
        """The verdict as the column `against_baseline` has it."""
        return self.verdict if self.verdict == "better" or self.verdict == "worse" else "unclear"

    @property
    def is_no_worse(self) -> bool:
        return self.verdict in ("better", "as_good")


@dataclass(frozen=True)
class Move:
    """One metric on the same items: before and after a rerun, or with what was known and with what is new."""

    metric: Metric
    then: float | None
    now: float | None
    outcome: Outcome

    @property
    def is_real(self) -> bool:
        return self.outcome != "unclear"
