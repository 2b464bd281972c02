"""The history folder. Records are only ever added, each whole or not at all, so that no lock is needed."""

import contextlib
import datetime as dt
import json
import os
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reportgen.drafts import drafting_in
from reportgen.errors import refusal, suggestion
from reportgen.history.record import FORMAT, FORMAT_VERSION, Content, Record, checksum, content_of, run_of
from reportgen.model.notes import Note
from reportgen.model.runs import Run

REMOVED = "removed"
_DRAFTS = "." + "[0-9a-f]" * 32 + ".tmp"


@dataclass(frozen=True)
class Stored:
    """A record as it was read from the folder."""

    name: str
    revision: int  # among the runs of one date, a higher one corrects a lower one
    recorded_at: str
    test_set: str
    run: Run


def read_folder(folder: Path) -> tuple[list[Stored], list[Note]]:
    """The records, oldest first, and a warning for each file that cannot be used."""
    stored, notes = [], []
    for path in _json_files(folder):
        try:
            document = json.loads(path.read_bytes())
            if document["format"] != FORMAT:
                continue
            if document["format_version"] > FORMAT_VERSION:
                notes.append(Note("read.record_newer", {"file": str(path)}, warning=True, caveat="caveat.record_newer"))
            else:
                stored.append(_checked(document, path.stem))
        except (OSError, ValueError, KeyError, IndexError, TypeError, RecursionError):
            notes.append(Note("read.record_damaged", {"file": str(path)}, warning=True, caveat="caveat.record_damaged"))
    stored.sort(key=lambda each: (each.run.date, each.revision, each.recorded_at, each.name))
    return stored, notes


def dates_of_unreadable(notes: Sequence[Note]) -> tuple[dt.date, ...]:
    """The dates that the names of the files in `read_folder`'s warnings begin with. Any other file is no record."""
    dates = []
    for note in notes:
        with contextlib.suppress(ValueError):
            dates.append(dt.date.fromisoformat(Path(note.values["file"]).name[:10]))
    return tuple(dates)


def _json_files(folder: Path) -> list[Path]:
    """The files that may be records. A folder that does not exist yet has none."""
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise refusal("history.is_a_file", folder=folder)
    try:
        return sorted(path for path in folder.iterdir() if path.suffix == ".json" and not path.name.startswith("."))
    except OSError as error:
        raise refusal("history.unreadable", folder=folder, reason=error.strerror) from None


def _checked(document: Any, name: str) -> Stored:
    """The record in a parsed file. Raises ValueError, among others, if it is damaged."""
    found = Record.model_validate(document)
    if found.checksum != checksum(document["run"]):
        raise ValueError("changed since it was written")
    return Stored(name, found.revision, found.recorded_at, found.run.test_set, run_of(found.run))


def with_recorded_note(run: Run, stored: Sequence[Stored]) -> Run:
    """The run with its own --note, or else with that of the last record of the same date and systems.

    Every build of a growing log builds its earlier runs again, and they must not lose their notes.
    """
    if run.remarks.get(run.date):
        return run
    names = {system.name for system in run.systems}
    for recorded in (each.run for each in reversed(stored)):
        if recorded.date == run.date and {system.name for system in recorded.systems} == names:
            return replace(run, remarks={run.date: recorded.remarks[run.date]})
    return replace(run, remarks={run.date: ""})


def record(folder: Path, run: Run, stored: Sequence[Stored]) -> Path | None:
    """Add the run and return its file, or None if the history already says just this. Raises OSError."""
    content = content_of(run)
    digest = checksum(content.model_dump(mode="json"))
    same_day = [each for each in stored if each.run.date == run.date]
    if _is_the_latest_record(run, content, same_day):
        return None
    revision = 1 + max((each.revision for each in same_day), default=0)
    now = dt.datetime.now(dt.UTC).isoformat(timespec="microseconds")
    document = Record(recorded_at=now, revision=revision, checksum=digest, run=content)
    folder.mkdir(parents=True, exist_ok=True)
    # The name carries the content's hash, so two builds at once meet on a name only if they recorded the same.
    while (path := folder / f"{run.date}-{revision}-{digest[:8]}.json").exists():
        if any(each.name == path.stem for each in read_folder(folder)[0]):
            return None
        revision += 1  # a damaged file has the name, and is left as it is
    _write_whole(path, document.model_dump(mode="json"))
    return path


def _is_the_latest_record(run: Run, content: Content, same_day: Sequence[Stored]) -> bool:
    """Whether, for each of the run's systems, the day's last record on this test set has this content."""
    of_set = [each for each in same_day if each.run.test_set_name == run.test_set_name]
    latest = {system.name: each.name for each in of_set for system in each.run.systems}
    names = {latest.get(system.name) for system in run.systems}
    same = (replace(each.run, ranked_by=run.ranked_by) for each in of_set if names == {each.name})
    return any(content_of(each) == content for each in same)


def _write_whole(path: Path, document: Any) -> None:
    """Write the JSON aside and then rename it, so that a kill never leaves half a record."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def record_all(folder: Path, runs: Sequence[Run], stored: Sequence[Stored]) -> list[Path]:
    """Add all of the runs or none of them, and return the new files. Raises OSError."""
    new_folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with drafting_in(folder, _DRAFTS):
            for run in runs:
                if path := record(folder, run, stored):
                    written.append(path)
    except BaseException:
        with contextlib.suppress(OSError):
            for path in written:
                path.unlink()
            for path in new_folders:
                path.rmdir()
        raise
    return written


def remove(folder: Path, name: str) -> Path:
    """Take a record out of use and return its new path. It is only moved, so that a mistake can be undone."""
    paths = {path.stem: path for path in folder.glob("*.json")}
    path = paths.get(Path(name).name.removesuffix(".json"))
    if path is None:
        raise refusal("history.no_such_run", folder=folder, name=name, suggestion=suggestion(name, sorted(paths)))
    target = folder / REMOVED / path.name
    if target.exists():
        target = target.with_stem(f"{path.stem}-{uuid.uuid4().hex[:6]}")
    try:
        target.parent.mkdir(exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise refusal("history.cannot_move", path=path, reason=error.strerror) from None
