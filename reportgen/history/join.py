"""Runs on one test set as one run, so that `analyze` treats earlier systems like any other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from reportgen.model.categorical import from_codes, stack
from reportgen.model.runs import POSITIONAL, Run, System, of_systems
from reportgen.model.spelling import label_key

T = TypeVar("T")


def only(run: Run, wanted: Callable[[System], bool]) -> Run:
    kept = [number for number, system in enumerate(run.systems) if wanted(system)]
    if len(kept) == len(run.systems):
        return run

    def rows(table: pd.DataFrame | None) -> pd.DataFrame | None:
        return None if table is None else of_systems(table, kept, len(run.systems))

    def values(per_system: Mapping[int, T]) -> dict[int, T]:
        return {new: per_system[old] for new, old in enumerate(kept) if old in per_system}

    return replace(
        run,
        systems=tuple(run.systems[number] for number in kept),
        outcomes=rows(run.outcomes),
        edits=rows(run.edits),
        extras=values(run.extras),
        unanswered=values(run.unanswered),
    )


def join(runs: Sequence[Run]) -> Run:
    """The last run's spellings, groups and settings hold for all."""
    latest = runs[-1]
    if len(runs) == 1:
        return latest
    offsets = np.cumsum([0, *(len(run.systems) for run in runs)]).tolist()
    classes = {label_key(name): name for name in latest.classes}
    for name in (name for run in runs for name in run.classes):
        classes.setdefault(label_key(name), name)
    order = {key: number for number, key in enumerate(classes)}

    def relabelled(run: Run) -> pd.DataFrame | None:
        if run.outcomes is None:
            return None
        number = np.array([*(order[label_key(name)] for name in run.classes), len(order)], np.int16)
        return run.outcomes.assign(**{name: number[run.outcomes[name].to_numpy()] for name in ("truth", "answer")})

    outcomes, items = _joined([relabelled(run) for run in runs], [run.items for run in runs], offsets)
    edits, utterances = _joined([run.edits for run in runs], [run.utterances for run in runs], offsets)
    return replace(
        latest,
        systems=tuple(system for run in runs for system in run.systems),
        classes=tuple(classes.values()),
        outcomes=outcomes,
        items=items,
        edits=edits,
        utterances=utterances,
        group_name=next((run.group_name for run in reversed(runs) if run.group_name), ""),
        remarks={date: text for run in runs for date, text in run.remarks.items() if text},
        extras={at + i: each for run, at in zip(runs, offsets, strict=False) for i, each in run.extras.items()},
        unanswered={at + i: each for run, at in zip(runs, offsets, strict=False) for i, each in run.unanswered.items()},
    )


def _joined(
    tables: Sequence[pd.DataFrame | None], ids: Sequence[pd.Index], offsets: Sequence[int]
) -> tuple[pd.DataFrame | None, pd.Index]:
    every = ids[-1].append(list(ids[:-1])).unique()
    if tables[-1] is None:
        return None, every
    groups = POSITIONAL + pd.Series(every)
    parts = []
    for table, own, offset in zip(tables, ids, offsets, strict=False):
        assert table is not None  # runs on one test set are scored alike
        item = np.append(every.get_indexer(own), -1)[table["item"].to_numpy()].astype(np.int32)
        parts.append(table.assign(system=table["system"] + offset, item=item))
        if "group" in table and len(own):
            first = parts[-1][item >= 0].drop_duplicates("item")
            groups.iloc[first["item"].to_numpy()] = first["group"].astype(str).to_numpy()
    rows = stack(parts)
    if "group" in rows and len(every):
        # Paired tests need an item to be in the same group for every system.
        rows["group"] = from_codes(rows["item"].to_numpy(), [*groups, ""])
    return rows, every
