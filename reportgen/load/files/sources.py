"""Reading every file that was found, and telling results from what only lies beside them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from reportgen.errors import InputError, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.formats.files import read_file
from reportgen.load.roles.profiles import labels_in
from reportgen.load.roles.vocabulary import Vocabulary, name_key
from reportgen.load.rows.shapes import Piece
from reportgen.load.rows.tables_by_set import References, piece_by_set
from reportgen.load.table import NotResults, Source, Summary, Table
from reportgen.load.tools import lm_eval, speech
from reportgen.model.notes import SourceFile
from reportgen.model.runs import System
from reportgen.options.settings import InputOptions


@dataclass
class Input:
    """What the files have yielded so far."""

    settings: InputOptions
    tables: list[Table] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    files: list[tuple[Path, SourceFile]] = field(default_factory=list)  # each with the path of its tables' source
    passed_over: list[tuple[str, Table | None, NotResults]] = field(default_factory=list)
    unread: list[System] = field(default_factory=list)

    def read(self, sources: Sequence[Source], progress: Callable[[str], None]) -> None:
        """Bytes to tables."""
        is_suite, vocabulary = lm_eval.is_suite([source.path for source in sources]), Vocabulary(self.settings)
        for source in sources:
            progress(readable(source.path))
            with self._unless_left_out(source):
                try:
                    tables, file = read_file(source.path, self.settings, vocabulary)
                except NotResults as error:
                    if not source.trail and not isinstance(error, Summary):
                        raise
                    self.passed_over.append((readable(source.path), None, error))
                    continue
                own = speech.folder_of(source) if tables[0].tool == speech.WHISPER else source
                tables = [*map(lm_eval.with_one_filter, tables)] if is_suite else tables
                self.tables += (replace(each, source=own) for each in tables)
                self.files.append((own.path, file))
        self.tables = speech.with_recordings_joined(self.tables)

    def take(self, references: References) -> None:
        """Tables to rows of answers."""
        for source, tables in groupby(self.tables, lambda table: table.source):
            with self._unless_left_out(source):
                self._take(list(tables), references)
        self._pass_over_guesses()
        taken = {piece.table.source.path for piece in self.pieces}
        self.files = [(path, file) for path, file in self.files if path in taken]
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

    def _take(self, tables: Sequence[Table], references: References) -> None:
        pieces, refusals = [], []
        for table in (table for table in tables if len(tables) == 1 or not references.holds(table)):
            try:
                pieces.append(piece_by_set(table, references, self.settings))
            except NotResults as error:
                refusals.append((table.title, table, error))
        if refusals and not pieces and not tables[0].source.trail:
            raise refusals[0][2]
        self.pieces += pieces
        self.passed_over += refusals

    def _pass_over_guesses(self) -> None:
        """Beside results under known names, a file of checks with a column `pass` is no system."""
        if all(piece.columns.is_guessed for piece in self.pieces):
            return
        guessed = {piece.table.title for piece in self.pieces if piece.table.source.trail and piece.columns.is_guessed}
        self.pieces = [piece for piece in self.pieces if piece.table.title not in guessed]
        for table in (table for table in self.tables if table.title in guessed):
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
        only_lists_labels = len(table.frame.columns) == 1 and table.frame.iloc[:, 0].is_unique
        if is_summary or only_lists_labels:
            return False
        labels = {label for piece in self.pieces if "truth" in piece.rows for label in labels_in(piece.rows["truth"])}
        values = (labels_in(column) for _, column in table.frame.items())
        return any(len(each & labels) > len(each) / 2 for each in values)
