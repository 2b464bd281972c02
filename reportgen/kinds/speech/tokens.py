"""Transcripts as sequences of numbered words or characters."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.model.categorical import Array
from reportgen.model.english import in_standard_english


@dataclass(frozen=True)
class Sequences:
    """Many sequences, laid end to end."""

    values: Array
    lengths: Array

    @cached_property
    def starts(self) -> Array:
        return np.asarray(np.cumsum(self.lengths) - self.lengths)

    @cached_property
    def owners(self) -> Array:
        """The sequence that each value belongs to."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    def take(self, which: Array) -> "Sequences":
        """The sequences with these numbers, in that order. A number may come more than once."""
        lengths = self.lengths[which]
        shift = np.repeat(self.starts[which] - (np.cumsum(lengths) - lengths), lengths)
        shift += np.arange(len(shift))
        return Sequences(self.values[shift], lengths)

    def at(self, positions: Array) -> Array:
        """The values at these positions, and -1 for the gap at position -1."""
        found: Array = np.append(self.values, -1)[positions]
        return found

    def count(self, mask: Array) -> Array:
        """Per sequence, how many of its values are marked."""
        return np.bincount(self.owners[mask], minlength=len(self.lengths))


class Tokenizer:
    """Numbers tokens alike in every text that it is given."""

    def __init__(self, normalize: str) -> None:
        self.normalize = normalize
        self.numbers: dict[str, int] = {}

    def words(self, texts: Sequence[str]) -> Sequences:
        """The normalised words of each text."""
        if self.normalize == "english":
            # These rules join words ("twenty one"), so they need the whole sentence.
            texts = [in_standard_english(text) for text in texts]
        written, forms = split_as_written(texts)
        tokens = self._numbered(forms, basic_words if self.normalize == "basic" else str.split).take(written.values)
        return Sequences(tokens.values, np.bincount(written.owners, tokens.lengths, len(texts)).astype(np.int64))

    def word_by_word(self, forms: Sequence[str]) -> Sequences:
        """The tokens of each written word on its own."""
        if self.normalize == "english":
            return self._numbered(forms, lambda form: in_standard_english(form).split())
        return self._numbered(forms, basic_words if self.normalize == "basic" else str.split)

    def characters(self, texts: Sequence[str]) -> Sequences:
        """The normalised words' characters, with one space between words."""
        words = self.words(texts)
        spelled = np.array(list(self.numbers), object)[words.values].tolist()
        lines = [" ".join(spelled[a:b]) for a, b in pairwise([*words.starts.tolist(), len(spelled)])]
        distinct, positions = np.unique(np.frombuffer("".join(lines).encode("utf-32-le"), "<u4"), return_inverse=True)
        numbered = self._numbered([chr(point) for point in distinct], list).values
        return Sequences(numbered[positions], np.array([len(line) for line in lines], np.int64))

    def _numbered(self, forms: Sequence[str], split: Callable[[str], list[str]]) -> Sequences:
        pieces = [split(form) for form in forms]
        values = [self.numbers.setdefault(token, len(self.numbers)) for piece in pieces for token in piece]
        return Sequences(np.array(values, np.int32), np.array([len(piece) for piece in pieces], np.int64))


def split_as_written(texts: Sequence[str]) -> tuple[Sequences, list[str]]:
    """Each text's words as indexes into the distinct written forms, and those forms, which are normalised once."""
    lists = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = pc.dictionary_encode(lists.values)
    forms = encoded.dictionary.to_pylist()
    every = Sequences(encoded.indices.to_numpy(), np.diff(lists.offsets.to_numpy()).astype(np.int64))
    if "" not in forms:
        return every, forms
    real = every.values != forms.index("")
    return Sequences(every.values[real], every.count(real)), forms


def basic_words(form: str) -> list[str]:
    """A written word in lower case, split at any punctuation but an apostrophe inside it."""
    form = unicodedata.normalize("NFC", form.lower())
    if form.isalnum():
        return [form]
    form = form.replace("’", "'")
    spaced = "".join(" " if c != "'" and unicodedata.category(c).startswith("P") else c for c in form)
    return [word for each in spaced.split() if (word := each.strip("'"))]
