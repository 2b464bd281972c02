"""A figure that systems can be ranked, tested and gated by."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from reportgen.stats.jackknife import Jackknife
    from reportgen.stats.sums import Sums

UNBOUNDED, SIGNED, ANY_NUMBER = (0.0, math.inf), (-1.0, 1.0), (-math.inf, math.inf)


@dataclass(frozen=True)
class Metric:
    """Scoring and deciding go by these fields. The name is that of its column and of its messages.

    `interval` says how its 95% interval is made: Wilson's for a `share`, through a share for an `f_score`, and the
    estimate ± t√v where `plain`. The ranking metric always gets one, and the others if they are `always_bounded`.
    """

    name: str
    of: "Callable[[Sums], Jackknife] | None" = field(default=None, compare=False, repr=False)  # a price has no formula
    interval: Literal["share", "f_score", "plain"] = "plain"
    always_bounded: bool = False
    lower_is_better: bool = False
    range: tuple[float, float] = (0.0, 1.0)
    display: Literal["percent", "fine_percent", "number", "money", "time"] = "percent"
    has_direction: bool = True  # False for one that is best at 0, by which nothing can be ranked or gated
    moves_with_share: bool = True  # of the focus class, so that tests with other shares cannot be compared on it
    leaves_out_blanks: bool = False  # it is of the answered items alone
    tuned_for: "Metric | None" = None  # what a threshold is tuned for, where it has no best threshold of its own
    stand_in: "Metric | None" = None  # what must beat doing no work, where guessing can do well on it or has no score
    rests_on: Literal["answers", "scores", "units"] = "answers"  # only the first can be read off a confusion matrix
    of_other_items: bool = False  # it starts from the items outside the focus class, and needs none inside it
    evidence: str = "slices.evidence_mean"  # the message that gives a weak slice's figures in it
    measure: str = ""  # for the mean of a number per item: its column, as --measure names it
    label: str = ""  # for the recall or the precision of one class

    def __str__(self) -> str:
        return self.name

    def __getstate__(self) -> dict[str, object]:
        """A pickled result needs no formulas, and could not hold them."""
        return {**vars(self), "of": None}

    @property
    def direction(self) -> int:
        """A difference times this is positive for an improvement."""
        return -1 if self.lower_is_better else 1

    @property
    def is_percent(self) -> bool:
        return self.display in ("percent", "fine_percent")

    @property
    def is_price(self) -> bool:
        return self.display in ("money", "time")

    @property
    def is_in_points(self) -> bool:
        """Whether its scale ends at 1, so that a difference means much the same anywhere on it."""
        return self.range[1] == 1

    def merit(self, value: float | None) -> float:
        """A value turned so that higher is better. An undefined one is the worst."""
        return -math.inf if value is None else value * self.direction


COST = Metric("cost", lower_is_better=True, range=UNBOUNDED, display="money")
SECONDS = Metric("seconds", lower_is_better=True, range=UNBOUNDED, display="time")
MEDIAN_SECONDS = replace(SECONDS, name="seconds_median")
SLOW_SECONDS = replace(SECONDS, name="seconds_p95")
RIGHT_EVERY_REPEAT = Metric("right_every_repeat")  # of a whole system, as a price is
PRICES = (SECONDS, MEDIAN_SECONDS, SLOW_SECONDS, COST)
# What a run knows of a whole system, and is no count.
MEANS_OF_A_SYSTEM = (*(each.name for each in PRICES), "threshold")


def measure_name(given: str) -> str:
    """`{model}_score` gives each system's `score`."""
    rest = re.sub(r"[\W_]*\{(model|prompt)\}[\W_]*", "_", given)
    return given if rest == given else rest.strip("_") or "score"


def mean_name(measure: str) -> str:
    """A measure's metric, as --metric and --require spell it: `mean_answer_relevancy`."""
    return "mean_" + re.sub(r"\W+", "_", measure_name(measure).lower()).strip("_")
