"""95% intervals: Wilson's at the effective sample size for shares, and estimate ± t√v for the rest."""

import math
from dataclasses import replace

from scipy.special import ndtri, stdtrit

from reportgen.model.metrics import Metric
from reportgen.model.score import Interval
from reportgen.stats.jackknife import Jackknife, Units, divided, variance


def critical_value(units: Units, metric: Metric) -> float:
    if metric.interval != "plain" and not units.are_clusters:
        return float(ndtri(0.975))
    return float(stdtrit(units.size - 1, 0.975))


def interval(found: Jackknife, metric: Metric) -> Interval | None:
    """The metric's 95% interval. None where it is undefined, or varies too little to tell how much it could."""
    bounds = _from_variation(found, metric)
    if bounds is None or not any(found.unseen):
        return bounds
    down, up = found.unseen
    return Interval(min(bounds.low, found.estimate - down), max(bounds.high, found.estimate + up))


def _from_variation(found: Jackknife, metric: Metric) -> Interval | None:
    if math.isnan(found.estimate):
        return None
    if found.is_mean:
        metric = replace(metric, interval="plain")
    t = critical_value(found.units, metric)
    if metric.interval == "share":
        return _of_share(found, found.denominator, t)
    if metric.interval == "f_score":
        # J = F ÷ (2 − F) is a share: for F1, TP ÷ (TP + FP + FN).
        share = replace(found, values=divided(found.values, 2 - found.values))
        bounds = _of_share(share, found.denominator * (2 - found.estimate) / 2, t, weighted=metric.name != "f1")
        return bounds and Interval(2 * bounds.low / (1 + bounds.low), 2 * bounds.high / (1 + bounds.high))
    v = variance(found.left_out, found.units.copies)
    if not v > 0:
        return None
    lowest, highest = metric.range
    return Interval(max(lowest, found.estimate - t * math.sqrt(v)), min(highest, found.estimate + t * math.sqrt(v)))


def _of_share(found: Jackknife, n: float, t: float, weighted: bool = False) -> Interval | None:
    """Wilson's interval. Groups, and items of unequal weight, make a share vary as if it had fewer than `n` items."""
    p = found.estimate
    if found.units.are_clusters or weighted or found.weighted_size:
        v = variance(found.left_out, found.units.copies)
        if math.isnan(v) and found.units.are_clusters:
            return None
        if v > 0 and 0 < p < 1:
            # Counted in its heaviest items, `n` is only a floor, for a share that shows no variation.
            n = p * (1 - p) / v if found.weighted_size else min(n, p * (1 - p) / v)
    return wilson(p, n, t)


def wilson(p: float, n: float, t: float) -> Interval:
    centre, scale = p + t * t / (2 * n), 1 + t * t / n
    half = t * math.sqrt(p * (1 - p) / n + t * t / (4 * n * n))
    return Interval(0.0 if p == 0 else (centre - half) / scale, 1.0 if p == 1 else (centre + half) / scale)
