"""Rows that stand for many items: the four counts, a number right out of a total, or the cells of a matrix."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from reportgen.errors import Proposal, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import ColumnPlan, required_column
from reportgen.load.roles.profiles import name_parts
from reportgen.load.roles.vocabulary import COUNTS, dividing, name_key
from reportgen.load.rows.typed_values import read_counts
from reportgen.load.table import Table
from reportgen.model.categorical import constant, frequencies, one_spelling
from reportgen.model.runs import FOCUS, OTHER, SLICE
from reportgen.options.settings import InputOptions

_CELLS = {"tp": (FOCUS, FOCUS), "fp": (OTHER, FOCUS), "fn": (FOCUS, OTHER), "tn": (OTHER, OTHER)}
_A_PART_OF_THE_TEST = re.compile(
    r"(subject|subset|task|topic|domain|type)s?|categor(y|ies)|class(es)?|label|difficulty|level|group|language|section"
    r"|by|per|과목|분야|유형|범주"
)


def counted_rows(table: Table, roles: Mapping[str, str], common: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Several weighted rows for each of the table's: the four cells, or else its right items and its wrong ones."""
    size, common = len(table.frame), {name: column for name, column in common.items() if name != "id"}
    if "total" in roles:
        right, total = (weights_in(table, roles[role]) for role in ("right", "total"))
        if (is_over := right["weight"] > total["weight"]).any():
            place = table.place(int(is_over.argmax()))
            raise refusal("counts.over_total", place=place, right=roles["right"], total=roles["total"])
        common |= _subjects(table, roles, common) | right
        yield common | {"mark": constant("1", size)}
        yield common | {"mark": constant("0", size), "weight": total["weight"] - right["weight"]}
        return
    typed = [value.strip() for role in COUNTS for value in frequencies(table.frame[roles[role]])]
    if all(re.fullmatch(r"\d+[.,]000", value) for value in typed):
        raise table.refusal("cells.decimals_or_thousands", text=typed[0])
    for role, (truth, answer) in _CELLS.items():
        cell = {"truth": constant(truth, size), "answer": constant(answer, size)}
        yield common | weights_in(table, roles[role]) | cell


def weights_in(table: Table, name: str) -> dict[str, Any]:
    return {"weight": read_counts(table.frame[name], name, table.place), "counted": np.ones(len(table.frame), bool)}


def rows_are_cells(table: Table, columns: ColumnPlan, settings: InputOptions) -> bool:
    """A column of counts weighs the rows only where each pair of truth and answer stands once."""
    if "id" in columns.roles or settings.task != "labels" or settings.score or settings.measure or columns.has_counts:
        return False
    keys = [*(name for role, name in columns.roles.items() if role != "count"), *columns.answers]
    keys += [required_column(table, name, "--slice") for name in settings.slices]
    if "count" in table.roles or not table.frame.duplicated(keys).any():
        return True
    if name_key(columns.roles["count"]) == "n":
        return False
    raise table.refusal("columns.maybe_weights", column=columns.roles["count"])


def _subjects(table: Table, roles: Mapping[str, str], common: Mapping[str, Any]) -> dict[str, Any]:
    """The column that divides one system's rows, as a slice. Where it could also name systems, the user must say."""
    frame = table.frame
    named = [roles[role] for role in ("model", "prompt", "date") if role in roles]
    is_divided = frame.duplicated(named).any() if named else len(frame) > 1
    if not is_divided or any(name.startswith(SLICE) for name in common):
        return {}
    figures = {roles["right"], roles["total"], *named}
    keys = [name for name in frame if name not in figures and not frame.duplicated([*named, name]).any()]
    texts = [name for name in keys if any(letter.isalpha() for letter in "".join(frequencies(frame[name])))]
    for name in texts or keys[:1]:
        if any(map(_A_PART_OF_THE_TEST.fullmatch, name_parts(name) | name_parts(table.path))):
            return {SLICE + name: one_spelling(frame[name])}
        parts = Proposal({"slice": (name,)}, (Phrase("proposal.parts", column=name),))
        systems = dividing(name, "prompt" if "model" in roles else "model")
        raise table.doubt("counts.parts_or_systems", parts, systems, column=name)
    return {}
