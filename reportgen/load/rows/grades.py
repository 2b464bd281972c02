"""Columns of grades. A grader that failed gives none, whatever number was written in its place."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from reportgen.load.roles.vocabulary import name_key
from reportgen.load.rows.typed_values import read_numbers
from reportgen.load.table import Table
from reportgen.load.tools import inspect_log
from reportgen.model.categorical import Array, categories, codes, from_codes, is_blank, per_row, recode
from reportgen.model.marks import MEANINGS, RIGHT, UNSCORED, is_a_stand_in, off_scale
from reportgen.model.runs import NO_ELEMENTS, NUMBER
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions

_FAILURE = re.compile(
    r"(?P<of>.*?)(judge|grader|grading|scorer|evaluator|채점)(failed|failure|errored|error|exception|실패|오류)"
)
_NO_FAILURE = frozenset({"", "-", "none", "null", "nan", "na", "n/a", "ok", "no error", "[]", "{}", NO_ELEMENTS})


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
        _refuse_stand_ins(found[NUMBER + measure], table, settings)
        found["is_unscored"] |= per_row(cells, UNSCORED.__eq__, bool)
    return found


def with_failures_marked(table: Table, column: str, graded: Sequence[str]) -> pd.Categorical:
    """The cells of a column of grades, marked as unscored where another column says that the grader failed.

    `graded` are all the columns of grades. One such as `tone_judge_failed` speaks only of the column that it names.
    """
    cells = table.frame[column]
    failed = np.zeros(len(cells), bool)
    for name in (name for name in table.frame if name not in graded):
        if found := _FAILURE.fullmatch(name_key(name)):
            named = [each for each in graded if found["of"] and name_key(each).startswith(found["of"])]
            says_so = per_row(table.frame[name], _says_failure, bool)
            if column in (named or graded) and _are_stand_ins(cells, says_so):
                failed |= says_so
    if not failed.any():
        return cells.array
    texts = categories(cells)
    return from_codes(np.where(failed, len(texts), codes(cells)), [*texts, UNSCORED])


def _says_failure(text: str) -> bool:
    """A flag, or the text of an error."""
    cell = label_key(text)
    return MEANINGS[cell] == RIGHT if cell in MEANINGS else cell not in _NO_FAILURE


def _are_stand_ins(cells: pd.Series, failed: Array) -> bool:
    """A program writes one value for every failure. A column that merely tells right from wrong is a verdict."""
    is_given = ~is_blank(cells)
    in_failures, elsewhere = (cells[rows & is_given].nunique() for rows in (failed, ~failed))
    is_a_verdict = in_failures == elsewhere == 1 and cells[is_given].nunique() == 2
    return bool(in_failures <= 1 and not is_a_verdict)


def _refuse_stand_ins(numbers: Array, table: Table, settings: InputOptions) -> None:
    """Refuses a lone value outside the others' scale, such as -1 among grades of 1 to 10, unless --map names it."""
    values = np.unique(numbers[~np.isnan(numbers)])
    if len(values) < 2:
        return
    is_below = values[0] < 0 <= values[1] and values[-1] not in (0, -values[0])  # -1, 0 and 1 are a scale
    is_above = values[-1] > 5 * abs(values[-2]) and len(values) > 2
    for value, is_outside in ((values[0], is_below), (values[-1], is_above)):
        if is_outside and is_a_stand_in(value) and f"{value:g}" not in renames_by_key(settings.renames):
            raise off_scale(f"{value:g}", table.place(int((numbers == value).argmax())), table.title, settings.map)
