"""Reading every file that was found, and telling results from what only lies beside them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from reportgen.errors import InputError, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.files.find import Source
from reportgen.load.formats.files import read_file
from reportgen.load.roles.profiles import labels_in
from reportgen.load.roles.vocabulary import Vocabulary, name_key
from reportgen.load.rows.shapes import Piece
from reportgen.load.rows.tables_by_set import References, piece_by_set
from reportgen.load.table import NotResults, Summary, Table
from reportgen.load.tools import lm_eval
from reportgen.load.tools.speech import WHISPER, as_one_table
from reportgen.model.categorical import categories
from reportgen.model.notes import SourceFile
from reportgen.model.runs import System
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions


@dataclass
class Input:
    """What the files have yielded so far."""

    settings: InputOptions
    tables: list[tuple[Source, list[Table], list[SourceFile]]] = field(default_factory=list)
    pieces: list[tuple[Source, Piece]] = field(default_factory=list)
    files: list[SourceFile] = field(default_factory=list)
    passed_over: list[tuple[str, Table | None, NotResults]] = field(default_factory=list)
    unread: list[System] = field(default_factory=list)

    def read(self, sources: Sequence[Source], progress: Callable[[str], None]) -> None:
        """Bytes to tables."""
        recordings: dict[Path, tuple[Source, list[Table], list[SourceFile]]] = {}
        is_suite, vocabulary = lm_eval.is_suite([source.path for source in sources]), Vocabulary(self.settings)
        for source in sources:
            progress(readable(source.path))
            with self._unless_left_out(source):
                try:
                    tables, file = read_file(source.path, self.settings, vocabulary)
                except NotResults as error:
                    if not source.in_folder and not isinstance(error, Summary):
                        raise
                    self.passed_over.append((readable(source.path), None, error))
                    continue
                if tables[0].tool == WHISPER:
                    _, of_folder, files = recordings.setdefault(source.path.parent, (source, [], []))
                    of_folder += tables
                    files.append(file)
                else:
                    self.tables.append(
                        (source, [*map(lm_eval.with_one_filter, tables)] if is_suite else tables, [file])
                    )
        for folder, (source, tables, files) in recordings.items():
            own = replace(source, path=folder.absolute(), trail=source.trail[:-1] or source.trail)
            self.tables.append((own, [as_one_table(tables, readable(folder))], files))

    def take(self, references: References) -> None:
        """Tables to rows of answers."""
        for source, tables, _ in self.tables:
            with self._unless_left_out(source):
                self._take(source, tables, references)
        self._pass_over_guesses()
        taken = {source.path for source, _ in self.pieces}
        self.files = [file for source, _, files in self.tables if source.path in taken for file in files]
        if not self.pieces:
            if not self.passed_over:
                raise refusal("files.all_left_out")
            # The largest table is the likeliest to hold the results.
            raise max(self.passed_over, key=lambda each: 0 if each[1] is None else len(each[1].frame))[2]
        for _, table, error in self.passed_over:
            if table is not None and not isinstance(error, Summary) and self._holds_labels(table):
                raise error

    @contextmanager
    def _unless_left_out(self, source: Source) -> Iterator[None]:
        try:
            yield
        except InputError:
            if not (system := self._left_out(source)):
                raise
            self.unread.append(system)

    def _take(self, source: Source, tables: Sequence[Table], references: References) -> None:
        pieces, refusals, test_set = [], [], source.names.get("test_set", "")
        for table in (table for table in tables if len(tables) == 1 or not references.holds(table)):
            try:
                pieces.append((source, piece_by_set(table, test_set, references, self.settings)))
            except NotResults as error:
                refusals.append((table.title, table, error))
        if refusals and not pieces and not source.in_folder:
            raise refusals[0][2]
        self.pieces += pieces
        self.passed_over += refusals

    def _pass_over_guesses(self) -> None:
        """Beside results under known names, a file of checks with a column `pass` is no system."""
        if all(piece.is_guessed for _, piece in self.pieces):
            return
        guessed = {piece.table.title for source, piece in self.pieces if source.in_folder and piece.is_guessed}
        self.pieces = [(source, piece) for source, piece in self.pieces if piece.table.title not in guessed]
        for table in (table for _, tables, _ in self.tables for table in tables if table.title in guessed):
            error = NotResults(Phrase("unrecognised.named_otherwise", table=table.title))
            self.passed_over.append((table.title, table, error))

    def _left_out(self, source: Source) -> System | None:
        """The system that a file's path names, if the user has left it out."""
        if "model" in source.names:
            system = System(source.names["model"], source.names.get("prompt", ""))
            wanted = not self.settings.only or any(map(system.matches, self.settings.only))
            return None if wanted and not any(map(system.matches, self.settings.exclude)) else system
        stem, folder = readable(source.path.stem), readable(source.path.parent.name)
        systems = (System(stem), System(folder), System(f"{folder}/{stem}"))
        return next((system for system in systems if any(map(system.matches, self.settings.exclude))), None)

    def _holds_labels(self, table: Table) -> bool:
        """A table with a column of the truth's labels is results under names that we do not know."""
        is_summary = len(table.frame) < 2 and "id" not in map(name_key, table.frame.columns)
        if is_summary or _only_lists_labels(table):
            return False
        columns = (piece.rows["truth"] for _, piece in self.pieces if "truth" in piece.rows)
        labels = {label_key(value) for column in columns for value in categories(column)}
        values = (labels_in(column) for _, column in table.frame.items())
        return any(len(each & labels) > len(each) / 2 for each in values)


def _only_lists_labels(table: Table) -> bool:
    """As a summary's "labels": ["error", "ok"] does."""
    return len(table.frame.columns) == 1 and table.frame.iloc[:, 0].is_unique
