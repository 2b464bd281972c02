"""The five steps to a recommendation, and what a mistake costs."""

import numpy as np
import pandas as pd
import pytest
from support import document_of, lucky_scores, record, section, table, tables, text_of, write

import reportgen

GOOD, AS_GOOD, POOR = (80, 30, 20, 870), (79, 30, 21, 870), (40, 90, 60, 810)


def advice(source, **options):
    """The recommended system, or else the check that failed."""
    analysis = reportgen.evaluate(source, **options)
    if analysis.chosen:
        return analysis.chosen.system.model
    objection = getattr(analysis.answer, "objection", None)
    return objection and getattr(objection, "way", type(objection).__name__)


def page_one(source, **options):
    return text_of(section(document_of(source, **options), "summary"))


def priced(column, **prices):
    frame = tables(**dict(zip(prices, (GOOD, AS_GOOD, AS_GOOD), strict=False)))
    return frame.assign(**{column: frame["model"].map(prices)})


def test_a_coin_flip_is_not_recommended_though_it_is_the_best():
    assert advice(tables(coin=(50, 450, 50, 450), worse=(5, 450, 95, 450))) == "NoBetter"


def test_a_recogniser_that_is_worse_than_silence_is_not_recommended():
    frame = pd.DataFrame({"truth": ["a b"] * 30, "loops": "x y z", "worse": "x y z z z"})
    assert advice(frame, task="transcripts", prediction=["loops", "worse"]) == "NoBetter"


def test_five_speakers_are_too_few_and_ten_are_enough():
    frame = tables(perfect=(100, 0, 0, 900), poor=POOR)
    assert "With only 5 speakers" in page_one(frame.assign(speaker=frame.index % 5))
    assert advice(frame.assign(speaker=frame.index % 10)) == "perfect"


def test_counts_with_other_shares_of_errors_are_not_ranked_by_f1():
    assert "were not alike" in page_one(write("c.csv", "model,tp,fp,fn,tn\na,400,50,100,450\nb,45,95,5,855\n"))


def test_a_metric_that_ignores_the_share_of_errors_can_rank_such_counts():
    counts = write("c.csv", "model,tp,fp,fn,tn\na,450,25,50,475\nb,30,285,20,665\n")
    assert advice(counts, metric="macro_recall") == "a"


def test_a_lead_won_by_blanks_is_no_ground():
    frame = tables(silent=(80, 300, 20, 600), honest=(80, 60, 20, 840))
    frame.loc[
        (frame["model"] == "silent") & (frame["truth"] == "ok") & (frame["prediction"] == "error"), "prediction"
    ] = ""
    assert reportgen.evaluate(frame).metrics.loc[0, "model"] == "silent"
    assert advice(frame) == "silence"


def test_a_few_missing_items_do_not_hand_the_lead_to_a_poor_system():
    assert advice(pd.concat([table(*GOOD, "good")[:-15], table(*POOR, "poor")])) == "good"


def scored(**scales):
    random = np.random.default_rng(0)
    error = random.random(1000) < 0.2
    score = 1 / (1 + np.exp(2 - 3.5 * error - random.normal(size=1000)))
    items = pd.DataFrame({"id": range(1000), "truth": np.where(error, "error", "ok")})
    return pd.concat(items.assign(model=name, score=score * scale) for name, scale in scales.items())


def test_a_lead_that_comes_from_the_default_threshold_is_no_ground():
    assert advice(scored(bold=1, timid=0.55), score="score") == "threshold"
    assert advice(scored(bold=1, timid=0.55), score="score", threshold=0.5) == "bold"


@pytest.mark.parametrize(("metric", "tuned_for"), [("mcc", "mcc"), ("accuracy", "accuracy"), ("recall", "f1")])
def test_a_threshold_is_tuned_for_the_ranking_metric_if_that_has_a_best_one(metric, tuned_for):
    [curve] = reportgen.evaluate(scored(m=1), score="score", metric=metric).findings.curves
    assert curve.choices[0].metric.name == tuned_for


def test_what_to_expect_of_a_threshold_is_not_flattered_by_its_having_been_chosen():
    frames = (scored(m=1)[:120].assign(score=np.random.default_rng(seed).random(120)) for seed in range(10))
    curves = [reportgen.evaluate(frame, score="score").findings.curves[0] for frame in frames]
    on_its_own_data = [curve.choices[0].value for curve in curves]
    assert np.mean([curve.choices[0].expected for curve in curves]) < np.mean(on_its_own_data) - 0.02


@pytest.mark.parametrize(
    ("column", "prices", "options", "expected"),
    [
        ("cost", {"a": 10, "b": 1}, {}, "b"),
        ("cost", {"a": 10, "b": 7, "c": 1}, {}, "c"),
        ("cost", {"a": 1, "b": 100}, {}, "a"),
        ("cost", {"a": 10, "b": 9}, {}, None),
        ("seconds", {"a": 3.76, "b": 3.75}, {}, None),
        ("seconds", {"a": 3.76, "b": 1}, {}, "b"),
        ("cost", {"a": 10, "b": 10}, {"baseline": "b"}, "b"),
        ("cost", {"a": 5, "b": 10}, {"baseline": "b"}, "a"),
    ],
)
def test_a_tie_is_settled_by_a_price_a_fifth_lower_or_else_by_the_baseline(column, prices, options, expected):
    assert advice(priced(column, **prices), **options) == expected


def test_a_cheap_system_that_fails_a_check_does_not_unseat_the_baseline():
    silent = table(*GOOD, "silent", cost=1)
    silent.loc[500:, "prediction"] = ""
    assert advice(pd.concat([table(*GOOD, "main", cost=9), silent]), baseline="main") == "main"


def test_a_cheap_system_that_misses_more_does_not_win_a_tie():
    frame = pd.concat([table(80, 62, 20, 838, "eager", cost=9), table(55, 14, 45, 886, "sparing", cost=1)])
    assert len(reportgen.evaluate(frame).order.tied) == 2
    assert advice(frame) is None


def test_page_1_names_a_slice_in_which_the_recommended_system_is_worse():
    parts = {("new", "en"): (380, 20, 20, 580), ("old", "en"): (200, 20, 200, 580)}
    parts |= {("new", "ko"): (20, 5, 40, 135), ("old", "ko"): (57, 5, 3, 135)}
    frame = pd.concat(table(*counts, model, language=language) for (model, language), counts in parts.items())
    frame["id"] += frame["language"]
    text = text_of(section(document_of(frame, baseline="old"), "summary"))
    assert "Switch to new:" in text
    assert "Where language is “ko”, it is worse: its recall there is 33%, against 95% for old" in text


def test_slices_are_found_unasked_only_where_they_differ():
    frame = pd.concat([table(45, 10, 5, 340, region="north"), table(45, 200, 5, 150, region="south")]).drop(
        columns="id"
    )
    frame["coin"] = np.resize(["heads", "tails"], len(frame))
    [found] = reportgen.evaluate(frame).findings.slices
    assert (found.name, [(gap.value, gap.metric.name) for gap in found.gaps]) == (
        "region",
        [("south", "false_alarm_rate")],
    )
    assert not reportgen.evaluate(frame, slice="none").findings.slices


def test_the_cost_of_a_miss_decides_the_order():
    frame = tables(eager=(95, 200, 5, 700), sparing=(50, 5, 50, 895))
    of_sparing, of_eager = reportgen.evaluate(frame).findings.costs.of_systems.values()
    assert of_sparing.high == of_eager.low == pytest.approx((200 - 5) / (50 - 5))
    assert [advice(frame, miss_cost=ratio) for ratio in (1, 15)] == ["sparing", "eager"]
    row = reportgen.evaluate(frame, miss_cost=15).metrics.iloc[0]
    assert row["mistake_cost_low"] < row["mistake_cost"] == (15 * 5 + 200) / 1000 < row["mistake_cost_high"]


def test_false_alarms_are_counted_per_unit():
    frame = table(10, 30, 10, 50).assign(call=np.arange(100) // 10)
    row = reportgen.evaluate(frame, per="call").metrics.iloc[0]
    assert (row["units"], row["units_with_false_alarm"]) == (10, 3)


def test_each_suggested_threshold_gives_its_printed_counts():
    frame = scored(m=1)
    [curve] = reportgen.evaluate(frame, score="score").findings.curves
    printed = text_of(section(document_of(frame, score="score"), "choice")).split()
    assert len(curve.choices) > 3
    for each in curve.choices:
        flagged = frame["truth"][frame["score"] >= each.threshold].value_counts()
        assert (each.score.count("tp"), each.score.count("fp")) == (flagged["error"], flagged.get("ok", 0))
        assert repr(each.threshold) in printed


def test_the_best_threshold_gives_its_printed_counts_and_a_pinned_one_stays():
    frame = scored(new=0.55, old=1)
    options = {"score": "score", "threshold": ["best", "old=0.9"]}
    metrics = reportgen.evaluate(frame, **options).metrics.set_index("model")
    assert metrics.loc["old", "threshold"] == 0.9
    for model, row in metrics.iterrows():
        flagged = frame["truth"][(frame["model"] == model) & (frame["score"] >= row["threshold"])]
        assert (row["tp"], row["fp"]) == ((flagged == "error").sum(), (flagged == "ok").sum())
    told = text_of(document_of(frame, **options))
    assert "For new on new items, expect F1" in told and "old keeps its own threshold, 0.9." in told


def test_a_target_must_hold_on_items_that_the_threshold_was_not_tuned_on():
    options = {"score": "score", "threshold": "best"}
    assert advice(lucky_scores(), require="recall=0.4", **options) == "m"
    assert advice(lucky_scores(), require="recall=0.9", **options) == "LostTarget"


def test_a_lead_must_hold_on_items_that_the_threshold_was_not_tuned_on():
    steady = lucky_scores("steady").assign(score=lambda rows: 1.0 * rows["id"].between(1016, 1099))
    frame, options = pd.concat([lucky_scores(), steady]), {"score": "score", "threshold": "best"}
    assert advice(frame, **options) == "halves"
    assert advice(frame, baseline="steady", **options) == "steady"


def test_the_baseline_is_kept_unless_a_candidate_beats_it_after_the_correction():
    old, new = (80, 30, 20, 870), (87, 30, 13, 870)
    assert advice(tables(old=old, new=new), baseline="old") == "new"
    many = tables(old=old, new=new, **dict.fromkeys("abcd", POOR) | dict.fromkeys("efgh", old))
    analysis = reportgen.evaluate(many, baseline="old")
    assert analysis.chosen is analysis.baseline and analysis.baseline.tied_with_best


def test_a_system_that_is_not_eligible_makes_way():
    frame = tables(precise=(80, 5, 20, 895), sensitive=(98, 100, 2, 800))
    assert "precise is ruled out, as it did not pass a gate" in page_one(frame, fail_under="recall=0.9")
    assert advice(frame, fail_under="recall=0.9") == "sensitive"


def test_any_eligible_system_replaces_a_baseline_that_is_not():
    frame = tables(old=(50, 450, 50, 450), a=GOOD, b=AS_GOOD)
    assert (advice(frame), advice(frame, baseline="old")) == (None, "a")


def test_the_baseline_misses_a_target_only_beyond_chance():
    options = {"baseline": "old", "require": "precision=0.75"}
    assert advice(tables(old=GOOD, new=(40, 5, 60, 895)), **options) == "old"
    assert advice(tables(old=(80, 60, 20, 840), new=(40, 5, 60, 895)), **options) == "new"


def test_a_regression_does_not_promote_a_lower_system():
    record(tables(m=(95, 10, 5, 890), rival=POOR), "2026-01-05")
    assert advice(tables(m=GOOD), history="history", date="2026-02-05", fail_on_regression=True) == "FailsGate"


def test_a_gate_that_cannot_tell_does_not_unseat_the_baseline():
    record(tables(m=(8, 3, 2, 87), rival=(7, 3, 3, 87)), "2026-01-05")
    options = {"history": "history", "date": "2026-02-05", "fail_on_regression": True, "baseline": "m"}
    assert advice(tables(m=(8, 3, 2, 87)), **options) == "m"


def test_where_doing_no_work_is_perfect_the_check_is_on_f1():
    assert advice(tables(m=GOOD), metric="recall") == "m"
    assert advice(tables(m=(99, 890, 1, 10)), metric="recall") == "NoBetter"


def test_a_lead_must_hold_over_all_repeats():
    runs = [table(*POOR, "old", seed=1), table(*GOOD, "new", seed=1)]
    runs += [table(5, 200, 95, 700, "new", seed=number) for number in (2, 3)]
    assert advice(pd.concat(runs)) == "repeats"


def test_a_rater_that_answers_only_a_few_items_is_of_no_use():
    frame = pd.DataFrame({"truth": np.arange(200) % 5 + 1})
    assert advice(frame.assign(prediction=frame["truth"].where(frame.index < 30)), task="ratings") == "NoBetter"


def test_a_cheap_system_that_is_as_good_overall_must_not_miss_more():
    frame = pd.concat([table(1600, 1240, 400, 6760, "eager", cost=9), table(1100, 280, 900, 7720, "sparing", cost=1)])
    analysis = reportgen.evaluate(frame, baseline="eager")
    assert (analysis.against_baseline.comparison.verdict, analysis.chosen.system.model) == ("as_good", "eager")


def test_cost_comes_before_time_and_a_cheap_system_must_be_eligible():
    frame = pd.concat([table(*GOOD, "cheap", cost=1, seconds=9), table(*GOOD, "quick", cost=9, seconds=1)])
    assert advice(frame, baseline="cheap") == "cheap"
    assert advice(frame, baseline="quick", require="seconds=2") == "quick"


def test_the_baseline_needs_no_lead_and_a_pinned_rival_is_not_moved():
    assert advice(scored(bold=1, timid=0.55), score="score", baseline="bold") == "bold"
    assert advice(scored(bold=1, timid=0.55), score="score", threshold="timid=0.5") == "bold"
