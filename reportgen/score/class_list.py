"""The classes, and which of them is being looked for."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from reportgen.errors import Phrase, over_limit, refusal, suggestion
from reportgen.model.categorical import frequencies
from reportgen.model.runs import FOCUS, OTHER, Focus
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key, plain
from reportgen.options.settings import InputOptions

_MEANS_ERROR = frozenset(
    {"error", "errors", "err", "wrong", "incorrect", "mistake", "mispronounced", "오류", "오답", "틀림", "에러"}
)
_POSITIVE = frozenset({"1", "true", "yes", "y", "positive", "pos", "예", "양성"})
# What a table of counts, or a score against several classes, is taken to be about.
_UNNAMED = ("positive", "negative")
_REST, _NO_FOCUS = "other", "none"
_STRAY_SHARE, _FEW_CLASSES = 0.02, 12


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]  # the focus first
    focus: int | None
    reason: str  # why this focus: the end of a message's key
    known: Mapping[str, int]  # each label's key, --map included, to its class
    strays: tuple[str, ...] = ()  # very rare, and in no answer: likely slips of typing


def find_classes(rows: pd.DataFrame, settings: InputOptions, shared: Focus | None = None) -> Classes:
    """`shared` is the focus and its reason, where they were settled for several test sets together."""
    renames = {label_key(old): plain(new) for old, new in settings.renames.items()}
    spelling: dict[str, str] = {}
    sizes = Counter[str]()
    truths = rows["truth"]
    counts = rows.groupby("truth", observed=True)["weight"].sum() if "weight" in rows else frequencies(truths)
    renames = _boolean_spellings(counts.keys(), renames) | renames
    for typed, count in (
        *counts.items(),
        *((name, 0) for name in (*settings.classes, *filter(None, [shared.label if shared else None]))),
    ):
        label = renames.get(label_key(typed), plain(typed))
        if label and typed not in (FOCUS, OTHER):
            spelling.setdefault(label_key(label), label)
            sizes[label_key(label)] += count
    if len(spelling) > settings.limits.classes:
        excess = Phrase("limit.classes", count=len(spelling))
        raise over_limit(excess, "classes", settings.limits.classes, Phrase("limit.free_text"))

    answers = frequencies(rows["answer"])
    two_sided = FOCUS in answers or OTHER in answers
    if not spelling:
        return _of_counts(settings)
    short = (renames.get(label_key(text), plain(text)) for text in answers if 0 < len(text.strip()) < 300)
    answered = {label_key(text): text for text in reversed(list(short))}
    wanted = label_key(renames.get(label_key(settings.focus), settings.focus))
    if shared:
        focus, reason = shared.label and label_key(shared.label), shared.reason
    elif wanted == _NO_FOCUS and wanted not in spelling:
        focus, reason = None, ""
    elif wanted and wanted not in spelling and wanted not in answered:
        raise refusal(
            "labels.unknown_focus", focus=settings.focus, suggestion=suggestion(settings.focus, spelling.values())
        )
    else:
        focus, reason = (wanted, "given") if wanted else _default_focus(sizes, answered)
    if focus is None and two_sided:
        raise refusal("labels.needs_focus", count=len(spelling))
    if focus is not None and focus not in spelling:
        spelling[focus] = answered[focus]
    keys = sorted(spelling, key=lambda key: (key != focus, natural_order(key)))
    names, known = [spelling[key] for key in keys], {key: number for number, key in enumerate(keys)}
    if two_sided and len(names) != 2:
        names, known = [names[0], _REST], {key: min(number, 1) for key, number in known.items()}
    known |= {old: known.get(label_key(new), len(names)) for old, new in renames.items()}
    known |= {FOCUS: 0, OTHER: 1} if two_sided else {}
    rare = (key for key in keys if 0 < sizes[key] <= _STRAY_SHARE * sizes.total() and key not in answered)
    strays = tuple(spelling[key] for key in rare) if 2 < len(names) <= _FEW_CLASSES else ()
    return Classes(tuple(names), None if focus is None else 0, reason, known, strays)


def _boolean_spellings(truths: Iterable[str], renames: Mapping[str, str]) -> dict[str, str]:
    """Where the truth is only true and false, or 1 and 0, the other spelling means the same."""
    typed = {label_key(text): plain(text) for text in truths if text not in (FOCUS, OTHER)}
    keys = [key for key in typed if key and key not in renames]
    if not keys or not set(keys) <= {*DIGIT_OF_BOOLEAN, *DIGIT_OF_BOOLEAN.values()}:
        return {}
    if keys[0] in DIGIT_OF_BOOLEAN:
        return {digit: typed.get(word, word) for word, digit in DIGIT_OF_BOOLEAN.items()}
    return dict(DIGIT_OF_BOOLEAN)


def _of_counts(settings: InputOptions) -> Classes:
    """The cells say which class is positive. --focus names it, or turns to the negative one."""
    wanted = label_key(settings.focus)
    if wanted == _NO_FOCUS:
        return Classes(_UNNAMED, None, "", {FOCUS: 0, OTHER: 1})
    if wanted == _UNNAMED[1]:
        return Classes(_UNNAMED[::-1], 0, "given", {OTHER: 0, FOCUS: 1})
    names = _UNNAMED if wanted in ("", _UNNAMED[0]) else (plain(settings.focus), _REST)
    return Classes(names, 0, "counts", {FOCUS: 0, OTHER: 1})


def _default_focus(sizes: Counter[str], answered: Mapping[str, str]) -> tuple[str | None, str]:
    if len(sizes) > 2:
        return None, ""
    # A test set without a single error is still about errors if the model reports some.
    candidates = sorted(sizes.keys() | (answered.keys() if len(sizes) == 1 else set()))
    errors = _MEANS_ERROR | ({"x"} if "o" in candidates else set())
    for reason, usual in (("error", errors), ("positive", _POSITIVE)):
        found = [key for key in candidates if key in usual]
        if len(found) == 1:
            return found[0], reason
    return min(sorted(sizes), key=sizes.__getitem__), "rarer" if len(sizes) == 2 else "only"


def natural_order(key: str) -> list[str]:
    return [part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"(\d+)", key)]
