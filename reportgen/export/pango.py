"""The formats that need Pango. Importing this imports none of their libraries."""

import contextlib
import io
from collections.abc import Sequence

from reportgen.errors import InputError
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
        raise InputError(
            "A PDF needs the Pango library, which was not found. In the clone, `conda env create -f environment.yml` "
            f"installs reportgen with it. On Debian or Ubuntu, run `sudo apt install {_PACKAGES}`. "
            "Until then, --formats html,pptx gives the report and the talk without it.",
            korean="PDF를 만들려면 Pango 라이브러리가 필요한데 찾지 못했습니다. 저장소 폴더에서 "
            "`conda env create -f environment.yml`로 함께 설치하거나, Debian·Ubuntu라면 "
            f"`sudo apt install {_PACKAGES}` 명령을 실행하세요. "
            "--formats html,pptx를 붙이면 Pango 없이도 보고서와 발표 자료를 만듭니다.",
        ) from None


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
