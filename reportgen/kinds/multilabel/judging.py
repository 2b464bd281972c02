"""Items with several labels. Each set of labels that occurs is one of the run's classes."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import listing, over_limit, refusal
from reportgen.kinds.multilabel.label_lists import LabelLists
from reportgen.kinds.multilabel.metrics import Multilabel
from reportgen.language.messages import Phrase
from reportgen.model.categorical import categories, codes, frequencies, per_row, recode
from reportgen.model.notes import Note
from reportgen.model.runs import NO_ELEMENTS, Answers, Correction, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.model.tags import are_tags
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.corrected_truths import with_corrected_truths
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import answers_read, outcomes_of, share_right, unrun_outcomes

_INDICATORS = re.compile(r"(?i)[\[(]?\s*(?:(?:[01](?:\.0?)?|true|false)(?:[\s,;]+|(?=[\])]|$))){3,}[\])]?")


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, answers, notes = _with_vectors_as_lists(rows, answers, settings.classes)
    truths = list(frequencies(rows["truth"]))
    lists = LabelLists(truths, settings.renames)
    if not lists.spelling:
        raise refusal("multilabel.no_labels", place=answers.place(rows.iloc[0]))
    if len(lists.spelling) > settings.limits.classes:
        excess = Phrase("limit.labels", count=len(lists.spelling))
        raise over_limit(excess, "classes", settings.limits.classes, Phrase("limit.check_truth"))
    labels = {"n": len(lists.spelling), "classes": listing(sorted(lists.spelling.values()))}
    notes.append(Note("read.labels", labels))
    if are_tags(lists.spelling.values()):
        notes.append(Note("read.tags_as_labels", warning=True, caveat="caveat.tags_as_labels"))
    # If the truth leaves a cell blank to say "no labels", so may an answer. Otherwise a blank is unanswered.
    blank_is_empty = _has_blank(truths)
    if blank_is_empty:
        notes.append(Note("read.blank_is_empty", on_pages=True))
    elif _has_blank(frequencies(rows["answer"])):
        notes.append(Note("read.blank_lists"))
    judge = partial(_run, lists=lists, blank_is_empty=blank_is_empty, answers=answers, settings=settings)
    return run_per_date(rows, systems, judge, notes)


def _with_vectors_as_lists(
    rows: pd.DataFrame, answers: Answers, named: Sequence[str]
) -> tuple[pd.DataFrame, Answers, list[Note]]:
    """Where every truth has a 0 or 1 for each label, the labels go by their places, or by `classes` in the settings."""
    vectors = [_vector(text) for text in frequencies(rows["truth"]) if text.strip()]
    if not vectors or not all(vectors):
        return rows, answers, []
    size = len(vectors[0])
    if other := next((each for each in vectors if len(each) != size), None):
        raise refusal("multilabel.uneven_vectors", table=answers.table_of(rows), one=size, other=len(other))
    names = named if len(named) == size else [f"label {number + 1}" for number in range(size)]

    def as_list(text: str) -> str:
        vector = _vector(text)
        if len(vector) != size:
            return text and "?"  # talk, and so unanswered
        return json.dumps([name for name, is_on in zip(names, vector, strict=True) if is_on], ensure_ascii=False)

    if answers.unrun is not None and "truth" in answers.unrun:
        answers = replace(answers, unrun=answers.unrun.assign(truth=recode(answers.unrun["truth"], as_list)))
    rows = rows.assign(truth=recode(rows["truth"], as_list), answer=recode(rows["answer"], as_list))
    return rows, answers, [] if names is named else [Note("read.vectors", {"n": size})]


def _vector(text: str) -> list[bool]:
    """Empty for a text that is no vector of 0 and 1."""
    if not _INDICATORS.fullmatch(text.strip()):
        return []
    return [each.lower() in ("1", "true") for each in re.findall(r"(?i)(?<![.\d])[01]|true|false", text)]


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
        ).unclear(answers.table_of(rows))
    item, ids = identify(rows, truth, [label_key(name) for name in numbers], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    read = answers_read(rows, len(systems), meaning == unanswered, np.zeros(len(names), bool), settings.item_text)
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


MULTILABEL = Task(_judge, Multilabel, _correct, stated_figure=share_right)
