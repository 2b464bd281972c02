"""Hidden files that are written aside and then renamed, and what a killed build left of them."""

import contextlib
import math
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

_ABANDONED_AFTER_SECONDS = 3600


@contextlib.contextmanager
def drafting_in(folder: Path, pattern: str) -> Iterator[None]:
    """Removes the folder's earlier drafts, but not those of another build that is still writing there.

    Each writer shares a lock on the folder, which ends with its process. Without locks, only a draft's age tells.
    """
    _remove(folder, pattern, before=time.time() - _ABANDONED_AFTER_SECONDS)
    with contextlib.ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                lock = os.open(folder, os.O_RDONLY)
                held.callback(os.close, lock)
                with contextlib.suppress(BlockingIOError):
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    _remove(folder, pattern, before=math.inf)
                fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def _remove(folder: Path, pattern: str, before: float) -> None:
    for draft in folder.glob(pattern):
        with contextlib.suppress(OSError):
            if draft.stat().st_mtime >= before:
                continue
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()
