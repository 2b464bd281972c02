"""How often a gate errs or cannot tell, and how well intervals hold at a base rate. Seeded."""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from simulation import analysed, learners, shares, true_values

from reportgen.model.gates import CANNOT_TELL, FAILED, PASSED

FALL, SIZES, DRAWS = 0.1, (50, 200, 1000, 10_000), 500
WORSE_LEAD = brentq(lambda lead: true_values()["f1"] - true_values(lead)["f1"] - FALL, -2, 0)
SHARE, RECALL, ALARMS = 0.1, 0.75, 0.03


def f1(recall: float, alarms: float = ALARMS, share: float = SHARE) -> float:
    return 2 * share * recall / (share * recall + (1 - share) * alarms + share)


WORSE_RECALL = brentq(lambda recall: f1(RECALL) - f1(recall) - FALL, 0, RECALL)


def gate(make: Callable[[bool], pd.DataFrame], **options: object) -> dict[str, bool]:
    """`make` gives the systems m0 and m1, of which m1 is either worse or equal."""
    worse, equal = (analysed(make(each), fail_if_worse_than="m0", **options).gates[0].status for each in (True, False))
    return {
        "passes a worse one": worse == PASSED,
        "fails an equal one": equal == FAILED,
        "cannot tell of a worse one": worse == CANNOT_TELL,
        "cannot tell of an equal one": equal == CANNOT_TELL,
    }


def two_systems(shared: dict[str, np.ndarray], column: str, *answers: np.ndarray) -> pd.DataFrame:
    shared = {"id": np.arange(len(answers[0])), **shared}
    return pd.concat(pd.DataFrame(shared | {"model": f"m{i}", column: each}) for i, each in enumerate(answers))


def right_or_wrong(items: int, seed: int, sets: int = 1) -> dict[str, bool]:
    """m0 is right on 80% of the items. Two equal systems differ on 16%."""

    def make(is_worse: bool) -> pd.DataFrame:
        fall = FALL * is_worse
        cell = np.random.default_rng([5, items, seed, is_worse]).choice(
            4, items, p=[0.72 - fall, 0.08 + fall, 0.08, 0.12]
        )
        return two_systems({"corpus": np.arange(items) % sets}, "correct", cell < 2, cell % 2 == 0)

    return gate(make, test_set="corpus" if sets > 1 else "none")


def rare_errors(items: int, seed: int, anew: float = 1) -> dict[str, bool]:
    """m1 draws its answer anew for this share of the items, and otherwise has m0's luck."""

    def make(is_worse: bool) -> pd.DataFrame:
        random = np.random.default_rng([8, items, seed, is_worse])
        error, luck = np.arange(items) < SHARE * items, random.random(items)
        own_luck = np.where(random.random(items) < anew, random.random(items), luck)
        candidate = own_luck < np.where(error, WORSE_RECALL if is_worse else RECALL, ALARMS)
        return two_systems({"truth": error}, "prediction", luck < np.where(error, RECALL, ALARMS), candidate)

    return gate(make, focus="true")


def near_twins(items: int, seed: int) -> dict[str, bool]:
    return rare_errors(items, seed, anew=0.1)


def with_speakers(items: int, seed: int) -> dict[str, bool]:
    return gate(lambda is_worse: learners(max(2, items // 20), [0, WORSE_LEAD * is_worse], seed), focus="true")


def twenty_test_sets(items: int, seed: int) -> dict[str, bool]:
    return right_or_wrong(items, seed, sets=20)


def at_a_base_rate(speakers: int, seed: int) -> dict[str, bool]:
    """The test has about 9% errors."""
    frame, true, held = learners(speakers, [0], seed), true_values(), {}
    for rate in (0.01, 0.3):
        held |= holds(frame, rate, true["recall"], true["false_alarm_rate"])
    return held


def few_false_alarms(others: int, seed: int) -> dict[str, bool]:
    """100 errors, and a false-alarm rate of 1%. Among 100 other items, a third of the tests then see none."""
    error = np.arange(100 + others) < 100
    flagged = np.random.default_rng([9, others, seed]).random(len(error)) < np.where(error, 0.9, 0.01)
    return holds(pd.DataFrame({"truth": error, "prediction": flagged}), 0.01, 0.9, 0.01)


def holds(frame: pd.DataFrame, rate: float, recall: float, alarms: float) -> dict[str, bool]:
    row = analysed(frame, base_rate=rate, focus="true").metrics.iloc[0]
    values = {"precision": rate * recall / (rate * recall + (1 - rate) * alarms), "f1": f1(recall, alarms, rate)}
    return {f"{name} at {rate:.0%}": bool(row[f"{name}_low"] <= v <= row[f"{name}_high"]) for name, v in values.items()}


def main() -> int:
    gates = [shares(draw, SIZES, "items", DRAWS) for draw in (right_or_wrong, rare_errors, near_twins, with_speakers)]
    gates.append(shares(twenty_test_sets, (1000,), "items", draws=300))
    held = [
        shares(few_false_alarms, (100, 300, 1000), "others", DRAWS),
        shares(at_a_base_rate, (15, 40, 125), "speakers", DRAWS),
    ]
    return int(min(each.min() for each in held) < 0.92 or max(each[:2].max() for each in gates) > 0.05)


if __name__ == "__main__":
    sys.exit(main())
