"""The formats that need Pango. Importing this imports none of their libraries."""

import contextlib
import io
from collections.abc import Sequence

from reportgen.errors import InputError
from reportgen.model.document import Document
from reportgen.model.notes import Note
from reportgen.options.settings import ReportOptions

PDFS = ("pdf", "slides")


def require_pango() -> None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint prints its own advice there
            import weasyprint  # noqa: F401
    except OSError:
        raise InputError("PANGO") from None


def write_pdfs(
    document: Document, settings: ReportOptions, kinds: Sequence[str]
) -> tuple[dict[str, bytes], list[Note]]:
    files: dict[str, bytes] = {}
    notes: list[Note] = []
    for kind in kinds:
        from reportgen.export.markup import Medium
        from reportgen.export.pdf import write_pdf

        medium: Medium = "report" if kind == "pdf" else "slides"
        files[f"{medium}.pdf"], found = write_pdf(document, settings, medium)
        notes += (note for note in found if note not in notes)
    return files, notes
