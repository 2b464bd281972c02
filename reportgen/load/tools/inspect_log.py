"""Inspect's logs: `.eval` archives and `.json` files."""

import io
import re
import sys
import zlib
from dataclasses import replace
from typing import Any

from reportgen.errors import Phrase, quoted, refusal
from reportgen.load.formats.flatten import Record
from reportgen.load.formats.json_text import parse_json
from reportgen.load.table import NotResults, Table, cell_text
from reportgen.load.tools.logs import expecting, log_table, verdict_wins
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key
from reportgen.options.settings import Limits

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:  # recent archives use zstd
    from backports.zstd import ZstdError, zipfile

TOOL = "Inspect"
_ROLES = ("model", "prompt", "wording", "id", "original", "repeat", "truth", "prediction", "correct", "seconds")
# Anything else, such as P for partly right, is left as it is for the user to map.
_MARKS = {"c": 1, "i": 0, "n": 0, "yes": 1, "no": 0, "true": 1, "false": 0, "1": 1, "0": 0, "": None}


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
        raise refusal("tools.inspect_unreadable", file=name, reason=str(error)) from None
    return read_log({"status": "started", **header, "samples": samples}, name)


def read_log(log: Any, name: str) -> Table:
    samples, status = log.get("samples"), log.get("status")
    if not samples:
        raise NotResults(Phrase("tools.inspect_no_samples", file=name, status=str(status)))
    with expecting(name, TOOL):
        scorers = list(dict.fromkeys(scorer for sample in samples for scorer in sample.get("scores") or ()))
        repeated = any(sample.get("epoch", 1) > 1 for sample in samples)
        rows = [_run_of(log) | _item(sample, repeated) | _judged(sample, scorers) for sample in samples]
        offered = {frozenset(sample.get("choices") or ()) for sample in samples}
    failed = sum(bool(sample.get("error")) for sample in samples)
    table = log_table(name, TOOL, rows, _ROLES, failed, "" if status == "success" else str(status))
    if len(scorers) > 1:
        values = {"file": name, "used": scorers[0], "flag": f"--correct {quoted(f'scores.{scorers[1]}')}"}
        table = replace(table, notes=(*table.notes, Note("read.several_scores", values)))
    # The same letter is another answer in each item, unless all offer the same choices.
    return replace(table, verdict_wins=bool(scorers) and (len(offered) > 1 or verdict_wins(rows, by_equality=False)))


def _run_of(log: Any) -> Record:
    plan = log.get("plan") or {}
    configs = (plan.get("config"), log["eval"].get("model_generate_config"))
    system_prompt = next(filter(None, ((each or {}).get("system_message") for each in configs)), None)
    templates = ((step.get("params") or {}).get("template") for step in plan.get("steps") or ())
    wording = "\n".join(each for each in (system_prompt, *templates) if isinstance(each, str))
    return {"model": log["eval"]["model"], "prompt": log["eval"]["task"], "wording": wording}


def _item(sample: Record, repeated: bool) -> Record:
    return {
        "id": f"{sample['id']}/{sample['epoch']}" if repeated and sample["epoch"] > 1 else sample["id"],
        "sample": sample["id"],
        **({"original": sample["id"], "repeat": sample["epoch"]} if repeated else {}),
        "seconds": None if sample.get("error") else sample.get("working_time"),
        "input": _text(sample["input"][-1]["content"] if isinstance(sample["input"], list) else sample["input"]),
        **{f"metadata.{key}": value for key, value in (sample.get("metadata") or {}).items()},
    }


def _judged(sample: Record, scorers: list[str]) -> Record:
    """The truth, the answer and each scorer's mark. The first scorer gives the log's headline."""
    scores = sample.get("scores") or {}
    marks = {f"scores.{name}": _mark((scores.get(name) or {}).get("value")) for name in scorers}
    targets = sample["target"] if isinstance(sample["target"], list) else [sample["target"]]
    answer = None if sample.get("error") else _answer(sample)
    if choices := sample.get("choices"):
        # Every listed choice is needed. Elsewhere any one target is right, and the first names the class.
        targets, answer = [_chosen(" ".join(targets), choices)], answer and _chosen(answer, choices)
    elif isinstance(answer, str) and label_key(answer) in (label_key(str(target)) for target in targets):
        answer = targets[0]
    return {
        "truth": next(iter(targets), None),
        "prediction": answer,
        "correct": next(iter(marks.values()), None),
        **marks,
    }


def _mark(value: Any) -> int | str | None:
    text = cell_text(value)
    return _MARKS.get(label_key(text), text)


def _chosen(letters: str, choices: list[str]) -> list[str] | str:
    """The texts behind some letters, which stay the same however the choices were shuffled."""
    places = [ord(letter) - ord("A") for letter in re.sub(r"[\s,]", "", letters)]
    if all(0 <= place < min(26, len(choices)) for place in places):
        return sorted(choices[place] for place in places)
    return letters


def _answer(sample: dict[str, Any]) -> Any:
    for score in (sample.get("scores") or {}).values():
        if score.get("answer"):
            return score["answer"]
    choices = (sample.get("output") or {}).get("choices")
    return _text(choices[0]["message"]["content"]) if choices else None


def _text(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content if "text" in part)
