"""Thresholds for an aim, with figures that are not flattered by having chosen them.

Each is chosen on half of the groups and counted on the other half, both ways round.
"""

import numpy as np
import pandas as pd

from reportgen.analyze.decide.best_threshold import Scored, first_half, tuned
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.sweep import Sweep
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts
from reportgen.model.findings import ThresholdChoice
from reportgen.model.thresholds import scores_of

_AIMS = (("recall", 0.5), ("recall", 0.8), ("recall", 0.95), ("precision", 0.5), ("precision", 0.8))


def threshold_choices(rows: pd.DataFrame, scorer: Scorer) -> tuple[ThresholdChoice, ...]:
    """The best threshold for the ranking metric, and then one for each usual aim that can be reached."""
    best = tuned([Scored(rows, scorer)], scorer.settings.targets)
    if best is None:
        return ()
    choices = [_choice(best.metric, None, best.threshold, best.flagged[0], rows, scorer)]
    in_first_half = first_half(rows, scorer.run.ids)
    sweeps = [Sweep.of(part) for part in (rows, rows[in_first_half], rows[~in_first_half])]
    for metric, aim in _AIMS:
        overall, from_first, from_second = (_reaching(aim, metric, sweep, scorer) for sweep in sweeps)
        if overall is not None and from_first is not None and from_second is not None:
            flagged = scores_of(rows) >= np.where(in_first_half, from_second, from_first)
            choices.append(_choice(metric, aim, overall, flagged, rows, scorer))
    return tuple(choices)


def _choice(
    metric: str, aim: float | None, threshold: float, flagged: Array, rows: pd.DataFrame, scorer: Scorer
) -> ThresholdChoice:
    real = rows["truth"].to_numpy() == 0
    tp, fp = int((flagged & real).sum()), int((flagged & ~real).sum())
    counts = Counts(tp, fp, int(real.sum()) - tp, int((~real).sum()) - fp)
    value = scorer.jackknife(rows.assign(truth=np.where(real, 0, 1), answer=np.where(flagged, 0, 1)), metric).value
    return ThresholdChoice(metric, aim, scorer.settings.score_sign * threshold, counts, value)


def _reaching(aim: float, metric: str, sweep: Sweep, scorer: Scorer) -> float | None:
    """The most sparing threshold that catches enough, or the most eager that is right often enough."""
    if not sweep.real or not sweep.others:
        return None
    values = scorer.at_thresholds(sweep, metric)
    enough = np.flatnonzero(np.isfinite(sweep.thresholds) & (values >= aim - 1e-12))
    if not len(enough):
        return None
    return float(sweep.thresholds[enough[0] if metric == "recall" else enough[np.argmax(sweep.tp[enough])]])
