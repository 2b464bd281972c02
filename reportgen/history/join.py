"""Runs on one test set as one run, so that `analyze` treats earlier systems like any other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.history.rescoring import rewritten_utterances, with_latest_truths, without_utterances
from reportgen.model.categorical import categorical, categories, codes, from_codes, is_blank, recode, stack
from reportgen.model.ratings import on_whole_scale
from reportgen.model.runs import POSITIONAL, Run
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key


def join(runs: Sequence[Run]) -> Run:
    """The last run's truths, spellings, groups and settings hold for all."""
    latest = runs[-1]
    runs = [without_utterances(run, rewritten_utterances(run, latest)) for run in runs[:-1]]
    runs = [*(run for run in runs if run.systems), latest]
    if len(runs) == 1:
        return latest
    offsets = np.cumsum([0, *(len(run.systems) for run in runs)]).tolist()
    classes = {_key(name): name for name in latest.classes}
    for name in (name for run in runs for name in run.classes):
        classes.setdefault(_key(name), name)
    order = {key: number for number, key in enumerate(classes)}

    def relabelled(run: Run) -> pd.DataFrame | None:
        if run.outcomes is None:
            return None
        number = np.array([*(order[_key(name)] for name in run.classes), len(order)], np.int32)
        return run.outcomes.assign(**{name: number[run.outcomes[name].to_numpy()] for name in ("truth", "answer")})

    outcomes, items = _joined([relabelled(run) for run in runs], [run.items for run in runs], offsets)
    edits, utterances = _joined([run.edits for run in runs], [run.utterances for run in runs], offsets)
    joined = replace(
        latest,
        systems=tuple(system for run in runs for system in run.systems),
        classes=tuple(classes.values()),
        outcomes=None if outcomes is None else with_latest_truths(outcomes, len(items)),
        items=items,
        edits=edits,
        utterances=utterances,
        group_name=next((run.group_name for run in reversed(runs) if run.group_name), ""),
        remarks={date: text for run in runs for date, text in run.remarks.items() if text},
        extras={at + i: each for run, at in zip(runs, offsets, strict=False) for i, each in run.extras.items()},
        unanswered={at + i: each for run, at in zip(runs, offsets, strict=False) for i, each in run.unanswered.items()},
    )
    return on_whole_scale(joined) if latest.scoring.task == "ratings" else joined


def _key(label: str) -> str:
    return DIGIT_OF_BOOLEAN.get(label_key(label), label_key(label))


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
    if "unit" in tables[-1] and len(ids[-1]):
        # Records keep no units, but an item's is the same for every system.
        own = parts[-1][parts[-1]["item"] >= 0]
        unit = np.full(len(every) + 1, -1)
        unit[own["item"].to_numpy()] = codes(own["unit"])
        rows["unit"] = from_codes(unit[rows["item"].to_numpy()], [*categories(own["unit"]), ""])
    if "repeat" in rows:
        # A run without repeats is the first of them.
        own_id = rows["utterance"].astype("str") if "utterance" in rows else every[rows["item"].to_numpy()]
        once = is_blank(rows["repeat"])
        rows["original"] = categorical(np.where(once, own_id, rows["original"].astype("str")).tolist())
        rows["repeat"] = recode(rows["repeat"], lambda number: number or "1")
    if "group" in rows and len(every):
        # Paired tests need an item to be in the same group for every system.
        rows["group"] = from_codes(rows["item"].to_numpy(), [*groups, ""])
    return rows, every
