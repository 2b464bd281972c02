"""Hidden files that are written aside and then renamed, and what a killed build left of them."""

import contextlib
import math
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

_ABANDONED_AFTER_SECONDS, _TRIES = 3600, 10


@contextlib.contextmanager
def drafting_in(folder: Path, pattern: str) -> Iterator[None]:
    """Removes the folder's earlier drafts, but not those of another build that is still writing there.

    Each writer shares a lock on the folder, which ends with its process. Without locks, only a draft's age tells.
    """
    with contextlib.ExitStack() as held:
        handle = None
        with contextlib.suppress(OSError):  # Windows opens no folder
            handle = os.open(folder, os.O_RDONLY)
            held.callback(os.close, handle)
        is_alone = _lock(handle, alone=True)
        _remove(folder, pattern, before=math.inf if is_alone else time.time() - _ABANDONED_AFTER_SECONDS)
        for _ in range(_TRIES):  # not for ever, as the user's own job may have locked the folder
            if handle is None or _lock(handle, alone=False):
                break
            time.sleep(0.02)
        yield


def _lock(handle: int | None, alone: bool) -> bool:
    if handle is None or sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(handle, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _remove(folder: Path, pattern: str, before: float) -> None:
    for draft in folder.glob(pattern):
        with contextlib.suppress(OSError):
            if draft.stat().st_mtime >= before:
                continue
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()
