"""The frozen types that `analyze` hands on. Systems are referred to by their index in `Analysis.systems`."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from reportgen.model.findings import Agreement, Curve, Effect, Findings, Mistakes, Price, Slice, Trivial, Verdict
from reportgen.model.metrics import COUNTED
from reportgen.model.notes import Note, SourceFile
from reportgen.model.paths import GivenPaths
from reportgen.model.runs import System
from reportgen.model.score import Comparison, Score
from reportgen.model.scoring import Scoring
from reportgen.model.trend import Trend


@dataclass(frozen=True)
class Standing:
    system: System
    score: Score
    rank: int
    tied_with_best: bool
    coverage: Literal["complete", "partial", "other_test_set"] = "complete"
    earlier: bool = False  # from a run before this one
    on_shared_items: float | None = None  # the ranking metric, where the ranking had to use shared items
    commonest_unanswered: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    comparison: Comparison


@dataclass(frozen=True)
class Analysis:
    date: dt.date
    scoring: Scoring
    classes: tuple[str, ...]
    focus: int | None
    metric: str  # what the ranking is by
    beta: float | None
    group_name: str
    systems: tuple[Standing, ...]  # best first
    featured: int  # whose counts the explanations use
    examined: int  # whose slices and mistakes are shown: the same, unless that one comes from the history
    pairs: tuple[Pair, ...]
    verdict: Verdict
    trivial: tuple[Trivial, ...]
    itemised: bool  # False for counts alone
    groups: int = 0  # distinct values of the group column
    utterances: int = 0
    shared_items: int | None = None  # set where the ranking had to use shared items
    effects: tuple[Effect, ...] = ()
    agreement: tuple[Agreement, ...] = ()
    prices: tuple[Price, ...] = ()
    slices: tuple[Slice, ...] = ()
    curves: tuple[Curve, ...] = ()
    mistakes: tuple[Mistakes, ...] = ()
    findings: Findings = field(default_factory=Findings)
    focus_reason: str = ""
    trend: Trend | None = None
    files: tuple[SourceFile, ...] = ()
    given_paths: GivenPaths = field(default_factory=GivenPaths)
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()  # the notes that are warnings, in words
    failed_gates: tuple[str, ...] = ()

    @property
    def ranked(self) -> tuple[Standing, ...]:
        return tuple(each for each in self.systems if each.coverage != "other_test_set")

    @property
    def metrics(self) -> pd.DataFrame:
        """One row per system, best first: the table of metrics.csv."""
        frame = pd.DataFrame(self._row(each) for each in self.systems)
        numbers = frame.columns.difference(["model", "prompt", "focus", "tied_with_best", "coverage", "date"])
        return frame.astype({name: "Int64" if name in COUNTED else float for name in numbers})

    def _row(self, standing: Standing) -> dict[str, object]:
        row: dict[str, object] = {"model": standing.system.model, "prompt": standing.system.versioned_prompt}
        for name, value in standing.score.columns().items():
            if name == "tp" and self.focus is not None:
                row["focus"] = self.classes[self.focus]
            row[name] = value
        return row | {
            "tied_with_best": standing.tied_with_best,
            "coverage": standing.coverage,
            "date": standing.system.date,
        }
