"""Lists of labels, as people and programs write them."""

import ast
import json
import re
from collections.abc import Iterable, Mapping, Sequence

from reportgen.kinds.multilabel.label_sets import set_name
from reportgen.model.chat import without_reasoning
from reportgen.model.runs import NO_ELEMENTS
from reportgen.model.spelling import label_key, plain

_BRACKETED = re.compile(r"(?s)\[(.*)\]|\{(.*)\}|\((.*,.*|)\)|set\(()\)")
_FENCED = re.compile(r"(?s)\A```\w*\n(.*)```\Z")
_INTRODUCTION = re.compile(r"(?i)\A[*_]*(?:labels?|tags?|answer|라벨|태그|답)[*_]*\s?[:：][*_]*\s*")
_NONE = frozenset({"none", "없음", "해당 없음"})
_LONGEST, _MOST_WORDS = 10_000, 4


class LabelLists:
    """Reads lists of labels into the names of sets. `spelling` has each label met so far, as it was first spelled."""

    def __init__(self, truths: Iterable[str], renames: Mapping[str, str]) -> None:
        self._renames = {label_key(old): plain(new) for old, new in renames.items()}
        texts = list(truths)
        self._whole = _whole_labels(texts)
        self.spelling: dict[str, str] = {}
        for label in (label for text in texts for label in self._labels(text)):
            self.spelling.setdefault(label_key(label), label)
        self._of_the_truth = set(self.spelling)

    def name(self, text: str) -> str:
        """The name of the set that the text lists, such as "a; b" for "[b, a]"."""
        labels = self._labels(text)
        return set_name({self.spelling.setdefault(label_key(label), label) for label in labels})

    def name_of_answer(self, text: str, blank_is_empty: bool) -> str | None:
        """The name of the set that an answer lists, or None if it is unanswered.

        A label that the truth never has counts as added. Talk does not, and nor does plain text with no known label.
        """
        if not text.strip():
            return set_name(()) if blank_is_empty or text == NO_ELEMENTS else None
        text = _INTRODUCTION.sub("", _FENCED.sub(r"\1", without_reasoning(text)).strip())
        keys = {label_key(label) for label in self._labels(text)}
        if not keys <= self._of_the_truth and (bare := text.rstrip(".")) != text:
            return self.name_of_answer(bare, False)
        unknown = keys - self._of_the_truth
        all_unknown = bool(keys) and keys == unknown
        if all_unknown and keys <= _NONE:
            return set_name(())
        is_talk = any(len(key.split()) > _MOST_WORDS or re.search(r"[:\"{}\[\]]", key) for key in unknown)
        if not text or is_talk or (all_unknown and not _BRACKETED.fullmatch(text)):
            return None
        return self.name(text)

    def _labels(self, text: str) -> list[str]:
        parts = [text.strip()] if label_key(text) in self._whole else _parts(text)
        labels = (self._renames.get(label_key(part), plain(part)) for part in parts)
        return [label for label in labels if label]


def _whole_labels(truths: Sequence[str]) -> set[str]:
    """The keys of labels that may themselves hold a comma: those that a list or a semicolon sets off."""
    whole = {label_key(part) for text in truths if re.search(r"[;|\[]", text) for part in _parts(text)}
    if any(text.startswith('["') for text in truths):
        # A JSON list of one label is read as that label, without its brackets.
        bare = [text for text in truths if "," in text and not _BRACKETED.fullmatch(text.strip())]
        whole |= {label_key(text) for text in bare if not whole.issuperset(map(label_key, _parts(text)))}
    return whole


def _parts(text: str) -> list[str]:
    """The entries of a list in brackets, or of plain text split at its strongest separator."""
    text = text.strip()
    if bracketed := _BRACKETED.fullmatch(text):
        inside = "".join(each or "" for each in bracketed.groups())
        if re.fullmatch(r"""(?:'[^']*'\s+)+'[^']*'""", inside):  # NumPy prints no commas
            return re.findall(r"'([^']*)'", inside)
        if (listed := _literal(text)) is not None:
            return listed
        text = inside
    separator = next((mark for mark in ";|\n," if mark in text), ",")
    return [part.strip().removeprefix("- ") for part in text.split(separator)]


def _literal(text: str) -> list[str] | None:
    """The entries of a JSON or Python list, or of an object that holds nothing but one. None for any other text."""
    if len(text) >= _LONGEST:
        return None
    for parse in (json.loads, ast.literal_eval):
        try:
            value = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(value, dict) and len(value) == 1:
            [value] = value.values()
        if isinstance(value, list | tuple | set) and all(isinstance(each, str | int) for each in value):
            return [str(each) for each in value]
    return None
