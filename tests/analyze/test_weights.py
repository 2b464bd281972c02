"""Weights, and intervals that allow for what a test did not meet."""

import numpy as np
import pandas as pd
import pytest
from every_kind import CASES
from sklearn import metrics as sk
from support import first_row, record, refusal, simulated, table

import reportgen


def weighted(frame):
    return frame.assign(sample_weight=np.random.default_rng(3).uniform(0.2, 6, len(frame)))


def test_a_focus_class_is_weighed_as_scikit_learn_does():
    frame = weighted(simulated(models=1))
    real, flagged = frame["truth"] == "error", frame["prediction"] == "error"
    frame["score"] = 0.5 * flagged + np.random.default_rng(0).uniform(0.01, 0.49, len(frame))
    of_answers = {"precision": sk.precision_score, "recall": sk.recall_score, "f1": sk.f1_score}
    of_answers |= {"accuracy": sk.accuracy_score, "mcc": sk.matthews_corrcoef, "kappa": sk.cohen_kappa_score}
    of_scores = {"roc_auc": sk.roc_auc_score, "average_precision": sk.average_precision_score, "log_loss": sk.log_loss}
    row = first_row(frame, score="score")
    for answers, oracles in ((flagged, of_answers), (frame["score"], of_scores)):
        for name, oracle in oracles.items():
            assert row[name] == pytest.approx(oracle(real, answers, sample_weight=frame["sample_weight"])), name
    assert row["tp"] == (real & flagged).sum()


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_classes_are_weighed_as_scikit_learn_does(average):
    frame = weighted(simulated(models=1, classes=list("abcd")))
    expected = sk.f1_score(frame["truth"], frame["prediction"], average=average, sample_weight=frame["sample_weight"])
    assert first_row(frame)[f"{average}_f1"] == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["marks", "ratings", "multilabel", "measures", "transcripts"])
def test_a_weight_of_three_is_three_such_items(kind):
    make, options = CASES[kind]
    frame = make(1).query("model == 'aster'").drop_duplicates("id")
    times = np.resize([1, 3, 2], len(frame))
    copied = frame.loc[frame.index.repeat(times)].assign(id=range(times.sum()))
    analysis = reportgen.evaluate(frame.assign(sample_weight=times), **options)
    assert analysis.metrics[analysis.metric.name][0] == pytest.approx(
        first_row(copied, **options)[analysis.metric.name]
    )


def test_weights_can_reverse_the_order_and_can_be_declined():
    frame = pd.DataFrame({"a": [1] * 60 + [0] * 40, "b": [0] * 60 + [1] * 40, "sample_weight": [1] * 60 + [9] * 40})
    assert first_row(frame, correct=["a", "b"])["model"] == "b"
    assert first_row(frame, correct=["a", "b"], weight="none")["model"] == "a"
    assert first_row(frame.rename(columns={"sample_weight": "w"}), correct=["a", "b"], weight="w")["model"] == "b"


@pytest.mark.parametrize("bad", ["-1", "heavy", ""])
def test_a_weight_must_be_a_number_that_is_not_negative(bad):
    assert "sample_weight" in refusal(table(3, 2, 1, 4, sample_weight=["1"] * 9 + [bad]))


def test_the_history_keeps_the_weights():
    frame = weighted(table(30, 20, 10, 140))
    then = record(frame, "2026-01-05").metrics.loc[0, "f1"]
    now = reportgen.evaluate(frame.assign(model="next"), history="history", date="2026-02-05").metrics
    assert now["f1"].tolist() == pytest.approx([then, then])


def test_no_false_alarm_seen_is_not_none_at_a_base_rate():
    row = first_row(table(90, 0, 10, 100), base_rate=0.01)
    assert row["precision_low"] < 0.21 and row["f1_low"] < 0.35


def test_no_false_alarm_seen_does_not_pass_a_gate_at_a_base_rate():
    frame = pd.concat([table(90, 0, 10, 100, "main"), table(89, 0, 11, 100, "new")])
    assert reportgen.evaluate(frame, base_rate=0.01, fail_if_worse_than="main").gates[0].status == 4
