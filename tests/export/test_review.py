"""review.xlsx, and the corrections that come back in it."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from support import cells, document_of, refusal, section, table, tables, text_of, write

import reportgen
from reportgen.export import sheets

THREE = tables(a=(16, 4, 4, 76), b=(12, 9, 8, 71), c=(18, 2, 2, 78))
SPOKEN = {"id": ["007", "008"], "speaker": ["s1", "s2"], "script": "we eat rice", "error_positions": ["3", ""]}
HEARD = pd.DataFrame(SPOKEN | {"heard": ["we eat rice", "we it rice"]})


def sheet(name, path="out/review.xlsx"):
    return pd.read_excel(path, name, dtype=str, keep_default_na=False, engine="openpyxl")


def correct(corrections, path="out/review.xlsx", name="Items", column="corrected_truth"):
    """As a person would: fill in the column, sort, and save."""
    book = openpyxl.load_workbook(path)
    header, *rows = ([cell.value for cell in row] for row in book[name])
    for row in rows:
        row[header.index(column)] = corrections.get(row[0])
    book[name].delete_rows(2, len(rows))
    for row in reversed(rows):
        book[name].append(row)
    book.save(path)
    return path


def test_it_lists_the_featured_systems_mistakes_with_the_doubtful_first():
    result = reportgen.build(THREE, out="out", formats="review", feature="b", baseline="a")
    items, page = sheet("Items"), openpyxl.load_workbook("out/review.xlsx")["Items"]
    assert len(items) == 9 + 8
    assert items["id"][:4].tolist() == ["w0020", "w0021", "w0018", "w0019"], "2 of 20 errors are too many to doubt"
    assert items["id"].tolist() == result.review["id"].tolist()
    assert (page.freeze_panes, bool(page.auto_filter.ref), len(page.data_validations.dataValidation)) == ("B2", True, 1)
    assert sheet("Flipped")["change"].tolist() == ["broke"] * 9


def test_a_word_comes_with_its_sentence_what_was_heard_and_its_recording():
    reportgen.build(HEARD, out="out", formats="review", task="transcripts", script="script", link="audio/{id}.wav")
    items = sheet("Items").sort_values("id")
    assert items["sentence"].tolist() == ["we eat [rice]", "we [eat] rice"]
    assert items.iloc[1, -1] == "error: it"
    links = [
        cell.hyperlink.target
        for row in openpyxl.load_workbook("out/review.xlsx")["Items"]
        for cell in row
        if cell.hyperlink
    ]
    assert sorted(link.replace("\\", "/") for link in links) == ["../audio/007.wav", "../audio/008.wav"]
    assert (set(sheet("Speakers")["speaker"]), set(sheet("Words")["word"])) == ({"s1", "s2"}, {"we", "eat", "rice"})


def test_it_has_the_mistakes_of_every_system_of_the_answer():
    ids = reportgen.evaluate(THREE, baseline="b").review["id"]
    assert sorted(ids) == [f"w{number:04}" for number in range(12, 29)]


def test_a_korean_workbook_explains_its_columns_and_is_still_read_back():
    reportgen.build(THREE, out="out", formats="review", lang="ko")
    meanings = sheet("설명").set_index("열")["설명"]
    assert (
        list(sheet("항목"))[:3] == ["ID", "현재 정답", "고친 정답"]
        and "고친 정답" in meanings
        and "실제 발화" not in meanings
    )
    assert cells(THREE, corrections=correct({"w0019": "ok"}, name="항목", column="고친 정답"))["c"] == (18, 2, 1, 79)


def test_a_correction_can_give_a_labels_display_name():
    write("reportgen.toml", 'names.classes = { ok = "Well said" }')
    assert cells(THREE, corrections=write("c.csv", "id,corrected_truth\nw0019,well said\n"))["c"] == (18, 2, 1, 79)


def test_a_link_survives_a_hash_and_a_space():
    reportgen.build(HEARD, out="out", formats="review", task="transcripts", script="script", link="a b/#{id}.wav")
    links = [cell.hyperlink for row in openpyxl.load_workbook("out/review.xlsx")["Items"] for cell in row]
    found = {(each.target.replace("\\", "/"), each.location) for each in links if each}
    assert found == {("../a%20b/%23007.wav", None), ("../a%20b/%23008.wav", None)}


def test_corrections_come_back_after_sorting_and_saving():
    reportgen.build(THREE, out="out", formats="review")
    path = correct({"w0019": "OK", "w0020": "error", "w0021": "error"})
    assert cells(THREE, corrections=path)["c"] == (20, 0, 1, 79)
    text = text_of(section(document_of(THREE, corrections=path), "summary"))
    assert "3 labels were corrected. Without that, the F1 of c is 90%" in text


def test_a_scripts_error_positions_can_be_corrected():
    options = {"task": "transcripts", "script": "script", "model_name": "m"}
    reportgen.build(HEARD, out="out", formats="review", **options)
    ids = dict(sheet("Items")[["word", "id"]].to_numpy())
    assert cells(HEARD, corrections=correct({ids["rice"]: "correct", ids["eat"]: "error"}), **options) == {
        "m": (1, 0, 0, 5)
    }


def test_a_workbook_with_corrections_is_never_replaced():
    reportgen.build(THREE, out="out", formats="review")
    reportgen.build(THREE, out="out", formats="review")
    assert not Path("out/review-2.xlsx").exists()
    corrected = Path(correct({"w0019": "ok"})).read_bytes()
    reportgen.build(THREE, out="out", formats="review")
    assert (Path("out/review.xlsx").read_bytes(), len(sheet("Items", "out/review-2.xlsx"))) == (corrected, 8)


@pytest.mark.parametrize(
    ("rows", "told"), [("w0001,ok\nw0001,error", "disagree on 'w0001'"), ("w0001,eror", "'eror' is no class")]
)
def test_a_wrong_correction_is_refused(rows, told):
    assert told in refusal(THREE, corrections=write("fix.csv", f"id,corrected_truth\n{rows}\n"))


def test_a_correction_for_an_unknown_id_is_named():
    result = reportgen.evaluate(THREE, corrections=write("fix.csv", "id,corrected_truth\nw9999,ok\n"))
    assert "w9999" in result.warnings[0]


def test_text_stays_text_and_only_the_web_and_files_are_linked():
    frame = table(1, 1, 1, 1).assign(text="=1+1", url="javascript:alert(1)")
    reportgen.build(frame, out="out", formats="review", link="{url}")
    found = [cell for row in openpyxl.load_workbook("out/review.xlsx")["Items"] for cell in row]
    assert "=1+1" in [cell.value for cell in found]
    assert not [cell for cell in found if cell.data_type == "f" or cell.hyperlink]


def test_past_the_row_limit_the_sheet_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 10)
    reportgen.build(table(5, 20, 5, 70), out="out", formats="review")
    ids = sheet("Items")["id"].tolist()
    assert ids[7:] == ["", "18 more rows do not fit in a sheet, and are left out."]


def test_a_cell_that_looks_like_rich_text_stays_text():
    reportgen.build(table(5, 9, 4, 80, text="<r>a & b</r>"), out="out", formats="review")
    values = {cell.value for row in openpyxl.load_workbook("out/review.xlsx").worksheets[0] for cell in row}
    assert "<r>a & b</r>" in values


def test_a_workbook_with_no_truth_to_correct_is_replaced():
    for _ in range(2):
        reportgen.build({"id": range(30), "rouge": range(30)}, measure="rouge", out="out", formats="review")
    assert [path.name for path in Path("out").glob("review*")] == ["review.xlsx"]
