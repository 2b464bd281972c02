"""Do the intervals hold the truth, and do the three tests err and succeed as often as they should? Seeded."""

import json
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr

import reportgen
from reportgen import pipeline
from reportgen.model.analysis import Analysis

DRAWS = 1000
# Log-odds that a word is an error, that an error is flagged and that a correct word is: mean, and spread by speaker.
ERROR, CAUGHT, FALSE_ALARM = (-2.6, 0.9), (0.6, 0.7), (-1.9, 0.7)
OWN_EAR = 0.4  # each system also has speakers of its own that it hears better or worse
LEAD = 0.29  # in log-odds of being right, which makes about 7.5 points of F1
Draw = Callable[[int, int], Mapping[str, bool]]


def true_values(lead: float = 0) -> dict[str, float]:
    """On endless speakers, by numerical integration over the random effects."""
    points, weights = np.polynomial.hermite_e.hermegauss(60)

    def rate(mean: float, *spreads: float) -> float:
        return float(expit(mean + np.hypot.reduce(spreads) * points) @ weights / weights.sum())

    error = rate(*ERROR)
    tp = error * rate(CAUGHT[0] + lead, CAUGHT[1], OWN_EAR)
    fp = (1 - error) * rate(FALSE_ALARM[0] - lead, FALSE_ALARM[1], OWN_EAR)
    return {
        "precision": tp / (tp + fp),
        "recall": tp / error,
        "f1": 2 * tp / (tp + fp + error),
        "false_alarm_rate": fp / (1 - error),
    }


def analysed(frame: pd.DataFrame, **options: Any) -> Analysis:
    return pipeline.evaluate(*pipeline.prepare(frame, options), details=False).analysis


def learners(speakers: int, leads: list[float], seed: int) -> pd.DataFrame:
    """A system m0, m1, … for each lead."""
    random = np.random.default_rng([speakers, len(leads), seed])
    speaker = np.repeat(np.arange(speakers), random.integers(10, 31, speakers))

    def by_speaker(mean: float, spread: float) -> np.ndarray:
        return random.normal(mean, spread, speakers)[speaker]

    def happens(log_odds: np.ndarray) -> np.ndarray:
        return random.random(len(speaker)) < expit(log_odds)

    error = happens(by_speaker(*ERROR))
    doubt, right = np.where(error, by_speaker(*CAUGHT), by_speaker(*FALSE_ALARM)), np.where(error, 1, -1)
    items = {"id": np.arange(len(speaker)), "speaker": speaker, "truth": error}
    answers = (happens(doubt + lead * right + by_speaker(0, OWN_EAR)) for lead in leads)
    return pd.concat(pd.DataFrame(items | {"model": f"m{i}", "prediction": each}) for i, each in enumerate(answers))


def coverage(speakers: int, seed: int) -> dict[str, bool]:
    analysis = analysed(learners(speakers, [0, LEAD], seed), baseline="m0")
    row = analysis.metrics.set_index("model").loc["m0"]
    held = {
        name: bool(row[f"{name}_low"] <= value <= row[f"{name}_high"])
        for name, value in true_values().items()
        if name != "false_alarm_rate"
    }
    assert analysis.against_baseline
    bounds, gain = analysis.against_baseline.comparison.interval, true_values(LEAD)["f1"] - true_values()["f1"]
    return held | {"difference in f1": bool(bounds and bounds.low <= gain <= bounds.high)}


def few_errors(errors: int, seed: int) -> dict[str, bool]:
    """F-beta where about this many of 200 independent items are errors."""
    random, share, recall, alarms = np.random.default_rng([errors, seed]), errors / 200, 0.65, 0.1
    error = random.random(200) < share
    frame = pd.DataFrame({"truth": error, "prediction": random.random(200) < np.where(error, recall, alarms)})
    held = {}
    for beta in (0.5, 2):
        row = analysed(frame, beta=beta, focus="true").metrics.iloc[0]
        value = (1 + beta**2) * share * recall / (beta**2 * share + share * recall + (1 - share) * alarms)
        held[f"F{beta:g}"] = bool(row["fbeta_low"] <= value <= row["fbeta_high"])
    return held


def other_kinds(items: int, seed: int) -> dict[str, bool]:
    """The true values are those of a very large test."""
    held = {}
    for name, (make, metrics, options) in KINDS.items():
        row, true = analysed(make(items, seed), **options).metrics.iloc[0], endless(name)
        held |= {f"{name}: {each}": bool(row[f"{each}_low"] <= true[each] <= row[f"{each}_high"]) for each in metrics}
    return held


@cache
def endless(kind: str) -> pd.Series:
    make, _, options = KINDS[kind]
    return analysed(make(2_000_000, DRAWS), **options).metrics.iloc[0]


def ratings(items: int, seed: int) -> pd.DataFrame:
    random = np.random.default_rng([1, items, seed])
    truth = random.choice(5, items, p=[0.1, 0.2, 0.3, 0.25, 0.15]) + 1
    return pd.DataFrame({"truth": truth, "prediction": np.clip((truth + random.normal(0.3, 0.9, items)).round(), 1, 5)})


def several_labels(items: int, seed: int) -> pd.DataFrame:
    random = np.random.default_rng([2, items, seed])
    truth = random.random((items, 4)) < [0.5, 0.3, 0.2, 0.1]
    answer = random.random((items, 4)) < np.where(truth, 0.7, 0.08)
    names = np.array([";".join(label for bit, label in enumerate("abcd") if n >> bit & 1) or "[]" for n in range(16)])
    return pd.DataFrame({"truth": names[truth @ [1, 2, 4, 8]], "prediction": names[answer @ [1, 2, 4, 8]]})


def judge_scores(items: int, seed: int) -> pd.DataFrame:
    """Most are near the top of the scale, and the errors have a long tail."""
    random = np.random.default_rng([5, items, seed])
    return pd.DataFrame(
        {"score": random.choice(5, items, p=[0.04, 0.06, 0.1, 0.3, 0.5]) + 1, "loss": random.exponential(1, items)}
    )


def spans(items: int, seed: int, types: str = "XXXX") -> pd.DataFrame:
    """Sentences with up to four spans. In a hard sentence, all of them tend to be missed."""
    random = np.random.default_rng([6, items, seed])
    items = min(items, 500_000)
    real = random.random((items, 4)) < random.beta(1, 3, (items, 1))
    given = random.random((items, 4)) < np.where(real, random.beta(1.2, 0.8, (items, 1)), 0.06)
    tags = np.array([json.dumps([f"B-{types[bit]}" if n >> bit & 1 else "O" for bit in range(4)]) for n in range(16)])
    return pd.DataFrame({"truth": tags[real @ [1, 2, 4, 8]], "prediction": tags[given @ [1, 2, 4, 8]]})


def typed_spans(items: int, seed: int) -> pd.DataFrame:
    """The same sentences, with two spans of each of two types."""
    return spans(items, seed, types="XYXY")


def three_sets(items: int, seed: int) -> pd.DataFrame:
    """Of unequal size and difficulty."""
    random = np.random.default_rng([3, items, seed])
    corpus = np.repeat([0, 1, 2], [items // 2, items // 4, items // 4])
    right = random.random(len(corpus)) < np.array([0.9, 0.7, 0.5])[corpus]
    return pd.DataFrame({"corpus": corpus, "correct": right})


def three_repeats(items: int, seed: int) -> pd.DataFrame:
    """Most items are always right or always wrong."""
    random = np.random.default_rng([4, items, seed])
    ease = np.tile(random.beta(0.7, 0.3, min(items, 500_000)), 3)
    size = len(ease) // 3
    return pd.DataFrame(
        {
            "id": np.tile(np.arange(size), 3),
            "seed": np.repeat([1, 2, 3], size),
            "correct": random.random(len(ease)) < ease,
        }
    )


KINDS: dict[str, tuple[Callable[[int, int], pd.DataFrame], tuple[str, ...], dict[str, Any]]] = {
    "ratings": (ratings, ("weighted_kappa", "within_one", "bias"), {"task": "ratings"}),
    "several labels": (several_labels, ("macro_f1", "micro_f1"), {"task": "multilabel"}),
    "measures": (judge_scores, ("mean_score", "mean_loss"), {"measure": ["score", "loss"]}),
    "spans": (spans, ("precision", "recall", "f1"), {"task": "spans"}),
    "spans of two types": (typed_spans, ("macro_f1",), {"task": "spans"}),
    "three test sets": (three_sets, ("accuracy",), {"test_set": "corpus"}),
    "three repeats": (three_repeats, ("accuracy",), {}),
}


def called_off(items: int, seed: int) -> dict[str, bool]:
    """Probabilities that are right on average. With speakers, each has errors that the model does not know of."""
    random = np.random.default_rng([7, items, seed])
    logits = random.normal(0, 1.5, (items, 4))
    chances = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    truth = (chances.cumsum(axis=1) < random.random((items, 1))).sum(axis=1)
    speaker, chance = np.arange(items) // 20, expit(random.normal(-1.5, 1.5, items))
    luck = ndtr(0.6 * random.normal(size=items // 20)[speaker] + 0.8 * random.normal(size=items))
    results = {
        "four classes": reportgen.evaluate(truth, y_score=chances),
        "one class, with speakers": reportgen.evaluate(luck < chance, y_score=chance, group=speaker),
    }
    found = {name: each.findings.calibrations[0] for name, each in results.items()}
    return {name: each.is_too_sure or each.is_too_unsure for name, each in found.items()}


def errors_among_equals(systems: int, seed: int, speakers: int = 125) -> dict[str, bool]:
    analysis = analysed(learners(speakers, [0] * systems, seed), baseline="m0")
    metrics = analysis.metrics.set_index("model")
    return {
        "one is called the best": analysis.order.kind == "leads",
        "a given one is ruled out": not metrics.loc["m1", "tied_with_best"],
        "one is called better than the baseline": bool((metrics["against_baseline"] == "better").any()),
    }


def errors_with_few_speakers(systems: int, seed: int) -> dict[str, bool]:
    return errors_among_equals(systems, seed, speakers=15)


def power(systems: int, seed: int) -> dict[str, bool]:
    """m1 is ahead of all the others. It is this run's one candidate, and they are on record."""
    frame = learners(125, [0, LEAD, *[0] * (systems - 2)], seed)
    dated = frame.assign(date=np.where(frame["model"] == "m1", "2026-02-02", "2026-01-05"))
    analysis = analysed(pd.concat([dated, dated[dated["model"] == "m0"].assign(date="2026-01-01")]), baseline="m0")
    metrics = analysis.metrics.set_index("model")
    return {
        "it is called the best": analysis.order.kind == "leads" and metrics.index[0] == "m1",
        "it is called better than the baseline": metrics.loc["m1", "against_baseline"] == "better",
    }


def shares(draw: Draw, sizes: tuple[int, ...], unit: str, draws: int = DRAWS) -> np.ndarray:
    with ProcessPoolExecutor() as pool:
        outcomes = {f"{n} {unit}": pd.DataFrame(pool.map(draw, [n] * draws, range(draws), chunksize=25)) for n in sizes}
    table = pd.DataFrame({name: each.mean() for name, each in outcomes.items()})
    print(f"{draw.__name__}, {draws} draws\n{table.to_string(float_format='{:.1%}'.format)}\n", flush=True)
    return table.to_numpy()


def main() -> int:
    print(f"The lead is {100 * (true_values(LEAD)['f1'] - true_values()['f1']):.1f} points of F1.\n")
    held = (
        shares(coverage, (15, 40, 125), "speakers"),
        shares(few_errors, (10, 20), "errors"),
        shares(other_kinds, (100, 400), "items"),
    )
    erred = [shares(draw, (2, 10, 30), "systems") for draw in (errors_among_equals, errors_with_few_speakers)]
    erred.append(shares(called_off, (200, 1000), "items"))
    shares(power, (2, 10, 30), "systems")
    return int(min(each.min() for each in held) < 0.92 or max(each.max() for each in erred) > 0.07)


if __name__ == "__main__":
    sys.exit(main())
