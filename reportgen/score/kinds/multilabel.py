"""Items with several labels. Each set of labels that occurs is one of the run's classes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import Phrase, listing, over_limit, refusal
from reportgen.model.categorical import categories, codes, frequencies, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import NO_ELEMENTS, Answers, Correction, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.corrected_truths import with_corrected_truths
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.label_lists import LabelLists
from reportgen.score.outcome_rows import answers_read, outcomes_of, unrun_outcomes
from reportgen.score.task import Task

_INDICATORS = re.compile(r"\[?\s*[01](?:\.0?)?(?:[\s,;]+[01](?:\.0?)?){2,}\s*\]?")


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    truths = list(frequencies(rows["truth"]))
    if all(_INDICATORS.fullmatch(text.strip()) for text in truths):
        raise refusal("multilabel.indicators", place=answers.place(rows.iloc[0]), truth=truths[0])
    lists = LabelLists(truths, settings.renames)
    if not lists.spelling:
        raise refusal("multilabel.no_labels", place=answers.place(rows.iloc[0]))
    if len(lists.spelling) > settings.limits.classes:
        excess = Phrase("limit.labels", count=len(lists.spelling))
        raise over_limit(excess, "classes", settings.limits.classes, Phrase("limit.check_truth"))
    labels = {"n": len(lists.spelling), "classes": listing(sorted(lists.spelling.values()))}
    notes = [Note("read.labels", labels)]
    # If the truth leaves a cell blank to say "no labels", so may an answer. Otherwise a blank is unanswered.
    blank_is_empty = _has_blank(truths)
    if blank_is_empty:
        notes.append(Note("read.blank_is_empty", on_pages=True))
    elif _has_blank(frequencies(rows["answer"])):
        notes.append(Note("read.blank_lists"))
    judge = partial(_run, lists=lists, blank_is_empty=blank_is_empty, answers=answers, settings=settings)
    return run_per_date(rows, systems, judge, notes)


def _has_blank(texts: Iterable[str]) -> bool:
    """Whether any of the texts is blank. An empty list in a file with types is not."""
    return any(not text.strip() and text != NO_ELEMENTS for text in texts)


def _run(
    rows: pd.DataFrame,
    systems: Sequence[System],
    lists: LabelLists,
    blank_is_empty: bool,
    answers: Answers,
    settings: InputOptions,
) -> Run:
    numbers: dict[str, int] = {}  # each set's name to its class, in the order in which they are met

    def number(name: str) -> int:
        return numbers.setdefault(name, len(numbers))

    truth = per_row(rows["truth"], lambda text: number(lists.name(text)), np.int32)
    unrun = None
    if answers.unrun is not None and "truth" in answers.unrun:
        unrun = per_row(answers.unrun["truth"], lambda text: number(lists.name(text)), np.int32)
    names = [lists.name_of_answer(text, blank_is_empty) for text in categories(rows["answer"])]
    meaning = np.array([-1 if name is None else number(name) for name in names], np.int32)
    unanswered = len(numbers)  # known only now that every set has its number
    meaning[meaning < 0] = unanswered
    answer = meaning[codes(rows["answer"])]
    if (answer == unanswered).all():
        raise refusal(
            "multilabel.no_answer_fits",
            place=answers.place(rows.iloc[0]),
            answers=listing(frequencies(rows["answer"]), 6),
        )
    item, ids = identify(rows, truth, [label_key(name) for name in numbers], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    read = answers_read(rows, len(systems), meaning == unanswered, np.zeros(len(names), bool), settings)
    return Run(
        tuple(systems),
        Scoring("multilabel", map=renames_by_key(settings.renames)),
        tuple(numbers),
        outcomes=outcomes,
        items=ids,
        extras=read.extras,
        unanswered=read.unanswered,
        unrun=None if unrun is None else unrun_outcomes(unrun, unanswered),
        notes=(*missing_notes(outcomes, systems, ids, answers), *read.notes),
    )


def _correct(run: Run, corrections: Sequence[Correction]) -> Run:
    """The run with corrected lists of labels. A list may be a new set, but only of labels that the run has."""
    lists = LabelLists(run.classes, {})
    known = set(lists.spelling)
    corrections = [replace(each, truth=lists.name(each.truth)) for each in corrections]
    if unknown := [label for key, label in lists.spelling.items() if key not in known]:
        raise refusal("corrections.unknown_labels", labels=listing(unknown))
    classes = tuple(dict.fromkeys((*run.classes, *(each.truth for each in corrections))))
    answer = run.rows["answer"]
    outcomes = run.rows.assign(answer=answer.where(answer < len(run.classes), len(classes)))  # "unanswered" stays last
    return with_corrected_truths(replace(run, classes=classes, outcomes=outcomes), corrections)


MULTILABEL = Task(_judge, correct=_correct)
