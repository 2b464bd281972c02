"""Blocks as PowerPoint's own text, tables and charts, inside the body's area."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pptx.enum.text import MSO_AUTO_SIZE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt

from reportgen.charts.render import render
from reportgen.export.deck.charts import Charts
from reportgen.export.deck.geometry import Box, height_of
from reportgen.export.deck.paint import Paint
from reportgen.export.deck.shapes import Shapes
from reportgen.export.deck.tables import SizedTable
from reportgen.model.document import (
    Block,
    Bullets,
    Chart,
    Dots,
    Figures,
    LargeBars,
    NextSteps,
    Paragraph,
    Slide,
    Table,
)

_SIZES = {"body": 22, "note": 16, "formula": 26, "big": 56, "label": 20}
_GAP, _GUTTER, _FULL_WIDTH, _TABLE_STRETCH = 0.14, 0.45, 11.8, 0.7


class Body:
    """Fills one slide. The first list, table or chart takes the place of the layout's own placeholder."""

    def __init__(self, slide: Any, paint: Paint, placeholder: Any) -> None:
        self._shapes, self._paint, self._placeholder = slide.shapes, paint, placeholder

    def fill(self, content: Slide, area: Box) -> None:
        """In the largest type at which everything fits."""
        count = len(content.columns)
        shares = (1 / count,) * count if content.is_even else (0.62, 0.38)
        widths = [share * (area.width - _GUTTER * (count - 1)) for share in shares]
        for step in range(14):
            scale = min(1, (area.width / _FULL_WIDTH) ** 0.6) * (1 - 0.05 * step)
            tallest = max(
                self._height(blocks, width, scale) for blocks, width in zip(content.columns, widths, strict=True)
            )
            footing = self._height(content.footing, area.width, scale)
            if tallest + footing <= area.height:
                break
        left = area.left
        for blocks, width in zip(content.columns, widths, strict=True):
            self._stack(blocks, Box(left, area.top, width, area.height - footing), scale)
            left += width + _GUTTER
        self._stack(content.footing, replace(area.below(area.height - footing + _GAP), height=footing), scale)
        if self._placeholder is not None:
            self._placeholder.element.getparent().remove(self._placeholder.element)

    def picture(self, png: bytes, alt: str, left: float, top: float, height: float) -> Any:
        picture = self._shapes.add_picture(io.BytesIO(png), Inches(left), Inches(top), height=Inches(height))
        picture._element.nvPicPr.cNvPr.set("descr", alt)
        return picture

    def _height(self, blocks: Sequence[Block], width: float, scale: float) -> float:
        return sum(self._height_of(block, width, scale) + _GAP for block in blocks)

    def _height_of(self, block: Block, width: float, scale: float) -> float:
        body = _SIZES["body"] * scale
        match block:
            case Paragraph(text, style):
                return height_of(text, width, _SIZES[style] * scale)
            case Bullets(items):
                return 0.1 + sum(height_of(item, width - 0.7, body) + 0.25 * scale for item in items)
            case Figures() | LargeBars() | NextSteps():
                return Shapes(self._shapes, self._paint, scale).height_of(block, width)
            case Chart(size=(across, down)):
                return min(width, _FULL_WIDTH * scale) * down / across
            case Table():
                return sum(SizedTable(block, width, scale).heights)
        raise TypeError(f"a slide cannot hold {type(block).__name__}")

    def _stack(self, blocks: Sequence[Block], box: Box, scale: float) -> None:
        spare = max(0, box.height - self._height(blocks, box.width, scale))
        if not any(isinstance(each, Table | Chart) for each in blocks):  # nothing stretches, so it stands in the middle
            box = box.below(spare / 2)
        for block in blocks:
            height = self._height_of(block, box.width, scale)
            if isinstance(block, Chart) and not isinstance(block.plot, Dots):
                height, spare = height + min(spare, 1.5 * height), 0
            elif isinstance(block, Table):
                added = min(spare, _TABLE_STRETCH * height)
                height, spare = height + added, spare - added
            self._draw(block, replace(box, height=height), scale)
            box = box.below(height + _GAP)

    def _draw(self, block: Block, box: Box, scale: float) -> None:
        charts, shapes = Charts(self._shapes, self._paint, box, 15 * scale), Shapes(self._shapes, self._paint, scale)
        match block:
            case Figures() | LargeBars() | NextSteps():
                shapes.draw(block, box)
            case Paragraph(text, style):
                shapes.label(
                    box,
                    text,
                    _SIZES[style] * scale,
                    "muted" if style == "note" else "ink",
                    style in ("formula", "big", "label"),
                )
            case Bullets():
                self._list(block, box, scale)
            case Chart() if frame := charts.native(block.plot):
                self._adopt(frame, block.alt)
            case Chart():
                self.picture(render(block, "png", dpi=300)[0], block.alt, box.left, box.top, box.height)
            case Table():
                table = SizedTable(block, box.width, scale)
                self._adopt(table.draw(self._shapes, self._paint, box))
                for picture, place in table.pictures(box):
                    shapes.in_a_cell(picture, place)

    def _adopt(self, frame: Any, alt: str = "") -> None:
        if alt:
            frame.element.xpath(".//p:cNvPr")[0].set("descr", alt)
        if self._placeholder is not None and self._placeholder.element.ph.get("type") in (None, "obj"):
            frame.element.xpath("p:nvGraphicFramePr/p:nvPr")[0].insert(0, self._placeholder.element.ph)
            self._placeholder.element.getparent().remove(self._placeholder.element)
            self._placeholder = None

    def _list(self, bullets: Bullets, box: Box, scale: float) -> None:
        shape, self._placeholder = self._placeholder or self._shapes.add_textbox(*box.in_emu), None
        box.give_to(shape)
        frame = shape.text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        for number, item in enumerate(bullets.items):
            paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
            paragraph.space_before, paragraph.space_after = Pt(0), Pt(round(18 * scale))
            properties = paragraph._p.get_or_add_pPr()
            properties.attrib.update({"marL": str(Inches(0.5)), "indent": str(-Inches(0.5))})
            for element in ('buFont typeface="+mj-lt"', 'buChar char="•"'):
                properties.append(parse_xml(f"<a:{element} {nsdecls('a')}/>"))
            self._paint.write(paragraph, item, _SIZES["body"] * scale)
