"""Whether a table's first row is already data."""

import re
from collections.abc import Sequence

from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.model.spelling import label_key

Row = Sequence[str]
_SAMPLE = 500


def is_ids_and_labels(rows: Sequence[Row]) -> bool:
    """Two columns of ids and labels, where the first row's label comes again further down."""
    if not rows or any(len(row) != 2 for row in rows) or len({row[0] for row in rows}) < len(rows):
        return False
    return label_key(rows[0][1]) in {label_key(row[1]) for row in rows[1:]} or rows[0][0].strip().isdigit()


def starts_with_data(rows: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """Whether the first of these filled rows is like those below it.

    One cell that is, in a column that a flag gives by its position, is enough. Without such flags it takes two.
    """
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    first, below = [label_key(cell) for cell in rows[0]], [row for row in rows[1:_SAMPLE] if len(row) == len(rows[0])]
    if _numbers_the_columns(first) and all(str(position) in first for position in vocabulary.positions):
        return False
    at = [position - 1 for position in vocabulary.positions if 0 < position <= len(first)]
    columns = {j: {label_key(row[j]) for row in below} for j in at or range(len(first))}
    alike = [j for j, cells in columns.items() if first[j] and first[j] in cells]
    if not at:
        return len(alike) > 1
    is_twice = len({first[j] for j in at}) < len(set(at))  # a right answer equals its truth
    values = set().union(*columns.values())
    return is_twice or any(first[j] in values or _is_no_name(first[j]) for j in at)


def _numbers_the_columns(cells: Sequence[str]) -> bool:
    """As pandas heads columns that have no names: 0, 1, 2. Two cells 0 and 1 are as likely to be labels."""
    numbers = [cell for cell in cells if cell]
    return len(cells) > 2 and numbers in ([str(n + start) for n in range(len(numbers))] for start in (0, 1))


def _is_no_name(cell: str) -> bool:
    return len(cell.split()) > 3 or bool(re.fullmatch(r"[-\d.,]+", cell))
