"""Colours and text by reference to the theme, so that a change to the theme reaches every slide."""

from dataclasses import dataclass
from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from reportgen.language.text import Text
from reportgen.model.document import COLOURS, DARK_TONES

# Where our own theme keeps them.
THEME_SLOTS = {
    "caught": "accent2",
    "missed": "accent3",
    "false_alarm": "accent4",
    "passed": "accent5",
    "unanswered": "accent6",
}
# Tints are see-through, so that they suit a dark template as they do a light one.
_TINTS = {
    "muted": ("ink", 72),
    "rule": ("ink", 18),
    "faint": ("ink", 7),
    "rest": ("ink", 7),
    "dim": ("ink", 7),
    "tied": ("caught", 26),
    "marked": ("caught", 12),
    "confused": ("missed", 22),
}
_OF_ANY_THEME = {"ink": "tx1", "background": "bg1", "accent": "accent1", "on_dark": "bg1", "on_light": "tx1"}


@dataclass(frozen=True)
class Paint:
    lang: str
    own_theme: bool  # a team's theme has no place for the outcomes, which keep their colours

    def fill(self, tone: str, depth: float | None = None) -> str:
        """A solidFill element."""
        base, opacity = _TINTS.get(tone, ("caught" if tone == "best" else tone, 100))
        opacity = opacity if depth is None else round(100 * depth)
        slot = _OF_ANY_THEME.get(base) or (THEME_SLOTS[base] if self.own_theme else "")
        tag, value = ("schemeClr", slot) if slot else ("srgbClr", COLOURS[base][1:].upper())
        if base in ("on_dark", "on_light") and not self.own_theme:
            tag, value = "srgbClr", "FFFFFF" if base == "on_dark" else COLOURS["ink"][1:].upper()
        if tone == "muted" and self.own_theme:
            value, opacity = "tx2", 100
        if tone == "rule" and self.own_theme:
            value, opacity = THEME_SLOTS["passed"], 100  # LibreOffice draws a see-through line in full
        alpha = f'<a:alpha val="{opacity}000"/>' if opacity < 100 else ""
        return f'<a:solidFill {nsdecls("a")}><a:{tag} val="{value}">{alpha}</a:{tag}></a:solidFill>'

    def apply(self, fill: Any, tone: str) -> None:
        """To one of python-pptx's fills, which knows where in its parent the element belongs."""
        fill.solid()
        element = fill._xPr.eg_fillProperties
        element.getparent().replace(element, parse_xml(self.fill(tone)))

    def write(self, paragraph: Any, text: Text, size: float | None = None, tone: str = "", bold: bool = False) -> None:
        """What is not given is inherited from the layout."""
        paragraph._p.get_or_add_pPr().attrib.update({"eaLnBrk": "1", "latinLnBrk": "0"})
        for span in (each for each in text if each.style != "on_screen"):
            run = paragraph.add_run()
            run.text = f"({span.text})" if span.style == "role" else span.text.replace("\n", " ")
            run.font._element.set("lang", "ko-KR" if self.lang == "ko" else "en-GB")
            if size:
                run.font.size = Pt(round(2 * size) / 2)
            if span.style == "marked":
                run.font.underline = True
            if bold or span.style in ("strong", "marked"):
                run.font.bold = True
            if colour := span.style if span.style in COLOURS else tone:
                self.apply(run.font.fill, colour)


def text_tone(fill: str) -> str:
    """What can be read on this fill."""
    if fill in ("ink", "muted"):
        return "background"
    if fill in DARK_TONES:
        return "on_dark"
    return "on_light" if fill in THEME_SLOTS else ""
