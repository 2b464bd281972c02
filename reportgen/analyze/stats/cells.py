"""Rows with a truth and an answer, counted per unit and cell of the confusion matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.analyze.stats.jackknife import Jackknife, Units, distinct, group_numbers, ratio_of_sums
from reportgen.model.categorical import Array


@dataclass(frozen=True)
class CellTally:
    """Parallel arrays: in `unit` there are `count` items with this `truth` and `answer`."""

    rows: pd.DataFrame
    side: int  # of the matrix: the classes, and unanswered
    units: Units
    unit: Array
    truth: Array
    answer: Array
    count: Array

    @property
    def right(self) -> Array:
        return np.asarray(self.truth == self.answer)

    def of_class(self, number: int) -> tuple[Array, Array]:
        """For each cell, whether its truth is this class, and whether its answer is."""
        return self.truth == number, self.answer == number

    def per_unit(self, weight: Array | float) -> Array:
        return np.bincount(self.unit, self.count * weight, len(self.units.copies))

    def sums(self, weight: Array | float = 1) -> Array:
        """The sum of the items' weights, followed by that sum without each unit."""
        return self.units.sums(self.per_unit(weight))

    def ratio(self, part: Array, whole: Array | float = 1) -> Jackknife:
        """The ratio of two sums, where `part` and `whole` are what each item adds above and below the line."""
        return ratio_of_sums(self.units, self.per_unit(part), self.per_unit(whole))

    def over_classes(self, term: Callable[[Array, Array, Array], Array]) -> Array:
        """The sum over classes of term(real, predicted, right), followed by that sum without each unit.

        Only the classes that a unit touches change when it is left out, so the cost does not grow with the classes.
        """
        unit, touched, without_unit = self._touched
        terms = term(*self.class_totals)
        change = np.bincount(unit, term(*without_unit) - terms[touched], len(self.units.copies))
        return np.asarray(terms.sum() + np.concatenate([[0], change]))

    @cached_property
    def class_totals(self) -> tuple[Array, Array, Array]:
        """Per class: how many there are, how many were predicted, and how many rightly. The last is unanswered."""
        total = self.count * self.units.copies[self.unit]
        right = np.bincount(self.truth, total * self.right, self.side)
        return np.bincount(self.truth, total, self.side), np.bincount(self.answer, total, self.side), right

    @property
    def matrix(self) -> tuple[tuple[int, int, int], ...]:
        """Truth, answer and count of each cell that is not empty."""
        keys, cell = distinct(self.truth * self.side + self.answer)
        counts = np.bincount(cell, self.count * self.units.copies[self.unit]).astype(np.int64)
        cells = zip((keys // self.side).tolist(), (keys % self.side).tolist(), counts.tolist(), strict=True)
        return tuple(each for each in cells if each[2])

    @cached_property
    def _touched(self) -> tuple[Array, Array, list[Array]]:
        """Each pair of a unit and a class that it holds or predicts, and that class's totals without the unit."""
        keys, pair = distinct(np.concatenate([self.unit * self.side + self.truth, self.unit * self.side + self.answer]))
        of_truth, of_answer = np.split(pair, 2)
        own = (
            np.bincount(of_truth, self.count, len(keys)),
            np.bincount(of_answer, self.count, len(keys)),
            np.bincount(of_truth, self.count * self.right, len(keys)),
        )
        touched = keys % self.side
        rest = [total[touched] - part for total, part in zip(self.class_totals, own, strict=True)]
        return keys // self.side, touched, rest


def tally_cells(rows: pd.DataFrame, classes: int) -> CellTally:
    side, group = classes + 1, group_numbers(rows)
    cell = rows["truth"].to_numpy().astype(np.int64) * side + rows["answer"].to_numpy()
    keys, key_of_row = distinct(cell if group is None else group * side**2 + cell)
    count = np.bincount(key_of_row, rows["weight"].to_numpy()).astype(np.int64)
    truth, answer = keys // side % side, keys % side
    if group is None:  # the items of a cell are then copies of one unit
        units = Units(copies=count, grouped=False, of_row=key_of_row)
        return CellTally(rows, side, units, np.arange(len(keys)), truth, answer, np.ones(len(keys), np.int64))
    unit = keys // side**2
    units = Units(copies=np.minimum(1, np.bincount(unit, count)).astype(np.int64), grouped=True)
    return CellTally(rows, side, units, unit, truth, answer, count)
