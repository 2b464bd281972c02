"""Transcripts before they are split into words: what the user asked to change, and what looks misread."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
import pandas as pd

from reportgen.errors import listing, quoted, refusal
from reportgen.kinds.speech.alternatives import MARKUP, settle
from reportgen.kinds.speech.tokens import basic_words
from reportgen.model.categorical import Array, categorical, categories, per_row, recode
from reportgen.model.notes import Note
from reportgen.model.runs import TRN, Answers
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions

_TAG = re.compile(r"<[^<>\s]{1,30}>|\[[^\[\]\s]{1,30}\]")
# Kana, Han, Thai, Lao, Myanmar and Khmer are written without spaces.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u02ff\u1e00-\u1eff]")
_SAMPLE, _LONGEST_USUAL_WORD = 2000, 4
_PUNCTUATION = '.,!?;:…"“”«»。、'
_TRANSCRIPTS = ("truth", "answer")


def with_words_renamed(rows: pd.DataFrame, renames: Mapping[str, str]) -> pd.DataFrame:
    """The rows with --map applied to the transcripts. It replaces whole words and phrases, the longest first."""
    if not renames:
        return rows
    new = {label_key(old): word for old, word in renames.items()}
    longest = max(len(old.split()) for old in new)

    def change(text: str) -> str:
        words, changed, at = text.split(), [], 0
        while at < len(words):
            phrases = ((size, _renamed(" ".join(words[at : at + size]), new)) for size in range(longest, 0, -1))
            size, phrase = next((each for each in phrases if each[1] is not None), (1, words[at]))
            changed.append(phrase or "")
            at += size
        return " ".join(changed)

    # Error positions count the script's words, so it is left as it is.
    return rows.assign(**{name: recode(rows[name], change) for name in _TRANSCRIPTS if name in rows})


def _renamed(phrase: str, new: Mapping[str, str]) -> str | None:
    """A full stop or a quotation mark beside it does not make it another word."""
    if label_key(phrase) in new:
        return new[label_key(phrase)]
    bare = phrase.strip(_PUNCTUATION)
    return phrase.replace(bare, new[label_key(bare)], 1) if bare and label_key(bare) in new else None


def with_alternatives_settled(rows: pd.DataFrame, answers: Answers, normalize: str) -> pd.DataFrame:
    """The rows with sclite's markup settled into plain words, or `rows` itself where no transcript has any."""
    if TRN not in answers.tools:
        return rows
    marked = _has_markup(rows["truth"]) | _has_markup(rows["answer"])
    if not marked.any():
        return rows
    if "script" in rows:
        raise refusal("transcripts.markup_with_script", place=answers.place(rows.iloc[int(marked.argmax())]))
    key = cache(str if normalize == "none" else lambda word: tuple(basic_words(word)))
    said, heard = (rows[name].astype(str).tolist() for name in _TRANSCRIPTS)
    for at in np.flatnonzero(marked):
        try:
            said[at], heard[at] = settle(said[at], heard[at], key)
        except ValueError as brace:
            raise refusal("transcripts.lone_brace", id=rows["id"].iat[at], brace=str(brace)) from None
    return rows.assign(truth=categorical(said), answer=categorical(heard))


def _has_markup(column: pd.Series) -> Array:
    return per_row(column, lambda text: bool(MARKUP.search(text)), bool)


def spelling_warnings(rows: pd.DataFrame, settings: InputOptions) -> Iterator[Note]:
    """Warnings of what makes an error rate say more about the spelling than about the model."""
    if settings.normalize != "english" and (tags := _commonest_tags(rows)):
        values = {"text": listing(tags), "flag": " ".join(f"--map {quoted(tag + '=')}" for tag in tags)}
        yield Note("read.tags", values, warning=True, caveat="caveat.tags")
    sample = " ".join(categories(rows["truth" if "truth" in rows else "script"])[:_SAMPLE])
    letters = sum(map(str.isalpha, sample))
    unspaced = len(_UNSPACED.findall(sample)) > letters / 2 and letters > _LONGEST_USUAL_WORD * len(sample.split())
    if unspaced and settings.unit == "word":
        yield Note("read.no_spaces", warning=True, caveat="caveat.no_spaces")
    if settings.normalize == "english" and len(_NOT_LATIN.findall(sample)) > letters / 5:
        yield Note("read.not_english", warning=True, caveat="caveat.not_english")


def _commonest_tags(rows: pd.DataFrame) -> list[str]:
    """Up to four tags in the transcripts, such as <unk> or [noise]."""
    texts = (text for name in _TRANSCRIPTS if name in rows for text in categories(rows[name]))
    counts = Counter(tag for text in texts if "<" in text or "[" in text for tag in _TAG.findall(text))
    return [tag for tag, _ in counts.most_common(4)]
