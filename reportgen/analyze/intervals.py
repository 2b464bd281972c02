"""95% intervals: Wilson's at the effective sample size for shares, and estimate ± t√v for the rest."""

import math

from scipy.special import ndtri, stdtrit

from reportgen.analyze.jackknife import Tally, jackknife, variance
from reportgen.analyze.metrics import Question
from reportgen.model.analysis import ERROR_RATES, Interval

SHARES = ("accuracy", "precision", "recall", "f1")


def critical_value(summed: Tally, metric: str) -> float:
    if metric in SHARES and not summed.grouped:
        return float(ndtri(0.975))
    return float(stdtrit(summed.size - 1, 0.975))


def interval(summed: Tally, metric: str, question: Question) -> Interval | None:
    found = jackknife(summed, "jaccard" if metric == "f1" else metric, question)
    if math.isnan(found.estimate):
        return None
    p, v, t = found.estimate, variance(found.left_out, summed.copies), critical_value(summed, metric)
    if metric not in SHARES:
        if not v > 0:
            return None
        return Interval(
            max(0.0, p - t * math.sqrt(v)), min(math.inf if metric in ERROR_RATES else 1.0, p + t * math.sqrt(v))
        )
    n = found.denominator
    if summed.grouped:
        if math.isnan(v):
            return None
        n = min(n, p * (1 - p) / v) if v else n
    low, high = _wilson(p, n, t)
    return Interval(2 * low / (1 + low), 2 * high / (1 + high)) if metric == "f1" else Interval(low, high)


def _wilson(p: float, n: float, t: float) -> tuple[float, float]:
    centre, scale = p + t * t / (2 * n), 1 + t * t / n
    half = t * math.sqrt(p * (1 - p) / n + t * t / (4 * n * n))
    return 0.0 if p == 0 else (centre - half) / scale, 1.0 if p == 1 else (centre + half) / scale
