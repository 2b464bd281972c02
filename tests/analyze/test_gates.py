"""A gate must not pass by ignorance, nor fail two equal systems."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import lucky_scores, record, records, refusal, run, table, tables, write

import reportgen
from reportgen.model import gates as g

GOOD, POOR = (80, 30, 20, 870), (40, 90, 60, 810)


def marks(both, only_main, only_new, neither):
    cells = np.repeat([0, 1, 2, 3], [both, only_main, only_new, neither])
    right = {"main": cells < 2, "new": cells % 2 == 0}
    return pd.concat(
        pd.DataFrame({"id": range(len(cells)), "model": name, "correct": each}) for name, each in right.items()
    )


def outcome(frame, **options):
    [gate] = reportgen.evaluate(frame, fail_if_worse_than="main", **options).gates
    return gate.found


def regression(source, date, **options):
    """The exit status of a recorded run."""
    return record(source, f"2026-{date}", fail_on_regression=True, **options).gates[0].status


@pytest.mark.parametrize(
    ("cells", "margin", "verdict", "status"),
    [
        ((150, 2, 40, 8), None, "better", 0),
        ((850, 45, 40, 65), None, "as_good", 0),
        ((35, 10, 3, 2), None, "cannot_tell", 4),
        ((170, 10, 8, 12), 0.02, "cannot_tell", 4),
        ((170, 10, 8, 12), 0.08, "as_good", 0),
        ((17850, 150, 50, 1950), None, "worse", 3),
        ((17850, 150, 50, 1950), 0.02, "as_good", 0),
        ((150, 40, 2, 8), 0.02, "worse", 3),
        ((15, 0, 0, 5), 0.001, "as_good", 0),
        ((15, 0, 1, 4), 0.001, "as_good", 0),
        ((15, 0, 0, 4), None, "cannot_tell", 4),
        ((15, 1, 1, 4), None, "cannot_tell", 4),
    ],
)
def test_the_four_verdicts(cells, margin, verdict, status):
    found = outcome(marks(*cells), margin=margin)
    assert (found.comparison.verdict, found.status) == (verdict, status)


@pytest.mark.parametrize(("cells", "status"), [((150, 2, 40, 8), 0), ((150, 40, 2, 8), 3), ((35, 10, 3, 2), 4)])
def test_the_exit_status(cells, status):
    marks(*cells).to_csv("r.csv", index=False)
    assert run("metrics", "r.csv", "--fail-if-worse-than", "main").returncode == status
    assert bool(reportgen.evaluate("r.csv", fail_if_worse_than="main").failed_gates) == bool(status)


def test_a_failure_outweighs_a_doubt():
    gates = reportgen.evaluate(marks(35, 10, 3, 2), fail_if_worse_than="main", fail_under="accuracy=0.8").gates
    assert [each.status for each in gates] == [3, 4]


def test_being_worse_on_no_item_takes_twenty_of_the_focus_class():
    assert outcome(tables(main=(15, 9, 4, 900), new=(15, 9, 4, 900)), margin=0.01).status == 4
    assert outcome(tables(main=(15, 9, 5, 900), new=(15, 9, 5, 900)), margin=0.01).status == 0


def test_the_default_margins():
    heard = pd.DataFrame({"truth": ["a b c d e"] * 30, "main": "a b c d x", "new": "a b c d x"})
    assert outcome(heard, task="transcripts", prediction=["main", "new"]).comparison.margin == pytest.approx(0.02)
    assert outcome(tables(main=GOOD, new=GOOD), metric="kappa").comparison.margin == 0.05
    frame = measured()
    assert outcome(frame, measure="help").comparison.margin == pytest.approx(frame["help"][:100].std() / 5)


def test_the_size_and_the_margin_that_a_doubt_names_would_settle_it():
    cells = np.array([170, 10, 8, 12])
    times = outcome(marks(*cells), margin=0.03).size.needed // 200
    assert outcome(marks(*cells * times), margin=0.03).status == 0
    [reason] = reportgen.evaluate(marks(*cells), fail_if_worse_than="main").failed_gates
    assert "--margin 5.2%" in reason
    assert [outcome(marks(*cells), margin=margin).status for margin in ("5.2%", "5.1%")] == [0, 4]


def test_other_candidates_do_not_change_a_verdict():
    frame = marks(850, 32, 16, 102)
    others = [frame[frame["model"] == "main"].assign(model=name) for name in "abcdef"]
    gates = reportgen.evaluate(pd.concat([frame, *others]), fail_if_worse_than="main").gates
    assert [each.status for each in gates] == [3, 0, 0, 0, 0, 0, 0]


def test_a_collapse_on_a_few_speakers_does_not_pass():
    frame = tables(main=GOOD, new=POOR)
    assert outcome(frame.assign(speaker=frame.index % 5)).status == 4


def test_a_candidate_with_no_figure_or_an_unlike_test_does_not_pass():
    assert outcome(tables(main=GOOD, new=(0, 0, 100, 900)), metric="precision").status == 4
    assert outcome(write("c.csv", "model,tp,fp,fn,tn\nmain,45,95,5,855\nnew,400,50,100,450\n")).status == 4


def test_missing_rows_are_mistakes():
    found = outcome(pd.concat([table(*GOOD, "main"), table(*GOOD, "new")[40:]]))
    assert (found.status, found.gaps, found.comparison.own) == (3, 40, pytest.approx(80 / (80 + 30 + 60)))


def test_missing_scores_of_other_items_are_mistakes_too():
    frame = table(*GOOD).assign(score=lambda rows: 0.9 * (rows["prediction"] == "error")).drop(columns="prediction")
    both = pd.concat([frame.assign(model="main"), frame[:800].assign(model="new")])
    assert outcome(both, score="score", metric="roc_auc").status == 3


def test_a_shorter_run_without_ids_does_not_pass():
    counts = write("c.csv", "model,tp,fp,fn,tn\nmain,800,300,200,8700\nnew,480,100,20,4400\n")
    assert isinstance(outcome(counts), g.TooFewAnswers)


def measured(**changes):
    number = np.arange(100)
    main = pd.DataFrame({"model": "main", "id": number, "help": number % 5, "toxicity": number % 9 / 100})
    return pd.concat([main, main.assign(model="new", **changes)], ignore_index=True)


MEASURES = {"measure": ["help", "toxicity"], "lower_is_better": "toxicity"}


def test_every_measure_is_gated():
    assert outcome(measured(), **MEASURES).status == 0
    found = outcome(measured(toxicity=lambda rows: 8 * rows["toxicity"]), **MEASURES)
    assert (found.status, found.metric.name) == (3, "mean_toxicity")


@pytest.mark.parametrize("column", ["help", "toxicity"])
def test_a_candidate_that_lacks_more_numbers_is_worse(column):
    frame = measured()
    frame.loc[100:111, column] = np.nan
    assert isinstance(outcome(frame, **MEASURES), g.LacksNumbers)
    frame.loc[50:59, column] = np.nan
    assert outcome(frame, **MEASURES).status == 0


def test_new_items_do_not_make_up_for_lacking_numbers():
    frame = measured()[:100].assign(id=lambda rows: "q-" + rows["id"].astype(str) + "x")
    record(frame[:70], "2026-01-05", measure="help")
    assert regression(frame.assign(help=frame["help"].mask(frame.index < 12)), "02-05", measure="help") == 3


def test_a_floor_needs_numbers_for_most_items():
    frame = measured()[:100]
    for blanks, status in ((20, 0), (21, 4)):
        sparse = frame.assign(help=frame["help"].mask(frame["id"] < blanks))
        assert reportgen.evaluate(sparse, measure="help", fail_under="mean_help=1").gates[0].status == status


@pytest.mark.parametrize("flag", ["baseline", "fail_if_worse_than"])
def test_the_baseline_does_not_pass_a_floor_for_the_candidate(flag):
    gates = reportgen.evaluate(marks(140, 310, 0, 50), fail_under="accuracy=0.8", **{flag: "main"}).gates
    assert [(each.label, each.status) for each in gates if each.flag == "--fail-under"] == [("new", 3)]


def test_a_floor_counts_missing_and_blank_answers_as_mistakes():
    truth = write("truth.csv", table(*GOOD)[["id", "truth"]].to_csv(index=False))
    easy = table(*GOOD).drop(index=range(80, 100), columns="truth")
    assert "is 80.0%" in reportgen.evaluate(easy, truth_file=truth, fail_under="recall=0.9").failed_gates[0]
    silent = table(*GOOD)
    silent.loc[100:129, "prediction"] = ""
    assert "is 72.7%" in reportgen.evaluate(silent, fail_under="precision=0.9").failed_gates[0]


def test_the_opponent_alone_is_refused():
    assert "nothing to compare" in refusal(tables(main=GOOD), fail_if_worse_than="main")


def test_an_outage_on_the_other_items_fails_though_f1_does_not_see_it():
    silent = table(*GOOD, "new")
    silent.loc[500:, "prediction"] = ""
    assert outcome(pd.concat([table(*GOOD, "main"), silent])).status == 3


def test_false_alarms_fail_a_test_set_with_nothing_to_find():
    frame = pd.concat(
        [
            tables(main=GOOD, new=GOOD).assign(corpus="x"),
            tables(main=(0, 5, 0, 495), new=(0, 200, 0, 300)).assign(corpus="y"),
        ]
    )
    found = outcome(frame, test_set="corpus")
    assert (found.test_set, found.metric.name) == ("y", "false_alarm_rate")


@pytest.mark.parametrize(("broken", "expected"), [(11, 0), (40, 3)])
def test_one_set_of_twenty_fails_only_after_the_correction(broken, expected):
    parts = [marks(50, 5 + broken, 5, 20), marks(50, 5, 5 + broken, 20), *[marks(50, 5, 5, 20)] * 18]
    frame = pd.concat(each.assign(corpus=f"t{number}") for number, each in enumerate(parts))
    assert outcome(frame, test_set="corpus").status == expected


def test_a_floor_is_for_one_system_on_every_set():
    frame = pd.concat([marks(55, 40, 0, 5).assign(corpus="en"), marks(55, 0, 40, 5).assign(corpus="ko")])
    assert reportgen.evaluate(frame, test_set="corpus", fail_under="accuracy=0.9").failed_gates


def test_a_system_that_fails_a_gate_is_not_recommended():
    assert not reportgen.evaluate(tables(a=GOOD, b=POOR), fail_under="recall=0.9").chosen
    record(table(*GOOD), "2026-01-05")
    assert not record(table(*POOR), "2026-02-05", fail_on_regression=True).chosen


def test_a_crash_fails_the_regression_gate_until_it_is_accepted():
    whole = table(*GOOD).sample(frac=1, random_state=0)
    record(whole, "2026-01-05")
    for date, accept, status in (("02-05", False, 3), ("02-06", True, 0), ("03-05", False, 0)):
        assert regression(whole[:300], date, accept=accept) == status


def test_a_lost_test_set_fails_the_regression_gate_until_it_is_accepted():
    easy = table(*GOOD, corpus="easy")
    record(pd.concat([easy, table(*POOR, corpus="hard")]), "2026-01-05", test_set="corpus")
    for date, accept, status in (("02-05", False, 3), ("02-06", True, 0), ("03-05", False, 0)):
        assert regression(easy, date, accept=accept, test_set="corpus") == status


def test_an_empty_history_passes_only_by_being_accepted():
    assert [regression(table(*GOOD), "01-05", accept=accept) for accept in (False, False, True, False)] == [4, 4, 0, 0]


def test_a_run_that_cannot_be_compared_stops_the_gate_until_it_is_accepted():
    record(table(*GOOD), "2026-01-05", accept=True)
    for date, accept, status in (("02-05", False, 4), ("02-06", False, 4), ("02-07", True, 0), ("03-05", False, 0)):
        assert regression(table(*POOR), date, map="bad=error", accept=accept) == status


def test_a_damaged_record_stops_the_gate_until_a_later_run_is_accepted():
    record(table(*POOR), "2026-01-05")
    record(table(*GOOD), "2026-02-05")
    write(records()[1], "{")
    write("history/notes.json", "{")
    for date, accept, status in (("03-05", False, 4), ("03-06", True, 0), ("04-05", False, 0)):
        assert regression(table(*POOR), date, accept=accept) == status


def test_a_new_version_meets_the_old_one_until_it_is_accepted():
    record(table(*GOOD, "v7"), "2026-01-05")
    for date, accept, status in (("02-05", False, 3), ("02-06", False, 3), ("02-07", True, 0), ("02-08", False, 0)):
        assert regression(table(*POOR, "v8"), date, accept=accept) == status
    assert regression(table(*POOR, "v9"), "03-05") == 0


def test_a_new_version_meets_the_baseline_that_is_named():
    record(tables(best=GOOD, in_use=POOR), "2026-01-05")
    assert regression(table(*POOR, "new"), "02-05", baseline="in_use") == 0


def test_an_experiment_and_a_runner_up_are_not_held_against_the_leader():
    record(tables(m=GOOD, second=POOR), "2026-01-05")
    assert regression(tables(m=GOOD, experiment=POOR), "02-05") == 0
    assert regression(tables(second=POOR), "03-05") == 0


def test_a_better_run_becomes_the_reference():
    record(table(*POOR), "2026-01-05")
    assert [regression(table(*cells), date) for cells, date in ((GOOD, "02-05"), (POOR, "03-05"))] == [0, 3]


def test_a_run_that_gained_by_flagging_everything_does_not_become_the_reference():
    record(table(*GOOD), "2026-01-05")
    runs = (((100, 900, 0, 0), "02-05"), (GOOD, "03-05"))
    assert [regression(table(*cells), date, metric="recall") for cells, date in runs] == [3, 0]


def test_a_full_run_takes_over_from_a_trial():
    whole = table(*GOOD)
    record(pd.concat([whole[:25], whole[-25:]]), "2026-01-05")
    record(whole, "2026-02-05")
    worse = whole.assign(prediction=whole["prediction"].mask(whole.index.isin(range(25, 80)), "ok"))
    assert regression(worse, "03-05") == 3


def test_a_trial_is_recorded_only_on_request():
    write("reportgen.toml", 'history = "history"')
    options = {"fail_if_worse_than": "main", "formats": "md"}
    assert (
        "trial"
        in run(
            "build",
            write("r.csv", tables(main=GOOD, new=GOOD).to_csv()),
            "--fail-if-worse-than",
            "main",
            "--formats",
            "md",
        ).stderr
    )
    reportgen.build("r.csv", **options)
    assert not records()
    reportgen.build("r.csv", history="history", **options)
    assert len(records()) == 1


def test_sets_that_are_run_one_at_a_time_lack_nothing():
    for date, status in (("01-05", 4), ("02-05", 0)):
        for name in "xy":
            assert regression(table(*GOOD), date, test_set_name=name) == status


def test_the_run_that_fell_is_named_and_not_its_earlier_wording():
    record(table(*GOOD, prompt="p", prompt_text="Answer."), "2026-01-05")
    analysis = record(table(*POOR, prompt="p", prompt_text="Be brief."), "2026-02-05", fail_on_regression=True)
    assert analysis.failed_gates[0].startswith("m/p is worse than its run of 2026-01-05")


def test_hiding_item_text_changes_no_gate():
    questions = pd.DataFrame({"model": "m", "question": [f"What is {n}?" for n in range(100)]})
    record(questions.assign(correct=questions.index < 90), "2026-01-05")
    assert record(
        questions.assign(correct=questions.index < 30), "2026-02-05", fail_on_regression=True, item_text=False
    ).failed_gates


def test_after_a_failure_the_report_follows_the_candidate():
    analysis = reportgen.build(marks(236, 38, 9, 17), fail_if_worse_than="main", formats="md", out="out")
    assert {each.kind: each.total for each in analysis.findings.samples[:2]} == {"broke": 38, "fixed": 9}
    assert len(analysis.review) == 38 + 9 + 17
    assert "broke 38 items and fixed 9" in Path("out/summary.md").read_text()


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (
            {"fail_if_worse_than": "main"},
            "Gate cannot tell: new\n\nThe test is too small to tell if new is within 5 points of main",
        ),
        ({"fail_under": "accuracy=0.5"}, "Gate passed"),
        ({"fail_on_regression": True, "history": "history"}, "no earlier run"),
    ],
)
def test_the_summary_gives_every_outcome(options, told):
    reportgen.build(marks(170, 10, 8, 12), formats="md", out="out", **options)
    assert told in Path("out/summary.md").read_text()


@pytest.mark.parametrize("options", [{"metric": "recall"}, {"metric": "recall", "require": "precision=0.6"}])
def test_flagging_everything_does_not_pass_on_recall_or_past_a_target(options):
    assert outcome(tables(main=GOOD, new=(100, 900, 0, 0)), **options).status == 3


def test_bad_repeats_that_the_baseline_lacks_still_count():
    runs = [table(*GOOD, "main", seed=1), table(*GOOD, "new", seed=1), *(table(*POOR, "new", seed=n) for n in (2, 3))]
    assert outcome(pd.concat(runs)).way == "repeats"


@pytest.mark.parametrize("target", ["recall=0.5", "recall:error=0.5"])
def test_a_targets_metric_is_gated(target):
    frame = tables(main=(90, 70, 10, 830), new=(70, 2, 30, 898))
    assert (outcome(frame).status, outcome(frame, require=target).status) == (0, 3)


def test_a_tuned_threshold_is_gated_on_items_that_it_was_not_tuned_on():
    main = lucky_scores("main").assign(score=lambda rows: 1.0 * (rows["truth"] == "error"))
    assert outcome(pd.concat([main, lucky_scores("new")]), score="score", threshold="best").way == "halves"


def test_a_comparison_on_under_half_of_the_items_does_not_pass():
    frame = marks(300, 0, 0, 0)
    for items, status in ((149, 4), (150, 0)):
        assert outcome(frame[(frame["model"] == "new") | (frame["id"] < items)]).status == status


def test_a_floor_on_marks_needs_most_of_them_graded():
    frame = pd.DataFrame({"id": range(100), "correct": [1] * 9 + [0] * 91, "judge_failed": [False] * 10 + [True] * 90})
    assert reportgen.evaluate(frame, fail_under="accuracy=0.8").gates[0].status == 4


def test_a_newcomer_does_not_pass_by_a_retry_on_any_day():
    record(table(*GOOD, "v7"), "2026-01-05")
    runs = (("v8", POOR, "01-05"), ("v8", POOR, "01-06"), ("v7", GOOD, "01-07"), ("v8", POOR, "01-08"))
    assert [regression(table(*cells, name), date) for name, cells, date in runs] == [3, 3, 0, 3]


def test_a_new_version_must_run_the_old_ones_test_sets():
    record(pd.concat(table(*GOOD, "v7", corpus=name) for name in "xyz"), "2026-01-05", test_set="corpus")
    assert regression(pd.concat(table(*GOOD, "v8", corpus=name) for name in "xy"), "02-05", test_set="corpus") == 3


def test_an_accept_covers_only_the_answers_that_it_saw():
    def two_sets(second):
        return pd.concat([table(*GOOD, corpus="x"), table(*second, corpus="y")])

    record(two_sets(GOOD), "2026-01-05", test_set="corpus", accept=True)
    assert regression(two_sets(POOR), "01-05", test_set="corpus") == 3
    frame = measured()[:100]
    record(frame, "2026-01-05", history="measures", accept=True, **MEASURES)
    assert regression(frame.assign(toxicity=0.85), "01-05", history="measures", **MEASURES) == 3


def test_repeats_do_not_make_twenty_items():
    assert outcome(pd.concat(marks(8, 0, 0, 2).assign(seed=seed) for seed in (1, 2, 3)), margin=0.001).status == 4


def test_a_repeat_that_the_candidate_did_not_run_is_not_a_mistake():
    runs = [table(*GOOD, "new", seed=1), *(table(*GOOD, "main", seed=seed) for seed in (1, 2, 3))]
    assert outcome(pd.concat(runs)).status == 0


def test_a_margin_in_one_measures_units_does_not_serve_another():
    assert outcome(measured(toxicity=lambda rows: rows["toxicity"] + 0.3), margin=1, **MEASURES).status == 3


def test_a_further_measure_is_compared_on_the_items_that_both_have():
    frame = measured()
    lacks = np.where(frame["model"] == "main", frame["id"] >= 80, frame["id"] < 20)
    assert outcome(frame.assign(toxicity=frame["id"].mask(lacks)), **MEASURES).status == 0


def test_a_system_that_came_before_the_leader_is_no_newcomer():
    record(table(*POOR, "old"), "2026-01-05")
    record(table(*GOOD, "new"), "2026-02-05")
    assert regression(table(*POOR, "old"), "03-05") == 0


def test_the_reference_is_one_run_and_not_each_sets_luckiest():
    def two_sets(first, second):
        return pd.concat([table(*first, corpus="x"), table(*second, corpus="y")])

    record(two_sets(GOOD, POOR), "2026-01-05", test_set="corpus")
    record(two_sets(POOR, GOOD), "2026-02-05", test_set="corpus")
    assert regression(two_sets(GOOD, POOR), "03-05", test_set="corpus") == 0


def test_a_floor_is_not_met_by_skipping_a_test_set():
    frame = pd.concat([tables(main=GOOD, new=GOOD).assign(corpus="easy"), table(*GOOD, "main", corpus="hard")])
    gates = reportgen.evaluate(frame, test_set="corpus", baseline="main", fail_under="recall=0.5").gates
    assert isinstance(gates[0].found, g.LacksSets)


def test_the_summary_tells_of_a_further_measure_that_got_worse_without_any_gate():
    frame = measured()[:100]
    record(frame, "2026-01-05", **MEASURES)
    worse = frame.assign(toxicity=8 * frame["toxicity"])
    reportgen.build(worse, history="history", date="2026-02-05", formats="md", out="out", **MEASURES)
    told = Path("out/summary.md").read_text()
    assert "main has got worse: higher mean toxicity" in told and "no change" not in told.lower()


@pytest.mark.parametrize("sets", [["x"], ["x", "y"]])
def test_a_fall_in_a_targets_metric_fails_on_any_number_of_test_sets(sets):
    frame = pd.concat(tables(main=(300, 20, 200, 2000), new=(440, 250, 60, 1770)).assign(corpus=name) for name in sets)
    assert outcome(frame, test_set="corpus", margin=0.1).status == 0
    found = outcome(frame, test_set="corpus", margin=0.1, require="precision=0.5")
    assert (found.status, found.metric.name) == (3, "precision")


def test_a_lone_system_meets_its_earlier_run_and_not_itself():
    def on_two_sets(*cells):
        return pd.concat(table(*cells, corpus=name) for name in "xy")

    record(on_two_sets(80, 30, 20, 870), "2026-01-05", test_set="corpus")
    result = record(on_two_sets(40, 90, 60, 810), "2026-02-05", test_set="corpus", fail_on_regression=True)
    assert [each.found.opponent.date.month for each in result.gates] == [1]
