"""Thresholds for an aim, with figures that are not flattered by having chosen them.

Each is chosen on half of the groups and counted on the other half, both ways round.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.base import Rules
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts
from reportgen.model.findings import ThresholdChoice
from reportgen.options.settings import AnalysisOptions

_TARGETS = (("recall", 0.5), ("recall", 0.8), ("recall", 0.95), ("precision", 0.5), ("precision", 0.8))


def threshold_choices(rows: pd.DataFrame, rules: Rules) -> tuple[ThresholdChoice, ...]:
    scores, real = rows["model_score"].fillna(-np.inf).to_numpy(), rows["truth"].to_numpy() == 0
    half = _halves(rows, rules.run.ids)
    best = rules.metric.name if rules.metric.name in _OF_COUNTS else "f1"
    sweeps = [_Sweep(scores[part], real[part], rules.settings) for part in (np.ones(len(rows), bool), half, ~half)]
    choices = []
    for metric, target in ((best, None), *_TARGETS):
        overall, for_second, for_first = (sweep.choose(metric, target) for sweep in sweeps)
        if overall is not None and for_first is not None and for_second is not None:
            flagged = scores >= np.where(half, for_first, for_second)
            tp, fp = int((flagged & real).sum()), int((flagged & ~real).sum())
            counts = Counts(tp, fp, int(real.sum()) - tp, int((~real).sum()) - fp)
            answered = rows.assign(truth=np.where(real, 0, 1), answer=np.where(flagged, 0, 1))
            value = rules.jackknife(answered, metric).value
            choices.append(ThresholdChoice(metric, target, rules.settings.score_sign * overall, counts, value))
    return tuple(choices) if choices and choices[0].target is None else ()


def _halves(rows: pd.DataFrame, ids: pd.Index) -> Array:
    """Alternate groups, or items, in the order of their names."""
    grouped = next((name for name in ("group", "utterance") if name in rows and rows[name].nunique() > 1), None)
    names = np.asarray(rows[grouped].astype("str") if grouped else ids[rows["item"].to_numpy()])
    return np.asarray(pd.factorize(names, sort=True)[0] % 2 == 0)


class _Sweep:
    """The four outcomes at each distinct score, highest first."""

    def __init__(self, scores: Array, real: Array, settings: AnalysisOptions) -> None:
        negated, level = np.unique(-scores, return_inverse=True)
        scored = np.isfinite(negated)
        self.thresholds, self.settings = -negated[scored], settings
        self.tp, self.fp = (np.cumsum(np.bincount(level, mask, len(negated)))[scored] for mask in (real, ~real))
        self.real, self.others = int(real.sum()), int((~real).sum())

    def choose(self, metric: str, target: float | None) -> float | None:
        if not self.real or not self.others or not len(self.thresholds):
            return None
        if target is None:
            return float(self.thresholds[np.argmax(_OF_COUNTS[metric](self))])
        whole = self.real if metric == "recall" else self.tp + self.fp
        enough = np.flatnonzero(self.tp / whole >= target - 1e-12)
        if not len(enough):
            return None
        # The most sparing that catches enough, or the most eager that is right often enough.
        return float(self.thresholds[enough[0] if metric == "recall" else enough[np.argmax(self.tp[enough])]])

    def f_score(self, beta: float) -> Array:
        return np.asarray(self.tp / (beta**2 * self.real + self.tp + self.fp))

    def above_chance(self) -> tuple[Array, Array]:
        """The numerator that kappa and MCC share, and the number flagged."""
        return self.tp * self.others - self.fp * self.real, self.tp + self.fp


def _kappa(sweep: _Sweep) -> Array:
    excess, flagged = sweep.above_chance()
    return np.asarray(excess / (flagged * sweep.others + (sweep.real + sweep.others - flagged) * sweep.real))


def _mcc(sweep: _Sweep) -> Array:
    excess, flagged = sweep.above_chance()
    return np.asarray(excess / np.sqrt(np.maximum(1, flagged * (sweep.real + sweep.others - flagged))))


# Each rises and falls with its metric. For any other ranking metric, the best threshold is that of F1.
_OF_COUNTS: dict[str, Callable[[_Sweep], Array]] = {
    "f1": lambda sweep: sweep.f_score(1),
    "fbeta": lambda sweep: sweep.f_score(sweep.settings.beta or 1),
    "mistake_cost": lambda sweep: (sweep.settings.miss_cost or 1) * sweep.tp - sweep.fp,
    "accuracy": lambda sweep: sweep.tp - sweep.fp,
    "kappa": _kappa,
    "mcc": _mcc,
}
