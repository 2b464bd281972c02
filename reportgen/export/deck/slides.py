"""The document's slides into the deck."""

import datetime as dt
import io
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR
from pptx.util import Inches

from reportgen.export.deck.blocks import Body
from reportgen.export.deck.geometry import Box, height_of
from reportgen.export.deck.paint import Paint
from reportgen.export.deck.shapes import Shapes
from reportgen.export.deck.template import KICKER, Template, copy_marginal, list_notes_master, template_of, title_of
from reportgen.export.logo import read_logo
from reportgen.language.text import Text, as_text, plain_text, spaced
from reportgen.model.document import Document, Paragraph, Slide
from reportgen.options.settings import ReportOptions

_SMALLEST_SHARED_TITLE, _LONG_TAKEAWAY = 24, 150


def write_deck(document: Document, settings: ReportOptions) -> bytes:
    template = template_of(settings)
    deck, paint = template.deck, Paint(document.lang, template.is_ours)
    logo = read_logo(settings.logo) if settings.logo else None
    heading = title_of(template.content)
    sizes = (_fitted_size(heading, _lines(each.title), "titleStyle") for each in document.slides if not each.opening)
    title_size = max(min(sizes), _SMALLEST_SHARED_TITLE)  # one size for the talk, unless a title is very long
    for content in document.slides:
        slide = deck.slides.add_slide(template.opening if content.opening else template.content)
        body = _fill(slide, content, template, paint, math.inf if content.opening else title_size)
        _marginals(slide, document.footer, template, paint)
        if logo:
            picture = body.picture(logo, document.logo_label, 0, 0.3, height=0.45)
            picture.left = Inches(template.body.left + template.body.width) - picture.width
        _notes(slide, "\n".join(plain_text(note) for note in content.notes))
    list_notes_master(deck)
    properties = deck.core_properties
    properties.title, properties.author, properties.last_modified_by = document.title[:255], document.author[:255], ""
    properties.comments, properties.language = "", document.lang
    properties.created = properties.modified = dt.datetime.combine(document.date, dt.time())
    buffer = io.BytesIO()
    deck.save(buffer)
    return buffer.getvalue()


def _fill(slide: Any, content: Slide, template: Template, paint: Paint, title_size: float) -> Body:
    unused = {each.placeholder_format.idx: each for each in slide.placeholders}
    title = title_of(slide)
    _write_fitted(unused.pop(title.placeholder_format.idx), _lines(content.title), paint, "titleStyle", title_size)
    lines = [as_text(content.kicker)]
    if template.is_ours:
        _write_fitted(unused.pop(KICKER), [lines.pop()], paint, "bodyStyle")
    subtitle = next((each for each in unused.values() if each.has_text_frame), None) if content.opening else None
    body = Body(slide, paint, None if content.opening else unused.pop(template.body_index, None))
    if not content.opening:
        body.fill(content, _above_takeaway(Shapes(slide.shapes, paint), content.takeaway, template))
    else:
        lines = [*(block.text for block in content.columns[0] if isinstance(block, Paragraph)), *lines]
        if subtitle is not None:
            _write_fitted(unused.pop(subtitle.placeholder_format.idx), lines, paint, "bodyStyle")
        else:
            above = Box.of(title)
            Shapes(slide.shapes, paint).label(replace(above.below(above.height + 0.1), height=1), spaced(*lines), 16)
    for shape in unused.values():
        shape.element.getparent().remove(shape.element)
    return body


def _lines(title: Text) -> list[Text]:
    return [as_text(line) for line in plain_text(title).split("\n")]


def _above_takeaway(shapes: Shapes, takeaway: Text, template: Template) -> Box:
    """Draws the band along the bottom, and gives the room that is left. In a team's template it stays in the body."""
    body = template.body
    if not takeaway:
        return body
    size = (20 if len(plain_text(takeaway)) <= _LONG_TAKEAWAY else 16) * min(1, (body.width / 11.8) ** 0.6)
    height = min(height_of(takeaway, body.width - 0.3, size) + 0.35, body.height / 2)
    band = replace(body.below(body.height - height), height=height)
    if template.is_ours:
        whole = Box(
            0, band.top, template.deck.slide_width / Inches(1), template.deck.slide_height / Inches(1) - band.top
        )
        shapes.rectangle(whole, "faint")
    else:
        shapes.rectangle(band, "faint")
        band = replace(band, left=band.left + 0.15, width=band.width - 0.3)
    shapes.label(band, takeaway, size).vertical_anchor = MSO_ANCHOR.MIDDLE
    return replace(body, height=body.height - height - 0.1)


def _write_fitted(shape: Any, lines: Sequence[Text], paint: Paint, style: str, largest: float = math.inf) -> None:
    """In the layout's own size, unless that would run out of the placeholder."""
    of_layout = shape.part.slide_layout.placeholders.get(shape.placeholder_format.idx)
    size = min(largest, _fitted_size(of_layout, lines, style))
    for number, line in enumerate(lines):
        paragraph = shape.text_frame.add_paragraph() if number else shape.text_frame.paragraphs[0]
        paint.write(paragraph, line, None if size == _usual_size(of_layout, style) else size)


def _usual_size(placeholder: Any, style: str) -> float:
    """Of a layout's placeholder."""
    inherited = placeholder.element.xpath(".//a:lvl1pPr/a:defRPr/@sz | .//a:rPr/@sz")
    inherited += placeholder.part.slide_master.element.xpath(f"p:txStyles/p:{style}/a:lvl1pPr/a:defRPr/@sz")
    return int(inherited[0]) / 100 if inherited else 44


def _fitted_size(placeholder: Any, lines: Sequence[Text], style: str) -> float:
    size, box = _usual_size(placeholder, style), Box.of(placeholder)
    while size > 10 and sum(height_of(line, box.width - 0.2, 1.05 * size) for line in lines) > box.height + 0.02:
        size -= 1
    return size


def _marginals(slide: Any, footer: str, template: Template, paint: Paint) -> None:
    copy_marginal(slide, PP_PLACEHOLDER.SLIDE_NUMBER)
    if not footer:
        return
    if shape := copy_marginal(slide, PP_PLACEHOLDER.FOOTER):
        paint.write(shape.text_frame.paragraphs[0], as_text(footer))
    else:
        top = min(template.body.top + template.body.height, template.deck.slide_height / Inches(1) - 0.25)
        Shapes(slide.shapes, paint).label(replace(template.body, top=top, height=0.22), as_text(footer), 10, "muted")


def _notes(slide: Any, text: str) -> None:
    """A template's notes master can lack the placeholder for them."""
    notes = slide.notes_slide
    if notes.notes_text_frame is None:
        notes.shapes._spTree.add_placeholder(100, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", 1)
    notes.notes_text_frame.text = text
