"""A run, divided among its systems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array, from_codes, per_row
from reportgen.model.runs import Run, System, by_system


@dataclass(frozen=True, eq=False)
class SystemRows:
    """One system's part of a run."""

    system: System
    rows: pd.DataFrame  # what the ranking is computed from: outcomes, or else edits
    edits: pd.DataFrame | None = None  # beside outcomes
    extras: Mapping[str, float] = field(default_factory=dict)
    unanswered: tuple[tuple[str, int], ...] = ()

    @property
    def items(self) -> Array:
        """Empty for counts."""
        items: Array = self.rows["item"].to_numpy()
        return items[:0] if items[0] < 0 else items

    @property
    def repeats(self) -> Array:
        """Each item's repeat, counted from 1."""
        return (
            per_row(self.rows["repeat"], lambda text: int(text or 1), int)
            if "repeat" in self.rows
            else np.ones(len(self.items), int)
        )

    @property
    def first_items(self) -> Array:
        """Without their later repeats, which add nothing to how much of a test set was run."""
        return self.items[self.repeats == 1] if "repeat" in self.rows else self.items

    def on(self, items: Array) -> pd.DataFrame:
        """The rows of these sorted items, in their order."""
        own = self.items
        if np.array_equal(own, items):
            return self.rows
        position = np.zeros(max(own.max(), items.max()) + 1, np.int64)
        position[own] = np.arange(len(own))
        return self.rows.iloc[position[items]]

    def restricted(self, items: Array) -> "SystemRows":
        """The same system on these sorted items alone."""
        if len(items) == len(self.items):
            return self
        rows, edits = self.on(items), self.edits
        if edits is not None:
            edits = edits[edits["utterance"].isin(rows["utterance"].unique())]
        return replace(self, rows=rows, edits=edits)


def systems_of(run: Run) -> list[SystemRows]:
    count = len(run.systems)
    edits: Sequence[pd.DataFrame | None] = [None] * count
    if run.edits is not None and run.outcomes is not None:
        edits = by_system(run.edits.assign(utterance=from_codes(run.edits["item"].to_numpy(), run.utterances)), count)
    return [
        SystemRows(system, rows, edits[i], run.extras.get(i, {}), run.unanswered.get(i, ()))
        for i, (system, rows) in enumerate(zip(run.systems, by_system(run.rows, count), strict=True))
    ]


def shared_items(systems: list[SystemRows]) -> Array:
    """The sorted items that all of them have."""
    counts = np.bincount(np.concatenate([each.items for each in systems]))
    return np.flatnonzero(counts == len(systems))


def has_text(system: System, run: Run) -> bool:
    """Records keep no text, and of a log's runs only the latest keeps its alignments."""
    return not system.recorded and system.date == run.date
