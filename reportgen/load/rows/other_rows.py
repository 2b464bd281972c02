"""Rows that stand among the results and are none: a log's header, summary or other events, and totals of counts."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.load.formats.grid import left_out
from reportgen.load.roles.columns import ColumnPlan
from reportgen.load.roles.vocabulary import COUNTS, name_key
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import Table
from reportgen.model.categorical import Array, is_blank
from reportgen.model.notes import Note

_AT_AN_END = 2
_ONE_FOR_EACH_ITEM = 0.45  # of the records, in a log of events. Fewer are rather calls that were tried again.
_SURELY = re.compile(r"(?:^|[\W_])(?:(?:sub|grand)?[ -]?totals?|sum|합계|총계|소계|계|요약)\W*$", re.IGNORECASE)
# These could also name a system, such as an ensemble, so the figures decide.
_PERHAPS = re.compile(r"(?:^|[\W_])(?:all|overall|average|avg|mean|평균|전체)\W*$", re.IGNORECASE)
_WHOLE_CELL = ("total", "totals", "subtotal", "grandtotal", "합계", "총계", "소계")


def without_other_records(table: Table, columns: ColumnPlan) -> Table:
    """A record with no result that could be a failed call stays, and counts as unanswered."""
    frame = table.frame
    results = [*columns.answers, *(columns.roles[role] for role in ("truth", "total") if role in columns.roles)]
    if table.tool or table.unit == "row" or not results or frame.columns.has_duplicates:
        return table
    is_other = np.logical_and.reduce([is_blank(frame[name]) for name in results])
    if is_other.all() or not is_other.any():
        return table
    if "id" in columns.roles and columns.has_items:
        keys = [columns.roles[role] for role in ("id", "model", "repeat") if role in columns.roles]
        results_of_the_id = frame[keys].assign(result=~is_other).groupby(keys, observed=True)["result"].transform("sum")
        is_an_event = (results_of_the_id == 1).to_numpy() & (is_other.mean() >= _ONE_FOR_EACH_ITEM)
        is_other &= is_blank(frame[keys[0]]) | is_an_event
    elif columns.has_items:
        is_other &= _are_strangers(table, ~is_other)
    if not is_other.any():
        return table
    values = {"n": int(is_other.sum()), "place": str(table.place(int(is_other.argmax())))}
    return replace(table, frame=frame[~is_other]).noted(Note("read.other_records", values, warning=True))


def _are_strangers(table: Table, is_result: Array) -> Array:
    """The first and last records with fields that no result has, and few of those that the results have."""
    filled = np.column_stack([~is_blank(column) for _, column in table.frame.items()])
    known = filled[is_result].any(axis=0)
    foreign, shared = filled[:, ~known].sum(axis=1), filled[:, known].sum(axis=1)
    is_strange: Array = (foreign > 1) & ((foreign > shared) | (shared < known.sum() / 2))
    is_strange[_AT_AN_END:-_AT_AN_END] = False
    return is_strange


def without_totals(table: Table, roles: Mapping[str, str]) -> Table:
    frame = table.frame
    counted = [roles[role] for role in (("right", "total") if "total" in roles else COUNTS)]
    texts = frame.drop(columns=counted).astype(str).to_numpy().tolist()
    suspects = [any(_SURELY.search(cell) or _PERHAPS.search(cell) for cell in row) for row in texts]
    if not any(suspects):
        return table
    typed = frame[counted].astype(str).map(lambda cell: count_of(cell) or cell.replace(",", "."))
    figures = typed.apply(pd.to_numeric, errors="coerce").to_numpy(float)
    kept, notes = list[int](), []
    for at, suspect in enumerate(suspects):
        named = any(name_key(cell) in _WHOLE_CELL for cell in texts[at])
        others = np.delete(figures, at, axis=0)
        sums_the_rest = len(others) > 1 and np.array_equal(figures[at], others.sum(axis=0))  # it may stand at the top
        if suspect and (sums_the_rest or (kept and (named or _follows_from(figures[at], figures[kept])))):
            notes.append(left_out(texts[at], table.title, frame.index[at]))
        else:
            kept.append(at)
    return replace(table, frame=frame.iloc[kept]).noted(*notes)


def _follows_from(row: Array, above: Array) -> bool:
    """Whether it is the sum or the rounded mean of the last few rows, or of all."""
    sums = np.cumsum(above[::-1], axis=0)
    means = sums / np.arange(1, len(above) + 1)[:, None]
    return bool((np.abs(np.concatenate([sums, means]) - row) <= 0.5).all(axis=1).any())
