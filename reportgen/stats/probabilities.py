"""Figures that need the scores to be probabilities. An item without any gets the same probability for every class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array
from reportgen.model.runs import CHANCE, chance_of
from reportgen.stats.areas import area_under_roc, has_scores, weighted_sorts
from reportgen.stats.jackknife import Jackknife, units_of_rows
from reportgen.stats.sums import Statistics, Sums, weights_of

_LEAST = float(np.finfo(float).eps)  # as scikit-learn clips, so that one sure mistake is not infinite


@dataclass(frozen=True)
class Probabilities:
    """How a run's rows hold them: a column for each class, or one score for the focus class, which is the first."""

    classes: Sequence[str]
    has_focus: bool
    flags_below: bool  # the score is then that of the other items, and is held with its sign turned

    def are_in(self, rows: pd.DataFrame) -> bool:
        if _columns(rows):
            return True
        if not self.has_focus or not has_scores(rows):
            return False
        scores = rows["model_score"].dropna().to_numpy() + self.flags_below
        return bool(scores.min() >= 0 and scores.max() <= 1 and (scores % 1).any())

    def log_loss(self, rows: pd.DataFrame, base_rate: float | None = None) -> Jackknife:
        sums, loss = Sums.of(rows, lambda rows: Statistics({})), -np.log(np.clip(self._of_truth(rows), _LEAST, 1))

        def mean(among: Array) -> Jackknife:
            return sums.ratio(sums.total(loss * among), sums.total(among))

        if base_rate is None:
            return mean(np.ones(len(rows)))
        real = rows["truth"].to_numpy() == 0
        values = base_rate * mean(real).values + (1 - base_rate) * mean(~real).values
        return Jackknife(sums.units, values, columns=("truth", "model_score"))

    def mean_auc(self, rows: pd.DataFrame) -> Jackknife:
        """The mean over the true classes of the area of each against the rest."""
        truth, (units, unit) = rows["truth"].to_numpy(), units_of_rows(rows)
        areas = np.array(
            [
                area_under_roc(units, unit, self._of_class(rows, each), *weighted_sorts(rows, each))
                for each in np.unique(truth)
            ]
        )
        defined = (~np.isnan(areas)).sum(axis=0)  # a class is gone when its only unit is left out
        values = np.where(defined, np.nansum(areas, axis=0) / np.maximum(defined, 1), np.nan)
        return Jackknife(units, values, columns=("truth", *_columns(rows)))

    def claims(self, rows: pd.DataFrame) -> tuple[Array, Array]:
        """Each row's probability of the focus class, or else of its likeliest class, and whether that was the truth."""
        truth = rows["truth"].to_numpy()
        if self.has_focus:
            return rows["model_score"].to_numpy() + self.flags_below, truth == 0
        names = _columns(rows)
        scores = rows[names].to_numpy()
        true_column = pd.Index(names).get_indexer([chance_of(each) for each in self.classes])[truth]
        return scores.max(axis=1), scores.argmax(axis=1) == true_column

    def knowing_nothing(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows with each class's share of the test as its probability."""
        shares = np.bincount(rows["truth"], weights_of(rows), len(self.classes)) / len(rows)
        of_classes = dict(zip(map(chance_of, self.classes), shares, strict=True))
        constant = {name: of_classes.get(name, 0.0) for name in _columns(rows)}
        if "model_score" in rows:
            constant["model_score"] = shares[0] - self.flags_below
        return rows.assign(**constant)

    def _of_class(self, rows: pd.DataFrame, number: int) -> Array:
        name = chance_of(self.classes[number])
        return np.asarray(rows[name].fillna(1 / len(self.classes))) if name in rows else np.zeros(len(rows))

    def _of_truth(self, rows: pd.DataFrame) -> Array:
        truth = rows["truth"].to_numpy()
        if self.has_focus and not _columns(rows):
            of_focus = np.nan_to_num(np.asarray(rows.get("model_score", np.nan)) + self.flags_below, nan=0.5)
            return np.asarray(np.where(truth == 0, of_focus, 1 - of_focus))
        found = np.zeros(len(rows))
        for number in np.unique(truth):
            found[truth == number] = self._of_class(rows, number)[truth == number]
        return found


def without_probabilities(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns=[name for name in rows if name == "model_score" or name.startswith(CHANCE)])


def _columns(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows if name.startswith(CHANCE) and rows[name].notna().any()]
