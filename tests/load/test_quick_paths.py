"""Each quick reader gives the table, or the refusal, that the careful one gives."""

import json
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import simulated, write

import reportgen
from reportgen.errors import InputError
from reportgen.load.formats import delimited, files, flatten, json_text, matrix, numbering, quick
from reportgen.load.formats.files import read_file
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import cell_text
from reportgen.options.settings import Limits, Settings

PLAIN = ["a", "b", "오류", "1", "", " a", '"a"', '"a,b"', '"x\ny"', '"x\r\ny"', '"say ""so"""', '5" nail', "---"]
BROKEN = ['"open', '"a"b', ' "a"', '"a" ', "a,b", '"']
ODD_ROWS = ["", ",,", "id,truth,prediction", "id,Truth,PREDICTION", "---,---,---", "Total,3,4", "# end", "note,,"]
rows = st.lists(st.sampled_from(PLAIN), min_size=3, max_size=3).map(",".join)
faults = st.sampled_from([*ODD_ROWS, *(f"9,a,{cell}" for cell in BROKEN), *(f"{cell},a,b" for cell in BROKEN)])
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just("\ud83d")
keys = st.sampled_from(["truth", "prediction", "a", "b", "a.b", "response"])
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner), max_leaves=5)
records = st.dictionaries(keys, values, max_size=4).map(json.dumps)
odd_lines = st.sampled_from(
    ["", " \r", '{"a": 1.10}', '{"a": 1E5}', '{"a": -0}', '{"a": 1}{"a": 2}', '{"a":', "3", '{"a": 1, "a": 2}']
    + ['{"a": ' + "[" * depth + "]" * depth + "}" for depth in (7, 8, 9)]
)


def reading(name):
    options = Settings(limits=Limits(json_depth=9))
    try:
        (table,), _ = read_file(Path(name), options, Vocabulary(options))
    except InputError as error:
        return str(error)
    # Spaces before a cell mean nothing to any later step.
    cells = sorted((title, [cell.lstrip(" ") for cell in column]) for title, column in table.frame.items())
    return cells, list(table.frame.index), table.notes


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Results\n", '"two\nlines"\n\n']),
    st.lists(rows, min_size=1, max_size=6),
    st.lists(st.tuples(st.integers(0, 6), faults), max_size=2),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(",\t;|"),
)
def test_delimited_text(title, lines, added, ending, separator):
    for place, line in added:
        lines.insert(place, line)
    text = title + ending.join(["id,truth,prediction", *lines]) + ending
    write("r.csv", text.replace(",", separator).encode())
    with patch.object(matrix, "MOST_ROWS", 0):
        careful = reading("r.csv")
        with patch.object(delimited, "LARGE_BYTES", 0), patch.object(quick, "_BLOCK_BYTES", 64):
            assert reading("r.csv") == careful


@settings(max_examples=200)
@given(st.lists(records | records | odd_lines, max_size=6), st.sampled_from([1, 60, 10_000]))
def test_json_lines(lines, batch_bytes):
    write("r.jsonl", "\n".join(['{"truth": "a"}', '{"truth": "b"}', *lines]))
    with patch.object(json_text, "_parse_regular", lambda *_: None):
        careful = reading("r.jsonl")
    with patch.object(json_text, "BATCH_BYTES", batch_bytes):
        assert reading("r.jsonl") == careful


flat = st.fixed_dictionaries(
    {"truth": st.text(max_size=3)},
    optional={"n": st.integers() | st.none(), "ok": st.booleans(), "at": st.sampled_from(["2026-01-05", "\udc00"])},
).map(json.dumps)


@settings(max_examples=200)
@given(st.lists(flat | flat | flat | odd_lines, max_size=5), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_flat_json_lines(lines, ending, ends_with_it):
    first = ['{"truth": "a", "n": 1, "ok": true, "at": "2026-01-04"}', '{"truth": "b"}']
    write("r.jsonl", (ending.join([*first, *lines]) + ending * ends_with_it).encode())
    careful = reading("r.jsonl")
    with patch.object(files, "LARGE_BYTES", 0), patch.object(json_text, "BATCH_BYTES", 60):
        assert reading("r.jsonl") == careful


@pytest.mark.parametrize(("versions", "is_quick"), [(['"1.1"', '"1.10"'], True), (["1.1", "1.10"], False)])
def test_scores_are_read_quickly_and_versions_stay_apart(versions, is_quick):
    line = '{{"prompt": {}, "id": {}, "score": {}}}\n'.format
    write("r.jsonl", "".join(line(version, n, n / 7) for version in versions for n in range(6000)))
    with patch.object(quick, "each_numbered", wraps=numbering.each_numbered) as quickly:
        metrics = reportgen.evaluate("r.jsonl", measure="score").metrics
    assert (quickly.called, sorted(metrics["prompt"])) == (is_quick, ["1.1", "1.10"])
    assert list(metrics["mean_score"]) == pytest.approx([5999 / 14] * 2)


def test_a_decimal_that_may_be_an_id_or_a_label_keeps_its_spelling():
    line = '{{"id": {}, "truth": {}, "prediction": "{}"}}\n'.format
    numbers = [*(n / 8 for n in range(9000)), "2000.10", 2000.1, 12345678901]
    write("r.jsonl", "".join(line(each, each, each) for each in numbers))
    cells = dict(reading("r.jsonl")[0])
    assert cells["id"] == cells["truth"] == cells["prediction"]


@given(values)
def test_a_json_value_has_one_text(value):
    parsed = json_text.parse_json(json.dumps(value).replace("NaN", "0").replace("Infinity", "0"), "r", Limits())
    assert flatten._as_text([parsed, 0])[0].as_py() == cell_text(parsed)


@given(
    st.lists(st.sampled_from(["", "a", "b", "c", "오류"]), max_size=5), st.integers(1, 3), st.integers(0, 4), st.data()
)
def test_numbering_keeps_every_text(start, times, cut, data):
    texts = (start * times)[: len(start) * times - cut] + data.draw(st.sampled_from([[], ["b"]]))
    with patch.object(numbering, "_SAMPLE", 2):
        column = numbering.numbered(pa.chunked_array([texts[:2], texts[2:]], pa.large_string()))
    assert (list(column), list(column.categories)) == (texts, list(dict.fromkeys(texts)))


@pytest.mark.parametrize("remark", ["clear", 'heard "twice",\nunsure'])
def test_a_large_file_is_read_quickly_to_the_same_figures(remark):
    results = simulated(items=3000).assign(remark=remark)
    write("r.csv", results.to_csv(index=False))
    with patch.object(delimited, "table_of_grid", side_effect=AssertionError("read row by row")):
        pd.testing.assert_frame_equal(reportgen.evaluate("r.csv").metrics, reportgen.evaluate(results).metrics)


def test_a_whole_response_is_made_text_only_where_something_could_read_it():
    record = {"truth": "ok", "response": {"label": "error", "choices": [{"n": 1}]}, "messages": [{"content": "Hi"}]}

    def columns(record, **options):
        return set(flatten.frame_of_records([([1], [record])], Vocabulary(Settings(**options))))

    objects, with_answer = {"response", "response.choices"}, record | {"prediction": "ok"}
    assert columns(with_answer) == {"truth", "prediction", "response.label", "messages"}
    assert objects < columns(record)
    assert columns(with_answer, slice=("response.label",)) == columns(with_answer)
    assert columns(record, prediction=("response.label",)) == {"truth", "response.label", "messages"}
    assert "id" in columns(record | {"id": {"doc": 1, "turn": 2}}, prediction=("response.label",))
    assert "response" in columns(with_answer, prediction=("Response",))
