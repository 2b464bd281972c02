"""A table as a sheet of a workbook. Text stays text."""

import contextlib
import datetime as dt
import io
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
import xlsxwriter

from reportgen.errors import printable

MOST_ROWS = 1_048_576
_LONGEST_TEXT = 32_767


@contextlib.contextmanager
def workbook(buffer: io.BytesIO, date: dt.date) -> Iterator[Any]:
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": dt.datetime.combine(date, dt.time())})
        yield book


def write_sheet(book: Any, name: str, table: pd.DataFrame, is_percent: Callable[[str], bool], frozen: int) -> Any:
    """With filters, and with the header and the first `frozen` columns held in view."""
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1})
    share, count, date = (book.add_format({"num_format": form}) for form in ("0.0%", "#,##0", "yyyy-mm-dd"))
    shown = table if len(table) < MOST_ROWS else table[: MOST_ROWS - 3]
    for x, (title, column) in enumerate(shown.items()):
        values = column.tolist()
        sheet.write_string(0, x, printable(title), heading)
        longest = max((len(value) for value in values if isinstance(value, str)), default=0)
        sheet.set_column(x, x, min(60, max(len(title), longest, 9) + 3))
        for y, value in enumerate(values, 1):
            if isinstance(value, str):
                if value:  # never write(), which would take "=…" for a formula
                    sheet.write_string(y, x, printable(value)[:_LONGEST_TEXT])
            elif isinstance(value, bool):
                sheet.write_boolean(y, x, value)
            elif isinstance(value, dt.date):
                sheet.write_datetime(y, x, value, date)
            elif isinstance(value, int):
                sheet.write_number(y, x, value, count)
            elif not pd.isna(value):
                sheet.write_number(y, x, value, share if is_percent(title) else None)
    if len(shown) < len(table):
        sheet.write_string(
            len(shown) + 2, 0, f"{len(table) - len(shown):,} more rows do not fit in a sheet, and are left out."
        )
    sheet.freeze_panes(1, frozen)
    sheet.autofilter(0, 0, len(shown), len(shown.columns) - 1)
    return sheet
