"""Every run of every system up to this report, scored, and sorted by the part that it plays."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from reportgen.analyze.scorer import Scorer, scorer_of, targets_among
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run, Timeline
from reportgen.model.score import Score
from reportgen.model.targets import Target
from reportgen.model.trend import TrendPoint
from reportgen.options.settings import AnalysisOptions


@dataclass(frozen=True)
class Lineup:
    timeline: Timeline
    scorers: list[Scorer]  # one for each test set of the timeline
    points: dict[SystemRows, TrendPoint]  # each run's test set and score

    @classmethod
    def of(cls, timeline: Timeline, settings: AnalysisOptions) -> Self:
        scorers = [
            scorer_of(run, settings) if number == timeline.current else _scorer_of_earlier(run, settings)
            for number, run in enumerate(timeline.test_sets)
        ]
        points = {
            own: TrendPoint(own.system, number, scorer.score_system(own))
            for number, scorer in enumerate(scorers)
            for own in systems_of(scorer.run)
        }
        return cls(timeline, scorers, points)

    @property
    def scorer(self) -> Scorer:
        """The scorer of today's test set."""
        return self.scorers[self.timeline.current]

    @cached_property
    def scores(self) -> dict[SystemRows, Score]:
        return {own: point.score for own, point in self.points.items()}

    @cached_property
    def on_test_set(self) -> list[SystemRows]:
        """The runs on today's test set, apart from any that a later run of the same date replaced."""
        return [
            own
            for own, point in self.points.items()
            if point.test_set == self.timeline.current and not own.system.replaced
        ]

    @cached_property
    def on_other_test_sets(self) -> list[SystemRows]:
        return [own for own, point in self.points.items() if point.test_set != self.timeline.current]

    @cached_property
    def earlier(self) -> list[SystemRows]:
        """The runs on today's test set from the history, or from an earlier date of the input."""
        return [own for own in self.on_test_set if own.system.recorded or own.system.date < self.timeline.date]

    @cached_property
    def latest(self) -> list[SystemRows]:
        """Each system's latest run on today's test set. These are ranked."""
        return latest_of_each(self.on_test_set, current=set(self.on_test_set) - set(self.earlier))

    @cached_property
    def metrics(self) -> list[Metric]:
        """All that any of the ranked systems has, its prices too."""
        return list(dict.fromkeys(metric for own in self.latest for metric in self.scores[own].metrics))

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return targets_among(self.metrics, self.scorer.settings.require)

    @cached_property
    def elsewhere(self) -> list[SystemRows]:
        """The latest run of each system that never ran today's test set."""
        ran_it = {own.system.name for own in self.on_test_set}
        return latest_of_each([own for own in self.points if own.system.name not in ran_it and not own.system.replaced])


def _scorer_of_earlier(run: Run, settings: AnalysisOptions) -> Scorer:
    """A run on another test set may be of a kind that lacks the metric asked for. It then has its usual one."""
    scorer = scorer_of(run, settings)
    return (
        scorer
        if settings.metric in (each.name for each in scorer.metrics)
        else scorer_of(run, replace(settings, metric=""))
    )
