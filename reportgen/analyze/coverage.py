"""Which items the systems are compared on, and which of them each system lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analyze.systems import SystemRows, shared_items
from reportgen.model.categorical import Array
from reportgen.model.runs import LEAST_SHARE


@dataclass(frozen=True)
class Meeting:
    """Systems that are ranked on the same items."""

    systems: list[SystemRows]
    items: Array


def meetings(systems: Sequence[SystemRows]) -> list[Meeting]:
    """One for each family of systems that overlap. A system in none is set aside: it may have had the easy items."""
    return [_meeting(family) for family in _families(systems)]


def _families(systems: Sequence[SystemRows]) -> list[list[SystemRows]]:
    """Counts, and systems with no item in common, can only be compared unpaired."""
    size = max((own.items.max() + 1 for own in systems if len(own.items)), default=0)
    families: list[tuple[list[SystemRows], Array]] = []
    for own in systems:
        members, present = [own], np.zeros(size, bool)
        present[own.items] = True
        apart = []
        for others, theirs in families:
            if theirs[own.items].any():
                members, present = others + members, present | theirs
            else:
                apart.append((others, theirs))
        families = [*apart, (members, present)]
    return [members for members, _ in families]


def _meeting(family: list[SystemRows]) -> Meeting:
    having = np.bincount(np.concatenate([own.first_items for own in family]))
    everything = np.count_nonzero(having)
    # Of two with as many items, the one that has fewer in common with the others goes first.
    left = sorted(family, key=lambda own: (len(own.first_items), int(having[own.first_items].sum()), own.system.label))
    while len(left) > 1 and np.count_nonzero(having == len(left)) < LEAST_SHARE * everything:
        having[left.pop(0).first_items] -= 1
    return Meeting(left, shared_items(left))


def lacking(systems: Sequence[SystemRows]) -> dict[SystemRows, Array]:
    """The items that each should have had.

    An item that was added after a run is not missing from it. One that two later systems lack has left the test set.
    """
    missing: dict[SystemRows, Array] = {}
    for family in _families(systems):
        if all(np.array_equal(own.items, family[0].items) for own in family):
            missing |= dict.fromkeys(family, np.empty(0, np.int64))
            continue
        size = max((own.items.max() + 1 for own in family if len(own.items)), default=0)
        dates = np.sort([own.system.date.toordinal() for own in family])
        first, last = np.full(size, np.iinfo(np.int32).max, np.int32), np.zeros(size, np.int32)
        for own in family:
            day = own.system.date.toordinal()
            first[own.items], last[own.items] = np.minimum(first[own.items], day), np.maximum(last[own.items], day)
        repeat = np.ones(size, int)
        for own in family:
            repeat[own.items] = own.repeats
        retired = last < dates[-2] if len(dates) > 1 else np.zeros(size, bool)
        for own in family:
            day = own.system.date.toordinal()
            expected = (first <= day) & ~(retired & (last < day)) & (repeat <= own.repeats.max(initial=1))
            expected[own.items] = False
            missing[own] = np.flatnonzero(expected)
    return missing


def rows_of_items(items: Array, systems: Sequence[SystemRows]) -> pd.DataFrame:
    """A row for each item, from whichever system has it."""
    parts = []
    for own in systems:
        if len(found := np.intersect1d(items, own.items, assume_unique=True)):
            parts.append(own.on(found))
            items = np.setdiff1d(items, found, assume_unique=True)
    return pd.concat(parts) if parts else systems[0].rows[:0]
