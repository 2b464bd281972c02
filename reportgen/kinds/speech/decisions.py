"""One decision per word, from the script, what was really said, and what the model heard."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.errors import clip, refusal
from reportgen.kinds.speech.align import align
from reportgen.kinds.speech.tokens import Sequences, Tokenizer, split_as_written
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array


@dataclass(frozen=True)
class Alignment:
    """The columns of each row's alignment, in reading order. -1 is a gap."""

    row: Array
    script: Array  # tokens
    said: Array
    heard: Array  # positions in the model's transcripts
    error: Array
    flagged: Array


@dataclass(frozen=True)
class Decisions:
    """An entry for each word that is decided on."""

    row: Array  # its transcript
    word: Array  # tokens
    heard: Array  # tokens
    error: Array  # the speaker strayed from the script
    flagged: Array  # the model did
    shown: Alignment
    diagnosed: Array | None = None  # an error that the model heard just as it was said
    insertions: Array | None = None  # per transcript, the words that the model added


def from_speech(script: Sequences, said: Sequences, heard: Sequences, said_to_heard: Array, space: int) -> Decisions:
    """A decision for each column of the alignment of the script with what was said. The token `space` gets none."""
    row, wanted, spoken, position = _columns(script, said, heard, said_to_heard)
    written = heard.at(position)
    error, flagged = wanted != spoken, written != wanted
    diagnosed = error & (written == spoken)

    inserted = heard.values != space
    inserted[said_to_heard[said_to_heard >= 0]] = False
    # A word that the speaker left out and the model put back is a missed error, and not an insertion as well.
    restored = (spoken < 0) & ~flagged
    insertions = heard.count(inserted) - _in_both(
        row[restored], wanted[restored], heard.owners[inserted], heard.values[inserted], len(heard.lengths)
    )
    word = np.where(wanted >= 0, wanted, spoken)
    real = word != space
    shown = Alignment(row, wanted, spoken, position, error & real, flagged & real)
    return Decisions(
        row[real], word[real], written[real], error[real], flagged[real], shown, diagnosed[real], insertions
    )


def _columns(
    script: Sequences, said: Sequences, heard: Sequences, said_to_heard: Array
) -> tuple[Array, Array, Array, Array]:
    """The row, the script's token, the said token and the position in `heard` of each column, in reading order.

    There is a column for each word that was said, and for each word of the script that was left out.
    """
    script_to_said, script_to_heard = align(script, said), align(script, heard)
    scripted = np.full(len(said.values), -1)
    scripted[script_to_said[script_to_said >= 0]] = script.values[script_to_said >= 0]
    left_out = np.flatnonzero(script_to_said < 0)
    # A word that was left out stands after the last word before it that was said: said words rank even, and it odd.
    before = np.maximum(np.maximum.accumulate(script_to_said)[left_out], said.starts[script.owners[left_out]] - 1)
    row = np.concatenate([said.owners, script.owners[left_out]])
    order = np.lexsort((np.concatenate([2 * np.arange(len(said.values)), 2 * before + 1]), row))
    return (
        row[order],
        np.concatenate([scripted, script.values[left_out]])[order],
        np.concatenate([said.values, np.full(len(left_out), -1)])[order],
        np.concatenate([said_to_heard, script_to_heard[left_out]])[order],
    )


def from_positions(
    scripts: Sequence[str],
    positions: Sequence[str],
    heard: Sequences,
    tokenizer: Tokenizer,
    place: Callable[[int], Phrase],
) -> Decisions:
    """A decision for each word of the script as it is written, flagged where any token of it was not heard."""
    written, forms = split_as_written(scripts)
    error = _errors_at(positions, written, place)
    script = tokenizer.words(scripts)
    apart = tokenizer.word_by_word(forms).take(written.values)
    word_of, token_of = _links(script, apart, written, tokenizer.normalize == "english")
    partners = align(script, heard)
    unmatched = heard.at(partners) != script.values
    flagged = np.bincount(word_of, unmatched[token_of], len(error)) > 0
    real = np.bincount(word_of, minlength=len(error)) > 0  # a lone dash, say, has no token
    if (error & ~real).any():
        at = int(np.argmax(error & ~real))
        raise refusal("transcripts.position_removed", place=place(written.owners[at]), word=forms[written.values[at]])
    token_is_error = np.bincount(token_of, error[word_of], len(script.values)) > 0
    shown = Alignment(
        script.owners, script.values, np.full(len(script.values), -1), partners, token_is_error, unmatched
    )
    first_token = _first_of_each_word(script.values[token_of], word_of, len(error))
    first_heard = _first_of_each_word(heard.at(partners)[token_of], word_of, len(error))
    return Decisions(written.owners[real], first_token[real], first_heard[real], error[real], flagged[real], shown)


def _errors_at(positions: Sequence[str], written: Sequences, place: Callable[[int], Phrase]) -> Array:
    """Whether each written word is an error, from each row's positions such as "2 5", which count from 1."""
    error = np.zeros(len(written.values), bool)
    for row, text in enumerate(positions):
        for typed in re.findall(r"[^\s,;\[\]]+", re.sub(r"^(\d+)\.0$", r"\1", text.strip())):
            if not typed.isdecimal() or not 1 <= int(typed[:12]) <= written.lengths[row]:
                raise refusal(
                    "transcripts.bad_position", place=place(row), position=clip(typed), words=written.lengths[row]
                )
            error[written.starts[row] + int(typed) - 1] = True
    return error


def _first_of_each_word(values: Array, word_of: Array, words: int) -> Array:
    """For each written word, the value of the first link that it has."""
    first = np.zeros(words, np.int64)
    first[word_of[::-1]] = values[::-1]  # the last assignment wins
    return first


def _links(script: Sequences, apart: Sequences, written: Sequences, joins_words: bool) -> tuple[Array, Array]:
    """Links from written words to the script's tokens, as two parallel arrays of positions.

    "well-known" is one word with two tokens, and "twenty one" two words with the one token "21". `apart` has the tokens
    of each written word when it is normalised alone.
    """
    if not joins_words:
        return apart.owners, np.arange(len(script.values))
    lengths = np.bincount(written.owners, apart.lengths, len(written.lengths)).astype(np.int64)
    pieces = Sequences(apart.values, lengths)
    partners = align(pieces, script)
    # "twenty" has no partner once "twenty one" is "21": it goes with the token after the last one matched.
    first, last = script.starts[pieces.owners], (script.starts + script.lengths - 1)[pieces.owners]
    tokens = np.where(partners >= 0, partners, np.clip(np.maximum.accumulate(partners) + 1, first, last))
    return apart.owners[last >= first], tokens[last >= first]


def _in_both(rows: Array, tokens: Array, other_rows: Array, other_tokens: Array, count: int) -> Array:
    """For each of `count` rows, how many tokens the two lists share, in whatever order."""
    keys, sizes = np.unique(rows.astype(np.int64) << 32 | tokens, return_counts=True)
    other_keys, other_sizes = np.unique(other_rows.astype(np.int64) << 32 | other_tokens, return_counts=True)
    shared, here, there = np.intersect1d(keys, other_keys, return_indices=True)
    return np.bincount(shared >> 32, np.minimum(sizes[here], other_sizes[there]), count).astype(int)
