"""What every task with a truth and an answer makes of its rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing
from reportgen.model.categorical import Array, categories, codes
from reportgen.model.notes import Note
from reportgen.model.runs import Answers, by_system, describing
from reportgen.score.items import groups_by_item

_COMMONEST = 3


@dataclass(frozen=True)
class AnswersRead:
    """By system: how many were read out of chat text, and the commonest that could not be read."""

    extras: dict[int, dict[str, float]]
    commonest: dict[int, tuple[tuple[str, int], ...]]
    notes: list[Note]


def outcomes_of(
    rows: pd.DataFrame, item: Array, ids: pd.Index, truth: Array, answer: Array, answers: Answers
) -> pd.DataFrame:
    columns = {"system": rows["system"], "item": item, "truth": truth, "answer": answer}
    columns["weight"] = rows["weight"] if "weight" in rows else np.ones(len(rows), np.int8)
    columns |= describing(rows)
    if "model_score" in rows:
        columns["model_score"] = rows["model_score"]
    if (groups := groups_by_item(rows, item, ids, answers)) is not None:
        columns["group"] = groups
    return pd.DataFrame(columns, copy=False)


def answers_read(rows: pd.DataFrame, systems: int, unanswered: Array, from_chat: Array) -> AnswersRead:
    """`unanswered` and `from_chat` say that of each distinct answer."""
    texts, extras, commonest = categories(rows["answer"]), {}, {}
    lost, resolved = np.zeros(len(texts), int), 0
    for number, own in enumerate(by_system(rows, systems)):
        counts: Array = np.bincount(codes(own["answer"]), own.get("weight"), len(texts)).astype(int)
        extras[number] = {"resolved": float(counts[from_chat].sum())}
        resolved += int(counts[from_chat].sum())
        counts[~unanswered] = 0
        lost += counts
        order = sorted(np.flatnonzero(counts), key=lambda code: (-counts[code], texts[code]))[:_COMMONEST]
        commonest[number] = tuple((clip(texts[code], 200), int(counts[code])) for code in order)
    notes = [Note("read.resolved", {"n": resolved}, on_pages=True)] if resolved else []
    if lost.any():
        shown = (texts[code].strip() for code in np.argsort(-lost, kind="stable") if lost[code])
        notes.append(Note("read.unanswered", {"n": int(lost.sum()), "text": listing(shown, _COMMONEST)}, warning=True))
    return AnswersRead(extras, commonest, notes)
