"""The formats that need Pango. Importing this imports none of their libraries."""

import contextlib
import io
from collections.abc import Sequence

from reportgen.errors import InputError, refusal
from reportgen.model.document import Document
from reportgen.model.notes import Note
from reportgen.options.settings import ReportOptions

PDFS = ("pdf", "slides")
_PACKAGES = "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"


def require_pango() -> None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint prints its own advice there
            import weasyprint  # noqa: F401
    except OSError:
        raise refusal("output.no_pango", packages=_PACKAGES) from None


def write_pdfs(
    document: Document, settings: ReportOptions, kinds: Sequence[str]
) -> tuple[dict[str, bytes], list[Note]]:
    files: dict[str, bytes] = {}
    notes: list[Note] = []
    for kind in kinds:
        require_pango()
        from reportgen.export.markup import Medium
        from reportgen.export.pdf import write_pdf

        medium: Medium = "report" if kind == "pdf" else "slides"
        files[f"{medium}.pdf"], found = write_pdf(document, settings, medium)
        notes += (note for note in found if note not in notes)
    return files, notes


if __name__ == "__main__":  # for the Makefile
    try:
        require_pango()
    except InputError as error:
        raise SystemExit(str(error)) from None
