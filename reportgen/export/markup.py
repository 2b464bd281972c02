"""A document as HTML, from the templates. The PDF, the slides and report.html all start here."""

import base64
import mimetypes
import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Literal

from jinja2 import FileSystemLoader, StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from reportgen.charts.fonts import FAMILIES, fonts, subset
from reportgen.errors import refusal
from reportgen.export.colours import mixed, team_colours
from reportgen.export.links import address_of
from reportgen.export.logo import read_logo
from reportgen.language.messages import Phrase
from reportgen.language.text import Text, as_text, plain_text
from reportgen.model.document import COLOURS, Cell, Chart, Document, Section, Slide, parts_of
from reportgen.options.settings import ReportOptions

Medium = Literal["report", "slides", "web"]

_TAGS = {"strong": "strong", "added": "ins", "removed": "del"}
# WeasyPrint has no `word-break: keep-all`. A word joiner beside each syllable keeps Korean words whole instead.
_BESIDE_HANGUL = re.compile(r"(?<=[가-힣])(?=\S)|(?<=\S)(?=[가-힣])")
_WORD = re.compile(r"([!-~]+)")
_PIECE = re.compile(r".{7,15}?[_/.-]|.{1,16}")  # a long name such as top_up_by_bank_transfer may break after each
_LONGEST_UNBROKEN, _PHONE_INCHES = 20, 3.8
_JOINER = "\u2060"


class HtmlWriter:
    """Holds what is costly to make, as a PDF may be laid out more than once."""

    def __init__(self, document: Document, settings: ReportOptions, medium: Medium, out: Path = Path()) -> None:
        """`out` is where report.html will lie, from which a relative link is followed."""
        self.document, self.medium, self._out = document, medium, out
        self.parts: Sequence[Section | Slide] = document.slides if medium == "slides" else document.sections
        self._folder, self._choice_anchor = settings.templates, ""
        self.embedded: dict[str, tuple[bytes, str]] = {}  # what a PDF's HTML refers to, with its media type
        folders = [*filter(None, [settings.templates]), Path(str(files("reportgen.templates")))]
        self._environment = SandboxedEnvironment(
            loader=FileSystemLoader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters |= {"rich": self._rich, "plain": plain_text, "picture": cache(self._picture)}
        self._environment.filters |= {"fill": _fill, "for_a_phone": _for_a_phone}
        self._environment.filters["kind"] = lambda block: type(block).__name__.lower()
        self._environment.globals |= {
            "document": document,
            "medium": medium,
            "families": Markup(", ".join(f'"{name}"' for name in FAMILIES)),
            "paper": settings.paper,
            "colours": COLOURS | team_colours(settings.accent),
            "logo": _data_uri(read_logo(settings.logo), "image/png") if settings.logo else "",
            "frame": "base.html",
            "asset": self._asset,
        }

    def html(self, scales: Mapping[int, float], only: int | None = None) -> str:
        """`scales` shrinks sections or slides by their index, and 0 lets one run on. `only` lays out just one."""
        numbers = [i for i, part in enumerate(self.parts) if getattr(part, "key", "") == "choice" and only is None]
        self._choice_anchor = f"part-{numbers[0] if numbers else only or 0}"  # a link needs something to point to
        return self._rendered(scales, only, self._fonts)

    def _rendered(self, scales: Mapping[int, float], only: int | None, faces: list[tuple[str, int, str]]) -> str:
        parts = [(i, part, scales.get(i, 1)) for i, part in enumerate(self.parts) if only in (None, i)]
        self._environment.globals["fonts"] = faces
        try:
            return self._environment.get_template("slides.html" if self.medium == "slides" else "report.html").render(
                parts=parts
            )
        except (TemplateError, UnicodeError) as error:
            if not self._folder:
                raise
            template = getattr(error, "name", None) or Phrase("look.some_template")
            where = Phrase("place.line", table=template, number=getattr(error, "lineno", "?"))
            raise refusal("look.bad_template", folder=self._folder, place=where, reason=str(error)) from None

    def fragment(self) -> str:
        """The first section, to stand inside another page."""
        return self._environment.get_template("report.html").render(
            parts=[(0, self.parts[0], 1)], frame="notebook.html"
        )

    @cached_property
    def _fonts(self) -> list[tuple[str, int, str]]:
        """Cut to the characters of the document and of the templates, where a team may have words of its own."""
        pages = self._rendered({}, None, faces=[]).replace(_JOINER, "")
        texts = (part for part in parts_of(self.document) if isinstance(part, str))
        characters = {*string.printable, *"•…·□−■", *pages, *"".join(texts)}
        return [
            (font.family, font.weight, self._address(subset(font, frozenset(characters)), "font/ttf"))
            for font in fonts()
        ]

    def _rich(self, text: Text | str) -> Markup:
        marked, before = Markup(), ""
        for span in as_text(text):
            joined = span.text
            if self.medium != "web":
                if span.style == "on_screen":
                    continue
                joined = _BESIDE_HANGUL.sub(_JOINER, before + span.text)[len(before) :]
            joined = Markup().join(map(_breakable, _WORD.split(joined)))
            tag, before = _TAGS.get(span.style), span.text[-1:]
            if span.style == "link_to_choice":
                marked += Markup('<a class="with-page" href="#{}">{}</a>').format(self._choice_anchor, joined)
            elif self.medium == "web" and (address := address_of(span.link, self._out)):
                marked += Markup('<a href="{}" rel="noreferrer">{}</a>').format(address, joined)
            elif tag:
                marked += Markup("<{0}>{1}</{0}>").format(tag, joined)
            else:
                marked += Markup('<span class="in-{}">{}</span>').format(span.style, joined) if span.style else joined
        return marked

    def _picture(self, chart: Chart) -> str:
        from reportgen.charts.render import render  # bars are drawn in HTML, and many reports have no other chart

        return self._address(render(chart, "outlines" if self.medium == "web" else "svg")[0], "image/svg+xml")

    def _address(self, data: bytes, kind: str) -> str:
        """WeasyPrint would read a data URI letter by letter, twice."""
        if self.medium == "web":
            return _data_uri(data, kind)
        self.embedded[address := f"embedded:{len(self.embedded)}"] = data, kind
        return address

    def _asset(self, name: str) -> str:
        """A file of the team's own templates folder, embedded: nothing is fetched when a report is made or read."""
        folder = (self._folder or Path()).resolve()
        path = (folder / name).resolve()
        if not self._folder or not path.is_relative_to(folder) or not path.is_file():
            raise refusal("look.no_asset", name=name, folder=self._folder)
        return _data_uri(path.read_bytes(), mimetypes.guess_type(path)[0] or "application/octet-stream")


def _breakable(word: str) -> Markup:
    """A name stays whole, hyphens and all, unless it is too long for a column."""
    if not _WORD.fullmatch(word):
        return Markup.escape(word)
    if len(word) > _LONGEST_UNBROKEN:
        return Markup("<wbr>").join(_PIECE.findall(word))
    return Markup('<span class="whole">{}</span>').format(word) if "-" in word[1:-1] else Markup.escape(word)


def _for_a_phone(chart: Chart) -> Chart:
    """Drawn anew at its width. Shrunk to it, a chart's text could not be read."""
    return replace(chart, size=(_PHONE_INCHES, chart.size[1]))


def _fill(cell: Cell) -> str:
    """The colour of a cell that is shaded by its value."""
    return mixed(COLOURS[cell.tone], "#ffffff", cell.depth or 0)


def _data_uri(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
