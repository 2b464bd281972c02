"""Files into the output folder: all of them, or none."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from reportgen.drafts import drafting_in
from reportgen.errors import InputError, refusal
from reportgen.language.messages import Phrase

_STAGING = ".reportgen-"


def check_folder(folder: Path) -> None:
    """Before the slow work, so that a mistyped path costs no time."""
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise refusal("output.is_a_file", path=existing, folder=folder)


def refuse_replacing(read: Sequence[Path], folder: Path, names: Iterable[str]) -> None:
    """Files are told apart by what they are, as one file can have several names."""
    for path in (folder / name for name in names if (folder / name).is_file()):
        if any(each.is_file() and each.samefile(path) for each in read):
            raise refusal("run.replaces_input", path=path)


def cannot_write(path: Path, error: OSError) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = Phrase("output.free_space")
    elif path.is_file():
        advice = Phrase("output.close_it")
    else:
        advice = Phrase("output.check_permissions")
    return refusal("output.cannot_write", path=path, reason=error.strerror, advice=advice)


@contextlib.contextmanager
def written(folder: Path, files: Mapping[str, bytes]) -> Iterator[None]:
    """Put the files in place, and take them back if that fails or the block does.

    Each is written aside and then renamed, so even a kill leaves every file whole.
    """
    target, cleanup = folder, contextlib.ExitStack()
    made = [path for path in (folder / "charts", folder, *folder.parents) if not os.path.lexists(path)]
    placed: list[tuple[Path, Path | None]] = []
    try:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            staging = cleanup.enter_context(_staging_in(folder))
            for number, (name, data) in enumerate(files.items()):
                target = folder / name
                _stage(staging / f"new-{number}", data)
                if target.exists():
                    shutil.copy2(target, staging / f"old-{number}")
            for number, name in enumerate(files):
                target, old = folder / name, staging / f"old-{number}"
                target.parent.mkdir(exist_ok=True)
                placed.append((target, old if old.exists() else None))
                (staging / f"new-{number}").replace(target)
        except OSError as error:
            raise cannot_write(target, error) from None
        yield
        made = []
    except BaseException:
        for path, earlier in placed:
            with contextlib.suppress(OSError):  # a locked file was never replaced
                if earlier:
                    earlier.replace(path)
                else:
                    path.unlink()
        raise
    finally:
        cleanup.close()
        for path in made:
            with contextlib.suppress(OSError):
                path.rmdir()


@contextlib.contextmanager
def _staging_in(folder: Path) -> Iterator[Path]:
    """Not mkdtemp's: on Windows that one is private, and files that are moved out of it stay so."""
    with drafting_in(folder, _STAGING + "[0-9a-f]" * 8):
        staging = folder / f"{_STAGING}{secrets.token_hex(4)}"
        staging.mkdir()
        try:
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _stage(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
