"""ROC AUC and average precision, with their jackknives. An item without a score is the last to be flagged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array
from reportgen.model.runs import SAMPLE_WEIGHT
from reportgen.stats.jackknife import Jackknife, Units, distinct, divided, units_of_rows
from reportgen.stats.sums import weights_of

_COLUMNS = ("truth", "model_score")


def has_scores(rows: pd.DataFrame) -> bool:
    return "model_score" in rows and bool(rows["model_score"].notna().any())


def _scores(rows: pd.DataFrame) -> Array:
    return np.asarray(rows["model_score"].fillna(-np.inf) if "model_score" in rows else np.zeros(len(rows)))


def _levels(scores: Array) -> Array:
    """Each row's place among the distinct scores, highest first."""
    return np.unique(-scores, return_inverse=True)[1]


def roc_auc(rows: pd.DataFrame, focus: int) -> Jackknife:
    units, unit = units_of_rows(rows)
    real, others = weighted_sorts(rows, focus)
    return Jackknife(units, area_under_roc(units, unit, _scores(rows), real, others), columns=_COLUMNS)


def weighted_sorts(rows: pd.DataFrame, number: int) -> tuple[Array, Array]:
    """What each row adds to the items of the class with this number, and to the others."""
    is_real, weights = rows["truth"].to_numpy() == number, weights_of(rows)
    return (is_real, ~is_real) if weights is None else (weights * is_real, weights * ~is_real)


def area_under_roc(units: Units, unit: Array, scores: Array, real: Array, others: Array) -> Array:
    """Pairs of a real item and another that are in the right order, a tie counting half, over all such pairs."""
    level = _levels(scores)
    others_below, real_above = _in_order(np.zeros_like(unit), level, real, others)
    in_order = np.bincount(unit, real * others_below + others * real_above)
    if units.grouped:  # a pair inside one unit was counted from both of its ends
        in_order -= np.bincount(unit, real * _in_order(unit, level, real, others)[0])
    total = others_below @ real
    pairs = units.sums(np.bincount(unit, real)) * units.sums(np.bincount(unit, others))
    return divided(np.concatenate([[total], total - in_order]), pairs)


def _in_order(unit: Array, level: Array, real: Array, others: Array) -> tuple[Array, Array]:
    """For each row, within its unit: the other items that score lower, and the focus items that score higher."""
    keys, step = distinct(unit.astype(np.int64) * (level.max() + 1) + level)
    owner = keys // (level.max() + 1)

    def above(counts: Array) -> tuple[Array, Array]:
        totals = np.bincount(owner, counts)
        return np.cumsum(counts) - counts / 2 - (np.cumsum(totals) - totals)[owner], totals[owner]

    others_above, all_others = above(np.bincount(step, others))
    return (all_others - others_above)[step], above(np.bincount(step, real))[0][step]


def average_precision(rows: pd.DataFrame, focus: int, with_left_out: bool, base_rate: float | None) -> Jackknife:
    """The precision at each focus item's score, averaged. Leaving out groups is slow, so it is done on request."""
    (units, unit), level = units_of_rows(rows), _levels(_scores(rows))
    real, others = weighted_sorts(rows, focus)
    # Only the scores of focus items are steps of the curve. Any other item counts from the next such step on.
    levels = np.unique(level[real > 0])
    step = np.searchsorted(levels, level)
    steps = _Steps(np.bincount(step, real, len(levels) + 1), np.bincount(step, others, len(levels) + 1), base_rate)
    if not with_left_out:
        left_out = np.full(units.size, np.nan)
    elif units.grouped or SAMPLE_WEIGHT in rows:
        of_groups = np.split(np.argsort(unit, kind="stable"), np.cumsum(np.bincount(unit))[:-1])
        left_out = np.array([steps.without(step[own], real[own], others[own]).total() for own in of_groups])
    else:
        left_out = np.where(real, steps.totals_without_one(is_real=True)[step], steps.totals_without_one(False)[step])
    sums = np.concatenate([[steps.total()], left_out])
    return Jackknife(units, divided(sums, units.sums(np.bincount(unit, real))), columns=_COLUMNS)


@dataclass(frozen=True)
class _Steps:
    """The catches and the false alarms that each step of the precision–recall curve adds."""

    catches: Array
    alarms: Array
    base_rate: float | None

    def total(self) -> float:
        """The sum of the precision at each focus item."""
        return float(self.catches @ self._precisions(0, 0, has_passed_it=False))

    def without(self, step: Array, real: Array, others: Array) -> "_Steps":
        catches, alarms = (np.bincount(step, mask, len(self.catches)) for mask in (real, others))
        return _Steps(self.catches - catches, self.alarms - alarms, self.base_rate)

    def totals_without_one(self, is_real: bool) -> Array:
        """For each step, the total without one item of that step. From there on, one item fewer is flagged."""
        before, after = (self._precisions(is_real, not is_real, has_passed_it) for has_passed_it in (False, True))
        up_to_it = np.cumsum(self.catches * before) - self.catches * before
        from_it_on = np.cumsum((self.catches * after)[::-1])[::-1]
        return np.asarray(up_to_it + from_it_on - is_real * after)

    def _precisions(self, fewer_real: int, fewer_others: int, has_passed_it: bool) -> Array:
        """The precision at each step, where the test has that many fewer items."""
        caught = np.cumsum(self.catches) - has_passed_it * fewer_real
        alarms = np.cumsum(self.alarms) - has_passed_it * fewer_others
        if self.base_rate:
            test_odds = (self.catches.sum() - fewer_real) / max(1e-9, self.alarms.sum() - fewer_others)
            alarms = alarms * test_odds * (1 - self.base_rate) / self.base_rate
        return np.asarray(np.nan_to_num(divided(caught, caught + alarms)))
