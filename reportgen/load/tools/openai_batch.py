"""The output and error files of OpenAI's Batch API. They hold no truth, so they go with --truth-file."""

from typing import Any

from reportgen.load.formats.flatten import Record
from reportgen.load.table import Table
from reportgen.load.tools.logs import expecting, log_table

TOOL = "OpenAI’s Batch API"


def read_batch(lines: list[Any], name: str) -> Table:
    with expecting(name, TOOL):
        bodies = [_body(line) for line in lines]
        # A failed request names no model, and a batch has only one.
        model = next((body["model"] for body in bodies if body.get("model")), None)
        rows = [
            {"model": body.get("model") or model, "id": line["custom_id"], "prediction": _called(body) or _text(body)}
            for line, body in zip(lines, bodies, strict=True)
        ]
    return log_table(name, TOOL, rows, ("model", "id", "prediction"), failed=sum(not body for body in bodies))


def _body(line: Record) -> Record:
    """Empty where the request failed. A rejected one has no `error` of its own, only its status."""
    response = line["response"] or {}
    body = response.get("body") or {}
    failed = line["error"] or response.get("status_code") != 200 or body.get("error")
    return {} if failed else dict(body)


def _called(body: Record) -> Any:
    """What the model gave the first tool that it called: the arguments of a function, or the input of a custom tool."""
    message = (body["choices"][0].get("message") if body.get("choices") else None) or {}
    calls = [each.get("function") or each.get("custom") for each in message.get("tool_calls") or ()]
    calls.append(message.get("function_call"))
    calls += (each for each in body.get("output") or () if each.get("type") in ("function_call", "custom_tool_call"))
    return next((call.get("arguments", call.get("input")) for call in calls if call), None)


def _text(body: Record) -> Any:
    if choices := body.get("choices"):
        return choices[0]["message"].get("content") if "message" in choices[0] else choices[0].get("text")
    messages = [each for each in body.get("output") or () if each.get("type") == "message"]
    return "".join(part.get("text", "") for message in messages[-1:] for part in message["content"])
