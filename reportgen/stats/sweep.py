"""What scores give at every threshold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array
from reportgen.model.thresholds import scores_of, with_flags
from reportgen.stats.areas import weighted_sorts
from reportgen.stats.reweighted import ManyTests
from reportgen.stats.sums import Sums

FOUR_OUTCOMES = pd.DataFrame({"truth": [0, 0, 1, 1], "answer": [0, 1, 0, 1]})  # in the order of their cases


@dataclass(frozen=True)
class Sweep:
    """The catches and false alarms from flagging at each distinct score, highest first.

    Items without a score are flagged last, at a threshold of −∞.
    """

    thresholds: Array
    tp: Array
    fp: Array
    real: float
    others: float

    @classmethod
    def of(cls, rows: pd.DataFrame) -> Self:
        negated, level = np.unique(-scores_of(rows), return_inverse=True)
        tp, fp = (np.cumsum(np.bincount(level, each, len(negated))) for each in weighted_sorts(rows, 0))
        return cls(-negated, tp, fp, float(tp[-1]), float(fp[-1]))

    def at(self, thresholds: Array) -> "Sweep":
        """The same scores, flagged at these thresholds instead."""
        passed = np.searchsorted(-self.thresholds, -thresholds, side="right")
        return Sweep(thresholds, np.append(0, self.tp)[passed], np.append(0, self.fp)[passed], self.real, self.others)

    def first_with_recall(self, recall: float) -> int:
        """The index of the highest threshold that catches this share of the focus class."""
        return int(np.argmax(self.tp >= recall * self.real - 1e-9))

    def sums(self, tally: Callable[[pd.DataFrame], Sums]) -> Sums:
        """The four outcomes at each threshold, as a kind sums them. Any metric then gives its value at each."""
        counts = np.column_stack([self.tp, self.real - self.tp, self.fp, self.others - self.fp])
        return ManyTests.like(tally(FOUR_OUTCOMES), counts)


def flagging_to_recall(rows: pd.DataFrame, recall: float) -> pd.DataFrame:
    """The same scores, flagged at the highest threshold that catches this share of the focus class."""
    sweep = Sweep.of(rows)
    return with_flags(rows, scores_of(rows) >= sweep.thresholds[sweep.first_with_recall(recall)])
