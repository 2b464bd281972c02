"""Several test sets as one run, of the systems that ran them all."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
import pandas as pd

from reportgen.analyze.stats.jackknife import group_numbers
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.categorical import Array, stack
from reportgen.model.metrics import EDITS
from reportgen.model.runs import Run, System, by_system

_NEEDED = ("item", "truth", "answer", "weight", "model_score", "answer_value", "truth_rest", "repeat", "length", *EDITS)
_PRICES = ("cost", "seconds")


def mean_run(parts: Sequence[Run], labels: Collection[str]) -> Run:
    """The runs of these systems, with each row's test set in `part`.

    A system has a run here for each date on which it ran any set, made of its latest run of each set by then.
    """
    by_part = _numbered_throughout(parts)
    dates_and_labels = {(own.system.date, own.system.label) for systems in by_part for own in systems}
    systems: list[System] = []
    frames, extras = [], {}
    for date, label in sorted(dates_and_labels):
        latest = [own for of_part in by_part if (own := _latest(of_part, label, date))]
        if label not in labels or len(latest) < len(parts):
            continue
        prices = [name for name in _PRICES if all(name in own.extras for own in latest)]
        extras[len(systems)] = {name: fmean(own.extras[name] for own in latest) for name in prices}
        frames += [own.rows.assign(system=len(systems), part=number) for number, own in enumerate(latest)]
        systems.append(max((own.system for own in latest), key=lambda system: (not system.recorded, system.date)))
    rows = stack(frames)
    if "group" in rows:
        rows["group"] = pd.Categorical.from_codes(rows["group"], pd.RangeIndex(rows["group"].max() + 1))
    ids = pd.Index(np.concatenate([part.test_set_name + "/" + part.ids for part in parts]), dtype="str")
    remarks = {date: text for part in parts for date, text in part.remarks.items()}
    return Run(
        tuple(systems),
        parts[0].scoring,
        focus=parts[0].focus,
        outcomes=rows,
        items=ids,
        group_name=parts[0].group_name if "group" in rows else "",
        remarks=remarks,
        extras=extras,
        parts=tuple(parts),
    )


def _numbered_throughout(parts: Sequence[Run]) -> list[list[SystemRows]]:
    """Each set's systems, with items and groups numbered through all the sets."""
    is_grouped = any(group_numbers(part.rows) is not None for part in parts)
    found, items_before, groups_before = [], 0, 0
    for part in parts:
        rows = part.rows[part.rows.columns.intersection(["system", *_NEEDED])]
        rows = rows.assign(item=np.where(rows["item"] < 0, -1, rows["item"] + items_before))
        items_before += len(part.ids)
        if is_grouped:
            rows = rows.assign(group=_groups(part) + groups_before)
            groups_before = rows["group"].max() + 1
        of_systems = zip(systems_of(part), by_system(rows, len(part.systems)), strict=True)
        found.append([replace(own, rows=own_rows) for own, own_rows in of_systems])
    return found


def _groups(run: Run) -> Array:
    """Each row's group. In a set without groups, each item is its own."""
    found = group_numbers(run.rows)
    if found is not None:
        return found
    item = run.rows["item"].to_numpy()
    return np.where(item < 0, len(run.ids) + np.arange(len(item)), item)


def _latest(systems: Sequence[SystemRows], label: str, until: dt.date) -> SystemRows | None:
    runs = [
        own for own in systems if own.system.label == label and own.system.date <= until and not own.system.replaced
    ]
    return next(iter(latest_of_each(runs, current=[own for own in runs if not own.system.recorded])), None)
