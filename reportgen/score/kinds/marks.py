"""Items that are already marked right or wrong. Every item's truth is "right", and its mark is the answer."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reportgen.errors import clip, quoted, refusal
from reportgen.model.categorical import categories, codes, is_blank, per_row, recode
from reportgen.model.notes import Note
from reportgen.model.runs import TEXT, Answers, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.dates import by_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import outcomes_of

_CLASSES = ("right", "wrong")
_PAIRS = ("1/0", "true/false", "yes/no", "pass/fail", "O/X", "정답/오답")
_MEANINGS = {label_key(mark): number for pair in _PAIRS for number, mark in enumerate(pair.split("/"))} | {"": 2}


def meaning_of_mark(text: str, settings: InputOptions) -> int:
    """0 is right, 1 wrong, 2 unanswered, and -1 no mark."""
    renames = renames_by_key(settings.renames)
    return _MEANINGS.get(renames.get(label_key(text), label_key(text)), -1)


def judge_marks(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    meaning = per_row(rows["mark"], lambda text: meaning_of_mark(text, settings), np.int16)
    if (meaning < 0).any():
        row, column = rows.iloc[int(np.argmax(meaning < 0))], answers.columns["correct"][0]
        raise refusal(
            "marks.unknown",
            place=answers.place(row),
            mark=clip(row["mark"]),
            pairs=", ".join(_PAIRS),
            mapping=quoted(clip(row["mark"]) + "=0"),
            column=column,
        )
    if (meaning == len(_CLASSES)).all():
        raise refusal("marks.all_blank", place=answers.place(rows.iloc[0]))
    return [_run(own, named, answers, settings) for own, named in by_date(rows.assign(meaning=meaning), systems)]


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    truth = np.zeros(len(rows), np.int16)
    # Without ids, the order of the expected answers or of the items' text shows whether rows can be paired.
    telling = next((name for name in ("truth", *rows) if name in rows and name.startswith(("truth", TEXT))), None)
    # With ids, two expected answers for one show that the files are of different test sets.
    if telling and ("id" not in rows or (telling == "truth" and not is_blank(rows["truth"]).any())):
        spelled = recode(rows[telling], label_key)
        item, ids = identify(rows, codes(spelled), categories(spelled), systems, answers)
    else:
        item, ids = identify(rows, truth, _CLASSES, systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, rows["meaning"].to_numpy(), answers)
    for name, role in (("truth", "truth"), ("answer", "prediction")):
        if name in rows and settings.item_text:
            outcomes[TEXT + answers.columns[role][0]] = rows[name]
    notes = [Note("read.marks"), *missing_notes(outcomes, systems, ids, answers)]
    if not telling and "id" not in rows and len(ids) < len(rows) and rows["source"].nunique() > 1:
        notes.append(Note("read.marks_by_position", warning=True, caveat="caveat.marks_by_position"))
    scoring = Scoring("marks", map=renames_by_key(settings.renames))
    return Run(tuple(systems), scoring, _CLASSES, None, outcomes, ids, notes=tuple(notes))
