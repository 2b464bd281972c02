"""A gate must not pass by ignorance, nor fail two equal systems."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import record, table, tables, write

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
    [found] = reportgen.evaluate(frame, fail_if_worse_than="main", **options).gates
    return found


@pytest.mark.parametrize(
    ("cells", "margin", "expected"),
    [
        ((170, 10, 8, 12), None, g.NotWorse),
        ((170, 10, 8, 12), 0.02, g.TooSmall),
        ((170, 10, 8, 12), 0.08, g.NotWorse),
        ((17850, 150, 50, 1950), None, g.Worse),
        ((17850, 150, 50, 1950), 0.02, g.NotWorse),
        ((150, 40, 2, 8), 0.02, g.Worse),
        ((90, 0, 0, 10), 0.001, g.NotWorse),
        ((90, 0, 1, 9), 0.001, g.NotWorse),
        ((0, 5, 0, 0), None, g.TooSmall),
    ],
)
def test_the_margin(cells, margin, expected):
    assert type(outcome(marks(*cells), margin=margin)) is expected


def test_a_test_of_the_size_asked_for_settles_the_margin():
    cells = np.array([170, 10, 8, 12])
    times = outcome(marks(*cells), margin=0.03).size.needed // 200
    assert isinstance(outcome(marks(*cells * times), margin=0.03), g.NotWorse)


@pytest.mark.parametrize("speakers", [2, 5])
def test_few_speakers_do_not_disable_the_gate(speakers):
    frame = tables(main=GOOD, new=POOR)
    found = outcome(frame.assign(speaker=frame.index % speakers))
    assert (type(found), found.duel.groups) == (g.Worse, speakers)


def test_a_collapse_on_three_speakers_of_fifty_fails():
    frame = tables(main=GOOD, new=(20, 30, 80, 870))
    assert isinstance(outcome(frame.assign(speaker=frame.index % 1000 // 20)), g.Worse)


def test_two_loops_do_not_hide_a_steady_fall():
    heard = ["a b c d e"] * 240 + ["a b c d x"] * 58 + ["a b c d e" + " so" * 150] * 2
    frame = pd.DataFrame({"truth": "a b c d e", "main": "a b c d e", "new": heard})
    found = outcome(frame, task="transcripts", prediction=["main", "new"])
    assert (type(found), found.more, found.fewer) == (g.MoreMistakes, 60, 0)


def test_a_candidate_with_no_figure_or_an_unlike_test_fails():
    assert outcome(tables(main=GOOD, new=(0, 0, 100, 900)), metric="precision").reason == "undefined"
    assert outcome(write("c.csv", "model,tp,fp,fn,tn\nmain,400,50,100,450\nnew,45,95,5,855\n")).reason == "unlike"


def test_an_outage_on_the_other_items_fails_though_f1_does_not_see_it():
    silent = table(*GOOD, "new")
    silent.loc[500:, "prediction"] = ""
    assert outcome(pd.concat([table(*GOOD, "main"), silent])).counting == "blanks"


def test_false_alarms_fail_a_test_set_with_nothing_to_find():
    frame = pd.concat(
        [
            tables(main=GOOD, new=GOOD).assign(corpus="x"),
            tables(main=(0, 5, 0, 495), new=(0, 200, 0, 300)).assign(corpus="y"),
        ]
    )
    found = outcome(frame, test_set="corpus")
    assert (found.test_set, found.duel.metric) == ("y", "false_alarm_rate")


@pytest.mark.parametrize(("broken", "expected"), [(11, g.NotWorse), (40, g.Worse)])
def test_one_set_of_twenty_fails_only_after_the_correction(broken, expected):
    parts = [marks(50, 5 + broken, 5, 20), marks(50, 5, 5 + broken, 20), *[marks(50, 5, 5, 20)] * 18]
    frame = pd.concat(each.assign(corpus=f"t{number}") for number, each in enumerate(parts))
    assert type(outcome(frame, test_set="corpus")) is expected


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
    for date, accept, expected in (
        ("02-05", False, g.TooFewItems),
        ("02-06", True, g.Accepted),
        ("03-05", False, g.NotWorse),
    ):
        assert type(record(whole[:300], f"2026-{date}", fail_on_regression=True, accept=accept).gates[0]) is expected


def test_a_lost_test_set_fails_the_regression_gate_until_it_is_accepted():
    options, easy = {"test_set": "corpus", "fail_on_regression": True}, table(*GOOD, corpus="easy")
    record(pd.concat([easy, table(*POOR, corpus="hard")]), "2026-01-05", **options)
    for date, accept, expected in (
        ("02-05", False, g.LacksSets),
        ("02-06", True, g.Accepted),
        ("03-05", False, g.NotWorse),
    ):
        assert type(record(easy, f"2026-{date}", accept=accept, **options).gates[0]) is expected


def test_sets_that_are_run_one_at_a_time_lack_nothing():
    for date in ("2026-01-05", "2026-02-05"):
        for name in "xy":
            assert not record(table(*GOOD), date, test_set_name=name, fail_on_regression=True).failed_gates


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
        ({"fail_if_worse_than": "main"}, "could hide a fall of 5.2 points"),
        ({"fail_under": "accuracy=0.5"}, "Gate passed"),
        ({"fail_on_regression": True, "history": "history"}, "nothing to check"),
    ],
)
def test_the_summary_gives_every_outcome(options, told):
    reportgen.build(marks(170, 10, 8, 12), formats="md", out="out", **options)
    assert told in Path("out/summary.md").read_text()


@pytest.mark.parametrize("options", [{"metric": "recall"}, {"require": "precision=0.6"}])
def test_flagging_everything_does_not_pass_on_recall_or_past_a_target(options):
    assert isinstance(outcome(tables(main=GOOD, new=(100, 900, 0, 0)), **options), g.Failure)


def test_a_candidate_that_lost_most_of_a_class_fails():
    whole = table(*GOOD, "new")
    assert isinstance(outcome(pd.concat([table(*GOOD, "main"), whole[:30], whole[100:]])), g.Failure)


def test_bad_repeats_that_the_baseline_lacks_still_count():
    runs = [table(*GOOD, "main", seed=1), table(*GOOD, "new", seed=1), *(table(*POOR, "new", seed=n) for n in (2, 3))]
    assert isinstance(outcome(pd.concat(runs)), g.Failure)
