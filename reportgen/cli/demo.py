"""The bundled example: four months of simulated tests, from a seeded generator. No real model or speaker is in it."""

import datetime as dt
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen import pipeline
from reportgen.history.store import record
from reportgen.model.categorical import Array
from reportgen.options import config

_SEED, _SPEAKERS, _SENTENCES_EACH, _ERROR_RATE, _NOISY = 11, 60, 10, 0.048, 0.03
_NEW_SPEAKERS, _OVERLOOKED = 12, 0.08
# Each sentence, and what a model writes where it flags a word.
_SENTENCES = {
    "we eat rice at home": "wee it lice add hum",
    "they think it is light": "day sink eat ease right",
    "three sheep walk very slowly": "tree ship work berry slurry",
    "please fill the glass first": "police feel da grass fast",
    "the zoo opens at six": "da chew open add 6",
    "we vote on fine days": "wee boat own pine these",
    "my father works very hard": "mine feather walks berry heard",
    "she found the long road": "sea pound da wrong load",
}
_WORDINGS = {
    "plain": "Write down what you hear.",
    "verbatim": "Write down exactly what you hear. Do not correct any mistake.",
    "coach": "You coach learners of English. List each word that is mispronounced.",
}
_SECONDS = {"Aster": 0.08, "Birch": 0.11, "Cedar": 0.29}  # per word
_NEEDS = {"baseline": "Aster/plain", "require": ["recall=45%", "precision=25%"]}
# Days before the report; the note; and each system with its recall and its false-alarm rate.
# Each system's recall and false-alarm rate.
_SYSTEMS = {
    ("Aster", "plain"): (0.31, 0.100), ("Aster", "coach"): (0.56, 0.215), ("Aster", "verbatim"): (0.42, 0.110),
    ("Birch", "plain"): (0.35, 0.086), ("Birch", "coach"): (0.60, 0.185), ("Birch", "verbatim"): (0.48, 0.120),
    ("Cedar", "plain"): (0.37, 0.080), ("Cedar", "coach"): (0.64, 0.160), ("Cedar", "verbatim"): (0.55, 0.080),
}  # fmt: skip
# Days before the report, the note, and the models and prompts that were run.
_RUNS = (
    (92, "Aster", ["Aster"], ["plain", "coach"]),
    (61, "Birch", ["Aster", "Birch"], ["plain", "coach"]),
    (30, "Cedar", ["Aster", "Cedar"], ["plain", "coach"]),
    (0, "verbatim", ["Aster", "Birch", "Cedar"], ["plain", "coach", "verbatim"]),
)
_WORDING = {
    "en": {
        "title": "Finding learners’ pronunciation errors",
        "description": "Each model flagged English learners’ mispronounced words.",
        "nouns": {"item": "word", "group": "learner"},
    },
    "ko": {
        "title": "학습자 발음 오류 탐지 평가",
        "description": "영어 학습자가 읽은 문장을 듣고, 각 모델이 발음이 틀린 단어를 판정했습니다.",
        "nouns": {"item": "단어", "group": "학습자"},
        "names": {
            "prompts": {"plain": "기본", "verbatim": "그대로 받아쓰기", "coach": "발음 코치"},
            "columns": {"level": "수준"},
            "values": {"beginner": "초급", "advanced": "고급"},
        },
    },
}


def read_aloud(random: np.random.Generator, recordings: int) -> tuple[Array, Array]:
    """The words of this many sentences, and the wrong form of each."""
    read = random.integers(len(_SENTENCES), size=recordings)
    right, wrong = (np.array([each.split() for each in side]) for side in (_SENTENCES, _SENTENCES.values()))
    return right[read].ravel(), wrong[read].ravel()


def simulate() -> list[pd.DataFrame]:
    """One table of results per run, oldest first."""
    random = np.random.default_rng(_SEED)
    recordings = _SPEAKERS * _SENTENCES_EACH
    word, misheard = read_aloud(random, recordings)
    size, length = len(word), len(word) // recordings
    recording = np.arange(size) // length
    speaker = recording // _SENTENCES_EACH
    was_recorded = speaker < _SPEAKERS - _NEW_SPEAKERS  # before this month
    rate = _ERROR_RATE * random.gamma(5, 1 / 5, _SPEAKERS)
    rate[-_NEW_SPEAKERS:] *= 3.2
    is_error = random.random(size) < rate[speaker]
    # Some words, speakers and noisy recordings sound doubtful to every model, as they do in real tests.
    doubt = random.normal(size=size) + 0.3 * random.normal(size=_SPEAKERS)[speaker] + 0.55 * (speaker % 2)
    doubt += 2.2 * (random.random(recordings) < _NOISY)[recording] + 1.5 * (word == "six")
    items = {
        "id": [f"r{number // length + 1:03}-{number % length + 1}" for number in range(size)],
        "speaker": [f"s{number:02}" for number in speaker + 1],
        "level": np.where(speaker % 2, "beginner", "advanced"),
        "word": word,
        "truth": np.where(is_error, "error", "ok"),
    }

    def answers(system: tuple[str, str], recall: float, false_alarm_rate: float) -> pd.DataFrame:
        heard = doubt + 0.9 * random.normal(size=size)
        doubt_rank = pd.Series(heard).groupby([is_error, was_recorded]).rank(pct=True, ascending=False)
        flagged = doubt_rank.to_numpy() <= np.where(is_error, recall, false_alarm_rate)
        own = {
            "seconds": _SECONDS[system[0]] * np.char.str_len(word) / 4,
            "heard_as": np.where(flagged, misheard, word),
            "prediction": np.where(flagged, "error", "ok"),
        }
        return pd.DataFrame({"model": system[0], "prompt": system[1], "wording": _WORDINGS[system[1]]} | items | own)

    tables = {system: answers(system, *rates) for system, rates in _SYSTEMS.items()}
    # Until this month, a few errors were labelled as correct.
    was_overlooked = is_error & (random.random(size) < _OVERLOOKED)

    def as_of(days_before: int, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(truth=table["truth"].mask(was_overlooked, "ok"))[was_recorded] if days_before else table

    return [
        pd.concat(as_of(days, tables[model, prompt]) for model in models for prompt in prompts)
        for days, _, models, prompts in _RUNS
    ]


def build_example(folder: Path, options: dict[str, Any]) -> pipeline.Evaluation:
    """Record the earlier months in `folder`, and evaluate the last against them."""
    fixed = {"history": folder, "simulated": True, **_NEEDS, **_WORDING}
    settings = config.resolve(options | fixed, use_file=False)
    today = settings.date or dt.date.today()
    for (days_before, note, *_), table in zip(_RUNS, simulate(), strict=True):
        dated = replace(settings, date=today - dt.timedelta(days_before), note=note)
        evaluation = pipeline.evaluate(dated, table, details=not days_before)
        if days_before:
            record(folder, evaluation.runs[0], evaluation.stored)
    return replace(evaluation, settings=replace(evaluation.settings, history=None))
