"""Ratings on a scale. Kappa and the two shares use its steps, and the rest the ratings as they were given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.analyze.cells import CellTally
from reportgen.analyze.jackknife import Jackknife, divided, ratio_of_sums, units_of_rows
from reportgen.analyze.kinds.base import MistakeMasks
from reportgen.analyze.kinds.classes import ClassRules, Formula, accuracy
from reportgen.model.categorical import Array
from reportgen.model.findings import Distances, Findings
from reportgen.model.runs import LEAST_SHARE
from reportgen.model.score import Score


class RatingRules(ClassRules):
    @property
    def usual_metric(self) -> str:
        return "weighted_kappa"

    @cached_property
    def _steps(self) -> Array:
        """Each class as a number, and 0 for unanswered. After a join with earlier runs they need not be in order."""
        return np.array([*map(float, self.run.classes), 0])

    def formulas(self) -> Mapping[str, Formula]:
        return {
            "accuracy": accuracy,
            "weighted_kappa": self._weighted_kappa,
            "within_one": lambda tally: tally.ratio(_answered(tally) & (np.abs(self._distance(tally)) <= 1)),
            "mae": lambda tally: self._mean(tally.rows, np.abs(self._errors(tally.rows))),
            "bias": lambda tally: self._mean(tally.rows, self._errors(tally.rows)),
            "pearson": lambda tally: self._pearson(tally.rows),
        }

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        """A constant rating has no correlation, and kappa does not see blanks."""
        metrics = ["weighted_kappa" if self.metric.name == "pearson" else self.metric.name]
        return metrics if rows["answer_value"].notna().mean() >= LEAST_SHARE else [*metrics, "accuracy"]

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return {name: self._with_values(each) for name, each in super().idle(rows).items()}

    def always(self, answer: int, real: Sequence[int]) -> Score:
        truth = np.repeat(np.arange(len(real)), real)
        return self.score(
            self._with_values(pd.DataFrame({"truth": truth, "truth_rest": 0, "answer": answer, "weight": 1}))
        )

    def as_unanswered(self, rows: pd.DataFrame) -> pd.DataFrame:
        return super().as_unanswered(rows).assign(answer_value=np.nan)

    def leaves_out_blanks(self, metric: str) -> bool:
        return metric not in ("accuracy", "within_one")

    def blanks_as_mistakes(self, rows: pd.DataFrame) -> pd.DataFrame:
        filled = self._with_values(super().blanks_as_mistakes(rows))
        return filled.assign(
            answer_value=np.where(rows["answer_value"].isna(), filled["answer_value"], rows["answer_value"])
        )

    def mistake_masks(self, rows: pd.DataFrame) -> MistakeMasks:
        """Ratings that are far off are the ones to look at, if there are any."""
        far = np.abs(self._steps[rows["answer"]] - self._steps[rows["truth"]]) > 1
        far &= rows["answer"].to_numpy() < len(self.run.classes)
        return {"far": (far, None)} if far.any() else super().mistake_masks(rows)

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        found = super().findings(scores, featured, contenders)
        return replace(found, profiles=(), distances=tuple(map(self._distances, scores)))

    def _distances(self, score: Score) -> Distances:
        answered = [cell for cell in score.cells if cell[1] < len(self.run.classes)]
        truth, answer, count = np.array(answered, int).reshape(-1, 3).T
        true, said, n = self._steps[truth], self._steps[answer], max(1, count.sum())
        sizes = np.bincount(np.clip(said - true, -2, 2).astype(int) + 2, count, 5).astype(int)
        by_chance = (count @ true**2 + count @ said**2 - 2 * (count @ true) * (count @ said) / n) / n
        bias = score.intervals["bias"]
        leaning = "" if bias is None or bias.low <= 0 <= bias.high else "high" if bias.low > 0 else "low"
        return Distances(tuple(sizes.tolist()), float(count @ (said - true) ** 2 / n), float(by_chance), leaning)

    def _with_values(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(answer_value=self._steps[rows["answer"].to_numpy()])

    def _distance(self, tally: CellTally) -> Array:
        return np.asarray(self._steps[tally.answer] - self._steps[tally.truth])

    def _true(self, rows: pd.DataFrame) -> Array:
        return np.asarray(self._steps[rows["truth"].to_numpy()] + rows["truth_rest"].to_numpy())

    def _errors(self, rows: pd.DataFrame) -> Array:
        return np.asarray(rows["answer_value"].to_numpy() - self._true(rows))

    def _weighted_kappa(self, tally: CellTally) -> Jackknife:
        """With quadratic weights it is 1 − the mean squared distance ÷ what that would be by chance."""
        answered = _answered(tally)
        true, said = (answered * self._steps[each] for each in (tally.truth, tally.answer))
        n = tally.sums(answered)
        by_chance = n * tally.sums(true**2 + said**2) - 2 * tally.sums(true) * tally.sums(said)
        return Jackknife(tally.units, 1 - divided(n * tally.sums((true - said) ** 2), by_chance))

    def _mean(self, rows: pd.DataFrame, values: Array) -> Jackknife:
        units, unit = units_of_rows(rows)
        return ratio_of_sums(units, np.bincount(unit, np.nan_to_num(values)), np.bincount(unit, ~np.isnan(values)))

    def _pearson(self, rows: pd.DataFrame) -> Jackknife:
        (units, unit), answered = units_of_rows(rows), rows["answer_value"].notna().to_numpy()
        # Measured from one of the values, so that a constant has a spread of exactly 0.
        x, y = (
            np.where(answered, each - each[answered.argmax()], 0)
            for each in (self._true(rows), rows["answer_value"].to_numpy())
        )
        n, sx, sy, sxx, syy, sxy = (
            units.sums(np.bincount(unit, each)) for each in (answered, x, y, x * x, y * y, x * y)
        )
        spreads = np.maximum(0, n * sxx - sx * sx) * np.maximum(0, n * syy - sy * sy)
        return Jackknife(units, divided(n * sxy - sx * sy, np.sqrt(spreads)), columns=("truth", "answer_value"))


def _answered(tally: CellTally) -> Array:
    return np.asarray(tally.answer < tally.side - 1)
