"""slides.pptx: the talk, for people who will edit it."""

import datetime as dt
import io
import re
from typing import Any

from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Inches

from reportgen.export.deck_shapes import KOREAN_FONT, LATIN_FONT, Box, Shapes, lines_needed
from reportgen.export.logo import read_logo
from reportgen.model.document import COLOURS, Card, Document, Slide, as_text, plain_text, width_in_ems
from reportgen.options.settings import ReportOptions

_WIDTH, _HEIGHT, _MARGIN, _GUTTER = 13.333, 7.5, 0.75, 0.5
_TITLE, _BODY = Box(_MARGIN, 0.8, _WIDTH - 2 * _MARGIN, 1.15), Box(_MARGIN, 2.05, _WIDTH - 2 * _MARGIN, 4.8)
_TITLE_ONLY = 5


def write_deck(document: Document, settings: ReportOptions) -> bytes:
    deck: Any = Presentation()
    layout = _prepare(deck, settings.accent)
    logo = read_logo(settings.logo) if settings.logo else None
    for number, content in enumerate(document.slides, 1):
        slide = deck.slides.add_slide(layout)
        shapes = Shapes(slide, document.lang)
        _fill(slide, shapes, content, settings.accent)
        shapes.label(Box(_MARGIN, 6.95, 10, 0.3), as_text(document.footer), 11, COLOURS["muted"])
        shapes.slide_number(Box(_WIDTH - _MARGIN - 1, 6.95, 1, 0.3), number)
        if logo:
            picture = shapes.picture(logo, document.logo_label, 0, 0.3, height=0.45)
            picture.left = Inches(_WIDTH - _MARGIN) - picture.width
        slide.notes_slide.notes_text_frame.text = "\n".join(plain_text(note) for note in content.notes)
    properties = deck.core_properties
    properties.title, properties.author, properties.last_modified_by = document.title[:255], document.author[:255], ""
    properties.comments, properties.language = "", document.lang
    properties.created = properties.modified = dt.datetime.combine(document.date, dt.time())
    buffer = io.BytesIO()
    deck.save(buffer)
    return buffer.getvalue()


def _prepare(deck: Any, accent: str) -> Any:
    """Make the default 4:3 template ours, so that a slide which the presenter adds matches the rest."""
    deck.slide_width, deck.slide_height = Inches(_WIDTH), Inches(_HEIGHT)
    layout = deck.slide_layouts[_TITLE_ONLY]
    for other in [each for each in deck.slide_layouts if each.name not in (layout.name, "Title and Content")]:
        deck.slide_layouts.remove(other)
    for shape in deck.slide_master.placeholders:
        shape.left, shape.width = int(shape.left * _WIDTH / 10), int(shape.width * _WIDTH / 10)
    title, body = list(deck.slide_master.placeholders)[:2]
    title.left, title.top, title.width, title.height = _TITLE.in_emu
    body.left, body.top, body.width, body.height = _BODY.in_emu
    title.text_frame.vertical_anchor, title.text_frame.margin_left = MSO_ANCHOR.TOP, 0
    [style] = deck.slide_master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    style.set("algn", "l")
    style[-1].attrib.update({"sz": "3000", "b": "1"})

    theme = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = theme.blob.decode().replace('<a:latin typeface="Calibri"', f'<a:latin typeface="{LATIN_FONT}"')
    xml = xml.replace('<a:ea typeface=""', f'<a:ea typeface="{KOREAN_FONT}"')
    theme._blob = re.sub(r'(<a:accent1>\s*<a:srgbClr val=")\w+', rf"\g<1>{accent[1:]}", xml).encode()
    return layout


def _fill(slide: Any, shapes: Shapes, content: Slide, accent: str) -> None:
    title, drop = slide.shapes.title, 1.6 if content.opening else 0
    sizes = (44, 36, 30, 24, 18) if content.opening else (30, 27, 24, 21, 18)
    size = next((s for s in sizes if lines_needed(plain_text(content.title), _TITLE.width, s * 1.08) <= 2), sizes[-1])
    shapes.write(title.text_frame.paragraphs[0], content.title, size, COLOURS["ink"], bold=True)
    title.text_frame.paragraphs[0].alignment = PP_ALIGN.LEFT
    body = _BODY
    if content.opening:
        title.left, title.top, title.width, title.height = Box(_MARGIN, _TITLE.top + drop, _TITLE.width, 1.6).in_emu
        body = Box(_MARGIN, 4.2, _BODY.width, 2.6)
    kicker_size = min(16, 72 * 10 / (width_in_ems(content.kicker) or 1))
    shapes.label(Box(_MARGIN, 0.45 + drop, 10.3, 0.35), as_text(content.kicker), kicker_size, accent, bold=True)
    count = len(content.columns)
    shares = (0.62, 0.38) if count == 2 and not isinstance(content.columns[0][0], Card) else (1 / count,) * count
    left = body.left
    for share, blocks in zip(shares, content.columns, strict=True):
        width = share * (body.width - _GUTTER * (count - 1))
        shapes.column(blocks, Box(left, body.top, width, body.height))
        left += width + _GUTTER
