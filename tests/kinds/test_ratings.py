import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score, mean_absolute_error
from support import document_of, first_row, notes, record, refusal, section, text_of, write

import reportgen


def rated(seed=0, items=120, low=1, high=5, bias=0.0, model="m"):
    truth = np.random.default_rng(0).integers(low, high + 1, items)
    answer = (truth + bias + np.random.default_rng(seed).normal(0, 0.9, items)).round(1)
    return pd.DataFrame({"model": model, "id": range(items), "truth": truth, "prediction": answer})


def kappa(frame, low=1, high=5):
    steps = np.clip(np.floor(frame["prediction"] + 0.5), low, high).astype(int)
    return cohen_kappa_score(frame["truth"], steps, labels=range(low, high + 1), weights="quadratic")


@pytest.mark.parametrize(("seed", "low", "high"), [(1, 1, 5), (2, 0, 10), (3, -2, 2), (4, 1, 3)])
def test_the_metrics_equal_scikit_learns(seed, low, high):
    frame = rated(seed, low=low, high=high, bias=0.3)
    frame.loc[::15, "prediction"] = np.nan
    row, answered = first_row(frame, task="ratings"), frame.dropna()
    distance = (np.clip(np.floor(frame["prediction"] + 0.5), low, high) - frame["truth"]).abs()
    expected = {
        "weighted_kappa": kappa(answered, low, high),
        "mae": mean_absolute_error(answered["truth"], answered["prediction"]),
        "bias": (answered["prediction"] - answered["truth"]).mean(),
        "pearson": stats.pearsonr(answered["truth"], answered["prediction"])[0],
        "accuracy": (distance == 0).mean(),
        "within_one": (distance <= 1).mean(),
        "unanswered": 8,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("metric", "measure"), [("weighted_kappa", kappa), ("pearson", lambda part: part["truth"].corr(part["prediction"]))]
)
def test_the_interval_is_from_leaving_out_each_speaker(metric, measure):
    frame = rated(1).assign(speaker=np.arange(120) % 12)
    left_out = np.array([measure(frame[frame["speaker"] != each]) for each in range(12)])
    row = first_row(frame, task="ratings", metric=metric)
    assert row[metric] - row[f"{metric}_low"] == pytest.approx(stats.t.ppf(0.975, 11) * np.sqrt(left_out.var() * 11))


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        *((text, 4) for text in ("4/5", "4 out of 5", "Rating: [[4]]", "**Score:** 4/5", '{"score": 4}', "4점", "4,0")),
        ("Clear and fluent.\nScore: 3.5", 3.5),
        *((text, None) for text in ("4/10", "3 or 4", "3-4", "I cannot rate this.", "")),
    ],
)
def test_a_chat_answer_is_a_rating_only_beyond_doubt(answer, value):
    row = first_row(pd.DataFrame({"truth": [1, 5, 3], "prediction": ["1", "5", answer]}), task="ratings")
    assert (row["unanswered"], row["bias"]) == ((1, 0) if value is None else (0, pytest.approx((value - 3) / 3)))


def test_words_need_their_steps():
    frame = pd.DataFrame({"truth": ["poor", "good"], "prediction": ["poor", "fair"]})
    assert '--map "poor=3"' in refusal(frame, task="ratings")
    assert first_row(frame, task="ratings", map=["poor=1", "fair=2", "good=3"])["mae"] == 0.5


def test_what_looks_like_ratings_and_what_lies_off_the_scale_is_named():
    assert "task='ratings'" in reportgen.evaluate(rated().round()).warnings[0]
    frame = rated()
    frame.loc[3, "prediction"] = 12
    assert "'12'" in notes(reportgen.evaluate(frame, task="ratings"))["off_scale"]["text"]


def test_page_1_says_who_is_too_strict():
    def said(bias):
        return text_of(section(document_of(rated(1, bias=bias), task="ratings"), "summary"))

    assert "m is too strict" in said(-0.6) and "m is too lenient" in said(0.6) and "m is too" not in said(0.07)
    assert "to rank by" in refusal(rated(), task="ratings", metric="bias")


def test_a_record_keeps_decimals_and_follows_a_corrected_truth():
    old = rated(1, model="old")
    record(old, "2026-01-05", task="ratings")
    fix = write("fix.csv", "id,corrected_truth\n0,1\n")
    metrics = record(rated(2, model="new"), "2026-02-05", task="ratings", corrections=fix).metrics.set_index("model")
    old.loc[0, "truth"] = 1
    assert metrics.loc["old", "mae"] == pytest.approx(mean_absolute_error(old["truth"], old["prediction"]))


@pytest.mark.parametrize("grows", [True, False])
def test_a_change_of_scale_is_no_change_in_the_answers(grows):
    short = rated(high=4, bias=0.8)
    long = pd.concat([short, rated(items=1).assign(id=999, truth=5)])
    record(short if grows else long, "2026-01-05", task="ratings")
    [change] = record(long if grows else short, "2026-02-05", task="ratings").trend.changes
    assert change.comparison.difference == 0


def test_an_outage_passes_no_gate_and_is_not_recommended():
    whole = rated()
    silent = whole.assign(prediction=whole["prediction"].where(whole["id"] < 12))
    record(whole, "2026-01-05", task="ratings")
    analysis = record(silent, "2026-02-05", task="ratings", fail_on_regression=True, fail_under="weighted_kappa=0.5")
    assert [each.status for each in analysis.gates] == [3, 3]
    assert analysis.chosen is None
    both = pd.concat([whole, silent.assign(model="new")])
    assert "count as mistakes" in reportgen.evaluate(both, task="ratings", fail_if_worse_than="m").failed_gates[0]


def test_a_correction_can_have_decimals_or_extend_the_scale():
    frame = rated(high=4)
    row = first_row(frame, task="ratings", corrections=write("c.csv", "id,corrected_truth\n0,2.5\n1,5\n"))
    edited = first_row(frame.assign(truth=[2.5, 5, *frame["truth"][2:]]), task="ratings")
    assert row[["weighted_kappa", "mae"]].tolist() == pytest.approx(edited[["weighted_kappa", "mae"]].tolist())
    assert "no rating" in refusal(frame, task="ratings", corrections=write("c.csv", "id,corrected_truth\n0,44\n"))


def test_ratings_can_be_written_with_an_exponent():
    frame = rated(low=0)
    frame.loc[0, "prediction"] = 3e-7
    written = frame.assign(prediction=frame["prediction"].map("{:.18e}".format))
    assert first_row(written, task="ratings")["mae"] == pytest.approx(first_row(frame, task="ratings")["mae"])


def test_page_1_of_a_long_scale_goes_by_the_distance():
    frame = rated(low=30, high=110, bias=6)
    page = text_of(section(document_of(frame, task="ratings"), "summary"))
    assert f"is off by {mean_absolute_error(frame['truth'], frame['prediction']):.1f} on average" in page
    assert "wrong ratings" not in page.lower()
    assert "exactly right" not in page.lower()
