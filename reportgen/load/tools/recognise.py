"""Which tool wrote some JSON, if any did."""

from collections.abc import Iterable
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


def read_tool_lines(lines: Iterable[Any], path: Path, settings: InputOptions, vocabulary: Vocabulary) -> Table | None:
    """With --prediction, the user has said how to read the records as they stand."""
    name, rest = readable(path), iter(lines)
    if settings.prediction or not isinstance(first := next(rest, None), dict):
        return None
    if first.keys() >= promptfoo.KEYS:
        return promptfoo.read_results([first, *rest], name)
    if first.keys() >= lm_eval.KEYS:
        return lm_eval.read_samples([first, *rest], name, path, bool(settings.measure))
    if first.keys() >= openai_batch.KEYS:
        return openai_batch.read_batch([first, *rest], name)
    if speech.is_manifest_line(first):
        with expecting(name, "NeMo"):
            table = table_of_records(speech.manifest_records([first, *rest]), name, vocabulary)
        return replace(table, by_default=_TRANSCRIPTS)
    return None
