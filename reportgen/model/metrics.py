"""Every figure that a system can have, once, in the order of metrics.csv. Its formula is with its kind of result."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Metric:
    """A figure that systems can be ranked, tested and gated by. Its row is all that other code knows of it.

    `interval` says how its 95% interval is made: Wilson's for a `share`, through a share for an `f_score`, and the
    estimate ± t√v where `plain`. The ranking metric always gets one, and the others if they are `always_bounded`.
    """

    name: str
    interval: Literal["share", "f_score", "plain"]
    always_bounded: bool = False
    lower_is_better: bool = False
    range: tuple[float, float] = (0.0, 1.0)
    display: Literal["percent", "fine_percent", "number"] = "percent"
    has_direction: bool = True  # False for one that is best at 0, by which nothing can be ranked or gated
    moves_with_share: bool = True  # of the focus class, so that tests with other shares cannot be compared on it
    leaves_out_blanks: bool = False  # it is of the answered items alone
    tuned_for: str = ""  # what a threshold is tuned for in its place, where it has no best threshold of its own
    stand_in: str = ""  # what must beat doing no work in its place, where guessing can do well on it or has no score
    rests_on: Literal["answers", "scores", "units"] = "answers"  # only the first can be read off a confusion matrix
    of_other_items: bool = False  # it starts from the items outside the focus class, and needs none inside it
    measure: str = ""  # for the mean of a number per item: its column, as --measure names it

    @property
    def direction(self) -> int:
        """A difference times this is positive for an improvement."""
        return -1 if self.lower_is_better else 1

    @property
    def is_percent(self) -> bool:
        return self.display != "number"

    @property
    def is_in_points(self) -> bool:
        """Whether its scale ends at 1, so that a difference means much the same anywhere on it."""
        return self.range[1] == 1

    def merit(self, value: float | None) -> float:
        """A value turned so that higher is better. An undefined one is the worst."""
        return -math.inf if value is None else value * self.direction


@dataclass(frozen=True)
class Amount:
    """A figure that is only reported: a count, or the mean of a price."""

    name: str
    is_count: bool = True


_UNBOUNDED, _SIGNED = (0.0, math.inf), (-1.0, 1.0)
FIGURES = (
    Amount("n"),
    Amount("repeats"),
    Amount("folds"),
    Amount("unanswered"),
    Amount("without_number"),
    Amount("base_rate", is_count=False),
    Amount("threshold", is_count=False),
    Metric("accuracy", "share", always_bounded=True),
    Metric("macro_precision", "plain", tuned_for="macro_f1", stand_in="kappa"),
    Metric("macro_recall", "plain", moves_with_share=False, stand_in="macro_f1"),
    Metric("macro_f1", "plain", always_bounded=True, stand_in="kappa"),
    Metric("weighted_f1", "plain", always_bounded=True, stand_in="kappa"),
    Metric("mcc", "plain", range=_SIGNED, display="number", stand_in="kappa"),
    Metric("kappa", "plain", range=_SIGNED, display="number"),
    Metric("micro_f1", "plain", always_bounded=True),
    Metric("weighted_kappa", "plain", range=_SIGNED, display="number", leaves_out_blanks=True),
    Metric("within_one", "share", always_bounded=True),
    Metric("mae", "plain", lower_is_better=True, range=_UNBOUNDED, display="number", leaves_out_blanks=True),
    Metric("bias", "plain", always_bounded=True, range=(-math.inf, math.inf), display="number", has_direction=False),
    Metric("pearson", "plain", range=_SIGNED, display="number", leaves_out_blanks=True, stand_in="weighted_kappa"),
    Amount("tp"),
    Amount("fp"),
    Amount("fn"),
    Amount("tn"),
    Metric("precision", "share", always_bounded=True, tuned_for="f1"),
    Metric("recall", "share", always_bounded=True, moves_with_share=False, tuned_for="f1", stand_in="f1"),
    Metric("f1", "f_score", always_bounded=True),
    Metric("fbeta", "f_score", always_bounded=True),
    Metric("specificity", "share", of_other_items=True, moves_with_share=False, tuned_for="f1", stand_in="f1"),
    Metric(
        "false_alarm_rate",
        "share",
        of_other_items=True,
        lower_is_better=True,
        moves_with_share=False,
        tuned_for="f1",
        stand_in="f1",
    ),
    Metric("mistake_cost", "plain", lower_is_better=True, range=_UNBOUNDED, display="number"),
    Metric("roc_auc", "plain", rests_on="scores", moves_with_share=False, tuned_for="f1"),
    Metric("average_precision", "plain", rests_on="scores", tuned_for="f1"),
    Metric(
        "log_loss", "plain", lower_is_better=True, range=_UNBOUNDED, display="number", rests_on="scores", tuned_for="f1"
    ),
    Metric("wer", "plain", always_bounded=True, lower_is_better=True, range=_UNBOUNDED, display="fine_percent"),
    Metric("cer", "plain", always_bounded=True, lower_is_better=True, range=_UNBOUNDED, display="fine_percent"),
    Amount("substitutions"),
    Amount("deletions"),
    Amount("insertions"),
    Amount("reference_length"),
    Amount("diagnosed"),
    Amount("misdiagnosed"),
    Amount("model_insertions"),
    Amount("units"),
    Amount("units_with_false_alarm"),
    Metric(
        "share_with_false_alarm",
        "share",
        of_other_items=True,
        lower_is_better=True,
        tuned_for="f1",
        stand_in="f1",
        rests_on="units",
    ),
    Amount("resolved"),
    Amount("seconds", is_count=False),
    Amount("seconds_median", is_count=False),
    Amount("seconds_p95", is_count=False),
    Amount("cost", is_count=False),
)
METRICS = {each.name: each for each in FIGURES if isinstance(each, Metric)}
COUNTED = frozenset(each.name for each in FIGURES if isinstance(each, Amount) and each.is_count)
PRICES = ("seconds", "seconds_median", "seconds_p95", "cost")
EDITS = ("substitutions", "deletions", "insertions")


def mean_of(measure: str, lower_is_better: bool) -> Metric:
    """The row of a measure. Its name is spelled as --metric and --require take it: `mean_answer_relevancy`."""
    name = "mean_" + re.sub(r"\W+", "_", measure.lower()).strip("_")
    everywhere = (-math.inf, math.inf)
    return Metric(name, "plain", True, lower_is_better, everywhere, "number", leaves_out_blanks=True, measure=measure)


def in_order(names: Collection[str]) -> list[str]:
    """The names of some figures, as metrics.csv has them. Measures come before the other metrics."""
    ours = [each.name for each in FIGURES]
    first = ours.index("accuracy")
    return [
        name for name in (*ours[:first], *(each for each in names if each not in ours), *ours[first:]) if name in names
    ]
