"""How a cell writes spans: as a list of tags or of offsets."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any

TAG = re.compile(r"O|([BIESLU])(?:[-_](\S+(?: (?![BIESLU][-_]|O\b)\S+)*))?")  # a type can be several words
PADDING = "-100"  # marks a place that is not scored, as PyTorch has it
_LOOKS_LIKE_SPANS = re.compile(
    r"""(?i)\[?\s*\{[^{}]*["'](start|begin)\w*["']\s*:|\[\s*[\[(]\d+,\s*\d+,\s*["']"""  # offsets
    r"""|\[?\s*((["']?)(O|-100|[BIESLU]-\w(?:[^\s,"']*|[^,"']*(?=["'])))\3([\s,]+|(?=\]|$))){2,}\]?$"""  # tags
)


def looks_like_spans(text: str) -> bool:
    """Whether a cell is a list of tags or of offsets."""
    return bool(_LOOKS_LIKE_SPANS.match(text.strip()))


def are_tags(labels: Iterable[str]) -> bool:
    """Whether these labels are single tags, such as O, B-PER and I-PER. The bare letters could be any classes."""
    names = [label.strip().upper() for label in labels if label.strip()]
    return all(map(TAG.fullmatch, names)) and any(re.match(r"[BISU][-_]", name) for name in names)


def entries(text: str) -> list[Any]:
    """The elements of a JSON or Python list, or else the words of the text."""
    text = text.strip()
    if text.startswith(("[", "{")) and not re.match(r"\[\s*'[^']*'\s+'", text):  # NumPy prints no commas
        for parse in (json.loads, ast.literal_eval):
            try:
                value = parse(text)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            # A list of one span may have lost its outer brackets.
            is_one_span = isinstance(value, dict) or [*map(type, value)] == [int, int, str]
            return [value] if is_one_span else list(value)
    if text.startswith("[") and text.endswith("]"):
        return [word.strip("'\",") for word in text[1:-1].split()]
    return text.split()
