"""A confusion matrix with its mistakes coloured by their number."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.words import cell, number
from reportgen.language.text import Text
from reportgen.model.document import Cell, Table

LARGEST_ON_PAGE_ONE, _PALEST = 12, 0.14


def heat_table(corner: Text, rows: Sequence[str], columns: Sequence[str], counts: Sequence[Sequence[int]]) -> Table:
    """Row and column `n` are the same class. A further column is of the unanswered."""
    most = max((count for y, line in enumerate(counts) for x, count in enumerate(line) if x != y), default=0)

    def box(y: int, x: int) -> Cell:
        count = counts[y][x]
        if not count:
            return number("0", tone="dim")
        if x == y:
            return number(f"{count:,}", tone="caught")
        return replace(number(f"{count:,}", tone="missed"), depth=_PALEST + (1 - _PALEST) * count / most)

    body = tuple((cell(name), *(box(y, x) for x in range(len(columns)))) for y, name in enumerate(rows))
    return Table((cell(corner), *map(cell, columns)), body, "grid")
