"""A set of labels as one name, so that a run with several labels is stored and joined like any other."""

import json
from collections.abc import Iterable

from reportgen.model.spelling import label_key

_NONE = "[]"


def set_name(labels: Iterable[str]) -> str:
    ordered = sorted(labels, key=label_key)
    if any(";" in label or label.startswith("[") for label in ordered):
        return json.dumps(ordered, ensure_ascii=False)
    return "; ".join(ordered) or _NONE


def labels_in_set(name: str) -> list[str]:
    return list(json.loads(name)) if name.startswith("[") else name.split("; ")
