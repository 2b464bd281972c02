"""The same cases under other weights: at a base rate, or as many tests side by side. Any metric reads them as sums."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from reportgen.model.categorical import Array
from reportgen.stats.jackknife import Jackknife, divided
from reportgen.stats.sums import OfAClass, Sums


@dataclass(frozen=True, eq=False)
class _Reweighted(Sums):
    """Sums that need to give only their own `total`."""

    def ratio(self, part: Array, whole: Array) -> Jackknife:
        return self.value(divided(part, whole))

    def over_classes(self, term: OfAClass) -> Array:
        present = np.union1d(self.per_class.real.number, self.per_class.predicted.number)
        return np.asarray(sum(term(*self.of_class(number)) for number in present))


def _fields_of(sums: Sums) -> dict[str, Any]:
    return {each.name: getattr(sums, each.name) for each in fields(Sums)}


@dataclass(frozen=True, eq=False)
class ManyTests(_Reweighted):
    """Each row of `counts` is a test, with that many items of each case. A metric gives a value for each test."""

    counts: Array

    @classmethod
    def like(cls, sums: Sums, counts: Array) -> Self:
        return cls(**_fields_of(sums), counts=counts)

    def total(self, amounts: Array | float) -> Array:
        return np.asarray(self.counts @ (amounts * np.ones(len(self.cases))))


@dataclass(frozen=True, eq=False)
class AtBaseRate(_Reweighted):
    """Weighted so that the `real` items make up `base_rate`, in the whole and without each unit."""

    tested: Sums

    @classmethod
    def like(cls, sums: Sums, base_rate: float) -> Self:
        return replace(cls(**_fields_of(sums), tested=sums), base_rate=base_rate)

    def total(self, amounts: Array | float) -> Array:
        is_real, (of_real, of_other) = self.statistics.amounts["real"], self._weights
        return np.asarray(
            of_real * self.tested.total(amounts * is_real) + of_other * self.tested.total(amounts * ~is_real)
        )

    def ratio(self, part: Array, whole: Array) -> Jackknife:
        heaviest = max(each[0] for each in self._weights)
        return replace(super().ratio(part, whole), weighted_size=float(whole[0] / heaviest))

    @cached_property
    def _weights(self) -> tuple[Array, Array]:
        """What a real item weighs, and what any other does."""
        assert self.base_rate
        items, real = self.tested.items, self.tested.real
        return self.base_rate * divided(items, real), (1 - self.base_rate) * divided(items, items - real)
