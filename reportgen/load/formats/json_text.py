"""JSON and JSON Lines into values."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

import msgspec

from reportgen.errors import InputError, clip, over_limit, refusal
from reportgen.language.messages import Phrase
from reportgen.options.settings import Limits

BATCH_BYTES = 1 << 18  # small enough for the processor's cache
# Decimal keeps the prompt version 1.10 apart from 1.1.
_decode_quickly = msgspec.json.Decoder(float_hook=Decimal).decode


def parse_json(text: str, name: str, limits: Limits, line: int | None = None) -> Any:
    """A whole document, or one `line` of JSON Lines."""
    try:
        value = json.loads(text, parse_float=Decimal, object_pairs_hook=None if line else partial(_each_key_once, name))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise refusal("formats.bad_json", file=name, line=str(line or error.lineno), reason=error.msg) from None
    except RecursionError:
        raise _too_deep(name, limits) from None
    except (ValueError, ArithmeticError) as error:
        raise refusal("formats.unreadable_json", file=name, reason=str(error)) from None
    if text.count("{") + text.count("[") > limits.json_depth:
        level = [value]
        for _ in range(limits.json_depth + 1):
            level = [each for each in level if isinstance(each, dict | list)]
            if not level:
                return value
            level = [child for each in level for child in (each.values() if isinstance(each, dict) else each)]
        raise _too_deep(name, limits)
    return value


def _each_key_once(name: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A document can be keyed by id, and then a second answer would silently replace the first."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise refusal("formats.repeated_key", file=name, key=clip(key))
    return found


def is_json_lines(data: bytes) -> bool:
    """Whatever its name says: a whole object on the first line, and another starting on the next."""
    return bool(re.match(rb"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", data))


def json_line_batches(data: bytes, name: str, limits: Limits) -> Iterator[tuple[Sequence[int], list[Any]]]:
    """Line numbers and their values, a few at a time, so that a large file is never all in Python objects."""
    stream, numbers = io.BytesIO(data), range(1)
    while lines := stream.readlines(BATCH_BYTES):
        numbers = range(numbers.stop, numbers.stop + len(lines))
        if (values := _parse_regular(lines, limits)) is not None:
            yield numbers, values
            continue
        texts = {number: line.decode().rstrip("\n") for number, line in zip(numbers, lines, strict=True)}
        if parsed := {number: parse_json(text, name, limits, number) for number, text in texts.items() if text.strip()}:
            yield list(parsed), list(parsed.values())


def _parse_regular(lines: list[bytes], limits: Limits) -> list[Any] | None:
    """None for a blank line, a NaN, a fault or what may be too deep, which `parse_json` then judges."""
    most = limits.json_depth
    if max(map(len, lines)) > 2 * most and any(line.count(b"{") + line.count(b"[") > most for line in lines):
        return None
    try:
        return list(map(_decode_quickly, lines))
    except (ValueError, ArithmeticError, RecursionError):
        return None


def _too_deep(name: str, limits: Limits) -> InputError:
    return over_limit(Phrase("limit.depth", file=name, depth=limits.json_depth), "json_depth", limits.json_depth)
