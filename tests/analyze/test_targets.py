"""--require, --base-rate, --threshold best and the price rule."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from support import (
    document_of,
    first_row,
    record,
    records,
    refusal,
    run,
    section,
    simulated,
    table,
    tables,
    text_of,
    write,
)

import reportgen
from reportgen.model.findings import MoreData

EAGER, SPARING = (90, 110, 10, 790), (40, 4, 60, 896)


def chosen(source, **options):
    found = reportgen.evaluate(source, **options).chosen
    return found and found.system.model


def marks(**systems):
    """Each system is wrong on a range of 2,000 items, and has a cost."""
    items = np.arange(2000)
    return pd.concat(
        pd.DataFrame({"id": items, "model": name, "correct": ~np.isin(items, wrong), "cost": cost})
        for name, (wrong, cost) in systems.items()
    )


def test_those_that_meet_the_targets_come_first_and_need_not_beat_the_baseline():
    frame = tables(eager=EAGER, sparing=SPARING)
    assert chosen(frame, metric="recall") == "eager"
    metrics = reportgen.evaluate(frame, metric="recall", require="precision=70%", baseline="eager").metrics
    columns = ["model", "meets_requirements", "tied_with_best", "recommended"]
    assert metrics[columns].to_numpy().tolist() == [["sparing", True, True, True], ["eager", False, False, False]]


def test_where_none_meets_them_the_nearest_is_named():
    answer = reportgen.evaluate(tables(eager=EAGER, sparing=SPARING), require=["precision=0.8", "recall=0.5"]).answer
    assert answer.subject.system.model == "sparing"
    assert [(each.target.metric.name, each.value) for each in answer.objection.missed] == [("recall", 0.4)]


def test_a_baseline_that_misses_within_chance_and_is_far_better_is_kept():
    analysis = reportgen.evaluate(
        tables(old=(90, 62, 10, 838), new=(12, 6, 88, 894)), require="precision=0.6", baseline="old"
    )
    assert analysis.answer.action == "keep" and analysis.answer.cautions[0].key == "answer.just_misses"


def test_a_target_in_doubt_gets_the_size_of_test_that_would_settle_it():
    small = reportgen.evaluate(table(70, 30, 30, 870), require="precision=0.65")
    assert isinstance(small.steps[0], MoreData) and small.answer.cautions[0].key == "answer.may_miss"
    times = small.steps[0].size.needed // 1000
    assert not reportgen.evaluate(
        table(70 * times, 30 * times, 30 * times, 870 * times), require="precision=0.65"
    ).answer.cautions


def test_missing_items_count_against_a_target():
    frame = pd.concat([table(*EAGER, "whole"), table(*EAGER, "part").drop(index=range(90, 100))])
    metrics = reportgen.evaluate(frame, require="recall=0.95").metrics
    assert (metrics["recall"].max(), metrics["meets_requirements"].any()) == (1, False)


@pytest.mark.parametrize("task", ["labels", "multilabel"])
@pytest.mark.parametrize(("name", "measure"), [("recall", sk.recall_score), ("precision", sk.precision_score)])
def test_a_target_on_one_class_equals_scikit_learn(task, name, measure):
    frame = simulated(1, classes=("bill", "ship", "fraud"))
    [found] = reportgen.evaluate(frame, task=task, require=f"{name}:Fraud=0.5").first.targets
    assert found.value == pytest.approx(measure(frame["truth"] == "fraud", frame["prediction"] == "fraud"))


def test_targets_on_time_and_on_sentences():
    frame = table(10, 30, 10, 50).assign(call=np.arange(100) // 10, seconds=[50, *[1] * 99])
    wanted = ["seconds_median=1", "seconds=1", "share_with_false_alarm=30%"]
    found = reportgen.evaluate(frame, per="call", require=wanted).first.targets
    assert [(each.value, each.is_missed) for each in found] == [(1, False), (1.49, True), (0.3, False)]


def test_a_figure_that_a_record_lacks_rules_nothing_out_and_is_named():
    record(table(*EAGER, "old"), "2026-01-05")
    analysis = record(table(20, 200, 80, 700, "new", seconds=1), "2026-02-05", require="seconds=2")
    assert analysis.chosen.system.model == "old" and analysis.answer.cautions[0].key == "answer.unknown_figure"


def test_with_several_test_sets_a_target_is_on_the_mean():
    frame = pd.concat([table(*EAGER, corpus="x"), table(*SPARING, corpus="y")])
    assert reportgen.evaluate(frame, test_set="corpus", require="recall=0.6").first.targets[0].value == pytest.approx(
        0.65
    )


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"require": "precison=0.6"}, "Did you mean 'precision'"),
        ({"require": "precision>0.6"}, "METRIC=VALUE"),
        ({"require": "precision=60"}, "Write 0.6 or 60%"),
        ({"require": "seconds=2"}, "no metric 'seconds'"),
        ({"require": "recall:eror=0.6"}, "Did you mean 'error'"),
        ({"require": "f1:error=0.6"}, "only recall and precision"),
        ({"base_rate": 3}, "0.03 or 3%"),
        ({"base_rate": 0.03, "focus": "none"}, "no focus class"),
        ({"margin": 2}, "Write 0.02 or 2%"),
        ({"threshold": "best"}, "--score"),
    ],
)
def test_what_makes_no_sense_is_refused(options, told):
    assert told in refusal(table(*EAGER), **options)


def weighted(measure, frame, rate):
    real = (frame["truth"] == "error").to_numpy()
    weights = np.where(real, rate / real.mean(), (1 - rate) / (1 - real.mean()))
    answers = frame["score"] if measure is sk.average_precision_score else frame["prediction"] == "error"
    return measure(real, answers, sample_weight=weights)


@pytest.mark.parametrize("speakers", [0, 12])
@pytest.mark.parametrize(
    ("metric", "measure"),
    [("mcc", sk.matthews_corrcoef), ("kappa", sk.cohen_kappa_score), ("average_precision", sk.average_precision_score)],
)
def test_a_base_rate_is_scikit_learns_weights_worked_out_again_without_each_unit(metric, measure, speakers):
    frame = simulated(1, items=80, speakers=speakers, seed=4)
    frame["score"] = (frame["prediction"] == "error") * 4 + np.random.default_rng(3).integers(0, 8, len(frame))
    unit = frame["speaker" if speakers else "id"]
    left_out = np.array([weighted(measure, frame[unit != each], 0.03) for each in unit.unique()])
    half = stats.t.ppf(0.975, len(left_out) - 1) * np.sqrt(left_out.var() * (len(left_out) - 1))
    row = first_row(frame, metric=metric, score="score", base_rate="3%")
    assert [row[metric], row[f"{metric}_high"]] == pytest.approx(
        [value := weighted(measure, frame, 0.03), min(1, value + half)]
    )
    for name, other in (("precision", sk.precision_score), ("f1", sk.f1_score), ("accuracy", sk.accuracy_score)):
        assert row[name] == pytest.approx(weighted(other, frame, 0.03))


def test_a_base_rate_changes_the_order_and_neither_the_lesson_nor_the_record():
    frame = tables(eager=EAGER, sparing=SPARING)
    assert [first_row(frame, base_rate=rate)["model"] for rate in (None, 0.01)] == ["eager", "sparing"]
    assert "40 ÷ (40 + 4) = 90.9%" in text_of(section(document_of(frame, base_rate=0.01), "reading"))
    record(frame, "2026-01-05")
    record(frame, "2026-01-05", base_rate=0.01)
    assert len(records()) == 1


def test_no_false_alarm_in_the_test_does_not_promise_none_in_real_use():
    assert first_row(table(50, 0, 50, 900), base_rate=0.01)["precision_low"] < 0.6


def scored(seed=0, n=2000, **gaps):
    random = np.random.default_rng(seed)
    error = random.random(n) < 0.2
    items = pd.DataFrame({"id": range(n), "truth": np.where(error, "error", "ok")})
    return pd.concat(
        items.assign(model=name, score=(gap * error + random.normal(size=n)) / 50) for name, gap in gaps.items()
    )


def test_the_printed_threshold_is_the_best_on_all_the_data():
    frame = scored(m=2)
    precision, recall, _ = sk.precision_recall_curve(frame["truth"] == "error", frame["score"])
    threshold = first_row(frame, score="score", threshold="best")["threshold"]
    best = np.max(2 * precision * recall / np.maximum(1e-9, precision + recall))
    assert first_row(frame, score="score", threshold=threshold)["f1"] == pytest.approx(best)


def test_a_target_picks_the_threshold_with_room_to_spare():
    row = first_row(scored(m=2), score="score", threshold="best", metric="recall", require="precision=0.8")
    assert 0.8 < row["precision"] < 0.9 and row["recommended"]


def test_low_scores_can_be_tuned_too():
    frame = scored(m=2)
    high = first_row(frame, score="score", threshold="best")
    low = first_row(frame.assign(score=-frame["score"]), score="score", threshold="best", flag_below=True)
    assert (low["f1"], low["threshold"]) == (high["f1"], -high["threshold"])


def test_one_threshold_serves_all_test_sets():
    frame = pd.concat([scored(0, m=1).assign(corpus="x"), scored(1, m=3).assign(corpus="y")])
    assert (
        reportgen.evaluate(frame, score="score", threshold="best", test_set="corpus").metrics["threshold"].nunique()
        == 1
    )


def test_a_margin_lets_a_cheap_system_win_though_it_is_worse_beyond_chance():
    frame = marks(large=(range(200), 10), mini=(range(220), 1))
    assert [chosen(frame, margin=margin) for margin in (None, 0.005, 0.02)] == ["large", "large", "mini"]


def test_a_small_test_is_no_reason_to_take_the_cheap_one():
    frame = marks(large=(range(1), 10), mini=(range(6), 1))
    assert chosen(frame[frame["id"] < 20], baseline="large") == "large"


def test_a_lead_made_by_corrections_is_no_ground():
    frame = tables(old=(120, 45, 40, 795), new=(120, 45, 40, 795))
    frame.loc[(frame["model"] == "old") & frame["id"].between("w0160", "w0184"), "prediction"] = "ok"
    frame.loc[(frame["model"] == "old") & frame["id"].between("w0300", "w0324"), "prediction"] = "error"
    fixes = write("fix.csv", "id,corrected_truth\n" + "".join(f"w{n:04},error\n" for n in range(160, 180)))
    assert reportgen.evaluate(frame, corrections=fixes).answer.objection.way == "corrections"


def test_false_alarms_on_a_set_with_nothing_to_find_still_count():
    learners = tables(jumpy=(180, 10, 20, 590), calm=(140, 10, 60, 590)).assign(corpus="learners")
    natives = tables(jumpy=(0, 320, 0, 480), calm=(0, 8, 0, 792)).assign(corpus="natives")
    analysis = reportgen.evaluate(pd.concat([learners, natives]), test_set="corpus")
    assert (analysis.answer.objection.way, analysis.first.score.count("n")) == ("all_sets", 800)


def test_the_same_speakers_in_several_sets_are_no_new_evidence():
    frame = simulated(2)
    copies = pd.concat(frame.assign(corpus=name) for name in "xyz")
    alone, together = reportgen.evaluate(frame), reportgen.evaluate(copies, test_set="corpus")
    assert together.pairs[0].comparison.p == pytest.approx(alone.pairs[0].comparison.p)


def test_an_answer_that_names_a_class_of_another_set_is_wrong():
    frame = pd.DataFrame({"corpus": list("xxxyyy"), "truth": list("abcdef"), "prediction": list("abddef")})
    assert reportgen.evaluate(frame, test_set="corpus").metrics["unanswered"].tolist() == [0, 0, 0]


def test_a_recorded_leader_is_not_forgotten_when_the_test_set_grows():
    grown = table(120, 60, 80, 1740, "new").sample(frac=1, random_state=0)
    record(grown[:1000].assign(model="old", prediction=grown["truth"]), "2026-01-05")
    analysis = record(grown, "2026-02-05")
    assert (analysis.chosen.system.model, analysis.steps[0].told.values) == (
        "old",
        {"system": analysis.systems[1], "n": 1000},
    )
    assert record(grown, "2026-02-05", baseline="new").answer.cautions[0].key == "answer.not_rerun"


def test_a_perfect_score_on_five_errors_is_not_chance():
    assert [chosen(table(*cells)) for cells in ((5, 0, 0, 20), (1, 2, 4, 18))] == ["m", None]


def test_init_writes_what_we_need_and_the_examples_work():
    write("a.csv", table(*EAGER).to_csv(index=False))
    run("init", "a.csv")
    text = Path("reportgen.toml").read_text()
    for key in ("require", "margin", "base_rate", "baseline"):
        text = text.replace(f"# {key} = ", f"{key} = ")
    write("reportgen.toml", text)
    assert {"base_rate", "meets_requirements"} <= set(reportgen.evaluate().metrics)


def test_flagging_everything_is_no_rival_where_it_misses_the_target():
    frame = table(9, 3, 91, 897)
    assert not reportgen.evaluate(frame).chosen
    assert reportgen.evaluate(frame, require="precision=0.6").chosen


def test_a_guesser_is_not_recommended_for_meeting_a_target():
    assert not reportgen.evaluate(table(4, 36, 96, 864), require="false_alarm_rate=0.05").chosen


def test_false_alarms_on_a_test_set_with_nothing_to_find_count_against_a_target():
    frame = pd.concat([table(80, 9, 20, 891, corpus="x"), table(0, 300, 0, 700, corpus="y")])
    assert not reportgen.evaluate(frame, test_set="corpus", require="false_alarm_rate=0.05").chosen


def test_a_base_rate_needs_other_items():
    assert "--base-rate" in refusal(table(5, 0, 5, 0), base_rate=0.03)
