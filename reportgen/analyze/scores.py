"""Rows into a `Score`: the same calculation for a system, a slice or a recorded run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from reportgen.analyze.intervals import interval
from reportgen.analyze.jackknife import tally
from reportgen.analyze.metrics import Question, class_metrics, focus_metrics
from reportgen.model.analysis import Interval, Score
from reportgen.model.categorical import Array
from reportgen.model.counts import ratio
from reportgen.model.runs import Run, System, by_system


@dataclass(frozen=True, eq=False)
class Entry:
    """One system's part of a run."""

    system: System
    rows: pd.DataFrame  # what the ranking is computed from: outcomes, or else edits
    edits: pd.DataFrame | None = None
    extras: Mapping[str, float] = field(default_factory=dict)
    unanswered: tuple[tuple[str, int], ...] = ()

    @property
    def items(self) -> Array:
        """Empty for counts."""
        items: Array = self.rows["item"].to_numpy()
        return items[:0] if items[0] < 0 else items

    def on(self, items: Array) -> pd.DataFrame:
        """The rows of these sorted items, in their order."""
        own = self.items
        if np.array_equal(own, items):
            return self.rows
        position = np.zeros(max(own.max(), items.max()) + 1, np.int64)
        position[own] = np.arange(len(own))
        return self.rows.iloc[position[items]]


def question_of(run: Run, beta: float | None) -> Question:
    error_rate = "" if run.edits is None else "cer" if run.scoring["unit"] == "char" else "wer"
    return Question(run.classes, run.focus, beta, error_rate)


def entries_of(run: Run) -> list[Entry]:
    count = len(run.systems)
    edits = [None] * count if run.edits is None else by_system(run.edits, count)
    return [
        Entry(system, rows, edits[i], run.extras.get(i, {}), run.unanswered.get(i, ()))
        for i, (system, rows) in enumerate(zip(run.systems, by_system(run.rows, count), strict=True))
    ]


def shared_items(entries: list[Entry]) -> Array:
    counts = np.bincount(np.concatenate([entry.items for entry in entries]))
    return np.flatnonzero(counts == len(entries))


def score_entry(entry: Entry, question: Question) -> Score:
    score = score_rows(entry.rows, question)
    if question.classes and entry.edits is not None and len(entry.edits):
        rate = score_rows(entry.edits, question)
        score = replace(score, values={**rate.values, **score.values}, intervals={**score.intervals, **rate.intervals})
    return replace(score, values={**score.values, **entry.extras})


def score_rows(rows: pd.DataFrame, question: Question) -> Score:
    summed = tally(rows, len(question.classes))
    groups = summed.size if summed.grouped else 0

    def intervals(*metrics: str) -> dict[str, Interval | None]:
        return {metric: interval(summed, metric, question) for metric in metrics}

    if "length" in rows:
        sums = {name: int(rows[name].sum()) for name in ("substitutions", "deletions", "insertions")}
        length = int(rows["length"].sum())
        rate = {question.error_rate: ratio(sum(sums.values()), length), "n": len(rows), "reference_length": length}
        return Score({**sums, **rate}, intervals(question.error_rate), groups)

    side = len(question.classes) + 1
    keys, cell = np.unique(summed.truth * side + summed.answer, return_inverse=True)
    matrix = (keys // side, keys % side, np.bincount(cell, summed.total).astype(np.int64))
    values, classes = class_metrics(*matrix, question.classes)
    cells = tuple(cell for cell in zip(*(each.tolist() for each in matrix), strict=True) if cell[2])
    bounded = ["accuracy", "macro_f1", "weighted_f1"]
    counts = None
    if question.focus is not None:
        counts = Score(values, {}, groups, None, cells, classes).counts_for(question.focus)
        values |= focus_metrics(counts, question.beta)
        bounded += [name for name in ("precision", "recall", "f1", "fbeta") if name in values]
    return Score(values, intervals(*bounded), groups, counts, cells, classes)
