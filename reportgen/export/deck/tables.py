"""PowerPoint's own tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from reportgen.export.deck.geometry import Box, height_of
from reportgen.export.deck.paint import Paint, text_tone
from reportgen.language.text import Text, as_text, plain_text
from reportgen.model.document import Cell, Stack, Table, Whisker, width_in_ems

_PICTURE_TO_TEXT = 0.8  # in width
NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


@dataclass(frozen=True)
class SizedTable:
    table: Table
    width: float
    scale: float

    @property
    def size(self) -> float:
        has_pictures = any(each.picture for each in self.table.rows[0])
        return (16 if self.table.style == "matrix" or has_pictures else 19) * self.scale

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        """A cell with a picture is left blank, and the picture is laid over it."""
        rows = (row for row in (self.table.header, *self.table.rows) if row)
        return [tuple(replace(each, text=()) if each.picture else each for each in row) for row in rows]

    def pictures(self, box: Box) -> Iterator[tuple[Stack | Whisker, Box]]:
        stretch = box.height / sum(self.heights)
        for y, row in enumerate(self.rows):
            for x, each in enumerate(row):
                if each.picture:
                    left, top = box.left + sum(self.widths[:x]), box.top + stretch * sum(self.heights[:y])
                    yield each.picture, Box(left + 0.1, top, self.widths[x] - 0.2, stretch * self.heights[y])

    @cached_property
    def widths(self) -> list[float]:
        needs = [
            1.5 + max(min(30, width_in_ems(plain_text(each.text))) for each in column)
            for column in zip(*self.rows, strict=True)
        ]
        if drawn := [x for x, each in enumerate(self.rows[-1]) if each.picture]:
            needs[drawn[0]] = _PICTURE_TO_TEXT * (sum(needs) - needs[drawn[0]])
        if self.table.style in ("grid", "matrix") and self.table.header:
            first = (
                self.width * 0.2 if self.table.style == "matrix" else min(self.width * 0.3, needs[0] * self.size / 72)
            )
            needs = [first, *[(self.width - first) / (len(needs) - 1)] * (len(needs) - 1)]
        return [self.width * need / sum(needs) for need in needs]

    @cached_property
    def heights(self) -> list[float]:
        def height(cell: Cell, width: float) -> float:
            text = sum(height_of(line, width - 0.2, size) for line, size in self._lines(cell))
            return max(text + 0.18, 1.5 * self.scale) if cell.below else text + 0.1 + 0.2 * self.scale

        return [max(map(height, row, self.widths)) for row in self.rows]

    def draw(self, shapes: Any, paint: Paint, box: Box) -> Any:
        frame = shapes.add_table(len(self.rows), len(self.widths), *box.in_emu)
        drawn, has_header = frame.table, bool(self.table.header)
        drawn._tbl.tblPr[0].text = NO_STYLE
        drawn.first_row, drawn.horz_banding = has_header, False
        for column, width in zip(drawn.columns, self.widths, strict=True):
            column.width = Inches(width)
        for y, row in enumerate(self.rows):
            drawn.rows[y].height = Inches(self.heights[y] * box.height / sum(self.heights))
            for x, cell in enumerate(row):
                self._cell(drawn.cell(y, x), cell, paint, x, y - 1 if has_header else y)
        return frame

    def _lines(self, cell: Cell) -> list[tuple[Text, float]]:
        return [
            (cell.text, self.size * 2.2 if cell.below else self.size),
            *((as_text(line), self.size * 0.9) for line in cell.below),
        ]

    def _cell(self, target: Any, cell: Cell, paint: Paint, x: int, y: int) -> None:
        """`y` is -1 in the header."""
        ruled = self.table.style in ("plain", "terms")
        muted = y < 0 or cell.tone == "dim" or (x == 0 and self.table.style in ("matrix", "terms"))
        side = PP_ALIGN.RIGHT if x and cell.numeric else PP_ALIGN.LEFT
        for number, (text, size) in enumerate(self._lines(cell)):
            paragraph = target.text_frame.add_paragraph() if number else target.text_frame.paragraphs[0]
            paragraph.alignment = PP_ALIGN.CENTER if x and not ruled else side
            tone = ("" if cell.is_pale else text_tone(cell.tone)) or ("muted" if muted else "ink")
            paint.write(
                paragraph, text if plain_text(text) else as_text(" "), size, tone, bool(cell.below) and not number
            )
        target.vertical_anchor = MSO_ANCHOR.MIDDLE
        width, stroke = (9525, paint.fill("rule")) if ruled else (38100, paint.fill("background"))
        for edge in "B" if ruled else "LRTB":
            target._tc.get_or_add_tcPr().append(
                parse_xml(f'<a:ln{edge} {nsdecls("a")} w="{width}">{stroke}</a:ln{edge}>')
            )
        fill = "marked" if y in self.table.marked else cell.tone
        if fill not in ("", "nowrap"):
            target._tc.get_or_add_tcPr().append(parse_xml(paint.fill(fill, cell.depth)))
