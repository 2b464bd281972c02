"""The deck that the slides go into: ours, or the team's own without its sample slides."""

import io
import re
import zipfile
import zlib
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lxml.etree import XMLSyntaxError
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import PythonPptxError
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from reportgen.errors import InputError, over_limit, refusal
from reportgen.export.colours import team_colours
from reportgen.export.deck.geometry import Box
from reportgen.export.deck.paint import THEME_SLOTS
from reportgen.language.messages import Phrase
from reportgen.model.document import COLOURS
from reportgen.options.settings import Limits, ReportOptions

# Malgun Gothic comes with Windows, and with Office on macOS.
_LATIN_FONT, _KOREAN_FONT = "Arial", "Malgun Gothic"
_WIDTH, _HEIGHT, _MARGIN = 13.333, 7.5, 0.75
_INNER = _WIDTH - 2 * _MARGIN
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
_BODIES = (PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.BODY)
_MARGINAL = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
KICKER = 13  # the index of the line above the title, in our own layouts


@dataclass(frozen=True)
class Template:
    deck: Any
    opening: Any  # layouts
    content: Any
    body: Box
    body_index: int | None  # of the content layout's placeholder
    is_ours: bool


def template_of(settings: ReportOptions) -> Template:
    path = settings.pptx_template
    deck = _our_deck(settings.accent) if path is None else _team_deck(path, settings.limits)
    layouts = [layout for master in deck.slide_masters for layout in master.slide_layouts if _of_type(layout, _TITLES)]
    if not layouts:
        raise refusal("look.no_title_layout", path=path)
    content = max(layouts, key=_fitness_for_content)
    opening = max(
        layouts,
        key=lambda each: (len(_of_type(each, (PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.SUBTITLE))), each is content),
    )
    if body := _largest_body(content):
        return Template(deck, opening, content, Box.of(body), body.placeholder_format.idx, path is None)
    title, height = Box.of(title_of(content)), deck.slide_height / Inches(1)
    top = title.top + title.height + 0.15
    return Template(deck, opening, content, Box(title.left, top, title.width, max(1, 0.9 * height - top)), None, False)


def _of_type(layout: Any, types: tuple[PP_PLACEHOLDER, ...]) -> list[Any]:
    return [each for each in layout.placeholders if each.placeholder_format.type in types]


def title_of(slide_or_layout: Any) -> Any:
    return _of_type(slide_or_layout, _TITLES)[0]


def _largest_body(layout: Any) -> Any:
    upright = (each for each in _of_type(layout, _BODIES) if each.element.ph.get("orient") != "vert")
    return max(upright, key=lambda each: Box.of(each).width * Box.of(each).height, default=None)


def _fitness_for_content(layout: Any) -> tuple[float, ...]:
    """By its placeholders alone: a title above one large body, and little else."""
    body, title = _largest_body(layout), Box.of(title_of(layout))
    others = len(list(layout.placeholders)) - len(_of_type(layout, _MARGINAL))
    if body is None:
        return False, False, -title.top, -others
    box = Box.of(body)
    return (
        box.height > 1.5 * title.height,
        others <= 2,
        round(box.width * box.height, 1),
        body.placeholder_format.type == PP_PLACEHOLDER.OBJECT,
    )


def _team_deck(path: Path, limits: Limits) -> Any:
    try:
        with zipfile.ZipFile(path) as archive, zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
            if sum(each.file_size for each in archive.infolist()) > limits.unpacked_mb * 1e6:
                excess = Phrase("limit.unpacked_more", file=path, size=limits.unpacked_mb)
                raise over_limit(excess, "unpacked_mb", limits.unpacked_mb)
            for name in dict.fromkeys(archive.namelist()):
                data = archive.read(name)
                # A .potx differs from a .pptx in this alone.
                is_types = name == "[Content_Types].xml"
                copy.writestr(
                    name, data.replace(b".template.main+xml", b".presentation.main+xml") if is_types else data
                )
        deck: Any = Presentation(buffer)
    except InputError:
        raise
    except (OSError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, PythonPptxError, XMLSyntaxError) as error:
        cause = error.strerror if isinstance(error, OSError) else Phrase("look.not_powerpoint")
        raise refusal("look.bad_deck", path=path, reason=cause) from None
    for slide in deck.element.xpath("p:sldIdLst/p:sldId"):
        deck.part.drop_rel(slide.rId)
        slide.getparent().remove(slide)
    for slide_list in deck.element.xpath("p:custShowLst | p:extLst/p:ext[*[local-name() = 'sectionLst']]"):
        slide_list.getparent().remove(slide_list)
    for layout in (layout for master in deck.slide_masters for layout in master.slide_layouts):
        _number_placeholders(layout)
    return deck


def _number_placeholders(layout: Any) -> None:
    """A slide's placeholder finds the layout's by its index, and LibreOffice gives several the same one."""
    marks = [each.element.ph for each in layout.placeholders]
    taken, unused = set(), max((mark.idx for mark in marks), default=0) + 1
    for mark in sorted(marks, key=lambda each: each.type not in _TITLES):
        if mark.idx in taken:
            mark.idx, unused = unused, unused + 1
        taken.add(mark.idx)


def _our_deck(accent: str) -> Any:
    """python-pptx's 4:3 default made ours, so that a slide which the presenter adds matches the rest."""
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = Inches(_WIDTH), Inches(_HEIGHT)
    del deck.element.sldSz.attrib["type"]  # it says screen4x3
    opening, content, _, _, _, title_only, *_ = deck.slide_layouts
    for other in [each for each in deck.slide_layouts if each not in (opening, content, title_only)]:
        deck.slide_layouts.remove(other)
    master = deck.slide_master
    boxes = (
        Box(_MARGIN, 0.8, _INNER, 1.05),
        Box(_MARGIN, 1.9, _INNER, 4.95),
        Box(9, 6.95, 2, 0.3),
        Box(_MARGIN, 6.95, 8, 0.3),
        Box(_WIDTH - _MARGIN - 1, 6.95, 1, 0.3),
    )
    for shape, box in zip(master.placeholders, boxes, strict=True):  # title, body, date, footer, number
        box.give_to(shape)
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        shape.element.txBody.bodyPr.set("anchor", "t")
    for style in master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr | .//p:sp[.//p:ph/@type='ftr']//a:lvl1pPr"):
        style.set("algn", "l")
    master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr")[0].attrib.update({"sz": "2800", "b": "1"})
    master.element.xpath("p:txStyles/p:bodyStyle/a:lvl1pPr/a:defRPr")[0].set("sz", "2200")
    ours = team_colours(accent)
    band = "accent1" if ours["band"] == accent else "tx1"
    on_band = "tx1" if ours["on_band"] == COLOURS["ink"] else "bg1"
    _style_opening(opening, on_band)
    _add_band(master, Box(0, 0, _WIDTH, 0.16), band)
    _add_band(opening, Box(0, 0, _WIDTH, _HEIGHT), band)
    for layout, top, colour in ((opening, 2.0, on_band), (content, 0.42, "accent1"), (title_only, 0.42, "accent1")):
        _add_kicker(layout, Box(_MARGIN, top, 10.3, 0.38), colour)
    _set_theme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), accent)
    return deck


def _style_opening(layout: Any, on_band: str) -> None:
    title, subtitle, *_ = layout.placeholders
    Box(_MARGIN, 2.4, _INNER, 1.1).give_to(title)
    Box(_MARGIN, 3.6, _INNER, 3).give_to(subtitle)
    fill = f'<a:solidFill><a:schemeClr val="{on_band}"/></a:solidFill>'
    large = parse_xml(f'<a:lvl1pPr {nsdecls("a")}><a:defRPr sz="4400">{fill}</a:defRPr></a:lvl1pPr>')
    title.element.xpath("p:txBody/a:lstStyle")[0].append(large)
    [style] = subtitle.element.xpath(".//a:lvl1pPr")
    style.set("algn", "l")
    [colour] = style.xpath(".//*[local-name() = 'schemeClr']")
    colour.clear()
    colour.set("val", on_band)


def _add_band(layout: Any, box: Box, colour: str) -> None:
    """Behind everything else."""
    left, top, width, height = box.in_emu
    band = parse_xml(
        f'<p:sp {nsdecls("a", "p")}><p:nvSpPr><p:cNvPr id="21" name="Band"/><p:cNvSpPr/><p:nvPr userDrawn="1"/>'
        f'</p:nvSpPr><p:spPr><a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        f'<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'
        "</p:spPr></p:sp>"
    )
    layout.element.xpath("p:cSld/p:spTree/p:grpSpPr")[0].addnext(band)


def _add_kicker(layout: Any, box: Box, colour: str) -> None:
    left, top, width, height = box.in_emu
    layout.shapes._spTree.insert_element_before(
        parse_xml(
            f'<p:sp {nsdecls("a", "p")}><p:nvSpPr><p:cNvPr id="20" name="Section"/><p:cNvSpPr><a:spLocks noGrp="1"/>'
            f'</p:cNvSpPr><p:nvPr><p:ph type="body" sz="quarter" idx="{KICKER}"/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm>'
            f'<a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/>'
            '<a:lstStyle><a:lvl1pPr marL="0" indent="0"><a:buNone/><a:defRPr sz="1600" b="1"><a:solidFill>'
            f'<a:schemeClr val="{colour}"/></a:solidFill></a:defRPr></a:lvl1pPr></a:lstStyle>'
            "<a:p><a:r><a:t>Section</a:t></a:r></a:p></p:txBody></p:sp>"
        ),
        "p:extLst",
    )


def _set_theme(theme: Any, accent: str) -> None:
    colours = {
        "dk1": COLOURS["ink"],
        "lt1": "#ffffff",
        "dk2": COLOURS["muted"],
        "lt2": COLOURS["faint"],
        "accent1": accent,
    }
    xml = theme.blob.decode().replace('<a:latin typeface="Calibri"', f'<a:latin typeface="{_LATIN_FONT}"')
    xml = xml.replace('<a:ea typeface=""', f'<a:ea typeface="{_KOREAN_FONT}"')
    for slot, colour in (colours | {slot: COLOURS[tone] for tone, slot in THEME_SLOTS.items()}).items():
        xml = re.sub(
            rf"(?s)<a:{slot}>.*?</a:{slot}>", f'<a:{slot}><a:srgbClr val="{colour[1:].upper()}"/></a:{slot}>', xml
        )
    theme._blob = xml.encode()


def copy_marginal(slide: Any, kind: PP_PLACEHOLDER) -> Any:
    """The layout's footer or slide number, which python-pptx does not bring along. None if it has none."""
    for placeholder in _of_type(slide.slide_layout, (kind,))[:1]:
        slide.shapes.clone_placeholder(placeholder)
        shape = slide.shapes[-1]
        for number in placeholder.element.xpath(".//a:fld[@type='slidenum']")[:1]:
            shape.text_frame.paragraphs[0]._p.append(deepcopy(number))
        return shape
    return None


def list_notes_master(deck: Any) -> None:
    """python-pptx relates the notes' master without listing it, and Keynote is reported to need the list."""
    if not deck.element.xpath("p:notesMasterIdLst"):
        relation = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        listed = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{relation}"/></p:notesMasterIdLst>'
        deck.element.xpath("p:sldMasterIdLst")[0].addnext(parse_xml(listed))
