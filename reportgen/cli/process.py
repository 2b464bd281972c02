"""From the arguments to an exit status. Nothing heavy is imported until a command runs, so --help is instant."""

import contextlib
import gc
import sys
from collections.abc import Callable, Sequence
from typing import Any

from reportgen.cli.arguments import parser, with_values_attached
from reportgen.errors import InputError, printable, system_faults_explained


def run() -> int:
    """As a whole process. Imports and page layout make millions of objects and free few, so collecting is waste."""
    gc.disable()
    status = _exit_status(None, own_process=True)
    gc.freeze()  # spares the collection at exit too
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return _exit_status(argv, own_process=False)


def _exit_status(argv: Sequence[str] | None, own_process: bool) -> int:
    options = vars(parser().parse_args(with_values_attached(sys.argv[1:] if argv is None else argv)))
    try:
        with system_faults_explained():
            return _command(options.pop("command"), options, own_process)
    except InputError as error:
        return _stop(str(error), 2)
    except MemoryError:
        return _stop("There is not enough memory for this input. Split it, or close other programs.", 2)
    except KeyboardInterrupt:
        return _stop("Interrupted. Any earlier report is whole.", 130)
    except BrokenPipeError:  # as with `| head`
        with contextlib.suppress(OSError):
            sys.stdout.close()
        return 0


def _command(name: str, options: dict[str, Any], own_process: bool) -> int:
    from reportgen.export.second_core import SecondCore, second_core

    publishes = name in ("build", "demo")
    with second_core() if publishes and own_process else contextlib.nullcontext(SecondCore()) as other:
        from reportgen.cli import commands

        command: Callable[..., int] = getattr(commands, name)
        return command(options, other) if publishes else command(options)


def _stop(message: str, status: int) -> int:
    print(f"reportgen: {printable(message)}", file=sys.stderr)
    return status
