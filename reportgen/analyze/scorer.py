"""Scores rows of any kind of result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from reportgen.analyze.kind import Kind
from reportgen.analyze.mean_kind import MeanKind
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import refusal, suggestion
from reportgen.model.categorical import Array, codes
from reportgen.model.metrics import MEANS_OF_A_SYSTEM, PRICES, RIGHT_EVERY_REPEAT, Metric
from reportgen.model.runs import SAMPLE_WEIGHT, Run
from reportgen.model.score import Interval, Score
from reportgen.model.spelling import label_key
from reportgen.model.targets import Requirement, Target
from reportgen.model.tasks import task_named
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.intervals import interval
from reportgen.stats.jackknife import Jackknife
from reportgen.stats.metrics import of_one_class
from reportgen.stats.sweep import Sweep


def scorer_of(run: Run, settings: AnalysisOptions) -> "Scorer":
    kind_of = task_named(run.scoring.task).kind
    if run.parts:
        return Scorer(MeanKind(run, settings, [kind_of(part, settings) for part in run.parts]))
    return Scorer(kind_of(run, settings))


@dataclass(frozen=True)
class Scorer:
    kind: Kind

    @property
    def run(self) -> Run:
        return self.kind.run

    @property
    def settings(self) -> AnalysisOptions:
        return self.kind.settings

    @cached_property
    def as_tested(self) -> "Scorer":
        return Scorer(self.kind.as_tested)

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        return self.kind.metrics(self.run.rows)

    @cached_property
    def metric(self) -> Metric:
        """What the ranking is by."""
        name = self.settings.metric or self.kind.usual_metric.name
        known = {each.name: each for each in self.metrics if each.has_direction}
        if name not in known:
            raise refusal("analysis.unknown_metric", name=name, suggestion=suggestion(name, known))
        return known[name]

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        """Those of --require that follow from the rows."""
        return targets_among(self.metrics, self.settings.require)

    @property
    def measures(self) -> list[Metric]:
        return [each for each in self.metrics if each.measure]

    @cached_property
    def followed(self) -> list[Metric]:
        """The metrics in which a change is news, the ranking metric first."""
        of_targets = (each.metric for each in self.targets)
        return list(dict.fromkeys([self.metric, *self.kind.shown_before, *self.measures, *of_targets]))

    @cached_property
    def has_nothing_to_find(self) -> bool:
        """Whether a class is looked for, and no item is of it."""
        rows = self.run.rows
        return self.run.focus is not None and not rows["weight"][rows["truth"] == self.run.focus].any()

    def jackknife(self, rows: pd.DataFrame, metric: Metric | None = None) -> Jackknife:
        """By default in the ranking metric."""
        return self.kind.estimate(metric or self.metric, self.kind.sums(rows))

    def jackknife_if_known(self, rows: pd.DataFrame, metric: Metric) -> Jackknife | None:
        """None where the figure does not follow from these rows, as a price does not."""
        return self.jackknife(rows, metric) if self.is_known(rows, metric) else None

    def is_known(self, rows: pd.DataFrame, metric: Metric) -> bool:
        return self.has_class(metric.label) if metric.label else metric in self.kind.metrics(rows)

    def value(self, rows: pd.DataFrame, metric: Metric) -> float | None:
        return self.jackknife(rows, metric).value if self.is_known(rows, metric) else None

    def has_class(self, label: str) -> bool:
        return label_key(label) in map(label_key, self.kind.target_classes)

    def at_thresholds(self, sweep: Sweep, metric: Metric) -> Array:
        return self.kind.estimate(metric, sweep.sums(self.kind.sums)).values

    def score(self, rows: pd.DataFrame) -> Score:
        """Every figure of these rows, with intervals for the ranking metric and for those that always have one.

        Weights and a base rate move the metrics. The counts stay the test's.
        """
        kind, sums, on_test = self.kind, self.kind.sums(rows), None
        if kind.as_tested is not kind or SAMPLE_WEIGHT in rows:
            on_test = self.as_tested.score(rows.drop(columns=SAMPLE_WEIGHT, errors="ignore"))
        score = kind.in_real_use(on_test, sums) if on_test else kind.counts(sums)
        values, intervals, metrics = dict(score.values), {}, tuple(kind.metrics(rows))
        for metric in metrics:
            found = kind.estimate(metric, sums)
            values[metric.name] = found.value
            if metric.always_bounded or metric.name == (self.settings.metric or kind.usual_metric.name):
                intervals[metric.name] = interval(found, metric)
        return replace(score, values=values, intervals=intervals, on_test=on_test, metrics=metrics)

    def score_system(self, own: SystemRows) -> Score:
        """The score of a system's rows, with what only a whole system has: its prices and its parts' spread."""
        score = self.score(own.rows)
        extras = {name: value if name in MEANS_OF_A_SYSTEM else round(value) for name, value in own.extras.items()}
        values, intervals, spreads, metrics = {**score.values, **extras}, dict(score.intervals), {}, score.metrics
        for name, parts in _repeats_or_folds(own):
            found = [self.jackknife(rows).value for _, rows in own.rows.groupby(parts)]
            values[name] = len(found)
            if known := [value for value in found if value is not None]:
                spreads[self.metric.name] = Interval(min(known), max(known))
        if more := self.kind.of_a_system(own):
            values, intervals = {**more.values, **values}, {**intervals, **more.intervals}
            metrics += more.metrics
        if (steady := self._right_every_repeat(own.rows)) is not None:
            values[RIGHT_EVERY_REPEAT.name] = steady
            metrics += (RIGHT_EVERY_REPEAT,)
        metrics += tuple(price for price in PRICES if price.name in extras)
        return replace(score, values=values, intervals=intervals, spreads=spreads, metrics=metrics)

    def _right_every_repeat(self, rows: pd.DataFrame) -> float | None:
        """Of the items that were run more than once. With several test sets, it is the mean of theirs."""
        if "original" not in rows or self.kind.has_degrees:
            return None
        runs = pd.DataFrame({"part": rows.get("part", 0), "item": codes(rows["original"])}, index=rows.index)
        items = runs.assign(right=self.kind.is_right(rows)).groupby(["part", "item"])["right"].agg(["size", "all"])
        repeated = items["all"][items["size"] > 1]
        return float(repeated.groupby("part").mean().mean()) if len(repeated) else None

    def with_gaps_as_mistakes(self, rows: pd.DataFrame, absent: pd.DataFrame) -> pd.DataFrame:
        """A system's rows, with a wrong answer for each blank and for each `absent` item that it should have had."""
        if len(absent):
            rows = pd.concat([rows, self.kind.unanswered(absent)])
        return self.kind.as_mistakes(rows)


def targets_among(metrics: Iterable[Metric], texts: Iterable[str]) -> tuple[Target, ...]:
    """The targets that are on these metrics, or on one class. Of two on one figure, the later holds."""
    known, bounds = {each.name: each for each in metrics}, {}
    for each in map(Requirement.parse, texts):
        metric = of_one_class(each.name, each.label) if each.label else known.get(each.name)
        if metric:
            bounds[metric] = each.bound
    return tuple(Target(metric, bound) for metric, bound in bounds.items())


def _repeats_or_folds(own: SystemRows) -> list[tuple[str, Array]]:
    """The name of the parts that a system's rows fall into, if they do, and each row's part. Records keep no folds."""
    if "repeat" in own.rows:
        return [("repeats", own.repeats)]
    return [("folds", codes(own.rows["fold"]))] if "fold" in own.rows and not own.system.recorded else []
