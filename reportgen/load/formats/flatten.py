"""Nested records into a table with a column per path, such as `response.label`."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, repeat
from typing import Any

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.load.formats.numbering import each_numbered
from reportgen.load.roles.profiles import Profile
from reportgen.load.roles.vocabulary import ITEM_TEXT, Vocabulary, name_key
from reportgen.load.table import BARE, SCORES, cell_text, frame_of
from reportgen.model.marks import UNSCORED

Record = dict[str, Any]
Column = tuple[str, list[Any]]
Columns = dict[str, list[Any]]
_MOST_LEVELS = 8


def frame_of_records(batches: Iterable[tuple[Sequence[int], Sequence[Any]]], vocabulary: Vocabulary) -> pd.DataFrame:
    """A batch is its records' places in the file, and the records."""
    places, texts, unread = [], [], None
    for numbers, values in batches:
        if set(map(type, values)) != {dict}:
            values = [value if isinstance(value, dict) else {BARE: value} for value in values]
        places.append(np.fromiter(numbers, np.int64, len(numbers)))
        flat = flat_columns(values, vocabulary)
        unread = _unread_objects(flat, vocabulary) if unread is None else unread
        texts.append({name: _as_text(column) for name, column in flat.items() if name not in unread})
    header, columns = list(dict.fromkeys(chain.from_iterable(texts))), []
    for name in header:
        sized = zip(texts, map(len, places), strict=True)
        chunks = (batch.pop(name) if name in batch else _as_text([""] * size) for batch, size in sized)
        columns.append(pa.chunked_array(chunks))
    return frame_of(header, each_numbered(columns), np.concatenate(places) if places else [])


def _unread_objects(columns: Columns, vocabulary: Vocabulary) -> set[str]:
    """Once the answers are elsewhere, only a flag reads a whole API response, and making it text is slow."""
    plain = [name for name, values in columns.items() if type(values[0]) in (str, int, bool)]
    if not vocabulary.has_answers and not vocabulary.name_a_pair(plain):
        return set()
    objects = (name for name, (first, *_) in columns.items() if isinstance(first, dict) or is_records(first))
    unneeded = (name for name in objects if not vocabulary.may_need(name, but_for=["prediction"]))
    keys = {name: name_key(name.rpartition(".")[2]) for name in unneeded}
    return {name for name, key in keys.items() if not ITEM_TEXT.search(key) and not Profile(name, []).as_truth}


def is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list)


def is_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def flat_columns(records: Sequence[Record], vocabulary: Vocabulary, levels: int = _MOST_LEVELS) -> Columns:
    """With a column for each JMESPath expression that the user gave."""
    columns: Columns = {}
    for name, values in _paths(records, "", vocabulary, levels):
        if name in columns:  # {"a.b": 1} beside {"a": {"b": 1}}
            values = [old if new is None else new for old, new in zip(columns[name], values, strict=True)]
        columns[name] = values
    keys = set(map(name_key, columns)) if vocabulary.given else set()
    for expression in (each for each in vocabulary.given if name_key(each) not in keys):
        found = _searched(expression, records)
        if any(value is not None for value in found):
            columns[expression] = found
    return columns


def _paths(records: Sequence[Record], prefix: str, vocabulary: Vocabulary, levels: int) -> Iterator[Column]:
    for key in _keys(records):
        values = list(map(dict.get, records, repeat(key)))
        if _are_named_scores(values[0]) or _are_named_scores(values[-1]):
            yield from _paths([_scores_by_name(value) for value in values], SCORES, vocabulary, 1)
        if levels == 1 or dict not in set(map(type, values)):
            yield prefix + key, values
            continue
        inner = [value if isinstance(value, dict) else {} for value in values]
        yield from _paths(inner, f"{prefix}{key}.", vocabulary, levels - 1)
        if vocabulary.knows(key):
            yield prefix + key, values
        elif any(not isinstance(record.get(key, {}), dict) for record in records):
            yield prefix + key, [None if isinstance(value, dict) else value for value in values]


def _are_named_scores(value: Any) -> bool:
    """As in DeepEval's `metricsData`, and many a script's own list of checks."""
    return type(value) is list and bool(value) and type(value[0]) is dict and "name" in value[0] and "score" in value[0]


def _scores_by_name(checks: Any) -> Record:
    named = (each for each in (checks if type(checks) is list else ()) if type(each) is dict and "name" in each)
    scores = ((str(each["name"]), each.get("score"), each.get("error")) for each in named)
    return {name: UNSCORED if error and score is None else score for name, score, error in scores}


def _keys(records: Sequence[Record]) -> Iterable[str]:
    """In order of first appearance."""
    if records and len(set().union(*records)) == len(records[0]):
        return records[0]
    return dict.fromkeys(chain.from_iterable(records))


def _searched(expression: str, records: Sequence[Record]) -> list[Any]:
    import jmespath
    from jmespath.exceptions import JMESPathError

    try:
        search = jmespath.compile(expression).search
    except JMESPathError:
        return []  # not an expression: it is reported as a missing column, if it is missing everywhere

    def found_in(record: Record) -> Any:
        try:
            return search(record)
        except JMESPathError:
            return None  # as when a function meets the null of a failed call

    return list(map(found_in, records))


def _as_text(values: list[Any]) -> Any:
    try:
        return pa.array(values, pa.large_string())
    except (TypeError, UnicodeError):
        return pa.array(list(map(_json_cell, values)), pa.large_string())


def _json_cell(value: Any) -> str | bytes:
    """As `cell_text`, which is several times slower on objects, and those can be most of a model's output."""
    if type(value) is list and len(value) == 1:
        return _json_cell(value[0])
    if type(value) in (dict, list) and value:
        with contextlib.suppress(UnicodeError):
            return msgspec.json.format(msgspec.json.encode(value), indent=0)
    return str(value) if type(value) in (int, Decimal) else cell_text(value)
