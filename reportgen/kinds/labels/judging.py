"""Answers to outcomes, for a task with labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.analyze.kind import Kind
from reportgen.errors import InputError, clip, listing, quoted, refusal
from reportgen.kinds.labels.checks import check_classes, check_own_marks
from reportgen.kinds.labels.class_list import ClassList, find_classes
from reportgen.kinds.labels.classes import Classes
from reportgen.kinds.labels.focus import FocusClass
from reportgen.kinds.labels.open_answers import with_open_answers_marked
from reportgen.kinds.labels.probabilities import with_probabilities
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, frequencies, is_blank, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import FOCUS, Answers, Focus, Run, System, by_system
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.model.tasks import Task
from reportgen.options.settings import AnalysisOptions, InputOptions
from reportgen.score.corrected_truths import with_corrected_truths
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import answers_read, outcomes_of, share_right, unrun_outcomes
from reportgen.score.truths import with_truth

# By the reason for the focus.
_FOCUS_NOTES = {
    "given": "read.focus_given",
    "error": "read.focus_error",
    "positive": "read.focus_positive",
    "rarer": "read.focus_rarer",
    "guess": "read.focus_guess",
    "only": "read.focus_only",
    "counts": "read.focus_counts",
}
_FEWEST_TO_TELL, _NEARLY_ALL = 10, 0.7


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, notes = with_truth(rows, systems, answers, settings.renames)
    named = (*settings.classes, *_answered_from_other_sets(rows, answers))
    classes = find_classes(rows, replace(settings, classes=named), answers.focus)
    notes.append(Note("read.classes", {"n": len(classes.names), "classes": listing(classes.names)}))
    notes += check_classes(rows, classes, answers, settings)
    rows, on_scores = with_probabilities(rows, classes, settings)
    notes += on_scores
    if classes.focus_label is not None:
        caveat = "caveat.focus_guess" if classes.reason == "guess" else ""
        notes.append(Note(_FOCUS_NOTES[classes.reason], {"label": clip(classes.focus_label)}, caveat=caveat))
    return run_per_date(rows, systems, partial(_run, classes=classes, answers=answers, settings=settings), notes)


def _run(
    rows: pd.DataFrame, systems: Sequence[System], classes: ClassList, answers: Answers, settings: InputOptions
) -> Run:
    unanswered = len(classes.names)
    truth = _true_classes(rows["truth"], classes)
    texts = categories(rows["answer"])
    meaning, is_from_chat = classes.meanings(texts)
    answer = meaning[codes(rows["answer"])]
    is_unread, is_given = answer == unanswered, ~is_blank(rows["answer"])
    # An outage leaves blanks. Answers that are there, and are nearly all unreadable, are in the wrong column or terms.
    is_guessed = not settings.prediction and not answers.tools and is_given.sum() >= _FEWEST_TO_TELL
    if is_unread.all() or (is_guessed and is_unread[is_given].mean() > _NEARLY_ALL):
        raise _nothing_resolves(rows[is_unread], classes, answers)

    if settings.common_threshold is not None and "model_score" in rows:
        for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
            if own["model_score"].isna().all():
                raise refusal("labels.no_scores", system=clip(system.label))

    item, ids = identify(rows, truth, [label_key(name) for name in classes.names], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    read = answers_read(rows, len(systems), meaning == unanswered, is_from_chat, settings.item_text)
    notes = [*missing_notes(outcomes, systems, ids, answers), *read.notes]
    notes += check_own_marks(rows, truth == answer, answers, settings)
    scores_decide = FOCUS in texts or settings.common_threshold is not None
    scoring = Scoring(
        "labels",
        focus=None if classes.focus_label is None else label_key(classes.focus_label),
        map=renames_by_key(settings.renames),
        threshold=settings.flagged_from if "model_score" in rows and scores_decide else None,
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
        unanswered=read.unanswered,
        unrun=_unrun(answers, classes),
        notes=tuple(notes),
    )


def _answered_from_other_sets(rows: pd.DataFrame, answers: Answers) -> list[str]:
    """The classes of any test set that this set's answers name. Such an answer is wrong here, and not unanswered."""
    if not answers.classes_of_all_sets:
        return []
    names = list(answers.classes_of_all_sets.values())
    known = {key: number for number, key in enumerate(answers.classes_of_all_sets)}
    meanings, _ = ClassList(tuple(names), None, "", known).meanings(categories(rows["answer"]))
    return [names[number] for number in np.unique(meanings) if number < len(names)]


def _true_classes(truths: pd.Series, classes: ClassList) -> Array:
    """Each row's index into the classes, or one past their end for a truth that is none of them."""
    return per_row(truths, lambda text: classes.known.get(label_key(text), len(classes.names)), np.int16)


def _unrun(answers: Answers, classes: ClassList) -> pd.DataFrame | None:
    """Outcomes for the items that no system has. An item whose truth is none of the classes is left out."""
    if answers.unrun is None or "truth" not in answers.unrun:
        return None
    unanswered = len(classes.names)
    truth = _true_classes(answers.unrun["truth"], classes)
    return unrun_outcomes(truth[truth < unanswered], unanswered)


def _nothing_resolves(rows: pd.DataFrame, classes: ClassList, answers: Answers) -> InputError:
    """The refusal of a run in which hardly an answer is a class, with the flags that could mend it."""
    where = answers.origins[rows["source"].iat[0]].title
    given = [text for text in frequencies(rows["answer"]) if text.strip()]
    if not given:
        return refusal("labels.all_blank", table=where).unclear(where)
    # The truth is no guide to what an answer means: taking it as one would flatter the model.
    flags = " ".join(f"--map {quoted(text.strip() + '=CLASS')}" for text in given[:6] if clip(text) == text.strip())
    advice = (
        Phrase("labels.map_answers", flags=flags) if flags and len(given) <= 12 else Phrase("labels.check_prediction")
    )
    return refusal(
        "labels.no_answer_fits", table=where, classes=listing(classes.names), answers=listing(given, 6), advice=advice
    ).unclear(where)


def _prepared(answers: Answers, settings: InputOptions) -> Answers:
    answers = with_open_answers_marked(answers, settings)
    return _with_shared_focus(answers, settings) if answers.task == "labels" and "test_set" in answers.rows else answers


def _with_shared_focus(answers: Answers, settings: InputOptions) -> Answers:
    """The answers with one focus for all test sets. If each found its own, their mean would be of unlike things."""
    if "counted" in answers.rows and answers.rows["counted"].all():
        return answers
    classes = find_classes(answers.rows, settings)
    spellings = {key: classes.names[number] for key, number in classes.known.items() if number < len(classes.names)}
    if FOCUS in spellings:  # such answers say only whether an item is of the focus class
        spellings = {}
    return replace(answers, focus=Focus(classes.focus_label, classes.reason), classes_of_all_sets=spellings)


def _kind(run: Run, settings: AnalysisOptions) -> Kind:
    return Classes(run, settings) if run.focus is None else FocusClass(run, settings)


LABELS = Task(_judge, _kind, with_corrected_truths, _prepared, allows_focus=True, stated_figure=share_right)
