"""The stage itself: the contents of every file that was asked for. Each library is imported only if it is needed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from reportgen.errors import quoted
from reportgen.export.ownership import REVIEW
from reportgen.export.pango import PDFS, write_pdfs
from reportgen.export.results import results_json
from reportgen.export.tables import csv_bytes
from reportgen.export.typesetter import typesetting
from reportgen.model.analysis import Analysis
from reportgen.model.document import Document
from reportgen.model.item_list import ItemPage
from reportgen.model.notes import Note
from reportgen.options.settings import ReportOptions


def export(
    analysis: Analysis,
    document: Document,
    settings: ReportOptions,
    folder: Path,
    item_page: ItemPage | None,
    progress: Callable[[str], None],
) -> tuple[dict[str, bytes], list[Note]]:
    kinds = list(dict.fromkeys(settings.formats))
    pdf_kinds = [kind for kind in kinds if kind in PDFS]
    pdfs = typesetting(partial(write_pdfs, document, settings, pdf_kinds)) if pdf_kinds else None
    others: dict[str, bytes] = {}
    for kind in (kind for kind in kinds if kind not in PDFS):
        progress(kind)
        others |= _files_of(kind, analysis, document, settings, folder)
    if item_page:
        from reportgen.export.items_page import write_items

        others["items.html"] = write_items(item_page, settings.accent, folder)
    others |= {"metrics.csv": csv_bytes(analysis.metrics), "results.json": results_json(analysis)}
    if pdf_kinds:
        progress(" and ".join(pdf_kinds))
    files, notes = pdfs() if pdfs else ({}, [])
    return files | others, [*_unused_decks(settings), *notes]


def _unused_decks(settings: ReportOptions) -> list[Note]:
    if not settings.templates or settings.pptx_template:
        return []
    decks = (path for path in sorted(settings.templates.iterdir()) if path.suffix.lower() in (".pptx", ".potx"))
    return [Note("read.deck_unused", {"flag": f"--pptx-template {quoted(str(path))}"}, True) for path in decks]


def _files_of(
    kind: str, analysis: Analysis, document: Document, settings: ReportOptions, folder: Path
) -> dict[str, bytes]:
    if kind == "html":
        from reportgen.export.markup import HtmlWriter

        return {"report.html": HtmlWriter(document, settings, "web", folder).html({}).encode()}
    if kind == "pptx":
        from reportgen.export.deck.slides import write_deck

        return {"slides.pptx": write_deck(document, settings)}
    if kind == "charts":
        from reportgen.export.chart_files import write_pictures

        return dict(write_pictures(document))
    if kind == "xlsx":
        from reportgen.export.workbook import write_workbook

        return {"metrics.xlsx": write_workbook(analysis)}
    if kind == "md":
        from reportgen.export.markdown import write_markdown

        return {"summary.md": write_markdown(document).encode()}
    if kind == "review" and document.review_key:
        from reportgen.export.review_sheet import write_review

        return {REVIEW: write_review(analysis, document.review_key, document.lang, folder)}
    return {}
