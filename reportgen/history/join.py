"""Runs on one test set as one run, so that `analyze` treats earlier systems like any other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from reportgen.history.fingerprint import first_row_of_each_item
from reportgen.history.rescoring import rewritten_utterances, with_latest_truths, without_utterances
from reportgen.model.categorical import categorical, categories, codes, from_codes, is_blank, recode, stack
from reportgen.model.runs import POSITIONAL, SAMPLE_WEIGHT, Run, RunTable
from reportgen.model.spelling import class_key
from reportgen.model.tasks import task_named

T = TypeVar("T")


def join(runs: Sequence[Run]) -> Run:
    """One run with the systems of all, oldest first. The last run's truths, spellings, groups and settings hold."""
    *earlier, latest = runs
    earlier = [without_utterances(run, rewritten_utterances(run, latest)) for run in earlier]
    earlier = [run for run in earlier if run.systems]
    if not earlier:
        return latest
    classes = _all_classes([latest, *earlier])
    joined = with_latest_truths(_stacked([_with_classes(run, classes) for run in (*earlier, latest)]))
    mend = task_named(latest.scoring.task).after_joining
    return mend(joined) if mend else joined


def _all_classes(runs: Sequence[Run]) -> tuple[str, ...]:
    """The classes of all the runs, in the order and the spelling in which each first comes."""
    spelling: dict[str, str] = {}
    for run in runs:
        for name in run.classes:
            spelling.setdefault(class_key(name), name)
    return tuple(spelling.values())


def _with_classes(run: Run, classes: tuple[str, ...]) -> Run:
    """The run with its truths and answers as indexes into `classes`, which include its own."""
    if not run.classes:
        return run
    number_of = {class_key(name): number for number, name in enumerate(classes)}
    unanswered = len(classes)
    renumbered = np.array([*(number_of[class_key(name)] for name in run.classes), unanswered], np.int32)
    columns = {name: renumbered[run.rows[name].to_numpy()] for name in ("truth", "answer")}
    return replace(run, classes=classes, outcomes=run.rows.assign(**columns))


def _stacked(runs: Sequence[Run]) -> Run:
    """Runs with the same classes and the same tables as one, with their systems and items numbered anew."""
    *earlier, latest = runs
    offsets = np.cumsum([0, *(len(run.systems) for run in earlier)]).tolist()  # each run's first system
    joined = replace(
        latest,
        systems=tuple(system for run in runs for system in run.systems),
        items=latest.items.append([run.items for run in earlier]).unique(),
        utterances=latest.utterances.append([run.utterances for run in earlier]).unique(),
        group_name=next((run.group_name for run in reversed(runs) if run.group_name), ""),
        remarks={date: text for run in runs for date, text in run.remarks.items() if text},
        extras=_by_joined_system((run.extras for run in runs), offsets),
        unanswered=_by_joined_system((run.unanswered for run in runs), offsets),
    )
    tables = {
        name: _stacked_rows([run.tables[name] for run in runs], offsets, table.ids)
        for name, table in joined.tables.items()
    }
    return replace(joined, **tables)


def _by_joined_system(of_runs: Iterable[Mapping[int, T]], offsets: Sequence[int]) -> dict[int, T]:
    """Each run's values per system, under the numbers that the systems have in the joined run."""
    merged: dict[int, T] = {}
    for values, offset in zip(of_runs, offsets, strict=True):
        merged |= {offset + number: value for number, value in values.items()}
    return merged


def _stacked_rows(tables: Sequence[RunTable], offsets: Sequence[int], ids: pd.Index) -> pd.DataFrame:
    """The same table of several runs as one, in which `item` indexes `ids`."""
    parts = []
    for table, offset in zip(tables, offsets, strict=True):
        renumbered = np.append(ids.get_indexer(table.ids), -1).astype(np.int32)  # counts keep the item -1
        parts.append(
            table.rows.assign(system=table.rows["system"] + offset, item=renumbered[table.rows["item"].to_numpy()])
        )
    rows = stack(parts)
    item = rows["item"].to_numpy()
    if "unit" in parts[-1] and len(tables[-1].ids):
        rows["unit"] = _units(parts[-1], len(ids))[item]
    if SAMPLE_WEIGHT in rows:  # like its truth, an item's weight is the latest
        rows[SAMPLE_WEIGHT] = rows[SAMPLE_WEIGHT].where(item < 0, rows.groupby("item")[SAMPLE_WEIGHT].transform("last"))
    if "repeat" in rows:
        rows = _with_single_runs_as_repeats(rows, ids)
    if "group" in rows and len(ids):
        rows["group"] = from_codes(item, [*_latest_groups(parts, ids), ""])
    return rows


def _units(latest: pd.DataFrame, items: int) -> pd.Categorical:
    """Each item's unit in the latest run, and a last blank for counts. Records keep no units."""
    rows = latest[latest["item"] >= 0]
    unit = np.full(items + 1, -1)
    unit[rows["item"].to_numpy()] = codes(rows["unit"])
    return from_codes(unit, [*categories(rows["unit"]), ""])


def _with_single_runs_as_repeats(rows: pd.DataFrame, ids: pd.Index) -> pd.DataFrame:
    """The rows with `repeat` and `original` filled in where a system was run once: that run is its first repeat."""
    own_id = rows["utterance"].astype("str") if "utterance" in rows else ids[rows["item"].to_numpy()]
    original = np.where(is_blank(rows["repeat"]), own_id, rows["original"].astype("str"))
    return rows.assign(original=categorical(original.tolist()), repeat=recode(rows["repeat"], lambda text: text or "1"))


def _latest_groups(parts: Sequence[pd.DataFrame], ids: pd.Index) -> pd.Series:
    """Each item's group in the last run that gives it one, or else a group of its own.

    Paired tests need an item to be in the same group for every system.
    """
    groups = POSITIONAL + pd.Series(ids)
    for rows in parts:
        if "group" in rows:
            first = first_row_of_each_item(rows)
            groups.iloc[first["item"].to_numpy()] = first["group"].astype(str).to_numpy()
    return groups
