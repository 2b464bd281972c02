"""Probabilities, held against scikit-learn, and folds. All are simulated."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import metrics
from support import document_of, first_row, notes, record, text_of, write

import reportgen


def drawn(size=600, classes=3, sharpness=1.0, seed=1):
    """The truth follows the probabilities at a sharpness of 1. A higher one is too sure."""
    random = np.random.default_rng(seed)
    logits = random.normal(0, 1.5, (size, classes))
    truth = (softmax(logits, axis=1).cumsum(axis=1) < random.random((size, 1))).sum(axis=1)
    return truth, softmax(sharpness * logits, axis=1)


def test_one_column_or_two_give_the_same_whichever_class_is_looked_for():
    truth, chances = drawn(classes=2)
    expected = [metrics.log_loss(truth, chances), metrics.roc_auc_score(truth, chances[:, 1])]
    named = np.array(["error", "ok"])[truth]
    for y_true, options in (
        (truth, {"y_score": chances}),
        (truth, {"y_score": chances[:, 1]}),
        (truth, {"y_score": chances[:, 0], "flag_below": True}),
        (named, {"y_score": chances}),
    ):
        assert first_row(y_true, **options)[["log_loss", "roc_auc"]].tolist() == pytest.approx(expected)


def test_a_threshold_applies_to_the_focus_classes_column():
    truth, chances = drawn(classes=2)
    row = first_row(truth, y_score=chances, threshold=0.8)
    assert row["f1"] == pytest.approx(metrics.f1_score(truth, chances[:, 1] >= 0.8))


def test_log_loss_at_a_base_rate_is_the_weighted_one():
    truth, chances = drawn(classes=2)
    weights = np.where(truth, 0.03 / truth.mean(), 0.97 / (1 - truth.mean()))
    expected = metrics.log_loss(truth, chances, sample_weight=weights)
    assert first_row(truth, y_score=chances, base_rate=0.03)["log_loss"] == pytest.approx(expected)


@pytest.mark.parametrize("classes", [2, 3])
def test_scores_that_are_no_probabilities_get_none_of_it(classes):
    truth, chances = drawn(classes=classes)
    result = reportgen.evaluate(
        truth, chances.argmax(axis=1), y_score=np.log(chances if classes > 2 else chances[:, 1])
    )
    assert "log_loss" not in result.metrics
    assert not result.findings.calibrations


def test_a_prediction_outranks_its_probabilities():
    truth, chances = drawn()
    result = reportgen.evaluate(truth, truth, y_score=chances)
    assert result.metrics.loc[0, ["accuracy", "log_loss"]].tolist() == pytest.approx(
        [1, metrics.log_loss(truth, chances)]
    )


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("sharpness", "verdict"), [(2.5, (True, False)), (0.4, (False, True)), (1, (False, False))])
def test_too_sure_is_said_only_beyond_chance(classes, sharpness, verdict):
    truth, chances = drawn(classes=classes, sharpness=sharpness)
    [found] = reportgen.evaluate(truth, y_score=chances).findings.calibrations
    assert (found.is_too_sure, found.is_too_unsure) == verdict


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("metric", ["log_loss", "roc_auc"])
def test_systems_can_be_ranked_by_their_probabilities_against_a_record(classes, metric):
    truth, chances = drawn(classes=classes)
    blurred = (chances + 2 * drawn(classes=classes, seed=2)[1]) / 3
    record(truth, "2026-01-05", y_score={"old": blurred})
    options = {"history": "history", "date": "2026-02-02", "metric": metric, "formats": "html", "out": "out"}
    result = reportgen.build(truth, y_score={"new": chances}, **options)
    assert (result.recommended, result.against_baseline.comparison.paired) == ("new", True)
    assert result.metrics["log_loss"].tolist() == pytest.approx(
        [metrics.log_loss(truth, each) for each in (chances, blurred)]
    )


def test_a_corrected_truth_counts_with_its_own_probability():
    frame = pd.DataFrame({"id": [1, 2, 3], "truth": list("abc"), "a": [0.7, 0.6, 0.1], "b": 0.2, "c": [0.1, 0.2, 0.7]})
    row = first_row(frame, score=list("abc"), corrections=write("fix.csv", "id,corrected_truth\n2,a\n"))
    assert row["log_loss"] == pytest.approx(-np.log([0.7, 0.6, 0.7]).mean())


def folds():
    """Stratified, so that every fold has the same truths. The first has 4 mistakes, and the last none."""
    frame = pd.DataFrame({"id": range(100), "fold": np.arange(100) // 20, "truth": ["a", "b"] * 50})
    return frame.assign(prediction=np.where(frame["id"] % 20 < 4 - frame["fold"], "", frame["truth"]))


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (folds(), {}),
        (folds(), {"repeat": "fold"}),
        (folds().assign(seed=42), {}),
        (folds().drop(columns="id"), {"repeat": "fold"}),
        (folds().rename(columns={"fold": "run"}), {"repeat": "run"}),
        (folds().assign(id=lambda rows: (rows["id"] + rows["fold"]) % 20), {}),
    ],
)
def test_folds_are_pooled(frame, options):
    row = first_row(frame, metric="accuracy", **options)
    pooled = first_row(frame[["truth", "prediction"]])
    assert row[["n", "folds", "accuracy_min", "accuracy_max"]].tolist() == [100, 5, 0.8, 1]
    assert row["accuracy_low"] == pooled["accuracy_low"]


def test_the_pages_count_every_folds_items():
    text = text_of(document_of(folds(), metric="accuracy").sections[0])
    assert "100 items" in text
    assert "Single folds gave 80–100%" in text


def test_folds_that_hold_the_same_items_are_repeats():
    assert notes(reportgen.evaluate(folds().assign(id=lambda rows: rows["id"] % 20)))["repeats"]["n"] == 5


def test_counts_for_each_fold_are_added_up():
    assert first_row(write("m.csv", "fold,tp,fp,fn,tn\n1,5,1,2,40\n2,6,2,1,39\n"))[["tp", "n"]].tolist() == [11, 96]
