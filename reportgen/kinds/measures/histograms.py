"""How each system's values of the ranking measure are spread."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from reportgen.model.categorical import Array
from reportgen.model.ranking import Standing

_BINS, _TAIL = 20, 0.01


@dataclass(frozen=True)
class Histogram:
    counts: tuple[int, ...]  # in each bin
    total: float
    median: float
    weak: int  # items whose value is `weak_from` or worse


@dataclass(frozen=True)
class Histograms:
    edges: tuple[float, ...]  # of the bins, which all systems share. The outer bins also hold what lies beyond them.
    is_clipped: bool  # some values do lie beyond them
    spreads: Mapping[Standing, Histogram]
    weak_from: float | None  # None where all values are the same


def histograms(values: Mapping[Standing, Array], weak: Mapping[Standing, int], weak_from: float | None) -> Histograms:
    every = np.concatenate(list(values.values()))
    edges, spreads = _edges(every), {}
    for standing, own in values.items():
        counts = np.histogram(np.clip(own, edges[0], edges[-1]), edges)[0]
        spreads[standing] = Histogram(tuple(counts.tolist()), float(own.sum()), float(np.median(own)), weak[standing])
    is_clipped = bool(every.min() < edges[0] or every.max() > edges[-1])
    return Histograms(tuple(edges.tolist()), is_clipped, spreads, weak_from)


def _edges(values: Array) -> Array:
    """A bin for each step of a short scale, or else equal bins over all but the outermost values."""
    steps = np.unique(values.round(9))
    step = np.diff(steps).min() if len(steps) > 1 else 1
    places = (steps - steps[0]) / step
    if places[-1] <= _BINS and np.allclose(places, places.round(), atol=0.01):
        return np.linspace(steps[0] - step / 2, steps[-1] + step / 2, round(places[-1]) + 2)
    low, high = np.quantile(values, [_TAIL, 1 - _TAIL])
    # The tails are cut only where they would squeeze the rest into half of the picture.
    if not 0 < high - low < np.ptp(values) / 2:
        low, high = values.min(), values.max()
    return np.linspace(low, high, _BINS + 1)
