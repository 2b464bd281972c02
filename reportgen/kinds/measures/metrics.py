"""Each measure's figure is its mean, and there is no floor of doing no work."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.kind import ItemTable, Kind, Rows, Subjects
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import clip, refusal
from reportgen.kinds.measures.histograms import Histograms, histograms
from reportgen.language.messages import Phrase
from reportgen.language.numbers import as_given
from reportgen.model.categorical import Array
from reportgen.model.findings import Step
from reportgen.model.metrics import ANY_NUMBER, Metric, mean_name
from reportgen.model.runs import NUMBER, Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.jackknife import Jackknife
from reportgen.stats.sums import Statistics, Sums

_WORST = NUMBER + "\0worst:"  # beside each measure: what a blank counts as, where it counts as a mistake
_WEAK_SHARE = 0.1


def _mean_of(measure: str, lower_is_better: bool) -> Metric:
    def formula(sums: Sums) -> Jackknife:
        values = sums.cases[NUMBER + measure].to_numpy()
        return sums.ratio(sums.total(np.nan_to_num(values)), sums.total(~np.isnan(values)))

    return Metric(
        mean_name(measure),
        formula,
        always_bounded=True,
        lower_is_better=lower_is_better,
        range=ANY_NUMBER,
        display="number",
        leaves_out_blanks=True,
        measure=measure,
    )


class Measures(Kind):
    pages = "reportgen.kinds.measures.pages:MeasurePages"
    has_degrees = compares_items = True
    truth_column = ""

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        self._means = self.watched = [_mean_of(*each) for each in run.scoring.measures.items()]
        self._ranking = ranking = next((each for each in self._means if each.name == settings.metric), self._means[0])
        super().__init__(_with_numbers(run, ranking, self._means), settings)
        self.classes, self.usual_metric, self.rates = (), self._means[0], (ranking,)
        merits, counts = np.unique(self._merits(self.run.rows), return_counts=True)
        last_weak = max(0, int(np.searchsorted(counts.cumsum(), _WEAK_SHARE * counts.sum(), side="right")) - 1)
        self._best = merits[-1]
        # About a tenth of all values are this or worse.
        self._weak_from = float(ranking.direction * merits[last_weak]) if len(merits) > 1 else None

    def statistics(self, rows: Rows) -> Statistics:
        """Each mean reads its own column."""
        return Statistics({})

    def metrics(self, rows: Rows) -> list[Metric]:
        return self._means

    def unanswered(self, rows: Rows) -> Rows:
        return rows.assign(**{NUMBER + each.measure: np.nan for each in self._means})

    def as_mistakes(self, rows: Rows) -> Rows:
        filled = {
            NUMBER + each.measure: _values(rows, each).fillna(rows[_WORST + each.measure]) for each in self._means
        }
        return rows.assign(**filled)

    def blanks(self, rows: Rows, metric: Metric) -> int:
        return int((_values(rows, metric).isna() & rows[_WORST + metric.measure].notna()).sum())

    def mistakes_in(self, rows: Rows) -> Array:
        return np.asarray(self._best - self._merits(rows))

    def is_right(self, rows: Rows) -> Array:
        """No item is simply wrong, so the weak ones are those to look at."""
        return ~(self._merits(rows) <= self._ranking.merit(self._weak_from))

    def describe(self, own: SystemRows) -> ItemTable:
        rows, values = own.rows, _values(own.rows, self._ranking).to_numpy()
        listed = {"score": _texts(rows, self._ranking), "behind": list(map(repr, self.mistakes_in(rows).tolist()))}
        if others := [each for each in self._means if each != self._ranking]:
            named = ([f"{each.measure} {text}" for text in _texts(rows, each)] for each in others)
            listed["also"] = list(map(" · ".join, zip(*named, strict=True)))
        return ItemTable(None, [f"{each + 0:.4g}" for each in values], listed, values)

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        if self._weak_from is not None:
            weak = int((~self.is_right(rows)).sum())
            yield Step(Phrase("step.weak_items", n=weak, bound=as_given(self._weak_from)), weak)

    def findings(self, subjects: Subjects) -> Histograms:
        values = {each: _values(rows, self._ranking).to_numpy() for each, rows in subjects.ranked.items()}
        weak = {each: int((~self.is_right(rows)).sum()) for each, rows in subjects.ranked.items()}
        return histograms(values, weak, self._weak_from)

    def _merits(self, rows: Rows) -> Array:
        return np.asarray(self._ranking.direction * _values(rows, self._ranking).to_numpy())


def _values(rows: Rows, metric: Metric) -> pd.Series:
    return rows[NUMBER + metric.measure]


def _texts(rows: Rows, metric: Metric) -> list[str]:
    return ["–" if np.isnan(each) else f"{each + 0:.6g}" for each in _values(rows, metric)]


def _with_numbers(run: Run, ranking: Metric, metrics: list[Metric]) -> Run:
    """The run without the rows that have no number in the ranking measure. They are then items that a system lacks."""
    rows = run.rows
    for each in metrics:
        values = _values(rows, each)
        someone_has_it = values.notna().groupby(rows["item"]).transform("any")
        worst = values.max() if each.lower_is_better else values.min()
        rows = rows.assign(**{_WORST + each.measure: np.where(someone_has_it, worst, np.nan)})
    is_blank = _values(rows, ranking).isna()
    blanks, sizes = np.bincount(rows["system"], is_blank), np.bincount(rows["system"])
    if (blanks == sizes).any():
        system = run.systems[int((blanks == sizes).argmax())]
        raise refusal("measures.no_numbers", system=clip(system.label), column=ranking.measure)
    extras = {at: {**run.extras.get(at, {}), "without_number": float(count)} for at, count in enumerate(blanks)}
    return replace(run, outcomes=rows[~is_blank], extras=extras)
