"""Rows without a truth or without a grader's verdict, which are left out."""

from collections.abc import Mapping

import pandas as pd

from reportgen.errors import clip, refusal
from reportgen.model.categorical import Array, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import Answers, System, by_system
from reportgen.model.spelling import label_key


def with_truth(
    rows: pd.DataFrame, systems: list[System], answers: Answers, given_renames: Mapping[str, str]
) -> tuple[pd.DataFrame, list[Note]]:
    """The rows that have a truth, and a warning of any others. --map "NA=" makes NA no truth."""
    no_label = {"", *(label_key(old) for old, new in given_renames.items() if not new.strip())}
    truthless = per_row(rows["truth"], lambda text: label_key(text) in no_label, bool)
    if not truthless.any():
        return rows, []
    kept = rows[~truthless].reset_index(drop=True)
    for system, own, every in zip(systems, by_system(kept, len(systems)), by_system(rows, len(systems)), strict=True):
        if own.empty:
            where = answers.place(every.iloc[0])
            raise refusal("labels.no_truths", place=where, system=clip(system.label))
    first = str(answers.place(rows.iloc[int(truthless.argmax())]))
    return kept, [
        Note("read.no_truth", {"n": int(truthless.sum()), "place": first}, warning=True, caveat="caveat.no_truth")
    ]


def without_unscored(
    rows: pd.DataFrame, is_unscored: Array, systems: list[System], answers: Answers
) -> tuple[pd.DataFrame, list[Note]]:
    """The rows that a grader judged, and a warning of any others."""
    if not is_unscored.any():
        return rows, []
    kept = rows[~is_unscored].reset_index(drop=True)
    for system, own in zip(systems, by_system(kept, len(systems)), strict=True):
        if own.empty:
            raise refusal("marks.none_scored", system=clip(system.label))
    values = {"n": int(is_unscored.sum()), "place": str(answers.place(rows.iloc[int(is_unscored.argmax())]))}
    return kept, [Note("read.unscored", values, warning=True, caveat="caveat.unscored")]
