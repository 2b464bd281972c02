"""A JSON document: which of its sets of records holds the results."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

from reportgen.errors import listing, quoted, suggestion
from reportgen.language.messages import Phrase
from reportgen.load.formats.flatten import Record, flat_columns, frame_of_records, is_plain, is_records
from reportgen.load.formats.matrix import read_matrix
from reportgen.load.formats.record_sets import EACH, RecordSet, matrix_in, record_sets
from reportgen.load.roles.fit import Fit
from reportgen.load.roles.profiles import CLEAR, Profile, name_parts
from reportgen.load.roles.vocabulary import COUNTS, OF_A_SUMMARY, Vocabulary, name_key
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import BARE, KEY_COLUMNS, NotResults, Table, cell_text, frame_of_rows
from reportgen.model.categorical import constant
from reportgen.model.notes import Note
from reportgen.model.tags import looks_like_spans

_SAMPLE = 20
_ONLY_WRONG = re.compile(r"errors?|fail(ed|ures?|s)?|mis(classif\w+|takes?|match\w*|ses)|wrong|incorrect|worst|오답")
_ONLY_RIGHT = re.compile(r"correct|pass(ed|es)|success(es|ful)?|right|정답")
_FIGURES = OF_A_SUMMARY | {"count", "total", "share", "mean", "avg", "average", "rate"}


class _Holds(IntEnum):
    """What a set's columns show, from the least to the most wanted."""

    FIGURES = 0
    UNKNOWN = 1
    COUNTS = 2
    HALF = 3  # a truth or an answer, as where the truth is in a file of its own
    RESULTS = 4


@dataclass(frozen=True, eq=False)
class _Set:
    found: RecordSet
    vocabulary: Vocabulary

    @property
    def size(self) -> int:
        return len(self.found.records)

    @cached_property
    def columns(self) -> list[Profile]:
        sample = flat_columns(self.found.records[:_SAMPLE], self.vocabulary, levels=3)
        usable = (key for key in sample if self.vocabulary.knows(key) or not any(map(is_records, sample[key])))
        return [Profile(key, [*map(cell_text, sample[key])]) for key in usable]

    def named(self, *roles: str) -> list[Profile]:
        names = self.vocabulary.names_of(*roles)
        return [each for each in self.columns if name_key(each.name.rpartition(".")[2]) in names]

    @cached_property
    def keys(self) -> set[str]:
        return {name_key(each.name.rpartition(".")[2]) for each in self.columns}

    @property
    def flagged(self) -> int:
        """How many of the columns that the user named it has."""
        names = self.keys | {name_key(each.name) for each in self.columns}
        return sum(name_key(name) in names for name in self.vocabulary.given)

    @cached_property
    def counted(self) -> int:
        """How many items its counts stand for. 0 if it has none."""
        counts_the_right = any(each.parts & {"correct", "passed"} and each.holds_numbers for each in self.columns)
        totals = self.named("total") if counts_the_right else []
        counts = self.named(*COUNTS) if all(map(self.named, COUNTS)) else totals
        return sum(count_of(each.cells[0]) or 0 for each in counts)

    @cached_property
    def holds(self) -> _Holds:
        if self.counted:
            return _Holds.COUNTS
        if self.are_tables:
            return _Holds.UNKNOWN
        plain = [each for each in self.columns if not each.holds_numbers or not each.parts & _FIGURES]
        truths = {each for each in plain if each.as_truth or each in self.named("truth")}
        answers = {each for each in plain if each.as_answer == CLEAR or each in self.named("prediction")}
        answers |= {each for each in plain for truth in truths if each not in truths and Fit(truth, each).agrees}
        has_pair = bool(truths) and len(truths | answers) > 1
        # Marks inside items are those of their checks, unless each is a model's.
        of_checks = EACH in self.found.path and not self.named("model")
        has_marks = any(each.as_mark for each in self.columns) and not of_checks
        if (has_pair or has_marks) and not self._are_runs:
            return _Holds.RESULTS
        if any(each.holds_numbers and each.parts & _FIGURES for each in self.columns):
            return _Holds.FIGURES
        return _Holds.HALF if truths | answers and self.size > 1 else _Holds.UNKNOWN

    @property
    def are_tables(self) -> bool:
        """Each record has whole columns of results, far longer than the set itself. A sentence's tags are none."""
        answers = (value for key, value in self.found.records[0].items() if Profile(key, []).as_answer == CLEAR)
        long = (each for each in answers if isinstance(each, list) and len(each) > max(_SAMPLE, self.size))
        are_columns = any(all(map(is_plain, each)) and not looks_like_spans(cell_text(each)) for each in long)
        return are_columns and not self.vocabulary.lists_are_cells

    @property
    def _are_runs(self) -> bool:
        """A record for each model, with records of its own inside: its `success` is that of the whole run."""
        one_each = self.size == 1 or any(len(each.labels) == len(each.cells) for each in self.named("model"))
        has_records = any(is_records(value) and len(value) > 1 for value in self.found.records[0].values())
        return one_each and has_records and not any(each.as_truth for each in self.columns)

    def is_named_like(self, pattern: re.Pattern[str]) -> bool:
        last = self.found.path[-1] if self.found.path else ""
        return any(map(pattern.fullmatch, name_parts(str(last))))

    def stands_beside(self, other: "_Set") -> bool:
        """Whether it is as deep as the other, and has much the same columns."""
        alike = len(self.keys & other.keys) >= len(self.keys | other.keys) / 2
        is_as_deep = len(self.found.path) == len(other.found.path)
        return alike and self.holds == other.holds and is_as_deep and not self._recounts(other)

    def _recounts(self, other: "_Set") -> bool:
        """Whether it divides the other's items in another way, as by subject and by category."""
        if not self.counted or min(self.size, other.size) < 2 or self._sum_of_totals != other._sum_of_totals:
            return False
        return not self._names & other._names

    @property
    def _sum_of_totals(self) -> int:
        totals = (record.get(each.name) for each in self.named("total") for record in self.found.records)
        return sum(count_of(cell_text(each)) or 0 for each in totals)

    @property
    def _names(self) -> set[str]:
        return {label for each in self.columns if not each.holds_numbers for label in each.labels}


def read_json(document: Any, name: str, vocabulary: Vocabulary, wanted: str = "") -> list[Table]:
    """The table of results, or several where each is a system's. `wanted` is the path that --table gives."""
    if isinstance(document, list) and document and all(map(is_plain, document)):
        return [Table(name, frame_of_rows([{BARE: value} for value in document]), "record")]
    every = _candidates(document, name, vocabulary)
    candidates = _asked_for(wanted, every, document, name, vocabulary) if wanted else every
    if isinstance(document, dict) and not wanted and all(each.holds < _Holds.COUNTS for each in candidates):
        if (grid := matrix_in(document)) and (matrix := read_matrix(grid, name, "", vocabulary.truth_axis)):
            return [matrix]
        alone = _Set(RecordSet(records=[document]), vocabulary)
        is_small = len(document) <= _SAMPLE * 2 and all(each.size <= _SAMPLE for each in every)
        if is_small and alone.holds == _Holds.RESULTS:
            candidates = [alone]  # a file for each item
        elif document and all(map(is_plain, document.values())):
            return [Table(name, frame_of_rows([{"id": key, BARE: value} for key, value in document.items()]), "record")]
    if not candidates:
        raise NotResults(Phrase("formats.no_records", file=name))
    chosen = _chosen(candidates)
    if not wanted and all(each.is_named_like(_ONLY_WRONG) for each in chosen):
        raise NotResults(Phrase("formats.only_mistakes", file=name, path=quoted(chosen[0].found.spelled)))
    others = [each for each in every if each not in chosen and (each.size > 1 or each.counted) and not each.are_tables]
    others.sort(key=lambda each: (-each.holds, -each.size))
    return _tables(chosen, others, name, vocabulary, is_asked_for=bool(wanted))


def table_of_records(records: Sequence[Record], name: str, vocabulary: Vocabulary, part: str = "") -> Table:
    return Table(name, frame_of_records([(range(1, len(records) + 1), records)], vocabulary), "record", part)


def _candidates(node: Any, name: str, vocabulary: Vocabulary) -> list[_Set]:
    return [_Set(each, vocabulary) for each in record_sets(node, RecordSet(), name, vocabulary) if each.records]


def _asked_for(wanted: str, every: list[_Set], document: Any, name: str, vocabulary: Vocabulary) -> list[_Set]:
    """The sets with this path, or under this key, or else in what it gives as a JMESPath expression."""
    import jmespath
    from jmespath.exceptions import JMESPathError

    found = [each for each in every if wanted in (each.found.spelled, *each.found.path[-1:])]
    found = found or [each for each in every if wanted in each.found.path]
    if not found:
        with contextlib.suppress(JMESPathError):
            found = _candidates(jmespath.search(wanted, document), name, vocabulary)
    if not found:
        paths = suggestion(wanted, (each.found.spelled for each in every))
        raise NotResults(Phrase("formats.no_table", file=name, path=wanted, suggestion=paths))
    return found


def _chosen(candidates: list[_Set]) -> list[_Set]:
    """Items before a summary of them, outer records before those inside them, and then the larger set."""
    counted = max(each.counted for each in candidates)

    def merit(each: _Set) -> tuple[int, int, bool, bool, int]:
        holds = each.holds
        if counted and not each.counted:
            # Fewer records than were counted are a selection, such as the mistakes. As many are the items themselves.
            is_all = each.size >= 0.8 * counted and holds > _Holds.FIGURES
            holds = max(holds, _Holds.HALF) if is_all else min(holds, _Holds.UNKNOWN)
        outer = (by_path.get(each.found.path[:depth]) for depth in range(len(each.found.path)))
        may_yield = each.holds == _Holds.RESULTS or EACH in each.found.path
        is_inner = may_yield and any(other and other.holds >= each.holds for other in outer)
        return each.flagged, holds, not is_inner, not each.is_named_like(_ONLY_WRONG), each.size

    by_path = {each.found.path: each for each in candidates}
    merits = {each: merit(each) for each in candidates}
    best = max(candidates, key=merits.__getitem__)
    beside = [each for each in candidates if each.stands_beside(best) and merits[each][:3] == merits[best][:3]]
    if best.holds < _Holds.COUNTS and not best.flagged and len({each.found.path[-1:] for each in beside}) > 1:
        return [each for each in beside if each.keys == best.keys]
    if any(each.is_named_like(_ONLY_RIGHT) for each in beside):
        return beside
    return [each for each in beside if each is best or not each.is_named_like(_ONLY_WRONG)]


def _tables(
    chosen: list[_Set], others: list[_Set], name: str, vocabulary: Vocabulary, is_asked_for: bool
) -> list[Table]:
    """A table for each system. The right and the wrong items of one are put together again."""
    systems: dict[tuple[str | int, ...], list[RecordSet]] = {}
    for each in chosen:
        is_a_half = each.is_named_like(_ONLY_RIGHT) or each.is_named_like(_ONLY_WRONG)
        systems.setdefault(each.found.path[:-1] if is_a_half else each.found.path, []).append(each.found)
    differing = [i for i in range(min(map(len, systems))) if len({path[i] for path in systems}) > 1]
    notes = () if is_asked_for else tuple(_notes(chosen, others, name, len(systems)))
    columns = {each: listing((column.name for column in each.columns), 8, 22) for each in others}
    listed = {each.found.spelled: f"({each.size:,}): {columns[each]}" for each in others}
    tables = []
    for path, sets in systems.items():
        records = [each.around | record if each.around else record for each in sets for record in each.records]
        keys = [str(step + 1 if isinstance(step := path[i], int) else step) for i in differing]
        # A key that the user calls a test set or a slice is no part of the system's name.
        own = [key for at, key in enumerate(keys, 1) if f"key_{at}" not in vocabulary.of_the_run]
        table = table_of_records(records, name, vocabulary, "/".join(own))
        for column, key in zip(KEY_COLUMNS, keys, strict=False):
            if column not in table.frame and not chosen[0].counted:
                table.frame[column] = constant(key, len(records))
        stated = sets[0].stated if len(systems) == 1 and EACH not in path else None
        tables.append(replace(table, notes=notes, others=listed, path=sets[0].spelled, stated=stated))
    return tables


def _notes(chosen: list[_Set], others: list[_Set], name: str, systems: int) -> Iterator[Note]:
    values = {"file": name, "path": listing((each.found.spelled for each in chosen), 4)}
    if others:
        yield Note("read.table", values | {"others": listing((each.found.spelled for each in others), 4)})
    if systems > 1 and not any(each.named("model") or each.found.around for each in chosen):
        is_doubtful = len({each.size for each in chosen}) > 1 or int in map(type, chosen[0].found.path)
        yield Note("read.side_by_side", values, warning=is_doubtful and not chosen[0].counted)
