import json
import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pptx
import pytest
from PIL import Image
from support import document_of, pdf_pages, simulated, snapshot, squeezed, table, tables, write

import reportgen
from reportgen.charts.render import render
from reportgen.model.document import parts_of

ODD_NAMES = ['=HYPERLINK("x")', "<img src=file:///a>", "</style>{{ 7*7 }}", "../../$up$", "_a\x1b[31m&b"]


def deck_text(path):
    elements = (slide._element.xpath(".//a:t") for slide in pptx.Presentation(path).slides)
    return "".join(each.text or "" for found in elements for each in found)


def html_text(path):
    return unescape(re.sub(r"<[^>]*>", "", Path(path).read_text("utf-8").partition("<body")[2]))


def page_texts(folder):
    texts = {name: "".join(pdf_pages(folder / name)) for name in ("report.pdf", "slides.pdf")}
    texts |= {"pptx": deck_text(folder / "slides.pptx"), "html": html_text(folder / "report.html")}
    return {name: squeezed(text) for name, text in texts.items()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all")
    Image.new("RGB", (60, 20), "teal").save(folder / "logo.jpg")
    write(folder / "look/custom.css", "h1 { letter-spacing: 0.01em }")
    frame = tables(best=(53, 147, 48, 1752), next=(41, 160, 60, 1739)).assign(age=lambda f: f.index % 2)
    look = {"logo": folder / "logo.jpg", "footer": "Internal", "author": "QA", "templates": folder / "look"}
    reportgen.build(frame, out=folder, formats="all", lang="ko", slice="age", **look)
    return folder


def test_the_headline_numbers_are_equal_in_every_format(built):
    expected = {"precision": 53 / 200, "recall": 53 / 101, "f1": 106 / 301}
    for name, text in page_texts(built).items():
        assert all(shown in text for shown in ("26.5%", "52.5%", "35%")), name
    rows = (
        pd.read_csv(built / "metrics.csv").iloc[0],
        pd.read_excel(built / "metrics.xlsx", engine="openpyxl").iloc[0],
        json.loads((built / "results.json").read_bytes())["systems"][0]["score"]["values"],
    )
    for row in rows:
        assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_the_teams_look_is_in_every_format(built):
    for name, text in page_texts(built).items():
        assert "Internal" in text and "QA" in text, name
    assert "letter-spacing: 0.01em" in (built / "report.html").read_text("utf-8")


def test_the_deck_can_be_edited_and_presented(built):
    slides = pptx.Presentation(built / "slides.pptx").slides
    assert len(slides) == len(pdf_pages(built / "slides.pdf"))
    assert all(slide.shapes.title.text and slide.notes_slide.notes_text_frame.text for slide in slides)
    shapes = [shape for slide in slides for shape in slide.shapes]
    assert any(getattr(shape, "has_table", False) for shape in shapes)
    assert all(shape._element.xpath(".//p:cNvPr/@descr")[0] for shape in shapes if hasattr(shape, "image"))
    assert all(shape.top + shape.height <= pptx.util.Inches(7.5) for shape in shapes)
    assert b'<a:ea typeface="Malgun Gothic"' in ZipFile(built / "slides.pptx").read("ppt/theme/theme1.xml")


def test_figures_side_by_side_in_the_deck_are_level():
    reportgen.build(table(56, 128, 13, 603), out="one", formats="pptx")
    slides = pptx.Presentation("one/slides.pptx").slides
    texts = [[shape for shape in slide.shapes if shape.has_text_frame] for slide in slides]
    figures = next(shapes for shapes in texts if any(shape.text.startswith("F1 for finding") for shape in shapes))
    tops = [shape.top for shape in figures if re.fullmatch(r"[\d.]+%", shape.text.strip())]
    assert tops == [tops[0]] * 2


def test_the_html_is_one_file_with_no_script(built):
    html = (built / "report.html").read_text("utf-8")
    assert "<script" not in html and "<nav" in html
    assert set(re.findall(r'(?:src="|href="|url\()(data:|#|.{10})', html)) == {"data:", "#", "items.html"}


def test_each_chart_is_a_png_and_an_svg_that_needs_no_font(built):
    pictures = sorted((built / "charts").glob("*.svg"))
    assert [path.stem.split("-")[1] for path in pictures if path.stem.startswith("matrix")] == ["best", "next"]
    for path in pictures:
        assert not ElementTree.parse(path).findall(".//{*}text")
        assert Image.open(path.with_suffix(".png")).width > 700


def test_a_chart_that_stands_alone_names_its_points():
    document = document_of(tables(best=(53, 147, 48, 1752), next=(41, 160, 60, 1739)))
    [chart] = [part for part in parts_of(document.sections) if getattr(part, "name", "") == "precision-recall"]
    [picture] = render(chart, "svg")
    assert b">best<" in picture and b">next<" in picture


def test_the_workbook_has_numbers_formats_and_frozen_headers(built):
    book = openpyxl.load_workbook(built / "metrics.xlsx")
    assert book.sheetnames == ["Ranking", "Classes", "Matrices", "Slices"]
    row = {title.value: cell for title, cell in zip(*list(book["Ranking"])[:2], strict=True)}
    assert (row["tp"].value, row["recall"].number_format, book["Ranking"].freeze_panes) == (53, "0.0%", "C2")


def test_users_text_stays_text():
    frame = simulated(ODD_NAMES, classes=("<b>error</b>", "@ok"), items=60, speakers=0)
    reportgen.build(frame, out="out", formats="all", title="</title><script>x</script>", footer='"; } <i>')
    for name, text in page_texts(Path("out")).items():
        assert all(squeezed(each) in text for each in (*ODD_NAMES[:4], "<script>x</script>")), name
    assert not re.search("<script|<img src=file|<b>error|\x1b", Path("out/report.html").read_text("utf-8"))
    assert all(re.fullmatch(r"out/(charts/|\.)?[\w-]+\.\w+", name) for name in snapshot("."))
    book = openpyxl.load_workbook("out/metrics.xlsx")
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert "'" + ODD_NAMES[0] in set(pd.read_csv("out/metrics.csv")["model"])
    stored = json.loads(Path("out/results.json").read_bytes())["systems"]
    assert {each["system"]["model"] for each in stored} == set(ODD_NAMES)


def test_a_template_cannot_make_the_renderer_read_a_file(caplog):
    secret = write("secret.css", "h1::after { content: 'LEAKED' }").resolve()
    base = '{% extends "base.html" %}{% block body %}<link rel=stylesheet href="URL"><h1>Title</h1>{% endblock %}'
    write("look/report.html", base.replace("URL", secret.as_uri()))
    reportgen.build(table(5, 9, 4, 80), out="out", templates="look")
    assert pdf_pages("out/report.pdf") == ["Title"]
    assert "Failed to load stylesheet" in caplog.text
    caplog.clear()
    write("look/report.html", "{{ asset('../secret.css') }}")
    with pytest.raises(reportgen.InputError, match="not a file in templates="):
        reportgen.build(table(5, 9, 4, 80), out="out", templates="look")


@pytest.mark.parametrize("form", [Path, Path.resolve])
def test_no_file_holds_the_folders_above_the_input(form):
    write("alice/runs/a.csv", "id,prediction\n1,error\n2,ok\n9,ok\n")
    write("alice/runs/readme.txt", "")
    write("alice/past/damaged.json", "{")
    truth = write("bob/truth.csv", "id,truth\n1,error\n2,ok\n3,\n")
    paths = {"truth_file": form(truth), "history": form(Path("alice/past"))}
    result = reportgen.build(form(Path("alice/runs")), out="out", formats="html", **paths)
    assert "alice" in result.warnings[0]
    stored = json.loads(Path("out/results.json").read_bytes())
    assert [each["name"] for each in stored["files"]] == ["truth.csv", "runs/a.csv"]
    assert not re.search("alice|bob", json.dumps(stored) + html_text("out/report.html"))


def test_ids_and_file_names_are_on_the_screen_and_not_in_the_pdf():
    table(5, 9, 4, 80).assign(query="where is it").to_csv("january.csv", index=False)
    reportgen.build("january.csv", out="out", formats="pdf,html")
    pdf, html = "".join(pdf_pages("out/report.pdf")), html_text("out/report.html")
    assert "whereisit" in pdf and not re.search(r"january|w00\d\d", pdf)
    assert "january.csv" in html and re.search(r"w00\d\d", html)


@pytest.mark.parametrize(("accent", "text"), [("#7a0019", "#ffffff"), ("#ffd400", "#17212b")])
def test_the_band_takes_the_accent_and_its_text_can_be_read(accent, text):
    reportgen.build(table(5, 9, 4, 80), out="out", formats="html", accent=accent)
    assert f".band {{ background: {accent}; color: {text}; }}" in Path("out/report.html").read_text("utf-8")
