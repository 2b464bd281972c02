"""The stage itself: every input, read and stacked into one `Answers`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.errors import InputError, listing, path_listing
from reportgen.load.columns import result_columns
from reportgen.load.find import Source, distinguishing_names, find_sources
from reportgen.load.formats.files import read_file
from reportgen.load.formats.frames import read_frame
from reportgen.load.names import Vocabulary, name_key
from reportgen.load.reference import Reference, reference_of
from reportgen.load.shapes import Piece, piece_of
from reportgen.load.systems import NAME_COLUMNS, name_systems
from reportgen.load.table import NotResults, Table
from reportgen.model.categorical import categories, constant, frequencies, is_blank, stack
from reportgen.model.notes import Note, SourceFile
from reportgen.model.runs import Answers
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions

FRAME_NAME = "data"
_NAMES_NO_MODEL = (
    "result", "results", "prediction", "predictions", "pred", "preds", "output", "outputs", "out", "data",
    "eval", "evaluation", "test", "hyp", "text", "answers", "responses", "metrics", "scores", "sheet1", "결과",
    "예측", "출력",
)  # fmt: skip


def load(settings: InputOptions, frame: pd.DataFrame | None, progress: Callable[[str], None]) -> Answers:
    vocabulary = Vocabulary(settings)
    files: list[SourceFile] = []
    references: list[Reference] = []
    for role, path in (("truth", settings.truth_file), ("script", settings.script_file)):
        if path:
            tables, file = read_file(path, settings, vocabulary)
            references.append(reference_of(tables, settings, vocabulary, role))
            files.append(file)

    if frame is None:
        sources, skipped = find_sources(settings)
        pieces, passed_over = _read_sources(sources, references, settings, vocabulary, files, progress)
        skipped += passed_over
    else:
        table, skipped = read_frame(frame, FRAME_NAME), []
        piece = piece_of(table, result_columns(table, settings, vocabulary), references, settings)
        pieces = [(Source(Path(FRAME_NAME)), piece)]

    rows = stack(_named(pieces, settings))
    places = tuple(f"{piece.table.title}, {piece.table.unit}" for _, piece in pieces)
    index, systems, date_notes = name_systems(
        rows, settings, lambda at: f"{places[rows['source'].iat[at]]} {rows['line'].iat[at]}"
    )
    rows = rows.drop(columns=list(NAME_COLUMNS), errors="ignore").assign(system=index)

    columns: dict[str, tuple[str, ...]] = {}
    for _, piece in pieces:
        columns |= {r: tuple(dict.fromkeys(columns.get(r, ()) + names)) for r, names in piece.taken.items() if names}
    notes = [note for table in (*(r.table for r in references), *(p.table for _, p in pieces)) for note in table.notes]
    notes = [note for number, note in enumerate(notes) if note not in notes[:number]] + date_notes
    if skipped:
        notes.append(Note("read.skipped", {"n": len(skipped), "files": path_listing(skipped)}))
    expected = references[0].ids if references else None
    return Answers(
        _task([piece for _, piece in pieces], settings),
        rows,
        systems,
        places,
        tuple(files),
        columns,
        tuple(notes),
        expected,
    )


def _task(pieces: Sequence[Piece], settings: InputOptions) -> str:
    """Systems are compared by one rule, so if one table has only marks, all are taken by their marks."""
    marked = next((piece for piece in pieces if piece.marked), None)
    if marked is None:
        return settings.task
    if unmarked := next((piece for piece in pieces if "mark" not in piece.rows), None):
        raise InputError(
            f"{marked.table.title} marks items right or wrong, and {unmarked.table.title} has no such column, "
            "so they cannot be compared. Report them apart, or give both a column named correct."
        )
    return "marks"


def _read_sources(
    sources: Sequence[Source],
    references: Sequence[Reference],
    settings: InputOptions,
    vocabulary: Vocabulary,
    files: list[SourceFile],
    progress: Callable[[str], None],
) -> tuple[list[tuple[Source, Piece]], list[str]]:
    pieces: list[tuple[Source, Piece]] = []
    doubtful: list[tuple[str, Table | None, NotResults]] = []
    for source in sources:
        progress(str(source.path))
        pieces_before = len(pieces)
        try:
            tables, file = read_file(source.path, settings, vocabulary)
        except NotResults as error:
            doubtful.append((str(source.path), None, error))
            tables = []
        for table in tables:
            if any(table.title == reference.table.title for reference in references) and len(tables) > 1:
                continue
            try:
                columns = result_columns(table, settings, vocabulary)
            except NotResults as error:
                doubtful.append((table.title, table, error))
            else:
                pieces.append((source, piece_of(table, columns, references, settings)))
        if len(pieces) > pieces_before:
            files.append(file)
        elif not source.in_folder:
            raise doubtful[-max(len(tables), 1)][2]
    if not pieces:
        raise doubtful[0][2]
    for _, unread, refusal in doubtful:
        if unread is not None and _holds_labels(unread, [piece for _, piece in pieces]):
            raise refusal
    return pieces, [title for title, _, _ in doubtful]


def _holds_labels(table: Table, pieces: Sequence[Piece]) -> bool:
    """A table with a column of the truth's labels is results under names that we do not know, not something else."""
    labels = {
        label_key(value) for piece in pieces if "truth" in piece.rows for value in categories(piece.rows["truth"])
    }
    values = ({label_key(value) for value in categories(column)} - {""} for _, column in table.frame.items())
    return any(len(each & labels) > len(each) / 2 for each in values)


def _named(pieces: Sequence[tuple[Source, Piece]], settings: InputOptions) -> list[pd.DataFrame]:
    """Give each piece its model and prompt: from the layout, else its own columns, else the flags, else its path."""

    def lacks(source: Source, piece: Piece, role: str) -> bool:
        return role not in source.names and (role not in piece.rows or bool(is_blank(piece.rows[role]).all()))

    nameless = {role: [i for i, each in enumerate(pieces) if lacks(*each, role)] for role in ("model", "prompt")}
    paths = [(pieces[i][0].path, pieces[i][1].table.part) for i in nameless["model"]]
    from_path = dict(zip(nameless["model"], distinguishing_names(paths) if paths else [], strict=True))
    for role, name in (("model", settings.model_name), ("prompt", settings.prompt_name)):
        if name and not nameless[role]:
            _refuse_unused_name(role, name, pieces)
    frames = []
    for number, (source, piece) in enumerate(pieces):
        names = dict(source.names)
        if number in from_path:
            names["model"] = settings.model_name or from_path[number]
            vague = name_key(from_path[number]).rstrip("0123456789") in _NAMES_NO_MODEL
            if settings.history and not settings.model_name and vague:
                raise InputError(
                    f"{piece.table.title} names no model, so in the history next month's model would take its place. "
                    "Name the model with --model-name."
                )
        if number in nameless["prompt"]:
            names["prompt"] = settings.prompt_name
        size = len(piece.rows)
        named = {role: constant(name, size) for role, name in names.items()}
        frames.append(piece.rows.assign(source=np.full(size, number, np.int16), **named))
    return frames


def _refuse_unused_name(role: str, name: str, pieces: Sequence[tuple[Source, Piece]]) -> None:
    """Ignoring the flag would record a new model under the name of an old one."""
    own = ([source.names[role]] if role in source.names else frequencies(piece.rows[role]) for source, piece in pieces)
    names = dict.fromkeys(each for names in own for each in names)
    if {label_key(each) for each in names} != {label_key(name)}:
        raise InputError(
            f"--{role}-name {name} is for input that names no {role}, and this input names {listing(names)}. "
            "Leave it out, or correct the name in the input."
        )
