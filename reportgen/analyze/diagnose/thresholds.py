"""Thresholds for an aim, with figures that are not flattered by having chosen them.

Each is chosen on half of the groups and counted on the other half, both ways round.
"""

import numpy as np
import pandas as pd

from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.sweep import Sweep, scores_of
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts
from reportgen.model.findings import ThresholdChoice
from reportgen.model.metrics import METRICS

_AIMS = (("recall", 0.5), ("recall", 0.8), ("recall", 0.95), ("precision", 0.5), ("precision", 0.8))


def threshold_choices(rows: pd.DataFrame, scorer: Scorer) -> tuple[ThresholdChoice, ...]:
    """The best threshold for the ranking metric, and then one for each usual aim that can be reached."""
    scores, real = scores_of(rows), rows["truth"].to_numpy() == 0
    in_first_half = first_half(rows, scorer.run.ids)
    sweeps = [Sweep.of(part) for part in (rows, rows[in_first_half], rows[~in_first_half])]
    choices = []
    for metric, target in ((scorer.metric.tuned_for or scorer.metric.name, None), *_AIMS):
        overall, from_first, from_second = (_threshold(sweep, metric, target, scorer) for sweep in sweeps)
        if overall is None or from_first is None or from_second is None:
            if target is None:
                return ()
            continue
        flagged = scores >= np.where(in_first_half, from_second, from_first)
        tp, fp = int((flagged & real).sum()), int((flagged & ~real).sum())
        counts = Counts(tp, fp, int(real.sum()) - tp, int((~real).sum()) - fp)
        answered = rows.assign(truth=np.where(real, 0, 1), answer=np.where(flagged, 0, 1))
        value = scorer.jackknife(answered, metric).value
        choices.append(ThresholdChoice(metric, target, scorer.settings.score_sign * overall, counts, value))
    return tuple(choices)


def first_half(rows: pd.DataFrame, ids: pd.Index) -> Array:
    """Whether each row is in the first half: every other group, or item, in the order of their names."""
    grouped = next((name for name in ("group", "utterance") if name in rows and rows[name].nunique() > 1), None)
    names = np.asarray(rows[grouped].astype("str") if grouped else ids[rows["item"].to_numpy()])
    return np.asarray(pd.factorize(names, sort=True)[0] % 2 == 0)


def _threshold(sweep: Sweep, metric: str, target: float | None, scorer: Scorer) -> float | None:
    """The threshold with the metric's best value, or the one that reaches a target of recall or precision."""
    possible = np.isfinite(sweep.thresholds)
    if not sweep.real or not sweep.others or not possible.any():
        return None
    values = scorer.formulas[metric](sweep.matrices()).values
    if target is None:
        merit = np.nan_to_num(values * METRICS[metric].direction, nan=-np.inf).round(12)
        return float(sweep.thresholds[np.argmax(np.where(possible, merit, -np.inf))])
    enough = np.flatnonzero(possible & (values >= target - 1e-12))
    if not len(enough):
        return None
    # The most sparing that catches enough, or the most eager that is right often enough.
    return float(sweep.thresholds[enough[0] if metric == "recall" else enough[np.argmax(sweep.tp[enough])]])
