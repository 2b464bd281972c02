"""ROC AUC and average precision, with their jackknives. An item without a score is the last to be flagged."""

import numpy as np
import pandas as pd

from reportgen.analyze.stats.jackknife import Jackknife, Units, distinct, divided, units_of_rows
from reportgen.model.categorical import Array

_COLUMNS = ("truth", "model_score")


def has_scores(rows: pd.DataFrame) -> bool:
    return "model_score" in rows and bool(rows["model_score"].notna().any())


def _levels(rows: pd.DataFrame) -> Array:
    """Each row's place among the distinct scores, highest first."""
    return np.unique(-rows["model_score"].fillna(-np.inf).to_numpy(), return_inverse=True)[1]


def roc_auc(rows: pd.DataFrame, focus: int) -> Jackknife:
    """Pairs of a focus item and another that are in the right order, a tie counting half, over all such pairs."""
    (units, unit), level = units_of_rows(rows), _levels(rows)
    real = rows["truth"].to_numpy() == focus
    others_below, real_above = _in_order(np.zeros_like(unit), level, real)
    in_order = np.bincount(unit, np.where(real, others_below, real_above))
    # A pair inside one unit was counted from both of its ends.
    in_order -= np.bincount(unit, real * _in_order(unit, level, real)[0])
    total = others_below[real].sum()
    pairs = units.sums(np.bincount(unit, real)) * units.sums(np.bincount(unit, ~real))
    return Jackknife(units, divided(np.concatenate([[total], total - in_order]), pairs), columns=_COLUMNS)


def _in_order(unit: Array, level: Array, real: Array) -> tuple[Array, Array]:
    """For each row, within its unit: the other items that score lower, and the focus items that score higher."""
    keys, step = distinct(unit.astype(np.int64) * (level.max() + 1) + level)
    owner = keys // (level.max() + 1)

    def above(counts: Array) -> tuple[Array, Array]:
        totals = np.bincount(owner, counts)
        return np.cumsum(counts) - counts / 2 - (np.cumsum(totals) - totals)[owner], totals[owner]

    others_above, others = above(np.bincount(step, ~real))
    return (others - others_above)[step], above(np.bincount(step, real))[0][step]


def average_precision(rows: pd.DataFrame, focus: int, with_left_out: bool) -> Jackknife:
    """The precision at each focus item's score, averaged. Leaving out groups is slow, so it is done on request."""
    (units, unit), level = units_of_rows(rows), _levels(rows)
    real = rows["truth"].to_numpy() == focus
    # Only the scores of focus items are steps of the curve. Any other item counts from the next such step on.
    steps = np.unique(level[real])
    step = np.searchsorted(steps, level)
    gained, added = (np.bincount(step, weights, len(steps) + 1) for weights in (real, np.ones(len(rows))))
    if not with_left_out:
        left_out = np.full(units.size, np.nan)
    elif units.grouped:
        left_out = _without_groups(units, unit, step, real, gained, added)
    else:
        left_out = _without_items(step, real, gained, added)
    sums = np.concatenate([[_precisions(gained, added).sum()], left_out])
    return Jackknife(units, divided(sums, units.sums(np.bincount(unit, real))), columns=_COLUMNS)


def _precisions(gained: Array, added: Array, fewer_caught: int = 0, fewer_flagged: int = 0) -> Array:
    """Per step, the precision there times the focus items that it adds."""
    return np.asarray(gained * (np.cumsum(gained) - fewer_caught) / np.maximum(1, np.cumsum(added) - fewer_flagged))


def _without_groups(units: Units, unit: Array, step: Array, real: Array, gained: Array, added: Array) -> Array:
    order = np.argsort(unit, kind="stable")
    sums = np.zeros(units.size)
    for number, own in enumerate(np.split(order, np.cumsum(np.bincount(unit))[:-1])):
        own_gained = np.bincount(step[own], real[own], len(gained))
        sums[number] = _precisions(gained - own_gained, added - np.bincount(step[own], minlength=len(added))).sum()
    return sums


def _without_items(step: Array, real: Array, gained: Array, added: Array) -> Array:
    """The sum of precisions without each item. From its own step on, one item fewer is flagged."""
    whole = _precisions(gained, added)
    before = np.cumsum(whole) - whole
    without_other, without_real = (np.cumsum(_precisions(gained, added, n, 1)[::-1])[::-1] for n in (0, 1))
    own_term = (np.cumsum(gained) - 1) / np.maximum(1, np.cumsum(added) - 1)
    return np.asarray(before[step] + np.where(real, (without_real - own_term)[step], without_other[step]))
