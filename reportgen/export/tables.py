"""A table as CSV."""

from typing import Any

import pandas as pd

from reportgen.errors import printable


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, so that Excel reads Korean."""

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, str):
            return value
        is_formula = value.startswith(("=", "+", "-", "@", "\t", "\r")) and not value[1:].isdecimal()
        return f"'{printable(value)}" if is_formula else printable(value)

    texts = {name: column.astype(object).map(cell) for name, column in frame.items() if column.dtype.kind not in "if"}
    text: str = frame.assign(**texts).to_csv(index=False, lineterminator="\n")
    return text.encode("utf-8-sig")
