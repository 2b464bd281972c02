"""Counts typed as a grid: a confusion matrix, whose headers or --truth say which way round it is, or a column."""

import re
from collections.abc import Iterable, Sequence

from reportgen.errors import Proposal, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.vocabulary import COUNTS, TOTALS, Vocabulary, name_key, spellings
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import Table, frame_of_rows
from reportgen.model.spelling import label_key

_AXIS = re.compile(
    r"(?<![a-z])(?:(?P<truth>ground[ _]truth|actual|truth|true|gold|reference|실제값?|정답)"
    r"|(?P<prediction>predicted|prediction|pred|예측값?|판정))(?![a-z])",
    re.IGNORECASE,
)
_TAG = re.compile(r"\b(TP|FP|FN|TN)\b", re.IGNORECASE)
MOST_ROWS = 2100
_EITHER_WAY = (
    Proposal({"truth": "rows"}, (Phrase("proposal.truth_in_rows"),)),
    Proposal({"truth": "columns"}, (Phrase("proposal.truth_in_columns"),)),
)
_MOST_FIGURES = 60


def read_matrix(rows: Sequence[Sequence[str]], name: str, part: str, truth_axis: str = "") -> Table | None:
    """`truth_axis` is "rows" or "columns", where --truth says so."""
    if len(rows) > MOST_ROWS:
        return None
    grid = _with_numbered_classes(_padded(rows))
    for top in range(min(len(grid) - 2, 8)):
        for left in range(min(len(grid[0]) - 2, 4)):
            if table := _matrix_at(grid, top, left, name, part, truth_axis):
                return table
    return None


def _padded(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows if "".join(row).strip()]


def _with_numbered_classes(grid: list[list[str]]) -> list[list[str]]:
    """A bare square of counts, as NumPy or pandas saves one, with 0, 1, 2 along its edges. Others stay as they are."""
    numbers = [str(number) for number in range(len(grid[0]) if grid else 0)]
    square = grid[1:] if len(grid) == len(numbers) + 1 and grid[0] == numbers else grid
    if len(square) != len(numbers) or len(numbers) < 2:
        return grid
    counts = [count_of(cell) for row in square for cell in row]
    if None in counts or max(filter(None, counts), default=0) <= len(numbers):
        return grid
    return [["", *numbers], *([number, *row] for number, row in zip(numbers, square, strict=True))]


def _matrix_at(grid: list[list[str]], top: int, left: int, name: str, part: str, truth_axis: str) -> Table | None:
    across = {j: _label(cell) for j, cell in enumerate(grid[top]) if j > left and _is_label(cell)}
    down = {i: _label(row[left]) for i, row in enumerate(grid) if i > top and _is_label(row[left])}
    down = {i: label for i, label in down.items() if any(grid[i][j] for j in across)}
    keys_across, keys_down = ({label_key(label) for label in side.values()} for side in (across, down))
    if len(keys_across & keys_down) < 2 or len(keys_down) < len(down) or len(keys_across) < len(across):
        return None
    if any(all(row[j] for j in across) and len({row[j] for j in across}) > 1 for row in grid[:top]):
        return None  # these columns have names of their own above, so this is a row of numbered labels
    counts = {(i, j): count_of(_TAG.sub("", grid[i][j]).strip(" :=()") or "0") for i in down for j in across}
    title = f"{name} [{part}]" if part else name
    for (i, j), count in counts.items():
        if count is None:
            raise refusal("formats.matrix_cell", table=title, text=grid[i][j])

    said_of_rows = _axes(grid[i][left] for i in down if _label(grid[i][left]) != grid[i][left])
    said_of_rows |= _axes(cell for i in down for cell in grid[i][:left])
    said_of_columns = _axes(grid[top][j] for j in across if _label(grid[top][j]) != grid[top][j])
    said_of_columns |= _axes(grid[top - 1][left + 1 :] if top else ())
    corner = [str(found.lastgroup) for found in _AXIS.finditer(" ".join(grid[top][: left + 1]))]
    row_axis = said_of_rows | {"truth" if axis == "prediction" else "prediction" for axis in said_of_columns}
    row_axis = row_axis or set(corner[:1])
    if truth_axis and len(row_axis) != 1:
        row_axis = {"truth" if truth_axis == "rows" else "prediction"}
    if len(row_axis) != 1:
        raise refusal("formats.matrix_direction", table=title).unclear(title, _EITHER_WAY)
    cells = [
        {"truth": down[i], "prediction": across[j], "count": count, "tag": "".join(_TAG.findall(grid[i][j])).upper()}
        for (i, j), count in counts.items()
    ]
    if row_axis == {"prediction"}:
        cells = [cell | {"truth": cell["prediction"], "prediction": cell["truth"]} for cell in cells]
    truth_of = {cell.pop("tag"): label_key(str(cell["truth"])) for cell in cells}
    if {"TP", "FP"} <= truth_of.keys() and truth_of["TP"] == truth_of["FP"]:
        raise refusal("formats.matrix_tags", table=title)
    roles = {"truth": "truth", "prediction": "prediction", "count": "count"}
    return Table(name, frame_of_rows(cells), "cell", part, roles)


def _is_label(cell: str) -> bool:
    return bool(cell) and name_key(_label(cell)) not in TOTALS


def _label(cell: str) -> str:
    return _AXIS.sub("", cell, count=1).strip(" :=_()") or cell


def _axes(cells: Iterable[str]) -> set[str]:
    return {str(found.lastgroup) for cell in cells if (found := _AXIS.search(cell))}


def read_count_column(rows: Sequence[Sequence[str]], name: str, part: str, vocabulary: Vocabulary) -> Table | None:
    """None unless one column names each of the counts exactly once. Rows such as the accuracy are passed over."""
    if len(rows) > _MOST_FIGURES:
        return None
    grid = _padded(rows)
    width = len(grid[0]) if grid else 0
    for left in range(width - 1):
        found = [(role, row) for row in grid for role in COUNTS if spellings(row[left]) & vocabulary.names_of(role)]
        if sorted(role for role, _ in found) != sorted(COUNTS):
            continue
        of_role = dict(found)
        figures = [j for j in range(left + 1, width) if all(count_of(row[j]) is not None for row in of_role.values())]
        above = grid[: grid.index(found[0][1])]
        header = next((row for row in above if all(row[j].strip() for j in figures)), [""] * width)
        models = {j: header[j] if len(figures) > 1 else None for j in figures}
        if systems := [{"model": models[j]} | {role: of_role[role][j] for role in COUNTS} for j in figures]:
            return Table(name, frame_of_rows(systems), "result", part)
    return None
