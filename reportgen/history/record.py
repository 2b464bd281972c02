"""One run as one JSON document, named DATE-REVISION-HASH.json. What an older version lacks has a default.

Version 2 added repeats, `test_set_name`, `accepted` and `uncorrected`. Version 3 added `probabilities`, and measures,
spans and `scorer` to the scoring. Version 4 added `ranked_by`, `weights`, the items' `checksum` and `match`.
"""

import datetime as dt
import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from reportgen.history.fingerprint import class_sizes, first_row_of_each_item, truths
from reportgen.model.categorical import Array, categorical, stack
from reportgen.model.runs import CHANCE, SAMPLE_WEIGHT, Run, System, by_system
from reportgen.model.scoring import RankedBy, Scoring
from reportgen.model.tasks import own_numbers
from reportgen.version import VERSION

FORMAT, FORMAT_VERSION = "reportgen-run", 4
# The columns of integers that are kept of each table.
_INTEGERS = {
    "outcomes": ("item", "truth", "answer", "weight"),
    "edits": ("item", "substitutions", "deletions", "insertions", "length", "reference"),
}
_ITEM_COLUMNS = ("group", "utterance", "original", "repeat")

Column = list[Annotated[int, Field(ge=-1, lt=2**53)]]


class _Part(BaseModel, defer_build=True):
    """A part of a record. Its validator is built on first use, as most runs have no history."""


class Items(_Part):
    """Parallel lists."""

    id: list[str]
    group: list[str] | None = None
    utterance: list[str] | None = None
    original: list[str] | None = None
    repeat: list[str] | None = None
    checksum: list[int] | None = None  # of each item's text


class SystemRecord(_Part):
    model: str
    prompt: str
    wording: str
    extras: dict[str, float]  # such as the mean seconds
    # `item` indexes the items, and is -1 for counts. `truth` and `answer` index the classes; one past is unanswered.
    outcomes: dict[str, Column] | None
    scores: list[float | None] | None = None  # of each outcome, negated under --flag-below
    edits: dict[str, Column] | None  # `item` indexes the utterances, and `reference` is a checksum of their words
    # The task's own floats: each measure, or `answer_value` and `truth_rest`, which rounding took from the truth.
    ratings: dict[str, list[float | None]] | None = None
    probabilities: dict[str, list[float | None]] | None = None  # by class
    weights: dict[str, list[float]] | None = None  # by table


class Content(_Part):
    """All that a run is. Two runs with the same content are the same run."""

    date: dt.date
    note: str
    scoring: dict[str, Any]
    test_set: str  # a fingerprint of the ids and truths
    classes: list[str]  # for spans, each is a sentence's set of them, such as "0-2 PER; 4-5 LOC"
    focus: int | None
    group_name: str
    items: Items
    utterances: Items
    systems: list[SystemRecord] = Field(min_length=1)
    test_set_name: str = ""
    accepted: bool = False
    uncorrected: dict[str, str] = {}  # each corrected id's earlier truth
    ranked_by: RankedBy | None = None  # without it, the run is taken to have had today's base rate


class Record(_Part):
    format: Literal["reportgen-run"] = "reportgen-run"
    format_version: int = FORMAT_VERSION
    reportgen: str = VERSION
    recorded_at: str
    revision: int  # among the runs of one date, a higher one corrects a lower one
    checksum: str  # of `run`
    run: Content


def checksum(content: Any) -> str:
    """A hash of parsed JSON, which git's line endings and an editor's indentation leave the same."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def content_of(run: Run) -> Content:
    """What a record keeps of a run."""
    parts = {name: by_system(table.rows, len(run.systems)) for name, table in run.tables.items()}
    systems = [
        _system_record(run, number, {name: rows[number] for name, rows in parts.items()})
        for number in range(len(run.systems))
    ]
    return Content(
        date=run.date,
        note=run.remarks.get(run.date, ""),
        scoring=asdict(run.scoring),
        test_set=_test_set_hash(run),
        classes=list(run.classes),
        focus=run.focus,
        group_name=run.group_name,
        items=_items(run.outcomes, run.items),
        utterances=_items(run.edits, run.utterances),
        systems=systems,
        test_set_name=run.test_set_name,
        accepted=run.systems[0].accepted,
        uncorrected=dict(run.uncorrected),
        ranked_by=run.ranked_by,
    )


def _system_record(run: Run, number: int, tables: Mapping[str, pd.DataFrame]) -> SystemRecord:
    """The record of one system. `tables` has its rows of each of the run's tables."""
    system = run.systems[number]
    integers = {name: {column: rows[column].tolist() for column in _INTEGERS[name]} for name, rows in tables.items()}
    outcomes = tables.get("outcomes", {})
    chances = [name for name in outcomes if name.startswith(CHANCE) and outcomes[name].notna().any()]
    return SystemRecord(
        model=system.model,
        prompt=system.prompt,
        wording=system.wording,
        extras=dict(run.extras.get(number, {})),
        outcomes=integers.get("outcomes"),
        scores=_floats(outcomes["model_score"]) if "model_score" in outcomes else None,
        ratings={name: _floats(outcomes[name]) for name in own_numbers(run.scoring)} or None,
        probabilities={name.removeprefix(CHANCE): _floats(outcomes[name]) for name in chances} or None,
        edits=integers.get("edits"),
        weights={name: rows[SAMPLE_WEIGHT].tolist() for name, rows in tables.items()} if run.scoring.weighted else None,
    )


def _floats(column: pd.Series) -> list[float | None]:
    return [None if np.isnan(value) else value for value in column.tolist()]


def _test_set_hash(run: Run) -> str:
    """A short hash of the ids and their truths. Counts have none, and give the sizes of their classes."""
    return checksum(sorted(truths(run).items()) or sorted(class_sizes(run).items()))[:12]


def _items(rows: pd.DataFrame | None, ids: pd.Index) -> Items:
    """The ids, and those columns of their table that are the same for every system."""
    if rows is None or not len(ids):
        return Items(id=ids.tolist())
    first = first_row_of_each_item(rows).sort_values("item")
    return Items(
        id=ids.tolist(), **{name: first[name].tolist() for name in (*_ITEM_COLUMNS, "checksum") if name in rows}
    )


def run_of(content: Content) -> Run:
    """The run that a record holds. Raises KeyError, IndexError or ValueError where its parts do not fit together."""
    systems, scoring = content.systems, Scoring.from_stored(content.scoring)
    outcomes = _rows("outcomes", systems, content.items)
    if outcomes is not None:
        outcomes = outcomes.assign(**_float_columns(systems, scoring))
    return Run(
        systems=tuple(
            System(
                each.model,
                each.prompt,
                content.date,
                each.wording,
                recorded=True,
                flags_below=scoring.flag_below,
                accepted=content.accepted,
            )
            for each in systems
        ),
        scoring=scoring,
        classes=tuple(content.classes),
        focus=content.focus,
        outcomes=outcomes,
        items=pd.Index(content.items.id, dtype="str"),
        edits=_rows("edits", systems, content.utterances),
        utterances=pd.Index(content.utterances.id, dtype="str"),
        group_name=content.group_name,
        test_set_name=content.test_set_name,
        uncorrected=content.uncorrected,
        ranked_by=content.ranked_by,
        remarks={content.date: content.note},
        extras={i: each.extras for i, each in enumerate(systems)},
    )


def _rows(table: str, systems: list[SystemRecord], items: Items) -> pd.DataFrame | None:
    """One table from each system's columns of it. None where the run has no such table."""
    if not any(getattr(each, table) for each in systems):
        return None
    parts = [{name: np.array(getattr(each, table)[name], np.int64) for name in _INTEGERS[table]} for each in systems]
    rows = stack([pd.DataFrame(part).assign(system=np.int32(number)) for number, part in enumerate(parts)])
    if any(each.weights for each in systems):
        rows[SAMPLE_WEIGHT] = np.concatenate([(each.weights or {})[table] for each in systems])
    if items.checksum:
        rows["checksum"] = np.array([*items.checksum, 0])[rows["item"].to_numpy()]
    for name in _ITEM_COLUMNS:
        if values := getattr(items, name):
            rows[name] = categorical([*values, ""])[rows["item"].to_numpy()]  # the item -1 of counts picks the blank
    return rows


def _float_columns(systems: list[SystemRecord], scoring: Scoring) -> dict[str, Array]:
    """The outcomes' columns of floats, over all systems. A system without scores has NaN for them."""
    parts = {}
    blanks: list[list[float | None]] = [[None] * len((each.outcomes or {})["item"]) for each in systems]
    if any(each.scores for each in systems):
        parts["model_score"] = [each.scores or blank for each, blank in zip(systems, blanks, strict=True)]
    for name in dict.fromkeys(name for each in systems for name in each.probabilities or ()):
        parts[CHANCE + name] = [
            (each.probabilities or {}).get(name, blank) for each, blank in zip(systems, blanks, strict=True)
        ]
    for name in own_numbers(scoring):
        parts[name] = [(each.ratings or {})[name] for each in systems]
    return {name: np.concatenate([np.array(part, float) for part in of_systems]) for name, of_systems in parts.items()}
