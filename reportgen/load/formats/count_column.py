"""The four counts typed down a column, with a column of figures for each system."""

from collections.abc import Sequence

from reportgen.load.roles.vocabulary import COUNTS, Vocabulary, spellings
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import Table, frame_of_rows

_MOST_ROWS = 60


def read_count_column(rows: Sequence[Sequence[str]], name: str, part: str, vocabulary: Vocabulary) -> Table | None:
    """None unless one column names each of the counts exactly once. Rows such as the accuracy are passed over."""
    if len(rows) > _MOST_ROWS:
        return None
    width = max(map(len, rows), default=0)
    grid = [[*row, *[""] * (width - len(row))] for row in rows if "".join(row).strip()]
    for left in range(width - 1):
        found = {
            role: [at for at, row in enumerate(grid) if spellings(row[left]) & vocabulary.names_of(role)]
            for role in COUNTS
        }
        if any(len(places) != 1 for places in found.values()):
            continue
        of_role = {role: grid[at] for role, [at] in found.items()}
        figures = [j for j in range(left + 1, width) if all(count_of(row[j]) is not None for row in of_role.values())]
        above = grid[: min(at for [at] in found.values())]
        header = next((row for row in above if all(row[j].strip() for j in figures)), [""] * width)
        systems = [
            {"model": header[j] if len(figures) > 1 else None, **{role: row[j] for role, row in of_role.items()}}
            for j in figures
        ]
        if systems:
            return Table(name, frame_of_rows(systems), "result", part)
    return None
