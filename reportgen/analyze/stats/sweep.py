"""What scores give at every threshold."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from reportgen.analyze.stats.jackknife import Units
from reportgen.analyze.stats.matrices import Matrices
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts


@dataclass(frozen=True)
class Sweep:
    """The catches and false alarms from flagging at each distinct score, highest first.

    Items without a score are flagged last, at a threshold of −∞.
    """

    thresholds: Array
    tp: Array
    fp: Array
    real: int
    others: int

    @classmethod
    def of(cls, rows: pd.DataFrame) -> Self:
        negated, level = np.unique(-scores_of(rows), return_inverse=True)
        real = rows["truth"].to_numpy() == 0
        tp, fp = (np.cumsum(np.bincount(level, mask, len(negated))).astype(int) for mask in (real, ~real))
        return cls(-negated, tp, fp, int(real.sum()), int((~real).sum()))

    def at(self, thresholds: Array) -> "Sweep":
        """The same scores, flagged at these thresholds instead."""
        passed = np.searchsorted(-self.thresholds, -thresholds, side="right")
        return Sweep(thresholds, np.append(0, self.tp)[passed], np.append(0, self.fp)[passed], self.real, self.others)

    def counts_at(self, index: int) -> Counts:
        tp, fp = int(self.tp[index]), int(self.fp[index])
        return Counts(tp, fp, self.real - tp, self.others - fp)

    def first_with_recall(self, recall: float) -> int:
        """The index of the highest threshold that catches this share of the focus class."""
        return int(np.argmax(self.tp >= recall * self.real - 1e-9))

    def matrices(self) -> Matrices:
        """A matrix of two classes for each threshold. Any metric's formula gives its value at each of them."""
        counts = np.column_stack([self.tp, self.real - self.tp, self.fp, self.others - self.fp])
        truth, answer, cells = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]), np.arange(4)
        return Matrices(
            pd.DataFrame(), 3, Units(np.ones(4), False), cells, truth, answer, np.ones(4), counts.astype(float)
        )


def scores_of(rows: pd.DataFrame) -> Array:
    return np.asarray(rows["model_score"].fillna(-np.inf).to_numpy())


def with_flags(rows: pd.DataFrame, flagged: Array) -> pd.DataFrame:
    """The rows with these flagged and no others. A flag taken back becomes the truth, or else class 1."""
    passed = np.where(rows["answer"] == 0, np.maximum(1, rows["truth"]), rows["answer"])
    return rows.assign(answer=np.where(flagged, 0, passed))


def flagging_to_recall(rows: pd.DataFrame, recall: float) -> pd.DataFrame:
    """The same scores, flagged at the highest threshold that catches this share of the focus class."""
    sweep = Sweep.of(rows)
    return with_flags(rows, scores_of(rows) >= sweep.thresholds[sweep.first_with_recall(recall)])
