"""A grader that failed gives no grade, whatever number was written in its place."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from reportgen.load.profiles import name_parts
from reportgen.load.table import Table
from reportgen.model.categorical import Array, categories, codes, from_codes, per_row
from reportgen.model.marks import MEANINGS, RIGHT, UNSCORED, WRONG, is_a_stand_in, off_scale
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions

_GRADER = re.compile(r"judge|grader|grading|scorer|evaluator|채점")
_FAILURE = re.compile(r"fail|error|invalid|timeout|exception|실패|오류")
_SUCCESS, _NOTHING = frozenset({"ok", "success", "succeeded", "valid"}), frozenset({"", "none", "null", "nan", "na"})


def with_failures_marked(table: Table, column: str, graded: Sequence[str]) -> pd.Categorical:
    """The cells of a column of grades, marked as unscored where another column says that the grader failed.

    `graded` are all the columns of grades. One such as `tone_judge_failed` speaks only of the column that it names.
    """
    failed = np.zeros(len(table.frame), bool)
    for name in (name for name in table.frame if name not in graded and _GRADER.search(name.lower())):
        own_parts = {part for part in name_parts(name) if not _GRADER.search(part)}
        named = [each for each in graded if name_parts(each) & own_parts - {"score"}]
        if column in (named or graded):
            failed |= per_row(table.frame[name], partial(_says_failure, name), bool)
    cells = table.frame[column]
    if not failed.any():
        return cells.array
    texts = categories(cells)
    return from_codes(np.where(failed, len(texts), codes(cells)), [*texts, UNSCORED])


def _says_failure(column: str, text: str) -> bool:
    cell = label_key(text)
    if _FAILURE.search(column.lower()):  # a flag, or the text of an error
        is_a_number = re.fullmatch(r"[-\d.,e]+", cell)
        return MEANINGS[cell] == RIGHT if cell in MEANINGS else cell not in _NOTHING and not is_a_number
    if name_parts(column) & _SUCCESS:
        return MEANINGS.get(cell) == WRONG
    return "status" in name_parts(column) and bool(re.search(r"error|invalid|timeout|exception|failed", cell))


def refuse_stand_ins(numbers: Array, table: Table, settings: InputOptions) -> None:
    """Refuses a lone value outside the others' scale, such as -1 among grades of 1 to 10, unless --map names it."""
    values = np.unique(numbers[~np.isnan(numbers)])
    if len(values) < 2:
        return
    is_below = values[0] < 0 <= values[1] and values[-1] not in (0, -values[0])  # -1, 0 and 1 are a scale
    is_above = values[-1] > 5 * abs(values[-2]) and len(values) > 2
    for value, is_outside in ((values[0], is_below), (values[-1], is_above)):
        if is_outside and is_a_stand_in(value) and f"{value:g}" not in renames_by_key(settings.renames):
            raise off_scale(f"{value:g}", table.place(int((numbers == value).argmax())), table.title, settings.map)
