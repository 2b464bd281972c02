import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from support import first_row, notes, record, refusal, write

import reportgen
from reportgen import pipeline
from reportgen.analyze.scorer import scorer_of
from reportgen.stats.metrics import MACRO_F1

LABELS = np.array(["tense", "article", "word order", "plural"])


def tagged(seed=0, items=80, model="m"):
    truth = np.random.default_rng(0).random((items, 4)) < [0.5, 0.3, 0.2, 0.1]
    answer = truth ^ (np.random.default_rng(seed).random((items, 4)) < 0.15)
    lists = {"truth": [list(LABELS[row]) for row in truth], "prediction": [list(LABELS[row])[::-1] for row in answer]}
    return pd.DataFrame({"model": model, "id": range(items), **lists}), truth, answer


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_metrics_equal_scikit_learns(seed):
    frame, truth, answer = tagged(seed)
    expected = {
        "accuracy": sk.accuracy_score(truth, answer),
        "micro_f1": sk.f1_score(truth, answer, average="micro"),
        "macro_f1": sk.f1_score(truth, answer, average="macro"),
        "macro_precision": sk.precision_score(truth, answer, average="macro"),
        "macro_recall": sk.recall_score(truth, answer, average="macro"),
    }
    assert first_row(frame, task="multilabel")[list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("speakers", [10, 80])
@pytest.mark.parametrize("average", ["macro", "micro"])
def test_the_interval_is_from_leaving_out_each_unit(average, speakers):
    (frame, truth, answer), unit = tagged(1), np.arange(80) % speakers
    left_out = np.array([sk.f1_score(truth[unit != u], answer[unit != u], average=average) for u in range(speakers)])
    row = first_row(frame.assign(speaker=unit) if speakers < 80 else frame, task="multilabel")
    half = stats.t.ppf(0.975, speakers - 1) * np.sqrt(left_out.var() * (speakers - 1))
    assert row[f"{average}_f1"] - row[f"{average}_f1_low"] == pytest.approx(half)


@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        repr,
        "; ".join,
        "|".join,
        ", ".join,
        lambda each: str(np.array(each)),
        lambda each: ";".join(each).upper(),
    ],
)
def test_every_way_of_writing_a_list_gives_the_same(spell):
    frame = tagged(1)[0]
    written = frame.assign(
        **{name: [spell(list(map(str, each))) for each in frame[name]] for name in ("truth", "prediction")}
    )
    written.to_csv("m.csv", index=False)
    assert first_row("m.csv", task="multilabel")["macro_f1"] == first_row(frame, task="multilabel")["macro_f1"]


def test_a_blank_is_the_empty_set_only_where_the_truth_has_blanks():
    assert first_row(write("a.csv", "id,truth,prediction\n1,a,\n2,b,[]\n"), task="multilabel")["unanswered"] == 1
    lines = '{"truth": ["a"], "prediction": []}\n{"truth": [], "prediction": null}\n'
    assert first_row(write("a.jsonl", lines), task="multilabel")["unanswered"] == 1
    analysis = reportgen.evaluate(write("b.csv", "id,truth,prediction\n1,a,\n2,,\n"), task="multilabel")
    assert (analysis.metrics.loc[0, "accuracy"], "blank_is_empty" in notes(analysis)) == (0.5, True)


@pytest.mark.parametrize(
    ("answer", "unanswered", "micro_f1"),
    [
        ("Labels: b, a.", 0, 1),
        ('```json\n{"labels": ["a", "b"]}\n```', 0, 1),
        ("a; b; z", 0, 6 / 7),
        ("none", 0, 2 / 4),
        ("Sorry, I cannot help with that.", 1, 2 / 4),
        ("a, because the verb is in the wrong tense", 1, 2 / 4),
    ],
)
def test_an_unknown_label_is_added_and_talk_is_unanswered(answer, unanswered, micro_f1):
    row = first_row(pd.DataFrame({"truth": ["a", "a;b"], "prediction": ["a", answer]}), task="multilabel")
    assert (row["unanswered"], row["micro_f1"]) == (unanswered, pytest.approx(micro_f1))


def test_a_label_may_hold_a_comma_where_lists_set_it_off():
    frame = pd.DataFrame({"truth": ["food, drink; travel", "food, drink"], "prediction": "food, drink"})
    assert reportgen.evaluate(frame, task="multilabel").classes == ("food, drink", "travel")


def test_lists_and_indicators_are_not_misread():
    assert "--task multilabel" in refusal(tagged()[0])
    vectors = pd.DataFrame({"truth": ["[0, 1, 1]", "[1 0 0]"], "prediction": ["[1.0, 1.0, 0.0]", "1,0,0"]})
    named = pd.DataFrame({"truth": ["b; c", "a"], "prediction": ["a; b", "a"]})
    ours = reportgen.evaluate(vectors, task="multilabel", classes=["a", "b", "c"]).metrics
    assert ours.equals(reportgen.evaluate(named, task="multilabel").metrics)


def test_a_record_is_scored_against_a_corrected_set():
    old, truth, answer = tagged(1, model="old")
    record(old, "2026-01-05", task="multilabel")
    fix = write("fix.csv", "id,corrected_truth\n0,Plural; tense; article; word order\n1,[]\n")
    metrics = record(tagged(2, model="new")[0], "2026-02-05", task="multilabel", corrections=fix).metrics
    truth[:2] = [[True], [False]]
    assert metrics.set_index("model").loc["old", "macro_f1"] == pytest.approx(
        sk.f1_score(truth, answer, average="macro")
    )


def test_a_json_list_of_one_label_with_a_comma_is_one_label():
    lists = [["Food, drink"], ["news", "sport"], ["news"]] * 4
    frame = pd.DataFrame({"truth": lists, "prediction": lists})
    analysis = reportgen.evaluate(write("r.jsonl", frame.to_json(orient="records", lines=True)), task="multilabel")
    assert sorted(analysis.classes) == ["Food, drink", "news", "sport"]


def test_giving_every_label_is_counted_as_if_each_were_listed():
    frame, truth, _ = tagged(1)
    evaluation = pipeline.evaluate(*pipeline.prepare(frame, {"task": "multilabel"}))
    scorer = scorer_of(evaluation.runs[0], evaluation.settings)
    figures = [scorer.jackknife(rows, MACRO_F1).value for rows in scorer.kind.no_work(scorer.run.rows).values()]
    assert pytest.approx(sk.f1_score(truth, truth | True, average="macro")) in figures
