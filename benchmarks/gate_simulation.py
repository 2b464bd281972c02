"""How often do the gates fail equal systems and pass a real fall, and do the intervals hold at a base rate? Seeded."""

import sys

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from simulation import analysed, learners, shares, true_values

MARGIN = 0.03
WORSE = brentq(lambda lead: true_values()["f1"] - true_values(lead)["f1"] - 2 * MARGIN, -2, 0)


def fails(frame: pd.DataFrame, **options: object) -> bool:
    return bool(analysed(frame, fail_if_worse_than="m0", **options).failures)


def marks(items: int, sets: int, fall: float, seed: int) -> pd.DataFrame:
    """Two systems that are right on 80% of the items, less `fall` for m1, and that differ on about a sixth."""
    random = np.random.default_rng([5, items, sets, seed])
    cell = random.choice(4, items * sets, p=[0.72 - fall, 0.08 + fall, 0.08, 0.12])
    shared = {"id": np.arange(items * sets), "corpus": np.arange(items * sets) % sets}
    right = {"m0": cell < 2, "m1": cell % 2 == 0}
    return pd.concat(pd.DataFrame(shared | {"model": name, "correct": each}) for name, each in right.items())


def with_speakers(speakers: int, seed: int) -> dict[str, bool]:
    equal, worse = learners(speakers, [0, 0], seed), learners(speakers, [0, WORSE], seed)
    return {
        "equal: fails without a margin": fails(equal),
        "equal: fails with the margin": fails(equal, margin=MARGIN),
        "twice the margin worse: passes with it": not fails(worse, margin=MARGIN),
        "twice the margin worse: passes without": not fails(worse),
    }


def with_test_sets(sets: int, seed: int) -> dict[str, bool]:
    """About 2,300 items, in this many test sets."""
    equal, worse = marks(2280 // sets, sets, 0, seed), marks(2280 // sets, sets, 2 * MARGIN, seed)
    return {
        "equal: fails without a margin": fails(equal, test_set="corpus"),
        "twice the margin worse: passes with it": not fails(worse, test_set="corpus", margin=MARGIN),
    }


def at_a_base_rate(speakers: int, seed: int) -> dict[str, bool]:
    """The test has about 9% errors."""
    frame, true, held = learners(speakers, [0], seed), true_values(), {}
    for rate in (0.01, 0.03, 0.3):
        caught, alarms = rate * true["recall"], (1 - rate) * true["false_alarm_rate"]
        row = analysed(frame, base_rate=rate).metrics.iloc[0]
        values = {"precision": caught / (caught + alarms), "f1": 2 * caught / (caught + alarms + rate)}
        held |= {
            f"{name} at {rate:.0%}": bool(row[f"{name}_low"] <= v <= row[f"{name}_high"]) for name, v in values.items()
        }
    return held


def main() -> int:
    held = shares(at_a_base_rate, (15, 40, 125), "speakers", draws=500)
    shares(with_speakers, (5,), "speakers", draws=500)  # a gate then speaks of these speakers alone, who do differ
    gates = [
        shares(with_speakers, (15, 125), "speakers", draws=500),
        shares(with_test_sets, (1,), "test sets", draws=1000),
        shares(with_test_sets, (57,), "test sets", draws=300),
    ]
    return int(held.min() < 0.92 or max(each[0].max() for each in gates) > 0.06)


if __name__ == "__main__":
    sys.exit(main())
