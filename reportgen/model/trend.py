"""What the earlier runs add to an analysis."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.model.findings import Mistakes
from reportgen.model.runs import System
from reportgen.model.score import Comparison, Outcome, Score


@dataclass(frozen=True)
class TrendPoint:
    system: System
    test_set: int  # points are comparable only within one
    score: Score
    on_shared: Score | None = None  # where the runs of its test set differ in their items

    @property
    def compared(self) -> Score:
        return self.on_shared or self.score


@dataclass(frozen=True)
class RunSummary:
    """One date of the trend."""

    best: TrendPoint  # as that date's own ranking had it
    systems: int
    new: tuple[System, ...]  # first run, or reworded, on this date
    baseline: TrendPoint | None


@dataclass(frozen=True)
class Move:
    """A metric of one system, then and now, on the same items."""

    metric: str
    then: float | None
    now: float | None
    outcome: Outcome


@dataclass(frozen=True)
class Change:
    """A system of this run against an earlier run of its own."""

    system: int
    before: TrendPoint
    comparison: Comparison
    moves: tuple[Move, ...]  # the ranking metric first
    items: tuple[Mistakes, ...]  # fixed and broke

    @property
    def outcome(self) -> Outcome:
        return self.moves[0].outcome

    @property
    def real_moves(self) -> tuple[Move, ...]:
        return tuple(move for move in self.moves if move.outcome != "unclear")


@dataclass(frozen=True)
class Account:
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
class Trend:
    points: tuple[TrendPoint, ...]
    runs: tuple[RunSummary, ...]  # oldest first
    breaks: tuple[tuple[dt.date, str], ...]  # test_set or scoring
    new: tuple[int, ...]
    changes: tuple[Change, ...]  # against each one's last run; those that got worse first, then the clearest
    regressions: tuple[Change, ...]  # against its last run or its reference, unless this run is accepted
    rewordings: tuple[tuple[int, str], ...]  # system, and its earlier wording
    remarks: Mapping[str, str]  # each --note, by ISO date
    account: Account | None
