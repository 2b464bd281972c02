"""The stage itself: answers to runs, by the file for their task."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import clip, path_listing
from reportgen.model.categorical import is_blank
from reportgen.model.notes import Note
from reportgen.model.runs import Answers, Run, System, by_system
from reportgen.options.settings import InputOptions
from reportgen.score.answers_by_set import by_test_set
from reportgen.score.corrected_truths import corrected_run
from reportgen.score.dates import sorted_rows
from reportgen.score.kinds.labels import judge_labels
from reportgen.score.kinds.marks import judge_marks
from reportgen.score.kinds.multilabel import judge_multilabel
from reportgen.score.kinds.ratings import judge_ratings
from reportgen.score.kinds.transcripts import judge_transcripts
from reportgen.score.repeats import with_repeats

_TASKS = {
    "labels": judge_labels,
    "transcripts": judge_transcripts,
    "marks": judge_marks,
    "ratings": judge_ratings,
    "multilabel": judge_multilabel,
}


def judge(answers: Answers, wanted: Collection[System], settings: InputOptions) -> list[Run]:
    """One run per test set and date, oldest first within a set, of the systems that are wanted."""
    return [run for name, own in by_test_set(answers, settings) for run in _runs(own, name, wanted, settings)]


def _runs(answers: Answers, test_set: str, wanted: Collection[System], settings: InputOptions) -> list[Run]:
    present = np.bincount(answers.rows["system"], minlength=len(answers.systems))
    numbers = [number for number, system in enumerate(answers.systems) if system in wanted and present[number]]
    if not numbers:
        return []
    rows, systems = sorted_rows(answers.rows, numbers, len(answers.systems)), [answers.systems[i] for i in numbers]
    rows = with_repeats(rows, systems, answers, settings)
    notes = _pooled_notes(rows, systems, answers)
    if "repeat" in rows:
        notes.append(Note("read.repeats", {"n": rows["repeat"].nunique()}, on_pages=True))
    prices = dict(zip(systems, map(_prices, by_system(rows, len(systems))), strict=True))
    runs = []
    for run in _TASKS[answers.task](rows, systems, answers, settings):
        extras = {i: {**run.extras.get(i, {}), **prices[system]} for i, system in enumerate(run.systems)}
        group_name = answers.columns["group"][0] if "group" in run.rows else ""
        runs.append(replace(run, extras=extras, group_name=group_name, test_set_name=test_set))
    latest = runs[-1] if answers.corrections is None else corrected_run(runs[-1], answers.corrections)
    latest = replace(latest, systems=tuple(replace(system, accepted=settings.accept) for system in latest.systems))
    return [*runs[:-1], replace(latest, notes=(*notes, *latest.notes), remarks={latest.date: settings.note})]


def _pooled_notes(rows: pd.DataFrame, systems: list[System], answers: Answers) -> list[Note]:
    """Without ids, nothing shows whether two tables are two halves of a run, or one repeats items of the other."""
    notes = []
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        if own["source"].iat[0] != own["source"].iat[-1] and ("id" not in own or is_blank(own["id"]).all()):
            tables = path_listing(answers.origins[source].title for source in own["source"].unique())
            notes.append(Note("read.pooled", {"system": clip(system.label), "files": tables}, warning=True))
    return notes


def _prices(rows: pd.DataFrame) -> dict[str, float]:
    prices = {
        name: float(rows[name].mean()) for name in ("seconds", "cost") if name in rows and rows[name].notna().any()
    }
    if "seconds" in prices:
        prices["seconds_p95"] = float(rows["seconds"].quantile(0.95))
    return prices
