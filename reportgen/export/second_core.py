"""A second process. It imports the typesetting libraries while the input is read, and then sets the PDFs."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from reportgen.export.pango import require_pango

Result = TypeVar("Result")


class SecondCore:
    """Without a connection, or if the other process fails in any way, a job is done in this one."""

    def __init__(self, connection: Connection | None = None) -> None:
        self._connection = connection

    def begin(self, job: Callable[[], Result]) -> Callable[[], Result]:
        """Returns a function that waits for the result. One job at a time."""
        connection = self._connection
        if connection is None:
            return job
        try:
            connection.send(job)
        except OSError:
            return job

        def result() -> Result:
            try:
                succeeded, value = connection.recv()
            except (EOFError, OSError):
                return job()
            return value if succeeded else job()

        return result


@contextlib.contextmanager
def second_core() -> Iterator[SecondCore]:
    """For the command only: starting a process imports the main module again, which a user's script may not survive."""
    if (os.cpu_count() or 1) < 2:
        yield SecondCore()
        return
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    with contextlib.suppress(OSError):
        process.start()
    theirs.close()
    try:
        yield SecondCore(ours)
    finally:
        ours.close()
        if process.is_alive():
            process.join(0.05)  # time to tidy up, if it is idle
            process.terminate()
            process.join()


def _serve(connection: Connection) -> None:
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process answers Ctrl-C
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that temporary files are removed
    with contextlib.suppress(Exception):
        require_pango()
        importlib.import_module("reportgen.export.pdf")
    with contextlib.suppress(EOFError, OSError):
        while True:
            connection.send(_outcome(connection.recv()))
    gc.freeze()


def _outcome(job: Callable[[], Any]) -> tuple[bool, Any]:
    try:
        return True, job()
    except Exception:  # the first process repeats the job, and so gets the error with its traceback
        return False, None
