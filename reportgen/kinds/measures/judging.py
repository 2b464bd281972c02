"""A number per item, with no truth. The outcomes have one class, and a column of floats for each measure."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import clip, refusal
from reportgen.kinds.measures.metrics import Measures
from reportgen.model.categorical import Array, categories, codes
from reportgen.model.notes import Note
from reportgen.model.runs import NUMBER, TEXT, Answers, Run, System, by_system
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import renames_by_key
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import beside_the_grades, outcomes_of

_CLASSES = ("number",)


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        for measure in settings.measures:
            if own[NUMBER + measure].isna().all():
                raise refusal("measures.no_numbers", system=clip(system.label), column=measure)
    return run_per_date(rows, systems, partial(_run, answers=answers, settings=settings))


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    same = np.zeros(len(rows), np.int16)
    if text := _text_that_all_share(rows, len(systems)):
        item, ids = identify(rows, codes(rows[text]), categories(rows[text]), systems, answers)
    else:
        item, ids = identify(rows, same, _CLASSES, systems, answers)
    outcomes = outcomes_of(rows, item, ids, same, same, answers)
    outcomes = outcomes.assign(**beside_the_grades(rows, answers, settings.history))
    notes = missing_notes(outcomes, systems, ids, answers)
    for measure in settings.measures:
        values = rows[NUMBER + measure].to_numpy()
        # A failed grader says nothing of the system, so its item is left out for every system.
        is_unscored = np.isin(item, item[rows["is_unscored"].to_numpy() & np.isnan(values)])
        outcomes[NUMBER + measure] = values = np.where(is_unscored, np.nan, values)
        notes += _notes_on_blanks(measure, item, np.isnan(values))
    if "id" not in rows and len(ids) < len(rows) and not text:
        notes.append(Note("read.marks_by_position", warning=True, caveat="caveat.marks_by_position"))
    scoring = Scoring("measures", map=renames_by_key(settings.renames), measures=settings.measures)
    return Run(tuple(systems), scoring, _CLASSES, None, outcomes, ids, notes=tuple(notes))


def _text_that_all_share(rows: pd.DataFrame, systems: int) -> str:
    """Without ids, a column such as the question shows whether the systems list the items in one order."""
    if "id" in rows or systems < 2:
        return ""
    for name in (name for name in rows if name.startswith(TEXT)):
        first, *others = (np.sort(codes(own[name])) for own in by_system(rows, systems))
        if first[0] != first[-1] and all(np.array_equal(first, each) for each in others):
            return str(name)
    return ""


def _notes_on_blanks(measure: str, item: Array, is_blank: Array) -> list[Note]:
    has_a_number = np.bincount(item, ~is_blank) > 0
    notes = []
    if left_out := int((~has_a_number).sum()):
        notes.append(Note("read.no_number", {"n": left_out, "column": measure}, True, "caveat.no_number"))
    if lacking := int((is_blank & has_a_number[item]).sum()):
        notes.append(Note("read.blank_numbers", {"n": lacking, "column": measure}, warning=True, on_pages=True))
    return notes


def _first_mean(run: Run, outcomes: pd.DataFrame) -> float:
    return float(outcomes[NUMBER + next(iter(run.scoring.measures))].mean())


MEASURES = Task(_judge, Measures, has_truths=False, stated_figure=_first_mean)
