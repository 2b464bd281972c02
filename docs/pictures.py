"""Draws the manual's pictures from its own commands, and the READMEs' from the demo. `make pictures` runs it."""

import contextlib
import re
import shlex
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from reportgen.cli import main

HERE = Path(__file__).resolve().parent
COMMAND_AND_PICTURE = re.compile(r'(?m)^reportgen (build .*)$(?:\n```\s+(?:> .*\s+)?<img src="([^"]+)")?')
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


def draw_pictures_of(page: str, pages: int) -> None:
    """A command without a picture is run only if a later one needs its record."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(["examples", "."])
        for command, picture in COMMAND_AND_PICTURE.findall((HERE / page).read_text("utf-8")):
            if picture or "--history" in command:
                run(*shlex.split(command), *([] if "--date" in command else ["--date", "2026-01-05"]))
            if picture:
                draw("report.pdf", range(pages), 1.3, picture)


if __name__ == "__main__":
    draw_pictures_of("files.md", pages=1)
    draw_pictures_of("guide.md", pages=2)
    draw_pictures_of("guide.ko.md", pages=2)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for lang in ("en", "ko"):
            run("demo", "--date", "2026-12-01", "--lang", lang, "--formats", "pdf,slides")
            draw("report.pdf", range(3), 1, f"pages-{lang}.png")
            draw("slides.pdf", range(1, 2), 1.1, f"slide-{lang}.png")
