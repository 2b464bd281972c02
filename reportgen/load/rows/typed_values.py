"""Numbers and dates as people type them. What could mean two things is refused."""

import datetime as dt
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError, clip, refusal
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, frequencies, recode
from reportgen.model.spelling import NARROW, tidy

Place = Callable[[int], Phrase]

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*")
_SCIENTIFIC = re.compile(r"\d[.,](\d+)[eE]\+?(\d\d?)")
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-./년]\s*(\d{1,2})\s*[-./월]\s*(\d{1,2})(?!\d)|(\d{4})(\d\d)(\d\d)$")
_YEAR_LAST = re.compile(r"(\d{1,2})\s*[-./]\s*(\d{1,2})\s*[-./]\s*(\d{4})(?!\d)")
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_DURATION = re.compile(r"\d+(\.\d+)? ?(ms|s|sec|초)|(\d+ days?,? )?\d+:\d\d:\d\d(\.\d+)?")
_MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "none", "null"})
_EXCEL_EPOCH = dt.date(1899, 12, 30)


def count_of(text: str) -> int | None:
    text = tidy(text).translate(NARROW)
    # 1.20E+02 is 120, but a spreadsheet also writes 12,345 as 1.23E+04, with its last digits lost.
    if (found := _SCIENTIFIC.fullmatch(text)) and len(found[1]) >= int(found[2]):
        text = repr(float(text.replace(",", ".")))
    elif _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    whole = re.fullmatch(r"\+?(\d{1,12})(?:[.,]0+)?", text)
    return int(whole[1]) if whole else None


def read_counts(column: Any, name: str, place: Place) -> Array:
    def convert(text: str) -> int:
        count = count_of(text)
        if count is None:
            raise refusal("cells.no_count")
        return count

    return _converted(column, convert, Phrase("cells.in_column", name=name), place, np.int64)


def read_numbers(column: Any, name: str, place: Place) -> Array:
    """Blank cells become NaN. The whole column decides whether a comma is a decimal mark."""
    typed = {text: re.sub(r"[\s'’$€₩%]", "", text.translate(NARROW)).replace("−", "-") for text in frequencies(column)}
    clear = (bare for bare in typed.values() if not _GROUPED.fullmatch(bare.lstrip("-")))
    marks = {found[-1] for bare in clear if (found := re.findall(r"[.,]", bare))}

    def convert(text: str) -> float:
        bare = typed[text]
        if bare.casefold() in _MISSING:
            return math.nan
        if len(marks) != 1 and "," in bare and _GROUPED.fullmatch(bare.lstrip("-")):
            raise refusal("cells.unclear_comma")
        decimal_comma = marks == {","} or (len(marks) == 2 and bare.rfind(",") > bare.rfind("."))
        try:
            number = float(bare.replace(".", "").replace(",", ".") if decimal_comma else bare.replace(",", ""))
        except ValueError:
            number = math.inf
        if not math.isfinite(number):
            raise refusal("cells.no_number")
        return number / 100 if "%" in text.translate(NARROW) else number

    return _converted(column, convert, Phrase("cells.in_column", name=name), place, float)


def read_dates(column: Any, place: Place) -> Array:
    """Dates as ordinals. Day-first or month-first is taken only where some value in the column proves it."""
    year_last = [found for text in frequencies(column) if (found := _YEAR_LAST.match(tidy(text)))]
    day_first, month_first = (any(int(found[part]) > 12 for found in year_last) for part in (1, 2))

    def convert(text: str) -> int:
        text = tidy(text)
        if found := _YEAR_LAST.match(text):
            first, second, year = map(int, found.groups())
            if day_first == month_first and first != second:
                raise refusal("cells.unclear_date")
            text = f"{year}-{second}-{first}" if day_first else f"{year}-{first}-{second}"
        date = _unambiguous_date(text)
        if date is None:
            raise refusal("cells.no_date")
        return date.toordinal()

    return _converted(column, convert, Phrase("cells.in_dates"), place, np.int32)


def _unambiguous_date(text: str) -> dt.date | None:
    if re.fullmatch(r"[3-7]\d{4}(\.\d+)?", text):
        return _EXCEL_EPOCH + dt.timedelta(int(float(text)))
    found = _YEAR_FIRST.match(text)
    words = " ".join(filter(None, found.groups())) if found else " ".join(re.split(r"[\s,./-]+", text)[:3])
    for spelling in ("%Y %m %d",) if found else _NAMED_MONTHS:
        try:
            return dt.datetime.strptime(words, spelling).date()
        except ValueError:
            continue
    return None


def _converted(column: Any, convert: Callable[[str], Any], name: Phrase, place: Place, dtype: Any) -> Array:
    texts, positions = categories(column), codes(column)
    values = np.zeros(len(texts), dtype)
    for code in np.flatnonzero(np.bincount(positions)):
        try:
            values[code] = convert(texts[code])
        except InputError as error:  # it says what is wrong with the value, and not where that stands
            where, text = place(int(np.argmax(positions == code))), clip(texts[code])
            raise refusal("cells.unreadable", place=where, text=text, column=name, fault=error.phrase) from None
    converted: Array = values[positions]
    return converted


def in_units_of(column: Any, seconds: float) -> Any:
    """Durations such as `1.5 s`, `120 ms` and `0:00:01.5` as plain numbers, in a unit of so many seconds."""

    def convert(text: str) -> str:
        if not _DURATION.fullmatch(text.strip()):  # pandas would take "1,5 s" for 15 seconds
            return text
        return f"{pd.to_timedelta(text.replace('초', 's'), errors='coerce').total_seconds() / seconds:.9f}"

    return recode(column, convert) if column.dtype.categories.astype("str").str.contains("[s:초]").any() else column
