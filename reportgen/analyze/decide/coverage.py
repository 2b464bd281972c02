"""Which items the systems are compared on, and which of them each system lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analyze.system_rows import SystemRows, shared_items
from reportgen.model.categorical import Array
from reportgen.model.runs import LEAST_SHARE

NO_ITEMS = np.empty(0, np.int64)


@dataclass(frozen=True)
class CommonItems:
    """Systems that are ranked together, and the items that all of them have."""

    systems: list[SystemRows]
    items: Array


def common_items(systems: Sequence[SystemRows]) -> list[CommonItems]:
    """Which systems are ranked on which items. One that is left out is set aside: it may have had the easy ones."""
    return [_most_that_share_enough(family) for family in _families(systems)]


def _families(systems: Sequence[SystemRows]) -> list[list[SystemRows]]:
    """The systems in families that share items. Across families, systems can only be compared unpaired."""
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


def _most_that_share_enough(family: list[SystemRows]) -> CommonItems:
    """Drops the family's smallest system until the rest share 80% of the items."""
    systems_per_item = np.bincount(np.concatenate([own.first_items for own in family]))
    n_items = np.count_nonzero(systems_per_item)
    # Of two with as many items, the one that has fewer in common with the others goes first.
    kept = sorted(
        family, key=lambda own: (len(own.first_items), int(systems_per_item[own.first_items].sum()), own.system.label)
    )
    while len(kept) > 1 and np.count_nonzero(systems_per_item == len(kept)) < LEAST_SHARE * n_items:
        systems_per_item[kept.pop(0).first_items] -= 1
    return CommonItems(kept, shared_items(kept))


def lacking(systems: Sequence[SystemRows]) -> dict[SystemRows, Array]:
    """The items that each system should have answered and did not."""
    missing: dict[SystemRows, Array] = {}
    for family in _families(systems):
        if all(np.array_equal(own.items, family[0].items) for own in family):
            missing |= dict.fromkeys(family, NO_ITEMS)
        else:
            missing |= _lacking_in(family)
    return missing


def _lacking_in(family: Sequence[SystemRows]) -> dict[SystemRows, Array]:
    """A system is expected to have every item that was in the test set on its date, in the repeats that it ran.

    An item that first appears in March is not missing from January's run. An item that the two latest systems both
    lack has left the test set, and is not missing from a run after its last appearance.
    """
    size = max(own.items.max() + 1 for own in family)
    first_seen, last_seen = np.full(size, np.iinfo(np.int32).max, np.int32), np.zeros(size, np.int32)
    repeat = np.ones(size, int)
    for own in family:
        day = own.system.date.toordinal()
        first_seen[own.items] = np.minimum(first_seen[own.items], day)
        last_seen[own.items] = np.maximum(last_seen[own.items], day)
        repeat[own.items] = own.repeats
    second_latest_day = sorted(own.system.date.toordinal() for own in family)[-2]
    has_left = last_seen < second_latest_day

    missing = {}
    for own in family:
        day = own.system.date.toordinal()
        expected = (first_seen <= day) & ~(has_left & (last_seen < day)) & (repeat <= own.repeats.max(initial=1))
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
