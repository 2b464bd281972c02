"""Blocks as PowerPoint's own text boxes, tables and pictures. It lays nothing out, so heights are estimated here."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt

from reportgen.charts.render import render
from reportgen.model.document import (
    COLOURS,
    DARK_TONES,
    Block,
    Bullets,
    Callout,
    Card,
    Cell,
    Chart,
    Paragraph,
    Table,
    Text,
    as_text,
    plain_text,
    width_in_ems,
)

# Malgun Gothic comes with Windows, and with Office on macOS.
LATIN_FONT, KOREAN_FONT = "Arial", "Malgun Gothic"
_SIZES = {"body": 23, "note": 15, "formula": 26, "big": 60, "label": 22}
_FILLS = {
    "best": COLOURS["caught"],
    "tied": "#c5e0ee",
    "rest": COLOURS["faint"],
    "dim": COLOURS["faint"],
    "confused": "#f8e3de",
}
_MARKED, _NO_STYLE = "#e8f2f8", "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_GAP, _LEADING = 0.14, 1.3


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    def below(self, drop: float) -> "Box":
        return replace(self, top=self.top + drop)

    @property
    def in_emu(self) -> tuple[int, ...]:
        return tuple(Inches(each) for each in (self.left, self.top, self.width, self.height))


def lines_needed(text: str, width: float, size: float) -> int:
    return sum(max(1, math.ceil(width_in_ems(line) * size / 72 / width)) for line in text.split("\n"))


def _height(text: Text, width: float, size: float) -> float:
    return lines_needed(plain_text(text), width, size) * size * _LEADING / 72


class Shapes:
    def __init__(self, slide: Any, lang: str) -> None:
        self._shapes, self._lang = slide.shapes, "ko-KR" if lang == "ko" else "en-GB"

    def column(self, blocks: Sequence[Block], box: Box) -> None:
        """One below another, in the largest type at which they fit."""
        for scale in (1 - 0.05 * step for step in range(13)):
            heights = [self._block(block, box, scale, draw=False) for block in blocks]
            if sum(heights) + _GAP * (len(blocks) - 1) <= box.height:
                break
        for block, height in zip(blocks, heights, strict=True):
            self._block(block, replace(box, height=height), scale, draw=True)
            box = box.below(height + _GAP)

    def write(self, paragraph: Any, text: Text, size: float, colour: str, bold: bool = False) -> None:
        paragraph.font.size = Pt(size)
        paragraph._p.get_or_add_pPr().attrib.update({"eaLnBrk": "1", "latinLnBrk": "0"})
        for span in text:
            run = paragraph.add_run()
            run.text, run.font.size, run.font.bold = (
                " ".join(span.text.split("\n")),
                Pt(size),
                bold or span.style == "strong",
            )
            run.font.color.rgb = _rgb(colour)
            run.font._element.set("lang", self._lang)
            run.font._element.append(parse_xml(f'<a:ea {nsdecls("a")} typeface="{KOREAN_FONT}"/>'))

    def label(self, box: Box, text: Text, size: float, colour: str, bold: bool = False) -> None:
        if plain_text(text):
            self.write(self._frame(box).paragraphs[0], text, size, colour, bold)

    def slide_number(self, box: Box, number: int) -> None:
        paragraph = self._frame(box).paragraphs[0]
        paragraph.alignment = PP_ALIGN.RIGHT
        field = f'<a:fld {nsdecls("a")} id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum">'
        paragraph._p.append(parse_xml(f'{field}<a:rPr sz="1100"/><a:t>{number}</a:t></a:fld>'))

    def picture(self, png: bytes, alt: str, left: float, top: float, height: float) -> Any:
        picture = self._shapes.add_picture(io.BytesIO(png), Inches(left), Inches(top), height=Inches(height))
        picture._element.nvPicPr.cNvPr.set("descr", alt)
        return picture

    def _frame(self, box: Box) -> Any:
        frame = self._shapes.add_textbox(*box.in_emu).text_frame
        frame.word_wrap = True
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        return frame

    def _block(self, block: Block, box: Box, scale: float, draw: bool) -> float:
        """Its height. It is placed only with `draw`."""
        match block:
            case Paragraph(text, style):
                colour = COLOURS["muted" if style == "note" else "caught" if style == "big" else "ink"]
                if draw:
                    self.label(box, text, _SIZES[style] * scale, colour, style in ("formula", "big", "label"))
                return _height(text, box.width, _SIZES[style] * scale)
            case Bullets(items):
                if draw:
                    self._bullets(items, box, _SIZES["body"] * scale)
                return sum(_height(item, box.width - 0.35, _SIZES["body"] * scale) + 0.17 for item in items)
            case Callout(headline, text):
                return self._stack((Paragraph(headline, "note"), Paragraph(text)), box, scale, draw, rule=True)
            case Card():
                return self._card(block, box, scale * min(1, box.width / 3.4), draw)
            case Chart(alt=alt, size=(width, height)):
                if draw:
                    self.picture(render(block, "png", dpi=400)[0], alt, box.left, box.top, box.height)
                return box.width * scale * height / width
            case Table():
                return self._table(block, box, scale, draw)
        raise TypeError(f"a slide cannot hold {type(block).__name__}")

    def _card(self, card: Card, box: Box, scale: float, draw: bool) -> float:
        value = Paragraph(as_text(card.value), "formula" if card.in_words else "big")
        # The label stands at the foot of room for two lines, so that figures side by side stay level.
        size = _SIZES["label"] * scale
        room = max(2 * size * _LEADING / 72, _height(card.label, box.width, size))
        above = room + 0.1 + self._stack((value,), box.below(room), scale, draw)
        if draw:
            frame = self._frame(replace(box, height=room))
            frame.vertical_anchor = MSO_ANCHOR.BOTTOM
            self.write(frame.paragraphs[0], card.label, size, COLOURS["ink"], bold=True)
            bar = replace(box.below(above), height=0.18)
            self._rectangle(bar, COLOURS["faint"])
            self._rectangle(replace(bar, width=bar.width * card.percent / 100), COLOURS[card.tone])
        return above + 0.35 + self._stack((Paragraph(card.caption),), box.below(above + 0.35), scale, draw)

    def _rectangle(self, box: Box, colour: str) -> None:
        shape = self._shapes.add_shape(MSO_SHAPE.RECTANGLE, *box.in_emu)
        shape.fill.solid()
        shape.fill.fore_color.rgb = _rgb(colour)
        shape._element.remove(shape._element.xpath("p:style")[0])  # the theme's outline and shadow

    def _stack(self, blocks: Sequence[Block], box: Box, scale: float, draw: bool, rule: bool = False) -> float:
        if rule and draw:
            self._rectangle(replace(box, width=0.05), COLOURS["muted"])
        indent = 0.25 if rule else 0
        inner, used = replace(box, left=box.left + indent, width=box.width - indent), 0.0
        for block in blocks:
            height = self._block(block, inner, scale, draw=False)
            used += self._block(block, replace(inner, top=box.top + used, height=height), scale, draw)
        return used

    def _bullets(self, items: Sequence[Text], box: Box, size: float) -> None:
        frame = self._frame(box)
        for number, item in enumerate(items):
            paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
            paragraph.space_after = Pt(12)
            properties = paragraph._p.get_or_add_pPr()
            properties.attrib.update({"marL": str(Inches(0.35)), "indent": str(-Inches(0.35))})
            properties.append(parse_xml(f'<a:buChar {nsdecls("a")} char="•"/>'))
            self.write(paragraph, item, size, COLOURS["ink"])

    def _table(self, table: Table, box: Box, scale: float, draw: bool) -> float:
        rows = [*([table.header] if table.header else []), *table.rows]
        size, is_matrix = (16 if table.style == "matrix" else 19) * scale, table.style == "matrix"
        needs = [1.5 + max(min(30, width_in_ems(plain_text(row[x].text))) for row in rows) for x in range(len(rows[0]))]
        if table.style != "plain":
            first = box.width * 0.2 if is_matrix else min(box.width * 0.3, needs[0] * size / 72)
            needs = [first, *[(box.width - first) / (len(needs) - 1)] * (len(needs) - 1)]
        widths = [box.width * need / sum(needs) for need in needs]

        def height(cell: Cell, width: float) -> float:
            below = sum(_height(as_text(line), width - 0.2, size * 0.9) for line in cell.below)
            own = _height(cell.text, width - 0.2, size * 2.2 if cell.below else size) + below + 0.18
            return max(own, 1.75 * scale) if cell.below else own

        heights = [max(map(height, row, widths)) for row in rows]
        if draw:
            shape = self._shapes.add_table(len(rows), len(widths), *box.in_emu).table
            shape._tbl.tblPr[0].text = _NO_STYLE
            shape.first_row, shape.horz_banding = bool(table.header), False
            for column, width in zip(shape.columns, widths, strict=True):
                column.width = Inches(width)
            for y, row in enumerate(rows):
                shape.rows[y].height = Inches(heights[y])
                for x, cell in enumerate(row):
                    self._cell(shape.cell(y, x), cell, table, (x, y - bool(table.header)), size)
        return sum(heights)

    def _cell(self, target: Any, cell: Cell, table: Table, at: tuple[int, int], size: float) -> None:
        x, y = at
        muted = y < 0 or cell.tone == "dim" or (x == 0 and table.style == "matrix")
        colour = "#ffffff" if cell.tone in DARK_TONES else COLOURS["muted" if muted else "ink"]
        if x and table.style != "plain":
            side = PP_ALIGN.CENTER
        else:
            side = PP_ALIGN.RIGHT if x and cell.numeric else PP_ALIGN.LEFT
        lines = [(cell.text, size * 2.2 if cell.below else size), *((as_text(line), size * 0.9) for line in cell.below)]
        for number, (text, points) in enumerate(lines):
            paragraph = target.text_frame.add_paragraph() if number else target.text_frame.paragraphs[0]
            paragraph.alignment = side
            self.write(
                paragraph, text if plain_text(text) else as_text(" "), points, colour, bool(cell.below) and not number
            )
        target.vertical_anchor = MSO_ANCHOR.MIDDLE
        edges = ("B",) if table.style == "plain" else ("L", "R", "T", "B")
        line = (9525, COLOURS["rule"][1:]) if table.style == "plain" else (38100, "ffffff")
        for edge in edges:
            paint = f'<a:solidFill><a:srgbClr val="{line[1]}"/></a:solidFill>'
            stroke = f'<a:ln{edge} {nsdecls("a")} w="{line[0]}">{paint}</a:ln{edge}>'
            target._tc.get_or_add_tcPr().append(parse_xml(stroke))
        if fill := _FILLS.get(cell.tone) or COLOURS.get(cell.tone) or (_MARKED if y in table.marked else ""):
            target.fill.solid()
            target.fill.fore_color.rgb = _rgb(fill)


def _rgb(colour: str) -> Any:
    return RGBColor(*bytes.fromhex(colour[1:]))  # type: ignore[no-untyped-call]
