"""From the arguments to an exit status. Nothing heavy is imported until a command runs, so --help is instant."""

import gc
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from reportgen.cli.arguments import parser, with_values_attached, without_single_quotes
from reportgen.cli.wrong_call import WrongCall, typed_value
from reportgen.errors import InputError, printable, system_faults_explained
from reportgen.export.typesetter import standing_by
from reportgen.language.korean import locale_is_korean
from reportgen.language.messages import Phrase
from reportgen.options.settings_file import language_in


def run() -> int:
    """As a whole process. Imports and page layout make millions of objects and free few, so collecting is waste."""
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and no matrix here is large
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # so that numpy can have what Arrow frees
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows would use its local code page
    with standing_by() if sys.argv[1:2] in (["build"], ["demo"]) else nullcontext():
        status = main(without_single_quotes(sys.argv[1:]) if sys.platform == "win32" else None)
    gc.freeze()  # spares the collection at exit too
    return status


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    options = _options(with_values_attached(arguments))
    try:
        with system_faults_explained():
            return _command(options.pop("command"), dict(options))
    except InputError as error:
        return _stop(error.worded(_language(options)), 2)
    except MemoryError:
        return _stop(Phrase("command.no_memory").worded(_language(options)), 2)
    except KeyboardInterrupt:
        return _stop(Phrase("command.interrupted").worded(_language(options)), 130)


def _options(arguments: Sequence[str]) -> dict[str, Any]:
    """The parsed command line. A wrong one ends the process with status 2, as argparse has it."""
    try:
        root = parser(is_brief="-h" in arguments)
        options = vars(root.parse_args(arguments))
        if options["command"] is None:
            raise WrongCall(root, Phrase("call.no_command"))
        return options
    except WrongCall as call:
        typed = {"lang": typed_value(arguments, "--lang"), "config": typed_value(arguments, "--config")}
        call.exit(_language(typed))


def _command(name: str, options: dict[str, Any]) -> int:
    from reportgen.cli import commands

    command: Callable[[dict[str, Any]], int] = getattr(commands, name)
    return command(options)


def _language(options: Mapping[str, Any]) -> str:
    """The language of a refusal: that of --lang, else of the settings file, else of the locale."""
    code = (options.get("lang") or "").lower() or language_in(options.get("config"))
    wants_korean = code == "ko" if code else locale_is_korean()
    return "ko" if wants_korean else "en"


def _stop(message: str, status: int) -> int:
    print(f"reportgen: {printable(message)}", file=sys.stderr)
    return status
