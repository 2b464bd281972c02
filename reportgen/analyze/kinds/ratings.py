"""Ratings on a scale. Kappa and the two shares use its whole steps, and the rest the ratings as they were given."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.classes import classes_kind
from reportgen.analyze.kinds.parts import Blanks, DoingNoWork, Formula, Kind, Rows, Subjects, every_row
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.stats.cells import CellTally
from reportgen.analyze.stats.class_metrics import accuracy
from reportgen.analyze.stats.jackknife import Jackknife, divided, ratio_of_sums, units_of_rows
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.categorical import Array
from reportgen.model.findings import MistakeKind, NoWorkScore
from reportgen.model.kinds.ratings import Distances, RatingFindings
from reportgen.model.runs import Run
from reportgen.model.score import Interval, Score
from reportgen.model.steps import AboutMistakes, RatesTooHigh, RatesTooLow
from reportgen.options.settings import AnalysisOptions


def ratings_kind(run: Run, settings: AnalysisOptions) -> Kind:
    classes, scale = classes_kind(run, settings), _Scale(np.array([*map(float, run.classes), 0]))
    counting = replace(classes.counting, formulas=lambda rows: scale.formulas(), usual_metric="weighted_kappa")

    def blanks_as_mistakes(rows: Rows) -> Rows:
        filled = scale.with_values(classes.blanks.as_mistakes(rows))
        given = rows["answer_value"]
        return filled.assign(answer_value=np.where(given.isna(), filled["answer_value"], given))

    def no_work_scores(score: Score) -> tuple[NoWorkScore, ...]:
        sizes = [each.real for each in score.classes]
        truth = np.repeat(np.arange(len(sizes)), sizes)
        rows = pd.DataFrame({"truth": truth, "truth_rest": 0, "answer": int(np.argmax(sizes)), "weight": 1})
        return (NoWorkScore("commonest", score_rows(scale.with_values(rows), counting, settings.metric)),)

    def mistakes(rows: Rows) -> dict[MistakeKind, tuple[Array, Array]]:
        """Ratings that are far off are the ones to look at, if there are any."""
        far = scale.is_far(rows)
        return {"far": (far, every_row(rows))} if far.any() else dict(classes.items.mistakes(rows))

    def listed(own: SystemRows) -> dict[str, Any]:
        given = own.rows["answer_value"].map("{:g}".format, na_action="ignore").fillna("")
        return {**classes.items.listed(own), "rating": given}

    return Kind(
        run,
        run.classes,
        counting,
        Blanks(lambda rows: classes.blanks.unanswered(rows).assign(answer_value=np.nan), blanks_as_mistakes),
        DoingNoWork(
            answers=lambda rows: {"commonest": scale.with_values(classes.no_work.answers(rows)["commonest"])},
            scores=no_work_scores,
            objection=classes.no_work.objection,
        ),
        replace(classes.items, mistakes=mistakes, answers=_ratings_given, listed=listed),
        lambda subjects: _findings(subjects, scale),
    )


@dataclass(frozen=True)
class _Scale:
    steps: Array  # each class as a number, and last 0 for unanswered; a history can leave them out of order

    def formulas(self) -> dict[str, Formula]:
        return {
            "accuracy": accuracy,
            "weighted_kappa": self._weighted_kappa,
            "within_one": self._within_one,
            "mae": lambda tally: _mean(tally.rows, np.abs(self._errors(tally.rows))),
            "bias": lambda tally: _mean(tally.rows, self._errors(tally.rows)),
            "pearson": lambda tally: self._pearson(tally.rows),
        }

    def with_values(self, rows: Rows) -> Rows:
        """The rows with each answer's step as the rating that was given."""
        return rows.assign(answer_value=self.steps[rows["answer"].to_numpy()])

    def is_far(self, rows: Rows) -> Array:
        """Whether each row's answer is two steps or more from its truth."""
        answer, truth = rows["answer"].to_numpy(), rows["truth"].to_numpy()
        return np.asarray((np.abs(self.steps[answer] - self.steps[truth]) > 1) & (answer < len(self.steps) - 1))

    def distances(self, score: Score) -> Distances:
        answered = [cell for cell in score.cells if cell[1] < len(self.steps) - 1]
        truth, answer, count = np.array(answered, int).reshape(-1, 3).T
        true, said, n = self.steps[truth], self.steps[answer], max(1, count.sum())
        by_chance = (count @ true**2 + count @ said**2 - 2 * (count @ true) * (count @ said) / n) / n
        return Distances(
            too_low=int(count[said < true].sum()),
            exact=int(count[said == true].sum()),
            too_high=int(count[said > true].sum()),
            within_one=int(count[np.abs(said - true) <= 1].sum()),
            mean_square=float(count @ (said - true) ** 2 / n),
            by_chance=float(by_chance),
            leaning=_leaning(score.intervals["bias"]),
        )

    def _true(self, rows: Rows) -> Array:
        return np.asarray(self.steps[rows["truth"].to_numpy()] + rows["truth_rest"].to_numpy())

    def _errors(self, rows: Rows) -> Array:
        return np.asarray(rows["answer_value"].to_numpy() - self._true(rows))

    def _within_one(self, tally: CellTally) -> Jackknife:
        return tally.ratio(_answered(tally) & (np.abs(self.steps[tally.answer] - self.steps[tally.truth]) <= 1))

    def _weighted_kappa(self, tally: CellTally) -> Jackknife:
        """Kappa with quadratic weights: 1 − the mean squared distance ÷ what that would be by chance."""
        answered = _answered(tally)
        true, said = answered * self.steps[tally.truth], answered * self.steps[tally.answer]
        n = tally.sums(answered)
        by_chance = n * tally.sums(true**2 + said**2) - 2 * tally.sums(true) * tally.sums(said)
        return Jackknife(tally.units, 1 - divided(n * tally.sums((true - said) ** 2), by_chance))

    def _pearson(self, rows: Rows) -> Jackknife:
        units, unit = units_of_rows(rows)
        answered = rows["answer_value"].notna().to_numpy()

        def centred(values: Array) -> Array:
            """The values measured from one of them, so that a constant has a spread of exactly 0."""
            return np.where(answered, values - values[answered.argmax()], 0)

        def total(values: Array) -> Array:
            return units.sums(np.bincount(unit, values))

        x, y, n = centred(self._true(rows)), centred(rows["answer_value"].to_numpy()), total(answered)
        covariance = n * total(x * y) - total(x) * total(y)
        spreads = np.maximum(0, n * total(x * x) - total(x) ** 2) * np.maximum(0, n * total(y * y) - total(y) ** 2)
        return Jackknife(units, divided(covariance, np.sqrt(spreads)), columns=("truth", "answer_value"))


def _answered(tally: CellTally) -> Array:
    return np.asarray(tally.answer < tally.side - 1)


def _mean(rows: Rows, values: Array) -> Jackknife:
    """The mean of a value per row, over the rows that have one."""
    units, unit = units_of_rows(rows)
    return ratio_of_sums(units, np.bincount(unit, np.nan_to_num(values)), np.bincount(unit, ~np.isnan(values)))


def _leaning(bias: Interval | None) -> Literal["high", "low", "none"]:
    if bias is None or bias.low <= 0 <= bias.high:
        return "none"
    return "high" if bias.low > 0 else "low"


def _ratings_given(own: SystemRows, items: Array) -> Any:
    return pd.Series(own.rows["answer_value"].to_numpy(), own.items).reindex(items).to_numpy()


def _findings(subjects: Subjects, scale: _Scale) -> tuple[RatingFindings, list[AboutMistakes]]:
    found = RatingFindings({each: scale.distances(each.score) for each in subjects.ranked})
    own = found.distances[subjects.examined]
    if own.leaning == "high":
        return found, [RatesTooHigh(own.too_high, own.too_low)]
    if own.leaning == "low":
        return found, [RatesTooLow(own.too_low, own.too_high)]
    return found, []
