"""The jackknife: a metric on all the rows, and again without each independent unit in turn."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array, codes

# What rows are grouped by, largest first. One that has a single value gives way to the next.
GROUPINGS = ("group", "original", "utterance")


@dataclass(frozen=True)
class Units:
    """What is left out in turn: groups, or else single items.

    Items with the same truth and answer give the same result, so one unit can stand for them all: `copies` says for
    how many, and `of_row` gives each row's unit.
    """

    copies: Array
    grouped: bool
    of_row: Array | None = None
    hold_several: bool = False  # an item can add several to a share, as a sentence does with its spans

    @property
    def are_clusters(self) -> bool:
        """Whether what a share counts within one unit is not independent."""
        return self.grouped or self.hold_several

    @property
    def size(self) -> int:
        return int(self.copies.sum())

    @property
    def groups(self) -> int:
        """The number of groups, or 0 where the units are single items."""
        return self.size if self.grouped else 0

    def sums(self, per_unit: Array) -> Array:
        """The total, followed by the total without each unit. Arithmetic on such arrays is a jackknife."""
        total = per_unit @ self.copies
        return np.concatenate([[total], total - per_unit])


@dataclass(frozen=True)
class Jackknife:
    """A metric on all the rows, followed by its value without each unit. It is NaN where it is undefined."""

    units: Units
    values: Array
    terms: tuple[Array, Array] | None = None  # for a ratio of sums: each unit's numerator and denominator
    columns: tuple[str, ...] = ("truth", "answer")  # for any other metric: those of the rows that it depends on
    is_mean: bool = False  # over test sets, and so no share of any one count
    weighted_size: float | None = None  # for a ratio of weighted items: its denominator, counted in the heaviest items
    unseen: tuple[float, float] = (0, 0)  # how far down and up it could be moved by heavy items that the test lacks

    @property
    def estimate(self) -> float:
        return float(self.values[0])

    @property
    def left_out(self) -> Array:
        return self.values[1:]

    @property
    def value(self) -> float | None:
        return None if np.isnan(self.estimate) else self.estimate

    @property
    def denominator(self) -> float:
        if self.weighted_size is not None:
            return self.weighted_size
        assert self.terms
        return float(self.terms[1] @ self.units.copies)


def divided(part: Array, whole: Array) -> Array:
    """The quotient, or NaN for 0 ÷ 0, allowing for what subtraction leaves of a zero."""
    quotient: Array = np.divide(part, whole, out=np.full(len(whole), np.nan), where=whole > 1e-9)
    return quotient


def ratio_of_sums(units: Units, part: Array, whole: Array) -> Jackknife:
    """The jackknife of a ratio, from what each unit adds to its `part` and its `whole`."""
    return Jackknife(units, divided(units.sums(part), units.sums(whole)), (part, whole))


def variance(left_out: Array, copies: Array | None = None) -> float:
    """The jackknife variance of these left-out values, or NaN where there are fewer than two."""
    size = len(left_out)
    if copies is not None:
        left_out, copies, size = left_out[copies > 0], copies[copies > 0], int(copies.sum())
    if size < 2:
        return np.nan
    if np.ptp(left_out) < 1e-15:
        return 0.0
    spread = (left_out - np.average(left_out, weights=copies)) ** 2
    return float(np.average(spread, weights=copies) * (size - 1))


def grouping(rows: pd.DataFrame) -> str | None:
    """The column that these rows are grouped by. None where the items are independent."""
    return next((name for name in GROUPINGS if name in rows and len(rows) and np.ptp(codes(rows[name]))), None)


def group_numbers(rows: pd.DataFrame) -> Array | None:
    """Each row's group, counted from 0. None where the items are independent."""
    name = grouping(rows)
    return distinct(codes(rows[name]))[1] if name else None


def units_of_rows(rows: pd.DataFrame) -> tuple[Units, Array]:
    """The units of these rows, which are their groups or else the rows themselves, and each row's unit."""
    group = group_numbers(rows)
    unit = np.arange(len(rows)) if group is None else group
    return Units(np.ones(unit.max() + 1, np.int64), group is not None), unit


def distinct(keys: Array) -> tuple[Array, Array]:
    """The sorted distinct keys, and each key's place among them. Counting is far quicker than sorting."""
    if not len(keys) or keys.max() > 8 * len(keys) + 1000:
        found, places = np.unique(keys, return_inverse=True)
        return found, places
    present = np.bincount(keys) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[keys]
