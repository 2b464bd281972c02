"""What the earlier runs add to an analysis."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reportgen.model.comparison import Comparison, Outcome
from reportgen.model.findings import Sample
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import System
from reportgen.model.score import Score


@dataclass(frozen=True, eq=False)
class TrendPoint:
    system: System
    test_set: int  # points are comparable only within one
    score: Score
    on_shared: Score | None = None  # its score on the items that all runs of its test set have, where those are fewer

    @property
    def compared(self) -> Score:
        """The score that the trend draws."""
        return self.on_shared or self.score


@dataclass(frozen=True)
class RunSummary:
    """One date of the trend."""

    best: TrendPoint  # as that date's own ranking had it
    systems: int

    @property
    def date(self) -> dt.date:
        return self.best.system.date


@dataclass(frozen=True)
class Move:
    """A metric of one system, then and now, on the same items."""

    metric: Metric
    then: float | None
    now: float | None
    outcome: Outcome


@dataclass(frozen=True)
class Change:
    """A system of this run against an earlier run of its own."""

    system: Standing
    before: TrendPoint
    comparison: Comparison
    moves: tuple[Move, ...]  # the ranking metric first
    items: tuple[Sample, ...]  # fixed and broke
    on_other_items: bool  # than those of the ranking

    @property
    def outcome(self) -> Outcome:
        return self.moves[0].outcome

    @property
    def news(self) -> Literal["better", "worse", "shifted", "unclear"]:
        """A change has `shifted` where other metrics moved beyond chance, and the ranking metric did not."""
        return "shifted" if self.outcome == "unclear" and self.real_moves else self.outcome

    @property
    def real_moves(self) -> tuple[Move, ...]:
        return tuple(move for move in self.moves if move.outcome != "unclear")


@dataclass(frozen=True)
class TestSetChange:
    """What changed in the test set since the run before, and what that did to the leader of the time."""

    relabelled: int
    added: int
    removed: int
    rewritten: int
    leader: System
    then: float | None
    with_new_truth: float | None
    on_kept_items: float | None


@dataclass(frozen=True)
class Headline:
    """The most important thing that happened since the last run."""

    kind: Literal["both", "better", "worse", "shifted", "break", "new_better", "new_worse", "still", "new"]
    better: int  # how many systems improved
    worse: int
    count: int  # of the systems that moved, or else of the new ones
    newcomer: Standing | None  # the one that is set against the baseline


@dataclass(frozen=True)
class Trend:
    headline: Headline
    points: tuple[TrendPoint, ...]
    runs: tuple[RunSummary, ...]  # oldest first
    metric: Metric  # that it is drawn in: the first target's, or else the ranking metric
    drawn: tuple[TrendPoint, ...]  # those with a value on the items that the runs of their test set share
    records: tuple[TrendPoint, ...]  # each that was the best of its test set so far
    in_use: tuple[TrendPoint, ...]  # the runs of a named baseline
    breaks: tuple[tuple[dt.date, str], ...]  # test_set or scoring
    new: tuple[Standing, ...]
    changes: tuple[Change, ...]  # against each one's last run; those that got worse first, then the clearest
    moved: tuple[Change, ...]  # those beyond chance, after any slow slide from a reference
    rewordings: tuple[tuple[Standing, str], ...]  # each with its earlier wording
    remarks: Mapping[str, str]  # each --note, by ISO date
    test_set_change: TestSetChange | None
