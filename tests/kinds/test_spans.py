"""Spans, held against seqeval. The sentences are simulated."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval import metrics as seqeval
from support import first_row, notes, record, records, refusal, write

import reportgen

TAGS = ["O", "O", *(f"{prefix}-{kind}" for prefix in "BIES" for kind in ("PER", "art-work"))]
TOKENS = ["Min", "Park", "met", "Jo", "in", "New", "Port"]
TRUE = ["B-PER", "I-PER", "O", "B-PER", "O", "B-LOC", "I-LOC"]
GIVEN = ["B-PER", "O", "B-LOC", "B-PER", "O", "B-PER", "I-PER"]


def conll(*columns, sentences=3):
    return "\n".join(["".join(" ".join(line) + "\n" for line in zip(*columns, strict=True))] * sentences)


def outcomes(source, **options):
    return first_row(source, task="spans", **options)[["tp", "fp", "fn"]].tolist()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.UndefinedMetricWarning")
@given(st.lists(st.lists(st.tuples(*[st.sampled_from(TAGS)] * 2), min_size=1, max_size=8), min_size=1, max_size=8))
def test_the_figures_are_seqevals_for_any_tags(sentences):
    sentences = [[("B-PER", "B-PER"), ("O", "O")], *sentences]
    truth, answers = ([[pair[side] for pair in each] for each in sentences] for side in (0, 1))
    row = first_row(pd.DataFrame({"truth": truth, "prediction": answers}), task="spans")
    expected = [each(truth, answers) for each in (seqeval.precision_score, seqeval.recall_score, seqeval.f1_score)]
    assert row[["precision", "recall", "f1"]].tolist() == pytest.approx(expected)


def test_every_shape_gives_the_same_counts():
    def offsets(*spans):
        return [dict(zip(("start", "end", "label"), span, strict=True)) for span in spans]

    by_offsets = {
        "text": " ".join(TOKENS),
        "truth": offsets((0, 8, "PER"), (13, 15, "PER"), (19, 27, "LOC")),
        "prediction": offsets((0, 3, "PER"), (9, 12, "LOC"), (13, 15, "PER"), (19, 27, "PER")),
    }
    by_token = pd.DataFrame({"token": TOKENS, "truth": TRUE, "prediction": GIVEN})
    sources = (
        write("one.conll", conll(TOKENS, TRUE, GIVEN)),
        write("lists.jsonl", (json.dumps({"tokens": TOKENS, "truth": TRUE, "prediction": GIVEN}) + "\n") * 3),
        write("offsets.json", json.dumps([by_offsets] * 3)),
        pd.concat(by_token.assign(sentence_id=number) for number in range(3)),
    )
    assert [outcomes(each) for each in sources] == [[3, 9, 6]] * 4
    truth_file = write("truth.conll", conll(TOKENS, TRUE))
    assert outcomes(write("m.conll", conll(TOKENS, GIVEN)), truth_file=truth_file) == [3, 9, 6]


def test_the_mistakes_are_told_apart():
    result = reportgen.evaluate(write("m.conll", conll(TOKENS, TRUE, GIVEN, sentences=1)), task="spans")
    [counts] = result.findings.of_kind.values()
    assert counts == {"missed_span": 0, "boundary": 1, "wrong_type": 1, "invented": 1}


def test_without_the_task_lists_of_tags_are_refused_and_a_row_per_token_is_warned_of():
    assert "spans" in refusal(pd.DataFrame({"truth": [TRUE] * 3, "prediction": [GIVEN] * 3}))
    by_token = reportgen.evaluate(pd.DataFrame({"truth": TRUE, "prediction": GIVEN}))
    assert "by_token" in notes(by_token)


def test_other_tokens_are_named():
    truth_file = write("truth.conll", conll(TOKENS, TRUE))
    respelled = write("a.conll", conll(TOKENS, GIVEN).replace("Jo", "Joe", 1))
    assert notes(reportgen.evaluate(respelled, task="spans", truth_file=truth_file))["other_tokens"]["n"] == 1
    shorter = write("b.conll", conll(TOKENS[1:], GIVEN[1:]))
    assert "Park met" in refusal(shorter, task="spans", truth_file=truth_file)


def test_a_recorded_system_keeps_its_spans_and_none_of_its_text():
    record(write("old.conll", conll(TOKENS, TRUE, GIVEN)), "2026-01-05", task="spans")
    options = {"task": "spans", "history": "history", "date": "2026-02-02"}
    found = reportgen.evaluate(write("new.conll", conll(TOKENS, TRUE, TRUE)), **options).metrics
    assert found[["model", "tp"]].to_numpy().tolist() == [["new", 9], ["old", 3]]
    assert not any(b"Park" in path.read_bytes() for path in records())


@pytest.mark.parametrize(
    "span",
    [
        lambda kind: {"start": 0, "end": 9, "labels": [kind]},
        lambda kind: {"start_char": np.int64(0), "end_char": np.int64(9), "label_": kind},
        lambda kind: (0, 9, kind),
    ],
)
def test_a_spans_type_counts_however_it_is_written(span):
    truth, answers = [[span("PER")]] * 4, [[span("PER")]] * 3 + [[span("LOC")]]
    assert reportgen.evaluate(truth, answers, task="spans").metrics.loc[0, ["tp", "fp", "fn"]].tolist() == [3, 1, 1]


BY_TOKEN = pd.DataFrame(
    {"token": list("abcd"), "truth": ["O", "B-PER", "I-PER", "O"], "prediction": ["O", "B-PER", "O", "O"]}
)


@pytest.mark.parametrize(
    ("column", "flag"),
    [("snt", "id"), ("snt", "group"), ("sentence_id", "id"), ("sentence_id", "group"), ("text_id", None)],
)
def test_a_sentence_ends_where_its_column_changes(column, flag):
    row = first_row(BY_TOKEN.assign(**{column: [1, 1, 2, 2]}), task="spans", **({flag: column} if flag else {}))
    assert row[["n", "tp", "fn"]].tolist() == [2, 1, 1]


def test_an_empty_row_of_a_frame_ends_a_sentence():
    assert first_row(BY_TOKEN.reindex([0, 1, 9, 2, 3]), task="spans")[["n", "tp", "fn"]].tolist() == [2, 1, 1]


def test_a_column_that_numbers_the_tokens_ends_no_sentence():
    assert first_row(BY_TOKEN.assign(**{"#": [1, 2, 3, 4]}), task="spans")[["n", "tp", "fn"]].tolist() == [1, 0, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "text"), [("a.csv", "token,truth,prediction\n"), ("a.jsonl", "{}\n")])
def test_an_empty_file_is_refused_without_a_warning(name, text):
    assert name in refusal(write(name, text), task="spans")
