"""What each command does with its options. Each returns the exit status."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from reportgen import pipeline
from reportgen.advice import Call
from reportgen.cli import terminal
from reportgen.errors import quoted, readable, refusal
from reportgen.export.tables import csv_bytes
from reportgen.options import config
from reportgen.options.settings_file import DEFAULT_FILE
from reportgen.options.spelling import as_flags

Options = dict[str, Any]


def build(options: Options) -> int:
    return _publish(_evaluate("build", options, details=True), history_was_typed=options["history"] is not None)


def _evaluate(command: str, options: Options, details: bool) -> pipeline.Evaluation:
    call = _call(command, options)
    with terminal.progress() as progress:
        return pipeline.evaluate(*pipeline.prepare(options.pop("inputs") or None, options), progress, details, call)


def _call(command: str, options: Options) -> Call:
    """Spells the command as it was typed, with other options laid over its own."""
    start = ["reportgen", command, *(quoted(readable(path)) for path in options["inputs"])]
    typed = {name: value for name, value in options.items() if value is not None and name != "inputs"}
    return lambda more: " ".join([*start, as_flags({**typed, **more})])


def _publish(evaluation: pipeline.Evaluation, history_was_typed: bool = False) -> int:
    with terminal.progress() as progress:
        written = pipeline.publish(evaluation, progress, history_was_typed)
    terminal.show_notes(evaluation.analysis.notes, evaluation.language)
    terminal.show_ranking(evaluation.analysis, evaluation.settings, evaluation.language)
    terminal.show_notes(written, evaluation.language)
    return _gates(evaluation)


def metrics(options: Options) -> int:
    evaluation = _evaluate("metrics", options, details=False)
    terminal.show_notes(evaluation.analysis.notes, evaluation.language)
    _print(csv_bytes(evaluation.analysis.metrics))
    return _gates(evaluation)


def demo(options: Options) -> int:
    from reportgen.cli.demo import build_example

    with tempfile.TemporaryDirectory() as folder:
        return _publish(build_example(Path(folder), options))


def examples(options: Options) -> int:
    from reportgen.cli.examples import example_files

    files = {Path(options["folder"], name): text for name, text in example_files().items()}
    if existing := next((path for path in files if path.exists()), None):
        raise refusal("command.examples_exist", path=existing)
    Path(options["folder"]).mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
        terminal.say(str(path))
    return 0


def init(options: Options) -> int:
    from reportgen.cli.starter import starter_text

    call = _call("init", options)
    path = Path(options.pop("config") or DEFAULT_FILE)
    if path.exists():
        raise refusal("command.init_exists", path=path)
    given = {key: value for key, value in options.items() if value is not None}
    settings = config.resolve(given, use_file=False)
    if not settings.inputs:
        raise refusal("command.init_without_input")
    evaluation = pipeline.evaluate(settings, None, details=False, call=call)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_text(evaluation, settings, given.keys(), path.parent))
    except OSError as error:
        raise refusal("command.init_cannot_write", path=path, reason=error.strerror) from None
    terminal.show_notes(evaluation.analysis.notes, evaluation.language)
    terminal.say(evaluation.language.text("read.wrote", path=str(path)))
    return 0


def history(options: Options) -> int:
    from reportgen.cli.run_list import run_list
    from reportgen.history.store import read_folder, remove
    from reportgen.language.messages import Language

    action, name = options.pop("action"), options.pop("name")
    folder = config.resolve(options).history
    if folder is None:
        raise refusal("command.no_history")
    if not folder.is_dir():
        raise refusal("command.no_history_folder", folder=folder)
    if (action == "remove") != bool(name):
        raise refusal("command.name_with_remove")
    if name:
        terminal.say(f"Moved {name} to {remove(folder, name)}. Move it back to restore it.")
        return 0
    stored, notes = read_folder(folder)
    terminal.show_notes(notes, Language.load("en"))
    if action == "export":
        _print(csv_bytes(run_list(stored)))
    else:
        terminal.show_runs(run_list(stored))
    return 0


def _gates(evaluation: pipeline.Evaluation) -> int:
    terminal.show_gates(evaluation.analysis, evaluation.settings, evaluation.language)
    return next((each.status for each in evaluation.analysis.gates), 0)  # the gravest comes first


def _print(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        terminal.discard(sys.stdout)
    except OSError as error:
        raise refusal("command.cannot_print", reason=error.strerror) from None
