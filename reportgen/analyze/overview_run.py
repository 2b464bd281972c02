"""Several test sets as one run, of the systems that ran them all."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
import pandas as pd

from reportgen.analyze.jackknife import group_numbers
from reportgen.analyze.systems import SystemRows, systems_of
from reportgen.analyze.trend import latest_of_each
from reportgen.model.categorical import stack
from reportgen.model.metrics import EDITS
from reportgen.model.runs import Run, System

_NEEDED = ("item", "truth", "answer", "weight", "model_score", "answer_value", "truth_rest", "repeat", "length", *EDITS)
_PRICES = ("cost", "seconds")


def overview_run(parts: Sequence[Run], labels: Collection[str]) -> Run:
    """A system has a run here for each date on which it ran any set, with its latest run of each of the others."""
    grouped = any(group_numbers(part.rows) is not None for part in parts)
    offsets = np.cumsum([0, *(len(part.ids) for part in parts)])
    groups = [_groups(part) for part in parts] if grouped else []
    starts = np.cumsum([0, *(each.max() + 1 for each in groups)])
    by_part = [
        systems_of(replace(part, **{_table(part): part.rows.assign(unit=groups[n] + starts[n])}) if grouped else part)
        for n, part in enumerate(parts)
    ]
    systems: list[System] = []
    frames, extras = [], {}
    for label, date in sorted(
        {(own.system.label, own.system.date) for each in by_part for own in each}, key=lambda pair: pair[::-1]
    ):
        latest = [own for each in by_part if (own := _latest(each, label, date))]
        if label not in labels or len(latest) < len(parts):
            continue
        extras[len(systems)] = {
            name: fmean(own.extras[name] for own in latest)
            for name in _PRICES
            if all(name in own.extras for own in latest)
        }
        for number, own in enumerate(latest):
            rows = own.rows[own.rows.columns.intersection(_NEEDED)]
            item = np.where(rows["item"] < 0, -1, rows["item"] + offsets[number])
            frames.append(
                rows.assign(
                    system=len(systems), part=number, item=item, **({"group": own.rows["unit"]} if grouped else {})
                )
            )
        systems.append(max((own.system for own in latest), key=lambda system: (not system.recorded, system.date)))
    rows = stack(frames)
    if grouped:
        rows["group"] = pd.Categorical.from_codes(rows["group"], pd.RangeIndex(starts[-1]))
    ids = pd.Index(np.concatenate([part.test_set_name + "/" + part.ids for part in parts]), dtype="str")
    tables = {"outcomes": rows, "items": ids} if parts[0].outcomes is not None else {"edits": rows, "utterances": ids}
    remarks = {date: text for part in parts for date, text in part.remarks.items()}
    return Run(
        tuple(systems),
        parts[0].scoring,
        focus=parts[0].focus,
        remarks=remarks,
        extras=extras,
        parts=tuple(parts),
        **tables,
    )


def _table(run: Run) -> str:
    return "edits" if run.outcomes is None else "outcomes"


def _groups(run: Run) -> np.ndarray:
    """Each row's group. Where only other sets have groups, each item is its own."""
    found = group_numbers(run.rows)
    if found is not None:
        return found
    item = run.rows["item"].to_numpy()
    return np.where(item < 0, len(run.ids) + np.arange(len(item)), item)


def _latest(systems: Sequence[SystemRows], label: str, until: dt.date) -> SystemRows | None:
    runs = [
        own for own in systems if own.system.label == label and own.system.date <= until and not own.system.replaced
    ]
    return next(iter(latest_of_each(runs, [own for own in runs if not own.system.recorded])), None)
