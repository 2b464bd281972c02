"""The history folder. Records are only ever added, each whole or not at all, so that no lock is needed."""

import contextlib
import datetime as dt
import json
import os
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reportgen.errors import refusal, suggestion
from reportgen.history.record import FORMAT, FORMAT_VERSION, Record, checksum, content_of, run_of
from reportgen.model.notes import Note
from reportgen.model.runs import Run

REMOVED = "removed"


@dataclass(frozen=True)
class Stored:
    name: str
    order: tuple[dt.date, int, str, str]  # a later one corrects an earlier one of the same date
    checksum: str
    test_set: str
    run: Run


def read_folder(folder: Path) -> tuple[list[Stored], list[Note]]:
    """The records, oldest first, and a warning for each file that cannot be used."""
    if folder.exists() and not folder.is_dir():
        raise refusal("history.is_a_file", folder=folder)
    try:
        paths = (
            sorted(p for p in folder.iterdir() if p.suffix == ".json" and p.name[0] != ".") if folder.exists() else []
        )
    except OSError as error:
        raise refusal("history.unreadable", folder=folder, reason=error.strerror) from None
    stored, notes = [], []
    for path in paths:
        try:
            document = json.loads(path.read_bytes())
            if document["format"] != FORMAT:
                continue
            if document["format_version"] > FORMAT_VERSION:
                notes.append(Note("read.record_newer", {"file": str(path)}, warning=True))
                continue
            record = Record.model_validate(document)
            if record.checksum != checksum(document["run"]):
                raise ValueError("changed since it was written")
            order = (record.run.date, record.revision, record.recorded_at, path.stem)
            stored.append(Stored(path.stem, order, record.checksum, record.run.test_set, run_of(record.run)))
        except (OSError, ValueError, KeyError, IndexError, TypeError, RecursionError):
            notes.append(Note("read.record_damaged", {"file": str(path)}, warning=True))
    return sorted(stored, key=lambda each: each.order), notes


def with_recorded_note(run: Run, stored: Sequence[Stored]) -> Run:
    """Building a run again without --note, as every build of a growing log does, keeps the note that it had."""
    names = {system.name for system in run.systems}
    same = (each.run for each in reversed(stored) if each.run.date == run.date)
    notes = (each.remarks[run.date] for each in same if {system.name for system in each.systems} == names)
    return run if run.remarks.get(run.date) else replace(run, remarks={run.date: next(notes, "")})


def record(folder: Path, run: Run, stored: Sequence[Stored]) -> Path | None:
    """Add the run, unless the history already says just this. Raises OSError."""
    content = content_of(run)
    digest = checksum(content.stored())
    same_day = [each for each in stored if each.run.date == run.date]
    of_set = (each for each in same_day if each.run.test_set_name == run.test_set_name)
    standing = {system.name: each.checksum for each in of_set for system in each.run.systems}
    if all(standing.get(system.name) == digest for system in run.systems):
        return None
    revision = 1 + max((each.order[1] for each in same_day), default=0)
    now = dt.datetime.now(dt.UTC).isoformat(timespec="microseconds")
    document = Record(
        format_version=content.format_version, recorded_at=now, revision=revision, checksum=digest, run=content
    )
    stored_form = document.model_dump(mode="json", exclude={"run"}) | {"run": content.stored()}
    folder.mkdir(parents=True, exist_ok=True)
    # The name carries the content's hash, so two builds at once meet on a name only if they recorded the same.
    while (path := folder / f"{run.date}-{revision}-{digest[:8]}.json").exists():
        if any(each.name == path.stem for each in read_folder(folder)[0]):
            return None
        revision += 1  # a damaged file has the name, and is left as it is
    draft = folder / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(json.dumps(stored_form, ensure_ascii=False, separators=(",", ":")) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path


def record_all(folder: Path, runs: Sequence[Run], stored: Sequence[Stored]) -> list[Path]:
    """All of them, or none. Raises OSError."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    written: list[Path] = []
    try:
        for run in runs:
            if path := record(folder, run, stored):
                written.append(path)
    except BaseException:
        with contextlib.suppress(OSError):
            for path in written:
                path.unlink()
            for path in made:
                path.rmdir()
        raise
    return written


def remove(folder: Path, name: str) -> Path:
    """Take a record out of use. It is moved, not deleted, so that a mistake can be undone."""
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
