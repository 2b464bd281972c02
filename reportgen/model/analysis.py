"""The frozen types that `analyze` hands on. Systems are referred to by their index in `Analysis.systems`."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from reportgen.model.counts import Counts
from reportgen.model.runs import AlignedWord, Note, SourceFile, System

ERROR_RATES = ("wer", "cer")
ALPHA = 0.05
# In the order of metrics.csv.
_COLUMNS = (
    "n", "unanswered", "accuracy", "macro_precision", "macro_recall", "macro_f1", "weighted_f1", "mcc", "focus",
    "tp", "fp", "fn", "tn", "precision", "recall", "f1", "fbeta", "specificity", "false_alarm_rate", "roc_auc",
    "average_precision", "wer", "cer", "substitutions", "deletions", "insertions", "reference_length",
    "diagnosed", "misdiagnosed", "model_insertions", "resolved", "seconds", "cost",
)  # fmt: skip
_COUNT_COLUMNS = (
    "n", "unanswered", "tp", "fp", "fn", "tn", "substitutions", "deletions", "insertions", "reference_length",
    "diagnosed", "misdiagnosed", "model_insertions", "resolved",
)  # fmt: skip


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True)
class ClassScore:
    label: str
    real: int
    predicted: int
    right: int
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class Score:
    """What some rows add up to: a whole system, or its part in a slice. None is undefined."""

    values: Mapping[str, float | None]
    intervals: Mapping[str, Interval | None]
    groups: int  # how many independent groups the intervals rest on; 0 where they rest on single items
    counts: Counts | None = None
    cells: tuple[tuple[int, int, int], ...] = ()  # truth, answer, count; an answer past the classes is unanswered
    classes: tuple[ClassScore, ...] = ()

    def count(self, name: str) -> int:
        return int(self.values.get(name) or 0)

    def counts_for(self, number: int) -> Counts:
        own, unanswered = self.classes[number], self.count("unanswered")
        lost = sum(count for truth, answer, count in self.cells if (truth, answer) == (number, len(self.classes)))
        fp, fn = own.predicted - own.right, own.real - own.right
        return Counts(own.right, fp, fn, self.count("n") - own.real - fp - (unanswered - lost), lost, unanswered - lost)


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
class Comparison:
    difference: float  # in the metric, the first minus the second
    p: float
    paired: bool
    shared: int = 0
    differing: int = 0  # groups, or items
    z: float = 0.0
    corrected_p: float = 1.0

    @property
    def beyond_chance(self) -> bool:
        return self.corrected_p < ALPHA


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    comparison: Comparison


@dataclass(frozen=True)
class Trivial:
    """What doing no work would score."""

    name: Literal["nothing", "everything", "commonest"]
    score: Score


@dataclass(frozen=True)
class Switch:
    baseline: int
    candidate: int
    outcome: Literal["better", "worse", "unclear"]
    before: Score  # both on the items that they share
    after: Score
    comparable: bool  # their counts are of the same items, or at least of as many


@dataclass(frozen=True)
class Verdict:
    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    tied: tuple[int, ...]  # with the leader first
    behind: int
    beats_trivial: bool
    more_data: float | None = None  # times the test set, to settle the top two
    fewest_misses: int | None = None
    fewest_false_alarms: int | None = None
    switch: Switch | None = None


@dataclass(frozen=True)
class Effect:
    """The pairs of systems that differ only in their model, or only in their prompt."""

    of: Literal["model", "prompt"]
    pairs: int
    beyond_chance: int
    mean_change: Mapping[str, float]
    larger_in: tuple[str, ...] = ()  # the metrics that it moves clearly more than the other does


@dataclass(frozen=True)
class Agreement:
    """Two systems on the items that they share: rows are kinds of item."""

    kind: Literal["focus", "other", "all"]
    both_right: int
    only_first: int
    only_second: int
    both_wrong: int


@dataclass(frozen=True)
class Price:
    of: str  # seconds or cost
    worth_it: tuple[int, ...]  # nothing cheaper scores as high; cheapest first
    cheapest_tied: int | None


@dataclass(frozen=True)
class SliceValue:
    value: str
    tiny: bool
    scores: Mapping[int, Score]  # by system


@dataclass(frozen=True)
class Gap:
    value: str
    rest: str  # the other value where there are two; else empty, for all the others
    metric: str
    own: float
    others: float
    comparison: Comparison


@dataclass(frozen=True)
class Slice:
    name: str
    values: tuple[SliceValue, ...]
    left_out: int
    tested: int
    gaps: tuple[Gap, ...]  # of the examined system, and only those that survive correction


@dataclass(frozen=True)
class Threshold:
    target: float | None  # the recall aimed at; None for the threshold with the highest F1
    threshold: float
    counts: Counts
    values: Mapping[str, float | None]


@dataclass(frozen=True)
class Curve:
    system: int
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    thresholds: tuple[Threshold, ...]


@dataclass(frozen=True)
class Example:
    id: str  # "#7" for the seventh row, where there are no ids
    truth: str = ""
    answer: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)
    line: tuple[AlignedWord, ...] = ()


@dataclass(frozen=True)
class Mistakes:
    kind: Literal["false_alarm", "missed", "wrong", "all_wrong", "fixed", "broke"]
    total: int
    examples: tuple[Example, ...]
    words: tuple[tuple[str, int, int], ...] = ()  # the commonest: word, times mistaken, chances to be


@dataclass(frozen=True)
class Point:
    system: System
    test_set: int  # points are comparable only within one
    score: Score


@dataclass(frozen=True)
class Change:
    """A system of this run against its own last run."""

    system: int
    before: Point
    comparison: Comparison
    outcome: Literal["better", "worse", "unclear"]
    items: tuple[Mistakes, ...]  # fixed and broke


@dataclass(frozen=True)
class Trend:
    points: tuple[Point, ...]
    breaks: tuple[tuple[dt.date, str], ...]  # test_set or scoring
    new: tuple[int, ...]
    changes: tuple[Change, ...]
    rewordings: tuple[tuple[int, str], ...]  # system, and its earlier wording
    remarks: Mapping[str, str]  # each --note, by ISO date


@dataclass(frozen=True)
class Analysis:
    date: dt.date
    scoring: Mapping[str, Any]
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
    repairer: int | None = None  # a system that writes the script where the speaker erred
    trend: Trend | None = None
    files: tuple[SourceFile, ...] = ()
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()  # the notes that are warnings, in words
    failed_gates: tuple[str, ...] = ()

    @property
    def ranked(self) -> tuple[Standing, ...]:
        return tuple(each for each in self.systems if each.coverage != "other_test_set")

    @property
    def kind(self) -> Literal["focus", "classes", "transcripts"]:
        return "focus" if self.focus is not None else "classes" if self.classes else "transcripts"

    @property
    def metrics(self) -> pd.DataFrame:
        """One row per system, best first: the table of metrics.csv."""
        rows = []
        for each in self.systems:
            values: dict[str, Any] = dict(each.score.values)
            if self.focus is not None:
                values["focus"] = self.classes[self.focus]
            row = {"model": each.system.model, "prompt": each.system.versioned_prompt}
            row |= {name: values[name] for name in _COLUMNS if name in values}
            for name, interval in each.score.intervals.items():
                row |= {f"{name}_{end}": getattr(interval, end, None) for end in ("low", "high")}  # type: ignore[misc]
            extra = {"tied_with_best": each.tied_with_best, "coverage": each.coverage, "date": each.system.date}
            rows.append(row | extra)
        frame = pd.DataFrame(rows)
        texts = ("model", "prompt", "focus", "tied_with_best", "coverage", "date")
        return frame.astype({c: "Int64" if c in _COUNT_COLUMNS else float for c in frame if c not in texts})
