"""Tallies that are not plain counts, which the formulas of a `CellTally` read as if they were."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from reportgen.analyze.stats.cells import CellTally
from reportgen.analyze.stats.jackknife import Jackknife, divided
from reportgen.model.categorical import Array


@dataclass(frozen=True)
class _FromSums(CellTally):
    """A tally that needs to give only its own `sums`."""

    def ratio(self, part: Array, whole: Array | float = 1) -> Jackknife:
        return Jackknife(self.units, divided(self.sums(part), self.sums(whole)))

    def over_classes(self, term: Callable[[Array, Array, Array], Array]) -> Array:
        total = np.zeros(len(self.sums()))
        for number in np.union1d(self.truth, self.answer):
            real, predicted = self.truth == number, self.answer == number
            total += term(self.sums(real), self.sums(predicted), self.sums(real & predicted))
        return total


@dataclass(frozen=True)
class Matrices(_FromSums):
    """Many confusion matrices, each a row of `counts` with a column per cell. A formula gives a value for each."""

    counts: Array

    def sums(self, weight: Array | float = 1) -> Array:
        return np.asarray(self.counts @ (weight * np.ones(len(self.truth))))


@dataclass(frozen=True)
class AtBaseRate(_FromSums):
    """A tally weighted so that class 0 makes up `base_rate` of the items, in the whole and without each unit."""

    tested: CellTally
    base_rate: float

    @classmethod
    def of(cls, tally: CellTally, base_rate: float) -> Self:
        cells = {each.name: getattr(tally, each.name) for each in fields(CellTally)}
        return cls(**cells, tested=tally, base_rate=base_rate)

    def sums(self, weight: Array | float = 1) -> Array:
        is_focus, (of_focus, of_other) = self.truth == 0, self._weights
        return np.asarray(
            of_focus * self.tested.sums(weight * is_focus) + of_other * self.tested.sums(weight * ~is_focus)
        )

    def ratio(self, part: Array, whole: Array | float = 1) -> Jackknife:
        heaviest = max(each[0] for each in self._weights)
        return replace(super().ratio(part, whole), weighted_size=float(self.sums(whole)[0] / heaviest))

    @cached_property
    def _weights(self) -> tuple[Array, Array]:
        """What a focus item weighs, and what any other does."""
        n, real = self.tested.sums(), self.tested.sums(self.truth == 0)
        return self.base_rate * divided(n, real), (1 - self.base_rate) * divided(n, n - real)
