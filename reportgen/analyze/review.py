"""The items for a person to look at, as the tables of review.xlsx."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.gathering import heard_instead, rates_by
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.mistakes import disagreement, shown_id
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import SystemRows, has_text
from reportgen.model.analysis import Review
from reportgen.model.categorical import Array
from reportgen.model.runs import FOUND, POSITIONAL, SLICE, TEXT, Run

_MOST_CONTENDERS = 12


def review_of(ranking: Ranking, examined: int, baseline: int | None, last: SystemRows | None) -> Review:
    rules, own = ranking.comparer.rules, ranking.whole[examined]
    if not len(own.items) or not rules.settings.item_text:
        return Review(pd.DataFrame(columns=["id", "corrected_truth"]))
    run, right = rules.run, rules.is_right(own.rows)
    shown = dict.fromkeys([examined, *([] if baseline is None else [baseline]), *ranking.tied[:_MOST_CONTENDERS]])
    contenders = [ranking.whole[i] for i in shown if len(ranking.whole[i].items)]
    wrong, doubtful = (each[own.items] for each in disagreement(ranking.whole, rules))
    correctable = bool(run.classes) and run.edits is None and run.scoring.task != "marks"

    def table(mask: Array, **first: Any) -> pd.DataFrame:
        rows = own.rows[mask]
        columns: dict[str, Any] = {"id": [shown_id(item) for item in run.ids[rows["item"].to_numpy()]], **first}
        columns |= _about(rows, own, run, correctable)
        columns |= {"doubtful": doubtful[mask], "systems_wrong": wrong[mask]}
        columns |= {
            _free(each.system.label, columns): _answers(each, rows["item"].to_numpy(), rules) for each in contenders
        }
        frame = pd.DataFrame(columns)
        return frame.sort_values(["doubtful", "systems_wrong"], ascending=False, kind="stable", ignore_index=True)

    flipped = []
    in_use = None if baseline in (None, examined) else ranking.whole[baseline or 0]
    for against, other in (("baseline", in_use), ("last run", last)):
        if other is not None and len(other.items):
            was_right = pd.Series(rules.is_right(other.rows), other.items).reindex(own.items).to_numpy()
            mask = was_right == ~right
            flipped.append(table(mask, against=against, change=np.where(right[mask], "fixed", "broke")))
    tries = rules.tries(own)
    words = {kind: found for kind, each in tries.items() if (found := rules.word_tries(own, each)) is not None}
    return Review(
        table(~right | doubtful),
        flipped=pd.concat(flipped, ignore_index=True) if flipped else None,
        groups=_rates(tries, "group", run.group_name) if "group" in own.rows else None,
        words=_rates(words, "word", "word") if words else None,
        choices=rules.corrections_offered if correctable else (),
    )


def _about(rows: pd.DataFrame, own: SystemRows, run: Run, correctable: bool) -> dict[str, Any]:
    """What the item is. The user's columns give way to the two that are read back."""
    columns: dict[str, Any] = {}
    if "sentence" in rows and "word" in rows:
        columns |= {"sentence": _marked_sentences(rows, own.rows), "word": rows["word"].to_numpy(object)}
    elif run.outcomes is None:
        columns["said"] = _transcripts(own, rows["item"].to_numpy(), run, "said")
    if run.classes and run.scoring.task != "marks":
        columns["truth"] = np.array(run.classes, object)[rows["truth"].to_numpy()]
    if correctable:
        columns["corrected_truth"] = ""
    if "link" in rows:
        columns["link"] = rows["link"].to_numpy(object)
    if "group" in rows:
        groups = rows["group"].astype("str")
        columns[_free(run.group_name, columns)] = groups.where(~groups.str.startswith(POSITIONAL), "").to_numpy()
    for name in (name for name in rows if name.startswith((SLICE, FOUND, TEXT))):
        if not (
            name.startswith(TEXT) and any(_same(rows, name, other) for other in ("word", "heard") if "word" in columns)
        ):
            columns[_free(name.partition(":")[2], columns)] = rows[name].to_numpy(object)
    return columns


def _same(rows: pd.DataFrame, one: str, other: str) -> bool:
    return other in rows and bool((rows[one].to_numpy(object) == rows[other].to_numpy(object)).all())


def _free(name: str, taken: Collection[str]) -> str:
    reserved = re.sub(r"[\W_]", "", name).lower() in (
        "id",
        "testset",
        "correctedtruth",
        "link",
        "doubtful",
        "systemswrong",
    )
    return _free(f"input {name}", taken) if reserved or name in taken else name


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


def _transcripts(own: SystemRows, items: Array, run: Run, side: str) -> list[str]:
    """With the words that differ in brackets."""
    if run.aligned is None or not has_text(own.system, run):
        return [""] * len(items)
    joiner, has = "" if run.scoring.unit == "char" else " ", set(own.items.tolist())
    lines = (run.aligned(own.system, run.ids[item]) if item in has else () for item in items)
    return [
        joiner.join(text if word.outcome == "passed" else f"[{text}]" for word in line if (text := getattr(word, side)))
        for line in lines
    ]


def _answers(own: SystemRows, items: Array, rules: Rules) -> Any:
    """Blank where it lacks the item."""
    if rules.run.outcomes is None:
        return _transcripts(own, items, rules.run, "heard")
    rows = own.rows[np.isin(own.items, items)]
    answers = pd.Series(
        np.array([*rules.run.classes, "(unanswered)"], object)[rows["answer"].to_numpy()], rows["item"].to_numpy()
    )
    if "answer_value" in rows:
        return pd.Series(rows["answer_value"].to_numpy(), rows["item"].to_numpy()).reindex(items).to_numpy()
    if "heard" in rows and not own.system.recorded:
        answers += [f": {heard or '–'}" for heard in rows["heard"]]
    return answers.reindex(items, fill_value="").to_numpy()


def _rates(tries: Mapping[str, pd.DataFrame], column: str, title: str) -> pd.DataFrame:
    """A row for each value, with each kind of mistake side by side."""
    tables = []
    for kind, each in tries.items():
        rates = rates_by(each, column)
        names = {"mistakes": kind, "chances": f"{kind}_chances", "rate": f"{kind}_rate", "rate_low": f"{kind}_rate_low"}
        if column == "word" and kind != "missed" and (instead := heard_instead(each)):
            rates["heard_instead"] = [instead.get(word, "") for word in rates.index]
        tables.append(rates.astype({"mistakes": "Int64", "chances": "Int64"}).rename(columns=names))
    return pd.concat(tables, axis=1).rename_axis(title).reset_index()
