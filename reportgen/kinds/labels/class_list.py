"""The classes, and which of them is being looked for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.errors import over_limit, refusal, suggestion
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, frequencies
from reportgen.model.chat import resolve
from reportgen.model.runs import FOCUS, OTHER, Focus
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key, natural_order, plain
from reportgen.options.settings import InputOptions

_MEANS_ERROR = frozenset(
    {"error", "errors", "err", "wrong", "incorrect", "mistake", "mispronounced", "오류", "오답", "틀림", "에러"}
)
_POSITIVE = frozenset({"1", "true", "yes", "y", "positive", "pos", "예", "양성"})
_NEGATIVE = frozenset({"0", "false", "no", "n", "negative", "neg", "아니오", "아니요", "음성"})
_ABOUT_HALF = 0.35
# What a table of counts, or a score against several classes, is taken to be about.
_UNNAMED = ("positive", "negative")
_REST, _NO_FOCUS = "other", "none"
_STRAY_SHARE, _FEW_CLASSES, _LONGEST_LABEL = 0.02, 12, 300


@dataclass(frozen=True)
class ClassList:
    names: tuple[str, ...]  # the focus first
    focus: int | None
    reason: str  # why this focus, as in `Run.focus_reason`
    known: Mapping[str, int]  # each label's key, --map included, to its class
    strays: tuple[str, ...] = ()  # very rare, and in no answer: likely slips of typing

    @property
    def focus_label(self) -> str | None:
        return None if self.focus is None else self.names[self.focus]

    def meanings(self, answers: Sequence[str]) -> tuple[Array, Array]:
        """For each distinct answer, its class or else "unanswered", and whether that was read out of chat text."""
        unanswered = len(self.names)
        meaning, is_label = np.full(len(answers), unanswered, np.int16), np.ones(len(answers), bool)
        for code, text in enumerate(answers):
            found = self.known.get(label_key(text))
            if found is None:
                found, is_label[code] = resolve(text, self.known), False
            if found is not None:
                meaning[code] = found
        return meaning, ~is_label & (meaning < unanswered)


def find_classes(rows: pd.DataFrame, settings: InputOptions, shared: Focus | None = None) -> ClassList:
    """The classes of the truth, with their focus. `shared` is given where several test sets have settled it."""
    counts = _truth_counts(rows)
    renames = {label_key(old): plain(new) for old, new in settings.renames.items()}
    renames = _boolean_spellings(counts, renames) | renames
    named = [*settings.classes, shared.label] if shared and shared.label else settings.classes
    spelling, sizes = _labels(counts, named, renames)
    if len(spelling) > settings.limits.classes:
        excess = Phrase("limit.classes", count=len(spelling))
        raise over_limit(excess, "classes", settings.limits.classes, Phrase("limit.free_text"))
    if not spelling:
        return _classes_of_counts(settings.focus)

    answers = frequencies(rows["answer"])
    answered = _labels_in_answers(answers, renames)
    focus = shared or _asked_focus(settings.focus, renames, spelling, answered)
    if focus is None:
        focus = _default_focus(spelling, sizes, answered)
    focus_key = None if focus.label is None else label_key(focus.label)
    # Counts, and a score with a threshold, answer only "the focus" or "something else".
    two_sided = FOCUS in answers or OTHER in answers
    if focus_key is None and two_sided:
        raise refusal("labels.needs_focus", count=len(spelling))
    if focus_key is not None and focus_key not in spelling:
        spelling[focus_key] = answered[focus_key]

    keys = sorted(spelling, key=lambda key: (key != focus_key, natural_order(key)))
    names, known = _numbered({key: spelling[key] for key in keys}, renames, two_sided)
    strays = _strays(keys, sizes, answered) if 2 < len(names) <= _FEW_CLASSES else []
    return ClassList(
        names, None if focus_key is None else 0, focus.reason, known, tuple(spelling[key] for key in strays)
    )


def _truth_counts(rows: pd.DataFrame) -> dict[str, int]:
    """How many items have each truth, as it is typed."""
    if "weight" in rows:
        return dict(rows.groupby("truth", observed=True)["weight"].sum().items())
    return frequencies(rows["truth"])


def _labels(
    counts: Mapping[str, int], named: Sequence[str], renames: Mapping[str, str]
) -> tuple[dict[str, str], Counter[str]]:
    """By each label's key, its first spelling and its number of items. The `named` labels need have no items."""
    spelling: dict[str, str] = {}
    sizes = Counter[str]()
    for typed, count in (*counts.items(), *((name, 0) for name in named)):
        label = renames.get(label_key(typed), plain(typed))
        if label and typed not in (FOCUS, OTHER):
            spelling.setdefault(label_key(label), label)
            sizes[label_key(label)] += count
    return spelling, sizes


def _labels_in_answers(answers: Iterable[str], renames: Mapping[str, str]) -> dict[str, str]:
    """By its key, the first spelling of each answer that is short enough to be a label."""
    spelling: dict[str, str] = {}
    for text in answers:
        if 0 < len(text.strip()) < _LONGEST_LABEL:
            label = renames.get(label_key(text), plain(text))
            spelling.setdefault(label_key(label), label)
    return spelling


def _numbered(
    spelling: Mapping[str, str], renames: Mapping[str, str], two_sided: bool
) -> tuple[tuple[str, ...], dict[str, int]]:
    """The names of the classes, and each key's index into them. With two sides, all after the focus are one class."""
    names = tuple(spelling.values())
    known = {key: number for number, key in enumerate(spelling)}
    if two_sided and len(names) != 2:
        names = (names[0], _REST)
        known = {key: min(number, 1) for key, number in known.items()}
    unanswered = len(names)
    known |= {old: known.get(label_key(new), unanswered) for old, new in renames.items()}
    if two_sided:
        known |= {FOCUS: 0, OTHER: 1}
    return names, known


def _strays(keys: Sequence[str], sizes: Counter[str], answered: Mapping[str, str]) -> list[str]:
    """The keys of the labels that are very rare in the truth and in no answer."""
    most = _STRAY_SHARE * sizes.total()
    return [key for key in keys if 0 < sizes[key] <= most and key not in answered]


def _boolean_spellings(truths: Iterable[str], renames: Mapping[str, str]) -> dict[str, str]:
    """Renames of 1 and 0 to true and false, or the reverse, where the truth has only one such pair of labels."""
    typed = {label_key(text): plain(text) for text in truths if text not in (FOCUS, OTHER)}
    keys = [key for key in typed if key and key not in renames]
    if not keys or not set(keys) <= {*DIGIT_OF_BOOLEAN, *DIGIT_OF_BOOLEAN.values()}:
        return {}
    if keys[0] in DIGIT_OF_BOOLEAN:
        return {digit: typed.get(word, word) for word, digit in DIGIT_OF_BOOLEAN.items()}
    return dict(DIGIT_OF_BOOLEAN)


def _classes_of_counts(focus: str) -> ClassList:
    """The two classes of a table of tp, fp, fn and tn. --focus names the positive one, or turns to the negative."""
    wanted = label_key(focus)
    if wanted == _NO_FOCUS:
        return ClassList(_UNNAMED, None, "", {FOCUS: 0, OTHER: 1})
    if wanted == _UNNAMED[1]:
        return ClassList(_UNNAMED[::-1], 0, "given", {OTHER: 0, FOCUS: 1})
    names = _UNNAMED if wanted in ("", _UNNAMED[0]) else (plain(focus), _REST)
    return ClassList(names, 0, "counts", {FOCUS: 0, OTHER: 1})


def _asked_focus(
    typed: str, renames: Mapping[str, str], spelling: Mapping[str, str], answered: Mapping[str, str]
) -> Focus | None:
    """The focus that --focus asks for, or None if it was not given. A class can itself be called "none"."""
    wanted = label_key(renames.get(label_key(typed), typed))
    if not wanted:
        return None
    if wanted == _NO_FOCUS and wanted not in spelling:
        return Focus()
    if wanted not in spelling and wanted not in answered:
        raise refusal("labels.unknown_focus", focus=typed, suggestion=suggestion(typed, spelling.values()))
    return Focus(spelling.get(wanted) or answered[wanted], "given")


def _default_focus(spelling: Mapping[str, str], sizes: Counter[str], answered: Mapping[str, str]) -> Focus:
    """Of two classes, the one that means an error, else the usual positive one, else the rarer. More have no focus."""
    if len(sizes) > 2:
        return Focus()
    # A test set without a single error is still about errors if the model reports some.
    candidates = {**answered, **spelling} if len(sizes) == 1 else spelling
    errors = (_MEANS_ERROR | {"x"}) if "o" in candidates else _MEANS_ERROR  # X means wrong only beside O
    if len(found := candidates.keys() & errors) == 1:
        return Focus(candidates[found.pop()], "error")
    # As for a judge that answers 1 or 2, neither class may be looked for at all.
    is_even = len(sizes) == 2 and min(sizes.values()) >= _ABOUT_HALF * sizes.total()
    if len(found := candidates.keys() & _POSITIVE) == 1:
        return Focus(candidates[found.pop()], "guess" if is_even and not candidates.keys() & _NEGATIVE else "positive")
    rarest = min(sizes, key=lambda key: (sizes[key], key))
    if len(sizes) == 1:
        return Focus(spelling[rarest], "only")
    return Focus(spelling[rarest], "guess" if is_even else "rarer")
