"""The report and the slides as tagged PDFs."""

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from reportgen.errors import listing
from reportgen.export.markup import HtmlWriter, Medium
from reportgen.model.document import Document, Slide, with_text
from reportgen.model.notes import Note
from reportgen.options.settings import ReportOptions

_SMALLER = (0.96, 0.92, 0.87, 0.81, 0.74, 0.66)
_FLOWING = 0  # in place of a scale, for a part that fits at none


class _Embedded(URLFetcher):  # type: ignore[misc]
    """Everything that the pages use comes with them, so no file or host can be reached."""

    def __init__(self, writer: HtmlWriter) -> None:
        super().__init__(allowed_protocols=("data",))
        self._writer = writer

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url not in self._writer.embedded:
            return super().fetch(url, headers)
        data, kind = self._writer.embedded[url]
        return URLFetcherResponse(url, data, {"Content-Type": kind})


def write_pdf(document: Document, settings: ReportOptions, medium: Medium) -> tuple[bytes, list[Note]]:
    with _undrawable_characters() as undrawable:
        data, notes = _typeset(HtmlWriter(document, settings, medium))
    if undrawable:
        # A missing glyph would fail PDF/UA, and a box at least shows that something stood there.
        boxed = with_text(document, lambda text: text.translate(dict.fromkeys(map(ord, undrawable), "□")))
        data = _typeset(HtmlWriter(boxed, settings, medium))[0]
        notes.append(Note("read.no_glyph", {"characters": listing(sorted(undrawable))}, warning=True))
    return data, notes


def _typeset(writer: HtmlWriter) -> tuple[bytes, list[Note]]:
    fonts = FontConfiguration()
    try:
        laid_out, notes = _fitted(writer, fonts)
        return laid_out.write_pdf(pdf_variant="pdf/ua-1"), notes
    finally:
        fonts.__del__()  # removes its temporary folder, which would otherwise wait for a garbage collection


def _fitted(writer: HtmlWriter, fonts: Any) -> tuple[Any, list[Note]]:
    """Page 1 and each slide have room for what we write. The user's own long texts can need smaller type."""
    scales, notes = dict[int, float](), []

    def lay_out(only: int | None = None) -> Any:
        html = HTML(string=writer.html(scales, only), url_fetcher=_Embedded(writer))
        return html.render(font_config=fonts, pdf_variant="pdf/ua-1")

    whole = lay_out()
    for number, part in enumerate(writer.parts):
        must_fit = isinstance(part, Slide) or part.key == "summary"
        if not must_fit or not _runs_over(whole, number):
            continue
        for scale in _SMALLER:
            scales[number] = scale
            if not _runs_over(lay_out(number), number):
                break
        else:
            scales[number] = _FLOWING
            if writer.medium == "report":
                notes.append(Note("read.overflow", warning=True))
    return lay_out() if scales else whole, notes


def _runs_over(laid_out: Any, number: int) -> bool:
    """Whether a part ends on another page than it starts, or under the band along its bottom."""
    for anchors in (page.anchors for page in laid_out.pages if f"part-{number}" in page.anchors):
        end, band = anchors.get(f"end-{number}"), anchors.get(f"foot-{number}")
        return end is None or (band is not None and end[1] > band[1])
    return False  # a team's own template need not mark its parts


@contextlib.contextmanager
def _undrawable_characters() -> Iterator[set[str]]:
    """Only WeasyPrint knows which system fonts it can fall back on, and it tells its log."""
    found: set[str] = set()

    def collect(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            found.add(str(record.args[0]))
            return False
        return True

    logger = logging.getLogger("weasyprint")
    logger.addFilter(collect)
    try:
        yield found
    finally:
        logger.removeFilter(collect)
