"""slides.pptx, in our look and in a team's."""

import io
import re
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pptx
import pytest
from pptx.util import Inches
from support import document_of, run, simulated, tables, text_of, write

import reportgen

TRADE_OFF = tables(**{"=eager": (95, 200, 5, 700), "sparing": (35, 8, 65, 892)})


def deck(**options):
    reportgen.build(TRADE_OFF, out="out", formats="pptx", **options)
    return pptx.Presentation("out/slides.pptx")


def side_bar_template(path="team.pptx"):
    """4:3, with renamed layouts in another order, a sample slide, and the body clear of a bar on the left."""
    template = pptx.Presentation()
    for number, layout in enumerate(template.slide_layouts):
        layout.name = f"레이아웃 {number}"
    template.slides.add_slide(template.slide_layouts[1]).shapes.title.text = "Sample slide"
    for shape, top, height in zip(template.slide_master.placeholders, (0.3, 1.6), (1.2, 5.2), strict=False):
        shape.left, shape.top, shape.width, shape.height = map(Inches, (2, top, 7.5, height))
    order = template.slide_master.element.sldLayoutIdLst
    order[:] = list(order)[::-1]
    template.save(path)
    return path


def test_charts_are_native_and_hold_their_data_as_text_and_numbers():
    slides = deck(base_rate=0.03, feature="=eager").slides
    charts = [shape.chart for slide in slides for shape in slide.shapes if getattr(shape, "has_chart", False)]
    assert [[100], [900]] in [[list(series.values) for series in each.series] for each in charts]
    books = (openpyxl.load_workbook(io.BytesIO(each.part.chart_workbook.xlsx_part.blob)) for each in charts)
    found = [cell for book in books for row in book.active for cell in row]
    assert "=eager" in [cell.value for cell in found] and "f" not in [cell.data_type for cell in found]


def test_colours_and_fonts_come_from_the_theme():
    deck()
    with ZipFile("out/slides.pptx") as archive:
        parts = [archive.read(name) for name in archive.namelist() if re.match(r"ppt/(slides|charts)/[^/]+xml", name)]
    assert len(parts) > 10 and not re.search(b'srgbClr|typeface="[^+]', b"".join(parts))


def test_a_template_gives_its_size_and_layouts_but_not_its_slides():
    made = deck(pptx_template=side_bar_template())
    opening, *others = made.slides
    assert made.slide_width == Inches(10)
    assert (opening.slide_layout.name, {slide.slide_layout.name for slide in others}) == ("레이아웃 0", {"레이아웃 1"})
    assert b"Sample slide" not in b"".join(map(ZipFile("out/slides.pptx").read, ZipFile("out/slides.pptx").namelist()))
    for shape in (shape for slide in others for shape in slide.shapes if shape.top < Inches(6.8)):
        assert Inches(1.99) <= shape.left <= shape.left + shape.width <= Inches(9.51)
        assert shape.top + shape.height <= Inches(6.81)
    assert all(
        each.text
        for slide in made.slides
        for each in slide.placeholders
        if each.has_text_frame and each.top < Inches(6.8)
    )


def test_placeholders_that_share_an_index_are_told_apart():
    """As LibreOffice saves them."""
    template = pptx.Presentation()
    for layout in template.slide_layouts:
        for mark in layout.element.xpath(".//p:ph[not(@type) or @type='subTitle']"):
            del mark.attrib["idx"]
    template.save("team.pptx")
    opening, *_, closing = deck(pptx_template="team.pptx").slides
    assert "2 systems" in opening.placeholders[13].text
    assert closing.shapes.title.text == "Which mistake hurts us more"


def test_a_potx_is_a_template_too():
    with ZipFile(side_bar_template()) as source, ZipFile("team.potx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b".presentation.main+xml", b".template.main+xml"))
    assert deck(pptx_template="team.potx").slide_width == Inches(10)


def test_a_template_that_cannot_be_used_is_named():
    with pytest.raises(reportgen.InputError, match="not a PowerPoint file"):
        deck(pptx_template=write("team.pptx", "text"))
    Path("look").mkdir()
    side_bar_template("look/team.pptx")
    TRADE_OFF.to_csv("results.csv")
    assert (
        "--pptx-template look/team.pptx" in run("build", "results.csv", "--formats", "md", "--templates", "look").stderr
    )


@pytest.mark.parametrize("lesson", ["full", "short", "none"])
def test_the_answer_is_slide_2_and_a_cut_lesson_follows_the_last_slide(lesson):
    slides = document_of(TRADE_OFF, lesson=lesson).slides
    assert "192 more false alarms" in text_of(slides[1].title) and "Fewer misses" in text_of(slides[1].columns)
    backup = [each.kicker.startswith("Backup") for each in slides]
    assert backup == sorted(backup) and any(backup) == (lesson != "full")
    assert len(slides) == len(document_of(TRADE_OFF).slides)


def test_the_talk_teaches_the_metric_that_it_ranks_by():
    points = [text_of(each.takeaway) for each in document_of(simulated(), metric="mcc").slides]
    assert any("We rank by Matthews correlation" in each for each in points)


def test_the_bars_are_shapes_to_scale_with_their_counts():
    widths = {shape.name: shape.width for shape in deck().slides[1].shapes if ": " in shape.name}
    assert widths["false alarms: 200"] / widths["missed: 65"] == pytest.approx(200 / 65, rel=0.001)
