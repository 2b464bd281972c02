"""One run as one JSON document. docs/history.md describes the format."""

import datetime as dt
import hashlib
import json
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from reportgen.model.categorical import categorical, stack
from reportgen.model.runs import Run, System, by_system
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key
from reportgen.version import VERSION

FORMAT, FORMAT_VERSION = "reportgen-run", 2
_SINCE_VERSION_2 = ("test_set_name", "accepted", "uncorrected")
_OUTCOME_COLUMNS = ("item", "truth", "answer", "weight")
_EDIT_COLUMNS = ("item", "substitutions", "deletions", "insertions", "length", "reference")
_ITEM_COLUMNS = ("group", "utterance", "original", "repeat")
_RATING_COLUMNS = ("answer_value", "truth_rest")

Column = list[Annotated[int, Field(ge=-1, lt=2**53)]]


class _Part(BaseModel, defer_build=True):
    """Its validator is built on first use, as most runs have no history."""


def _is_absent(value: object) -> bool:
    return value is None


class Items(_Part):
    id: list[str]
    group: list[str] | None = None
    utterance: list[str] | None = None
    original: list[str] | None = Field(default=None, exclude_if=_is_absent)
    repeat: list[str] | None = Field(default=None, exclude_if=_is_absent)


class SystemRecord(_Part):
    model: str
    prompt: str
    wording: str
    extras: dict[str, float]
    outcomes: dict[str, Column] | None
    scores: list[float | None] | None = None
    edits: dict[str, Column] | None
    ratings: dict[str, list[float | None]] | None = Field(default=None, exclude_if=_is_absent)


class Content(_Part):
    """All that a run is. Two runs with the same content are the same run."""

    date: dt.date
    note: str
    scoring: dict[str, Any]
    test_set: str
    classes: list[str]
    focus: int | None
    group_name: str
    items: Items
    utterances: Items
    systems: list[SystemRecord] = Field(min_length=1)
    test_set_name: str = ""
    accepted: bool = False
    uncorrected: dict[str, str] = {}

    def stored(self) -> dict[str, Any]:
        """Without the later keys that it does not use, so that the same run has the same checksum in every release."""
        unused = {name for name in _SINCE_VERSION_2 if not getattr(self, name)}
        return self.model_dump(mode="json", exclude=unused)

    @property
    def format_version(self) -> int:
        """The earliest that can hold it, so that a colleague's older release reads what it can."""
        later_keys = (*(getattr(self, name) for name in _SINCE_VERSION_2), self.items.repeat, self.utterances.repeat)
        return 2 if self.scoring["task"] not in ("labels", "transcripts") or any(later_keys) else 1


class Record(_Part):
    format: Literal["reportgen-run"] = "reportgen-run"
    format_version: int
    reportgen: str = VERSION
    recorded_at: str
    revision: int  # among the runs of one date, a higher one corrects a lower one
    checksum: str
    run: Content


def checksum(content: Any) -> str:
    """Of the parsed JSON, so that git's line endings or an editor's indentation do not matter."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def content_of(run: Run) -> Content:
    count = len(run.systems)
    outcomes, edits = ([None] * count if rows is None else by_system(rows, count) for rows in (run.outcomes, run.edits))
    systems = [
        SystemRecord(
            model=system.model,
            prompt=system.prompt,
            wording=system.wording,
            extras=dict(run.extras.get(i, {})),
            outcomes=_columns(outcomes[i], _OUTCOME_COLUMNS),
            scores=_floats(outcomes[i], "model_score"),
            ratings={name: each for name in _RATING_COLUMNS if (each := _floats(outcomes[i], name))} or None,
            edits=_columns(edits[i], _EDIT_COLUMNS),
        )
        for i, system in enumerate(run.systems)
    ]
    return Content(
        date=run.date,
        note=run.remarks.get(run.date, ""),
        scoring=run.scoring.stored(),
        test_set=checksum(sorted(truths(run).items()) or sorted(class_sizes(run).items()))[:12],
        classes=list(run.classes),
        focus=run.focus,
        group_name=run.group_name,
        items=_items(run.outcomes, run.items),
        utterances=_items(run.edits, run.utterances),
        systems=systems,
        test_set_name=run.test_set_name,
        accepted=run.systems[0].accepted,
        uncorrected=dict(run.uncorrected),
    )


def run_of(content: Content) -> Run:
    """Raises KeyError, IndexError or ValueError where the parts do not fit together."""
    systems = content.systems
    outcomes = _rows([each.outcomes for each in systems], _OUTCOME_COLUMNS, content.items)
    if outcomes is not None and any(each.scores for each in systems):
        scores = [each.scores or [None] * len((each.outcomes or {})["item"]) for each in systems]
        outcomes["model_score"] = np.concatenate([np.array(each, float) for each in scores])
    for name in _RATING_COLUMNS if systems[0].ratings else ():
        assert outcomes is not None
        outcomes[name] = np.concatenate([np.array((each.ratings or {})[name], float) for each in systems])
    return Run(
        systems=tuple(
            System(each.model, each.prompt, content.date, each.wording, recorded=True, accepted=content.accepted)
            for each in systems
        ),
        scoring=Scoring.from_stored(content.scoring),
        classes=tuple(content.classes),
        focus=content.focus,
        outcomes=outcomes,
        items=pd.Index(content.items.id, dtype="str"),
        edits=_rows([each.edits for each in systems], _EDIT_COLUMNS, content.utterances),
        utterances=pd.Index(content.utterances.id, dtype="str"),
        group_name=content.group_name,
        test_set_name=content.test_set_name,
        uncorrected=content.uncorrected,
        remarks={content.date: content.note},
        extras={i: each.extras for i, each in enumerate(systems)},
    )


def truths(run: Run) -> pd.Series:
    """What is true of each id: its class, or a mark of its reference transcript. Empty for counts."""
    rows = run.rows[run.rows["item"] >= 0].drop_duplicates("item")
    if run.outcomes is None:
        values = rows["reference"].astype(str).to_numpy()
    else:
        values = np.array([label_key(name) for name in run.classes], object)[rows["truth"].to_numpy()]
    return pd.Series(values, run.ids[rows["item"].to_numpy()], dtype="str")


def class_sizes(run: Run) -> dict[str, int]:
    """Of the run's largest system."""
    if run.outcomes is None:
        return {"": int(run.rows.groupby("system")["length"].sum().max())}
    sizes = run.outcomes.astype({"weight": np.int64}).groupby(["system", "truth"])["weight"].sum()
    largest = sizes[sizes.groupby("system").sum().idxmax()]
    return {label_key(run.classes[truth]): int(size) for truth, size in largest.items() if size}


def _columns(rows: pd.DataFrame | None, names: tuple[str, ...]) -> dict[str, list[int]] | None:
    return None if rows is None else {name: rows[name].tolist() for name in names}


def _floats(rows: pd.DataFrame | None, name: str) -> list[float | None] | None:
    if rows is None or name not in rows:
        return None
    return [None if np.isnan(value) else value for value in rows[name].tolist()]


def _items(rows: pd.DataFrame | None, ids: pd.Index) -> Items:
    if rows is None or not len(ids):
        return Items(id=ids.tolist())
    first = rows[rows["item"] >= 0].drop_duplicates("item").sort_values("item")
    return Items(id=ids.tolist(), **{name: first[name].tolist() for name in _ITEM_COLUMNS if name in rows})


def _rows(systems: list[dict[str, list[int]] | None], names: tuple[str, ...], items: Items) -> pd.DataFrame | None:
    if not any(systems):
        return None
    parts = [{name: np.array((each or {})[name], np.int64) for name in names} for each in systems]
    rows = stack([pd.DataFrame(part).assign(system=np.int32(number)) for number, part in enumerate(parts)])
    for name in _ITEM_COLUMNS:
        if values := getattr(items, name):
            rows[name] = categorical([*values, ""])[rows["item"].to_numpy()]
    return rows
