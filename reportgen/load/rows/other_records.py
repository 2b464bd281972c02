"""Records that stand among the results and are none: a log's header, its closing summary, or its other events."""

from dataclasses import replace

import numpy as np

from reportgen.load.roles.columns import ColumnPlan
from reportgen.load.table import Table
from reportgen.model.categorical import Array, is_blank
from reportgen.model.notes import Note

_AT_AN_END = 2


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
        is_other &= is_blank(frame[keys[0]]) | ((results_of_the_id == 1).to_numpy() & _mostly_so(is_other))
    elif columns.has_items:
        is_other &= _are_strangers(table, ~is_other)
    if not is_other.any():
        return table
    values = {"n": int(is_other.sum()), "place": str(table.place(int(is_other.argmax())))}
    return replace(table, frame=frame[~is_other]).noted(Note("read.other_records", values, warning=True))


def _mostly_so(is_other: Array) -> bool:
    """A log of events has another record for every item. A few are rather calls that were tried again."""
    return bool(is_other.mean() >= 0.45)


def _are_strangers(table: Table, is_result: Array) -> Array:
    """The first and last records with fields that no result has, and few of those that the results have."""
    filled = np.column_stack([~is_blank(column) for _, column in table.frame.items()])
    known = filled[is_result].any(axis=0)
    foreign, shared = filled[:, ~known].sum(axis=1), filled[:, known].sum(axis=1)
    is_strange: Array = (foreign > 1) & ((foreign > shared) | (shared < known.sum() / 2))
    is_strange[_AT_AN_END:-_AT_AN_END] = False
    return is_strange
