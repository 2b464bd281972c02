"""Many confusion matrices at once, which the formulas of a `CellTally` read as if they were one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.analyze.stats.cells import CellTally
from reportgen.analyze.stats.jackknife import Jackknife, divided
from reportgen.model.categorical import Array


@dataclass(frozen=True)
class Matrices(CellTally):
    """`counts` has a row per matrix and a column per cell. A formula then gives a value for each matrix."""

    counts: Array

    def sums(self, weight: Array | float = 1) -> Array:
        return np.asarray(self.counts @ (weight * np.ones(len(self.truth))))

    def ratio(self, part: Array, whole: Array | float = 1) -> Jackknife:
        return Jackknife(self.units, divided(self.sums(part), self.sums(whole)))

    def over_classes(self, term: Callable[[Array, Array, Array], Array]) -> Array:
        total = np.zeros(len(self.counts))
        for number in np.union1d(self.truth, self.answer):
            real, predicted = self.truth == number, self.answer == number
            total += term(self.sums(real), self.sums(predicted), self.sums(real & predicted))
        return total
