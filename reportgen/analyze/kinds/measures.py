"""A number per item. Each measure's figure is its mean, and there is no floor of doing no work."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Items, Kind, Rows, Subjects, every_row
from reportgen.analyze.stats.jackknife import Jackknife
from reportgen.analyze.stats.sums import Statistics, Sums
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import clip, refusal
from reportgen.model.categorical import Array
from reportgen.model.kinds.measures import HeadToHead, MeasureFindings, Spread
from reportgen.model.metrics import Metric
from reportgen.model.runs import NUMBER, Run
from reportgen.model.score import Score
from reportgen.model.steps import AboutMistakes, WeakItems
from reportgen.options.settings import AnalysisOptions

_WORST = NUMBER + "\0worst:"  # beside each measure: what a blank counts as, where it counts as a mistake
_BINS, _WEAK_SHARE, _TAIL = 20, 0.1, 0.01


def measures_kind(run: Run, settings: AnalysisOptions) -> Kind:
    metrics = {name: each for name, each in run.scoring.metrics.items() if each.measure}
    ranking = metrics.get(settings.metric) or next(iter(metrics.values()))
    run = _with_numbers(run, ranking, list(metrics.values()))
    scale = _Scale.of(run.rows, ranking)
    counting = Counting(
        tally=partial(Sums.of, statistics=lambda rows: Statistics({})),
        formulas=lambda rows: {name: partial(_mean, each) for name, each in metrics.items()},
        counts=lambda sums: Score({"n": len(sums.rows)}, {}, sums.units.groups),
        usual_metric=next(iter(metrics)),
        rates={ranking.name: every_row},
        watched=tuple(metrics),
    )

    def as_mistakes(rows: Rows) -> Rows:
        filled = {
            NUMBER + each.measure: _values(rows, each).fillna(rows[_WORST + each.measure]) for each in metrics.values()
        }
        return rows.assign(**filled)

    def count_blanks(rows: Rows, name: str) -> int:
        return int((_values(rows, metrics[name]).isna() & rows[_WORST + metrics[name].measure].notna()).sum())

    def listed(own: SystemRows) -> dict[str, Any]:
        columns = {"score": _texts(own.rows, ranking), "behind": list(map(repr, scale.behind(own.rows).tolist()))}
        others = [f"{each.measure} " + _texts(own.rows, each) for each in metrics.values() if each is not ranking]
        return columns | {"also": list(map(" · ".join, zip(*others, strict=True)))} if others else columns

    items = Items(
        mistakes_in=scale.behind,
        mistakes=lambda rows: {"wrong": (scale.is_weak(rows), every_row(rows))},
        truths=lambda own, rows: {},
        answers=lambda own, items: _values(own.rows, ranking).set_axis(own.items).reindex(items).to_numpy(),
        listed=listed,
        described=lambda example, row, kind: replace(
            example, truth="", answer=f"{row[NUMBER + ranking.measure] + 0:.4g}"
        ),
        is_weak=scale.is_weak,
        can_doubt_truth=False,
    )
    blanks = Blanks(
        lambda rows: rows.assign(**{NUMBER + each.measure: np.nan for each in metrics.values()}),
        as_mistakes,
        count_blanks,
    )
    return Kind(run, (), counting, blanks, DoingNoWork(), items, partial(_findings, scale))


def _values(rows: Rows, metric: Metric) -> pd.Series:
    return rows[NUMBER + metric.measure]


def _texts(rows: Rows, metric: Metric) -> pd.Series:
    return (_values(rows, metric) + 0).map("{:.6g}".format, na_action="ignore").fillna("–").astype("str")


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


def _mean(metric: Metric, sums: Sums) -> Jackknife:
    values = _values(sums.cases, metric).to_numpy()
    return sums.ratio(sums.total(np.nan_to_num(values)), sums.total(~np.isnan(values)))


@dataclass(frozen=True)
class _Scale:
    """The ranking measure, over all systems."""

    metric: Metric
    best: float
    weak_from: float | None  # about a tenth of all values are this or worse

    @classmethod
    def of(cls, rows: Rows, metric: Metric) -> "_Scale":
        merits, counts = np.unique(metric.direction * _values(rows, metric).to_numpy(), return_counts=True)
        last_weak = max(0, int(np.searchsorted(counts.cumsum(), _WEAK_SHARE * len(rows), side="right")) - 1)
        weak_from = float(metric.direction * merits[last_weak]) if len(merits) > 1 else None
        return cls(metric, float(metric.direction * merits[-1]), weak_from)

    def behind(self, rows: Rows) -> Array:
        """How far each row is from the best value."""
        return np.asarray(self.metric.direction * (self.best - _values(rows, self.metric).to_numpy()))

    def is_weak(self, rows: Rows) -> Array:
        if self.weak_from is None:
            return np.zeros(len(rows), bool)
        return np.asarray(self.metric.direction * (_values(rows, self.metric).to_numpy() - self.weak_from) <= 0)


def _findings(scale: _Scale, subjects: Subjects) -> tuple[MeasureFindings, list[AboutMistakes]]:
    values = {standing: _values(rows, scale.metric).to_numpy() for standing, rows in subjects.ranked.items()}
    every = np.concatenate(list(values.values()))
    edges = _edges(every)
    spreads = {
        standing: Spread(
            counts=tuple(np.histogram(np.clip(own, edges[0], edges[-1]), edges)[0].tolist()),
            total=float(own.sum()),
            median=float(np.median(own)),
            weak=int(scale.is_weak(subjects.ranked[standing]).sum()),
        )
        for standing, own in values.items()
    }
    is_clipped = bool(every.min() < edges[0] or every.max() > edges[-1])
    found = MeasureFindings(tuple(edges.tolist()), is_clipped, spreads, scale.weak_from, _head_to_head(scale, subjects))
    weak = spreads[subjects.examined].weak
    return found, [] if scale.weak_from is None else [WeakItems(weak, scale.weak_from)]


def _edges(values: Array) -> Array:
    """A bin for each step of a short scale, or else equal bins over all but the outermost values."""
    steps = np.unique(values.round(9))
    step = np.diff(steps).min() if len(steps) > 1 else 1
    places = (steps - steps[0]) / step
    if places[-1] <= _BINS and np.allclose(places, places.round(), atol=0.01):
        return np.linspace(steps[0] - step / 2, steps[-1] + step / 2, round(places[-1]) + 2)
    low, high = np.quantile(values, [_TAIL, 1 - _TAIL])
    # The tails are cut only where they would squeeze the rest into half of the picture.
    if not 0 < high - low < np.ptp(values) / 2:
        low, high = values.min(), values.max()
    return np.linspace(low, high, _BINS + 1)


def _head_to_head(scale: _Scale, subjects: Subjects) -> HeadToHead | None:
    first, second = subjects.leading, subjects.rival
    if second is None:
        return None
    one, other = (
        pd.Series(scale.behind(rows), rows["item"]) for rows in (subjects.ranked[first], subjects.ranked[second])
    )
    one, other = one.align(other, join="inner")
    if one.empty:
        return None
    return HeadToHead(first, second, int((one < other).sum()), int((one == other).sum()), int((one > other).sum()))
