"""Bars that are set as text is, so that their figures are never cut off."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Cell, Segment, Stack

# How much of the width a character takes, and the coloured square of a figure that follows its bar.
_PERCENT_A_DIGIT, _PERCENT_A_SQUARE = 2.1, 4.5


class Part(NamedTuple):
    tone: str
    name: str
    size: int


def stacks(rows: Sequence[Sequence[Part]]) -> list[Stack]:
    """A stacked bar for each row, all on one scale, which leaves room for the figures that fit in no segment."""
    scale = 100 / (max(sum(each.size for each in row) for row in rows) or 1)
    while (smaller := min(_scale_for(row, scale) for row in rows)) < scale:
        scale = smaller
    return [
        Stack(tuple(Segment(*each, scale * each.size, scale * each.size >= _room_for(each)) for each in row))
        for row in rows
    ]


def _room_for(part: Part) -> float:
    return _PERCENT_A_DIGIT * len(f"{part.size:,}")


def _scale_for(row: Sequence[Part], scale: float) -> float:
    after = sum(_PERCENT_A_SQUARE + _room_for(each) for each in row if 0 < scale * each.size < _room_for(each))
    return (100 - after) / (sum(each.size for each in row) or 1)


def stack_cells(rows: Sequence[Sequence[Part]]) -> list[Cell]:
    return [
        Cell(as_text(", ".join(f"{each.name} {each.size:,}" for each in row)), picture=stack)
        for row, stack in zip(rows, stacks(rows), strict=True)
    ]


def legend(parts: Sequence[Part]) -> Text:
    return spaced(*((Span("■", each.tone), Span(f"\u00a0{each.name}\u00a0".replace(" ", "\u00a0"))) for each in parts))


def scale_of(values: Iterable[float | None]) -> Callable[[float], float]:
    """A function from a value to its place in a cell, such that these values just fit."""
    known = [value for value in values if value is not None]
    low, high = min(known, default=0), max(known, default=1)
    return lambda value: 100 * (value - low) / (high - low) if high > low else 50
