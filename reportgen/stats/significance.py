"""Is a difference more than chance explains?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import bdtr, ndtri, stdtr, stdtrit

from reportgen.model.categorical import Array
from reportgen.model.comparison import ALPHA, Comparison
from reportgen.model.metrics import Metric
from reportgen.model.score import Interval
from reportgen.stats.intervals import critical_value
from reportgen.stats.jackknife import Jackknife, units_of_rows, variance

FEWEST_UNITS = 6  # with fewer groups, or fewer that differ, no paired test can succeed
_POWER, _Z = 0.8, float(ndtri(1 - ALPHA / 2))


@dataclass(frozen=True)
class Spread:
    """An estimate with a standard error to either side, for comparing what cannot be paired."""

    estimate: float
    below: float
    above: float
    degrees: float


@dataclass(frozen=True)
class Paired:
    """A system's rows in the order of a comparison's items, and its jackknife on them."""

    rows: pd.DataFrame
    found: Jackknife

    @cached_property
    def left_out(self) -> Array:
        return self._per_unit(self.found.left_out)

    @cached_property
    def copies(self) -> Array:
        """How many groups or items each value of `left_out` stands for. A row of counts stands for many."""
        units = self.found.units
        return units.copies if units.of_row is None else self.rows["weight"].to_numpy().astype(np.int64)

    @cached_property
    def counts(self) -> tuple[Array, Array]:
        """The numbers of the units, and beside each a row of what it adds to the metric.

        Two systems differ in a unit just where these rows do.
        """
        if self.found.terms:
            return np.arange(len(self.left_out)), np.column_stack([self._per_unit(each) for each in self.found.terms])
        # Sorted within each unit, two systems' rows are the same just where their counts are.
        unit = units_of_rows(self.rows)[1]
        columns = [self.rows[name].fillna(-np.inf).to_numpy() for name in self.found.columns]
        order = np.lexsort([*columns, unit])
        return unit[order], np.column_stack(columns)[order]

    def _per_unit(self, values: Array) -> Array:
        """A value per group, or per item where items stand alone."""
        of_row = self.found.units.of_row
        return values if of_row is None else values[of_row]


def paired(first: Paired, second: Paired, metric: Metric) -> Comparison:
    """The first minus the second, tested by the jackknife of that difference on the same items."""
    difference, copies = first.found.estimate - second.found.estimate, first.copies
    (unit, own), (_, other) = first.counts, second.counts
    # What a unit adds is found by subtraction, which leaves traces in the last digits.
    traces = 1e-9 * np.abs(own).max(axis=0) if first.found.terms else 0
    is_same = np.isclose(own, other, rtol=0, atol=traces).all(axis=1)
    differs = np.bincount(unit[~is_same], minlength=len(copies)) > 0
    differing, v = int(copies[differs].sum()), variance(first.left_out - second.left_out, copies)
    shared = int(first.rows["weight"].sum()) if "weight" in first.rows else len(first.rows)
    found = Comparison(
        first.found.value, second.found.value, metric.direction, True, shared=shared, differing=differing
    )
    if math.isnan(difference) or math.isnan(v):
        return found
    degrees = int(copies.sum()) - 1
    v = max(v, (max(*first.found.unseen, *second.found.unseen) / _Z) ** 2)
    z = 0.0 if abs(difference) < 1e-12 else abs(difference) / math.sqrt(max(v, 1e-24))
    # k differing units all falling one way happens by chance 2^(1-k) of the time, however small the variance.
    p = min(1.0, max(2 * float(stdtr(degrees, -z)), 2.0 ** (1 - differing)))
    if differing < FEWEST_UNITS:
        # So few say little of how the two can differ. Allow for two more, each as telling as any in the test.
        v += 2 * max(np.abs(each.left_out - each.found.estimate)[copies > 0].max() for each in (first, second)) ** 2
    half = float(stdtrit(degrees, 0.975)) * math.sqrt(v)
    low, high = difference - half, difference + half
    if p >= ALPHA:
        low, high = min(low, 0), max(high, 0)
    return replace(found, p=p, corrected_p=p, z=z, interval=Interval(low, high) if half or p < ALPHA else None)


def spread_from(found: Jackknife, metric: Metric, bounds: Interval | None) -> Spread:
    """The standard errors that an interval implies. Unlike the variance, they do not vanish at 0% or 100%."""
    if bounds is None:
        return Spread(found.estimate, math.nan, math.nan, 1)
    t, degrees = critical_value(found.units, metric), max(1, found.units.size - 1)
    return Spread(found.estimate, (found.estimate - bounds.low) / t, (bounds.high - found.estimate) / t, degrees)


def unpaired(first: Spread, second: Spread, metric: Metric) -> Comparison:
    """The first minus the second, by Newcombe's way of joining two intervals, with Welch's degrees of freedom."""
    difference = first.estimate - second.estimate
    high, low = (first, second) if difference > 0 else (second, first)
    v = high.below**2 + low.above**2
    own, other = (None if math.isnan(each.estimate) else each.estimate for each in (first, second))
    found = Comparison(own, other, metric.direction, paired=False)
    if math.isnan(difference) or not v > 0:
        return found
    z = abs(difference) / math.sqrt(v)
    degrees = v**2 / (high.below**4 / high.degrees + low.above**4 / low.degrees)
    p, t = 2 * float(stdtr(degrees, -z)), float(stdtrit(degrees, 0.975))
    down, up = math.hypot(first.below, second.above), math.hypot(first.above, second.below)
    return replace(found, p=p, corrected_p=p, z=z, interval=Interval(difference - t * down, difference + t * up))


def corrected(comparisons: Sequence[Comparison], untested: int = 0) -> list[Comparison]:
    """The comparisons with Holm's correction over all of them, and over as many more as were left untested."""
    adjusted = holm([each.p for each in comparisons], untested)
    return [replace(each, corrected_p=p) for each, p in zip(comparisons, adjusted, strict=True)]


def holm(p_values: Sequence[float], untested: int = 0) -> list[float]:
    p = np.array(p_values)
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * (np.arange(len(p), 0, -1) + untested)))
    return list(adjusted.tolist())


def data_needed(comparison: Comparison) -> float | None:
    """How many times this test set would show the gap four times in five, if it is as large as it looks."""
    if not comparison.z:
        return None
    factor = (float(ndtri(1 - ALPHA / 2) + ndtri(_POWER)) / comparison.z) ** 2
    enough_differing = (1 - math.log2(ALPHA)) / comparison.differing if comparison.differing else 0
    return max(factor, enough_differing, 1.5)


def data_to_settle(value: float, interval: Interval, bound: float) -> float:
    """How many times this test set would show, four times in five, on which side of a bound a value lies."""
    reach = value - interval.low if bound < value else interval.high - value
    if abs(value - bound) < 1e-12:
        return math.inf
    z = float(ndtri(1 - ALPHA / 2))
    return max(1.5, ((z + float(ndtri(_POWER))) / z * reach / (value - bound)) ** 2)


def uneven_split(more: int, fewer: int) -> float:
    """The two-sided p of so uneven a split of the items on which two systems differ."""
    return min(1.0, 2 * float(bdtr(min(more, fewer), more + fewer, 0.5))) if more + fewer else 1.0
