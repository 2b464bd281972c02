"""From the arguments to an exit status. Nothing heavy is imported until a command runs, so --help is instant."""

import contextlib
import gc
import sys
from collections.abc import Sequence

from reportgen.cli.arguments import parser, with_values_attached
from reportgen.errors import InputError, printable, system_faults_explained


def run() -> int:
    """As a whole process. Imports and page layout make millions of objects and free few, so collecting is waste."""
    gc.disable()
    status = main()
    gc.freeze()  # spares the collection at exit too
    return status


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(parser().parse_args(with_values_attached(sys.argv[1:] if argv is None else argv)))
    try:
        from reportgen.cli import commands

        with system_faults_explained():
            status: int = getattr(commands, options.pop("command"))(options)
        return status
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


def _stop(message: str, status: int) -> int:
    print(f"reportgen: {printable(message)}", file=sys.stderr)
    return status
