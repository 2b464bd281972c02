"""Several test sets as one run."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import mean

import numpy as np
import pandas as pd

from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.categorical import Array, categories, codes, stack
from reportgen.model.metrics import MEANS_OF_A_SYSTEM
from reportgen.model.runs import CHANCE, EDITS, NO_ITEM, NUMBER, POSITIONAL, SAMPLE_WEIGHT, Run
from reportgen.model.tasks import own_numbers
from reportgen.model.thresholds import ON_HALVES
from reportgen.stats.jackknife import grouping

_NEEDED = (
    "truth",
    "weight",
    SAMPLE_WEIGHT,
    "repeat",
    "original",
    "unit",
    "length",
    "answer",
    ON_HALVES,
    "model_score",
    *EDITS,
)


def mean_run(parts: Sequence[Run], labels: Collection[str]) -> Run:
    """The mean of the sets, for the systems with these labels.

    A system has a run here for each date on which it ran any set, made of its latest run of each set by then.
    """
    by_part = [systems_of(part) for part in parts]
    dates_and_labels = {(own.system.date, own.system.label) for systems in by_part for own in systems}
    systems = []
    for date, label in sorted(dates_and_labels):
        latest = [own for of_part in by_part if (own := _latest(of_part, label, date))]
        if label in labels and len(latest) == len(parts):
            systems.append(latest)
    return joined(parts, systems)


def joined(parts: Sequence[Run], systems: Sequence[Sequence[SystemRows]]) -> Run:
    """One run from each system's rows in each set. Its `part` is a row's set, and its items are numbered throughout."""
    first_items = np.cumsum([0, *(len(part.ids) for part in parts)])
    groups = _Groups(parts)
    frames, extras = [], {}
    needed = (*_NEEDED, *own_numbers(parts[0].scoring))
    has_corrections = any(part.uncorrected for part in parts)
    for number, of_parts in enumerate(systems):
        for at, own in enumerate(of_parts):
            item = own.rows["item"].to_numpy()
            rows = own.rows[[name for name in own.rows if name in needed or name.startswith((NUMBER, CHANCE))]]
            rows = rows.assign(system=number, part=at, item=np.where(item < 0, NO_ITEM, item + first_items[at]))
            if has_corrections:
                rows = rows.assign(truth_before=own.rows.get("truth_before", own.rows["truth"]))
            frames.append(rows.assign(group=groups.of(own.rows, at)) if groups.columns else rows)
        known = [name for name in MEANS_OF_A_SYSTEM if all(name in own.extras for own in of_parts)]
        extras[number] = {name: float(mean([own.extras[name] for own in of_parts])) for name in known}
    rows = stack(frames)
    if groups.columns:
        rows["group"] = pd.Categorical.from_codes(rows["group"], pd.RangeIndex(rows["group"].max() + 1))
    unrun = [part.unrun.assign(part=at, item=NO_ITEM) for at, part in enumerate(parts) if part.unrun is not None]
    return Run(
        tuple(max((own.system for own in each), key=lambda one: (not one.recorded, one.date)) for each in systems),
        parts[0].scoring,
        focus=parts[0].focus,
        outcomes=rows,
        items=pd.Index(np.concatenate([part.test_set_name + "/" + part.ids for part in parts]), dtype="str"),
        group_name=parts[0].group_name if groups.columns else "",
        remarks={date: text for part in parts for date, text in part.remarks.items()},
        extras=extras,
        unrun=pd.concat(unrun) if unrun else None,
        parts=tuple(parts),
    )


def added_up(run: Run) -> Run:
    """The sets of a mean as one test set, with every class but the focus as one."""
    # Two sets can use one name for different sentences, and the other classes' probabilities no longer apply.
    rows = run.rows[[name for name in run.rows if name != "unit" and not name.startswith(CHANCE)]]
    unanswered = np.array([len(part.classes) for part in run.parts])[rows["part"]]
    answer = np.where(rows["answer"] == unanswered, 2, np.minimum(rows["answer"], 1))
    rows = rows.assign(truth=np.minimum(rows["truth"], 1), answer=answer)
    return replace(run, classes=("focus", "other"), outcomes=rows, unrun=None, parts=())


class _Groups:
    """Numbers the groups through all the sets. A speaker who is in several sets is one group."""

    def __init__(self, parts: Sequence[Run]) -> None:
        columns = [grouping(part.rows) for part in parts]
        self.columns = columns if any(columns) else []
        self._numbers: list[Array] = []
        known: dict[tuple[int | None, str], int] = {}
        for at, (part, column) in enumerate(zip(parts, self.columns, strict=False)):
            names = categories(part.rows[column]) if column else [*part.ids, ""]  # each item is then its own group
            is_shared = [column == "group" and name and not name.startswith(POSITIONAL) for name in names]
            keys = ((None if shared else at, name) for name, shared in zip(names, is_shared, strict=True))
            self._numbers.append(np.array([known.setdefault(key, len(known)) for key in keys]))

    def of(self, rows: pd.DataFrame, part: int) -> Array:
        column = self.columns[part]
        return np.asarray(self._numbers[part][codes(rows[column]) if column else rows["item"].to_numpy()])


def _latest(systems: Sequence[SystemRows], label: str, until: dt.date) -> SystemRows | None:
    runs = [
        own for own in systems if own.system.label == label and own.system.date <= until and not own.system.replaced
    ]
    return next(iter(latest_of_each(runs, current=[own for own in runs if not own.system.recorded])), None)
