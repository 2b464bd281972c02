"""Every set of records in a JSON document, wherever it is nested."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from reportgen.errors import refusal
from reportgen.load.formats.flatten import Record, is_plain, is_records
from reportgen.load.roles.profiles import CLEAR, Profile
from reportgen.load.roles.vocabulary import COUNTS, Vocabulary, name_key
from reportgen.load.table import BARE, Stated, cell_text

EACH = "[]"  # in a path: every record of the list before it
_SAMPLE, _MOST_SYSTEMS = 20, 50
_HEADERS = ("config", "meta", "metadata", "run")
_SUMMARIES = ("summary", "metrics", "overall", "stats")


@dataclass(frozen=True, eq=False)
class RecordSet:
    path: tuple[str | int, ...] = ()
    records: Sequence[Record] = ()
    around: Record = field(default_factory=dict)  # what the enclosing objects say of the run, such as its model
    stated: Stated | None = None  # the accuracy that they give

    @property
    def spelled(self) -> str:
        """The path as --table takes it, such as `runs[0].results`."""
        return "".join(map(_spelled, self.path)).removeprefix(".") or "@"


def record_sets(node: Any, at: RecordSet, file: str, vocabulary: Vocabulary) -> Iterator[RecordSet]:
    """Outer sets come before those inside them. `at` has the node's path, and what the objects around it say."""
    children: Any
    if isinstance(node, dict):
        at = replace(at, around=at.around | _names_in(node, vocabulary), stated=_stated_in(node) or at.stated)
        table = _as_one_table(node, file, vocabulary)
        records, children = [] if table else _keyed_records(node), node.items()
    elif isinstance(node, list):
        # A null where a call failed keeps its place, as it does in JSON Lines.
        records = [each if isinstance(each, dict) else {BARE: each} for each in node] if is_records(node) else []
        table, children = [], enumerate(node)
    else:
        return
    if table or records:
        yield replace(at, records=table or records)
    if _are_items(records):
        yield from _inside_items(records, at)
        return
    for key, child in children:
        if not is_plain(child):
            found = record_sets(child, replace(at, path=(*at.path, key)), file, vocabulary)
            yield from (each for each in found if not (records and each.records[0] is child))


def matrix_in(node: Record) -> list[list[str]]:
    """The one confusion matrix in an object or those inside it, as rows of cells. Empty if there is not just one."""
    found = []
    for each in (node, *(value for value in node.values() if isinstance(value, dict))):
        for key, rows in each.items():
            is_square = isinstance(rows, list) and all(isinstance(row, list) and len(row) == len(rows) for row in rows)
            if is_square and re.search("confusion|^cm$|^matrix$", name_key(key)):
                lists = (own for name, own in (node | each).items() if re.search("label|class", name_key(name)))
                fitting = (own for own in lists if isinstance(own, list) and len(own) == len(rows))
                names = next(fitting, range(len(rows)))
                grid = [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]
                found.append([list(map(cell_text, row)) for row in grid])
    return found[0] if len(found) == 1 else []


def _spelled(step: str | int) -> str:
    if isinstance(step, int) or step == EACH:
        return EACH if step == EACH else f"[{step}]"
    return "." + (step if re.fullmatch(r"[A-Za-z_]\w*", step, re.ASCII) else json.dumps(step, ensure_ascii=False))


def _are_items(records: Sequence[Record]) -> bool:
    """Whether the records are too many to be systems, outnumber those inside them, or have a truth of their own."""
    inner = [len(value) for record in records[:_SAMPLE] for value in record.values() if is_records(value)]
    is_named = any("model" in name_key(key) for record in records[:1] for key in record)
    if len(records) > _MOST_SYSTEMS or (inner and len(records) > max(3, *inner) and not is_named):
        return True
    fields = [(key, value) for record in records[:1] for key, value in record.items() if isinstance(value, str)]
    return any(Profile(key, [value]).as_truth == CLEAR for key, value in fields)


def _inside_items(items: Sequence[Record], at: RecordSet) -> Iterator[RecordSet]:
    """The lists under one key of all the items are one set, whose records also have their item's own fields."""
    for key in dict.fromkeys(key for item in items[:_SAMPLE] for key, value in item.items() if is_records(value)):
        records: list[Record] = []
        for item in items:
            own = {name: value for name, value in item.items() if is_plain(value)}
            inner = item[key] if is_records(item.get(key)) else []
            records += (own | each for each in inner if isinstance(each, dict))
        yield RecordSet((*at.path, EACH, key), records, at.around)


def _names_in(node: Record, vocabulary: Vocabulary) -> Record:
    """What a run says of itself beside its records, or in a header object there."""
    known = vocabulary.names_of("model", "prompt", "wording", "date") - {"timestamp"}
    headers = [node[key] for key in _HEADERS if isinstance(node.get(key), dict)]
    fields = ((key, value) for each in (*headers, node) for key, value in each.items() if is_plain(value))
    return {key: value for key, value in fields if name_key(key) in known or key in vocabulary.of_the_run}


def _stated_in(node: Record) -> Stated | None:
    """The accuracy that an object gives, itself or in a summary, as a share."""
    for each in (node, *(node[key] for key in _SUMMARIES if isinstance(node.get(key), dict))):
        for key, value in each.items():
            is_accuracy = name_key(key) in ("accuracy", "acc", "overallaccuracy", "passrate", "정확도")
            if is_accuracy and type(value) in (int, Decimal) and 0 <= value <= 100:
                return Stated(float(value) / (100 if value > 1 else 1))
    return None


def _as_one_table(node: Record, file: str, vocabulary: Vocabulary) -> list[Record]:
    """An object that is a table by itself: one row of counts, or one of pandas' layouts."""
    keys = {name_key(key) for key, value in node.items() if is_plain(value)}
    if all(keys & vocabulary.names_of(role) for role in COUNTS) or {"correct", "total"} <= keys:
        return [node]
    header, rows = node.get("columns"), node.get("data")
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        for number, row in enumerate(rows, 1):
            if len(row) != len(header):
                raise refusal("formats.ragged_record", file=file, number=number, values=len(row), columns=len(header))
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]
    columns = {
        key: dict(enumerate(value)) if isinstance(value, list) else value
        for key, value in node.items()
        if value and not is_plain(value) and all(map(_is_a_cell, value.values() if isinstance(value, dict) else value))
    }
    named = [column for key, column in columns.items() if _names_results(key, column, vocabulary)]
    if not named:
        return []
    longest = max(named, key=len)
    same = {key: column for key, column in columns.items() if column.keys() == longest.keys()}
    if any(len(column) > len(longest) / 2 and column.keys() != longest.keys() for column in named):
        return []  # such columns have lost a value, and would be paired wrongly
    return [{key: column[row] for key, column in same.items()} for row in longest]


def _is_a_cell(value: Any) -> bool:
    return is_plain(value) or (isinstance(value, list) and all(isinstance(each, str) for each in value))


def _names_results(key: str, column: Mapping[Any, Any], vocabulary: Vocabulary) -> bool:
    if key in vocabulary.given or name_key(key) in vocabulary.names_of("truth", "prediction", "correct", *COUNTS):
        return True
    profile = Profile(key, [cell_text(each) for each in list(column.values())[:_SAMPLE]])
    is_a_list = 0 in column
    return is_a_list and CLEAR in (profile.as_truth, profile.as_answer, profile.as_mark)


def _keyed_records(node: Record) -> list[Record]:
    """The values of an object whose keys are ids, or the models of counts. They must have much the same fields."""
    values = list(node.values())
    if not values or not all(isinstance(value, dict) and any(map(is_plain, value.values())) for value in values):
        return []
    if any(len(value.keys() & values[0].keys()) < min(len(value), len(values[0])) / 2 for value in values[:_SAMPLE]):
        return []
    role = "model" if "tp" in map(name_key, values[0]) else "id"
    return [{role: key} | value for key, value in node.items()]
