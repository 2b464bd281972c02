"""Whatever comes in, the outcome is a report whose counts add up, or a refusal."""

import csv
import io
import json
from pathlib import Path

import pandas as pd
from hypothesis import event, given, settings
from hypothesis import strategies as st
from support import notes, write

import reportgen
from reportgen import pipeline
from reportgen.compose.report import compose

NAMES = ["truth", "prediction", "id", "model", "prompt", "speaker", "date", "score", "count", "tp", "fp", "fn", "tn"]
CELL = st.sampled_from(["error", "ok", "0", "1", "1.0", "", "2026-01-05", "오류", "a b"]) | st.text(max_size=6)
LABEL = st.sampled_from(["error", "ok", "x", "OK ", ""])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELL,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*NAMES, "results"]), inner),
    max_leaves=20,
)
OPTIONS = st.sampled_from([{}, {"task": "transcripts"}, {"score": "score"}, {"slice": "speaker"}, {"focus": "1"}])
LANGUAGE = st.sampled_from(["en", "ko"])


def outcome(source, **options):
    """The analysis, once it has been put into words; None for a refusal."""
    try:
        evaluation = pipeline.evaluate(*pipeline.prepare(source, options))
    except reportgen.InputError as error:
        assert len(str(error)) > 20
        event("refused")
        return None
    assert compose(evaluation.analysis, evaluation.settings, evaluation.language).sections
    for each in evaluation.analysis.systems:
        assert not each.score.classes or sum(count for *_, count in each.score.cells) == each.score.count("n")
    return evaluation.analysis


@st.composite
def results(draw):
    """Any sizes, labels and gaps, under a header that can be read."""
    truths = draw(st.lists(LABEL, min_size=1, max_size=12))
    speakers = draw(st.lists(st.sampled_from("abc"), min_size=len(truths), max_size=len(truths)))
    return pd.DataFrame(
        {"model": model, "id": i, "speaker": speakers[i], "truth": truth, "prediction": draw(LABEL | CELL)}
        | {"score": draw(st.sampled_from([0.1, 0.5, 0.9, None]))}
        for model in draw(st.sets(st.sampled_from("mno"), min_size=1))
        for i, truth in enumerate(truths[: draw(st.sampled_from([12, 12, 3]))])
    )


@settings(max_examples=120)
@given(results(), OPTIONS, LANGUAGE)
def test_the_counts_add_up_to_the_rows_read(frame, options, lang):
    frame.to_csv("results.csv", index=False)
    if analysis := outcome("results.csv", lang=lang, **options):
        left_out = notes(analysis).get("no_truth", {"n": 0})["n"]
        assert analysis.metrics["n"].sum() + left_out == len(frame)


@settings(max_examples=6)
@given(results(), OPTIONS, LANGUAGE)
def test_what_can_be_analysed_can_be_written(frame, options, lang):
    if outcome(frame, **options):
        built = reportgen.build(frame, lang=lang, out="out", formats="pdf,pptx,xlsx", **options)
        assert len(json.loads(Path("out/results.json").read_bytes())["systems"]) == len(built.systems)


@settings(max_examples=120)
@given(st.lists(st.sampled_from(NAMES), max_size=5), st.data(), st.sampled_from(",;\t"), OPTIONS)
def test_any_table(more, data, separator, options):
    header = [*data.draw(st.sampled_from([NAMES[:2], NAMES[-4:], []])), *more]
    rows = data.draw(st.lists(st.lists(CELL, min_size=len(header), max_size=len(header)), max_size=6))
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([header, *rows])
    outcome(write("results.csv", text.getvalue()), **options)


@given(JSON, OPTIONS)
def test_any_json(document, options):
    outcome(write("results.json", json.dumps(document)), **options)


@given(
    st.sampled_from([b"", b"PK\x03\x04", b"\x1f\x8b", b"PAR1", b"\xff\xfe", b"truth,pred\n"]), st.binary(), st.data()
)
def test_any_bytes(start, rest, data):
    kind = data.draw(st.sampled_from(["csv", "txt", "jsonl", "xlsx", "parquet", "eval", "csv.gz"]))
    outcome(write(f"results.{kind}", start + rest))
