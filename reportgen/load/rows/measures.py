"""Columns with a number per item."""

from collections.abc import Mapping
from typing import Any

from reportgen.load.rows.failed_grades import refuse_stand_ins, with_failures_marked
from reportgen.load.rows.typed_values import read_numbers
from reportgen.load.table import Table
from reportgen.load.tools import inspect_log
from reportgen.model.categorical import per_row, recode
from reportgen.model.marks import MEANINGS, RIGHT, UNSCORED
from reportgen.model.runs import NUMBER
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions


def numbers_of(table: Table, columns: Mapping[str, str], settings: InputOptions) -> dict[str, Any]:
    """Each measure's numbers, with NaN for a blank, and whether the grader failed on a row."""
    renames = renames_by_key(settings.renames)
    if table.tool == inspect_log.TOOL:
        renames = {"p": "0.5"} | renames  # its own value for partly right

    def as_number(text: str) -> str:
        key = renames.get(label_key(text), label_key(text))
        if key in MEANINGS:
            return str(int(MEANINGS[key] == RIGHT))
        return "" if text == UNSCORED else renames.get(label_key(text), text)

    found: dict[str, Any] = {"is_unscored": False}
    for measure, name in columns.items():
        cells = with_failures_marked(table, name, list(columns.values()))
        found[NUMBER + measure] = read_numbers(recode(cells, as_number), name, table.place)
        refuse_stand_ins(found[NUMBER + measure], table, settings)
        found["is_unscored"] |= per_row(cells, UNSCORED.__eq__, bool)
    return found
