"""A JSON document: find its records, wherever they are nested."""

from collections.abc import Iterator, Sequence
from typing import Any

from reportgen.errors import Phrase, refusal
from reportgen.load.formats.flatten import Record, flat_columns, frame_of_records
from reportgen.load.table import BARE, NotResults, Table, frame_of_rows
from reportgen.load.vocabulary import COUNTS, Vocabulary, name_key

# The keys that lead to some records, the plain values that stand around them, and the records.
Found = tuple[tuple[str, ...], Record, list[Record]]


class _Ragged(Exception):
    """A row of pandas' "split" layout that does not fit its header."""

    def __init__(self, number: int, values: int, columns: int) -> None:
        self.number, self.values, self.columns = number, values, columns


def read_json(document: Any, name: str, vocabulary: Vocabulary) -> list[Table]:
    if isinstance(document, list) and document and all(map(_is_plain, document)):
        return [Table(name, frame_of_rows([{BARE: value} for value in document]), "record")]
    try:
        found = [(_merit(each[2], vocabulary), each) for each in _record_lists(document, (), {}, vocabulary)]
    except _Ragged as fault:
        raise refusal(
            "formats.ragged_record", file=name, number=fault.number, values=fault.values, columns=fault.columns
        ) from None
    best = max((merit for merit, _ in found), default=0)
    if not best and isinstance(document, dict) and document and all(map(_is_plain, document.values())):
        return [Table(name, frame_of_rows([{"id": key, BARE: value} for key, value in document.items()]), "record")]
    if not found:
        raise NotResults(Phrase("formats.no_records", file=name))
    # A file may hold one list per system, so every list that is as good as the best is read.
    chosen = [each for merit, each in found if merit == best] if best else [found[0][1]]
    parts = [path for path, _, _ in chosen]
    differing = [i for i in range(min(map(len, parts))) if len({path[i] for path in parts}) > 1]
    tables = []
    for path, around, records in chosen:
        rows = [around | record for record in records] if around else records
        tables.append(table_of_records(rows, name, vocabulary, "/".join(path[i] for i in differing)))
    return tables


def table_of_records(records: Sequence[Record], name: str, vocabulary: Vocabulary, part: str = "") -> Table:
    return Table(name, frame_of_records([(range(1, len(records) + 1), records)], vocabulary), "record", part)


def _is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _record_lists(node: Any, path: tuple[str, ...], around: Record, vocabulary: Vocabulary) -> Iterator[Found]:
    if isinstance(node, list):
        records = [each for each in node if isinstance(each, dict)]
        if records:
            # A null where a call failed keeps its place, as it does in JSON Lines.
            yield path, around, [each if isinstance(each, dict) else {BARE: each} for each in node]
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
        for number, row in enumerate(rows, 1):
            if len(row) != len(header):
                raise _Ragged(number, len(row), len(header))
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]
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
    sample = flat_columns(records[:20], vocabulary, levels=2)
    names = {name_key(key.rpartition(".")[2]) for key, values in sample.items() if not any(map(_is_records, values))}
    needed = [set().union(*vocabulary.tiers.get(role, ())) for role in ("truth", "prediction", "correct", *COUNTS)]
    given = {key for key in vocabulary.given if any(value is not None for value in sample.get(key, ()))}
    known = {name for name in names if any(name in each for each in needed)} | {name_key(key) for key in given}
    return min(len(known), 2)
