"""A second process for the PDFs.

Their libraries take as long to import as the input takes to analyse, and their pages as long as all other formats.
"""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TypeVar, cast

Result = TypeVar("Result")
_waiting: list["subprocess.Popen[bytes]"] = []


@contextlib.contextmanager
def standing_by() -> Iterator[None]:
    """Start it, for the first `typesetting` in the block."""
    # It imports from where this process does, and so not from the user's folder.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with contextlib.ExitStack() as started:
        with contextlib.suppress(OSError):  # the work is then done in this process
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment)
            _waiting.append(process)
            started.callback(process.wait)
            started.callback(process.terminate)
        yield


def typesetting(work: Callable[[], Result]) -> Callable[[], Result]:
    """Begin the work there, and return what waits for its result.

    Work that fails there is done here, and so raises its error where the user sees it.
    """
    if not _waiting:
        return work
    answer = ThreadPoolExecutor(1).submit(_exchange, _waiting.pop(), pickle.dumps(work))
    return lambda: cast(Result, pickle.loads(answer.result())) if answer.result() else work()


def _exchange(process: "subprocess.Popen[bytes]", work: bytes) -> bytes:
    """Its input stays open, so that it notices when this process is killed."""
    assert process.stdin
    assert process.stdout
    with contextlib.suppress(OSError):
        process.stdin.write(work)
        process.stdin.flush()
    answer = process.stdout.read()
    return b"" if process.wait() else answer


def _serve() -> None:
    gc.disable()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it still removes its temporary fonts
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    for module in ("reportgen.export.pdf", "reportgen.charts.render"):
        import_module(module)
    work = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    pickle.dump(work(), output)
    gc.freeze()


def _end_with_the_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGTERM)


if __name__ == "__main__":
    _serve()
