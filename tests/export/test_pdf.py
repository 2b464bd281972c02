"""The text and the geometry of real PDFs."""

import os
import re
from pathlib import Path

import pandas as pd
import pypdf
import pypdfium2
import pytest
from support import pdf_pages, run, run_after, simulated, squeezed, table, write

import reportgen

MM = 72 / 25.4
LONG = "You are a careful teacher who lists every mispronounced word. " * 5
SPOKEN = {"script": "we eat rice " * 15, "truth": "we eat lice " * 15, "prediction": "we ɪt rice " * 15}
SLICED = simulated(4, items=900).assign(
    region=lambda frame: [f"{'the_region_that_lies_far_to_the_north_' * 4}{n}" for n in frame.index % 3],
    prediction=lambda frame: frame["prediction"].mask(frame.index % 3 == 0, "error"),
)
WIDE = simulated(1, speakers=0).rename(columns={"prediction": "plain"}).drop(columns=["model", "prompt"])
WIDE = WIDE.assign(coach="ok", query=LONG, plain_response=LONG * 4, coach_response=LONG * 4, prompt_tokens=12)
CASES = {
    "usual": (simulated(3, ("plain", LONG)), {"slice": "age", "conclusion": "Keep it."}),
    "many systems": (simulated(30, ("plain", "W" * 300), items=100), {}),
    "many classes": (simulated(2, items=900, classes=[f"a_rather_long_name_of_class_{i}" for i in range(200)]), {}),
    "nothing flagged": (table(0, 0, 10, 90), {}),
    "long slice values": (SLICED, {"slice": "region"}),
    "wide table": (WIDE, {"prediction": ["plain", "coach"]}),
    "transcripts": (pd.DataFrame([SPOKEN] * 3), {"task": "transcripts", "script": "script"}),
}


def strays(path, side, end):
    """Characters outside the margins. The footer stands in the bottom one, and the band of page 1 in the top one."""
    for number, page in enumerate(pypdfium2.PdfDocument(Path(path).read_bytes()), 1):
        text, (width, height) = page.get_textpage(), page.get_size()
        for i in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(i)
            inside = (
                side - 2 <= left
                and right <= width - side + 2
                and end / 3 <= bottom
                and top <= height - end / (2 if number == 1 else 1) + 2
            )
            if not inside and (character := squeezed(text.get_text_range(i, 1))):
                yield number, character


@pytest.mark.parametrize(
    ("case", "lang"), [("usual", "en"), *((name, ("ko", "en")[i % 2]) for i, name in enumerate(CASES))]
)
def test_all_text_is_drawn_and_within_the_margins(case, lang):
    frame, options = CASES[case]
    reportgen.build(frame, out="out", lang=lang, formats="pdf,slides", **options)
    assert not list(strays("out/report.pdf", 18 * MM, 18 * MM))
    assert not list(strays("out/slides.pdf", 54, 36))
    pages, slides = pdf_pages("out/report.pdf"), pdf_pages("out/slides.pdf")
    assert "□" not in "".join(pages + slides)
    assert pages[1].startswith({"en": "Howtoreadit", "ko": "읽는법"}[lang]), "the summary is one page"
    assert min(map(len, pages)) > 150, "no page is nearly empty"
    assert len(slides) == len(re.findall(r"'/Title'", str(pypdf.PdfReader("out/slides.pdf").outline)))


def test_the_pdf_is_tagged_and_has_its_language_title_bookmarks_and_alt_text():
    reportgen.build(simulated(), out="out", lang="ko", title="발음 오류 평가", paper="letter")
    pdf = pypdf.PdfReader("out/report.pdf")
    assert (pdf.root_object["/Lang"], pdf.metadata.title, pdf.outline[0].title) == ("ko", *["발음 오류 평가"] * 2)
    assert "\u2060" not in str([each.title for each in pdf.outline])
    assert (pdf.pages[0].mediabox.width, pdf.pages[0].mediabox.height) == (612, 792)

    def figures(element):
        element = element.get_object()
        if isinstance(element, list):
            return [found for child in element for found in figures(child)]
        if isinstance(element, dict):
            return [element] if element.get("/S") == "/Figure" else figures(element["/K"]) if "/K" in element else []
        return []

    found = figures(pdf.root_object["/StructTreeRoot"])
    assert len(found) >= 2
    assert all(each.get("/Alt") for each in found)


def test_the_same_input_and_date_give_the_same_bytes():
    table(5, 9, 4, 80).to_csv("m.csv")
    for out in "ab":
        assert run("build", "m.csv", "--date", "2026-01-05", "--out", out).returncode == 0
    assert Path("a/report.pdf").read_bytes() == Path("b/report.pdf").read_bytes()
    assert Path("a/report.pdf").stat().st_size < 1e6


def test_a_character_that_no_font_has_is_named():
    table(5, 9, 4, 80, "model \U0010fffd").to_csv("m.csv")
    done = run("build", "m.csv", "--out", "out", "--sections", "summary")
    assert "No installed font can draw" in done.stderr
    assert "model□" in pdf_pages("out/report.pdf")[0]


def test_our_own_fonts_draw_the_text_of_charts_and_of_a_teams_template():
    write("team/custom.css", 'h1::after { content: " 똠얌꿍" }')
    write("reportgen.toml", '[messages]\n"ranking.on_target" = "과녁"')  # a word that only a chart has
    no_fonts = write("fonts.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>")
    simulated(3, ("plain", "strict")).to_csv("m.csv", index=False)
    flags = [
        "--lang",
        "ko",
        "--templates",
        "team",
        "--out",
        "out",
        "--require",
        "recall=0.3",
        "--require",
        "precision=0.1",
    ]
    done = run("build", "m.csv", *flags, env=os.environ | {"FONTCONFIG_FILE": str(no_fonts.absolute())})
    assert done.returncode == 0
    assert "□" not in done.stderr
    assert "과녁" in "".join(pdf_pages("out/report.pdf"))


def test_without_pango_build_says_so_and_other_formats_work():
    no_pango = """
import cffi
real = cffi.FFI.dlopen
cffi.FFI.dlopen = lambda self, name, *rest: real(self, "missing" if "pango" in name else name, *rest)"""
    table(5, 9, 4, 80).to_csv("m.csv")
    built = run_after(no_pango, "build", "m.csv")
    assert (built.returncode, built.stdout, len(built.stderr.splitlines())) == (2, "", 1)
    assert "environment.yml" in built.stderr
    assert "--formats html,pptx" in built.stderr
    assert not Path("output").exists()
    assert run_after(no_pango, "build", "m.csv", "--formats", "html,pptx").returncode == 0
