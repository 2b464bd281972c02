"""A kind says what each item adds to some sums, and a metric is a function of those sums.

Each sum is an array: the total, and then the total without each unit. So the expression that gives a metric gives its
jackknife too.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array
from reportgen.model.runs import SAMPLE_WEIGHT
from reportgen.model.spelling import label_key
from reportgen.stats.jackknife import Jackknife, Units, distinct, divided, group_numbers

if TYPE_CHECKING:
    from reportgen.stats.probabilities import Probabilities

OfAClass = Callable[[Array, Array, Array], Array]  # from how many are real, predicted, and predicted rightly


class Entries(NamedTuple):
    """A sparse table: this row adds this amount to the class with this number."""

    row: Array
    number: Array
    amount: Array


@dataclass(frozen=True)
class ClassCounts:
    """What each row adds to each class."""

    names: Sequence[str]
    size: int  # one more than the names, where unanswered is counted as a class
    real: Entries
    predicted: Entries
    right: Entries
    # The classes that every row predicts. Listing those in `predicted` would take rows × classes.
    always_predicted: Array | None = None

    @property
    def tables(self) -> tuple[Entries, Entries, Entries]:
        return self.real, self.predicted, self.right


@dataclass(frozen=True)
class Statistics:
    """What each row adds to each sum, by the sum's name."""

    amounts: Mapping[str, Array]
    per_class: ClassCounts | None = None
    hold_several: bool = False  # an item can add several to a share, as a sentence does with its spans
    probabilities: "Probabilities | None" = None  # how to read them from the rows

    def including(self, **amounts: Array) -> Self:
        return replace(self, amounts={**self.amounts, **amounts})


@dataclass(frozen=True, eq=False)
class Sums:
    """The sums of some rows. `sums.caught` is that of the statistic named so.

    Rows that are alike are summed as one case. In `unit` there are `count` items like each row of `cases`, and they
    weigh `weight` together.
    """

    rows: pd.DataFrame  # for the few metrics that are no function of sums, such as the area under a curve
    cases: pd.DataFrame
    statistics: Statistics
    units: Units
    unit: Array
    count: Array
    weight: Array
    base_rate: float | None = field(default=None, kw_only=True)  # of the focus class, where the sums are at one

    @classmethod
    def of(
        cls, rows: pd.DataFrame, statistics: Callable[[pd.DataFrame], Statistics], alike: Sequence[str] = ()
    ) -> Self:
        """Where `statistics` reads only the integer columns `alike`, rows that agree in those are merged first."""
        group, weights = group_numbers(rows), weights_of(rows)
        items = rows["weight"].to_numpy() if "weight" in rows else np.ones(len(rows), np.int8)
        if alike:
            cases, case, unit = _merged(rows, alike, group, weights)
        else:
            cases, case, unit = rows, np.arange(len(rows)), group
        count = np.bincount(case, items).astype(np.int64)
        found = statistics(cases)
        if unit is None:  # the items of a case are then copies of one unit
            units = Units(count, False, case if alike else None, found.hold_several)
            unit, count = np.arange(len(cases)), np.ones(len(cases), np.int64)
            weight = count if weights is None else np.bincount(case, weights) / np.bincount(case)
        else:
            units = Units(np.minimum(1, np.bincount(unit, count)).astype(np.int64), True)
            weight = count if weights is None else np.bincount(case, weights * items)
        return cls(rows, cases, found, units, unit, count, weight)

    def __getattr__(self, name: str) -> Array:
        if name == "statistics" or name not in self.statistics.amounts:
            raise AttributeError(name)
        return self.total(self.statistics.amounts[name])

    @property
    def items(self) -> Array:
        return self.total(1)

    @property
    def is_weighted(self) -> bool:
        return self.weight is not self.count

    def total(self, amounts: Array | float) -> Array:
        """The sum of an amount for each case."""
        return self.units.sums(np.bincount(self.unit, self.weight * amounts, len(self.units.copies)))

    def ratio(self, part: Array, whole: Array) -> Jackknife:
        """One sum over another. Unlike a plain quotient, it knows how many items a share rests on."""
        terms = (part[0] - part[1:], whole[0] - whole[1:])
        found = Jackknife(self.units, divided(part, whole), terms)
        if not self.is_weighted:
            return found
        heaviest = np.max(self.weight / np.maximum(1, self.count), where=terms[1][self.unit] > 0, initial=1e-9)
        return replace(found, weighted_size=float(whole[0] / heaviest))

    def value(self, values: Array) -> Jackknife:
        """Any other function of the sums."""
        return Jackknife(self.units, values)

    def of_class(self, number: int) -> list[Array]:
        """The sums of one class: how many are real, predicted, and predicted rightly."""
        counts = self.per_class
        real, predicted, right = (
            np.bincount(each.row, each.amount * (each.number == number), len(self.cases)) for each in counts.tables
        )
        if counts.always_predicted is not None:
            predicted = predicted + counts.always_predicted[number]
        return [self.total(each) for each in (real, predicted, right)]

    def of_label(self, label: str) -> list[Array]:
        """The same by the class's name. No item is of a class that the test set lacks."""
        keys = [label_key(name) for name in self.per_class.names]
        return self.of_class(keys.index(label_key(label))) if label_key(label) in keys else [self.total(0)] * 3

    def over_classes(self, term: OfAClass) -> Array:
        """The sum of a term over the classes.

        Only the classes that a unit touches change when it is left out, so the cost does not grow with the classes.
        """
        unit, touched, without_unit = self._touched
        real, predicted, right = self.class_totals
        always = self.per_class.always_predicted
        if always is None:
            terms = term(real, predicted, right)
            change = np.bincount(unit, term(*without_unit) - terms[touched], len(self.units.copies))
            return np.asarray(terms.sum() + np.append(0, change))
        # Every class is then touched, but alike by all units of one size.
        items = self.items
        sizes, size = np.unique(items, return_inverse=True)
        of_sizes = np.array([term(real, each * always, right).sum() for each in sizes])
        left = items[unit + 1] * always[touched]
        changes = term(without_unit[0], left, without_unit[2]) - term(real[touched], left, right[touched])
        return np.asarray(of_sizes[size] + np.bincount(unit + 1, changes, len(items)))

    @cached_property
    def class_totals(self) -> list[Array]:
        """For each class, how many are real, predicted, and predicted rightly."""
        counts, weight = self.per_class, self.weight * self.units.copies[self.unit]
        totals = [np.bincount(each.number, each.amount * weight[each.row], counts.size) for each in counts.tables]
        if counts.always_predicted is not None:
            totals[1] = weight.sum() * counts.always_predicted
        return totals

    @property
    def per_class(self) -> ClassCounts:
        assert self.statistics.per_class
        return self.statistics.per_class

    @cached_property
    def _touched(self) -> tuple[Array, Array, list[Array]]:
        """Each pair of a unit and a class that it holds or predicts, and that class's totals without the unit."""
        size, tables = self.per_class.size, self.per_class.tables
        keys, pair = distinct(np.concatenate([self.unit[each.row] * size + each.number for each in tables]))
        pairs = np.split(pair, np.cumsum([len(each.row) for each in tables[:-1]]))
        touched, rest = keys % size, []
        for total, each, of_entry in zip(self.class_totals, tables, pairs, strict=True):
            rest.append(total[touched] - np.bincount(of_entry, each.amount * self.weight[each.row], len(keys)))
        return keys // size, touched, rest


def weights_of(rows: pd.DataFrame) -> Array | None:
    """What each row's item weighs, scaled to a mean of 1. None where all count alike."""
    if SAMPLE_WEIGHT not in rows:
        return None
    weights = rows[SAMPLE_WEIGHT] / (rows[SAMPLE_WEIGHT].mean() or 1)
    return np.asarray(weights.fillna(1))  # an item that no system ran has none


def _merged(
    rows: pd.DataFrame, alike: Sequence[str], group: Array | None, weights: Array | None
) -> tuple[pd.DataFrame, Array, Array | None]:
    """The distinct cases, each row's case, and each case's group. Single items must also weigh alike to be one case."""
    apart = group if group is not None or weights is None else np.unique(weights, return_inverse=True)[1]
    key = np.zeros(len(rows), np.int64) if apart is None else apart.astype(np.int64)
    sizes = {name: int(rows[name].max()) + 1 for name in alike}
    for name, size in sizes.items():
        key *= size
        key += rows[name].to_numpy()
    keys, case = distinct(key)
    columns = {}
    for name, size in reversed(sizes.items()):
        keys, columns[name] = np.divmod(keys, size)
    return pd.DataFrame(columns, copy=False), case, None if group is None else keys
