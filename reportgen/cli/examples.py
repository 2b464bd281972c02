"""The files of the guide, and one for each kind of result. All are simulated, from a fixed seed."""

import json
from collections.abc import Callable

import numpy as np
import pandas as pd

from reportgen.cli.demo import read_aloud
from reportgen.model.categorical import Array

_SEED, _SPEAKERS, _SENTENCES_EACH, _WORDS_EACH, _ERROR_RATE = 5, 40, 8, 5, 0.1
_ITEMS, _SLIPS = 200, {"aster": 0.4, "birch": 0.22}  # of the other kinds; how often each model has to guess
_SETTINGS = "# Marks every page as simulated. Leave this out for your own results.\nsimulated = true\n"
_SUBJECTS = ("billing", "delivery", "refund", "account")
_GRAMMAR = ("article", "plural", "tense", "word order")
_PEOPLE, _PLACES = ("Mina Park", "Tom Lee", "Jun Kim", "Sara Cho"), ("Seoul", "New York", "Busan", "Hong Kong")

Random = np.random.Generator


def example_files() -> dict[str, str]:
    """Each file's text, by its name."""
    random = np.random.default_rng(_SEED)
    words = _spoken_words(random)
    january = _judged(random, words, {"aster/plain": (0.35, 0.07), "aster/coach": (0.75, 0.17)})
    january = pd.concat([january, _judged(random, words, {"birch/plain": (0.5, 0.035), "birch/coach": (0.8, 0.06)})])
    candidates = _judged(random, words, {"main/": (0.75, 0.04), "candidate/": (0.45, 0.05)})
    february = _judged(random, words, {"cedar/plain": (0.82, 0.02)})
    false_alarms = february.query("truth == 'ok' and prediction == 'error'")
    tables = {
        "january.csv": january,
        "february.csv": february,
        "corrections.csv": false_alarms.head(4)[["id"]].assign(corrected_truth="error"),
        **{f"{name}.csv": rows.drop(columns=["model", "prompt"]) for name, rows in candidates.groupby("model")},
        "speech.csv": _transcripts(random, words),
        **{name: _of_two_models(random, make) for name, make in _OTHER_KINDS.items()},
        "march.csv": pd.concat([february, _judged(random, words, {"cedar/coach": (0.93, 0.012)})]),
        "sums.csv": _of_two_models(random, _sums),
        "retrained.csv": _judged(random, words, {"/": (0.66, 0.052)}).drop(columns=["model", "prompt"]),
    }
    main = tables["main.csv"]
    tables["mended.csv"] = main.assign(prediction=main["prediction"].mask(main["speaker"] == "s01", main["truth"]))
    return {"reportgen.toml": _SETTINGS} | {
        name: table.to_csv(index=False, lineterminator="\n") for name, table in tables.items()
    }


def _spoken_words(random: Random) -> pd.DataFrame:
    word, misread = read_aloud(random, _SPEAKERS * _SENTENCES_EACH)
    recording, position = np.divmod(np.arange(len(word)), _WORDS_EACH)
    return pd.DataFrame(
        {
            "id": [f"r{each + 1:03}-{at + 1}" for each, at in zip(recording, position, strict=True)],
            "speaker": [f"s{each + 1:02}" for each in recording // _SENTENCES_EACH],
            "word": word,
            "misread": misread,
            "truth": np.where(random.random(len(word)) < _ERROR_RATE, "error", "ok"),
        }
    )


def _judged(random: Random, words: pd.DataFrame, systems: dict[str, tuple[float, float]]) -> pd.DataFrame:
    """The answers of systems that have these recalls and false-alarm rates."""
    tables = []
    for name, rates in systems.items():
        model, prompt = name.split("/")
        is_flagged = random.random(len(words)) < np.where(words["truth"] == "error", *rates)
        rows = words.assign(model=model, prompt=prompt, prediction=np.where(is_flagged, "error", "ok"))
        tables.append(rows[["model", "prompt", "id", "speaker", "word", "truth", "prediction"]])
    return pd.concat(tables)


def _transcripts(random: Random, words: pd.DataFrame) -> pd.DataFrame:
    """A model hears a misread word wherever it flags one."""
    answers = _judged(random, words, {"aster/": (0.35, 0.06), "birch/": (0.65, 0.03)})
    answers["id"] = answers["id"].str.partition("-")[0]
    script, misread = answers["word"], np.resize(words["misread"], len(answers))
    texts = {
        "script": script,
        "said": script.where(answers["truth"] == "ok", misread),
        "heard": script.where(answers["prediction"] == "ok", misread),
    }
    return answers.assign(**texts).groupby(["model", "id", "speaker"])[list(texts)].agg(" ".join).reset_index()


def _of_two_models(random: Random, columns: Callable[[Random, Array], dict[str, object]]) -> pd.DataFrame:
    """`columns` is told on which items the model slips."""
    return pd.concat(
        pd.DataFrame({"model": model, "id": range(1, _ITEMS + 1), **columns(random, random.random(_ITEMS) < rate)})
        for model, rate in _SLIPS.items()
    )


def _same_for_both() -> Random:
    return np.random.default_rng(_SEED)


def _topics(random: Random, slips: Array) -> dict[str, object]:
    truth = _same_for_both().choice(_SUBJECTS, _ITEMS)
    return {"truth": truth, "prediction": np.where(slips, random.choice(_SUBJECTS, _ITEMS), truth)}


def _quiz(random: Random, slips: Array) -> dict[str, object]:
    first, second = _same_for_both().integers(11, 99, (2, _ITEMS))
    questions = [f"What is {a} × {b}?" for a, b in zip(first, second, strict=True)]
    response = first * second + slips * random.integers(1, 20, _ITEMS)
    return {"question": questions, "response": response, "correct": 1 - slips}


def _sums(random: Random, slips: Array) -> dict[str, object]:
    first, second = _same_for_both().integers(11, 99, (2, _ITEMS))
    given = first * second + slips * random.integers(1, 20, _ITEMS)
    responses = [f"{a} times {b} makes {product:,}." for a, b, product in zip(first, second, given, strict=True)]
    return {"truth": first * second, "response": responses}


def _essays(random: Random, slips: Array) -> dict[str, object]:
    truth = _same_for_both().integers(1, 6, _ITEMS)
    return {"truth": truth, "prediction": np.clip(truth + slips * random.choice([-1, 1, 2], _ITEMS), 1, 5)}


def _grammar(random: Random, slips: Array) -> dict[str, object]:
    truth = _same_for_both().random((_ITEMS, len(_GRAMMAR))) < 0.35
    answer = truth ^ (slips[:, None] & (random.random(truth.shape) < 0.5))
    lists = {"truth": truth, "prediction": answer}
    return {name: [json.dumps(np.array(_GRAMMAR)[row].tolist()) for row in rows] for name, rows in lists.items()}


def _judge(random: Random, slips: Array) -> dict[str, object]:
    quality = _same_for_both().normal(7.5, 1.2, _ITEMS) - 3 * slips
    return {
        "helpfulness": np.clip(quality + random.normal(0, 0.7, _ITEMS), 1, 10).round().astype(int),
        "faithfulness": np.clip(quality / 9 + random.normal(0, 0.1, _ITEMS), 0, 1).round(2),
    }


def _names(random: Random, slips: Array) -> dict[str, object]:
    def tags(words: str, kind: str) -> list[str]:
        return [f"B-{kind}", *[f"I-{kind}"] * words.count(" ")]

    same = _same_for_both()
    rows = []
    for person, place, slip in zip(same.choice(_PEOPLE, _ITEMS), same.choice(_PLACES, _ITEMS), slips, strict=True):
        truth = [*tags(person, "person"), "O", "O", *tags(place, "place")]
        mistakes = (
            ["O", "O", *truth[2:]],
            ["B-person", "O", *truth[2:]],
            [*truth[:4], *tags(place, "person")],
            [*truth[:2], "B-place", *truth[3:]],
        )
        answer = mistakes[random.integers(len(mistakes))] if slip else truth
        rows.append([json.dumps(each) for each in (f"{person} flew to {place}".split(), truth, answer)])
    return dict(zip(("tokens", "truth", "prediction"), zip(*rows, strict=True), strict=True))


_OTHER_KINDS = {
    "topics.csv": _topics,
    "quiz.csv": _quiz,
    "essays.csv": _essays,
    "grammar.csv": _grammar,
    "judge.csv": _judge,
    "names.csv": _names,
}
