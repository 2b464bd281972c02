"""A record through corrected labels, added items and falls."""

import os

import pandas as pd
import pytest
from support import cells, record, records, refusal, snapshot, table, write

import reportgen

GOOD, POOR = (90, 20, 10, 880), (45, 20, 55, 880)


def gates(counts, date, **options):
    return record(table(*counts), date, fail_on_regression=True, **options).failed_gates


def test_earlier_answers_are_scored_against_todays_truth():
    record(table(*GOOD, "old"), "2026-01-05")
    before = snapshot("history")
    new = pd.concat([table(*POOR, "new"), table(2, 0, 0, 18, "new").assign(id=lambda frame: "x" + frame["id"])])
    new.loc[new["id"].between("w0100", "w0114"), "truth"] = "error"
    analysis = record(new, "2026-02-05", baseline="old")
    f1 = analysis.news.account.splits[0]
    assert cells(new, history="history", date="2026-02-05")["old"] == (105, 5, 10, 880)
    assert (analysis.news.revised, analysis.trend.breaks) == ({"corrected": 15, "added": 20}, ())
    assert (f1.then, f1.now) == pytest.approx((180 / 210, 210 / 225))
    assert (analysis.material.shared_items, analysis.against_baseline.comparison.verdict) == (1000, "worse")
    assert before.items() <= snapshot("history").items()


def test_then_and_now_are_on_the_same_items():
    record(table(*GOOD), "2026-01-05")
    [change] = record(table(*GOOD).drop(index=range(90, 100)), "2026-02-05").trend.changes
    assert change.moves[0].then == change.moves[0].now == 180 / 200


def test_a_fall_in_recall_is_news_though_f1_stays():
    record(table(90, 100, 10, 800), "2026-01-05")
    [change] = record(table(45, 0, 55, 900), "2026-02-05").trend.changes
    assert {move.metric.name: move.outcome for move in change.moves} == {
        "f1": "unclear",
        "precision": "better",
        "recall": "worse",
    }


def test_a_fall_fails_on_the_same_day_and_on_a_retry_until_it_is_accepted():
    record(table(*GOOD), "2026-01-05")
    assert gates(POOR, "2026-01-05") and gates(POOR, "2026-01-05") and gates(POOR, "2026-01-06")
    assert not gates(POOR, "2026-01-07", accept=True)
    assert not gates(POOR, "2026-01-08")


def test_a_slow_slide_fails():
    record(table(*GOOD), "2026-01-05")
    failed = [bool(gates((90 - 3 * n, 20, 10 + 3 * n, 880), f"2026-0{n + 1}-05")) for n in (1, 2, 3)]
    assert failed == [False, True, True]


def test_a_name_settles_which_runs_belong_together():
    record(table(*GOOD, "old"), "2026-01-05", test_set_name="spring")
    options = {"history": "history", "date": "2026-02-05"}
    assert set(cells(table(*POOR, "new"), test_set_name="autumn", **options)) == {"new"}
    assert "another test set" in refusal(table(*POOR, "new"), test_set_name="autumn", feature="old", **options)
    relabelled = table(*POOR, "new").assign(truth=["error", "ok"] * 500)
    assert set(cells(relabelled, test_set_name="Spring", **options)) == {"old", "new"}


def test_a_file_called_val_names_no_model():
    write("first/val.csv", table(*GOOD).drop(columns="model").to_csv(index=False))
    assert "--model-name" in refusal("first/val.csv", history="history")


def test_an_utterance_whose_reference_changed_is_left_out_of_the_earlier_run():
    old = pd.DataFrame({"id": range(20), "model": "old", "truth": "a b", "prediction": "a c"})
    record(old, "2026-01-05", task="transcripts")
    new = old.assign(model="new", truth=["a c"] * 2 + ["a b"] * 18)
    metrics = record(new, "2026-02-05", task="transcripts").metrics.set_index("model")
    assert metrics["n"].to_dict() == {"old": 18, "new": 20}


def test_a_log_that_cannot_be_recorded_whole_leaves_nothing(monkeypatch):
    log = write("log.csv", "date,model,tp,fp,fn,tn\n2026-01-05,m,5,5,5,85\n2026-02-05,m,9,1,1,89\n")
    real = os.replace

    def full_at_the_second(source, target):
        if "2026-02-05" in str(target) and "history" in str(target):
            raise OSError(28, "No space left on device")
        real(source, target)

    monkeypatch.setattr(os, "replace", full_at_the_second)
    with pytest.raises(reportgen.InputError, match="Nothing was changed"):
        record(log, None, out="out")
    assert (records(), snapshot("out")) == ([], {})


def test_corrections_that_are_forgotten_are_named():
    fix = write("fix.csv", "id,corrected_truth\nw0000,ok\nw0001,ok\n")
    assert not record(table(60, 30, 20, 890), "2026-01-05", corrections=fix).warnings
    [warning] = record(table(60, 30, 20, 890), "2026-02-05").warnings
    assert "2 labels that were corrected in the last run are back" in warning
    empty = write("none.csv", "id,corrected_truth\nw0000,\n")
    assert "holds no corrections" in record(table(60, 30, 20, 890), "2026-03-05", corrections=empty).warnings[0]


def marks(right, wrong, **columns):
    return pd.DataFrame(
        {"model": "m", "id": range(1, right + wrong + 1), "correct": [1] * right + [0] * wrong, **columns}
    )


def breaks(source, **options):
    return reportgen.evaluate(source, history="history", date="2026-02-05", **options).trend.breaks


def test_row_numbers_are_one_test_only_if_they_are_the_same_rows():
    record(marks(95, 5), "2026-01-05")
    assert breaks(marks(80, 25)) and not breaks(marks(80, 20))


def test_named_ids_are_one_test_if_four_fifths_are_shared():
    def with_ids(first):
        return marks(80, 20).assign(id=[f"q-{first + number}x" for number in range(100)])

    record(with_ids(0), "2026-01-05")
    assert breaks(with_ids(21)) and not breaks(with_ids(20))


def test_the_text_of_the_items_says_whether_it_is_one_test():
    sums, products = ([f"What is {number} {sign} 7?" for number in range(105)] for sign in ("plus", "times"))
    record(marks(95, 5, question=sums[:100]), "2026-01-05")
    assert breaks(marks(80, 20, question=products[:100])) and not breaks(marks(80, 25, question=sums))


@pytest.mark.parametrize(("moved", "is_one_test"), [(30, True), (40, False)])
def test_the_truths_must_agree_at_a_kappa_of_six_tenths(moved, is_one_test):
    frame = table(*GOOD)
    record(frame, "2026-01-05")
    assert bool(breaks(frame.assign(truth=frame["truth"].shift(moved, fill_value="ok")))) != is_one_test
