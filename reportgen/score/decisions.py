"""One decision per word, from the script, what was really said, and what the model heard."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.errors import Phrase, clip, refusal
from reportgen.model.categorical import Array
from reportgen.score.align import align
from reportgen.score.tokens import Sequences, Tokenizer, split_as_written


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
    row: Array
    word: Array  # tokens
    heard: Array
    error: Array
    flagged: Array
    shown: Alignment
    diagnosed: Array | None = None
    insertions: Array | None = None  # per row


def from_speech(script: Sequences, said: Sequences, heard: Sequences, said_to_heard: Array, space: int) -> Decisions:
    """Each column of the script–said alignment is a decision. Spaces between characters are not."""
    script_to_said, script_to_heard = align(script, said), align(script, heard)
    scripted = np.full(len(said.values), -1)
    scripted[script_to_said[script_to_said >= 0]] = script.values[script_to_said >= 0]
    left_out = np.flatnonzero(script_to_said < 0)
    # A word that was left out stands after the last word before it that was said.
    before = np.maximum(np.maximum.accumulate(script_to_said)[left_out], said.starts[script.owners[left_out]] - 1)
    row = np.concatenate([said.owners, script.owners[left_out]])
    order = np.lexsort((np.concatenate([2 * np.arange(len(said.values)), 2 * before + 1]), row))

    def column(of_said: Array, of_left_out: Array) -> Array:
        merged: Array = np.concatenate([of_said, of_left_out])[order]
        return merged

    row, wanted = row[order], column(scripted, script.values[left_out])
    spoken = column(said.values, np.full(len(left_out), -1))
    position = column(said_to_heard, script_to_heard[left_out])
    written = heard.at(position)
    error, flagged = wanted != spoken, written != wanted

    inserted = np.ones(len(heard.values), bool)
    inserted[said_to_heard[said_to_heard >= 0]] = False
    inserted &= heard.values != space
    restored = (spoken < 0) & ~flagged
    insertions = heard.count(inserted) - _in_both(
        row[restored], wanted[restored], heard.owners[inserted], heard.values[inserted], len(heard.lengths)
    )
    word = np.where(wanted >= 0, wanted, spoken)
    real = word != space
    shown = Alignment(row, wanted, spoken, position, error & real, flagged & real)
    diagnosed = error & (written == spoken)
    return Decisions(
        row[real], word[real], written[real], error[real], flagged[real], shown, diagnosed[real], insertions
    )


def from_positions(
    scripts: Sequence[str],
    positions: Sequence[str],
    heard: Sequences,
    tokenizer: Tokenizer,
    place: Callable[[int], Phrase],
) -> Decisions:
    """Each word of the script as written is a decision, flagged where any token of it is not matched."""
    written, forms = split_as_written(scripts)
    error = np.zeros(len(written.values), bool)
    for row, text in enumerate(positions):
        for typed in re.findall(r"[^\s,;\[\]]+", re.sub(r"^(\d+)\.0$", r"\1", text.strip())):
            if not typed.isdecimal() or not 1 <= int(typed[:12]) <= written.lengths[row]:
                raise refusal(
                    "transcripts.bad_position", place=place(row), position=clip(typed), words=written.lengths[row]
                )
            error[written.starts[row] + int(typed) - 1] = True

    script = tokenizer.words(scripts)
    apart = tokenizer.word_by_word(forms).take(written.values)
    word_of, token_of = _links(script, apart, written, tokenizer.normalize == "english")
    partners = align(script, heard)
    unmatched = heard.at(partners) != script.values
    flagged = np.bincount(word_of, unmatched[token_of], len(error)) > 0
    real = np.bincount(word_of, minlength=len(error)) > 0
    if (error & ~real).any():
        at = int(np.argmax(error & ~real))
        raise refusal("transcripts.position_removed", place=place(written.owners[at]), word=forms[written.values[at]])
    token_is_error = np.bincount(token_of, error[word_of], len(script.values)) > 0
    shown = Alignment(
        script.owners, script.values, np.full(len(script.values), -1), partners, token_is_error, unmatched
    )
    first_token = np.zeros(len(error), np.int64)
    first_token[word_of[::-1]] = script.values[token_of[::-1]]
    first_heard = np.zeros(len(error), np.int64)
    first_heard[word_of[::-1]] = heard.at(partners)[token_of[::-1]]
    return Decisions(written.owners[real], first_token[real], first_heard[real], error[real], flagged[real], shown)


def _links(script: Sequences, apart: Sequences, written: Sequences, joins_words: bool) -> tuple[Array, Array]:
    """Pairs of a written word and a token that came from it."""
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
    """Per row, how many tokens two bags share."""
    keys, sizes = np.unique(rows.astype(np.int64) << 32 | tokens, return_counts=True)
    other_keys, other_sizes = np.unique(other_rows.astype(np.int64) << 32 | other_tokens, return_counts=True)
    shared, here, there = np.intersect1d(keys, other_keys, return_indices=True)
    return np.bincount(shared >> 32, np.minimum(sizes[here], other_sizes[there]), count).astype(int)
