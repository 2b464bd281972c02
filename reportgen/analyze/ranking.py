"""The order of the systems, and who cannot be told apart from the first."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.jackknife import jackknife, tally
from reportgen.analyze.metrics import Question
from reportgen.analyze.scores import Entry, shared_items
from reportgen.model.analysis import Comparison, Pair, Score, Standing

_NEARLY_COMPLETE = 0.99


@dataclass(frozen=True)
class Ranking:
    entries: list[Entry]
    standings: list[Standing]
    pairs: dict[tuple[int, int], Comparison]
    shared_items: int | None

    @property
    def contenders(self) -> list[int]:
        return [i for i, each in enumerate(self.standings) if each.coverage == "complete"]

    def listed_pairs(self) -> tuple[Pair, ...]:
        return tuple(Pair(first, second, comparison) for (first, second), comparison in self.pairs.items())


def rank(entries: list[Entry], scores: dict[Entry, Score], comparer: Comparer, earlier: set[Entry]) -> Ranking:
    question = comparer.question
    contenders = _contenders(entries)
    shared = shared_items(contenders)
    on_shared: dict[Entry, float | None] = {}
    if len(shared) and any(len(entry.items) != len(shared) for entry in contenders):
        for entry in contenders:
            value = jackknife(tally(entry.on(shared), len(question.classes)), question.metric, question).estimate
            on_shared[entry] = None if math.isnan(value) else value

    def merit(entry: Entry) -> float:
        return round(_merit(on_shared.get(entry, scores[entry].values[question.metric]), question), 12)

    def order(entry: Entry) -> tuple[bool, float, float, tuple[str, str]]:
        accuracy = scores[entry].values.get("accuracy") or 0
        return entry not in contenders, -merit(entry), -accuracy, entry.system.name

    entries = sorted(entries, key=order)
    indexes = list(combinations(range(len(entries)), 2))
    pairs = dict(zip(indexes, corrected([comparer.compare(entries[a], entries[b]) for a, b in indexes]), strict=True))
    places = [order(entry)[:2] for entry in entries]
    standings = [
        Standing(
            entry.system,
            scores[entry],
            rank=places.index(places[i]) + 1,
            tied_with_best=i == 0 or outcome(pairs[0, i], question.direction) != "better",
            coverage="complete" if entry in contenders else "partial",
            earlier=entry in earlier,
            on_shared_items=on_shared.get(entry),
            commonest_unanswered=entry.unanswered,
        )
        for i, entry in enumerate(entries)
    ]
    return Ranking(entries, standings, pairs, len(shared) if on_shared else None)


def _merit(value: float | None, question: Question) -> float:
    if value is None:
        # F1 is undefined only where there was nothing to find and nothing was flagged: no mistake at all.
        return math.inf if question.direction > 0 else -math.inf
    return value * question.direction


def _contenders(entries: list[Entry]) -> list[Entry]:
    """Those that may lead. A partial run could have had the easy items, so it is listed after them."""
    itemised = [entry for entry in entries if len(entry.items)]
    if not itemised:
        return entries
    everything = np.count_nonzero(np.bincount(np.concatenate([entry.items for entry in itemised])))
    largest = max(len(entry.items) for entry in itemised)
    # Where none is complete they meet on their shared items, which one small run must not shrink to nothing.
    sizeable = [entry for entry in itemised if len(entry.items) >= largest / 2]
    if largest <= _NEARLY_COMPLETE * everything and len(shared_items(sizeable)):
        return [entry for entry in entries if entry in sizeable or entry not in itemised]
    return [e for e in entries if e not in itemised or len(e.items) > _NEARLY_COMPLETE * largest]
