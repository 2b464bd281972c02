"""Items that are already marked right or wrong. Every item's truth is "right", and its mark is the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import InputError, Proposal, clip, listing, quoted, refusal
from reportgen.kinds.marks.metrics import Marks
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, frequencies, is_blank, per_row, recode
from reportgen.model.marks import MEANINGS, RIGHT, UNSCORED, USUAL_PAIRS
from reportgen.model.notes import Note
from reportgen.model.runs import TEXT, Answers, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import beside_the_grades, outcomes_of, share_right
from reportgen.score.truths import without_unscored

_CLASSES = ("right", "wrong")
_UNANSWERED, _NO_MARK, _MOST_MAPPED = 2, -1, 3
_MEANINGS = {**MEANINGS, "": _UNANSWERED}


def meanings_of_marks(marks: pd.Series, given_renames: Mapping[str, str]) -> Array:
    """For each row, whether its mark says right or wrong, is blank, or is no mark at all."""
    renames = renames_by_key(given_renames)

    def meaning(text: str) -> int:
        key = label_key(text)
        return _MEANINGS.get(renames.get(key, key), _NO_MARK)

    return per_row(marks, meaning, np.int16)


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    is_unscored = per_row(rows["mark"], UNSCORED.__eq__, bool)
    unscored = dict(zip(systems, np.bincount(rows["system"], is_unscored), strict=True)) if is_unscored.any() else {}
    rows, notes = without_unscored(rows, is_unscored, systems, answers)
    meaning = meanings_of_marks(rows["mark"], settings.renames)
    if (is_unknown := meaning == _NO_MARK).any():
        raise _unknown_marks(rows, is_unknown, answers, settings.map)
    if (meaning == _UNANSWERED).all():
        raise refusal("marks.all_blank", place=answers.place(rows.iloc[0])).unclear(answers.table_of(rows))
    judge = partial(_run, answers=answers, settings=settings)
    runs = run_per_date(rows.assign(meaning=meaning), systems, judge, notes)
    return [_with_unscored(run, unscored) for run in runs] if unscored else runs


def _with_unscored(run: Run, unscored: Mapping[System, float]) -> Run:
    """A gate must know how many items a figure leaves out."""
    return replace(run, extras={at: {"without_number": float(unscored[each])} for at, each in enumerate(run.systems)})


def _unknown_marks(rows: pd.DataFrame, is_unknown: Array, answers: Answers, mapped: Sequence[str]) -> InputError:
    """Where most are marks, the others are proposed as wrong. Where they are not, the column is something else."""
    row = rows.iloc[int(is_unknown.argmax())]
    error = refusal(
        "marks.unknown",
        place=answers.place(row),
        mark=clip(row["mark"]),
        pairs=", ".join(USUAL_PAIRS),
        mapping=quoted(clip(row["mark"]) + "=0"),
    )
    unknown = list(frequencies(rows["mark"][is_unknown]))
    if is_unknown.all() or len(unknown) > _MOST_MAPPED:
        return error.unclear(answers.table_of(rows[is_unknown]))
    meaning = Phrase("proposal.wrong_marks", marks=listing(unknown))
    as_wrong = Proposal({"map": (*mapped, *(f"{mark}=0" for mark in unknown))}, (meaning,))
    column = answers.columns["correct"][0]
    graded = Proposal({"correct": ("none",), "measure": (column,)}, (Phrase("proposal.partial_credit", column=column),))
    are_numbers = pd.to_numeric(pd.Series(unknown), errors="coerce").notna().all()
    return error.unclear(answers.table_of(rows[is_unknown]), [graded, as_wrong] if are_numbers else [as_wrong])


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    truth = np.full(len(rows), RIGHT, np.int16)
    column = _column_that_tells_items_apart(rows)
    if column:
        spelled = recode(rows[column], label_key)
        item, ids = identify(rows, codes(spelled), categories(spelled), systems, answers)
    else:
        item, ids = identify(rows, truth, _CLASSES, systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, rows["meaning"].to_numpy(), answers)
    outcomes = outcomes.assign(**beside_the_grades(rows, answers, settings.history))
    notes = [*([] if settings.match else [Note("read.marks")]), *missing_notes(outcomes, systems, ids, answers)]
    paired_by_order_alone = not column and "id" not in rows and 0 < len(ids) < len(rows)
    if paired_by_order_alone and rows["source"].nunique() > 1:
        notes.append(Note("read.marks_by_position", warning=True, caveat="caveat.marks_by_position"))
    scoring = Scoring("marks", map=renames_by_key(settings.renames), match=settings.match)
    return Run(tuple(systems), scoring, _CLASSES, None, outcomes, ids, notes=tuple(notes))


def _column_that_tells_items_apart(rows: pd.DataFrame) -> str:
    """The column that stands in for the truth when rows are matched to items. Empty if there is none.

    With ids, two expected answers for one id show that the files are of different test sets. Without ids, the order of
    the expected answers, or else of the items' text, shows whether the systems' rows can be paired.
    """
    if "id" in rows:
        return "truth" if "truth" in rows and not is_blank(rows["truth"]).any() else ""
    if "truth" in rows:
        return "truth"
    return next((name for name in rows if name.startswith(TEXT)), "")


MARKS = Task(_judge, Marks, has_truths=False, stated_figure=share_right)
