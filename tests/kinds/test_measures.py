"""A number per item, held against SciPy. The scores are simulated."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import first_row, notes, record, refusal, write

import reportgen


def scored(size=80, lead=0.04, seed=3):
    random = np.random.default_rng(seed)
    ease = random.normal(0.7, 0.15, size)
    frames = (
        pd.DataFrame(
            {"id": range(size), "model": model, "score": (ease + gain + random.normal(0, 0.05, size)).round(4)}
        )
        for model, gain in (("old", 0), ("new", lead))
    )
    return pd.concat(frames, ignore_index=True)


def values(frame, model):
    return frame.loc[frame["model"] == model, "score"].to_numpy()


def test_the_mean_its_interval_and_the_paired_test_are_students():
    frame = scored(lead=0.015)
    result = reportgen.evaluate(frame, measure="score", baseline="old")
    for _, row in result.metrics.iterrows():
        own = values(frame, row["model"])
        expected = (own.mean(), *stats.ttest_1samp(own, 0).confidence_interval())
        assert row[["mean_score", "mean_score_low", "mean_score_high"]].tolist() == pytest.approx(expected)
    test, comparison = stats.ttest_rel(values(frame, "new"), values(frame, "old")), result.against_baseline.comparison
    assert comparison.p == pytest.approx(test.pvalue)
    assert (comparison.interval.low, comparison.interval.high) == pytest.approx(test.confidence_interval())


def test_groups_of_equal_size_give_students_interval_of_their_means():
    frame = scored().assign(speaker=lambda rows: rows["id"] // 8)
    means = frame[frame["model"] == "new"].groupby("speaker")["score"].mean()
    row = first_row(frame, measure="score")
    expected = stats.ttest_1samp(means, 0).confidence_interval()
    assert (row["mean_score_low"], row["mean_score_high"]) == pytest.approx(expected)


def test_the_direction_decides_the_order_and_a_telling_name_is_asked_about():
    frame = scored().rename(columns={"score": "abs_error"})
    assert first_row(frame, measure="abs_error", lower_is_better="abs_error")["model"] == "old"
    assert first_row(frame, measure="abs_error", higher_is_better="abs_error")["model"] == "new"
    assert "--lower-is-better abs_error or --higher-is-better abs_error" in refusal(frame, measure="abs_error")


def test_a_system_does_not_win_by_leaving_its_worst_items_blank():
    frame = scored(lead=-0.01)
    frame.loc[(frame["model"] == "new") & (frame["score"] < 0.55), "score"] = np.nan
    assert not reportgen.evaluate(frame, measure="score").metrics.set_index("model").loc["new", "recommended"]


def test_an_item_that_no_system_has_a_number_for_is_left_out_and_counted():
    frame = scored()
    frame.loc[frame["id"] < 3, "score"] = np.nan
    result = reportgen.evaluate(frame, measure="score")
    assert (result.metrics["n"].tolist(), notes(result)["no_number"]["n"]) == ([77, 77], 3)


def test_text_among_the_numbers_is_refused_at_its_place():
    assert "row 3" in refusal(write("r.csv", "id,score\n1,0.5\n2,good\n"), measure="score")


def test_a_refusal_proposes_the_measures_and_not_the_other_numbers():
    told = refusal(write("r.csv", "id,faithfulness,latency,tokens\n1,0.5,1.2,40\n2,0.75,1.4,55\n3,1,0.9,31\n"))
    assert "faithfulness" in told.splitlines()[-1]
    assert "latency" not in told.splitlines()[-1]


def test_deepevals_scores_go_by_their_names():
    cases = [
        {"name": f"c{i}", "success": True, "metricsData": [{"name": "Faithfulness", "score": score, "success": True}]}
        for i, score in enumerate((0.6, 0.7, 0.95))
    ]
    path = write("r.json", json.dumps({"testCases": cases}))
    assert "Faithfulness" in notes(reportgen.evaluate(path, correct="success"))["unused_scores"]["flag"]
    assert first_row(path, measure="Faithfulness").filter(like="mean_").iloc[0] == pytest.approx(0.75)


def test_a_recorded_system_is_paired_item_by_item():
    frame = scored(lead=0.015)
    record(frame[frame["model"] == "old"], "2026-01-05", measure="score")
    result = reportgen.evaluate(frame[frame["model"] == "new"], measure="score", history="history", date="2026-02-02")
    expected = stats.ttest_rel(values(frame, "new"), values(frame, "old")).pvalue
    assert result.against_baseline.comparison.p == pytest.approx(expected)


@pytest.mark.parametrize("sets", [1, 2])
def test_a_comparing_gate_fails_new_blanks(sets):
    old = pd.DataFrame({"model": "old", "id": range(200), "score": np.arange(200) % 5 + 1.0})
    frame = pd.concat([old, old.assign(model="new", score=old["score"].where(old["id"] >= 36))])
    options = {"measure": "score", "fail_if_worse_than": "old", "test_set": "part"}
    [failure] = reportgen.evaluate(frame.assign(part=frame["id"] % sets), **options).failed_gates
    assert "no number for mean score on 36 items" in failure


def test_a_floor_on_another_measure_needs_its_numbers_too():
    columns = {"id": range(200), "quality": [1.0] * 200, "toxicity": [0.0] * 20 + [None] * 180}
    options = {"measure": ["quality", "toxicity"], "lower_is_better": "toxicity"}
    assert "only 20 of" in reportgen.evaluate(columns, fail_under="mean_toxicity=0.05", **options).failed_gates[0]
    assert not reportgen.evaluate(columns, fail_under="mean_quality=0.5", **options).failed_gates


def test_a_percent_is_refused_as_a_target_for_what_is_no_share():
    frame = scored()
    assert first_row(frame, measure="score", require="mean_score=60%")["meets_requirements"]
    assert "mean_score=60" in refusal(
        frame.assign(score=100 * frame["score"]), measure="score", require="mean_score=60%"
    )


def test_small_means_keep_their_digits():
    frame = scored()
    reportgen.build(frame.assign(score=frame["score"] / 1000), measure="score", out="out", formats="md")
    assert "0.001" not in Path("out/summary.md").read_text("utf-8")
