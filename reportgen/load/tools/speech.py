"""What speech recognisers write: NeMo's manifests, and Whisper's JSON file for each recording."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.errors import readable
from reportgen.load.table import Source, Table, frame_of_rows
from reportgen.load.tools.logs import expecting, log_table

WHISPER = "Whisper"
PREDICTED = "pred_text"
_OF_THE_API = {"usage", "logprobs", "language", "languages", "duration", "task", "words", "segments"}
_AUDIO = re.compile(r"\.(wav|flac|mp3|m4a|ogg|opus|webm|mp4)$", re.IGNORECASE)


def manifest_records(lines: list[Any]) -> list[Any]:
    """As ordinary records. Segments of one recording get ids of their own, and appended predictions their models."""
    segmented = len({line.get("audio_filepath") for line in lines}) < len(lines)
    records = []
    for line in lines:
        item = {key: value for key, value in line.items() if not key.startswith(PREDICTED)}
        if segmented and "offset" in line:
            item.setdefault("id", f"{line['audio_filepath']}@{line['offset']}")
        heard = {key: value for key, value in line.items() if key.startswith(PREDICTED)}
        for key, text in heard.items():
            model = {} if list(heard) == [PREDICTED] else {"model": key.removeprefix(f"{PREDICTED}_")}
            records.append(item | model | {PREDICTED: text})
    return records


def is_whisper(document: Any) -> bool:
    """Also as WhisperX, whisper.cpp and the transcription API write it."""
    match document:
        case {"text": str(), **others} if others.keys() <= _OF_THE_API:
            return True
        case {"segments": list(), "language": _} | {"transcription": list(), "systeminfo": _}:
            return True
    return False


def is_whisper_cpp(data: bytes) -> bool:
    return bool(re.match(rb'\s*\{\s*"systeminfo"', data))


def read_whisper(document: Any, name: str, path: Path) -> Table:
    with expecting(name, WHISPER):
        if "transcription" in document:  # a segment can end inside a word, so each carries its own space
            joined = "".join(segment["text"] for segment in document["transcription"])
            text = joined.encode(errors="surrogateescape").decode(errors="replace")
        else:
            text = document["text"] if "text" in document else " ".join(each["text"] for each in document["segments"])
    row = {"id": _AUDIO.sub("", readable(path.stem)), "prediction": text}
    return replace(log_table(name, WHISPER, [row], row.keys()), unit="file")


def folder_of(recording: Source) -> Source:
    return replace(recording, path=recording.path.parent.absolute(), trail=recording.trail[:-1] or recording.trail)


def with_recordings_joined(tables: Sequence[Table]) -> list[Table]:
    """The files of one folder are one system's transcripts."""
    joined = [each for each in tables if each.tool != WHISPER]
    recordings = [each for each in tables if each.tool == WHISPER]
    for path in dict.fromkeys(each.source.path for each in recordings):
        own = [each for each in recordings if each.source.path == path]
        folder, frame = str(Path(own[0].name).parent), frame_of_rows([each.frame.iloc[0].to_dict() for each in own])
        joined.append(replace(own[0], name=folder, frame=frame))
    return joined
