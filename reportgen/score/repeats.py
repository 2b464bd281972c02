"""Reruns of one system. Each rerun of an item gets an id of its own, and they all stay in one group."""

import numpy as np
import pandas as pd

from reportgen.errors import refusal
from reportgen.model.categorical import Array, categories, codes, constant, from_codes, is_blank, recode
from reportgen.model.notes import Note
from reportgen.model.runs import Answers, System, by_system
from reportgen.model.spelling import label_key, natural_order
from reportgen.options.settings import InputOptions
from reportgen.score.items import digest, has_ids, positional_ids


def with_repeats(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> pd.DataFrame:
    """The rows with an id for each rerun: the item 7 becomes 7, 7/2 and 7/3, each with the `original` 7.

    Without --repeat, a column such as seed counts only if the items come again across its values, and is otherwise
    dropped. `rows` is sorted by system.
    """
    if "repeat" not in rows:
        return rows
    asked = bool(settings.repeat) or "{repeat}" in settings.layout
    number = np.concatenate([_repeat_numbers(own["repeat"]) for own in by_system(rows, len(systems))])
    without_repeats = rows.drop(columns=["repeat", "original"], errors="ignore")
    if number.max() == 1 or ("counted" in rows and not asked):
        return without_repeats
    if "counted" in rows:
        raise refusal("counts.reruns", place=answers.place(rows.iloc[0]))
    if not has_ids(rows):
        original = _original_positions(rows, number)
    elif is_blank(rows["id"]).any():
        return without_repeats  # the blank id is refused later, with its place
    else:
        original = _original_ids(rows)
    pairs = pd.DataFrame({"system": rows["system"], "original": codes(original), "number": number}).drop_duplicates()
    if not asked and not pairs.duplicated(["system", "original"]).any():
        return without_repeats
    changed = {name: _with_repeat_suffix(rows[name], number) for name in ("sentence", "unit") if name in rows}
    names = [str(each) for each in range(number.max() + 1)]
    return rows.assign(
        id=_with_repeat_suffix(original, number), original=original, repeat=from_codes(number, names), **changed
    )


def blank_repeats(rows: pd.DataFrame, answers: Answers) -> list[Note]:
    """A warning of rows with no seed, among others of their system that have one. `rows` are as they were read."""
    blank = is_blank(rows["repeat"])
    blank &= rows["system"].isin(rows["system"][~blank]).to_numpy()
    if not blank.any():
        return []
    values = {"n": int(blank.sum()), "place": str(answers.place(rows.iloc[int(blank.argmax())]))}
    return [Note("read.blank_repeat", values, warning=True)]


def _repeat_numbers(repeats: pd.Series) -> Array:
    """Each row's repeat, counted from 1. The seeds 13 and 42 become 1 and 2, and so pair with any other two."""
    names = categories(repeats)
    used = sorted(np.unique(codes(repeats)), key=lambda code: (not names[code], natural_order(names[code])))
    number = np.zeros(len(names), np.int64)
    number[used] = range(1, len(used) + 1)
    return number[codes(repeats)]


def _original_ids(rows: pd.DataFrame) -> pd.Categorical:
    """The id of the item that each row repeats: the one that a tool's log names, or else the row's own."""
    if "original" not in rows:
        return rows["id"].array
    own, originals = categories(rows["id"]), codes(rows["original"]).astype(np.int64)
    positions = np.where(is_blank(rows["original"]), codes(rows["id"]), len(own) + originals)
    return from_codes(positions, [*own, *categories(rows["original"])])


def _original_positions(rows: pd.DataFrame, number: Array) -> pd.Categorical:
    """Ids for rows that have none, made within each repeat as `identify` makes them within a run."""
    # Rows that are only marked right or wrong all have the truth "right".
    truth = recode(rows["truth"], label_key) if "truth" in rows else constant("right", len(rows))
    starts: dict[str, int] = {}
    names: list[str] = []
    position = np.zeros(len(rows), np.int64)
    for at in rows.groupby([rows["system"], number]).indices.values():
        sequence = digest(codes(truth)[at], categories(truth))
        if sequence not in starts:
            starts[sequence] = len(names)
            names += positional_ids(sequence, len(at)).tolist()
        position[at] = starts[sequence] + np.arange(len(at))
    return from_codes(position, names)


def _with_repeat_suffix(column: pd.Series | pd.Categorical, number: Array) -> pd.Categorical:
    """The column with /2, /3 and so on after its names. The first repeat has none, and so pairs with a single run."""
    size, names = number.max() + 1, categories(column)
    positions, keys = pd.factorize(codes(column).astype(np.int64) * size + number)
    spelled = ((names[key // size], key % size) for key in keys.tolist())
    return from_codes(positions, [f"{name}/{repeat}" if repeat > 1 and name else name for name, repeat in spelled])
