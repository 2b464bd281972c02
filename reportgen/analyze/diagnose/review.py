"""The items for a person to look at, as the tables of review.xlsx."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.diagnose.gathering import as_words, chances_of, heard_instead, rates_by
from reportgen.analyze.diagnose.samples import repeats_a_word, shown_groups, shown_id, wrong_and_doubtful
from reportgen.analyze.kind import Kind
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.analysis import Review
from reportgen.model.categorical import Array
from reportgen.model.runs import FOUND, SLICE, TEXT

MOST_CONTENDERS = 12
_OWN_COLUMNS = (
    "id",
    "testset",
    "correctedtruth",
    "link",
    "doubtful",
    "systemswrong",
    "평가세트",
    "고친정답",
)  # without spaces or case


def review_of(
    ranking: Ranking, examined: Entry, last_run: SystemRows | None, covered: Sequence[str], labels: Sequence[str] = ()
) -> Review:
    """The mistakes of the examined system and of those whose labels are in `covered`.

    `labels` are of further systems whose answers are shown. Without them, those that could be the best.
    """
    scorer, own, kind = ranking.scorer, examined.whole, ranking.scorer.kind
    if not len(own.items) or not scorer.settings.item_text:
        return Review(pd.DataFrame(columns=["id", "corrected_truth"]))
    others = map(ranking.labelled, labels) if labels else [ranking.baseline, *ranking.tied[:MOST_CONTENDERS]]
    reviewed = [each for each in map(ranking.labelled, covered) if each and len(each.whole.items)]
    shown = dict.fromkeys([examined, *reviewed, *others])
    systems = [each.whole for each in shown if each and len(each.whole.items)]
    right = kind.is_right(own.rows)
    wrong, doubtful = (per_item[own.items] for per_item in wrong_and_doubtful(ranking))

    def table(mask: Array, **first: Any) -> pd.DataFrame:
        rows, items = own.rows[mask], own.items[mask]
        columns: dict[str, Any] = {"id": [shown_id(item) for item in scorer.run.ids[items]], **first}
        columns |= _about(rows, own, scorer)
        columns |= {"doubtful": doubtful[mask], "systems_wrong": wrong[mask]}
        columns |= {_free(each.system.label, columns): _answers(each, items, kind) for each in systems}
        frame = pd.DataFrame(columns)
        return frame.sort_values(["doubtful", "systems_wrong"], ascending=False, kind="stable", ignore_index=True)

    # Rechecking only one system's mistakes would favour that system.
    wrong_elsewhere = [each.whole.items[~kind.is_right(each.whole.rows)] for each in reviewed]
    is_listed = ~right | doubtful | np.isin(own.items, np.concatenate([[], *wrong_elsewhere]))
    flipped = []
    in_use = ranking.baseline.whole if ranking.baseline and ranking.baseline is not examined else None
    for against, other in (("baseline", in_use), ("last run", last_run)):
        if other is not None and len(other.items):
            shared, change = np.isin(own.items, other.items), np.full(len(right), "", object)
            if shared.any():
                changed = kind.fixed_and_broke(own.rows[shared], other.on(own.items[shared]))
                change[shared] = np.select(changed, ["fixed", "broke"], "")
            flipped.append(table(change != "", against=against, change=change[change != ""]))
    chances = chances_of(own, scorer)
    words = {name: found for name, rows in chances.items() if (found := as_words(own, rows, scorer)) is not None}
    return Review(
        table(is_listed),
        flipped=pd.concat(flipped, ignore_index=True) if flipped else None,
        groups=_rates(chances, "group", scorer.run.group_name) if "group" in own.rows else None,
        words=_rates(words, "word", "word") if words else None,
        choices=kind.corrections or (),
    )


def _about(rows: pd.DataFrame, own: SystemRows, scorer: Scorer) -> dict[str, Any]:
    """The columns that say what each item is."""
    columns: dict[str, Any] = {}
    if "sentence" in rows and "word" in rows:
        columns |= {"sentence": _marked_sentences(rows, own.rows), "word": rows["word"].to_numpy(object)}
    if scorer.kind.truth_column:
        columns[scorer.kind.truth_column] = scorer.kind.describe(replace(own, rows=rows)).truth
    if scorer.kind.corrections is not None:
        columns["corrected_truth"] = ""
    if "link" in rows:
        columns["link"] = rows["link"].to_numpy(object)
    if "group" in rows:
        columns[_free(scorer.run.group_name, columns)] = shown_groups(rows)
    for name in (name for name in rows if name.startswith((SLICE, FOUND, TEXT))):
        is_shown_already = name.startswith(TEXT) and "word" in columns and repeats_a_word(rows, name)
        if not is_shown_already:
            columns[_free(name.partition(":")[2], columns)] = rows[name].to_numpy(object)
    return columns


def _answers(own: SystemRows, items: Array, kind: Kind) -> Array:
    """A system's answers to these items, with what it heard. An item that it lacks is blank."""
    rows = own.rows[np.isin(own.items, items)]
    table, index = kind.describe(replace(own, rows=rows)), rows["item"].to_numpy()
    if table.number is not None:
        return np.asarray(pd.Series(table.number, index).reindex(items))
    answers = pd.Series(table.answer, index, object)
    if kind.run.classes:  # an empty transcript is an answer
        answers = answers.replace("", "(unanswered)")
    if "heard" in rows and not own.system.recorded:
        answers += [f": {heard or '–'}" for heard in rows["heard"]]
    return np.asarray(answers.reindex(items, fill_value=""))


def _free(name: str, taken: Collection[str]) -> str:
    """The name for a column of the user's, which gives way to ours so that corrections can be read back."""
    is_ours = re.sub(r"[\W_]", "", name).lower() in _OWN_COLUMNS
    return _free(f"input {name}", taken) if is_ours or name in taken else name


def _marked_sentences(rows: pd.DataFrame, every: pd.DataFrame) -> list[str]:
    """Each row's whole sentence, with its own word in brackets."""
    needed = every[every["sentence"].isin(rows["sentence"].unique())].sort_values("position", kind="stable")
    sentences: dict[str, dict[int, str]] = {}
    for sentence, item, word in zip(needed["sentence"], needed["item"], needed["word"], strict=True):
        sentences.setdefault(sentence, {})[item] = word
    return [
        " ".join(f"[{word}]" if each == item else word for each, word in sentences[sentence].items())
        for sentence, item in zip(rows["sentence"], rows["item"], strict=True)
    ]


def _rates(chances: Mapping[str, pd.DataFrame], column: str, title: str) -> pd.DataFrame:
    """A row for each value, with each kind of mistake side by side."""
    tables = []
    for kind, each in chances.items():
        rates = rates_by(each, column)
        names = {"mistakes": kind, "chances": f"{kind}_chances", "rate": f"{kind}_rate", "rate_low": f"{kind}_rate_low"}
        if column == "word" and kind != "missed" and (instead := heard_instead(each)):
            rates["heard_instead"] = [instead.get(word, "") for word in rates.index]
        tables.append(rates.astype({"mistakes": "Int64", "chances": "Int64"}).rename(columns=names))
    return pd.concat(tables, axis=1).rename_axis(title).reset_index()
