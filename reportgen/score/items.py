"""Which rows are the same item, and the contradictions that this brings to light."""

import hashlib
from collections.abc import Sequence

import numpy as np
import pandas as pd

from reportgen.errors import Phrase, clip, listing, quoted, refusal
from reportgen.model.categorical import Array, categories, codes, from_codes, is_blank
from reportgen.model.notes import Note
from reportgen.model.runs import FOUND, POSITIONAL, SLICE, Answers, System, by_system
from reportgen.model.spelling import lost_zeros, without_zeros


def identify(
    rows: pd.DataFrame, truth: Array, truth_keys: Sequence[str], systems: Sequence[System], answers: Answers
) -> tuple[Array, pd.Index]:
    """Each row's item, -1 for counts, and the items' ids. `truth` indexes `truth_keys`; `rows` is sorted by system."""
    ids = rows["id"].dtype.categories.astype("str") if "id" in rows else pd.Index([], dtype="str")
    item = codes(rows["id"]).astype(np.int32) if "id" in rows else np.zeros(len(rows), np.int32)
    nameless = is_blank(rows["id"]) if "id" in rows else np.ones(len(rows), bool)
    sequences: dict[str, int] = {}
    part = slice(0)
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        part = slice(part.stop, part.stop + len(own))
        if "counted" in own and own["counted"].any():
            _refuse_repeated_counts(own, system, answers)
            item[part] = -1
        elif nameless[part].all():
            _refuse_repeated_files(own, truth[part], system, answers)
            mark = digest(truth[part], truth_keys)
            if mark not in sequences:
                sequences[mark] = len(ids)
                ids = ids.append(f"{POSITIONAL}{mark}:" + pd.RangeIndex(1, len(own) + 1).astype("str"))
            item[part] = sequences[mark] + np.arange(len(own))
        elif nameless[part].any():
            where = answers.place(own.iloc[int(np.argmax(nameless[part]))])
            raise refusal("ids.empty", place=where)
        elif (repeats := np.bincount(item[part])).max() > 1:
            twice = own[item[part] == repeats.argmax()]
            raise refusal(
                "ids.repeated",
                id=twice["id"].iloc[0],
                system=clip(system.label),
                places=_places(twice, answers),
                advice=_advice_on_repeats(own, twice),
            )
    _refuse_lost_zeros(rows, item, ids, answers)
    _refuse_two_truths(rows, item, truth, len(ids), answers)
    used = np.zeros(len(ids) + 1, bool)
    used[item] = True
    if used[:-1].all():
        return item, ids
    renumbered = np.append(np.cumsum(used[:-1], dtype=np.int32) - 1, np.int32(-1))
    return renumbered[item], ids[used[:-1]]


def groups_by_item(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> pd.Categorical | None:
    """A group belongs to the item, whichever system's file gave it. An item without one stands alone."""
    if "group" not in rows or (blank := is_blank(rows["group"])).all():
        return None
    given = ~blank if blank.any() else slice(None)
    if clash := _contradiction(item[given], codes(rows["group"])[given], len(ids)):
        pair = rows[given].iloc[clash]
        raise refusal("ids.two_groups", groups=listing(pair["group"]), places=_places(pair, answers))
    if not blank.any():
        return rows["group"].array
    names = categories(rows["group"])
    of_item = np.arange(len(names), len(names) + len(ids) + 1)
    of_item[item[~blank]] = codes(rows["group"])[~blank]
    alone = [f"{POSITIONAL}{each}" for each in (*ids, "")]
    return from_codes(np.where(item < 0, codes(rows["group"]), of_item[item]), [*names, *alone])


def missing_notes(rows: pd.DataFrame, systems: Sequence[System], ids: pd.Index, answers: Answers) -> list[Note]:
    named = np.asarray(~ids.str.startswith(POSITIONAL))
    unrun = [] if answers.unrun is None else answers.unrun["id"].tolist()
    notes = [Note("read.unrun", {"n": len(unrun)}, warning=True, caveat="caveat.unrun")] if len(unrun) else []
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        item = own["item"].to_numpy()
        if item[0] < 0 or not named[item[0]]:
            continue
        lacking = named.copy()
        if "repeat" in rows:  # a system with fewer repeats lacks nothing
            lacking[rows["item"][~rows["repeat"].isin(own["repeat"].unique())]] = False
        lacking[item] = False
        if count := int(lacking.sum()) + len(unrun):
            values = {"system": clip(system.label), "n": count, "ids": listing([*ids[lacking][:11], *unrun[:11]], 10)}
            notes.append(Note("read.missing", values, warning=True, on_pages=True))
    return notes


def digest(truth: Array, truth_keys: Sequence[str]) -> str:
    """The same for the same sequence of truths, whatever else is in the run."""
    order, distinct = pd.factorize(truth)
    spelled = "\0".join(truth_keys[code] for code in distinct)
    return hashlib.sha256(spelled.encode() + order.astype("<i4").tobytes()).hexdigest()[:10]


def _advice_on_repeats(own: pd.DataFrame, twice: pd.DataFrame) -> Phrase:
    """A column that tells the rows apart marks reruns if the truths agree, or else test sets."""
    for name in own:
        if name.startswith((FOUND, SLICE)) and not own.duplicated(["id", name]).any():
            column = quoted(name.partition(":")[2])
            if "truth" in own and own.groupby("id", observed=True)["truth"].nunique().max() > 1:
                return Phrase("ids.if_test_sets", column=column)
            return Phrase("ids.if_reruns", column=column)
    if twice["source"].is_unique:
        return Phrase("ids.tell_files_apart")
    return Phrase("ids.remove_repeat")


def _places(rows: pd.DataFrame, answers: Answers) -> Phrase:
    """The places of the first two rows. In a wide table, two rows of answers can come from one line."""
    places = [answers.place(row) for _, row in rows.head(2).iterrows()]
    if str(places[0]) == str(places[-1]):
        return places[0]
    return Phrase("place.both", first=places[0], second=places[1])


def _contradiction(item: Array, values: Array, count: int) -> list[int]:
    """Two rows that give one item different values; empty if there are none."""
    last = np.zeros(count + 1, values.dtype)
    last[item] = values
    differs = (last[item] != values) & (item >= 0)
    at = int(np.argmax(differs))
    return [at, int(np.flatnonzero(item == item[at])[-1])] if differs[at] else []


def _refuse_lost_zeros(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> None:
    """008 in one system and 8 in another are one id that went through a spreadsheet, unless a system has both."""
    padded = np.flatnonzero(ids.str.fullmatch(r"0\d+"))
    bare = ids.get_indexer(without_zeros(ids[padded])) if len(padded) else padded
    for one, other in zip(padded[bare >= 0], bare[bare >= 0], strict=True):
        with_zeros, without = rows[item == one], rows[item == other]
        if len(with_zeros) and len(without) and not with_zeros["system"].isin(without["system"]).any():
            raise lost_zeros(ids[one], answers.place(with_zeros.iloc[0]), ids[other], answers.place(without.iloc[0]))
        if len(with_zeros) and len(without):
            return


def _refuse_two_truths(rows: pd.DataFrame, item: Array, truth: Array, count: int, answers: Answers) -> None:
    if clash := _contradiction(item, truth, count):
        pair = rows.iloc[clash]
        values = pair[[name for name in ("script", "truth", "positions") if name in rows]].astype(str)
        truths = listing(values.agg(" | ".join, axis=1))
        raise refusal("ids.two_truths", id=pair["id"].iloc[0], truths=truths, places=_places(pair, answers))


def _refuse_repeated_counts(own: pd.DataFrame, system: System, answers: Answers) -> None:
    keys = [name for name in own if name in ("truth", "answer", "group") or name.startswith(SLICE)]
    repeated = own.duplicated(keys, keep=False) | (not own["counted"].all())
    if repeated.any():
        places = _places(own[repeated].drop_duplicates(["source", "line"]), answers)
        raise refusal("counts.twice", system=clip(system.label), places=places)
    if not own["weight"].any():
        raise refusal("counts.all_zero", place=answers.place(own.iloc[0]))


def _refuse_repeated_files(own: pd.DataFrame, truth: Array, system: System, answers: Answers) -> None:
    """Without ids, two runs under one name would be added up as if they were two halves of one."""
    source = own["source"].to_numpy()
    first, last = source == source[0], source == source[-1]
    if source[0] != source[-1] and first.sum() > 1 and np.array_equal(truth[first], truth[last]):
        places = _places(own.iloc[[0, int(last.argmax())]], answers)
        raise refusal("ids.same_truths_twice", system=clip(system.label), places=places)
