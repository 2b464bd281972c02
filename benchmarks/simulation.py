"""Do the 95% intervals hold the truth, and is an equal system called worse, as often as they should? Seeded."""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from scipy.special import expit

import reportgen

DRAWS, SPEAKERS, SYSTEMS = 2000, (15, 40, 125), 6
# Log-odds that a word is an error, that an error is flagged and that a correct word is: mean, and spread by speaker.
ERROR, CAUGHT, FALSE_ALARM = (-2.6, 0.9), (0.6, 0.7), (-1.9, 0.7)
OWN_EAR = 0.4  # each system also has speakers of its own that it hears better or worse


def true_values() -> dict[str, float]:
    """On endless speakers, by numerical integration over the random effects."""
    points, weights = np.polynomial.hermite_e.hermegauss(60)

    def rate(mean: float, *spreads: float) -> float:
        return float(expit(mean + np.hypot.reduce(spreads) * points) @ weights / weights.sum())

    error = rate(*ERROR)
    tp, fp = error * rate(*CAUGHT, OWN_EAR), (1 - error) * rate(*FALSE_ALARM, OWN_EAR)
    return {"precision": tp / (tp + fp), "recall": tp / error, "f1": 2 * tp / (tp + fp + error)}


def draw(speakers: int, seed: int) -> dict[str, bool]:
    random = np.random.default_rng([speakers, seed])
    speaker = np.repeat(np.arange(speakers), random.integers(10, 31, speakers))

    def by_speaker(mean: float, spread: float) -> np.ndarray:
        return random.normal(mean, spread, speakers)[speaker]

    def happens(log_odds: np.ndarray) -> np.ndarray:
        return random.random(len(speaker)) < expit(log_odds)

    error = happens(by_speaker(*ERROR))
    doubt = np.where(error, by_speaker(*CAUGHT), by_speaker(*FALSE_ALARM))
    items = {"id": np.arange(len(speaker)), "speaker": speaker, "truth": error}
    frame = pd.concat(
        pd.DataFrame(items | {"model": f"m{number}", "prediction": happens(doubt + by_speaker(0, OWN_EAR))})
        for number in range(SYSTEMS)
    )
    metrics = reportgen.evaluate(frame).metrics.set_index("model")
    row = metrics.loc["m0"]  # not the leader, which is picked for its luck
    held = {name: bool(row[f"{name}_low"] <= value <= row[f"{name}_high"]) for name, value in true_values().items()}
    return held | {"some system called worse": not metrics["tied_with_best"].all()}


def main() -> int:
    with ProcessPoolExecutor() as pool:
        outcomes = {n: pd.DataFrame(pool.map(draw, [n] * DRAWS, range(DRAWS), chunksize=50)) for n in SPEAKERS}
    shares = pd.DataFrame({f"{n} speakers": each.mean() for n, each in outcomes.items()})
    print(shares.to_string(float_format="{:.1%}".format))
    coverage, false_verdicts = shares.iloc[:-1].to_numpy(), shares.iloc[-1].to_numpy()
    return int(coverage.min() < 0.93 or coverage.max() > 0.98 or false_verdicts.max() > 0.06)


if __name__ == "__main__":
    sys.exit(main())
