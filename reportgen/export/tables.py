"""metrics.csv and results.json."""

import datetime as dt
import json
from dataclasses import is_dataclass
from typing import Any

import pandas as pd

from reportgen.errors import printable
from reportgen.model.analysis import Analysis
from reportgen.version import VERSION

RESULTS_VERSION = 1


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, so that Excel reads Korean."""

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, str):
            return value
        is_formula = value.startswith(("=", "+", "-", "@", "\t", "\r")) and not value[1:].isdecimal()
        return "'" * is_formula + printable(value)

    texts = {name: column.astype(object).map(cell) for name, column in frame.items() if column.dtype.kind not in "if"}
    text: str = frame.assign(**texts).to_csv(index=False, lineterminator="\n")
    return text.encode("utf-8-sig")


def results_json(analysis: Analysis) -> bytes:
    header = {"format": "reportgen-results", "format_version": RESULTS_VERSION, "reportgen": VERSION}
    text = json.dumps(header | vars(analysis), ensure_ascii=False, allow_nan=False, default=_plain)
    return text.encode(errors="replace") + b"\n"


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return vars(value)
    return value.isoformat() if isinstance(value, dt.date) else value.item()
