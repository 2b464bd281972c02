"""Which rows are the same item, and the contradictions that this brings to light."""

import hashlib
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing, refusal
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, from_codes, is_blank
from reportgen.model.notes import Note
from reportgen.model.runs import BY_POSITION, POSITIONAL, SAMPLE_WEIGHT, SLICE, Answers, System, by_system
from reportgen.model.spelling import lost_zeros, without_zeros

# What can be true of an item.
TRUTH_COLUMNS = ("script", "truth", "positions")
_MOST_IDS_SHOWN = 10


def has_ids(rows: pd.DataFrame) -> bool:
    return "id" in rows and not is_blank(rows["id"]).all()


def identify(
    rows: pd.DataFrame, truth: Array, truth_keys: Sequence[str], systems: Sequence[System], answers: Answers
) -> tuple[Array, pd.Index]:
    """Each row's item, -1 for counts, and the items' ids. `truth` indexes `truth_keys`; `rows` is sorted by system.

    Systems without ids share their items if their rows have the same truths in the same order.
    """
    if "id" in rows:
        ids = rows["id"].dtype.categories.astype("str")
        item, lacks_id = codes(rows["id"]).astype(np.int32), is_blank(rows["id"])
    else:
        ids = pd.Index([], dtype="str")
        item, lacks_id = np.zeros(len(rows), np.int32), np.ones(len(rows), bool)
    first_item: dict[str, int] = {}  # of the rows without ids, by the digest of their truths
    end = 0
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        part = slice(end, end + len(own))
        end = part.stop
        if "counted" in own and own["counted"].any():
            _refuse_repeated_counts(own, system, answers)
            item[part] = -1
        elif lacks_id[part].all():
            _refuse_repeated_files(own, truth[part], system, answers)
            sequence = digest(truth[part], truth_keys)
            if sequence not in first_item:
                first_item[sequence] = len(ids)
                ids = ids.append(positional_ids(sequence, len(own)))
            item[part] = first_item[sequence] + np.arange(len(own))
        elif lacks_id[part].any():
            raise refusal("ids.empty", place=answers.place(own.iloc[int(lacks_id[part].argmax())]))
        else:
            _refuse_repeated_id(own, item[part], system, answers)
    _refuse_lost_zeros(rows, item, ids, answers)
    _refuse_two_truths(rows, item, truth, len(ids), answers)
    return _without_unused_ids(item, ids)


def digest(truth: Array, truth_keys: Sequence[str]) -> str:
    """A short hash of a sequence of truths, which does not depend on what else is in the run."""
    order, distinct = pd.factorize(truth)
    spelled = "\0".join(truth_keys[code] for code in distinct)
    return hashlib.sha256(spelled.encode() + order.astype("<i4").tobytes()).hexdigest()[:10]


def positional_ids(sequence: str, count: int) -> pd.Index:
    """Ids for rows that have none, from the digest of their truths: @3fa2…:1, @3fa2…:2 and so on."""
    return f"{POSITIONAL}{sequence}:" + pd.RangeIndex(1, count + 1).astype("str")


def _without_unused_ids(item: Array, ids: pd.Index) -> tuple[Array, pd.Index]:
    """Each row's item and the ids again, renumbered without the ids that no row has."""
    used = np.zeros(len(ids) + 1, bool)  # the last place takes the item -1 of counts
    used[item] = True
    used = used[:-1]
    if used.all():
        return item, ids
    renumbered = np.append(np.cumsum(used, dtype=np.int32) - 1, np.int32(-1))
    return renumbered[item], ids[used]


def _groups_by_item(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> pd.Categorical | None:
    """Each row's group, or None if no row has one.

    A group belongs to the item, whichever system's file gave it. An item without one is a group of its own.
    """
    if "group" not in rows or (blank := is_blank(rows["group"])).all():
        return None
    given = ~blank if blank.any() else slice(None)  # a slice copies nothing
    if clash := _contradiction(item[given], codes(rows["group"])[given], len(ids)):
        pair = rows[given].iloc[clash]
        raise refusal("ids.two_groups", groups=listing(pair["group"]), places=_places(pair, answers))
    if not blank.any():
        return rows["group"].array
    names = categories(rows["group"])
    own_groups = [f"{POSITIONAL}{each}" for each in (*ids, "")]
    of_item = len(names) + np.arange(len(own_groups))
    of_item[item[~blank]] = codes(rows["group"])[~blank]
    return from_codes(np.where(item < 0, codes(rows["group"]), of_item[item]), [*names, *own_groups])


def _weights_by_item(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> Array:
    """Each row's weight. Like a group, it belongs to the item, whichever system's file gave it."""
    weights = rows[SAMPLE_WEIGHT].to_numpy()
    is_given = ~np.isnan(weights)
    # One file may hold them in 32 bits, and another in 64.
    if clash := _contradiction(item[is_given], weights[is_given].astype(np.float32), len(ids)):
        raise refusal("ids.two_weights", places=_places(rows[is_given].iloc[clash], answers))
    of_item = np.full(len(ids) + 1, np.nan)
    of_item[item[is_given]] = weights[is_given]
    weights = np.where(item < 0, weights, of_item[item])
    if np.isnan(weights).any() or not weights.any():
        raise refusal("ids.no_weight", place=answers.place(rows.iloc[int(np.isnan(weights).argmax())]))
    return weights


def of_the_items(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> dict[str, Any]:
    """The columns that are the same for every system: the group and the weight, where there are any."""
    found: dict[str, Any] = {}
    if (groups := _groups_by_item(rows, item, ids, answers)) is not None:
        found["group"] = groups
    if SAMPLE_WEIGHT in rows:
        found[SAMPLE_WEIGHT] = _weights_by_item(rows, item, ids, answers)
    return found


def missing_notes(rows: pd.DataFrame, systems: Sequence[System], ids: pd.Index, answers: Answers) -> list[Note]:
    """Warnings of the ids that a system lacks, among those of the other systems and of the truth file."""
    is_named = np.asarray(~ids.str.match(BY_POSITION.pattern))
    unrun = [] if answers.unrun is None else answers.unrun["id"].tolist()
    notes = [Note("read.unrun", {"n": len(unrun)}, warning=True, caveat="caveat.unrun")] if unrun else []
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        item = own["item"].to_numpy()
        if item[0] < 0 or not is_named[item[0]]:
            continue
        lacking = is_named.copy()
        lacking[item] = False
        if "repeat" in rows:
            # A system that was run twice does not lack the items of another system's third run.
            lacking[rows["item"][~rows["repeat"].isin(own["repeat"].unique())]] = False
        if count := int(lacking.sum()) + len(unrun):
            shown = listing(chain(ids[lacking], unrun), _MOST_IDS_SHOWN)
            values = {"system": clip(system.label), "n": count, "ids": shown}
            notes.append(Note("read.missing", values, warning=True, on_pages=True))
    return notes


def _refuse_repeated_id(own: pd.DataFrame, item: Array, system: System, answers: Answers) -> None:
    times = np.bincount(item)
    if times.max() > 1:
        twice = own[item == times.argmax()]
        raise refusal(
            "ids.repeated",
            id=twice["id"].iloc[0],
            system=clip(system.label),
            places=_places(twice, answers),
            advice=Phrase("ids.tell_files_apart") if twice["source"].is_unique else Phrase("ids.remove_repeat"),
        ).unclear(answers.table_of(twice))


def _places(rows: pd.DataFrame, answers: Answers) -> Phrase:
    """The places of the first two rows. In a wide table, two rows of answers can come from one line."""
    places = [answers.place(row) for _, row in rows.head(2).iterrows()]
    if str(places[0]) == str(places[-1]):
        return places[0]
    return Phrase("place.both", first=places[0], second=places[1])


def _contradiction(item: Array, values: Array, count: int) -> list[int]:
    """The positions of two rows that give one of `count` items different values. Empty if there are none."""
    last = np.zeros(count + 1, values.dtype)
    last[item] = values
    differs = (last[item] != values) & (item >= 0)
    at = int(np.argmax(differs))
    return [at, int(np.flatnonzero(item == item[at])[-1])] if differs[at] else []


def _refuse_lost_zeros(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> None:
    """Refuse 008 in one system beside 8 in another: they are one id that went through a spreadsheet.

    If a system has both, the zeros mean something. The first pair of such ids decides for all.
    """
    padded = np.flatnonzero(ids.str.fullmatch(r"0\d+"))
    if not len(padded):
        return
    bare = ids.get_indexer(without_zeros(ids[padded]))
    for one, other in zip(padded[bare >= 0], bare[bare >= 0], strict=True):
        with_zeros, without = rows[item == one], rows[item == other]
        if with_zeros.empty or without.empty:
            continue
        if with_zeros["system"].isin(without["system"]).any():
            return
        raise lost_zeros(ids[one], answers.place(with_zeros.iloc[0]), ids[other], answers.place(without.iloc[0]))


def _refuse_two_truths(rows: pd.DataFrame, item: Array, truth: Array, count: int, answers: Answers) -> None:
    if clash := _contradiction(item, truth, count):
        pair = rows.iloc[clash]
        values = pair[[name for name in TRUTH_COLUMNS if name in rows]].astype(str)
        truths = listing(values.agg(" | ".join, axis=1))
        error = refusal("ids.two_truths", id=pair["id"].iloc[0], truths=truths, places=_places(pair, answers))
        raise error.unclear(answers.table_of(pair))


def _refuse_repeated_counts(own: pd.DataFrame, system: System, answers: Answers) -> None:
    keys = [name for name in own if name in ("truth", "answer", "mark", "group", "fold") or name.startswith(SLICE)]
    also_has_items = not own["counted"].all()
    repeated = own.duplicated(keys, keep=False) | also_has_items
    if repeated.any():
        places = _places(own[repeated].drop_duplicates(["source", "line"]), answers)
        raise refusal("counts.twice", system=clip(system.label), places=places)
    if not own["weight"].any():
        raise refusal("counts.all_zero", place=answers.place(own.iloc[0]))


def _refuse_repeated_files(own: pd.DataFrame, truth: Array, system: System, answers: Answers) -> None:
    """Refuse two files of one system with the same truths and no ids. They are two runs, not two halves of one."""
    source = own["source"].to_numpy()
    first, last = source == source[0], source == source[-1]
    if source[0] != source[-1] and first.sum() > 1 and np.array_equal(truth[first], truth[last]):
        places = _places(own.iloc[[0, int(last.argmax())]], answers)
        raise refusal("ids.same_truths_twice", system=clip(system.label), places=places)
