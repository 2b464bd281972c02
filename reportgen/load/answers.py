"""The stage itself: every input, read and stacked into one `Answers`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from reportgen.errors import InputError, path_listing, readable, refusal
from reportgen.load.files.corrections import read_corrections
from reportgen.load.files.find import TEST_SET, find_sources, reference_paths
from reportgen.load.files.model_names import Name, named, with_systems_of_many_items
from reportgen.load.files.sources import Input
from reportgen.load.files.system_index import NAME_COLUMNS, name_systems
from reportgen.load.formats.files import read_file
from reportgen.load.formats.typed import read_frame
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.rows.reference import unrun_items
from reportgen.load.rows.sentences import by_sentence
from reportgen.load.rows.shapes import Piece
from reportgen.load.rows.tables_by_set import References, refuse_too_many_sets
from reportgen.load.table import FRAME_NAME, Empty, Table
from reportgen.load.tools.logs import options_of_the_logs
from reportgen.model.categorical import constant, frequencies, is_blank, one_spelling, stack
from reportgen.model.notes import Note, Origin
from reportgen.model.runs import Answers
from reportgen.options.settings import InputOptions
from reportgen.options.spelling import as_flags


def load(
    settings: InputOptions, frame: pd.DataFrame | None, progress: Callable[[str], None], recorded: Collection[Name]
) -> Answers:
    """`recorded` are the names of the systems in the history."""
    reading, stated = Input(settings), {}
    sources, skipped = find_sources(settings) if frame is None else ([], [])
    if frame is None:
        reading.read(sources, progress)
        if stated := options_of_the_logs(reading.tables, settings):
            reading = Input(settings := replace(settings, **stated))
            reading.read(sources, progress)
    else:
        table = read_frame(frame, FRAME_NAME)
        reading.tables.append(by_sentence(table, settings, Vocabulary(settings)) if settings.task == "spans" else table)
    references = References(settings)
    reading.take(references)

    pieces = reading.pieces
    frames, naming_notes = named(pieces, settings, recorded)
    rows, origins = stack(frames), tuple(piece.table.origin for piece in pieces)
    rows, on_one_system = with_systems_of_many_items(rows, pieces[0], settings)
    rows = _with_sets_settled(rows, settings, origins)
    refuse_too_many_sets(rows["test_set"].nunique() if "test_set" in rows else 1, settings.limits)
    index, systems, date_notes = name_systems(
        rows, settings, lambda at: origins[rows["source"].iat[at]].place(rows["line"].iat[at])
    )
    rows = rows.drop(columns=list(NAME_COLUMNS), errors="ignore").assign(system=index)

    columns: dict[str, tuple[str, ...]] = {}
    for piece in pieces:
        columns |= {r: tuple(dict.fromkeys(columns.get(r, ()) + names)) for r, names in piece.taken.items() if names}
    tables = [each.table for of_set in references.by_set.values() for each in of_set]
    tables += (each.table for each in pieces)
    notes = [note for table in tables for note in table.notes]
    notes = [note for note in notes if note.key != "read.weighted_group" or not settings.declines("test_set")]
    notes = [note for number, note in enumerate(notes) if note not in notes[:number]]
    notes += naming_notes + on_one_system
    if stated.keys() - {"task"}:
        notes.append(Note("read.as_the_log", {"flag": as_flags(stated)}))
    if settings.table and not any(table.path for table in tables):
        notes.append(Note("read.table_unused", warning=True))
    notes += (*date_notes, *_pooled_tasks(tables), *_skipped_notes(skipped, reading))
    corrections, correction_files, correction_notes = read_corrections(settings.corrections, settings)
    notes += correction_notes
    task, headlines = _task(pieces, settings), {piece.table.headline for piece in pieces}
    return Answers(
        task,
        rows,
        systems,
        origins,
        (*references.files, *(file for _, file in reading.files), *correction_files),
        columns,
        tuple(notes),
        opened=(*(source.path for source in sources), *reference_paths(settings), *settings.corrections),
        unrun=_unrun(references, rows),
        unread=tuple(reading.unread),
        corrections=corrections if settings.corrections else None,
        tools=frozenset(table.tool for table in tables if table.tool),
        scorer=next((table.scorer for table in tables if table.scorer and not settings.correct), ""),
        stated=stated,
        headline=headlines.pop() if task == "labels" and len(headlines) == 1 else "",
    )


def table_titled(title: str, settings: InputOptions, frame: pd.DataFrame | None) -> Table | None:
    """The table that a refusal is about, read again."""
    if frame is not None and title == FRAME_NAME:
        return read_frame(frame, FRAME_NAME)
    sources, _ = find_sources(settings) if frame is None else ([], [])
    paths = [*reference_paths(settings), *(source.path for source in sources)]
    for path in (path for path in paths if title.startswith(readable(path))):
        with suppress(InputError):
            tables, _ = read_file(path, settings, Vocabulary(settings))
            if found := next((table for table in tables if table.title == title), None):
                return found
    return None


def _unrun(references: References, rows: pd.DataFrame) -> pd.DataFrame | None:
    if "test_set" not in rows:
        return unrun_items(references.of(""), rows)
    parts = ((name, unrun_items(references.of(name), own)) for name, own in rows.groupby("test_set", observed=True))
    found = [part.assign(test_set=constant(name, len(part))) for name, part in parts if part is not None]
    return stack(found) if found else None


def _with_sets_settled(rows: pd.DataFrame, settings: InputOptions, origins: Sequence[Origin]) -> pd.DataFrame:
    """A tool's one task is simply the test set."""
    if "test_set" not in rows:
        return rows
    names = one_spelling(rows["test_set"])
    if len(frequencies(names).keys() - {""}) == 1 and not settings.test_set and TEST_SET not in settings.layout:
        return rows.drop(columns="test_set")
    if (blank := is_blank(names)).any():
        origin = origins[rows["source"].iat[int(blank.argmax())]]
        raise refusal("test_sets.unnamed", table=origin.title)
    return rows.assign(test_set=names)


def _skipped_notes(skipped: list[str], reading: Input) -> Iterator[Note]:
    """An empty file may be a run that crashed, so it gets a warning."""
    empty = [title for title, _, error in reading.passed_over if isinstance(error, Empty)]
    skipped = skipped + [title for title, _, _ in reading.passed_over if title not in empty]
    if skipped:
        yield Note("read.skipped", {"n": len(skipped), "files": path_listing(skipped)})
    if empty:
        yield Note("read.empty", {"n": len(empty), "files": path_listing(empty)}, warning=True)


def _pooled_tasks(tables: Sequence[Table]) -> Iterator[Note]:
    logged = (table.frame["task"] for table in tables if table.tool and "task" in table.frame)
    if len(tasks := {task for column in logged for task in frequencies(column)}) > 1:
        yield Note("read.tasks_pooled", {"n": len(tasks)}, warning=True, caveat="caveat.tasks_pooled")


def _task(pieces: Sequence[Piece], settings: InputOptions) -> str:
    """Systems are compared by one rule, so if one table has only marks, all are taken by their marks."""
    if settings.measure:
        return "measures"
    marked = next((piece for piece in pieces if piece.columns.marked), None)
    if marked is None:
        return settings.task
    if unmarked := next((piece for piece in pieces if "mark" not in piece.rows), None):
        raise refusal("columns.marks_in_one", marked=marked.table.title, unmarked=unmarked.table.title)
    return "marks"
