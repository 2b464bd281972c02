"""Reruns of one system. Each rerun of an item gets an id of its own, and they all stay in one group."""

import numpy as np
import pandas as pd

from reportgen.errors import refusal
from reportgen.model.categorical import Array, categories, codes, from_codes, is_blank, recode
from reportgen.model.runs import POSITIONAL, Answers, System, by_system
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions
from reportgen.score.class_list import natural_order
from reportgen.score.items import digest


def with_repeats(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> pd.DataFrame:
    """`rows` is sorted by system. Unasked, a column counts only if the items come again across its values."""
    if "repeat" not in rows:
        return rows
    asked = bool(settings.repeat) or "{repeat}" in settings.layout
    number = np.concatenate([_numbers(own["repeat"]) for own in by_system(rows, len(systems))])
    plain = rows.drop(columns=["repeat", "original"], errors="ignore")
    if number.max() == 1 or ("counted" in rows and not asked):
        return plain
    if "counted" in rows:
        raise refusal("counts.reruns", place=answers.place(rows.iloc[0]))
    has_ids = "id" in rows and not is_blank(rows["id"]).all()
    if has_ids and is_blank(rows["id"]).any():
        return plain  # which is refused as that
    original = _ids(rows) if has_ids else _positions(rows, number)
    pairs = pd.DataFrame({"system": rows["system"], "original": codes(original), "number": number}).drop_duplicates()
    if not asked and not pairs.duplicated(["system", "original"]).any():
        return plain
    changed = {name: _numbered(rows[name], number) for name in ("sentence", "unit") if name in rows}
    names = [str(each) for each in range(number.max() + 1)]
    return rows.assign(id=_numbered(original, number), original=original, repeat=from_codes(number, names), **changed)


def _numbers(repeats: pd.Series) -> Array:
    """From 1, so that systems with other seeds can still be paired."""
    names = categories(repeats)
    used = sorted(np.unique(codes(repeats)), key=lambda code: natural_order(names[code]))
    number = np.zeros(len(names), np.int64)
    number[used] = range(1, len(used) + 1)
    return number[codes(repeats)]


def _ids(rows: pd.DataFrame) -> pd.Categorical:
    """A tool's log says itself which item a row repeats."""
    if "original" not in rows:
        return rows["id"].array
    own, originals = categories(rows["id"]), codes(rows["original"]).astype(np.int64)
    positions = np.where(is_blank(rows["original"]), codes(rows["id"]), len(own) + originals)
    return from_codes(positions, [*own, *categories(rows["original"])])


def _positions(rows: pd.DataFrame, number: Array) -> pd.Categorical:
    """Ids as for any items without them, within each repeat."""
    truth = recode(
        rows["truth" if "truth" in rows else "repeat"], label_key if "truth" in rows else lambda text: "right"
    )
    starts: dict[str, int] = {}
    names: list[str] = []
    position = np.zeros(len(rows), np.int64)
    for at in rows.groupby([rows["system"], number]).indices.values():
        mark = digest(codes(truth)[at], categories(truth))
        if mark not in starts:
            starts[mark] = len(names)
            names += (f"{POSITIONAL}{mark}:{place}" for place in range(1, len(at) + 1))
        position[at] = starts[mark] + np.arange(len(at))
    return from_codes(position, names)


def _numbered(column: pd.Series | pd.Categorical, number: Array) -> pd.Categorical:
    """The first repeat keeps the plain name, and so pairs with a system that was run once."""
    size, names = number.max() + 1, categories(column)
    positions, keys = pd.factorize(codes(column).astype(np.int64) * size + number)
    spelled = ((names[key // size], key % size) for key in keys.tolist())
    return from_codes(positions, [f"{name}/{repeat}" if repeat > 1 and name else name for name, repeat in spelled])
