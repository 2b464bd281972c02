"""Answers to outcomes, for a task with labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import InputError, Phrase, clip, listing, quoted, refusal
from reportgen.model.categorical import categories, codes, frequencies, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import FOCUS, Answers, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.chat import resolve
from reportgen.score.class_list import Classes, find_classes
from reportgen.score.dates import by_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.label_checks import check_classes, check_own_marks
from reportgen.score.outcome_rows import answers_read, outcomes_of
from reportgen.score.truths import with_truth


def judge_labels(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, notes = with_truth(rows, systems, answers, settings)
    classes = find_classes(rows, settings, answers.focus)
    notes.append(Note("read.classes", {"n": len(classes.names), "classes": listing(classes.names)}, on_pages=True))
    notes += check_classes(rows, classes, answers, settings)
    if classes.focus is not None:
        notes.append(Note(f"read.focus_{classes.reason}", {"label": clip(classes.names[classes.focus])}))
    *earlier, latest = (_run(own, named, classes, answers, settings) for own, named in by_date(rows, systems))
    return [*earlier, replace(latest, notes=(*notes, *latest.notes))]


def _run(
    rows: pd.DataFrame, systems: Sequence[System], classes: Classes, answers: Answers, settings: InputOptions
) -> Run:
    unanswered = len(classes.names)
    truth = per_row(rows["truth"], lambda text: classes.known.get(label_key(text), unanswered), np.int16)
    texts = categories(rows["answer"])
    exact = [classes.known.get(label_key(text)) for text in texts]
    resolved = [
        resolve(text, classes.known) if found is None else found for text, found in zip(texts, exact, strict=True)
    ]
    meaning = np.array([unanswered if found is None else found for found in resolved], np.int16)
    from_chat = np.array([found is None for found in exact]) & (meaning < unanswered)
    answer = meaning[codes(rows["answer"])]
    if (answer == unanswered).all():
        raise _nothing_resolves(rows, classes, answers)

    item, ids = identify(rows, truth, [label_key(name) for name in classes.names], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    read = answers_read(rows, len(systems), meaning == unanswered, from_chat)
    notes = [*missing_notes(outcomes, systems, ids, answers), *read.notes]
    notes += check_own_marks(rows, truth == answer, answers, settings)
    scoring = Scoring(
        "labels",
        focus=None if classes.focus is None else label_key(classes.names[classes.focus]),
        map=renames_by_key(settings.renames),
        threshold=settings.flagged_from if "model_score" in rows and FOCUS in texts else None,
        flag_below=settings.flag_below,
    )
    return Run(
        tuple(systems),
        scoring,
        classes.names,
        classes.focus,
        outcomes,
        ids,
        focus_reason=classes.reason,
        extras=read.extras,
        unanswered=read.commonest if settings.item_text else {},
        unrun=_unrun(answers, classes),
        notes=tuple(notes),
    )


def _unrun(answers: Answers, classes: Classes) -> pd.DataFrame | None:
    """A truth that no row has is no class, so those items are left out."""
    if answers.unrun is None or "truth" not in answers.unrun:
        return None
    unanswered = len(classes.names)
    truth = per_row(answers.unrun["truth"], lambda text: classes.known.get(label_key(text), unanswered), np.int16)
    return pd.DataFrame({"truth": truth[truth < unanswered], "answer": unanswered, "weight": 1})


def _nothing_resolves(rows: pd.DataFrame, classes: Classes, answers: Answers) -> InputError:
    where = answers.origins[rows["source"].iat[0]].title
    given = [text for text in frequencies(rows["answer"]) if text.strip()]
    if not given:
        return refusal("labels.all_blank", table=where)
    # The truth is no guide to what an answer means: taking it as one would flatter the model.
    flags = " ".join(f"--map {quoted(text.strip() + '=CLASS')}" for text in given[:6] if clip(text) == text.strip())
    if "mark" in rows:
        advice = Phrase("labels.use_marks", column=quoted(answers.columns["correct"][0]))
    elif flags:
        advice = Phrase("labels.map_answers", flags=flags)
    else:
        advice = Phrase("labels.check_prediction")
    return refusal(
        "labels.no_answer_fits", table=where, classes=listing(classes.names), answers=listing(given, 6), advice=advice
    )
