"""Which runs share a test set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from reportgen.history.join import join, only
from reportgen.history.record import class_sizes, truths
from reportgen.history.replacements import LEAST_OF_A_PARTIAL_RUN, still_counting
from reportgen.model.runs import Run, System, Timeline
from reportgen.model.scoring import Scoring

_LEAST_OVERLAP = 0.95


@dataclass
class _Fingerprint:
    run: Run

    @cached_property
    def truths(self) -> pd.Series:
        return truths(self.run)

    @cached_property
    def sizes(self) -> dict[str, int]:
        return class_sizes(self.run)


@dataclass
class _TestSet:
    largest: _Fingerprint
    runs: list[Run] = field(default_factory=list)
    readings: dict[tuple[str, str], Scoring] = field(default_factory=dict)


def timeline(runs: Sequence[Run], shown: Callable[[System], bool]) -> Timeline:
    """`runs` are oldest first, corrections after what they correct, and this run last."""
    date = runs[-1].date
    test_sets: list[_TestSet] = []
    breaks, previous = [], None
    for run in still_counting(runs):
        own = _Fingerprint(run)
        found = next((each for each in reversed(test_sets) if not _difference(each, own)), None)
        if found is None:
            test_sets.append(found := _TestSet(own))
        if previous is not None and found is not previous:
            breaks.append((run.date, _difference(previous, own) or "test_set"))
        found.runs.append(run)
        found.readings |= dict.fromkeys((system.name for system in run.systems), run.scoring)
        found.largest = max(found.largest, own, key=lambda each: (each.run.has_ids, len(each.run.ids)))
        previous = found
    kept = [[only(run, shown) for run in each.runs if any(map(shown, run.systems))] for each in test_sets]
    current = next(i for i, each in enumerate(test_sets) if each is previous)
    joined = tuple(join(each) for each in kept if each)
    return Timeline(joined, sum(map(bool, kept[:current])), date, tuple(dict.fromkeys(breaks)))


def _difference(test_set: _TestSet, new: _Fingerprint) -> str:
    """Why the run does not belong to the test set; empty if it does."""
    old, run = test_set.largest, new.run
    if old.run.scoring.of_the_test != run.scoring.of_the_test or (old.run.edits is None) != (run.edits is None):
        return "scoring"
    if not _same_items(old, new):
        return "test_set"
    same_reading = all(test_set.readings.get(system.name, run.scoring) == run.scoring for system in run.systems)
    return "" if same_reading else "scoring"


def _same_items(old: _Fingerprint, new: _Fingerprint) -> bool:
    if not (old.run.has_ids and new.run.has_ids):
        # Counts show only their totals. Items without ids are named after their whole sequence of truths.
        positional = len(old.run.ids) and len(new.run.ids) and not old.run.has_ids and not new.run.has_ids
        return bool(len(old.run.ids.intersection(new.run.ids))) if positional else old.sizes == new.sizes
    before = old.truths.reindex(new.truths.index)
    known = before.notna()
    if (before[known] != new.truths[known]).any():
        return False
    shared = int(known.sum())
    if known.all():
        return shared >= LEAST_OF_A_PARTIAL_RUN * len(old.truths)
    return shared >= _LEAST_OVERLAP * (len(old.truths) + len(new.truths) - shared)
