"""Arrays mean what they mean to scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression
from support import first_row, refusal

import reportgen

RANDOM = np.random.default_rng(0)


def fitted(labels, shares):
    truth = RANDOM.choice(labels, 300, p=shares)
    features = RANDOM.normal(size=(300, len(labels))) + 1.5 * (truth[:, None] == np.array(labels))
    return truth, features, LogisticRegression().fit(features, truth)


@pytest.mark.parametrize("labels", [[1, 2], ["error", "ok"]])
@pytest.mark.parametrize("method", ["predict_proba", "decision_function"])
def test_one_column_of_scores_is_never_taken_for_the_other_class(labels, method):
    truth, features, model = fitted(labels, [0.2, 0.8])
    score = getattr(model, method)(features).reshape(300, -1)[:, -1]
    expected = pytest.approx(sk.roc_auc_score(truth, score))
    assert "focus" in refusal(truth, y_score=score)
    assert first_row(truth, y_pred=model.predict(features), y_score=score)["roc_auc"] == expected
    assert first_row(truth, y_pred=model.predict(features), y_score=1 - score)["roc_auc"] == expected
    assert first_row(truth, y_score=score, focus=labels[1], threshold=0.5)["roc_auc"] == expected


@pytest.mark.parametrize("order", [np.asarray, lambda classes: classes[::-1], lambda classes: list(map(str, classes))])
def test_the_order_of_classes_does_not_relabel_the_columns(order):
    truth, features, model = fitted([2, 10, 30], [0.3, 0.3, 0.4])
    row = first_row(truth, y_score=model.predict_proba(features), classes=order(model.classes_))
    assert row["accuracy"] == pytest.approx(model.score(features, truth))


def test_a_tie_goes_to_the_first_class():
    truth, scores = np.arange(30) % 3, np.tile([[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]], (10, 1))
    assert first_row(truth, y_score=scores)["accuracy"] == pytest.approx(
        sk.accuracy_score(truth, scores.argmax(axis=1))
    )


@pytest.mark.parametrize("columns", [slice(None), 1])
def test_scores_of_32_bits_with_zeros(columns):
    truth = np.arange(40) % 2
    scores = np.float32([[1, 0], [0, 1], [0.75, 0.25], [1, 0], [1, 1e-9], [1, 1e-8], [0, 1], [0.5, 0.5]] * 5)
    row = first_row(truth, y_score=scores[:, columns])
    assert row["log_loss"] == pytest.approx(sk.log_loss(truth, scores[:, columns]), rel=1e-6)
    assert row["roc_auc"] == pytest.approx(sk.roc_auc_score(truth, scores[:, 1]))


def test_a_table_of_zeros_and_ones_is_one_systems_labels():
    truth, answers = (pd.DataFrame(1 * (RANDOM.random((60, 3)) < 0.4), columns=["verb", "noun", "order"]) for _ in "ab")
    result = reportgen.evaluate(truth, answers[["order", "verb", "noun"]], task="multilabel")
    assert result.metrics["macro_f1"].tolist() == pytest.approx([sk.f1_score(truth, answers, average="macro")])
    assert set(result.classes) == set(truth)


def test_a_masked_value_is_missing():
    truth, hidden = np.arange(20) % 2, np.arange(20) < 4
    assert first_row(np.ma.array(truth, mask=hidden), y_pred=truth)["n"] == 16
    assert first_row(truth, y_pred=np.ma.array(truth, mask=hidden))["unanswered"] == 4
    assert first_row(truth, y_score=np.ma.array(0.1 + 0.8 * truth, mask=hidden))["unanswered"] == 4


@pytest.mark.parametrize("names", [["p_dog", "p_cat"], ["Dog", "Cat"]])
def test_named_columns_of_scores_go_by_their_names(names):
    scores = pd.DataFrame([[0.1, 0.9], [0.8, 0.2]] * 10, columns=names)
    assert first_row(["cat", "dog"] * 10, y_score=scores)["accuracy"] == 1


def test_a_32_bit_probability_at_the_threshold_is_flagged_in_a_column_for_each_class():
    scores = np.float32([[0.3, 0.7], [0.9, 0.1]] * 10)
    row = reportgen.evaluate([1, 0] * 10, y_score=scores, threshold=0.7, focus=1).metrics.iloc[0]
    assert (row["tp"], row["fp"]) == (10, 0)
