"""A run, divided among its systems."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array
from reportgen.model.runs import Run, System, by_system


@dataclass(frozen=True, eq=False)
class SystemRows:
    """One system's part of a run."""

    system: System
    rows: pd.DataFrame  # what the ranking is computed from: outcomes, or else edits
    edits: pd.DataFrame | None = None
    extras: Mapping[str, float] = field(default_factory=dict)
    unanswered: tuple[tuple[str, int], ...] = ()

    @property
    def items(self) -> Array:
        """Empty for counts."""
        items: Array = self.rows["item"].to_numpy()
        return items[:0] if items[0] < 0 else items

    def on(self, items: Array) -> pd.DataFrame:
        """The rows of these sorted items, in their order."""
        own = self.items
        if np.array_equal(own, items):
            return self.rows
        position = np.zeros(max(own.max(), items.max()) + 1, np.int64)
        position[own] = np.arange(len(own))
        return self.rows.iloc[position[items]]


def systems_of(run: Run) -> list[SystemRows]:
    count = len(run.systems)
    edits = [None] * count if run.edits is None else by_system(run.edits, count)
    return [
        SystemRows(system, rows, edits[i], run.extras.get(i, {}), run.unanswered.get(i, ()))
        for i, (system, rows) in enumerate(zip(run.systems, by_system(run.rows, count), strict=True))
    ]


def shared_items(systems: list[SystemRows]) -> Array:
    """The sorted items that all of them have."""
    counts = np.bincount(np.concatenate([each.items for each in systems]))
    return np.flatnonzero(counts == len(systems))
