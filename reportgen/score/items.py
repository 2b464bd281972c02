"""Which rows are the same item, and the contradictions that this brings to light."""

import hashlib
from collections.abc import Sequence

import numpy as np
import pandas as pd

from reportgen.errors import InputError, Phrase, clip, listing, quoted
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
            raise InputError(
                f"{where}: the id is empty, while other rows have one. Fill it in.",
                korean=f"{where}: 다른 행에는 있는 id가 비어 있습니다. 채워 넣으세요.",
            )
        elif (repeats := np.bincount(item[part])).max() > 1:
            twice = own[item[part] == repeats.argmax()]
            advice, korean = _advice_on_repeats(own, twice)
            raise InputError(
                f"The id '{twice['id'].iloc[0]}' appears twice for {clip(system.label)}: {_places(twice, answers)}. "
                f"{advice}",
                korean=f"{clip(system.label)}에 id '{twice['id'].iloc[0]}' 항목이 두 번 나옵니다: "
                f"{_places(twice, answers)}. {korean}",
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
        raise InputError(
            f"One item is in two groups, {listing(pair['group'])}: {_places(pair, answers)}. "
            "Correct one of them, or add --group none."
        )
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


def _advice_on_repeats(own: pd.DataFrame, twice: pd.DataFrame) -> tuple[str, str]:
    """In English and Korean. A column that tells the rows apart marks reruns if the truths agree, or else test sets."""
    for name in (name for name in own if name.startswith((FOUND, SLICE))):
        if not own.duplicated(["id", name]).any():
            column = quoted(name.partition(":")[2])
            if "truth" in own and own.groupby("id", observed=True)["truth"].nunique().max() > 1:
                return (
                    f"If its values are test sets, each with its own ids, add --test-set {column}",
                    f"평가 세트마다 id를 따로 매겼다면 다음을 붙이세요: --test-set {column}",
                )
            return (
                "If the rows are test sets, name the column with --test-set. "
                f"If they are reruns, add --repeat {column}",
                f"평가 세트라면 --test-set으로 그 열을 지정하고, 반복 실행이라면 다음을 붙이세요: --repeat {column}",
            )
    if twice["source"].is_unique:
        return (
            'Tell the files apart by their paths with --layout: "{model}.csv" if each is a system of its own, '
            "or with {repeat} for reruns and {test_set} for test sets. Otherwise remove the repeat.",
            '--layout으로 파일을 구분하세요. 파일마다 다른 모델이면 "{model}.csv", 반복 실행이면 {repeat}, '
            "평가 세트면 {test_set} 자리를 씁니다. 아니라면 중복 행을 지우세요.",
        )
    return (
        "Remove the repeat. If the rows are reruns, name their column with --repeat; if they are of different test "
        "sets, with --test-set; and if of different systems, with --model or --prompt.",
        "중복 행을 지우세요. 반복 실행이라면 --repeat, 다른 평가 세트라면 --test-set, "
        "다른 모델이나 프롬프트라면 --model이나 --prompt로 그 열을 지정하세요.",
    )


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
        raise InputError(
            f"The id '{pair['id'].iloc[0]}' has two truths, {truths}: "
            f"{_places(pair, answers)}. Correct one of them. If they are of different test sets, add --test-set COLUMN "
            "or a --layout with {test_set}.",
            korean=f"id '{pair['id'].iloc[0]}'의 정답이 둘입니다({truths}): {_places(pair, answers)}. "
            "하나를 고치세요. 서로 다른 평가 세트라면 --test-set으로 그 열을 지정하거나 "
            "--layout에 {test_set} 자리를 넣으세요.",
        )


def _refuse_repeated_counts(own: pd.DataFrame, system: System, answers: Answers) -> None:
    keys = [name for name in own if name in ("truth", "answer", "group") or name.startswith(SLICE)]
    repeated = own.duplicated(keys, keep=False) | (not own["counted"].all())
    if repeated.any():
        places = _places(own[repeated].drop_duplicates(["source", "line"]), answers)
        raise InputError(
            f"{clip(system.label)} is counted twice: {places}. "
            "Tell the rows apart with a model, prompt or date column, or name what divides them with --slice."
        )
    if not own["weight"].any():
        raise InputError(f"{_places(own[:1], answers)}: every count is 0, so there is nothing to score. Remove it.")


def _refuse_repeated_files(own: pd.DataFrame, truth: Array, system: System, answers: Answers) -> None:
    """Without ids, two runs under one name would be added up as if they were two halves of one."""
    source = own["source"].to_numpy()
    first, last = source == source[0], source == source[-1]
    if source[0] != source[-1] and first.sum() > 1 and np.array_equal(truth[first], truth[last]):
        places = _places(own.iloc[[0, int(last.argmax())]], answers)
        raise InputError(
            f"{clip(system.label)} has the same truths twice, from {places}. "
            'If these are different systems, name them with --layout, such as "{prompt}.csv". Otherwise add ids.'
        )
