"""The stage itself: split the answers by date and score each date's."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from reportgen.errors import InputError, clip, listing, path_listing
from reportgen.model.categorical import is_blank, per_row
from reportgen.model.runs import Answers, Note, Run, System, by_system, of_systems
from reportgen.model.spelling import label_key
from reportgen.options.settings import Settings
from reportgen.score.classes import Classes, find_classes
from reportgen.score.labelled import score_labels
from reportgen.score.transcripts import score_transcripts


def judge(answers: Answers, wanted: Collection[System], settings: Settings) -> list[Run]:
    """One run per date, oldest first, of the systems that are wanted."""
    numbers = [number for number, system in enumerate(answers.systems) if system in wanted]
    rows, classes = _sorted_rows(answers.rows, numbers, len(answers.systems)), None
    systems = [answers.systems[number] for number in numbers]
    notes = _pooled_notes(rows, systems, answers)
    if settings.task == "labels":
        rows, truth_notes = _with_truth(rows, systems, answers, settings)
        classes = find_classes(rows, settings)
        notes += [*truth_notes, *_class_notes(classes)]
    runs = []
    for date in sorted({system.date for system in systems}):
        numbers = [number for number, system in enumerate(systems) if system.date == date]
        own, named = _sorted_rows(rows, numbers, len(systems)), [systems[number] for number in numbers]
        if classes is None:
            run = score_transcripts(own, named, answers, settings)
        else:
            run = score_labels(own, named, classes, answers, settings)
        extras = {i: {**run.extras.get(i, {}), **_prices(part)} for i, part in enumerate(by_system(own, len(named)))}
        group_name = answers.columns["group"][0] if "group" in run.rows else ""
        runs.append(replace(run, extras=extras, group_name=group_name))
    latest = runs[-1]
    return [*runs[:-1], replace(latest, notes=(*notes, *latest.notes), remarks={latest.date: settings.note})]


def _sorted_rows(rows: pd.DataFrame, numbers: list[int], count: int) -> pd.DataFrame:
    """These systems' rows, renumbered from 0 and sorted by system."""
    rows = of_systems(rows, numbers, count)
    if not rows["system"].is_monotonic_increasing:
        rows = rows.sort_values("system", kind="stable")
    return rows.reset_index(drop=True)


def _with_truth(
    rows: pd.DataFrame, systems: list[System], answers: Answers, settings: Settings
) -> tuple[pd.DataFrame, list[Note]]:
    no_label = {"", *(label_key(old) for old, new in settings.renames.items() if not new.strip())}
    truthless = per_row(rows["truth"], lambda text: label_key(text) in no_label, bool)
    if not truthless.any():
        return rows, []
    kept = rows[~truthless].reset_index(drop=True)
    for system, own, every in zip(systems, by_system(kept, len(systems)), by_system(rows, len(systems)), strict=True):
        if own.empty:
            where = answers.place(every.iloc[0])
            raise InputError(f"{where} and on: no row of {clip(system.label)} has a truth. Check --truth.")
    first = answers.place(rows.iloc[int(truthless.argmax())])
    return kept, [Note("read.no_truth", {"n": int(truthless.sum()), "place": first}, warning=True)]


def _pooled_notes(rows: pd.DataFrame, systems: list[System], answers: Answers) -> list[Note]:
    """Without ids, nothing shows whether two tables are two halves of a run, or one repeats items of the other."""
    notes = []
    for system, own in zip(systems, by_system(rows, len(systems)), strict=True):
        if own["source"].iat[0] != own["source"].iat[-1] and ("id" not in own or is_blank(own["id"]).all()):
            tables = path_listing(answers.places[source].rpartition(",")[0] for source in own["source"].unique())
            notes.append(Note("read.pooled", {"system": clip(system.label), "files": tables}, warning=True))
    return notes


def _class_notes(classes: Classes) -> list[Note]:
    notes = [Note("read.classes", {"n": len(classes.names), "classes": listing(classes.names)})]
    if classes.strays:
        notes.append(Note("read.strays", {"classes": listing(classes.strays)}, warning=True))
    if sum(len(name.split()) > 2 for name in classes.names) > max(2, len(classes.names) / 2):
        notes.append(Note("read.sentences", warning=True))
    if classes.focus is not None:
        notes.append(Note(f"read.focus_{classes.reason}", {"label": clip(classes.names[classes.focus])}))
    return notes


def _prices(rows: pd.DataFrame) -> dict[str, float]:
    return {name: float(rows[name].mean()) for name in ("seconds", "cost") if name in rows and rows[name].notna().any()}
