"""Ratings on a scale. Kappa and the two shares use its whole steps, and the rest the ratings as they were given."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.classes import class_statistics, classes_kind
from reportgen.analyze.kinds.parts import Blanks, DoingNoWork, Formula, Kind, Rows, Subjects, every_row
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.stats.class_metrics import accuracy
from reportgen.analyze.stats.jackknife import Jackknife, divided
from reportgen.analyze.stats.sums import Statistics, Sums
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
    counting = replace(
        classes.counting,
        tally=partial(Sums.of, statistics=scale.statistics),
        formulas=lambda rows: _FORMULAS,
        usual_metric="weighted_kappa",
    )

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

    def statistics(self, rows: Rows) -> Statistics:
        """All but `right` are of the answered items alone."""
        answer = rows["answer"].to_numpy()
        answered = answer < len(self.steps) - 1
        true_step, said_step = answered * self.steps[rows["truth"].to_numpy()], answered * self.steps[answer]
        true, said = true_step + rows["truth_rest"].to_numpy(), rows["answer_value"].to_numpy()
        error = np.where(answered, said - true, 0)
        # Measured from one of their own, so that a constant has a spread of exactly 0.
        x, y = (np.where(answered, each - each[answered.argmax()], 0) for each in (true, said))
        return class_statistics(len(self.steps) - 1, rows).including(
            answered=answered,
            near=answered & (np.abs(said_step - true_step) <= 1),
            true_step=true_step,
            said_step=said_step,
            squared_steps=true_step**2 + said_step**2,
            squared_distance=(true_step - said_step) ** 2,
            error=error,
            distance=np.abs(error),
            x=x,
            y=y,
            xx=x * x,
            xy=x * y,
            yy=y * y,
        )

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


def _weighted_kappa(sums: Sums) -> Jackknife:
    """Kappa with quadratic weights: 1 − the mean squared distance ÷ what that would be by chance."""
    by_chance = sums.answered * sums.squared_steps - 2 * sums.true_step * sums.said_step
    return sums.value(1 - divided(sums.answered * sums.squared_distance, by_chance))


def _pearson(sums: Sums) -> Jackknife:
    n, x, y = sums.answered, sums.x, sums.y
    spreads = np.maximum(0, n * sums.xx - x**2) * np.maximum(0, n * sums.yy - y**2)
    return Jackknife(sums.units, divided(n * sums.xy - x * y, np.sqrt(spreads)), columns=("truth", "answer_value"))


_FORMULAS: dict[str, Formula] = {
    "accuracy": accuracy,
    "weighted_kappa": _weighted_kappa,
    "within_one": lambda sums: sums.ratio(sums.near, sums.items),
    "mae": lambda sums: sums.ratio(sums.distance, sums.answered),
    "bias": lambda sums: sums.ratio(sums.error, sums.answered),
    "pearson": _pearson,
}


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
