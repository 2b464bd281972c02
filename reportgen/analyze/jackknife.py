"""Leave-one-group-out values of any metric, from rows summed per group."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.metrics import Question, class_totals
from reportgen.model.analysis import ERROR_RATES
from reportgen.model.categorical import Array, codes

# The units that rows are grouped by, largest first. One that has a single value gives way to the next.
_GROUPINGS = ("group", "utterance")


@dataclass(frozen=True)
class Tally:
    """Rows summed into entries, each of which belongs to one unit that can be left out.

    A unit is a group or a single item. Items that fall in the same cell share a unit, with `copies` saying how many.
    For transcripts an entry is an utterance: `answer` holds its edits and `count` its length.
    """

    unit: Array
    truth: Array
    answer: Array
    count: Array
    copies: Array
    grouped: bool
    unit_of_row: Array | None = None  # where units are shared

    @property
    def size(self) -> int:
        return int(self.copies.sum())

    @property
    def total(self) -> Array:
        """Each entry's count over all its copies."""
        total: Array = self.count * self.copies[self.unit]
        return total

    def per_unit(self, values: Array) -> Array:
        return np.bincount(self.unit, values, len(self.copies))


@dataclass(frozen=True)
class Jackknife:
    estimate: float  # NaN where undefined
    left_out: Array  # the metric without each unit
    denominator: float = 0.0


def edit_counts(rows: pd.DataFrame) -> Array:
    return np.asarray(rows["substitutions"] + rows["deletions"] + rows["insertions"])


def tally(rows: pd.DataFrame, classes: int) -> Tally:
    group = _group_numbers(rows)
    if "length" in rows:
        edits = edit_counts(rows)
        unit = np.arange(len(rows)) if group is None else group
        copies = np.ones(unit.max() + 1, np.int64)
        return Tally(unit, unit, edits, rows["length"].to_numpy(), copies, group is not None)
    side = classes + 1
    cell = rows["truth"].to_numpy().astype(np.int64) * side + rows["answer"].to_numpy()
    keys, entry = _distinct(cell if group is None else group * side**2 + cell)
    count = np.bincount(entry, rows["weight"].to_numpy()).astype(np.int64)
    truth, answer = keys // side % side, keys % side
    if group is None:
        return Tally(np.arange(len(keys)), truth, answer, np.ones(len(keys), np.int64), count, False, entry)
    unit = keys // side**2
    return Tally(unit, truth, answer, count, (np.bincount(unit, count) > 0).astype(np.int64), True)


def jackknife(summed: Tally, metric: str, question: Question) -> Jackknife:
    with np.errstate(divide="ignore", invalid="ignore"):
        if metric in ("macro_f1", "weighted_f1"):
            return _averaged_f1(summed, len(question.classes), metric == "weighted_f1")
        part, whole = (summed.per_unit(term) for term in terms(summed, metric, question))
        top, bottom = part @ summed.copies, whole @ summed.copies
        left_out = np.where(bottom - whole > 1e-9, (top - part) / (bottom - whole), np.nan)
        return Jackknife(float(top / bottom) if bottom else np.nan, left_out, float(bottom))


def variance(left_out: Array, copies: Array | None = None) -> float:
    """NaN where it cannot be had."""
    if copies is not None:
        left_out, copies = left_out[copies > 0], copies[copies > 0]
    size = len(left_out) if copies is None else int(copies.sum())
    if size < 2:
        return np.nan
    if np.ptp(left_out) < 1e-15:
        return 0.0
    spread = (left_out - np.average(left_out, weights=copies)) ** 2
    return float(np.average(spread, weights=copies) * (size - 1))


def terms(summed: Tally, metric: str, question: Question) -> tuple[Array, Array]:
    """What each entry adds to the numerator and the denominator of a metric that is a ratio of sums."""
    if metric in ERROR_RATES:
        return summed.answer, summed.count
    if metric == "accuracy":
        return summed.count * (summed.truth == summed.answer), summed.count
    real, flagged = (summed.count * (side == question.focus) for side in (summed.truth, summed.answer))
    caught = np.minimum(real, flagged)
    weight = (question.beta or 1) ** 2 if metric == "fbeta" else 1
    fractions: dict[str, Any] = {
        "precision": (caught, flagged),
        "recall": (caught, real),
        "jaccard": (caught, real + flagged - caught),
    }
    part, whole = fractions.get(metric) or ((1 + weight) * caught, weight * real + flagged)
    return part, whole


def _averaged_f1(summed: Tally, classes: int, weighted: bool) -> Jackknife:
    """Only the classes that a unit touches change when it is left out, so the cost does not grow with the classes."""

    def share_and_weight(real: Array, predicted: Array, right: Array) -> tuple[Array, Array]:
        weight = real if weighted else (real > 0) * 1.0
        return np.where(real > 0, weight * 2 * right / (real + predicted), 0), weight

    totals = class_totals(summed.truth, summed.answer, summed.total, classes)
    share, weight = share_and_weight(*totals)
    side, entries = classes + 1, len(summed.unit)
    keys, touch = _distinct(np.concatenate([summed.unit * side + summed.truth, summed.unit * side + summed.answer]))
    unit, touched = keys // side, keys % side
    own = (
        np.bincount(touch[:entries], summed.count, len(keys)),
        np.bincount(touch[entries:], summed.count, len(keys)),
        np.bincount(touch[:entries], summed.count * (summed.truth == summed.answer), len(keys)),
    )
    share_left, weight_left = share_and_weight(
        *(total[touched] - part for total, part in zip(totals, own, strict=True))
    )
    top = share.sum() + np.bincount(unit, share_left - share[touched], len(summed.copies))
    bottom = weight.sum() + np.bincount(unit, weight_left - weight[touched], len(summed.copies))
    return Jackknife(float(share.sum() / weight.sum()), np.where(bottom > 0, top / bottom, np.nan))


def _group_numbers(rows: pd.DataFrame) -> Array | None:
    for name in _GROUPINGS:
        if name in rows:
            distinct, numbers = _distinct(codes(rows[name]))
            if len(distinct) > 1:
                return numbers
    return None


def _distinct(keys: Array) -> tuple[Array, Array]:
    """The sorted distinct keys, and each key's place among them. Counting is far quicker than sorting."""
    if keys.max() > 8 * len(keys) + 1000:
        distinct, places = np.unique(keys, return_inverse=True)
        return distinct, places
    present = np.bincount(keys) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[keys]
