"""metrics.xlsx: numbers as numbers, under the column names of metrics.csv."""

import io
from collections.abc import Iterator
from typing import Any

import pandas as pd

from reportgen.export.sheets import workbook, write_sheet
from reportgen.model.analysis import Analysis
from reportgen.model.runs import System
from reportgen.model.score import ClassScore
from reportgen.stats.metrics import F1, PRECISION, RECALL

Row = dict[str, Any]
_LARGEST_GRID = 200


def write_workbook(analysis: Analysis) -> bytes:
    sheets = {"Ranking": analysis.metrics.astype(object).to_dict("records")}
    for part in analysis.parts:
        for name, rows in _sheets_of(part.analysis).items():
            sheets.setdefault(name, []).extend(_with_set(row, part.name) for row in rows)
    scores = [each.score for part in analysis.parts for each in part.analysis.systems]
    scores += [point.score for part in analysis.parts if part.analysis.trend for point in part.analysis.trend.points]
    shares = {PRECISION, RECALL, F1, *(metric for score in scores for metric in score.metrics if metric.is_percent)}
    in_percent = {each.name + end for each in shares for end in ("", "_low", "_high", "_min", "_max")}
    buffer = io.BytesIO()
    with workbook(buffer, analysis.date) as book:
        for name, rows in sheets.items():
            if rows:
                write_sheet(book, name, pd.DataFrame(rows, dtype=object), in_percent.__contains__, frozen=2)
    return buffer.getvalue()


def _with_set(row: Row, name: str) -> Row:
    return dict.fromkeys(("model", "prompt", "test_set")) | row | {"test_set": name} if name else row


def _sheets_of(analysis: Analysis) -> dict[str, list[Row]]:
    return {
        "Classes": [
            _named(each.system) | _of_class(own) for each in analysis.systems for own in each.own_score.classes
        ],
        "Matrices": list(_matrices(analysis)),
        "Slices": [
            _named(standing.system)
            | {"slice": part.name, "value": each.value, "too_small": each.tiny}
            | score.columns()
            for part in analysis.findings.slices
            for each in part.values
            for standing, score in each.scores.items()
        ],
        "History": [
            _named(point.system) | {"date": point.system.date, "test_set": point.test_set + 1} | point.score.columns()
            for point in (analysis.trend.points if analysis.trend else ())
        ],
    }


def _named(system: System) -> Row:
    return {"model": system.model, "prompt": system.versioned_prompt}


def _matrices(analysis: Analysis) -> Iterator[Row]:
    """A row per actual class and a column per predicted one; past a size that anyone could read, a row per cell."""
    labels = (*analysis.classes, "(unanswered)")
    for each in (each for each in analysis.ranked if each.own_score.cells):
        cells = {(truth, answer): count for truth, answer, count in each.own_score.cells}
        if len(labels) > _LARGEST_GRID:
            for (truth, answer), count in cells.items():
                yield _named(each.system) | {"actual": labels[truth], "predicted": labels[answer], "count": count}
            continue
        for truth, label in enumerate(analysis.classes):
            counts = {f"predicted {name}": cells.get((truth, answer), 0) for answer, name in enumerate(labels)}
            yield _named(each.system) | {"actual": label} | counts


def _of_class(own: ClassScore) -> Row:
    counts = {"label": own.label, "real": own.real, "predicted": own.predicted, "right": own.right}
    return counts | {"precision": own.precision, "recall": own.recall, "f1": own.f1}
