import unicodedata

import pandas as pd
import pytest
from support import cells, first_row, notes, refusal, table, tables, write

import reportgen


@pytest.mark.parametrize(
    ("common", "rare", "focus"),
    [
        ("error", "ok", "error"),
        ("오답", "정답", "오답"),
        ("X", "O", "X"),
        ("1", "0", "1"),
        ("True", "False", "True"),
        ("ham", "spam", "spam"),
    ],
)
def test_default_focus(common, rare, focus):
    assert first_row(table(8, 1, 2, 1, labels=(common, rare)))["focus"] == focus


def test_the_focus_is_positive_whatever_its_name():
    goals = table(8, 5, 2, 3, labels=("goal", "no goal"))
    assert first_row(goals, focus="goal")[["precision", "recall"]].tolist() == [8 / 13, 8 / 10]
    assert first_row(goals, focus="No Goal")[["precision", "recall"]].tolist() == [3 / 5, 3 / 8]


def test_a_focus_that_no_item_has_needs_an_answer_or_the_class_list():
    assert "Did you mean 'error'" in refusal(table(1, 1, 1, 1), focus="eror")
    assert cells(table(0, 2, 0, 3), focus="error") == {"m": (0, 2, 0, 3)}
    assert cells(table(0, 0, 0, 3), focus="error", classes=["error", "ok"]) == {"m": (0, 0, 0, 3)}


def test_case_spaces_and_composition_make_no_new_label():
    frame = pd.DataFrame({"truth": ["오류", "OK"], "prediction": [unicodedata.normalize("NFD", "오류"), " ok "]})
    assert cells(frame) == {"data": (1, 0, 0, 1)}


def test_unanswered_stays_in_the_denominators_and_is_never_right():
    frame = pd.DataFrame({"truth": ["error", "error", "ok", "ok"], "prediction": ["error", "", "?", "ok"]})
    row = first_row(frame)
    assert row[["unanswered", "fn", "tn", "recall", "specificity", "accuracy"]].tolist() == [2, 1, 1, 0.5, 0.5, 0.5]


def test_rows_without_truth_are_left_out_and_counted():
    analysis = reportgen.evaluate(write("r.csv", "id,truth,prediction\n1,error,error\n2,,ok\n3,ok,ok\n"))
    assert analysis.metrics.loc[0, "n"] == 2
    assert notes(analysis)["no_truth"] == {"n": 1, "place": "r.csv, row 3"}


def test_a_model_that_flags_nothing_has_no_precision_and_an_f1_of_zero():
    row = first_row(table(0, 0, 3, 7))
    assert pd.isna(row["precision"])
    assert row["f1"] == 0


def test_a_repeated_id_and_two_truths_name_their_rows():
    repeated = write("r.csv", "id,truth,prediction\n1,ok,ok\n2,error,ok\n1,ok,ok\n")
    assert "r.csv, row 2 and r.csv, row 4" in refusal(repeated)
    contradictory = write("r.csv", "model,id,truth,prediction\na,1,ok,ok\nb,1,error,ok\n")
    assert "two truths" in refusal(contradictory)


def test_only_and_exclude():
    frame = tables(alpha=(1, 1, 1, 1), beta=(2, 0, 0, 2), bravo=(2, 1, 0, 1))
    assert set(cells(frame, only="b*", exclude="bravo")) == {"beta"}
    assert notes(reportgen.evaluate(frame, only="beta"))["left_out"] == {"n": 2}
    assert "matches no system" in refusal(frame, only="gamma")


def test_an_item_in_two_groups_names_its_rows():
    path = write("r.csv", "model,id,speaker,truth,pred\na,1,s1,ok,ok\na,2,s2,ok,ok\nb,1,s2,ok,ok\nb,2,s2,ok,ok\n")
    assert "two groups, 's1', 's2': r.csv, row 2 and r.csv, row 4" in refusal(path)
    assert len(cells(path, group="none")) == 2


def test_one_missing_item_does_not_let_a_half_run_lead():
    parts = [table(30, 20, 10, 140, "a")[1:], table(29, 20, 11, 140, "b")[:-1], table(40, 0, 0, 160, "half")[:110]]
    assert reportgen.evaluate(pd.concat(parts)).metrics["coverage"].tolist() == ["complete", "complete", "partial"]


def test_a_slip_in_the_truth_is_named():
    frame = table(20, 10, 10, 160)
    frame.loc[199, "truth"] = "okk"
    assert notes(reportgen.evaluate(frame))["strays"]["classes"] == "'okk'"
    assert cells(frame, map="okk=ok") == {"m": (20, 10, 10, 160)}
