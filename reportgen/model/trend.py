"""What the earlier runs add to an analysis."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reportgen.model.findings import Mistakes
from reportgen.model.runs import System
from reportgen.model.score import Comparison, Score


@dataclass(frozen=True)
class TrendPoint:
    system: System
    test_set: int  # points are comparable only within one
    score: Score


@dataclass(frozen=True)
class RunSummary:
    best: TrendPoint  # as that date's own ranking had it
    systems: int


@dataclass(frozen=True)
class Change:
    """A system of this run against its own last run."""

    system: int
    before: TrendPoint
    comparison: Comparison
    outcome: Literal["better", "worse", "unclear"]
    items: tuple[Mistakes, ...]  # fixed and broke


@dataclass(frozen=True)
class Trend:
    points: tuple[TrendPoint, ...]
    runs: tuple[RunSummary, ...]  # a date each, oldest first
    breaks: tuple[tuple[dt.date, str], ...]  # test_set or scoring
    new: tuple[int, ...]
    changes: tuple[Change, ...]
    clearest: Change | None  # the one least likely to be chance
    rewordings: tuple[tuple[int, str], ...]  # system, and its earlier wording
    remarks: Mapping[str, str]  # each --note, by ISO date
