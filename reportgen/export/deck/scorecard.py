"""The scorecard as PowerPoint's own table, with a bar under each figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pptx.enum.text import MSO_ANCHOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from reportgen.export.deck.geometry import Box, height_of
from reportgen.export.deck.paint import Paint
from reportgen.export.deck.tables import NO_STYLE
from reportgen.language.text import Span, Text, as_text, plain_text, spaced
from reportgen.model.document import Scorecard

_SMALL, _BODY, _LARGE, _BAR, _PADDING = 13, 18, 24, 0.09, 0.1


@dataclass(frozen=True)
class SizedScorecard:
    card: Scorecard
    width: float
    scale: float

    @property
    def widths(self) -> list[float]:
        count = len(self.card.columns)
        first = self.width * (0.34 if count < 3 else 0.28)
        return [first, *[(self.width - first) / count] * count]

    @property
    def heights(self) -> list[float]:
        """With room to spare, since the bars would slip if PowerPoint had to make a row taller."""
        first, other = (width - 2 * _PADDING for width in self.widths[:2])
        small, body, large = (size * self.scale for size in (_SMALL, _BODY, _LARGE))
        heights = [
            max(
                height_of(each.role or as_text(" "), other, small) + height_of(each.name, other, body)
                for each in self.card.columns
            )
        ]
        for row in self.card.rows:
            title = height_of(row.question, first, body) + height_of(row.term, first, small)
            # A value is about twice as wide as the same characters in the size of its detail.
            lines = max(height_of(spaced(each.value, each.value, each.detail), other, small) for each in row.figures)
            heights.append(max(title, lines + (large - small) / 60 + 2 * _BAR))
        return [height + 0.08 for height in heights]

    def draw(self, shapes: Any, paint: Paint, box: Box, rectangle: Callable[[Box, str], Any]) -> Any:
        heights = [height * box.height / sum(self.heights) for height in self.heights]
        frame = shapes.add_table(len(heights), len(self.widths), *box.in_emu)
        table = frame.table
        table._tbl.tblPr[0].text = NO_STYLE
        table.horz_banding = False
        for column, width in zip(table.columns, self.widths, strict=True):
            column.width = Inches(width)
        for row, height in zip(table.rows, heights, strict=True):
            row.height = Inches(height)

        self._write(table.cell(0, 0), paint, [[(self.card.corner, _SMALL, "muted", False)]])
        for x, column in enumerate(self.card.columns, 1):
            tone = "accent" if column.is_chosen else "ink"
            lines = [
                [(column.role, _SMALL, "accent" if column.is_chosen else "muted", False)],
                [(column.name, _BODY, tone, True)],
            ]
            self._write(table.cell(0, x), paint, lines)
        for y, row in enumerate(self.card.rows, 1):
            self._write(
                table.cell(y, 0), paint, [[(row.question, _BODY, "ink", False)], [(row.term, _SMALL, "muted", False)]]
            )
            for x, figure in enumerate(row.figures, 1):
                line = [(figure.value, _LARGE, "ink", True), ((Span("  "), *figure.detail), _SMALL, "muted", False)]
                self._write(table.cell(y, x), paint, [line], 2 * _BAR if figure.percent is not None else 0)
                if figure.percent is not None:
                    left, top = box.left + sum(self.widths[:x]) + _PADDING, box.top + sum(heights[: y + 1]) - 2 * _BAR
                    bar = Box(left, top, self.widths[x] - 3 * _PADDING, _BAR)
                    rectangle(bar, "faint")
                    rectangle(replace(bar, width=bar.width * figure.percent / 100), figure.tone)
                    if row.target is not None:
                        rectangle(Box(left + bar.width * row.target / 100, top - 0.04, 0.03, _BAR + 0.08), "ink")
        return frame

    def _write(self, cell: Any, paint: Paint, lines: list[list[tuple[Text, int, str, bool]]], below: float = 0) -> None:
        """Each line is runs of text, each with its size, its tone and whether it is bold."""
        for number, line in enumerate(lines):
            paragraph = cell.text_frame.add_paragraph() if number else cell.text_frame.paragraphs[0]
            for text, size, tone, is_bold in line:
                paint.write(paragraph, text if plain_text(text) else as_text(" "), size * self.scale, tone, is_bold)
        cell.vertical_anchor, cell.margin_top, cell.margin_bottom = MSO_ANCHOR.MIDDLE, 0, Inches(below)
        cell._tc.get_or_add_tcPr().append(parse_xml(f'<a:lnB {nsdecls("a")} w="9525">{paint.fill("rule")}</a:lnB>'))
