"""For spans: a table with a row per token becomes one with a row per sentence, and two files' tokens must agree."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import clip, refusal
from reportgen.load.roles.columns import column_named
from reportgen.load.roles.profiles import name_parts
from reportgen.load.roles.vocabulary import Vocabulary, name_key
from reportgen.load.table import Table, frame_of
from reportgen.model.categorical import Array, categorical, categories, codes, is_blank
from reportgen.model.notes import Note
from reportgen.model.tags import PADDING, TAG, entries
from reportgen.options.settings import InputOptions

_SENTENCE: tuple[str, ...] = ("sentenceid", "sentid", "sentence", "sentenceno", "sentenceidx", "sent")
_SENTENCE += ("utteranceid", "uttid", "문장id", "문장번호")
_TOKEN = ("token", "word", "tokens", "words", "form", "text", "column1", "단어", "토큰")
_OF_THE_RUN, _MOST_TOKENS_CHANGED = ("model", "prompt", "repeat"), 0.1


def by_sentence(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> Table:
    """Tags and tokens become lists. Any other column has the value of the sentence's first token."""
    if table.frame.empty:
        return table
    frame = table.frame[~np.all([is_blank(column) for _, column in table.frame.items()], axis=0)]
    tagged = [name for name, column in frame.items() if _holds_single_tags(column)]
    if not tagged or frame.columns.has_duplicates:
        return table
    sentence, token = (
        next((name for key in keys for name in frame if name_key(name) == key), "") for keys in (_SENTENCE, _TOKEN)
    )
    ids = [name for name in frame if name_key(name) in vocabulary.names_of("id")]
    asked, group = column_named(table, settings.id), column_named(table, settings.group)
    in_blocks = (name for name in (asked, sentence, *ids) if name and (np.diff(codes(frame[name])) == 0).any())
    sentence = next(in_blocks, sentence)
    of_run = {column_named(table, name) for name in vocabulary.of_the_run}
    runs = [name for name in frame if name in of_run or name_key(name) in vocabulary.names_of(*_OF_THE_RUN)]
    begins = _begins_a_sentence(frame, sentence, token, runs)
    for name in frame:
        if name == group or _names_texts(frame, name, runs):
            begins[1:] |= np.diff(codes(frame[name])) != 0
    starts, flagged = np.flatnonzero(begins), {column_named(table, name) for name in vocabulary.given}
    unused = [name for name in (*ids, sentence) if name and name not in flagged]
    first = frame.iloc[starts].drop(columns=unused)
    columns = {name: column.array for name, column in first.items()}
    for name in filter(None, (token, *tagged)):
        parts = np.split(frame[name].to_numpy(object), starts[1:])
        columns[name] = categorical([json.dumps(part.tolist(), ensure_ascii=False) for part in parts])
    if sentence:
        columns[sentence if sentence == asked else "id"] = frame[sentence].array[starts]
    else:
        numbers = first.groupby(runs, observed=True).cumcount() if runs else range(len(first))
        columns["id"] = categorical([str(number + 1) for number in numbers])
    return replace(table, frame=frame_of(list(columns), list(columns.values()), first.index))


def _holds_single_tags(column: pd.Series) -> bool:
    """A few other values are left for the refusal that names them."""
    values = categories(column)
    if len(values) > 1000 or any(value.startswith(("[", "{")) for value in values):
        return False
    is_a_tag = np.array([bool(TAG.fullmatch(value.strip())) for value in values], bool)[codes(column)]
    return bool(is_a_tag.any() and (is_a_tag | (column == PADDING)).mean() > 0.9)


def _names_texts(frame: pd.DataFrame, name: str, runs: list[str]) -> bool:
    """Whether each value of a column such as `text_id` is one block of rows. No sentence goes on across two."""
    parts = name_parts(name)
    if not parts & {"id", "no", "idx"} or parts & {"token", "word", "tag", "label"} or is_blank(frame[name]).any():
        return False
    keys = pd.DataFrame({each: codes(frame[each]) for each in (*runs, name)})
    blocks = int(keys.diff().ne(0).any(axis=1).sum())
    return blocks == len(keys.drop_duplicates()) and blocks <= len(frame) / 2


def _begins_a_sentence(frame: pd.DataFrame, sentence: str, token: str, runs: list[str]) -> Array:
    """By the sentence's own column, else by empty rows, else after a full stop."""
    begins = np.zeros(len(frame), bool)
    if sentence:
        values = frame[sentence].astype("str").replace("", None).ffill()  # some files name it on its first token alone
        begins[1:] = values.to_numpy()[1:] != values.to_numpy()[:-1]
    else:
        begins[1:] = np.diff(frame.index) > 1
    if not begins.any() and token:
        begins[1:] = frame[token].isin([".", "?", "!"]).to_numpy()[:-1]
    for name in runs:
        begins[1:] |= np.diff(codes(frame[name])) != 0
    begins[0] = True
    return begins


def check_tokens(table: Table, own: Any, of_truth: Any, truth_file: str) -> list[Note]:
    """A warning where the answers' file spells a few tokens otherwise. Where it is out of step, it is refused."""
    changed, total = list[tuple[int, str, str]](), 0
    for at, texts in enumerate(zip(own, of_truth, strict=True)):
        given, true = ([str(each) for each in entries(text)] for text in texts)
        if len(given) == len(true):
            changed += [(at, one, other) for one, other in zip(given, true, strict=True) if one != other]
            total += len(true)
        elif given and true:
            one, other = clip(" ".join(given)), clip(" ".join(true))
            raise refusal("spans.other_tokens", place=table.place(at), other=truth_file, own=one, true=other)
    if not changed:
        return []
    place, given_token, true_token = table.place(changed[0][0]), clip(changed[0][1]), clip(changed[0][2])
    if len(changed) > _MOST_TOKENS_CHANGED * total:
        raise refusal("spans.other_tokens", place=place, other=truth_file, own=given_token, true=true_token)
    values = {"n": len(changed), "other": truth_file, "place": str(place), "text": f"'{given_token}' / '{true_token}'"}
    return [Note("read.other_tokens", values, warning=True)]
