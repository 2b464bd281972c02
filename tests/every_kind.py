"""Simulated results of each kind, by seed, with the options that read them."""

import numpy as np
import pandas as pd
from support import simulated, write

WORDS = ["we", "eat", "rice", "think", "very", "light", "six", "work"]


def spoken(seed):
    """The same speech for every seed, heard differently."""
    speech, ear = np.random.default_rng(0), np.random.default_rng(seed)

    def garbled(words, random, rate):
        return [random.choice(["lice", "sink", "6", ""]) if random.random() < rate else word for word in words]

    rows = []
    for number in range(40):
        script = list(speech.choice(WORDS, 5))
        said = garbled(script, speech, 0.15)
        for model, rate in (("aster", 0.08 * seed), ("birch", 0.3)):
            heard = garbled(script if ear.random() < 0.4 else said, ear, rate)
            texts = {"script": " ".join(script), "said": " ".join(said), "heard": " ".join(heard)}
            rows.append({"model": model, "id": f"u{number:02}", "speaker": f"s{number % 10}", **texts})
    return pd.DataFrame(rows)


def labelled(seed, classes):
    """The prompt matters more than the model, and a later seed is a worse run."""
    frame = simulated(["aster", "birch"], ("plain", "coach"), items=240, classes=classes, speakers=12)
    random = np.random.default_rng(seed)
    wrong = 0.05 * seed + 0.3 * (frame["prompt"] == "coach") + 0.06 * (frame["model"] == "birch")
    guess = random.choice(classes, len(frame))
    return frame.assign(
        prediction=np.where(random.random(len(frame)) < wrong, guess, frame["truth"]),
        word=np.resize(WORDS, len(frame)),
        seconds=np.where(frame["model"] == "aster", 2.0, 0.5),
    )


def marked(seed):
    frame = labelled(seed, ("billing", "login", "refund"))
    return frame.assign(correct=frame["truth"] == frame["prediction"]).drop(columns=["truth", "prediction"])


def rated(seed):
    frame = labelled(seed, ("1", "2", "3", "4"))
    return frame.assign(prediction=frame["prediction"].astype(int) + (frame["model"] == "birch") * 0.6)


def weighed(seed):
    frame = labelled(seed, ("1", "2", "3", "4"))
    truth = (frame["id"].str[1:].astype(int) * 0.37 + 20).round(2)
    return frame.assign(
        truth=truth, prediction=truth + (frame["prediction"].astype(int) - frame["truth"].astype(int)) * 1.3
    )


def tagged(seed):
    one, other = labelled(seed, ("tense", "article", "")), labelled(seed + 9, ("plural", "", "order"))
    return one.assign(**{name: one[name] + ";" + other[name] for name in ("truth", "prediction")})


def two_sets(seed):
    """Each with two repeats."""
    runs = (
        (name, repeat, seed + repeat + 7 * (name == "adults")) for name in ("children", "adults") for repeat in (1, 2)
    )
    return pd.concat(labelled(own, ("error", "ok")).assign(corpus=name, seed=repeat) for name, repeat, own in runs)


def measured(seed):
    frame = labelled(seed, ("1", "2", "3", "4"))
    is_right, extra = frame["truth"] == frame["prediction"], np.resize([0, 1, 0, 0, 1, 2, 0], len(frame))
    scores = {
        "helpfulness": np.where(is_right, 5, 3) - extra,
        "toxicity": (frame["model"] == "aster") * 0.1 + extra / 9,
    }
    return frame.drop(columns=["truth", "prediction"]).assign(**scores)


def with_spans(seed):
    frame = labelled(seed, ("B-verb", "I-verb", "B-noun", "O"))
    return frame.assign(sentence_id=frame["id"].str[:-1]).drop(columns=["id", "speaker", "age"])


def counts(seed):
    rows = f"aster,{60 - 9 * seed},40,{20 + 9 * seed},880\nbirch,30,90,50,830\n"
    return write("counts.csv", "model,tp,fp,fn,tn\n" + rows)


CASES = {
    "focus": (lambda seed: labelled(seed, ("error", "ok")), {"slice": "age"}),
    "classes": (lambda seed: labelled(seed, ("billing", "login", "refund")), {}),
    "transcripts": (lambda seed: spoken(seed).drop(columns="script"), {"task": "transcripts"}),
    "detection": (spoken, {"task": "transcripts", "script": "script"}),
    "counts": (counts, {}),
    "marks": (marked, {"slice": "age"}),
    "ratings": (rated, {"task": "ratings"}),
    "measurements": (weighed, {"task": "ratings"}),
    "multilabel": (tagged, {"task": "multilabel"}),
    "measures": (measured, {"measure": ["helpfulness", "toxicity"], "lower_is_better": "toxicity", "slice": "age"}),
    "spans": (with_spans, {"task": "spans"}),
    "sets": (two_sets, {"test_set": "corpus"}),
}
