"""JSON and JSON Lines: find the records wherever they are nested, and flatten them into a table."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import jmespath

from reportgen.errors import InputError, over_limit
from reportgen.load.names import COUNTS, Vocabulary, name_key
from reportgen.load.table import BARE, NotResults, Table, frame_of_rows
from reportgen.options.settings import Limits

Record = dict[str, Any]
# The keys that lead to some records, the plain values that stand around them, and the records.
Found = tuple[tuple[str, ...], Record, list[Record]]


def parse_json(text: str, name: str, limits: Limits, first_line: int = 1) -> Any:
    try:
        # Decimal keeps the prompt version 1.10 apart from 1.1.
        value = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {first_line + error.lineno - 1}: not valid JSON ({error.msg}). "
            "If the file was cut off, export it again or remove the broken record."
        ) from None
    except RecursionError:
        raise _too_deep(name, limits) from None
    except ValueError as error:
        raise InputError(f"{name}: not JSON that can be read ({error}).") from None
    if text.count("{") + text.count("[") > limits.json_depth:
        level = [value]
        for _ in range(limits.json_depth + 1):
            level = [each for each in level if isinstance(each, dict | list)]
            if not level:
                return value
            level = [child for each in level for child in (each.values() if isinstance(each, dict) else each)]
        raise _too_deep(name, limits)
    return value


def is_json_lines(text: str) -> bool:
    """Whatever its name says: a whole object on the first line, and another starting on the next."""
    return bool(re.match(r"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", text))


def parse_json_lines(text: str, name: str, limits: Limits) -> dict[int, Any]:
    """Each value, by its line's number."""
    lines = enumerate(text.split("\n"), 1)
    return {number: parse_json(line, name, limits, number) for number, line in lines if line.strip()}


def table_of_records(values: Sequence[Any], name: str, vocabulary: Vocabulary, lines: Sequence[int] = ()) -> Table:
    rows = _flat_rows([value if isinstance(value, dict) else {BARE: value} for value in values], vocabulary)
    return Table(name, frame_of_rows(rows, lines), "line" if lines else "record")


def read_json(document: Any, name: str, vocabulary: Vocabulary) -> list[Table]:
    if isinstance(document, list) and document and all(map(_is_plain, document)):
        return [Table(name, frame_of_rows([{BARE: value} for value in document]), "record")]
    found = [(_merit(each[2], vocabulary), each) for each in _record_lists(document, (), {}, vocabulary)]
    best = max((merit for merit, _ in found), default=0)
    if not best and isinstance(document, dict) and document and all(map(_is_plain, document.values())):
        return [Table(name, frame_of_rows([{"id": key, BARE: value} for key, value in document.items()]), "record")]
    if not found:
        raise NotResults(f"{name} holds no list of records. It should have one object per item.")
    # A file may hold one list per system, so every list that is as good as the best is read.
    chosen = [each for merit, each in found if merit == best][: None if best else 1]
    parts = [path for path, _, _ in chosen]
    differing = [i for i in range(min(map(len, parts))) if len({path[i] for path in parts}) > 1]
    tables = []
    for path, around, records in chosen:
        rows = [around | row for row in _flat_rows(records, vocabulary)]
        part = "/".join(path[i] for i in differing)
        tables.append(Table(name, frame_of_rows(rows), "record", part))
    return tables


def _too_deep(name: str, limits: Limits) -> InputError:
    return over_limit(f"{name} is nested more than {limits.json_depth} levels deep", "json_depth", limits.json_depth)


def _is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _record_lists(node: Any, path: tuple[str, ...], around: Record, vocabulary: Vocabulary) -> Iterator[Found]:
    if isinstance(node, list):
        records = [each for each in node if isinstance(each, dict)]
        if records:
            yield path, around, records
        if _merit(records, vocabulary) < 2:
            for number, child in enumerate(node, 1):
                yield from _record_lists(child, (*path, str(number)), around, vocabulary)
    elif isinstance(node, dict):
        around = around | _names_in(node, vocabulary)
        if records := _records_in_object(node, vocabulary):
            yield path, around, records
            if _merit(records, vocabulary) >= 2:
                return
        for key, child in node.items():
            yield from _record_lists(child, (*path, key), around, vocabulary)


def _names_in(node: Record, vocabulary: Vocabulary) -> Record:
    """What a run says of itself beside its records, or in a header object there."""
    roles = ("model", "prompt", "wording", "date")
    known = {name for role in roles for name in set().union(*vocabulary.tiers[role])} - {"timestamp"}
    headers = [node[key] for key in ("config", "meta", "metadata", "run") if isinstance(node.get(key), dict)]
    return {
        key: value
        for each in (*headers, node)
        for key, value in each.items()
        if _is_plain(value) and (name_key(key) in known or key in vocabulary.given)
    }


def _records_in_object(node: Record, vocabulary: Vocabulary) -> list[Record]:
    """Tables that are not lists of objects: one row of counts, pandas' layouts, and objects keyed by id."""
    if set(COUNTS) <= {name_key(key) for key, value in node.items() if _is_plain(value)}:
        return [node]
    header, rows = node.get("columns"), node.get("data")
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows]
    columns = {
        key: dict(enumerate(value)) if isinstance(value, list) else value
        for key, value in node.items()
        if not _is_plain(value) and all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    }
    known = [column for key, column in columns.items() if vocabulary.knows(key)]
    if (
        known
        and _merit([dict.fromkeys(columns, 0)], vocabulary)
        and all(column.keys() == known[0].keys() for column in known)
    ):
        same = {key: column for key, column in columns.items() if column.keys() == known[0].keys()}
        return [{key: column[row] for key, column in same.items()} for row in known[0]]
    if node and all(isinstance(value, dict) and any(map(_is_plain, value.values())) for value in node.values()):
        role = "model" if "tp" in map(name_key, next(iter(node.values()))) else "id"
        return [{role: key} | value for key, value in node.items()]
    return []


def _merit(records: Sequence[Record], vocabulary: Vocabulary) -> int:
    """How many of the two columns that results need these records have."""
    sample = _flat_rows(records[:20], vocabulary, depth=2)
    names = {name_key(key.rpartition(".")[2]) for row in sample for key, value in row.items() if not _is_records(value)}
    needed = [set().union(*vocabulary.tiers.get(role, ())) for role in ("truth", "prediction", "correct", *COUNTS)]
    given = {key for key in vocabulary.given if any(row.get(key) is not None for row in sample)}
    known = {name for name in names if any(name in each for each in needed)} | {name_key(key) for key in given}
    return min(len(known), 2)


def _flat_rows(records: Sequence[Record], vocabulary: Vocabulary, depth: int = 8) -> list[Record]:
    rows = [dict(_flattened(record, "", vocabulary, depth)) for record in records]
    keys = {name_key(key) for row in rows for key in row}
    for expression in vocabulary.given:
        if name_key(expression) in keys:
            continue
        try:
            search = jmespath.compile(expression).search
            values = [search(record) for record in records]
        except jmespath.exceptions.JMESPathError:
            continue  # not an expression: it is reported as a missing column, if it is missing everywhere
        if any(value is not None for value in values):
            for row, value in zip(rows, values, strict=True):
                row[expression] = value
    return rows


def _flattened(record: Record, prefix: str, vocabulary: Vocabulary, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth > 1:
            yield from _flattened(value, f"{prefix}{key}.", vocabulary, depth - 1)
            if vocabulary.knows(key):
                yield prefix + key, value
        else:
            yield prefix + key, value
