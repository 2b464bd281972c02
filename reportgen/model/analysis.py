"""What `analyze` hands on."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pandas as pd

from reportgen.model.answer import Answer, LostLead, Recommended, Rejected
from reportgen.model.findings import Findings, MoreData, NoWorkScore, Step
from reportgen.model.gates import GateOutcome
from reportgen.model.item_list import ItemList
from reportgen.model.metrics import Metric
from reportgen.model.news import News
from reportgen.model.notes import Note, SourceFile
from reportgen.model.paths import GivenPaths
from reportgen.model.ranking import AgainstBaseline, Order, Pair, Standing
from reportgen.model.runs import Correction
from reportgen.model.scoring import Scoring
from reportgen.model.targets import Target
from reportgen.model.trend import Trend


def _given(value: object, *_: object) -> object:
    return value


@dataclass(frozen=True)
class Review:
    """The sheets of review.xlsx."""

    items: pd.DataFrame
    flipped: pd.DataFrame | None = None
    groups: pd.DataFrame | None = None
    words: pd.DataFrame | None = None
    choices: tuple[str, ...] = ()  # what a corrected truth can be


@dataclass(frozen=True)
class Material:
    """What the systems were tested on."""

    itemised: bool  # False for counts alone
    has_words: bool  # each item is a word
    group_name: str
    groups: int  # distinct values of the group column
    utterances: int
    originals: int  # the items without their repeats; 0 where there are no repeats
    has_unequal_repeats: bool  # so the ranking leaves some repeats out
    shared_items: int | None  # set where the ranking had to leave some items out


@dataclass(frozen=True, eq=False)
class TestSet:
    name: str
    analysis: "Analysis"
    in_mean: bool = True
    is_lost: bool = False  # the leader of the mean is beaten on it


@dataclass(frozen=True)
class Analysis:
    """Everything that a report claims. With several test sets it is of their mean, and `sets` has each one's own."""

    date: dt.date
    scoring: Scoring
    classes: tuple[str, ...]
    focus: int | None
    focus_reason: str
    pages: str  # as its kind names them
    metric: Metric  # what the ranking is by
    beta: float | None
    miss_cost: float | None
    base_rate: float | None
    targets: tuple[Target, ...]
    thresholds_are_tuned: bool
    material: Material
    systems: tuple[Standing, ...]  # best first
    featured: Standing  # whose counts the lesson uses
    examined: Standing  # whose slices and mistakes are shown
    baseline: Standing | None
    baseline_is_named: bool  # and is not merely the leader of the earlier runs
    order: Order
    answer: Answer
    against_baseline: AgainstBaseline | None
    no_work: tuple[NoWorkScore, ...]
    trend: Trend | None
    news: News | None
    # These two are made on request, as they can be long.
    make_review: Callable[..., Review] = field(repr=False, compare=False)
    make_item_list: Callable[..., ItemList | None] = field(repr=False, compare=False)
    pairs: tuple[Pair, ...] = ()
    findings: Findings = field(default_factory=Findings)
    steps: tuple[Step, ...] = ()
    open_questions: tuple[MoreData, ...] = ()  # all of them, where the steps hold at most one
    sets: tuple[TestSet, ...] = ()
    weakest_set: TestSet | None = None  # for the featured system; its mistakes are the ones shown
    left_out_of_mean: tuple[str, ...] = ()  # the labels of systems that did not run every set
    test_set_name: str = ""
    unit_name: str = ""  # the column of --per
    files: tuple[SourceFile, ...] = ()
    opened: tuple[Path, ...] = ()  # those files, and the ones that turned out to hold no results
    corrections: tuple[Correction, ...] = ()  # all that were given, whether or not this run has their items
    given_paths: GivenPaths = field(default_factory=GivenPaths)
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()  # the notes that are warnings, in words
    gates: tuple[GateOutcome, ...] = ()  # the gravest first
    failed_gates: tuple[str, ...] = ()  # the failures in English, for programs

    def __getstate__(self) -> dict[str, object]:
        """A pickle gets the review itself, since what makes it holds the kinds' closures."""
        return {
            **vars(self),
            "make_review": partial(_given, self.review_sheets()),
            "make_item_list": partial(_given, None),
        }

    def review_sheets(self) -> Review:
        return self.make_review([each.system.label for each in self.on_page_one])

    @property
    def on_page_one(self) -> list[Standing]:
        """The systems that page 1 must show, however low they rank."""
        found = self.findings.head_to_head
        named = {self.answer.subject, *self.findings.rivals, *((found.first, found.second) if found else ())}
        return [each for each in self.systems if each in named]

    @property
    def ranked(self) -> tuple[Standing, ...]:
        return tuple(each for each in self.systems if each.coverage != "other_test_set")

    @property
    def contenders(self) -> list[Standing]:
        return [each for each in self.ranked if not each.set_aside]

    @property
    def first(self) -> Standing:
        return self.systems[0]

    @property
    def chosen(self) -> Standing | None:
        """The system that is recommended, if one is."""
        return self.answer.subject if isinstance(self.answer, Recommended) else None

    @property
    def leading(self) -> Standing:
        """The system whose figures page 1 gives: the one recommended, or else the first."""
        return self.chosen or self.first

    @property
    def failures(self) -> list[GateOutcome]:
        """The gates that failed, and those that cannot tell."""
        return [each for each in self.gates if each.status]

    @property
    def turns_on_thresholds(self) -> bool:
        """Whether no system is recommended because the lead depends on the threshold."""
        objection = self.answer.objection if isinstance(self.answer, Rejected) else None
        return isinstance(objection, LostLead) and objection.way == "threshold"

    @property
    def parts(self) -> tuple[TestSet, ...]:
        """The test sets, or this one alone."""
        return self.sets or (TestSet("", self),)

    def standing_of(self, other: Standing) -> Standing:
        """This analysis's standing of a system that has another in the mean, or in a test set."""
        return next(each for each in self.systems if each.system.label == other.system.label)

    @property
    def review(self) -> pd.DataFrame:
        """The items of review.xlsx: those that a system of the answer gets wrong, or whose label is doubtful."""
        return self.review_sheets().items

    @property
    def metrics(self) -> pd.DataFrame:
        """One row per system, best first, and then the same for each test set: the table of metrics.csv."""
        frame = pd.DataFrame(self._row(standing) for standing in self.systems)
        if self.sets:
            parts = [each.analysis.metrics.assign(test_set=each.name, recommended=False) for each in self.sets]
            order = dict.fromkeys(("model", "prompt", "test_set", *(name for each in (*parts, frame) for name in each)))
            frame = pd.concat([frame.assign(test_set=""), *parts], ignore_index=True)[list(order)]
        systems = (*self.systems, *(system for each in self.sets for system in each.analysis.systems))
        numbers = {name: value for each in systems for name, value in each.own_score.columns().items()}
        return frame.astype({name: "Int64" if isinstance(value, int) else float for name, value in numbers.items()})

    def _row(self, standing: Standing) -> dict[str, object]:
        row: dict[str, object] = {"model": standing.system.model, "prompt": standing.system.versioned_prompt}
        for name, value in standing.own_score.columns().items():
            if name == "tp" and self.focus is not None:
                row["focus"] = self.classes[self.focus]
            row[name] = value
        row |= {"tied_with_best": standing.tied_with_best, "coverage": standing.coverage, "date": standing.system.date}
        row["recommended"] = standing is self.chosen
        if self.targets:
            row["meets_requirements"] = bool(standing.targets) and not standing.missed_targets
        if self.baseline is not None:
            row["against_baseline"] = standing.against_baseline or ""
        return row
