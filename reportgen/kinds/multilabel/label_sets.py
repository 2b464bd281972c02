"""A set of labels as one name, so that a run with several labels is stored and joined like any other."""

import json
from collections.abc import Iterable, Sequence
from itertools import count

from reportgen.model.spelling import label_key

_NONE = "[]"


def set_name(labels: Iterable[str]) -> str:
    ordered = sorted(labels, key=label_key)
    if any(";" in label or label.startswith("[") for label in ordered):
        return json.dumps(ordered, ensure_ascii=False)
    return "; ".join(ordered) or _NONE


def labels_in_set(name: str) -> list[str]:
    return list(json.loads(name)) if name.startswith("[") else name.split("; ")


def without_made_up_names(labels: Sequence[str], is_true: Iterable[bool]) -> tuple[str, ...]:
    """A label that no truth has is a model's own text, and could be anything. It goes by a number: ?1, ?2."""
    numbers = count(1)
    return tuple(label if known else f"?{next(numbers)}" for label, known in zip(labels, is_true, strict=True))
