"""Writes the simulated input of the speed benchmark into the current folder."""

import datetime as dt
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen import pipeline
from reportgen.history.store import record

random = np.random.default_rng(8)


def labels(items: int, systems: int = 10, speakers: int = 125, classes: int = 2) -> pd.DataFrame:
    names = np.array(["ok", "error"] if classes == 2 else [f"class-{i}" for i in range(classes)], object)
    truth = (random.random(items) < 0.09).astype(int) if classes == 2 else random.integers(classes, size=items)
    shared = {
        "id": [f"w{i:06}" for i in range(items)],
        "speaker": [f"s{i * speakers // items:03}" for i in range(items)],
        "truth": names[truth],
    }

    def answers(number: int) -> pd.DataFrame:
        right = random.random(items) < random.uniform(0.6, 0.8)
        answer = names[np.where(right, truth, random.integers(classes, size=items))]
        system = {"model": f"model-{number // 2}", "prompt": f"prompt-{number % 2}"}
        return pd.DataFrame(system | shared | {"prediction": answer})

    return pd.concat(map(answers, range(systems)))


def transcripts(words: int) -> pd.DataFrame:
    """Utterances of 5 to 35 words, of which 8% are heard wrongly, 2% dropped and 2% doubled."""
    vocabulary = np.array([f"word{i}" for i in range(20_000)], object)
    spoken = vocabulary[random.zipf(1.2, words) % len(vocabulary)]
    ends = np.cumsum(random.integers(5, 36, words // 5))
    said = np.split(spoken, ends[ends < words])

    def heard(line: np.ndarray) -> np.ndarray:
        luck = random.random(len(line))
        changed = np.where(luck < 0.08, vocabulary[random.integers(len(vocabulary), size=len(line))], line)
        return np.repeat(changed, np.where(luck > 0.98, 0, np.where(luck > 0.96, 2, 1)))

    texts = {"truth": [" ".join(line) for line in said], "prediction": [" ".join(heard(line)) for line in said]}
    return pd.DataFrame({"id": range(len(said))} | texts)


def history(folder: Path, results: pd.DataFrame, runs: int) -> None:
    for week in range(runs):
        evaluation = pipeline.evaluate(
            *pipeline.prepare(results, {"date": dt.date(2024, 1, 1) + dt.timedelta(7 * week)})
        )
        record(folder, evaluation.runs[0], [])


if __name__ == "__main__":
    usual = labels(2500)
    tables = {
        "usual": usual,
        "rows-500k": labels(50_000, speakers=500),
        "rows-5m": labels(500_000, speakers=500),
        "systems-100": labels(2500, systems=100),
        "classes-20": labels(2500, classes=20),
        "classes-200": labels(2500, classes=200),
        "words": transcripts(1_000_000),
    }
    for name, table in tables.items():
        table.to_csv(f"{name}.csv", index=False)
    for count in (6, 60):
        history(Path(f"history-{count}"), usual, count)
