"""promptfoo's JSON output, version 3."""

import hashlib
import json
import re
from typing import Any

from reportgen.errors import InputError
from reportgen.load.table import Table, frame_of_rows
from reportgen.model.notes import Note

# `error` is also set for ordinary wrong answers. Only this reason means that the call itself failed.
_PROVIDER_FAILURE = 2
_ROLES = ("model", "prompt", "wording", "id", "prediction", "milliseconds", "cost")


def recognises(document: Any) -> bool:
    match document:
        case {"results": {"version": _, "results": [{"provider": _}, *_]}}:
            return True
    return False


def read_promptfoo(document: Any, name: str) -> Table:
    try:
        results, prompts = document["results"]["results"], document["results"].get("prompts")
        rows = [_row(result, prompts) for result in results]
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise InputError(
            f"{name} is promptfoo's output but lacks {error}. Write it with 'eval -o FILE.json'."
        ) from None
    roles = {role: role for role in _ROLES}
    if any(row["equals"] is not None for row in rows):
        roles["truth"] = "equals"
    # With --repeat, each repeat gets its own testIdx. Only the variables show that it is the same item.
    if len({row["repeat"] for row in rows}) < len({row["id"] for row in rows}):
        roles["repeat"] = "repeat"
    notes = [Note("read.tool", {"file": name, "tool": "promptfoo"})]
    if failed := sum(result.get("failureReason") == _PROVIDER_FAILURE for result in results):
        notes.append(Note("read.failed_calls", {"file": name, "n": failed}, warning=True))
    if prompts and len(rows) < len(prompts) * len({row["id"] for row in rows}):
        notes.append(
            Note("read.unfinished", {"file": name, "status": "incomplete"}, warning=True, caveat="caveat.unfinished")
        )
    return Table(name, frame_of_rows(rows), "result", roles=roles, notes=tuple(notes))


def _row(result: dict[str, Any], prompts: list[dict[str, Any]] | None) -> dict[str, Any]:
    test, provider = result.get("testCase") or {}, result["provider"]
    variables = result.get("vars") or test.get("vars") or {}
    failed = result.get("failureReason") == _PROVIDER_FAILURE
    expected = next((each.get("value") for each in test.get("assert") or () if each.get("type") == "equals"), None)
    if isinstance(expected, str) and (variable := re.fullmatch(r"\s*\{\{\s*(\w+)\s*\}\}\s*", expected)):
        expected = variables.get(variable[1])
    return {
        "model": provider.get("label") or provider["id"],
        "prompt": result["prompt"].get("label"),
        # A result's own `prompt.raw` has the item filled in.
        "wording": prompts[result["promptIdx"]].get("raw") if prompts else None,
        "id": result["testIdx"],
        "repeat": hashlib.sha256(json.dumps(variables or result["testIdx"], default=str).encode()).hexdigest()[:12],
        "prediction": None if failed else (result.get("response") or {}).get("output"),
        "equals": expected,
        "milliseconds": None if failed else result.get("latencyMs"),
        "cost": None if failed else result.get("cost"),
        **{f"metadata.{key}": value for key, value in (test.get("metadata") or {}).items()},
        **{f"vars.{key}": value for key, value in variables.items()},
    }
