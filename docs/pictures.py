"""Draws the pictures of files.md from its own commands, and the READMEs' from the demo. `make pictures` runs it."""

import contextlib
import re
import shlex
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from reportgen.cli import main

HERE = Path(__file__).resolve().parent
COMMAND_AND_PICTURE = re.compile(r'```sh\nreportgen (.*)\n```\s+<img src="([^"]+)"')
GAP = 10


def run(*arguments: str) -> None:
    if main([*arguments, "--out", "out"]):
        raise SystemExit(f"{arguments} failed")


def draw(pdf: str, numbers: range, scale: float, picture: str) -> None:
    """These pages side by side, on grey."""
    document = pypdfium2.PdfDocument(Path("out", pdf).read_bytes())
    pages = [document[number].render(scale=scale).to_pil() for number in numbers]
    step = pages[0].width + GAP
    sheet = Image.new("RGB", (GAP + step * len(pages), pages[0].height + 2 * GAP), "#d9dfe5")
    for at, page in enumerate(pages):
        sheet.paste(page, (GAP + at * step, GAP))
    sheet.quantize(200).save(HERE / picture, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(["examples", "."])
        for command, picture in COMMAND_AND_PICTURE.findall((HERE / "files.md").read_text("utf-8")):
            run(*shlex.split(command), "--date", "2026-01-05")
            draw("report.pdf", range(1), 1.3, picture)
        for lang in ("en", "ko"):
            run("demo", "--date", "2026-12-01", "--lang", lang, "--formats", "pdf,slides")
            draw("report.pdf", range(3), 1, f"pages-{lang}.png")
            draw("slides.pdf", range(1, 2), 1.1, f"slide-{lang}.png")
