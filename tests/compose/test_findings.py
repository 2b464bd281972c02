"""Each caution and next step gives the figures of a run that was made to call for it, in both languages."""

import re

import numpy as np
import pandas as pd
import pytest
from support import record, table, tables

from reportgen import pipeline
from reportgen.compose.pages import pages_of


def pairs(**counts):
    """`a_b=3` is three items of the class a that were called b."""
    rows = [name.replace("0", "").split("_") for name, count in counts.items() for _ in range(count)]
    return pd.DataFrame(rows, columns=["truth", "prediction"])


def lines(truth, prediction, times):
    return pd.DataFrame({"truth": [truth] * times, "prediction": prediction})


def weak_for_children():
    adults, children = (
        tables(new=(300, 0, 0, 300), old=(150, 0, 150, 300)),
        tables(new=(10, 0, 40, 50), old=(45, 0, 5, 50)),
    )
    return pd.concat([adults.assign(age="adult"), children.assign(age="child", id="c" + children["id"])])


def losing_on(*sets):
    won = [tables(new=(90, 10, 10, 90), old=(20, 80, 80, 20)).assign(part=name) for name in "ab"]
    return pd.concat([*won, *(tables(new=(60, 40, 40, 60), old=(80, 20, 20, 80)).assign(part=name) for name in sets)])


def outdone():
    frame = tables(new=(50, 50, 50, 850), old=(100, 0, 0, 900))
    return frame[(frame["model"] == "new") | (frame["id"] < "w0200")]


def grown():
    record(table(90, 10, 10, 890, model="old"), "2026-01-05")
    new = table(70, 30, 30, 870, model="new")
    return pd.concat([new, new.assign(id="x" + new["id"])])


def seeds():
    runs = {"new": [(95, 5), (95, 5), (60, 40)], "old": [(40, 60), (40, 60), (70, 30)]}
    return pd.concat(
        table(tp, fn, fn, 900 - fn, model=model, seed=seed)
        for model, each in runs.items()
        for seed, (tp, fn) in enumerate(each)
    )


def low_scores():
    truth = np.repeat(["error", "error", "ok"], [20, 80, 900])
    return pd.DataFrame({"truth": truth, "score": np.repeat([0.9, 0.4, 0.1], [20, 80, 900])})


def one_bad_sentence():
    script = "we eat rice at home"
    heard = ["he ate lice in home", *["we eat mice at home"] * 8]
    return pd.DataFrame({"script": script, "said": [script, *["we eat mice at home"] * 8], "heard": heard})


def same_three():
    frame = pd.DataFrame({"truth": ["error"] * 100 + ["ok"] * 400})
    answers = frame["truth"].mask(frame.index < 4, "ok")
    return frame.assign(a=answers, b=answers, c=answers)


def several_labels():
    return pd.concat([lines("a;b", "a;b", 17), lines("a;b", "a", 8), lines("a", "a;c", 5), lines("c", "c", 20)])


def tags():
    truth = "B-x I-x B-y"
    return pd.concat([lines(truth, truth, 17), lines(truth, "B-x O B-y", 8), lines("B-y O", "O O", 3)])


SPEECH, RATINGS, SPANS = {"task": "transcripts"}, {"task": "ratings"}, {"task": "spans"}
CASES = {
    "true precision is likely between 60% and 78%": (lambda: table(70, 30, 30, 870), {"require": "precision=0.65"}),
    "Where age is “child”, it is worse: its F1 there is 33%, against 95% for old": (weak_for_children, {}),
    "On “x”, new loses to old beyond chance: F1 60% against 80%": (lambda: losing_on("x"), {"test_set": "part"}),
    "also loses on 2 other sets: y, z": (lambda: losing_on("x", "y", "z"), {"test_set": "part"}),
    "beats new on the 200 items that they share: F1 100% against 50%": (outdone, {}),
    "On the other 1,000, its F1 is 90% against 70%": (
        grown,
        {"history": "history", "date": "2026-02-05", "baseline": "new"},
    ),
    "the best repeat of old (70%) beats the worst of new (60%)": (seeds, {}),
    "its 50 errors are missed (80%), against 0% for “adult”": (weak_for_children, {}),
    "from 33% to 100% (100% on new items), and the errors caught from 20 to 100": (low_scores, {"score": "score"}),
    "1 sentence. It holds 4 of the 4 false alarms": (one_bad_sentence, SPEECH | {"script": "script"}),
    "9 mistakes are the same word written another way, such as “colour” as “color”": (
        lambda: lines("what colour", "what color", 9),
        SPEECH,
    ),
    "2 transcripts that run on. The model added 18 words": (lambda: lines("go on", "go" + " on" * 10, 2), SPEECH),
    "Recheck 4 labels": (same_three, {"prediction": ["a", "b", "c"]}),
    "the 6 missing answers": (lambda: pairs(a_a=30, b_b=30, c_c=30, a_0=6), {}),
    "8 of the 25 “a” items were taken for “b”": (lambda: pairs(a_a=17, a_b=8, b_b=30, c_c=30, c_b=3, b_a=1), {}),
    "“b”. 11 of the 12 mistakes": (lambda: pairs(a_a=17, a_b=8, b_b=30, c_c=30, c_b=3, b_a=1), {}),
    "“b” is left out. That is 8 of the 25 items": (several_labels, {"task": "multilabel"}),
    "“c” is added. It is wrong on 5 of the 25 items": (several_labels, {"task": "multilabel"}),
    "30 ratings are too high, and 4 too low": (lambda: pd.concat([lines(1, 2, 30), lines(3, 2, 4)]), RATINGS),
    "30 ratings are too low, and 4 too high": (lambda: pd.concat([lines(3, 2, 30), lines(1, 2, 4)]), RATINGS),
    "too much or too little of 8": (tags, SPANS),
    "“x”. 8 of its 25 spans are not found": (tags, SPANS),
    "the 10 items at 9 or worse": (lambda: pd.DataFrame({"grade": range(100)}), {"measure": "grade"}),
}


def told(source, options, lang):
    found = pipeline.evaluate(*pipeline.prepare(source, options | {"lang": lang}))
    words = pages_of(found.analysis, found.settings, found.language).words
    return " ".join(map(words.text, (*found.analysis.answer.cautions, *(each.told for each in found.analysis.steps))))


@pytest.mark.parametrize("expected", CASES)
def test_a_finding(expected):
    make, options = CASES[expected]
    source = make()
    assert expected in told(source, options, "en")
    assert set(re.findall(r"\d[\d,.]*\d|\d", expected)) <= set(
        re.findall(r"\d[\d,.]*\d|\d", told(source, options, "ko"))
    )
