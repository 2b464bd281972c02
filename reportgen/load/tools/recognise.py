"""Which tool wrote some JSON, if any did."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.errors import readable
from reportgen.language.messages import Phrase
from reportgen.load.formats.json_records import table_of_records
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import Summary, Table
from reportgen.load.tools import inspect_log, lm_eval, openai_batch, promptfoo, speech
from reportgen.load.tools.logs import expecting
from reportgen.options.settings import InputOptions

_TRANSCRIPTS = {"task": "transcripts"}


def read_tool_document(document: Any, path: Path, settings: InputOptions, vocabulary: Vocabulary) -> Table | None:
    name = readable(path)
    if promptfoo.recognises(document):
        return promptfoo.read_promptfoo(document, name)
    if inspect_log.recognises(document):
        return inspect_log.read_log(document, name)
    if lm_eval.is_results_file(document):
        raise Summary(Phrase("tools.lm_eval_figures", file=name))
    if speech.is_whisper(document) and not settings.prediction:
        return replace(speech.read_whisper(document, name, path), by_default=_TRANSCRIPTS)
    return read_tool_lines(document if isinstance(document, list) else [document], path, settings, vocabulary)


def is_tool_line(line: Any) -> bool:
    tests = (promptfoo.recognises_line, lm_eval.recognises_line, openai_batch.recognises_line, speech.is_manifest_line)
    return isinstance(line, dict) and any(test(line) for test in tests)


def read_tool_lines(lines: list[Any], path: Path, settings: InputOptions, vocabulary: Vocabulary) -> Table | None:
    """With --prediction, the user has said how to read the records as they stand."""
    name = readable(path)
    if settings.prediction or not lines or not all(isinstance(line, dict) for line in lines):
        return None
    if promptfoo.recognises_line(lines[0]):
        return promptfoo.read_results(lines, name)
    if lm_eval.recognises_line(lines[0]):
        return lm_eval.read_samples(lines, name, path, bool(settings.measure))
    if openai_batch.recognises_line(lines[0]):
        return openai_batch.read_batch(lines, name)
    if speech.is_manifest_line(lines[0]):
        with expecting(name, "NeMo"):
            return replace(table_of_records(speech.manifest_records(lines), name, vocabulary), by_default=_TRANSCRIPTS)
    return None
