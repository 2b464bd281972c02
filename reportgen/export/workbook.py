"""metrics.xlsx: numbers as numbers, under the column names of metrics.csv."""

import datetime as dt
import io
from collections.abc import Iterator
from typing import Any

import pandas as pd
import xlsxwriter

from reportgen.errors import printable
from reportgen.model.analysis import Analysis
from reportgen.model.metrics import METRICS
from reportgen.model.runs import System
from reportgen.model.score import ClassScore

Row = dict[str, Any]
_LARGEST_GRID = 200


def write_workbook(analysis: Analysis) -> bytes:
    sheets = {
        "Ranking": analysis.metrics.astype(object).to_dict("records"),
        "Classes": [_named(each.system) | _of_class(own) for each in analysis.systems for own in each.score.classes],
        "Matrices": list(_matrices(analysis)),
        "Slices": [
            _named(analysis.systems[i].system)
            | {"slice": part.name, "value": each.value, "too_small": each.tiny}
            | score.columns()
            for part in analysis.slices
            for each in part.values
            for i, score in each.scores.items()
        ],
        "History": [
            _named(point.system) | {"date": point.system.date, "test_set": point.test_set + 1} | point.score.columns()
            for point in (analysis.trend.points if analysis.trend else ())
        ],
    }
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": dt.datetime.combine(analysis.date, dt.time())})
        for name, rows in sheets.items():
            if rows:
                _write_sheet(book, name, rows)
    return buffer.getvalue()


def _named(system: System) -> Row:
    return {"model": system.model, "prompt": system.versioned_prompt}


def _matrices(analysis: Analysis) -> Iterator[Row]:
    """A row per actual class and a column per predicted one; past a size that anyone could read, a row per cell."""
    labels = (*analysis.classes, "(unanswered)")
    for each in analysis.ranked if analysis.classes else ():
        cells = {(truth, answer): count for truth, answer, count in each.score.cells}
        if len(labels) > _LARGEST_GRID:
            for (truth, answer), count in cells.items():
                yield _named(each.system) | {"actual": labels[truth], "predicted": labels[answer], "count": count}
            continue
        for truth, label in enumerate(analysis.classes):
            counts = {f"predicted {name}": cells.get((truth, answer), 0) for answer, name in enumerate(labels)}
            yield _named(each.system) | {"actual": label} | counts


def _write_sheet(book: Any, name: str, rows: list[Row]) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1})
    share, count, date = (book.add_format({"num_format": form}) for form in ("0.0%", "#,##0", "yyyy-mm-dd"))
    header = list(dict.fromkeys(key for row in rows for key in row))
    for x, key in enumerate(header):
        sheet.write_string(0, x, printable(key), heading)
        longest = max((len(row[key]) for row in rows if isinstance(row.get(key), str)), default=0)
        sheet.set_column(x, x, min(40, max(len(key), longest, 9) + 3))
        for y, row in enumerate(rows, 1):
            value = row.get(key)
            if isinstance(value, str):
                sheet.write_string(y, x, printable(value))  # never write(), which would take "=…" for a formula
            elif isinstance(value, bool):
                sheet.write_boolean(y, x, value)
            elif isinstance(value, dt.date):
                sheet.write_datetime(y, x, value, date)
            elif isinstance(value, int):
                sheet.write_number(y, x, value, count)
            elif not pd.isna(value):
                sheet.write_number(y, x, value, share if _is_percent(key) else None)
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, len(rows), len(header) - 1)


def _of_class(own: ClassScore) -> Row:
    counts = {"label": own.label, "real": own.real, "predicted": own.predicted, "right": own.right}
    return counts | {"precision": own.precision, "recall": own.recall, "f1": own.f1}


def _is_percent(column: str) -> bool:
    metric = METRICS.get(column.removesuffix("_low").removesuffix("_high"))
    return metric is not None and metric.is_percent
