"""A table as a refusal shows it."""

import unicodedata

from reportgen.errors import clip, listing
from reportgen.load.table import Table

_ROWS, _COLUMNS, _CELL = 3, 8, 22


def preview(table: Table) -> str:
    """The header and the first rows, in columns."""
    head = table.frame.iloc[:_ROWS, :_COLUMNS]
    columns = [[clip(str(cell), _CELL) for cell in (name, *cells)] for name, cells in head.items()]
    if len(table.frame.columns) > _COLUMNS:
        columns.append(["…"] * (len(head) + 1))
    padded = [[cell + " " * (max(map(_width, column)) - _width(cell)) for cell in column] for column in columns]
    return "\n".join("  " + " | ".join(row).rstrip() for row in zip(*padded, strict=True))


def other_tables(table: Table) -> str:
    """A line for each other table of its document, with its size and columns."""
    return "\n".join(f"  {each.path} ({each.size:,}): {listing(each.columns, 8, _CELL)}" for each in table.others[:8])


def _width(text: str) -> int:
    """In a terminal, a Korean letter is two columns wide."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
