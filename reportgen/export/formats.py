"""The stage itself: the contents of every file that was asked for. Each library is imported only if it is needed."""

from collections.abc import Callable
from pathlib import Path

from reportgen.errors import quoted
from reportgen.export.results import results_json
from reportgen.export.tables import csv_bytes
from reportgen.model.analysis import Analysis
from reportgen.model.document import Document
from reportgen.model.notes import Note
from reportgen.options.settings import ReportOptions

REVIEW = "review.xlsx"


def export(
    analysis: Analysis, document: Document, settings: ReportOptions, folder: Path, progress: Callable[[str], None]
) -> tuple[dict[str, bytes], list[Note]]:
    files: dict[str, bytes] = {}
    notes: list[Note] = []
    if settings.templates and not settings.pptx_template:
        decks = (path for path in sorted(settings.templates.iterdir()) if path.suffix.lower() in (".pptx", ".potx"))
        notes += (Note("read.deck_unused", {"flag": f"--pptx-template {quoted(str(path))}"}, True) for path in decks)
    for kind in dict.fromkeys(settings.formats):
        progress(kind)
        if kind in ("pdf", "slides"):
            from reportgen.export.markup import Medium
            from reportgen.export.pdf import write_pdf

            name: Medium = "report" if kind == "pdf" else "slides"
            files[f"{name}.pdf"], found = write_pdf(document, settings, name)
            notes += (note for note in found if note not in notes)
        elif kind == "html":
            from reportgen.export.markup import HtmlWriter

            files["report.html"] = HtmlWriter(document, settings, "web").html({}).encode()
        elif kind == "pptx":
            from reportgen.export.deck.slides import write_deck

            files["slides.pptx"] = write_deck(document, settings)
        elif kind == "charts":
            from reportgen.export.pictures import write_pictures

            files.update(write_pictures(document))
        elif kind == "xlsx":
            from reportgen.export.workbook import write_workbook

            files["metrics.xlsx"] = write_workbook(analysis)
        elif kind == "md":
            from reportgen.export.markdown import write_markdown

            files["summary.md"] = write_markdown(document).encode()
        elif kind == "review":
            from reportgen.export.review import write_review

            files[REVIEW] = write_review(analysis, folder)
    return files | {"metrics.csv": csv_bytes(analysis.metrics), "results.json": results_json(analysis)}, notes
