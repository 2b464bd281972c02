"""True and predicted amounts, such as weights or prices. They have no steps, so an answer is only nearer or further."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reportgen.analyze.kind import ItemTable, Kind, Rows
from reportgen.analyze.system_rows import SystemRows
from reportgen.kinds.ratings.metrics import BIAS, MAE, PEARSON, differences
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWork
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.sums import Statistics, Sums

_FAR = 0.9  # the items past this share of all errors are the ones to look at


class Measurements(Kind):
    """The run's classes are the rounded truths. They only show the history which test this is."""

    pages = "reportgen.kinds.ratings.measurement_pages:MeasurementPages"
    usual_metric = MAE
    rates = watched = (MAE,)
    has_degrees = compares_items = True

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self.classes, self._rounded = (), np.array([*map(float, run.classes)])
        errors = np.abs(run.rows["answer_value"].to_numpy() - self._truths(run.rows))
        self._worst, self._far = np.nanmax(errors), np.nanquantile(errors, _FAR, method="higher")

    def statistics(self, rows: Rows) -> Statistics:
        return Statistics(differences(self._truths(rows), rows["answer_value"].to_numpy()))

    def metrics(self, rows: Rows) -> list[Metric]:
        return [MAE, BIAS, replace(PEARSON, stand_in=MAE)]

    def counts(self, sums: Sums) -> Score:
        score = super().counts(sums)
        return replace(score, values={**score.values, "unanswered": round(sums.items[0] - sums.answered[0])})

    def unanswered(self, rows: Rows) -> Rows:
        return rows.assign(answer_value=np.nan)

    def as_mistakes(self, rows: Rows) -> Rows:
        given = rows["answer_value"].to_numpy()
        return rows.assign(answer_value=np.where(np.isnan(given), self._truths(rows) + self._worst, given))

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        return {"median": rows.assign(answer_value=np.median(self._truths(rows)))}

    def mistakes_in(self, rows: Rows) -> Array:
        return np.asarray(np.abs(self.as_mistakes(rows)["answer_value"].to_numpy() - self._truths(rows)))

    def is_right(self, rows: Rows) -> Array:
        errors = self.mistakes_in(rows)
        return np.asarray((errors < self._far) | (errors == 0))

    def describe(self, own: SystemRows) -> ItemTable:
        given = own.rows["answer_value"].to_numpy()
        truth, answer = (
            ["" if np.isnan(each) else f"{each:.6g}" for each in side] for side in (self._truths(own.rows), given)
        )
        behind = list(map(repr, self.mistakes_in(own.rows).tolist()))
        listed = {"score": answer, "behind": behind, "also": [f"→ {each}" for each in truth]}
        return ItemTable(np.array(truth, object), np.array(answer, object), listed, given)

    def _truths(self, rows: Rows) -> Array:
        return np.asarray(self._rounded[rows["truth"].to_numpy()] + rows["truth_rest"].to_numpy())
