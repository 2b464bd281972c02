"""Which tool wrote some JSON, if any did."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.errors import readable, refusal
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
    match document:
        case {"results": {"version": _, "results": [{"testIdx": _, "promptIdx": _, "provider": _}, *_]} as run}:
            return promptfoo.read_results(run["results"], name, run.get("prompts"))
        case {"results": {"version": version, "results": [{"provider": _}, *_]}}:
            raise refusal("tools.promptfoo_old", file=name, version=version, advice=promptfoo.AGAIN)
        case {"eval": {"task": _, "model": _}}:
            return inspect_log.read_log(document, name)
        case {"results": _, "configs": _, "n-shot": _}:
            raise Summary(Phrase("tools.lm_eval_figures", file=name))
    if speech.is_whisper(document) and not settings.prediction:
        return replace(speech.read_whisper(document, name, path), by_default=_TRANSCRIPTS)
    return read_tool_lines(document if isinstance(document, list) else [document], path, settings, vocabulary)


def read_tool_lines(lines: Iterable[Any], path: Path, settings: InputOptions, vocabulary: Vocabulary) -> Table | None:
    """With --prediction, the user has said how to read the records as they stand."""
    name, rest = readable(path), iter(lines)
    match first := None if settings.prediction else next(rest, None):
        case {"testIdx": _, "promptIdx": _, "provider": _}:
            return promptfoo.read_results([first, *rest], name)
        case {"doc_id": _, "target": _, "filtered_resps": _}:
            return lm_eval.read_samples([first, *rest], name, path, bool(settings.measure))
        case {"custom_id": _, "response": _, "error": _}:
            return openai_batch.read_batch([first, *rest], name)
        case {"audio_filepath": _, **others} if any(str(key).startswith(speech.PREDICTED) for key in others):
            with expecting(name, "NeMo"):
                table = table_of_records(speech.manifest_records([first, *rest]), name, vocabulary)
            return replace(table, by_default=_TRANSCRIPTS)
    return None
