"""Every item of a test set with every system's answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.diagnose.samples import repeats_a_word, shown_groups, shown_id, wrong_and_doubtful
from reportgen.analyze.diagnose.slicer import Slicer, slice_name
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.categorical import Array
from reportgen.model.item_list import YES, ItemList, ListedSystem, system_key
from reportgen.model.runs import SLICE, TEXT
from reportgen.model.spelling import label_key

MOST_ANSWERS = 2_000_000  # items × systems
_OF_THE_ITEM = ("truth", "said", "due", "group", "word", "sentence", "position", "link", "repeat", "corrected_from")
_OUTCOMES = ("caught", "missed", "false_alarm", "passed", "right", "wrong", "far", "unanswered")

Columns = dict[str, Array]


def item_list(
    ranking: Ranking, examined: Entry, earlier: Sequence[SystemRows], opponent: SystemRows | None, share: float = 1
) -> ItemList | None:
    """None for counts, which have no items.

    `earlier` are earlier runs of ranked systems, and `opponent` is the run against which the examined system failed a
    gate. `share` is this test set's part of the size limit.
    """
    scorer, entries = ranking.scorer, {each.whole: each for each in ranking.entries if len(each.whole.items)}
    if examined.whole not in entries:
        return None
    runs: dict[str, SystemRows] = {}
    for own in filter(None, (*entries, opponent, *earlier)):
        if len(own.items):
            runs.setdefault(system_key(own.system, own not in entries), own)
    having = np.bincount(np.concatenate([own.items for own in entries]), minlength=len(scorer.run.ids))
    kept, left_out = _within_limit(having > 0, list(runs.values()), scorer, int(share * MOST_ANSWERS) // len(runs))

    slices = Slicer(ranking, examined).columns
    columns = {key: _columns(own, entries.get(own), slices, kept, scorer) for key, own in runs.items()}
    items = {"id": np.array([shown_id(each) for each in scorer.run.ids[kept]], object), **_moved_to_items(columns)}
    if len(entries) > 1:
        wrong, doubtful = wrong_and_doubtful(ranking)
        items |= {"systems_wrong": _texts(wrong[kept]), "systems": _texts(having[kept])}
        items |= {"doubtful": _yes_or_no(doubtful[kept])} if doubtful.any() else {}

    kind, found = scorer.kind, {each for own in columns.values() for each in pd.unique(own["outcome"])}
    found |= set(_OUTCOMES[:4]) if scorer.run.focus is not None else {"right", "wrong"}
    keys = {own: key for key, own in runs.items()}
    other = opponent or (ranking.baseline.whole if ranking.baseline and ranking.baseline is not examined else None)
    start = {"system": keys[examined.whole], "other": keys.get(other, "") if other else ""}
    return ItemList(
        pd.DataFrame(items, dtype=object),
        {key: ListedSystem(runs[key].system, pd.DataFrame(own, dtype=object)) for key, own in columns.items()},
        outcomes=tuple(each for each in _OUTCOMES if each in found),
        classes=kind.matrix_classes,
        labels=kind.classes if kind.labels_in_set else (),
        labels_in_set=kind.labels_in_set,
        choices={} if kind.corrections is None else {"": kind.corrections},
        fingerprints={} if kind.corrections is None else {"": _fingerprint(ranking)},
        start=start | {"change": "broke" if opponent in keys else ""},
        left_out_right=left_out[0],
        left_out_wrong=left_out[1],
    )


def _fingerprint(ranking: Ranking) -> str:
    """The same for the same test, whatever its systems, their order, their repeats and the corrections so far."""
    run = ranking.scorer.run
    truths = np.full(len(run.ids), -1)
    for own in (each.whole for each in ranking.of_this_run if len(each.whole.items)):
        truths[own.first_items] = own.rows.get("truth_before", own.rows["truth"])[own.repeats == 1]
    items = pd.DataFrame({"id": run.ids, "truth": np.array([*map(label_key, run.classes), ""], object)[truths]})
    return f"{pd.util.hash_pandas_object(items[truths >= 0], index=False).to_numpy().sum():x}"


def _within_limit(
    is_run: Array, runs: Sequence[SystemRows], scorer: Scorer, most: int
) -> tuple[Array, tuple[int, int]]:
    """The items to list, and how many were left out without a mistake and with one."""
    if is_run.sum() <= most:
        return np.flatnonzero(is_run), (0, 0)
    is_wanted = np.zeros(len(is_run), bool)
    for own in runs:
        wrong = pd.Series(~scorer.kind.is_right(own.rows))
        if "sentence" in own.rows and not own.system.recorded:  # a word is shown in its sentence
            wrong = wrong.groupby(own.rows["sentence"].cat.codes.to_numpy()).transform("any")
        is_wanted[own.items[wrong.to_numpy()]] = True
    wanted = np.flatnonzero(is_wanted & is_run)
    kept = wanted if len(wanted) <= most else wanted[np.arange(most) * len(wanted) // most]
    return kept, (int(is_run.sum()) - len(wanted), len(wanted) - len(kept))


def _columns(own: SystemRows, entry: Entry | None, slices: Sequence[str], kept: Array, scorer: Scorer) -> Columns:
    """All that one system's rows say of the kept items."""
    shown = replace(own, rows=own.rows[np.isin(own.items, kept)])
    if shown.rows.empty:
        return {"outcome": np.full(len(kept), "", object)}
    rows, kind = shown.rows, scorer.kind
    found: dict[str, Any] = {"outcome": _outcomes(rows, scorer), "is_wrong": _yes_or_no(~kind.is_right(rows))}
    found |= kind.describe(shown).listed
    if "behind" not in found and (mistakes := kind.mistakes_in(rows)).max() > 1:
        found["mistakes"] = _texts(mistakes)
    if entry and entry.ranked is not own:
        found["is_unshared"] = _yes_or_no(~np.isin(shown.items, entry.ranked.items))
    if "model_score" in rows and rows["model_score"].notna().any():
        sign = -1 if (own.system.flags_below if own.system.recorded else scorer.run.scoring.flag_below) else 1
        found["score"] = _texts(sign * rows["model_score"].to_numpy())
    if "group" in rows and scorer.run.group_name:
        found["group"] = shown_groups(rows)
    if "truth_before" in rows:
        before = np.array(scorer.run.classes, object)[rows["truth_before"]]
        found["corrected_from"] = np.where(rows["truth_before"] == rows["truth"], "", before)
    if "repeat" in rows:
        found["repeat"] = rows["repeat"]
    if not own.system.recorded:
        found |= {name: rows[name] for name in ("word", "heard", "sentence", "link") if name in rows}
        found |= {"position": _texts(rows["position"].to_numpy())} if "position" in rows else {}
        found |= {SLICE + slice_name(name): rows[name] for name in slices}
        found |= {name: rows[name] for name in rows if name.startswith(TEXT) and not repeats_a_word(rows, name)}
    place, columns = kept.searchsorted(shown.items), {}
    for name, values in found.items():
        columns[name] = np.full(len(kept), "", object)
        columns[name][place] = np.asarray(values, object)
    return columns


def _outcomes(rows: pd.DataFrame, scorer: Scorer) -> Array:
    """Right or wrong, unless the kind has a finer word for it."""
    kind, focus = scorer.kind, scorer.run.focus
    outcomes = np.where(kind.is_right(rows), "right", "wrong").astype(object)
    if focus is not None:
        outcomes = np.where(rows["truth"] == focus, "caught", "passed").astype(object)
    if "answer" in rows:
        outcomes[rows["answer"].to_numpy() == len(scorer.run.classes)] = "unanswered"
    for name, (mistakes, _) in kind.mistakes(rows).items():
        if name in _OUTCOMES and name != "wrong":  # other mistakes can come together in one item
            outcomes[np.asarray(mistakes) > 0] = name
    return outcomes


def _moved_to_items(systems: Mapping[str, Columns]) -> Columns:
    """Takes out of the systems' columns those that describe the item. A text stays where the systems differ in it."""
    moved: Columns = {}
    for name in dict.fromkeys(name for own in systems.values() for name in own):
        if name not in _OF_THE_ITEM and not name.startswith((SLICE, TEXT)):
            continue
        columns = [own[name] for own in systems.values() if name in own]
        merged = columns[0].copy()
        for column in columns[1:]:
            merged = np.where(merged == "", column, merged)
        if name.startswith(TEXT) and any(((each != merged) & (each != "")).any() for each in columns):
            continue
        moved[name] = merged
        for own in systems.values():
            own.pop(name, None)
    return {name: column for name, column in moved.items() if (column != "").any()}


def _texts(numbers: Array) -> Array:
    distinct, codes = np.unique(numbers, return_inverse=True)
    return np.array(["" if np.isnan(each) else f"{each + 0:.7g}" for each in distinct.tolist()], object)[codes]


def _yes_or_no(mask: Array) -> Array:
    return np.where(mask, YES, "").astype(object)


def stacked_lists(lists: Mapping[str, ItemList], first: str) -> ItemList:
    """The lists of several test sets as one. It opens on the view of the set `first`."""

    def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(tables, ignore_index=True).fillna("")

    def answers(each: ItemList, key: str) -> pd.DataFrame:
        return each.systems[key].answers if key in each.systems else pd.DataFrame(index=each.items.index)

    every = lists.values()
    systems = {key: own.system for each in (lists[first], *every) for key, own in each.systems.items()}
    classes: tuple[str, ...] = ()
    if any(each.classes for each in every):  # then a set that needs no matrix of its own is in it too
        named = (name for each in every for name in (*each.classes, *each.choices.get("", ())))
        classes = tuple(dict.fromkeys(named))
    return ItemList(
        stacked([each.items.assign(test_set=name) for name, each in lists.items()]),
        {key: ListedSystem(own, stacked([answers(each, key) for each in every])) for key, own in systems.items()},
        outcomes=tuple(name for name in _OUTCOMES if any(name in each.outcomes for each in every)),
        classes=classes,
        labels=tuple(dict.fromkeys(name for each in every for name in each.labels)),
        labels_in_set={name: labels for each in every for name, labels in each.labels_in_set.items()},
        choices={name: each.choices[""] for name, each in lists.items() if each.choices},
        fingerprints={name: each.fingerprints[""] for name, each in lists.items() if each.choices},
        start=lists[first].start,
        left_out_right=sum(each.left_out_right for each in every),
        left_out_wrong=sum(each.left_out_wrong for each in every),
    )
