"""The frozen types that `analyze` hands on. Systems are referred to by their index in `Analysis.systems`."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from reportgen.model.findings import Agreement, Curve, Effect, Findings, Mistakes, Price, Slice, Trivial
from reportgen.model.metrics import COUNTED
from reportgen.model.notes import Note, SourceFile
from reportgen.model.paths import GivenPaths
from reportgen.model.runs import System
from reportgen.model.score import Comparison, Outcome, Score
from reportgen.model.scoring import Scoring
from reportgen.model.trend import Trend
from reportgen.model.verdict import Recommendation, Verdict


@dataclass(frozen=True)
class Standing:
    system: System
    score: Score
    rank: int
    tied_with_best: bool
    coverage: Literal["complete", "partial", "other_test_set"] = "complete"
    earlier: bool = False  # from a run before this one
    on_shared: Score | None = None  # where the ranking had to use shared items
    set_aside: bool = False  # it has too few of the items to be ranked with the rest
    against_best: Comparison | None = None  # of the first with this one
    against_baseline: Outcome | None = None
    commonest_unanswered: tuple[tuple[str, int], ...] = ()

    @property
    def compared(self) -> Score:
        """The score that it is ranked by, and that the pages show."""
        return self.on_shared or self.score


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    comparison: Comparison


@dataclass(frozen=True)
class Review:
    """The sheets of review.xlsx."""

    items: pd.DataFrame
    flipped: pd.DataFrame | None = None
    groups: pd.DataFrame | None = None
    words: pd.DataFrame | None = None
    choices: tuple[str, ...] = ()  # what a corrected truth can be


@dataclass(frozen=True)
class TestSet:
    name: str
    analysis: "Analysis"
    in_mean: bool = True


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
    recommendation: Recommendation
    baseline: int | None
    trivial: tuple[Trivial, ...]
    itemised: bool  # False for counts alone
    make_review: Callable[[], Review] = field(repr=False, compare=False)  # on request, as it can be long
    miss_cost: float | None = None
    baseline_is_named: bool = False  # and not merely the leader of the earlier runs
    sets: tuple[TestSet, ...] = ()  # where there are several, this analysis is of their mean
    originals: int = 0  # the items without their repeats, where there are repeats
    has_unequal_repeats: bool = False  # so the ranking leaves some out
    has_words: bool = False  # each item is a word
    unit_name: str = ""  # the column of --per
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
    failures: tuple[Note, ...] = ()  # of the gates
    failed_gates: tuple[str, ...] = ()  # the same, as English sentences for a job's log

    @property
    def ranked(self) -> tuple[Standing, ...]:
        return tuple(each for each in self.systems if each.coverage != "other_test_set")

    @property
    def parts(self) -> tuple[TestSet, ...]:
        """The test sets, or this one alone."""
        return self.sets or (TestSet("", self),)

    def index_of(self, label: str) -> int:
        return [each.system.label for each in self.systems].index(label)

    @property
    def tests_are_unlike(self) -> bool:
        """Then the ranking metric cannot put the systems in order."""
        objection = self.recommendation.objection
        return objection is not None and objection.check == "unlike"

    @property
    def review(self) -> pd.DataFrame:
        """The items of review.xlsx: those that the featured system gets wrong, and those with a doubtful label."""
        return self.make_review().items

    @property
    def metrics(self) -> pd.DataFrame:
        """One row per system, best first, and then the same for each test set: the table of metrics.csv."""
        frame = pd.DataFrame(self._row(index) for index in range(len(self.systems)))
        if self.sets:
            parts = [each.analysis.metrics.assign(test_set=each.name, recommended=False) for each in self.sets]
            order = dict.fromkeys(("model", "prompt", "test_set", *(name for each in (*parts, frame) for name in each)))
            frame = pd.concat([frame.assign(test_set=""), *parts], ignore_index=True)[list(order)]
        systems = (*self.systems, *(system for each in self.sets for system in each.analysis.systems))
        numbers = frame.columns.intersection([name for each in systems for name in each.score.columns()])
        return frame.astype({name: "Int64" if name in COUNTED else float for name in numbers})

    def _row(self, index: int) -> dict[str, object]:
        standing = self.systems[index]
        row: dict[str, object] = {"model": standing.system.model, "prompt": standing.system.versioned_prompt}
        for name, value in standing.score.columns().items():
            if name == "tp" and self.focus is not None:
                row["focus"] = self.classes[self.focus]
            row[name] = value
        row |= {"tied_with_best": standing.tied_with_best, "coverage": standing.coverage, "date": standing.system.date}
        row["recommended"] = index == self.recommendation.system
        if self.baseline is not None:
            row["against_baseline"] = standing.against_baseline or ""
        return row
