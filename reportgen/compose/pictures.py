"""Bars that are set as text is, so that their figures are never cut off."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Cell, Segment, Stack

# The percent of the width that a character takes, and the coloured square of a figure that follows its bar.
_DIGIT_OF_A_LARGE_BAR, _DIGIT_IN_A_CELL, _SQUARE = 2.1, 2.6, 4.5


class Part(NamedTuple):
    tone: str
    name: str
    size: int


def stacks(rows: Sequence[Sequence[Part]], digit: float = _DIGIT_OF_A_LARGE_BAR) -> list[Stack]:
    """A stacked bar for each row, all on one scale, which leaves room for the counts that fit in no segment."""

    def room(part: Part) -> float:
        return digit * len(f"{part.size:,}")

    def at(scale: float) -> list[Stack]:
        firsts = [row[0] for row in rows if len(row) > 1 and 0 < scale * row[0].size < room(row[0])]
        indent = max((room(each) + digit for each in firsts), default=0)
        return [
            Stack(tuple(Segment(*each, scale * each.size, scale * each.size >= room(each)) for each in row), indent)
            for row in rows
        ]

    def largest_scale(stack: Stack) -> float:
        beside = stack.indent + sum(_SQUARE + digit * len(f"{each.count:,}") for each in stack.after)
        return (100 - beside) / (sum(each.count for each in stack.segments) or 1)

    scale = 100 / (max(sum(each.size for each in row) for row in rows) or 1)
    while (smaller := min(map(largest_scale, at(scale)))) < scale:
        scale = smaller
    return at(scale)


def stack_cells(rows: Sequence[Sequence[Part]]) -> list[Cell]:
    return [
        Cell(as_text(", ".join(f"{each.name} {each.size:,}" for each in row)), picture=stack)
        for row, stack in zip(rows, stacks(rows, _DIGIT_IN_A_CELL), strict=True)
    ]


def legend(parts: Sequence[Part]) -> Text:
    return spaced(*((Span("■", each.tone), Span(f"\u00a0{each.name}\u00a0".replace(" ", "\u00a0"))) for each in parts))


def scale_of(values: Iterable[float | None]) -> Callable[[float], float]:
    """A function from a value to its place in a cell, such that these values just fit."""
    known = [value for value in values if value is not None]
    low, high = min(known, default=0), max(known, default=1)
    return lambda value: 100 * (value - low) / (high - low) if high > low else 50
