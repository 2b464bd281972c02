"""Kappa and the two shares use the scale's whole steps, and the other metrics the ratings as they were given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from reportgen.analyze.kind import ItemTable, Kind, Mistakes, Rows, every_row
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.language.messages import Phrase
from reportgen.model.answer import Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWork, NoWorkScore, Step
from reportgen.model.metrics import ANY_NUMBER, SIGNED, UNBOUNDED, Metric
from reportgen.model.runs import Run
from reportgen.model.score import Interval, Score
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.classes import (
    commonest_first,
    counts_with_matrix,
    one_class_each,
    one_class_only,
    with_likeliest_mistakes,
)
from reportgen.stats.jackknife import Jackknife, divided
from reportgen.stats.metrics import ACCURACY
from reportgen.stats.sums import Statistics, Sums


def _weighted_kappa(sums: Sums) -> Jackknife:
    """Kappa with quadratic weights: 1 − the mean squared distance ÷ what that would be by chance."""
    by_chance = sums.answered * sums.squared_steps - 2 * sums.true_step * sums.said_step
    return sums.value(1 - divided(sums.answered * sums.squared_distance, by_chance))


def _pearson(sums: Sums) -> Jackknife:
    n, x, y = sums.answered, sums.x, sums.y
    spreads = np.maximum(0, n * sums.xx - x**2) * np.maximum(0, n * sums.yy - y**2)
    return Jackknife(sums.units, divided(n * sums.xy - x * y, np.sqrt(spreads)), columns=("truth", "answer_value"))


def differences(true: Array, said: Array) -> dict[str, Array]:
    """What the mean error, the bias and the correlation are summed from. NaN is no answer."""
    answered = ~np.isnan(said)
    error = np.where(answered, said - true, 0)
    # Measured from one of their own, so that a constant has a spread of exactly 0.
    x, y = (np.where(answered, each - each[answered.argmax()], 0) for each in (true, said))
    return {
        "answered": answered,
        "error": error,
        "distance": np.abs(error),
        "x": x,
        "y": y,
        "xx": x * x,
        "xy": x * y,
        "yy": y * y,
    }


WEIGHTED_KAPPA = Metric("weighted_kappa", _weighted_kappa, range=SIGNED, display="number", leaves_out_blanks=True)
WITHIN_ONE = Metric("within_one", lambda sums: sums.ratio(sums.near, sums.items), "share", always_bounded=True)
MAE = Metric(
    "mae",
    lambda sums: sums.ratio(sums.distance, sums.answered),
    lower_is_better=True,
    range=UNBOUNDED,
    display="number",
    leaves_out_blanks=True,
)
BIAS = Metric(
    "bias",
    lambda sums: sums.ratio(sums.error, sums.answered),
    always_bounded=True,
    range=ANY_NUMBER,
    display="number",
    has_direction=False,
)
PEARSON = Metric("pearson", _pearson, range=SIGNED, display="number", leaves_out_blanks=True, stand_in=WEIGHTED_KAPPA)


class Ratings(Kind):
    pages = "reportgen.kinds.ratings.pages:RatingPages"
    usual_metric = WEIGHTED_KAPPA
    rates = (ACCURACY,)
    watched = (ACCURACY, WITHIN_ONE, MAE)
    can_doubt_truth = True

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self.matrix_classes = self.corrections = run.classes
        # Each class as a number, and last 0 for unanswered. A history can leave them out of order.
        self._steps = np.array([*map(float, run.classes), 0])

    def statistics(self, rows: Rows) -> Statistics:
        """All but `right` are of the answered items alone."""
        answer = rows["answer"].to_numpy()
        answered = answer < len(self.classes)
        true_step, said_step = answered * self._steps[rows["truth"].to_numpy()], answered * self._steps[answer]
        true, said = true_step + rows["truth_rest"].to_numpy(), rows["answer_value"].to_numpy()
        return one_class_each(rows, self.classes).including(
            **differences(true, np.where(answered, said, np.nan)),
            near=answered & (np.abs(said_step - true_step) <= 1),
            true_step=true_step,
            said_step=said_step,
            squared_steps=true_step**2 + said_step**2,
            squared_distance=(true_step - said_step) ** 2,
        )

    def metrics(self, rows: Rows) -> list[Metric]:
        return [ACCURACY, WEIGHTED_KAPPA, WITHIN_ONE, MAE, BIAS, PEARSON]

    def counts(self, sums: Sums) -> Score:
        return counts_with_matrix(sums)

    def unanswered(self, rows: Rows) -> Rows:
        return super().unanswered(rows).assign(answer_value=np.nan)

    def as_mistakes(self, rows: Rows) -> Rows:
        filled, given = self._with_values(with_likeliest_mistakes(rows, self.run)), rows["answer_value"]
        return filled.assign(answer_value=np.where(given.isna(), filled["answer_value"], given))

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        return {"commonest": self._with_values(rows.assign(answer=commonest_first(rows, self.run)[0]))}

    def no_work_scores(self, score: Score) -> tuple[NoWorkScore, ...]:
        sizes = [each.real for each in score.classes]
        truth = np.repeat(np.arange(len(sizes)), sizes)
        rows = pd.DataFrame({"truth": truth, "truth_rest": 0, "answer": int(np.argmax(sizes)), "weight": 1})
        return (NoWorkScore("commonest", Scorer(self).score(self._with_values(rows))),)

    def objection(self, score: Score) -> Objection | None:
        return one_class_only(score)

    def mistakes(self, rows: Rows) -> Mistakes:
        """Ratings that are two steps or more off are the ones to look at, if there are any."""
        answer, truth = rows["answer"].to_numpy(), rows["truth"].to_numpy()
        is_far = (np.abs(self._steps[answer] - self._steps[truth]) > 1) & (answer < len(self.classes))
        return {"far": (is_far, every_row(rows))} if is_far.any() else super().mistakes(rows)

    def describe(self, own: SystemRows) -> ItemTable:
        table, given = super().describe(own), own.rows["answer_value"]
        rating = ["" if np.isnan(each) else f"{each:g}" for each in given]
        return replace(table, listed={**table.listed, "rating": rating}, number=given.to_numpy())

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        found = distances(score)
        if found.leaning == "high":
            yield Step(Phrase("step.leaning_high", n=found.too_high, against=found.too_low), found.too_high)
        if found.leaning == "low":
            yield Step(Phrase("step.leaning_low", n=found.too_low, against=found.too_high), found.too_low)

    def _with_values(self, rows: Rows) -> Rows:
        """The rows with each answer's step as the rating that was given."""
        return rows.assign(answer_value=self._steps[rows["answer"].to_numpy()])


@dataclass(frozen=True)
class Distances:
    """How far one system's ratings are from the truth, in whole steps."""

    too_low: int
    exact: int
    too_high: int
    within_one: int
    mean_square: float
    by_chance: float  # the mean square if its ratings were dealt out at random
    leaning: Literal["high", "low", "none"]  # by its bias, where that is beyond chance


def distances(score: Score) -> Distances:
    steps = np.array([float(each.label) for each in score.classes])
    truth, answer, count = np.array([cell for cell in score.cells if cell[1] < len(steps)], int).reshape(-1, 3).T
    true, said, n = steps[truth], steps[answer], max(1, count.sum())
    by_chance = (count @ true**2 + count @ said**2 - 2 * (count @ true) * (count @ said) / n) / n
    return Distances(
        too_low=int(count[said < true].sum()),
        exact=int(count[said == true].sum()),
        too_high=int(count[said > true].sum()),
        within_one=int(count[np.abs(said - true) <= 1].sum()),
        mean_square=float(count @ (said - true) ** 2 / n),
        by_chance=float(by_chance),
        leaning=_leaning(score.bounds(BIAS)),
    )


def _leaning(bias: Interval | None) -> Literal["high", "low", "none"]:
    if bias is None or bias.low <= 0 <= bias.high:
        return "none"
    return "high" if bias.low > 0 else "low"
