"""--metric and --focus none."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from support import document_of, first_row, refusal, section, simulated, table, tables, text_of

from reportgen.language.messages import Language

OF_CLASSES = [
    *("accuracy", "macro_precision", "macro_recall", "macro_f1", "weighted_f1", "mcc", "kappa", "precision", "recall"),
    *("f1", "fbeta", "specificity", "false_alarm_rate", "mistake_cost", "roc_auc", "average_precision", "log_loss"),
]


def scored(**options):
    frame = simulated(2, **options)
    noise = np.random.default_rng(3).integers(0, 8, len(frame))
    return frame.assign(score=(frame["prediction"] == "error") * 4 + noise).eval("score = (score + 1) / 16")


def test_the_ranking_follows_the_metric_and_its_direction():
    frame = tables(eager=(90, 200, 10, 700), sparing=(40, 0, 60, 900))
    first = {metric: first_row(frame, metric=metric)["model"] for metric in (None, "Recall", "false-alarm rate")}
    assert first == {None: "sparing", "Recall": "eager", "false-alarm rate": "sparing"}


@pytest.mark.parametrize("metric", OF_CLASSES)
def test_any_metric_gets_an_interval_and_is_explained(metric):
    options = {"metric": metric, "score": "score", "beta": 2, "miss_cost": 3}
    row = first_row(scored(), **options)
    assert row[f"{metric}_low"] < row[metric] < row[f"{metric}_high"]
    for lang in ("en", "ko"):
        glossary = section(document_of(scored(), lang=lang, **options), "method").blocks[0]
        assert Language.load(lang).text(f"term.{metric}", beta="2", entry="") in text_of(glossary)


@pytest.mark.parametrize("speakers", [0, 7])
@pytest.mark.parametrize(
    ("metric", "measure"),
    [
        ("roc_auc", lambda part: sk.roc_auc_score(part["truth"] == "error", part["score"])),
        ("average_precision", lambda part: sk.average_precision_score(part["truth"] == "error", part["score"])),
        ("mcc", lambda part: sk.matthews_corrcoef(part["truth"], part["prediction"])),
        ("macro_recall", lambda part: sk.balanced_accuracy_score(part["truth"], part["prediction"])),
    ],
)
def test_the_quick_jackknives_equal_leaving_out_and_scoring_again(metric, measure, speakers):
    frame = scored(items=70, speakers=speakers)[:70]
    unit = frame["speaker" if speakers else "id"]
    left_out = np.array([measure(frame[unit != each]) for each in unit.unique()])
    half = stats.t.ppf(0.975, len(left_out) - 1) * np.sqrt(left_out.var() * (len(left_out) - 1))
    row = first_row(frame, metric=metric, score="score")
    assert (row[metric], row[f"{metric}_low"]) == pytest.approx(
        (measure(frame), max(-1 if metric == "mcc" else 0, measure(frame) - half))
    )


def test_a_metric_that_the_run_lacks_is_refused_with_those_that_it_has():
    assert "'recall'" in refusal(table(8, 5, 2, 3), metric="bleu")
    assert "'macro_f1'" in refusal(simulated(classes=list("abc")), metric="recall")


def test_detection_can_be_ranked_by_the_error_rate():
    heard = {"repairs": "we eat rice now", "faithful": "he ate lice now"}
    frame = pd.DataFrame({"id": range(9), "script": "we eat rice now", "said": "we eat lice now", **heard})
    options = {"task": "transcripts", "script": "script", "prediction": list(heard)}
    assert [first_row(frame, metric=metric, **options)["model"] for metric in (None, "wer")] == ["faithful", "repairs"]


def test_without_a_focus_two_classes_stand_alike_unless_one_is_named_none():
    judge = simulated(classes=("1", "2"))
    assert "focus" not in first_row(judge, focus="none")
    assert "false alarm" not in text_of(section(document_of(judge, focus="none"), "summary"))
    assert first_row(simulated(classes=("none", "some")), focus="none")["focus"] == "none"
