"""Is a difference more than chance explains?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtr

from reportgen.analyze.intervals import critical_value, interval
from reportgen.analyze.jackknife import Tally, jackknife, tally, terms, variance
from reportgen.analyze.metrics import Question
from reportgen.analyze.scores import Entry, shared_items
from reportgen.model.analysis import ALPHA, Comparison
from reportgen.model.categorical import Array

_POWER = 0.8


@dataclass(frozen=True)
class _Side:
    """A system on the items of a comparison, with one value per group or item."""

    estimate: float
    left_out: Array
    signature: Array  # equal where two systems' counts in that unit are


@dataclass(frozen=True)
class Spread:
    """An estimate with a standard error to either side, for comparing what cannot be paired."""

    estimate: float
    below: float
    above: float
    degrees: float


class Comparer:
    """Compares entries on the ranking metric. Each system is summed once, however many pairs it is in."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._sets: list[Array] = []
        self._set_of: dict[Entry, int] = {}
        self._sides: dict[Entry, _Side] = {}
        self._spreads: dict[Entry, Spread] = {}

    def compare(self, first: Entry, second: Entry) -> Comparison:
        if self._set_number(first) == self._set_number(second):
            items = self._sets[self._set_number(first)]
            if len(items):
                return _paired(self._whole_side(first, items), self._whole_side(second, items), len(items))
        elif len(items := shared_items([first, second])):
            return _paired(self._side(first.on(items)), self._side(second.on(items)), len(items))
        return unpaired(self._spread(first), self._spread(second))

    def _set_number(self, entry: Entry) -> int:
        if entry not in self._set_of:
            items = np.sort(entry.items)
            known = next((i for i, each in enumerate(self._sets) if np.array_equal(each, items)), len(self._sets))
            self._sets[known : known + 1] = [items]
            self._set_of[entry] = known
        return self._set_of[entry]

    def _whole_side(self, entry: Entry, items: Array) -> _Side:
        if entry not in self._sides:
            self._sides[entry] = self._side(entry.on(items))
        return self._sides[entry]

    def _spread(self, entry: Entry) -> Spread:
        if entry not in self._spreads:
            self._spreads[entry] = spread_of(entry.rows, self.question.metric, self.question)
        return self._spreads[entry]

    def _side(self, rows: pd.DataFrame) -> _Side:
        summed = tally(rows, len(self.question.classes))
        found, signature = jackknife(summed, self.question.metric, self.question), self._signature(summed)
        spread_out = slice(None) if summed.unit_of_row is None else summed.unit_of_row
        return _Side(found.estimate, found.left_out[spread_out], signature[spread_out])

    def _signature(self, summed: Tally) -> Array:
        if self.question.metric == "macro_f1":
            cell = summed.truth * (len(self.question.classes) + 1) + summed.answer
            return summed.per_unit(summed.count * ((cell + 1) ** 2 * 40_503 % 1_000_003))
        metric = "f1" if self.question.metric == "fbeta" else self.question.metric
        part, whole = terms(summed, metric, self.question)
        return summed.per_unit(part * (1 << 26) + whole)


def _paired(first: _Side, second: _Side, shared: int) -> Comparison:
    difference = first.estimate - second.estimate
    differing = int(np.count_nonzero(first.signature != second.signature))
    v = variance(first.left_out - second.left_out)
    if math.isnan(difference) or math.isnan(v) or abs(difference) < 1e-12:
        return Comparison(float(np.nan_to_num(difference)), 1.0, True, shared, differing)
    z = abs(difference) / math.sqrt(max(v, 1e-24))
    # k differing units all falling one way happens by chance 2^(1-k) of the time, however small the variance.
    p = max(2 * float(stdtr(len(first.left_out) - 1, -z)), 2.0 ** (1 - differing))
    return Comparison(difference, min(1.0, p), True, shared, differing, z)


def spread_of(rows: pd.DataFrame, metric: str, question: Question) -> Spread:
    """Read off the interval, which unlike the variance does not vanish at 0% or 100%."""
    summed = tally(rows, len(question.classes))
    estimate, bounds = jackknife(summed, metric, question).estimate, interval(summed, metric, question)
    if bounds is None and metric == "macro_f1" and (bounds := interval(summed, "accuracy", question)):
        # Every answer is right, or every one wrong, so the two metrics coincide.
        bounds = bounds if estimate in (0, 1) else None
    if bounds is None:
        return Spread(estimate, math.nan, math.nan, 1)
    t = critical_value(summed, metric)
    return Spread(estimate, (estimate - bounds.low) / t, (bounds.high - estimate) / t, max(1, summed.size - 1))


def unpaired(first: Spread, second: Spread) -> Comparison:
    """Newcombe's way of joining two intervals, with Welch's degrees of freedom."""
    difference = first.estimate - second.estimate
    high, low = (first, second) if difference > 0 else (second, first)
    v = high.below**2 + low.above**2
    if math.isnan(difference) or not v > 0:
        return Comparison(float(np.nan_to_num(difference)), 1.0, False)
    z = abs(difference) / math.sqrt(v)
    degrees = v**2 / (high.below**4 / high.degrees + low.above**4 / low.degrees)
    return Comparison(difference, 2 * float(stdtr(degrees, -z)), False, z=z)


def corrected(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Holm's correction over the whole family."""
    p = np.array([each.p for each in comparisons])
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return [replace(each, corrected_p=float(value)) for each, value in zip(comparisons, adjusted, strict=True)]


def outcome(comparison: Comparison, direction: int) -> Literal["better", "worse", "unclear"]:
    """How the first stands to the second."""
    if not comparison.beyond_chance:
        return "unclear"
    return "better" if comparison.difference * direction > 0 else "worse"


def data_needed(comparison: Comparison, family: int) -> float | None:
    """How many times this test set would show the gap four times in five, if it is as large as it looks."""
    if not comparison.z:
        return None
    level = ALPHA / family
    factor = (float(ndtri(1 - level / 2) + ndtri(_POWER)) / comparison.z) ** 2
    enough_differing = (1 - math.log2(level)) / comparison.differing if comparison.differing else 0
    return max(factor, enough_differing, 1.5)
