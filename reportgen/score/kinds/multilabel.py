"""Items with several labels. Each set of labels that occurs is one of the run's classes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import Phrase, listing, over_limit, refusal
from reportgen.model.categorical import categories, codes, frequencies, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import NO_ELEMENTS, Answers, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.dates import by_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.label_lists import LabelLists
from reportgen.score.outcome_rows import answers_read, outcomes_of

_INDICATORS = re.compile(r"\[?\s*[01](?:\.0?)?(?:[\s,;]+[01](?:\.0?)?){2,}\s*\]?")


def judge_multilabel(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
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
    notes = [Note("read.labels", labels, on_pages=True)]
    if blank_is_empty := any(not text.strip() and text != NO_ELEMENTS for text in truths):
        notes.append(Note("read.blank_is_empty", on_pages=True))
    elif any(not text.strip() and text != NO_ELEMENTS for text in frequencies(rows["answer"])):
        notes.append(Note("read.blank_lists"))
    *earlier, latest = (
        _run(own, named, lists, blank_is_empty, answers, settings) for own, named in by_date(rows, systems)
    )
    return [*earlier, replace(latest, notes=(*notes, *latest.notes))]


def _run(
    rows: pd.DataFrame,
    systems: Sequence[System],
    lists: LabelLists,
    blank_is_empty: bool,
    answers: Answers,
    settings: InputOptions,
) -> Run:
    numbers: dict[str, int] = {}

    def number(name: str) -> int:
        return numbers.setdefault(name, len(numbers))

    truth = per_row(rows["truth"], lambda text: number(lists.name(text)), np.int32)
    unrun = None
    if answers.unrun is not None and "truth" in answers.unrun:
        unrun = per_row(answers.unrun["truth"], lambda text: number(lists.name(text)), np.int32)
    names = [lists.name_of_answer(text, blank_is_empty) for text in categories(rows["answer"])]
    meaning = np.array([-1 if name is None else number(name) for name in names], np.int32)
    meaning[meaning < 0] = len(numbers)
    answer = meaning[codes(rows["answer"])]
    if (answer == len(numbers)).all():
        raise refusal(
            "multilabel.no_answer_fits",
            place=answers.place(rows.iloc[0]),
            answers=listing(frequencies(rows["answer"]), 6),
        )
    item, ids = identify(rows, truth, [label_key(name) for name in numbers], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    read = answers_read(rows, len(systems), meaning == len(numbers), np.zeros(len(names), bool))
    return Run(
        tuple(systems),
        Scoring("multilabel", map=renames_by_key(settings.renames)),
        tuple(numbers),
        outcomes=outcomes,
        items=ids,
        extras=read.extras,
        unanswered=read.commonest if settings.item_text else {},
        unrun=None if unrun is None else pd.DataFrame({"truth": unrun, "answer": len(numbers), "weight": 1}),
        notes=(*missing_notes(outcomes, systems, ids, answers), *read.notes),
    )


def with_sets(run: Run, texts: Sequence[str]) -> tuple[Run, list[str]]:
    """The run with these lists of its labels among its classes, and their names there."""
    lists = LabelLists(run.classes, {})
    known = set(lists.spelling)
    names = [lists.name(text) for text in texts]
    if strangers := [label for key, label in lists.spelling.items() if key not in known]:
        raise refusal("corrections.unknown_labels", labels=listing(strangers))
    assert run.outcomes is not None
    classes, answer = tuple(dict.fromkeys((*run.classes, *names))), run.outcomes["answer"]
    outcomes = run.outcomes.assign(answer=answer.where(answer < len(run.classes), len(classes)))
    return replace(run, classes=classes, outcomes=outcomes), names
