import datetime as dt

import pandas as pd
import pytest
from support import cells, first_row, notes, record, records, refusal, table, tables, write

import reportgen

BEFORE, WORSE, SIMILAR = (30, 20, 10, 140), (10, 40, 30, 120), (29, 20, 11, 140)


def now(source, **options):
    return reportgen.evaluate(source, history="history", date="2026-02-05", **options)


def test_a_rerun_is_compared_with_its_own_last_run_item_by_item():
    record(table(*BEFORE), "2026-01-05")
    [change] = now(table(*WORSE)).trend.changes
    assert change.outcome == "worse"
    assert {each.kind: each.total for each in change.items} == {"fixed": 0, "broke": 40}
    assert now(table(*SIMILAR)).trend.changes[0].outcome == "unclear"


def test_changed_wording_is_a_new_version_and_not_a_correction():
    record(table(*BEFORE, prompt="p", wording="Find errors."), "2026-02-05")
    analysis = now(table(*SIMILAR, prompt="p", wording="Find every error."))
    assert list(analysis.metrics["prompt"]) == ["p#1", "p"]
    assert analysis.trend.rewordings == ((analysis.systems[1], "Find errors."),)


@pytest.mark.parametrize(
    ("changed", "options", "cause"),
    [
        (table(*WORSE).assign(id=lambda frame: "x" + frame["id"]), {}, "test_set"),
        (table(*WORSE).assign(truth=["error", "ok"] * 100), {}, "test_set"),
        (table(*WORSE), {"focus": "ok"}, "scoring"),
        (table(*WORSE), {"map": "unsure=error"}, "scoring"),
    ],
)
def test_nothing_is_claimed_across_a_break(changed, options, cause):
    record(table(*BEFORE), "2026-01-05")
    analysis = now(changed, fail_on_regression=True, **options)
    assert analysis.trend.breaks == ((dt.date(2026, 2, 5), cause),)
    assert f"break_{cause}" in notes(analysis)
    assert (analysis.trend.changes, analysis.against_baseline, analysis.gates[0].status) == ((), None, 4)


def test_a_few_missing_items_are_a_partial_run_and_not_a_new_test_set():
    record(table(*BEFORE, "old"), "2026-01-05")
    analysis = now(table(40, 0, 0, 160, "new").iloc[:-10])
    assert not analysis.trend.breaks
    assert analysis.metrics[["model", "coverage"]].to_numpy().tolist() == [["new", "partial"], ["old", "complete"]]
    assert analysis.material.shared_items == 190


def test_the_floor_is_for_this_runs_best_and_not_for_an_earlier_leader():
    record(table(*BEFORE, "old"), "2026-01-05")
    [failure] = now(table(*WORSE, "new"), fail_under="recall=50%").failed_gates
    assert "recall of new is 25.0%" in failure
    assert not now(tables(new=WORSE, newer=SIMILAR), fail_under="recall=0.5").failed_gates


def test_only_a_regression_beyond_noise_fails_the_gate():
    record(table(*BEFORE), "2026-01-05")
    assert "worse than its run of 2026-01-05" in now(table(*WORSE), fail_on_regression=True).failed_gates[0]
    assert not now(table(*SIMILAR), fail_on_regression=True, margin=0.06).failed_gates


@pytest.mark.parametrize(
    "dates",
    [
        ("2026-02-13", "2026-01-05"),
        ("2026. 2. 13.", "2026. 1. 5."),
        ("2026년 2월 13일", "2026년 1월 5일"),
        ("46066", "46027"),
        ("13/02/2026", "05/01/2026"),
        ("02/13/2026", "01/05/2026"),
    ],
)
def test_a_date_column_splits_a_log_into_runs(dates):
    log = write("log.csv", "date,model,tp,fp,fn,tn\n{},m,9,1,1,89\n{},m,5,5,5,85\n".format(*dates))
    assert cells(log) == {"m": (9, 1, 1, 89)}
    points = reportgen.evaluate(log).trend.points
    assert [point.system.date for point in points] == [dt.date(2026, 1, 5), dt.date(2026, 2, 13)]


def test_a_date_that_could_be_either_way_round_is_refused():
    log = write("log.csv", "date,model,tp,fp,fn,tn\n01/02/2026,m,9,1,1,89\n03/04/2026,m,5,5,5,85\n")
    assert "day-first or month-first" in refusal(log)


def test_dates_split_items_only_where_ids_recur():
    two_runs = pd.concat([table(*BEFORE, date="2026-01-05"), table(*WORSE, date="2026-02-05")])
    assert cells(two_runs) == {"m": WORSE}
    stamped = table(*BEFORE, timestamp=pd.date_range("2026-01-05 22:00", periods=200, freq="min").astype(str))
    assert cells(stamped) == {"m": BEFORE}
    assert reportgen.evaluate(stamped).trend is None


def test_the_one_date_of_a_file_is_its_runs_date_unless_another_is_given():
    dated = table(*BEFORE, date="2026-01-05")
    assert reportgen.evaluate(dated).date == dt.date(2026, 1, 5)
    assert first_row(dated, date="2026-03-01")["date"] == dt.date(2026, 3, 1)


def test_dates_that_are_added_up_for_want_of_ids_are_named():
    log = pd.concat([table(*BEFORE, date="2026-01-05"), table(5, 5, 5, 5, date="2026-02-05")]).drop(columns="id")
    assert "dates_pooled" in notes(reportgen.evaluate(log))


def test_a_trial_on_a_few_items_does_not_correct_that_days_run():
    record(table(*BEFORE), "2026-01-05")
    record(table(*BEFORE)[::10], "2026-01-05")
    assert now(table(*WORSE)).trend.changes[0].outcome == "worse"


def test_a_name_in_another_letter_case_is_the_same_system():
    record(table(*BEFORE, "V7"), "2026-01-05")
    analysis = now(table(*WORSE, "v7"))
    assert (list(analysis.metrics["model"]), analysis.trend.changes[0].outcome) == (["v7"], "worse")


def test_a_growing_log_keeps_its_earlier_notes_and_records():
    log = "date,model,tp,fp,fn,tn\n2026-01-05,m,5,5,5,85\n"
    record(write("log.csv", log), None, note="first")
    analysis = record(write("log.csv", log + "2026-02-05,m,9,1,1,89\n"), None, note="second")
    assert analysis.trend.remarks == {"2026-01-05": "first", "2026-02-05": "second"}
    assert len(records()) == 2


def test_the_latest_dates_only_system_can_be_excluded():
    log = write("log.csv", "date,model,tp,fp,fn,tn\n2026-01-05,a,5,5,5,85\n2026-02-05,b,9,1,1,9\n")
    assert list(record(log, None, exclude="b").metrics["model"]) == ["a"]
    assert len(records()) == 2


def test_a_floor_that_no_system_could_miss_is_refused():
    speech = pd.DataFrame({"truth": ["a b"], "prediction": ["a c"]})
    assert "Write 0.15 or 15%" in refusal(speech, task="transcripts", fail_under="wer=15")


def test_slices_and_mistakes_are_of_this_run_when_an_earlier_one_leads():
    record(table(*BEFORE, "old"), "2026-01-05")
    analysis = now(table(*WORSE, "new", level=["low", "high"] * 100, word="rice"), slice="level")
    assert analysis.systems[0].system.model == "old"
    assert [each.value for each in analysis.findings.slices[0].values] == ["high", "low"]
    assert analysis.findings.samples[0].examples[0].texts == {"word": "rice"}
