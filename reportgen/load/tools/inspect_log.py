"""Inspect's logs: `.eval` archives and `.json` files."""

import io
import sys
import zlib
from typing import Any

from reportgen.errors import InputError
from reportgen.load.formats.records import parse_json
from reportgen.load.table import Table, frame_of_rows
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key
from reportgen.options.settings import Limits

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:  # recent archives use zstd
    from backports.zstd import ZstdError, zipfile

_ROLES = ("model", "prompt", "wording", "id", "truth", "prediction", "seconds")


def recognises(document: Any) -> bool:
    match document:
        case {"eval": {"task": _, "model": _}}:
            return True
    return False


def read_archive(data: bytes, name: str, limits: Limits) -> Table:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = dict.fromkeys(archive.namelist())  # a retried sample is written again, and the last one counts

        def member(path: str) -> Any:
            return parse_json(archive.read(path).decode(), f"{name} [{path}]", limits)

        header = member("header.json" if "header.json" in members else "_journal/start.json")
        samples = [member(path) for path in members if path.startswith("samples/") and path.endswith(".json")]
    except (zipfile.BadZipFile, KeyError, UnicodeError, NotImplementedError, EOFError, zlib.error, ZstdError) as error:
        raise InputError(f"{name} is not an Inspect log that can be read ({error}). Copy it again.") from None
    return read_log({"status": "started", **header, "samples": samples}, name)


def read_log(log: Any, name: str) -> Table:
    samples, status = log.get("samples"), log.get("status")
    if not samples:
        raise InputError(f"{name} is an Inspect log with no samples (status: {status}). Run it again, logging samples.")
    try:
        repeated = any(sample.get("epoch", 1) > 1 for sample in samples)
        rows = [_run_of(log) | _row(sample, repeated) for sample in samples]
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise InputError(f"{name} is an Inspect log but lacks {error}. Copy it again.") from None
    roles = {role: role for role in _ROLES} | ({"repeat": "sample"} if repeated else {})
    notes = [Note("read.tool", {"file": name, "tool": "Inspect"})]
    if failed := sum(bool(sample.get("error")) for sample in samples):
        notes.append(Note("read.failed_calls", {"file": name, "n": failed}, warning=True))
    if status != "success":
        notes.append(
            Note("read.unfinished", {"file": name, "status": str(status)}, warning=True, caveat="caveat.unfinished")
        )
    return Table(name, frame_of_rows(rows), "sample", roles=roles, notes=tuple(notes))


def _run_of(log: Any) -> dict[str, Any]:
    steps = (log.get("plan") or {}).get("steps") or ()
    templates = ((step.get("params") or {}).get("template") for step in steps)
    wording = "\n".join(each for each in templates if isinstance(each, str))
    return {"model": log["eval"]["model"], "prompt": log["eval"]["task"], "wording": wording}


def _row(sample: dict[str, Any], repeated: bool) -> dict[str, Any]:
    targets = sample["target"] if isinstance(sample["target"], list) else [sample["target"]]
    answer = None if sample.get("error") else _answer(sample)
    if isinstance(answer, str) and label_key(answer) in (label_key(str(target)) for target in targets):
        answer = targets[0]  # any of the targets is right, and the first names the class
    return {
        "id": f"{sample['id']}/{sample['epoch']}" if repeated and sample["epoch"] > 1 else sample["id"],
        "sample": sample["id"],
        "truth": targets[0] if targets else None,
        "prediction": answer,
        "seconds": None if sample.get("error") else sample.get("working_time"),
        "input": _text(sample["input"][-1]["content"] if isinstance(sample["input"], list) else sample["input"]),
        **{f"metadata.{key}": value for key, value in (sample.get("metadata") or {}).items()},
    }


def _answer(sample: dict[str, Any]) -> Any:
    for score in (sample.get("scores") or {}).values():
        if score.get("answer"):
            return score["answer"]
    choices = (sample.get("output") or {}).get("choices")
    return _text(choices[0]["message"]["content"]) if choices else None


def _text(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content if "text" in part)
