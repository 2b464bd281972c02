"""A run, divided among its systems."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array, from_codes, per_row
from reportgen.model.runs import LEAST_SHARE, NO_ITEM, Run, System, by_system
from reportgen.model.spelling import label_key


@dataclass(frozen=True, eq=False)
class SystemRows:
    """One system's part of a run."""

    system: System
    rows: pd.DataFrame  # what the ranking is computed from: outcomes, or else edits
    edits: pd.DataFrame | None = None  # of the transcripts behind the outcomes, where errors are found from speech
    extras: Mapping[str, float] = field(default_factory=dict)
    unanswered: tuple[tuple[str, int], ...] = ()

    @property
    def items(self) -> Array:
        """The number of each row's item. Counts have none."""
        items: Array = self.rows["item"].to_numpy()
        return items[:0] if items[0] < 0 else items

    @property
    def repeats(self) -> Array:
        """Each item's repeat, counted from 1."""
        if "repeat" not in self.rows:
            return np.ones(len(self.items), int)
        return per_row(self.rows["repeat"], lambda text: int(text or 1), int)

    @property
    def first_items(self) -> Array:
        """The items without their later repeats, which add nothing to how much of a test set was run."""
        return self.items[self.repeats == 1] if "repeat" in self.rows else self.items

    def on(self, items: Array) -> pd.DataFrame:
        """The rows of these sorted items, in their order."""
        own = self.items
        if np.array_equal(own, items):
            return self.rows
        position = np.zeros(max(own.max(), items.max()) + 1, np.int64)
        position[own] = np.arange(len(own))
        return self.rows.iloc[position[items]]

    @property
    def size(self) -> int:
        """How many items it ran, without their later repeats."""
        return len(self.first_items) or int(self.rows["weight"].sum())

    @property
    def ungraded(self) -> int:
        """How many more answers it gave, which have no grade and so no row."""
        return int(self.extras.get("without_number", 0))

    def unpaired(self) -> "SystemRows":
        """The same system without item numbers, so that a comparison keeps all of its rows."""
        return replace(self, rows=self.rows.assign(item=NO_ITEM).drop(columns="repeat", errors="ignore"))

    def restricted(self, items: Array) -> "SystemRows":
        """The same system on these sorted items alone."""
        if len(items) == len(self.items):
            return self
        rows, edits = self.on(items), self.edits
        if edits is not None:
            edits = edits[edits["utterance"].isin(rows["utterance"].unique())]
        return replace(self, rows=rows, edits=edits)


def systems_of(run: Run) -> list[SystemRows]:
    """Each system's part of the run. Where truths were corrected, its rows also have `truth_before`."""
    count = len(run.systems)
    every = run.rows.assign(truth_before=_truth_before(run)) if run.uncorrected else run.rows
    edits: Sequence[pd.DataFrame | None] = [None] * count
    if run.edits is not None and run.outcomes is not None:
        edits = by_system(run.edits.assign(utterance=from_codes(run.edits["item"].to_numpy(), run.utterances)), count)
    return [
        SystemRows(system, rows, edits[i], run.extras.get(i, {}), run.unanswered.get(i, ()))
        for i, (system, rows) in enumerate(zip(run.systems, by_system(every, count), strict=True))
    ]


def _truth_before(run: Run) -> Array:
    numbers = {label_key(name): number for number, name in enumerate(run.classes)}
    of_item = pd.Series({item: numbers[key] for item, key in run.uncorrected.items()}).reindex(run.ids).to_numpy()
    before = np.append(of_item, np.nan)[run.rows["item"].to_numpy()]  # NO_ITEM picks the last
    return np.asarray(np.where(np.isnan(before), run.rows["truth"], before), int)


def shared_items(systems: Sequence[SystemRows]) -> Array:
    """The sorted items that all of them have."""
    counts = np.bincount(np.concatenate([each.items for each in systems]))
    return np.flatnonzero(counts == len(systems))


def on_same_items(one: SystemRows, other: SystemRows) -> tuple[SystemRows, SystemRows]:
    """The two on the items that they share, in the same order. If they share none, they stay as they are."""
    items = shared_items([one, other])
    if not len(items):
        return one, other
    return replace(one, rows=one.on(items), edits=None), replace(other, rows=other.on(items), edits=None)


def has_text(system: System, run: Run) -> bool:
    """Whether a system's transcripts can be shown. Records keep none, and of a log's runs only the latest does."""
    return not system.recorded and system.date == run.date


def covers(one: SystemRows, other: SystemRows, share: float = LEAST_SHARE) -> bool:
    """Whether one system has that share of the other's items."""
    if len(one.items) and len(other.items):
        return bool(np.isin(other.first_items, one.first_items).sum() >= share * len(other.first_items))
    return bool(one.rows["weight"].sum() >= share * other.rows["weight"].sum())


def latest_of_each(systems: Sequence[SystemRows], current: Collection[SystemRows] = ()) -> list[SystemRows]:
    """Each system's latest run. Unless it is `current`, a trial on a few items does not displace a full run."""
    latest: dict[str, SystemRows] = {}
    for own in sorted(systems, key=lambda own: own.system.date):
        before = latest.get(own.system.label)
        if before is None or own in current or covers(own, before):
            latest[own.system.label] = own
    return list(latest.values())
