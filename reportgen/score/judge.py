"""The stage itself: answers to runs, by the folder of their kind."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import clip, path_listing, refusal
from reportgen.model.notes import Note
from reportgen.model.runs import SAMPLE_WEIGHT, TEXT, Answers, Run, System, by_system
from reportgen.model.tasks import Task, task_named
from reportgen.options.settings import InputOptions
from reportgen.score.answers_by_set import by_test_set, for_these_sets
from reportgen.score.corrected_truths import of_its_items
from reportgen.score.dates import sorted_rows
from reportgen.score.folds import with_folds
from reportgen.score.items import has_ids
from reportgen.score.pinned import with_pinned_thresholds
from reportgen.score.repeats import blank_repeats, with_repeats

_ROUNDING = 0.0051  # of a share that is given to two places


def judge(answers: Answers, wanted: Collection[System], settings: InputOptions) -> list[Run]:
    """One run per test set and date, oldest first within a set, of the systems that are wanted."""
    answers = replace(answers, notes=())  # from here on, they are of the runs
    if prepare := task_named(answers.task).prepare:
        answers = prepare(answers, settings)
    answers, on_corrections = for_these_sets(answers, settings.test_set_name)
    task = task_named(answers.task)
    runs: list[Run] = []
    for name, of_set in by_test_set(answers, settings.test_set_name):
        runs += (replace(run, test_set_name=name) for run in _runs_of_set(task, of_set, wanted, settings))
    notes = (*answers.notes, *on_corrections)
    runs = [replace(with_pinned_thresholds(run, settings), notes=(*run.notes, *notes)) for run in runs]
    return runs if settings.item_text else [run.with_each_table(_without_text) for run in runs]


def _without_text(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns=[name for name in rows if name.startswith(TEXT)])


def _runs_of_set(task: Task, answers: Answers, wanted: Collection[System], settings: InputOptions) -> list[Run]:
    """One test set's runs, oldest first. The notes, --corrections, --accept and --note go to the latest."""
    sizes = np.bincount(answers.rows["system"], minlength=len(answers.systems))
    numbers = [number for number, system in enumerate(answers.systems) if system in wanted and sizes[number]]
    if not numbers:
        return []
    systems = [answers.systems[number] for number in numbers]
    as_read = with_folds(sorted_rows(answers.rows, numbers, len(answers.systems)), answers, settings)
    rows = with_repeats(as_read, systems, answers, settings)
    notes = _pooled_notes(rows, systems, answers)
    if "repeat" in rows:
        notes += blank_repeats(as_read, answers)
        notes.append(Note("read.repeats", {"n": rows["repeat"].nunique()}, on_pages=True))

    elif "fold" in rows:
        notes.append(Note("read.folds", {"n": rows["fold"].nunique()}, on_pages=True))
    prices = {system: _prices(own) for system, own in zip(systems, by_system(rows, len(systems)), strict=True)}
    *earlier, latest = (_described(run, prices, answers) for run in task.judge(rows, systems, answers, settings))
    notes += _against_stated(task, latest, rows, systems)
    if answers.corrections is not None:
        correct = task_named(latest.scoring.task).correct
        if correct is None or not len(latest.items):
            raise refusal("corrections.not_applicable")
        own, on_corrections = of_its_items(latest, answers.corrections)
        latest = correct(latest, own) if own else latest
        latest = replace(latest, notes=(*latest.notes, *on_corrections))
    latest = replace(
        latest,
        systems=tuple(replace(system, accepted=settings.accept) for system in latest.systems),
        notes=(*notes, *latest.notes),
        remarks={latest.date: settings.note},
    )
    return [*earlier, latest]


def _described(run: Run, prices: Mapping[System, Mapping[str, float]], answers: Answers) -> Run:
    """The run with what any task's input can say besides answers: time, cost and the name of the groups."""
    extras = {number: {**run.extras.get(number, {}), **prices[system]} for number, system in enumerate(run.systems)}
    scoring = replace(run.scoring, weighted=SAMPLE_WEIGHT in run.rows, scorer=answers.scorer)
    group_name = answers.columns["group"][0] if "group" in run.rows else ""
    return replace(run, scoring=scoring, extras=extras, group_name=group_name)


def _against_stated(task: Task, run: Run, rows: pd.DataFrame, systems: list[System]) -> list[Note]:
    """A warning where the input gives a system's figure, and ours is another."""
    if "stated" not in rows or task.stated_figure is None:
        return []
    given = dict(zip(systems, by_system(rows, len(systems)), strict=True))
    for system, own in zip(run.systems, by_system(run.rows, len(run.systems)), strict=True):
        as_read = given[system]
        if as_read["source"].nunique() > 1 or as_read["stated"].nunique() != 1:
            continue  # each of several tables speaks only of its own part
        ours = task.stated_figure(run, own)
        if abs(ours - (theirs := as_read["stated"].max())) > _ROUNDING:
            shown = ".4g" if run.scoring.measures else ".1%"
            values = {"system": clip(system.label), "theirs": f"{theirs:{shown}}", "ours": f"{ours:{shown}}"}
            return [Note("read.stated_differs", values, True, "caveat.stated_differs")]
    return []


def _pooled_notes(rows: pd.DataFrame, systems: list[System], answers: Answers) -> list[Note]:
    """A warning for each system that has no ids and comes from several tables.

    Nothing then shows whether the tables are two halves of a run, or one repeats items of the other.
    """
    notes = []
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        from_several = own["source"].iat[0] != own["source"].iat[-1]
        if from_several and not has_ids(own):
            tables = path_listing(answers.origins[source].title for source in own["source"].unique())
            notes.append(Note("read.pooled", {"system": clip(system.label), "files": tables}, warning=True))
    return notes


def _prices(rows: pd.DataFrame) -> dict[str, float]:
    """One system's time and cost per item, where its rows give them."""
    prices = {
        name: float(rows[name].mean()) for name in ("seconds", "cost") if name in rows and rows[name].notna().any()
    }
    if "seconds" in prices:
        prices["seconds_median"] = float(rows["seconds"].median())
        prices["seconds_p95"] = float(rows["seconds"].quantile(0.95))
    return prices
