"""Whisper's rules for English, under which "six" and "6", or "colour" and "color", are one word."""

import unicodedata
from collections.abc import Callable
from functools import cache


def in_standard_english(text: str) -> str:
    return unicodedata.normalize("NFC", _rules()(text.replace("’", "'")))


@cache
def _rules() -> Callable[[str], str]:
    from whisper_normalizer.english import EnglishTextNormalizer

    rules = EnglishTextNormalizer()
    rules.replacers.pop(r"\bcause\b", None)  # this package adds it to Whisper's rules, and it hides a real error
    normalise: Callable[[str], str] = rules
    return normalise
