"""Pictures inside the cells of a table."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from reportgen.language.text import Span, as_text, spaced
from reportgen.model.document import Cell, Segment, Stack

# A figure needs about this much of a cell's width for each of its characters.
_PERCENT_A_DIGIT = 2.1
Part = tuple[str, str, int]  # tone, name and count


def stacks(rows: Sequence[Sequence[Part]]) -> list[Cell]:
    """A stacked bar for each row, all on one scale."""
    longest = max(_room_for(row) for row in rows) or 1
    cells = []
    for row in rows:
        segments = []
        for number, (tone, name, count) in enumerate(row, 1):
            width = 100 * count / longest
            place: Literal["inside", "after", "none"] = "after" if number == len(row) else "none"
            if width >= _PERCENT_A_DIGIT * len(f"{count:,}"):
                place = "inside"
            segments.append(Segment(tone, name, count, width, place))
        cells.append(
            Cell(as_text(", ".join(f"{name} {count:,}" for _, name, count in row)), picture=Stack(tuple(segments)))
        )
    return cells


def _room_for(row: Sequence[Part]) -> float:
    """The width that a row needs. A last part that is too small for its figure has it after the bar."""
    total, last = sum(count for *_, count in row), row[-1][2]
    return total if last > total / 5 else 1.15 * total


def legend(parts: Sequence[Part]) -> Cell:
    return Cell(spaced(*((Span("■", tone), Span(f"\u00a0{name}\u00a0")) for tone, name, _ in parts)))


def scale_of(values: Iterable[float | None]) -> Callable[[float], float]:
    """A function from a value to its place in a cell, such that these values just fit."""
    known = [value for value in values if value is not None]
    low, high = min(known, default=0), max(known, default=1)
    return lambda value: 100 * (value - low) / (high - low) if high > low else 50
