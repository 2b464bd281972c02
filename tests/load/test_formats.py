"""However a table was saved, it gives what the clean file gives."""

import gzip
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from support import cells, first_row, notes, refusal, table, write

import reportgen
from reportgen.load.formats import delimited, matrix

CLEAN = table(3, 2, 1, 6, model="모델", labels=("오류", "정상"))
EXPECTED = {"모델": (3, 2, 1, 6)}
CSV = CLEAN.to_csv(index=False)
HEADER, _, BODY = CSV.partition("\n")
RECORDS = CLEAN.to_dict("records")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("separator", [",", "\t", ";", "|"])
def test_separators_and_encodings(separator, encoding):
    text = CLEAN.to_csv(index=False, sep=separator, lineterminator="\r\n")
    assert cells(write("r.csv", text, encoding)) == EXPECTED


def test_western_windows_text():
    text = table(3, 2, 1, 6, model="modèle à café").to_csv(index=False)
    assert cells(write("r.csv", text, "cp1252")) == {"modèle à café": (3, 2, 1, 6)}


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"March results\n\n{CSV}", id="title"),
        pytest.param(f"Results, second try,,\n,,,\n{CSV}", id="title with separators"),
        pytest.param(f"sep=,\n{CSV}", id="excel hint"),
        pytest.param(CSV.replace("\n", "\n\n"), id="empty rows"),
        pytest.param(CSV.replace("\n", ",,\n"), id="empty columns"),
        pytest.param(CSV.replace(",", ", "), id="spaces"),
        pytest.param(CSV.replace("\n", "\r"), id="carriage returns"),
        pytest.param(f"{HEADER.upper()}\n{BODY}", id="capitals"),
        pytest.param(f"정답,예측,번호,모델명\n{BODY}", id="korean names"),
        pytest.param(f"Ground Truth,Predicted label,Item ID,Model name\n{BODY}", id="long names"),
        pytest.param(f"{CSV}\nExported by the lab\n", id="closing remark"),
        pytest.param(CSV.replace("w0004,모델\n", f"w0004,모델\n{HEADER}\n"), id="two files pasted"),
        pytest.param(CLEAN.assign(text='a,\n"b"' * 20_000).to_csv(index=False), id="huge cells over lines"),
    ],
)
@pytest.mark.parametrize("large", [False, True])
def test_untidy_text(text, large, monkeypatch):
    if large:
        monkeypatch.setattr(delimited, "LARGE_BYTES", 0)
        monkeypatch.setattr(matrix, "MOST_ROWS", 0)
    assert cells(write("r.csv", text)) == EXPECTED


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"run": {"deep": [{"results": RECORDS}]}, "summary": [{"passed": 9}]},
        {"model": "모델", "samples": CLEAN.drop(columns="model").to_dict("records")},
        CLEAN.to_dict("list"),
        CLEAN.to_dict("split"),
        CLEAN.set_index("id").to_dict("index"),
    ],
)
def test_json_records_anywhere(document):
    assert cells(write("r.json", json.dumps(document, indent=1))) == EXPECTED


def test_json_lines_gzip_parquet_and_frames():
    lines = "\n\n".join(map(json.dumps, RECORDS))
    CLEAN.to_parquet("r.parquet")
    packed = (write("r.jsonl.gz", gzip.compress(lines.encode())), write("r.csv.gz", gzip.compress(CSV.encode())))
    for source in (write("r.jsonl", lines), *packed, "r.parquet", CLEAN, CLEAN.set_index("id")):
        assert cells(source) == EXPECTED


def test_a_json_expression_picks_a_column():
    nested = [{"gold": each["truth"], "calls": [{"said": "?"}, {"said": each["prediction"]}]} for each in RECORDS]
    assert cells(write("r.json", json.dumps(nested)), prediction="calls[-1].said") == {"r": (3, 2, 1, 6)}


def test_each_sheet_is_a_system_and_other_sheets_are_listed():
    with pd.ExcelWriter("r.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"About": ["Made in March"]}).to_excel(book, sheet_name="About", index=False)
        for name, counts in (("a", (3, 2, 1, 6)), ("b", (4, 0, 0, 8))):
            table(*counts).drop(columns="model").to_excel(book, sheet_name=name, index=False, startrow=2, startcol=1)
    assert cells("r.xlsx") == {"a": (3, 2, 1, 6), "b": (4, 0, 0, 8)}
    assert "About" in notes(reportgen.evaluate("r.xlsx"))["skipped"]["files"]
    assert list(cells("r.xlsx", sheet="b").values()) == [(4, 0, 0, 8)]


def test_a_merged_name_belongs_to_each_of_its_rows():
    book = openpyxl.Workbook()
    for row in (("model", "prompt", "tp", "fp", "fn", "tn"), ("m", "a", 1, 2, 3, 4), (None, "b", 4, 3, 0, 3)):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save("r.xlsx")
    assert cells("r.xlsx") == {"m/a": (1, 2, 3, 4), "m/b": (4, 3, 0, 3)}


@pytest.mark.parametrize("large", [False, True])
def test_labels_are_text(large, monkeypatch):
    if large:
        monkeypatch.setattr(delimited, "LARGE_BYTES", 0)
        monkeypatch.setattr(matrix, "MOST_ROWS", 0)
    path = write("r.csv", "truth,prediction\nNA,na\nNone,None\n1,1.0\n 1 ,1\n01,1\nnull,null\n")
    assert set(reportgen.evaluate(path).classes) == {"NA", "None", "null", "1", "01"}
    assert first_row(path)["accuracy"] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("r.csv", "", "empty"),
        ("r.csv", "truth,prediction\n", "no rows"),
        ("r.csv", "id,truth,prediction\n1,a,a\n2,a\n", "row 3"),
        ("r.csv", "id,truth,prediction\n1,a,a\n2,a,b,c\n", "row 3"),
        ("r.csv", 'truth,prediction\na,a\na,"b\nb,b\n', "row 3"),
        ("r.csv", "truth,gold,prediction\na,b,a\n", "any of the columns"),
        ("r.csv", "left,right\na,a\nb,b\n", "--prediction"),
        ("r.jsonl", '{"truth": "a", "prediction": "a"}\n{"truth": "a", "pred', "line 2"),
        ("r.csv.gz", gzip.compress(CSV.encode(), mtime=0)[:-9], "cut off"),
        ("r.xlsx", b"not a workbook", "workbook"),
        ("r.parquet", b"not parquet", "Parquet"),
        ("r.eval", b"not a log", "Inspect"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(name, content, said):
    message = refusal(write(name, content))
    assert name in message
    assert said in message


def test_an_open_document_spreadsheet_is_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (("truth", "prediction"), ("cat", "cat"), ("dog", "cat"), ("dog", "dog"), ("cat", "cat"))
    sheet = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile("r.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<content><table:table table:name="a">{sheet}</table:table></content>')
    assert first_row("r.ods")["accuracy"] == 0.75
