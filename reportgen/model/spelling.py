"""When two spellings are one label."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

import pandas as pd

from reportgen.errors import InputError, refusal
from reportgen.language.messages import Phrase

_WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9]\d*))(?:\.0+|,00?)")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060")
# Full-width letters and digits, as a Korean keyboard can type them. NFKC would also merge phonetic symbols.
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
DIGIT_OF_BOOLEAN = {"true": "1", "false": "0"}
_REMEMBERED = 4096  # in lists of labels, the same few come again and again


def tidy(text: str) -> str:
    """Composed, and without outer spaces or invisible characters."""
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip()


@lru_cache(_REMEMBERED)
def plain(text: str) -> str:
    """The label as it is shown: `1.0` is `1`, while `01` stays `01`."""
    text = tidy(text)
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


@lru_cache(_REMEMBERED)
def label_key(text: str) -> str:
    """The same for every spelling of one label."""
    return " ".join(plain(text.translate(NARROW)).casefold().split())


def name_spelling(text: str) -> str:
    """The same for names that differ only in case, width or spacing."""
    return " ".join(tidy(text).translate(NARROW).casefold().split())


def without_zeros(ids: pd.Index) -> pd.Index:
    """As a spreadsheet saves ids that look like numbers."""
    return ids.str.replace(r"^0+(\d+)$", r"\1", regex=True)


def lost_zeros(one: str, place: Phrase, other: str, other_place: Phrase | str) -> InputError:
    return refusal("ids.lost_zeros", id=one, place=place, other=other, other_place=other_place)


def renames_by_key(renames: Mapping[str, str]) -> dict[str, str]:
    return {label_key(old): label_key(new) for old, new in sorted(renames.items())}


def class_key(label: str) -> str:
    """The same for `true` in one run and `1` in another."""
    return DIGIT_OF_BOOLEAN.get(label_key(label), label_key(label))


def natural_order(key: str) -> list[str]:
    """A key for sorting that puts "seed 2" before "seed 10"."""
    return [part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"(\d+)", key)]
