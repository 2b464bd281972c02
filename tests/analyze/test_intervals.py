import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint
from support import first_row, simulated, table

import reportgen


def bounds(row, metric):
    return row[f"{metric}_low"], row[f"{metric}_high"]


def leave_one_out(frame, unit, measure):
    values = np.array([measure(frame[frame[unit] != each]) for each in frame[unit].unique()])
    return measure(frame), values.var() * (len(values) - 1), stats.t.ppf(0.975, len(values) - 1)


@pytest.mark.parametrize(("tp", "fp", "fn", "tn"), [(8, 5, 2, 3), (0, 4, 6, 90), (7, 0, 0, 9), (120, 340, 118, 2400)])
def test_without_groups_they_are_wilson_intervals(tp, fp, fn, tn):
    row = first_row(table(tp, fp, fn, tn))
    shares = {"precision": (tp, tp + fp), "recall": (tp, tp + fn), "accuracy": (tp + tn, tp + fp + fn + tn)}
    for metric, (part, whole) in shares.items():
        assert bounds(row, metric) == pytest.approx(proportion_confint(part, whole, method="wilson"), abs=1e-12)
    jaccard = np.array(proportion_confint(tp, tp + fp + fn, method="wilson"))
    assert bounds(row, "f1") == pytest.approx(2 * jaccard / (1 + jaccard), abs=1e-12)


def test_with_groups_wilson_is_taken_at_the_effective_sample_size():
    frame = simulated(models=1, items=600, speakers=12)
    frame.loc[frame["speaker"].isin(["s0", "s1", "s2"]), "prediction"] = "ok"
    p, v, t = leave_one_out(frame, "speaker", lambda f: sk.recall_score(f["truth"], f["prediction"], pos_label="error"))
    n = p * (1 - p) / v
    assert n < (frame["truth"] == "error").sum()
    expected = proportion_confint(p * n, n, alpha=2 * stats.norm.sf(t), method="wilson")
    assert bounds(first_row(frame), "recall") == pytest.approx(expected)
    assert first_row(frame, group="none")["recall_low"] > expected[0]


@pytest.mark.parametrize("unit", ["speaker", "id"])
@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_averaged_f1_is_the_estimate_plus_or_minus_its_jackknife_error(unit, average):
    frame = simulated(models=1, items=60, classes=list("abcde"), speakers=10 if unit == "speaker" else 0)

    def measure(part):
        return sk.f1_score(part["truth"], part["prediction"], labels=part["truth"].unique(), average=average)

    p, v, t = leave_one_out(frame, unit, measure)
    assert bounds(first_row(frame), f"{average}_f1") == pytest.approx((p - t * v**0.5, p + t * v**0.5))


def test_every_flag_in_one_group_gives_no_interval():
    frame = table(2, 2, 4, 12)
    frame["speaker"] = np.where(frame["prediction"] == "error", "a", np.resize(["b", "c"], 20))
    assert pd.isna(first_row(frame)["precision_low"])


def test_one_group_falls_back_to_items():
    assert bounds(first_row(table(8, 5, 2, 3, speaker="s")), "f1") == bounds(first_row(table(8, 5, 2, 3)), "f1")


def test_the_interval_of_spans_macro_f1_allows_for_many_spans_in_one_sentence():
    random, truth = np.random.default_rng(1), ["B-verb", "O", "B-noun", "O"] * 8
    answers = [[tag if random.random() < skill else "O" for tag in truth] for skill in random.uniform(0.2, 1, 50)]
    row = reportgen.evaluate([truth] * 50, answers, task="spans").metrics.iloc[0]
    assert np.diff(bounds(row, "macro_f1")) == pytest.approx(np.diff(bounds(row, "f1")), rel=0.15)
