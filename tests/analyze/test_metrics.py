import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from support import first_row

import reportgen

ANSWERS = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from(["a", "b", "c", "d", "", "?"])), max_size=60)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(ANSWERS)
def test_class_metrics_equal_scikit_learn(pairs):
    truth, answers = zip(("a", "a"), *pairs, strict=True)
    labels = sorted(set(truth))
    row = first_row(pd.DataFrame({"truth": truth, "prediction": answers}), focus="a", beta=2)
    said = [each if each in labels else "unanswered" for each in answers]
    macro = sk.precision_recall_fscore_support(truth, said, labels=labels, average="macro", zero_division=0)
    focus = sk.precision_recall_fscore_support(truth, said, labels=["a"], average="macro")
    expected = {
        "accuracy": sk.accuracy_score(truth, said),
        **dict(zip(("macro_precision", "macro_recall", "macro_f1"), macro, strict=False)),
        **dict(zip(("precision", "recall", "f1"), focus, strict=False)),
        "weighted_f1": sk.f1_score(truth, said, labels=labels, average="weighted", zero_division=0),
        "fbeta": sk.fbeta_score(truth, said, beta=2, labels=["a"], average="macro"),
        "mcc": sk.matthews_corrcoef(truth, said),
        "kappa": np.nan_to_num(sk.cohen_kappa_score(truth, said)),
    }
    # scikit-learn gives 0 for an MCC that is undefined.
    assert {name: np.nan_to_num(row[name]) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("decimals", [1, 6])
def test_curves_equal_scikit_learn(decimals):
    random = np.random.default_rng(5)
    real = random.random(500) < 0.15
    score = (random.normal(size=500) + real).round(decimals)
    analysis = reportgen.evaluate(pd.DataFrame({"truth": real, "score": score}), score="score", threshold=0)
    row, [curve] = analysis.metrics.iloc[0], analysis.findings.curves
    assert row["roc_auc"] == pytest.approx(sk.roc_auc_score(real, score))
    assert row["average_precision"] == pytest.approx(sk.average_precision_score(real, score))
    precision, recall, _ = sk.precision_recall_curve(real, score)
    assert set(zip(curve.recall, curve.precision, strict=True)) <= set(zip(recall, precision, strict=True))
    assert len(curve.choices) > 3
    for each in curve.choices:
        flagged, counts = score >= each.threshold, each.score.counts
        assert (counts.flagged, counts.tp) == (flagged.sum(), (flagged & real).sum())
        if each.metric.name == "recall":
            assert (real & (score > score[flagged].min())).sum() / real.sum() < each.target <= counts.recall
