"""Right-or-wrong results."""

import re

import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint
from support import document_of, first_row, record, refusal, table, text_of, write

import reportgen


def marks(right, wrong, model="m", **columns):
    ids = [f"q{i:04}" for i in range(right + wrong)]
    return pd.DataFrame({"model": model, "id": ids, "correct": [1] * right + [0] * wrong, **columns})


@pytest.mark.parametrize("pair", ["1/0", "1.0/0.0", "TRUE/False", "Yes/no", "pass/FAIL", "o/X", "정답/오답"])
def test_marks_as_people_type_them(pair):
    right, wrong = pair.split("/")
    row = first_row(write("m.csv", f"no,mark\n1,{right}\n2,{wrong}\n3,\n4,{right}\n5,{right}\n"), correct="mark")
    assert (row["n"], row["unanswered"], row["accuracy"]) == (5, 1, 0.6)
    assert (row["accuracy_low"], row["accuracy_high"]) == pytest.approx(proportion_confint(3, 5, method="wilson"))
    assert not {"precision", "macro_f1", "kappa"} & set(row.index)


def test_anything_else_is_refused_until_it_is_mapped():
    frame = pd.DataFrame({"id": ["a", "b", "c"], "passed": [1, 0, 0.5]})
    assert "row 3: '0.5' is neither right nor wrong" in refusal(frame)
    assert first_row(frame, map="0.5=0")["accuracy"] == pytest.approx(1 / 3)


def test_marks_are_taken_unasked_only_where_there_is_no_truth_and_prediction():
    frame = pd.DataFrame({"expected": ["2", "3"], "response": ["2", "three"], "correct": [True, True]})
    assert first_row(frame)["accuracy"] == 0.5
    assert first_row(frame, correct="correct")["accuracy"] == 1
    assert first_row(frame.drop(columns="expected"))["accuracy"] == 1


def test_a_column_named_correct_that_could_be_the_truth_is_refused():
    told = refusal(pd.DataFrame({"correct": [1, 0, 0], "prediction": [1, 0, 1]}))
    assert "truth='correct'" in told and "correct='correct'" in told


def test_a_column_per_system_and_records_in_json():
    wide = pd.DataFrame({"id": [1, 2], "a_ok": [1, 0], "b_ok": [1, 1]})
    assert reportgen.evaluate(wide, correct="{model}_ok").metrics["model"].tolist() == ["b", "a"]
    log = write(
        "m.json", '{"notes": [{"a": 1}], "items": [{"id": 1, "is_correct": true}, {"id": 2, "is_correct": false}]}'
    )
    assert first_row(log)["accuracy"] == 0.5


def test_marks_cannot_stand_beside_a_table_that_has_none():
    marks(3, 1).to_csv("a.csv", index=False)
    table(1, 1, 1, 1, "other").to_csv("b.csv", index=False)
    assert "b.csv has no such column" in refusal(["a.csv", "b.csv"])


def test_the_same_items_are_paired_and_those_that_differ_are_shown():
    analysis = reportgen.evaluate(pd.concat([marks(615, 385, "a"), marks(600, 400, "b")]))
    assert analysis.metrics["tied_with_best"].tolist() == [True, False]
    [found] = [each for each in analysis.findings.samples if each.kind == "only_first"]
    assert (found.total, found.system.model) == (15, "b")
    assert all("q0600" <= each.id < "q0615" for each in found.examples)


def test_without_ids_rows_are_paired_only_if_nothing_shows_another_order():
    first = marks(30, 10, "a", question=[f"Question {i}" for i in range(40)]).drop(columns="id")
    assert reportgen.evaluate(pd.concat([first, first.assign(model="b")])).pairs[0].comparison.paired
    assert not reportgen.evaluate(pd.concat([first, first.assign(model="b")[::-1]])).pairs[0].comparison.paired


def test_history_and_gates():
    record(marks(90, 10), "2026-01-05")
    gates = {"fail_on_regression": True, "fail_under": "accuracy=0.7"}
    assert len(reportgen.evaluate(marks(60, 40), history="history", date="2026-02-05", **gates).failed_gates) == 2


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_pages_and_the_talk_speak_of_nothing_that_marks_lack(lang):
    frame = pd.concat([marks(70, 30, "a", level=["x", "y"] * 50), marks(50, 50, "b", level=["x", "y"] * 50)])
    document = document_of(frame, lang=lang, slice="level")
    said = text_of(tuple((each.title, each.blocks) for each in document.sections)) + text_of(document.slides)
    assert "70 ÷ 100 = 70.0%" in said
    assert not re.search("(?i)precision|recall|false alarm|referee|정밀도|재현율|오탐|심판", said)
