"""What every task with a truth and an answer makes of its rows."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing
from reportgen.model.categorical import Array, categories, codes, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import TEXT, Answers, Run, by_system, describing
from reportgen.model.spelling import label_key
from reportgen.score.items import of_the_items

_COMMONEST = 3


@dataclass(frozen=True)
class AnswersRead:
    """How the systems' answers could be read, in the form in which a `Run` holds it."""

    extras: dict[int, dict[str, float]]  # per system, how many were read out of chat text
    unanswered: dict[int, tuple[tuple[str, int], ...]]  # per system, the commonest that could not be read
    notes: list[Note]


def outcomes_of(
    rows: pd.DataFrame, item: Array, ids: pd.Index, truth: Array, answer: Array, answers: Answers
) -> pd.DataFrame:
    """The table `Run.outcomes`, from each row's item, true class and answered class."""
    columns = {"system": rows["system"], "item": item, "truth": truth, "answer": answer}
    columns["weight"] = rows["weight"] if "weight" in rows else np.ones(len(rows), np.int8)
    columns |= describing(rows)
    if "model_score" in rows:
        columns["model_score"] = rows["model_score"]
    return pd.DataFrame(columns | of_the_items(rows, item, ids, answers), copy=False)


def beside_the_grades(rows: pd.DataFrame, answers: Answers, history: Path | None) -> dict[str, pd.Series | Array]:
    """For a task that judges no truth: the expected and the given answer as columns of text.

    A checksum of the expected answer, or else of the item's text, shows the history which item an id is.
    """
    sides = (("truth", "truth"), ("answer", "prediction"))
    columns = {TEXT + answers.columns[role][0]: rows[name] for name, role in sides if name in rows}
    text = rows.get("truth", rows.get("item_text"))
    if history and text is not None:
        columns["checksum"] = per_row(text, lambda each: zlib.crc32(label_key(each).encode(errors="replace")), np.int64)
    return columns


def unrun_outcomes(truth: Array, unanswered: int) -> pd.DataFrame:
    """The table `Run.unrun`: an unanswered row for each of these true classes."""
    return pd.DataFrame({"truth": truth, "answer": unanswered, "weight": 1})


def answers_read(
    rows: pd.DataFrame, systems: int, is_unread: Array, is_from_chat: Array, item_text: bool
) -> AnswersRead:
    """Counts of the answers that could not be read, or only out of chat text. The masks are by distinct answer."""
    texts = categories(rows["answer"])
    extras, commonest = {}, {}
    all_unread, all_from_chat = np.zeros(len(texts), int), 0
    for number, own in enumerate(by_system(rows, systems)):
        counts = np.bincount(codes(own["answer"]), own.get("weight"), len(texts)).astype(int)
        from_chat, unread = int(counts[is_from_chat].sum()), counts * is_unread
        extras[number] = {"resolved": float(from_chat)}
        if item_text:
            commonest[number] = _commonest(texts, unread)
        all_from_chat += from_chat
        all_unread += unread
    notes = [Note("read.resolved", {"n": all_from_chat}, on_pages=True)] if all_from_chat else []
    if all_unread.any():
        shown = (texts[code].strip() for code in np.argsort(-all_unread, kind="stable") if all_unread[code])
        values = {"n": int(all_unread.sum()), "text": listing(shown, _COMMONEST)}
        notes.append(Note("read.unanswered", values, warning=True))
    return AnswersRead(extras, commonest, notes)


def _commonest(texts: list[str], counts: Array) -> tuple[tuple[str, int], ...]:
    order = sorted(np.flatnonzero(counts), key=lambda code: (-counts[code], texts[code]))
    return tuple((clip(texts[code], 200), int(counts[code])) for code in order[:_COMMONEST])


def share_right(run: Run, outcomes: pd.DataFrame) -> float:
    return float(np.average(outcomes["truth"] == outcomes["answer"], weights=outcomes["weight"]))
