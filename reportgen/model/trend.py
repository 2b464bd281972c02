"""What the earlier runs add to an analysis."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reportgen.model.comparison import Comparison, Move, Outcome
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
        return tuple(move for move in self.moves if move.is_real)

    @property
    def is_the_same(self) -> bool:
        return self.comparison.paired and not self.comparison.differing

    @property
    def is_a_fall(self) -> bool:
        """In any metric."""
        return any(move.outcome == "worse" for move in self.moves)


@dataclass(frozen=True)
class Course:
    """One metric over the runs, on the items that the runs of each test set share."""

    metric: Metric
    values: Mapping[TrendPoint, float]  # oldest first


@dataclass(frozen=True)
class Trend:
    points: tuple[TrendPoint, ...]  # oldest first
    followed: tuple[Standing, ...]  # the baseline, and then the recommended system if that is another
    courses: tuple[Course, ...]  # from the third date on
    shared: int  # how many items the courses are on, where today's test has more; and otherwise 0
    breaks: tuple[tuple[dt.date, str], ...]  # test_set or scoring
    new: tuple[Standing, ...]
    changes: tuple[Change, ...]  # against each one's last run; those that got worse first, then the clearest
    moved: tuple[Change, ...]  # those beyond chance, after any slow slide from a reference
    rewordings: tuple[tuple[Standing, str], ...]  # each with its earlier wording
    remarks: Mapping[str, str]  # each --note, by ISO date
