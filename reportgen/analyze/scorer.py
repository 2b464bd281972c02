"""Scores rows of any kind of result."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from reportgen.analyze.kinds.parts import Counting, Formula, Kind
from reportgen.analyze.stats.intervals import interval
from reportgen.analyze.stats.jackknife import Jackknife
from reportgen.analyze.stats.sweep import Sweep
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import refusal, suggestion
from reportgen.model.categorical import Array, codes
from reportgen.model.metrics import METRICS, PRICES, Metric
from reportgen.model.runs import SAMPLE_WEIGHT, Run
from reportgen.model.score import Interval, Score
from reportgen.model.targets import Target
from reportgen.options.settings import AnalysisOptions


def score_rows(rows: pd.DataFrame, counting: Counting, metric: str, table: Mapping[str, Metric] = METRICS) -> Score:
    """Every figure of these rows, with intervals for the ranking `metric` and for those that always have one.

    Weights and a base rate move the metrics. The counts stay the test's.
    """
    sums, on_test = counting.tally(rows), None
    if counting.on_test or SAMPLE_WEIGHT in rows:
        unweighted = rows.drop(columns=SAMPLE_WEIGHT, errors="ignore")
        on_test = score_rows(unweighted, counting.on_test or counting, metric, table)
    score = counting.in_real_use(on_test, sums) if on_test else counting.counts(sums)
    values, intervals = dict(score.values), {}
    for name, formula in counting.formulas(rows).items():
        found = formula(sums)
        values[name] = found.value
        if table[name].always_bounded or name == (metric or counting.usual_metric):
            intervals[name] = interval(found, table[name])
    return replace(score, values=values, intervals=intervals, on_test=on_test)


@dataclass(frozen=True)
class Scorer:
    """One run's kind, with the user's choice of metric."""

    kind: Kind
    settings: AnalysisOptions

    @property
    def run(self) -> Run:
        return self.kind.run

    @cached_property
    def as_tested(self) -> "Scorer":
        """The scorer without a base rate."""
        counting = self.kind.counting
        return Scorer(replace(self.kind, counting=counting.on_test or counting), replace(self.settings, base_rate=None))

    @property
    def metrics(self) -> Mapping[str, Metric]:
        """The table of metrics, with this run's measures."""
        return self.run.scoring.metrics

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """The metrics that this run has, by name."""
        return dict(self.kind.counting.formulas(self.run.rows))

    @cached_property
    def metric(self) -> Metric:
        """What the ranking is by."""
        name = self.settings.metric or self.kind.counting.usual_metric
        known = [each for each in self.formulas if self.metrics[each].has_direction]
        if name not in known:
            raise refusal("analysis.unknown_metric", name=name, suggestion=suggestion(name, known))
        return self.metrics[name]

    @property
    def has_nothing_to_find(self) -> bool:
        """Whether a class is looked for, and no item is of it."""
        rows = self.run.rows
        return self.run.focus is not None and not rows["weight"][rows["truth"] == self.run.focus].any()

    @property
    def shown_metrics(self) -> list[str]:
        """The ranking metric, after those that lead up to it."""
        return list(dict.fromkeys([*self.kind.counting.shown_before, self.metric.name]))

    @property
    def rates(self) -> list[str]:
        """The metrics that do not move with the mix of items."""
        return list(self.kind.counting.rates)

    def jackknife(self, rows: pd.DataFrame, metric: str = "", label: str = "") -> Jackknife:
        """The jackknife of the ranking metric on these rows, unless another is named. It can be of one class."""
        formula = self.kind.counting.of_class(metric, label) if label else self.formulas[metric or self.metric.name]
        assert formula
        return formula(self.kind.counting.tally(rows))

    def at_thresholds(self, sweep: Sweep, metric: str) -> Array:
        return self.formulas[metric](sweep.sums(self.kind.counting.tally)).values

    def figure_for(self, target: Target, rows: pd.DataFrame) -> Jackknife | None:
        """The jackknife of a target's figure. None where it does not follow from the rows, as a price does not."""
        counting = self.kind.counting
        if target.label:
            formula = counting.of_class(target.name, target.label)
        else:
            formula = counting.formulas(rows).get(target.name)
        return formula(counting.tally(rows)) if formula else None

    def score(self, rows: pd.DataFrame) -> Score:
        return score_rows(rows, self.kind.counting, self.settings.metric, self.metrics)

    def score_system(self, own: SystemRows) -> Score:
        """The score of a system's rows, with what only a whole system has: its prices and its parts' spread."""
        score = self.score(own.rows)
        extras = {name: value if name in (*PRICES, "threshold") else round(value) for name, value in own.extras.items()}
        values, intervals, spreads = {**score.values, **extras}, dict(score.intervals), {}
        for name, parts in _repeats_or_folds(own):
            found = [self.jackknife(rows).value for _, rows in own.rows.groupby(parts)]
            values[name] = len(found)
            if known := [value for value in found if value is not None]:
                spreads[self.metric.name] = Interval(min(known), max(known))
        if extra := self.kind.counting.extra_scores(own):
            values, intervals = {**extra.values, **values}, {**intervals, **extra.intervals}
        return replace(score, values=values, intervals=intervals, spreads=spreads)

    def with_unanswered_as_mistakes(self, rows: pd.DataFrame, absent: pd.DataFrame) -> pd.DataFrame:
        """A system's rows, with a wrong answer for each blank and for each `absent` item that it should have had."""
        if len(absent):
            rows = pd.concat([rows, self.kind.blanks.unanswered(absent)])
        return self.kind.blanks.as_mistakes(rows)


def _repeats_or_folds(own: SystemRows) -> list[tuple[str, Array]]:
    """The name of the parts that a system's rows fall into, if they do, and each row's part. Records keep no folds."""
    if "repeat" in own.rows:
        return [("repeats", own.repeats)]
    return [("folds", codes(own.rows["fold"]))] if "fold" in own.rows and not own.system.recorded else []
