"""Which test set each row is of, and each set's own truth file."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from reportgen.errors import clip, over_limit, refusal
from reportgen.language.messages import Phrase
from reportgen.load.files.find import TEST_SET
from reportgen.load.formats.files import read_file
from reportgen.load.roles.choice import result_columns
from reportgen.load.roles.columns import as_meant, column_named, required_column
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.rows.reference import Reference, reference_of, reference_table
from reportgen.load.rows.shapes import Piece, piece_of
from reportgen.load.table import Table
from reportgen.load.tools import inspect_log, lm_eval
from reportgen.model.categorical import constant, is_blank, one_spelling, stack
from reportgen.model.notes import SourceFile
from reportgen.model.spelling import name_spelling
from reportgen.options.settings import InputOptions, Limits


class References:
    """The truth file and the script file. Each can be one per test set, or have a column for the set."""

    def __init__(self, settings: InputOptions) -> None:
        self._settings, self._vocabulary = settings, Vocabulary(settings)
        given = (("truth", settings.truth_file), ("script", settings.script_file))
        self._paths = {role: path for role, path in given if path}
        self._tables: dict[Path, list[Table]] = {}
        self.files: list[SourceFile] = []
        self.by_set: dict[str, list[Reference]] = {}
        for path in self._paths.values():
            if TEST_SET not in str(path):
                self._read(path)

    def holds(self, table: Table) -> bool:
        """As a sheet of a workbook that also has the results."""
        files = ((role, self._tables[path]) for role, path in self._paths.items() if path in self._tables)
        own = (reference_table(tables, self._settings, self._vocabulary, role)[0] for role, tables in files)
        return any(table.title == each.title for each in own)

    def of(self, test_set: str) -> list[Reference]:
        key = name_spelling(test_set)
        if key not in self.by_set:
            self.by_set[key] = [self._reference(role, path, test_set) for role, path in self._paths.items()]
        return self.by_set[key]

    def _read(self, path: Path) -> list[Table]:
        if path not in self._tables:
            self._tables[path], file = read_file(path, replace(self._settings, sheet=(), table=""), self._vocabulary)
            self.files.append(file)
        return self._tables[path]

    def _reference(self, role: str, path: Path, test_set: str) -> Reference:
        if TEST_SET in str(path) and not test_set:
            raise refusal("test_sets.none_for_file", flag=f"--{role}-file")
        tables = self._read(Path(str(path).replace(TEST_SET, test_set)))
        if test_set:
            tables = [self._rows_of(test_set, table) for table in tables]
        return reference_of(tables, self._settings, self._vocabulary, role)

    def _rows_of(self, test_set: str, table: Table) -> Table:
        column = column_named(table, self._settings.test_set_column or "test_set")
        if column is None:
            return table
        parts = {name_spelling(name): part for name, part in _parts(table, column)}
        if name_spelling(test_set) not in parts:
            raise table.refusal("test_sets.no_rows", name=clip(test_set), column=column)
        return parts[name_spelling(test_set)]


def piece_by_set(table: Table, references: References, settings: InputOptions) -> Piece:
    """Ids belong to their test set, so each set is read as a table of its own."""
    table, settings, vocabulary = as_meant(table, settings)
    parts = {table.source.names.get("test_set", ""): table}
    if "" in parts and (column := _set_column(table, settings, vocabulary)):
        refuse_too_many_sets(table.frame[column].nunique(), settings.limits)
        parts = dict(_parts(table, column)) or parts
    columns = result_columns(next(iter(parts.values())), settings, vocabulary)
    pieces = {name: piece_of(part, columns, references.of(name), settings) for name, part in parts.items()}
    rows = [own.rows.assign(test_set=constant(name, len(own.rows))) for name, own in pieces.items() if name]
    first, *others = pieces.values()
    noted = first.table.noted(*(note for each in others for note in each.table.notes))
    return replace(first, table=noted, rows=stack(rows or [first.rows]))


def refuse_too_many_sets(count: int, limits: Limits) -> None:
    if count > limits.test_sets:
        excess = Phrase("limit.test_sets", count=count)
        raise over_limit(excess, "test_sets", limits.test_sets, Phrase("limit.check_sets"))


def _set_column(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> str:
    name = settings.test_set_column
    if table.tool == inspect_log.TOOL and name.lower() == "task":
        return "prompt"
    if name:
        if not column_named(table, name):
            result_columns(table, settings, vocabulary)  # what is no table of results is skipped as that
        return required_column(table, name, "--test-set")
    unasked = table.tool == lm_eval.TOOL and not settings.test_set and not settings.test_set_name
    return "task" if unasked and not is_blank(table.frame["task"]).any() else ""


def _parts(table: Table, column: str) -> Iterator[tuple[str, Table]]:
    names = one_spelling(table.frame[column])
    if (blank := is_blank(names)).any():
        raise refusal("test_sets.empty_name", place=table.place(int(blank.argmax())))
    roles = {role: name for role, name in table.roles.items() if name != column}
    for name, rows in table.frame.drop(columns=column).groupby(names, observed=True, sort=False):
        compact = pd.concat([each.cat.remove_unused_categories() for _, each in rows.items()], axis=1)
        yield name, replace(table, frame=compact, roles=roles)
