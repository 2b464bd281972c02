"""Totals, subtotals and averages among the rows of a table of counts."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reportgen.errors import clip
from reportgen.load.roles.vocabulary import COUNTS, name_key
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import Table
from reportgen.model.categorical import Array
from reportgen.model.notes import Note

_SURELY = re.compile(r"(?:^|[\W_])(?:(?:sub|grand)?[ -]?totals?|sum|합계|총계|소계|계|요약)\W*$", re.IGNORECASE)
# These could also name a system, such as an ensemble, so the figures decide.
_PERHAPS = re.compile(r"(?:^|[\W_])(?:all|overall|average|avg|mean|평균|전체)\W*$", re.IGNORECASE)
_WHOLE_CELL = ("total", "totals", "subtotal", "grandtotal", "합계", "총계", "소계")


def without_totals(table: Table, roles: Mapping[str, str]) -> Table:
    frame = table.frame
    counted = [roles[role] for role in (("right", "total") if "total" in roles else COUNTS)]
    texts = frame.drop(columns=counted).astype(str).to_numpy().tolist()
    suspects = [any(_SURELY.search(cell) or _PERHAPS.search(cell) for cell in row) for row in texts]
    if not any(suspects):
        return table
    figures = np.array([[_number(cell) for cell in row] for row in frame[counted].astype(str).to_numpy()])
    kept, notes = list[int](), []
    for at, suspect in enumerate(suspects):
        named = any(name_key(cell) in _WHOLE_CELL for cell in texts[at])
        others = np.delete(figures, at, axis=0)
        sums_the_rest = len(others) > 1 and np.array_equal(figures[at], others.sum(axis=0))  # it may stand at the top
        if suspect and (sums_the_rest or (kept and (named or _follows_from(figures[at], figures[kept])))):
            values = {"file": table.title, "row": str(frame.index[at]), "text": clip(" ".join(texts[at]), 40)}
            notes.append(Note("read.footer", values, on_pages=True))
        else:
            kept.append(at)
    return replace(table, frame=frame.iloc[kept]).noted(*notes)


def _number(cell: str) -> float:
    if (count := count_of(cell)) is not None:
        return count
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _follows_from(row: Array, above: Array) -> bool:
    """Whether it is the sum or the rounded mean of the last few rows, or of all."""
    sums = np.cumsum(above[::-1], axis=0)
    means = sums / np.arange(1, len(above) + 1)[:, None]
    return bool((np.abs(np.concatenate([sums, means]) - row) <= 0.5).all(axis=1).any())
