"""Statistics and counts for each class, where an item has one class or a set of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.answer import OneClass
from reportgen.model.categorical import Array
from reportgen.model.counts import ratio
from reportgen.model.runs import Run
from reportgen.model.score import ClassScore, Score
from reportgen.stats.jackknife import distinct
from reportgen.stats.sums import ClassCounts, Entries, Statistics, Sums


def one_class_each(rows: pd.DataFrame, classes: Sequence[str]) -> Statistics:
    """Unanswered is counted as one more class, which no item has."""
    truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
    row, one, is_right = np.arange(len(rows)), np.ones(len(rows)), truth == answer
    tables = Entries(row, truth, one), Entries(row, answer, one), Entries(row, truth, is_right)
    amounts = {"right": is_right, "unanswered": answer == len(classes)}
    return Statistics(amounts, ClassCounts(classes, len(classes) + 1, *tables))


def several_classes_each(
    classes: Sequence[str], real: Any, predicted: Any, caught: Any, always_predicted: Array | None = None
) -> Statistics:
    """From sparse matrices with a row for each item and a column for each class."""
    tables = [Entries(each.row, each.col, each.data) for each in (real.tocoo(), predicted.tocoo(), caught.tocoo())]
    always = 0 if always_predicted is None else always_predicted.sum()
    amounts = {"real": real.sum(axis=1), "flagged": predicted.sum(axis=1) + always, "caught": caught.sum(axis=1)}
    return Statistics(amounts, ClassCounts(classes, len(classes), tables[0], tables[1], tables[2], always_predicted))


def counts_by_class(sums: Sums) -> Score:
    real, predicted, right = (totals.astype(int).tolist() for totals in sums.class_totals)
    classes = tuple(
        ClassScore(label, a, p, r, ratio(r, p), ratio(r, a), ratio(2 * r, a + p))
        for label, a, p, r in zip(sums.per_class.names, real, predicted, right, strict=False)
    )
    sizes = {"n": round(sums.items[0]), "unanswered": round(sums.unanswered[0])}
    return Score(sizes, {}, sums.units.groups, classes=classes)


def counts_with_matrix(sums: Sums) -> Score:
    side = sums.per_class.size
    keys, cell = distinct(sums.cases["truth"].to_numpy(np.int64) * side + sums.cases["answer"].to_numpy())
    counts = np.bincount(cell, sums.count * sums.units.copies[sums.unit]).astype(np.int64)
    cells = zip((keys // side).tolist(), (keys % side).tolist(), counts.tolist(), strict=True)
    return replace(counts_by_class(sums), cells=tuple(each for each in cells if each[2]))


def commonest_first(rows: pd.DataFrame, run: Run) -> list[int]:
    """The classes by size. Of two as common, that of the earlier id comes first, so that their names play no part."""
    sizes = np.bincount(rows["truth"], rows["weight"], len(run.classes))
    earliest_id = dict.fromkeys(range(len(sizes)), "")
    largest = np.sort(sizes)[-3:]  # callers look at no more than these
    if "item" in rows and rows["item"].min() >= 0 and len(set(largest)) < len(largest):
        ids = pd.Series(run.ids[rows["item"].to_numpy()])
        earliest_id |= ids.groupby(rows["truth"].to_numpy()).min().to_dict()
    return sorted(earliest_id, key=lambda number: (-sizes[number], earliest_id[number]))


def with_likeliest_mistakes(rows: pd.DataFrame, run: Run) -> pd.DataFrame:
    """The rows with the likeliest wrong answer for each blank, since a blank lowers no class's precision."""
    unanswered = len(run.classes)
    commonest, second = [*commonest_first(rows, run), unanswered][:2]
    wrong = np.where(rows["truth"] == commonest, second, commonest)
    return rows.assign(answer=np.where(rows["answer"] == unanswered, wrong, rows["answer"]))


def one_class_only(score: Score) -> OneClass | None:
    return OneClass() if sum(each.real > 0 for each in score.classes) < 2 else None
