"""The order of the systems, and who cannot be told apart from the first."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.systems import SystemRows, shared_items
from reportgen.model.analysis import Pair, Standing
from reportgen.model.score import Comparison, Score

_NEARLY_COMPLETE = 0.99


@dataclass(frozen=True)
class Ranking:
    systems: list[SystemRows]
    standings: list[Standing]
    pairs: dict[tuple[int, int], Comparison]
    shared_items: int | None

    @property
    def contenders(self) -> list[int]:
        return [i for i, each in enumerate(self.standings) if each.coverage == "complete"]

    def listed_pairs(self) -> tuple[Pair, ...]:
        return tuple(Pair(first, second, comparison) for (first, second), comparison in self.pairs.items())


@dataclass(frozen=True)
class Order:
    """Systems best first, before any test."""

    systems: list[SystemRows]
    ranks: list[int]
    contenders: list[SystemRows]
    on_shared: dict[SystemRows, float | None]  # the metric, where they had to meet on the items that they share
    shared_items: int | None


def order(systems: list[SystemRows], scores: Mapping[SystemRows, Score], rules: Rules) -> Order:
    contenders = _contenders(systems)
    shared = shared_items(contenders)
    on_shared: dict[SystemRows, float | None] = {}
    if len(shared) and any(len(own.items) != len(shared) for own in contenders):
        on_shared = {own: rules.jackknife(own.on(shared)).value for own in contenders}

    def place(own: SystemRows) -> tuple[bool, float]:
        value = on_shared.get(own, scores[own].values.get(rules.metric.name))
        return own not in contenders, -round(_merit(value, rules), 12)

    systems = sorted(systems, key=lambda own: (place(own), -(scores[own].values.get("accuracy") or 0), own.system.name))
    places = [place(own) for own in systems]
    ranks = [places.index(each) + 1 for each in places]
    return Order(systems, ranks, contenders, on_shared, len(shared) if on_shared else None)


def rank(
    systems: list[SystemRows], scores: Mapping[SystemRows, Score], comparer: Comparer, earlier: set[SystemRows]
) -> Ranking:
    ordered = order(systems, scores, comparer.rules)
    systems, indexes = ordered.systems, list(combinations(range(len(systems)), 2))
    pairs = dict(zip(indexes, corrected([comparer.compare(systems[a], systems[b]) for a, b in indexes]), strict=True))
    standings = [
        Standing(
            own.system,
            scores[own],
            rank=ordered.ranks[i],
            tied_with_best=i == 0 or outcome(pairs[0, i], comparer.metric.direction) != "better",
            coverage="complete" if own in ordered.contenders else "partial",
            earlier=own in earlier,
            on_shared_items=ordered.on_shared.get(own),
            commonest_unanswered=own.unanswered,
        )
        for i, own in enumerate(systems)
    ]
    return Ranking(systems, standings, pairs, ordered.shared_items)


def _merit(value: float | None, rules: Rules) -> float:
    if value is None:
        # F1 is undefined only where there was nothing to find and nothing was flagged: no mistake at all.
        return math.inf if rules.metric.name in ("f1", "fbeta") else -math.inf
    return value * rules.metric.direction


def _contenders(systems: list[SystemRows]) -> list[SystemRows]:
    """Those that may lead. A partial run could have had the easy items, so it is listed after them."""
    itemised = [own for own in systems if len(own.items)]
    if not itemised:
        return systems
    everything = np.count_nonzero(np.bincount(np.concatenate([own.items for own in itemised])))
    largest = max(len(own.items) for own in itemised)
    # Where none is complete they meet on their shared items, which one small run must not shrink to nothing.
    sizeable = [own for own in itemised if len(own.items) >= largest / 2]
    if largest <= _NEARLY_COMPLETE * everything and len(shared_items(sizeable)):
        return [own for own in systems if own in sizeable or own not in itemised]
    return [e for e in systems if e not in itemised or len(e.items) > _NEARLY_COMPLETE * largest]
