"""What a table says of its items besides their truth: text, words and sentences, likely slices, units and links."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from reportgen.load.roles.columns import ColumnPlan, column_named, required_column
from reportgen.load.roles.profiles import labels_in
from reportgen.load.roles.vocabulary import ITEM_TEXT, name_key
from reportgen.load.rows.reference import clean_ids
from reportgen.load.table import Table
from reportgen.model.categorical import categorical, codes, from_codes, one_spelling
from reportgen.model.runs import FOUND, TEXT
from reportgen.options.settings import InputOptions

_MOST_TEXT_COLUMNS, _MOST_FOUND_VALUES, _MOST_FOUND_COLUMNS, _SAMPLE = 3, 12, 20, 50
_ABOUT_TEXT = re.compile(r"(tokens?|count|length|len|ids?|hash|type|version|name|ms|time|cost)$")
_OF_THE_ANSWER = re.compile(
    r"pred|resp|output|complet|generat|repl[yi]|correct|passed|match|score|confid|prob|finish|status|token|예측|응답|출력|판정"
)
_OF_THE_SYSTEM = re.compile(f"{_OF_THE_ANSWER.pattern}|prompt|answer|heard|reason|프롬프트|답변")
_WORD, _HEARD = ("word", "token", "단어"), ("heardas", "heard", "recognized", "recognised", "인식결과")
_SENTENCE = ("utterance", "utteranceid", "uttid", "sentenceid", "발화id", "문장id", "문장번호")


def descriptions(table: Table, columns: ColumnPlan, settings: InputOptions) -> dict[str, Any]:
    frame, header = table.frame, list(table.frame.columns)
    used = {*columns.roles.values(), *columns.answers, *columns.measure_columns, *settings.score}
    free = [name for name in header if name not in used and header.count(name) == 1]
    found = _words(table, columns, free, settings) if settings.task == "labels" and not settings.measure else {}
    if settings.per:
        found["unit"] = one_spelling(frame[required_column(table, settings.per, "--per")])
    elif "sentence" in found:
        found["unit"] = found["sentence"]
    if not settings.text:
        texts = [name for name in free if _is_item_text(name, frame[name], columns)][:_MOST_TEXT_COLUMNS]
    elif settings.declines("text") and not column_named(table, "none"):
        texts = []
    else:
        texts = [required_column(table, name, "--text") for name in settings.text]
    found |= {TEXT + name: frame[name].array for name in texts}  # even with --no-item-text: it can tell items apart
    if settings.history and (of_the_item := [name for name in texts if not _OF_THE_SYSTEM.search(name_key(name))]):
        found["item_text"] = frame[of_the_item[0]].array  # another model or prompt would leave it as it is
    if settings.item_text and settings.link:
        found["link"] = _links(table, columns, found, settings.link)
    if settings.finds_slices:
        has_classes = "truth" in columns.roles and settings.task == "labels"
        labels = labels_in(frame[columns.roles["truth"]]) if has_classes else set()
        slices = [name for name in free if name not in texts and _may_be_a_slice(name, frame[name], labels)]
        found |= {FOUND + name: one_spelling(frame[name]) for name in slices[:_MOST_FOUND_COLUMNS]}
    return found


def _is_item_text(name: str, column: pd.Series, columns: ColumnPlan) -> bool:
    key = name_key(name)
    if not ITEM_TEXT.search(key) or _ABOUT_TEXT.search(key):
        return False
    if len(columns.answers) + len(columns.measures) > 1:
        # In a wide table, such a column belongs to one system, and would stand beside the mistakes of the others.
        of_systems = (*columns.answers.values(), *(names for names, _ in columns.measures))
        systems = {name_key(part) for names in of_systems for part in names.values()}
        if _OF_THE_ANSWER.search(key) or any(len(system) > 1 and system in key for system in systems):
            return False
    return any(re.search(r"[^\d\s.,-]", value) for value in column.dtype.categories[:_SAMPLE])


def _may_be_a_slice(name: str, column: pd.Series, labels: set[str]) -> bool:
    """Not so another system's answers, or a copy of the truth."""
    if not 2 <= len(column.dtype.categories) <= _MOST_FOUND_VALUES + 1 or _OF_THE_ANSWER.search(name_key(name)):
        return False
    return not labels_in(column) <= labels


def _words(table: Table, columns: ColumnPlan, free: list[str], settings: InputOptions) -> dict[str, Any]:
    """For a table with a row per word."""

    def named(keys: tuple[str, ...]) -> Any:
        return next((table.frame[name].array for name in free if name_key(name) in keys), None)

    word, sentence = named(_WORD), named(_SENTENCE)
    if word is None:
        return {}
    found = {"word": word} if settings.item_text else {}
    if settings.item_text and len(columns.answers) == 1 and (heard := named(_HEARD)) is not None:
        found["heard"] = heard
    if sentence is not None:
        return found | {"sentence": sentence, "position": np.asarray(table.frame.index, np.int32)}
    return found | (_sentences_in_ids(clean_ids(table.frame[columns.roles["id"]])) if "id" in columns.roles else {})


def _sentences_in_ids(ids: pd.Categorical) -> dict[str, Any]:
    """Ids such as 0012-3 name a sentence and a place in it, if the places nearly always count up from the start."""
    ids = ids.remove_unused_categories()
    parts = pd.Series(ids.categories, dtype="str").str.extract(r"^(.+?)[-_#:./]w?(\d{1,3})$")
    if parts[0].isna().any():
        return {}
    places = parts[1].astype(int).groupby(parts[0]).agg(["min", "max", "size"])
    counts_up = (places["min"] <= 1) & (places["max"] - places["min"] + 1 == places["size"])
    if len(places) < 2 or counts_up.mean() < 0.9 or not 2 <= places["size"].median() <= 40:
        return {}
    return {"sentence": from_codes(codes(ids), parts[0].tolist()), "position": parts[1].to_numpy(np.int32)[codes(ids)]}


def _links(table: Table, columns: ColumnPlan, found: Mapping[str, Any], pattern: str) -> pd.Categorical:
    """`{utterance}` is also the sentence that a word is in, or a transcript's id."""
    links = pd.Series("", range(len(table.frame)), dtype="str")
    for number, piece in enumerate(re.split(r"\{([^{}]+)\}", pattern)):
        if number % 2 == 0:
            links += piece
            continue
        name = column_named(table, piece) or columns.roles.get(piece)
        if name is None and piece == "utterance" and ("sentence" in found or "id" in columns.roles):
            values = found["sentence"] if "sentence" in found else table.frame[columns.roles["id"]]
        else:
            values = table.frame[name or required_column(table, piece, "--link")]
        links += np.asarray(values, object)
    return categorical(links.tolist())
