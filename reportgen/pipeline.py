"""The order of the stages. Nothing else knows it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from reportgen.advice import Call, with_advice
from reportgen.analyze.several_sets import analyze_all
from reportgen.errors import InputError, refusal, system_faults_explained
from reportgen.export.ownership import REVIEW, Folder
from reportgen.history.store import Stored, dates_of_unreadable, read_folder, record_all, with_recorded_note
from reportgen.history.timeline import timelines
from reportgen.language.korean import has_hangul, locale_is_korean
from reportgen.language.messages import Language
from reportgen.load.answers import load
from reportgen.load.files.corrections import with_labels
from reportgen.load.files.find import expanded, reference_paths
from reportgen.model.analysis import Analysis
from reportgen.model.notes import Note
from reportgen.model.paths import GivenPaths
from reportgen.model.runs import Run, System, Timeline, matching
from reportgen.model.scoring import RankedBy
from reportgen.options import config
from reportgen.options.replacements import language_with
from reportgen.options.settings import Settings
from reportgen.options.spelling import as_flags
from reportgen.run_notes import notes_on_input, notes_on_runs, with_notes
from reportgen.score.judge import judge
from reportgen.score.pinned import with_pinned_thresholds

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Evaluation:
    analysis: Analysis
    settings: Settings  # in the report's language
    language: Language
    columns: Mapping[str, tuple[str, ...]]
    runs: Sequence[Run]  # of this input, to be recorded
    stored: Sequence[Stored]


def _quiet(step: str) -> None:
    """Progress that nobody is watching."""


def prepare(source: Any, options: Mapping[str, Any]) -> tuple[Settings, pd.DataFrame | None]:
    frame = source if isinstance(source, pd.DataFrame) else None
    settings = config.resolve(options if source is None or frame is not None else {**options, "inputs": source})
    if frame is None and not settings.inputs:
        raise refusal("run.no_input")
    return settings, frame


def evaluate(
    settings: Settings,
    frame: pd.DataFrame | None,
    progress: Progress = _quiet,
    details: bool = True,
    call: Call = as_flags,
) -> Evaluation:
    """Load, score, join with the history, and analyse. `call` spells the proposals of a refusal."""
    try:
        return _evaluate(settings, frame, progress, details)
    except InputError as error:
        raise (with_advice(error, settings, frame, call) if error.about else error) from None


def _evaluate(settings: Settings, frame: pd.DataFrame | None, progress: Progress, details: bool) -> Evaluation:
    stored, history_notes = read_folder(settings.history) if settings.history else ([], [])
    recorded = [system for each in stored for system in each.run.systems]
    answers = load(settings, frame, lambda name: progress(f"Reading {name}"), {each.name for each in recorded})
    settings = replace(settings, **answers.stated)
    if answers.corrections and "classes" in settings.names:
        truths = answers.rows["truth"].unique() if "truth" in answers.rows else ()
        answers = replace(answers, corrections=with_labels(answers.corrections, settings.names["classes"], truths))
    if answers.headline and not (settings.metric or settings.focus or settings.beta or settings.miss_cost):
        settings = replace(settings, metric=answers.headline)
    known = [*answers.systems, *answers.unread, *recorded]
    is_shown = _selection(known, answers.systems, settings)

    progress("Scoring")
    # A system that is only left out of the report is still recorded.
    runs = judge(answers, [system for system in answers.systems if settings.history or is_shown(system)], settings)
    config.refuse_misplaced(settings, (*runs[-1].classes, *(name for system in known for name in system.name)))
    ranked_by = RankedBy(settings.metric, settings.beta, settings.miss_cost, settings.base_rate)
    runs = [replace(with_recorded_note(run, stored), ranked_by=ranked_by) for run in runs]
    notes = [*notes_on_input(answers, runs, from_frame=frame is not None), *history_notes]
    files, opened, columns, corrections = answers.files, answers.opened, answers.columns, answers.corrections
    del answers  # the rows as read are the largest thing in memory

    until = max(run.date for run in runs if any(map(is_shown, run.systems)))
    for pattern in settings.pinned_thresholds:
        matching(known, pattern, "--threshold")
    rerun = [system for run in runs for system in run.systems]
    earlier = [with_pinned_thresholds(each.run, settings, rerun) for each in stored if each.run.date <= until]
    lines = timelines(earlier, [run for run in runs if run.date <= until], is_shown)
    lines = {name: replace(line, unreadable=dates_of_unreadable(history_notes)) for name, line in lines.items()}
    _refuse_too_many_systems(lines.values(), settings.limits.systems)
    left_out = {system.name for system in known if not is_shown(system)}
    notes += notes_on_runs(runs, lines.values(), len(left_out), len(earlier), later=len(stored) - len(earlier))

    progress("Comparing")
    analysis = analyze_all(lines, settings, details)
    analysis = replace(
        analysis,
        files=files,
        opened=opened,
        corrections=corrections or (),
        unit_name="" if settings.declines("per") else settings.per,
        given_paths=_given_paths(settings, frame),
    )

    settings = settings.in_language(code := settings.lang or _default_language(analysis))
    language, on_messages = language_with(code, settings.messages)
    return Evaluation(
        with_notes(analysis, [*notes, *on_messages], language, settings), settings, language, columns, runs, stored
    )


def publish(evaluation: Evaluation, progress: Progress = _quiet, history_was_typed: bool = False) -> list[Note]:
    """Write the report and record the run. Returns what the user should be told of it.

    A run with --fail-if-worse-than is a trial, which a `history` in the settings file alone does not record.
    """
    from reportgen.compose.item_page import item_page
    from reportgen.compose.report import compose
    from reportgen.export.folder import check_folder, refuse_replacing, written
    from reportgen.export.formats import export

    analysis, settings = evaluation.analysis, evaluation.settings
    folder = settings.out or Path("output", analysis.date.isoformat())
    check_folder(folder)
    document = compose(analysis, settings, evaluation.language)
    items = item_page(analysis, settings, evaluation.language) if "items" in settings.formats else None
    files, notes = export(analysis, document, settings, folder, items, lambda kind: progress(f"Making {kind}"))
    if "items" in settings.formats and not items:
        notes.append(Note("read.no_items"))
    with system_faults_explained():
        existing = Folder.at(folder)
    if REVIEW in files:
        notes += _spare_corrections(files, existing, settings.corrections)
    refuse_replacing(_files_read(analysis, settings), folder, files)
    is_a_trial = settings.fail_if_worse_than and not (history_was_typed or settings.accept)
    recorded = [Note("read.trial")] if settings.history and is_a_trial else []
    with written(folder, existing.with_ledger(files, settings.item_text)):
        if settings.history and not is_a_trial:
            recorded = _record(evaluation, settings.history)
    if not settings.description and {"pdf", "html"} & set(settings.formats):
        notes.append(Note("read.no_description"))
    names = dict.fromkeys(name.partition("/")[0] for name in files)
    return [*notes, *(Note("read.wrote", {"path": str(folder / name)}) for name in names), *recorded]


def _files_read(analysis: Analysis, settings: Settings) -> list[Path]:
    own_templates = list(settings.templates.rglob("*")) if settings.templates else []
    looks = filter(None, (settings.config, settings.logo, settings.pptx_template))
    return [*analysis.opened, *looks, *own_templates]


def _spare_corrections(files: dict[str, bytes], folder: Folder, corrections: Sequence[Path]) -> list[Note]:
    """Give the new workbook another name where the old one holds somebody's work."""
    given = {path.resolve() for path in corrections}
    path, number = folder.path / REVIEW, 1
    while path.resolve() in given or folder.holds_work_in(path.name):
        number += 1
        path = folder.path / f"review-{number}.xlsx"
    files[path.name] = files.pop(REVIEW)
    return [Note("read.review_kept", {"path": str(folder.path / REVIEW), "name": path.name})] if number > 1 else []


def _record(evaluation: Evaluation, folder: Path) -> list[Note]:
    from reportgen.export.folder import cannot_write

    try:
        paths = record_all(folder, evaluation.runs, evaluation.stored)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return [Note("read.recorded", {"path": str(path)}) for path in paths] or [Note("read.already_recorded")]


def _given_paths(settings: Settings, frame: pd.DataFrame | None) -> GivenPaths:
    inputs = [path for given in settings.inputs for path in expanded(given)] if frame is None else []
    return GivenPaths.of(
        [*inputs, *filter(None, (*reference_paths(settings), settings.history, *settings.corrections))]
    )


def _refuse_too_many_systems(lines: Iterable[Timeline], limit: int) -> None:
    for line in lines:
        count = len({system.label for system in line.test_sets[line.current].systems})
        if count > limit:
            raise refusal("run.too_many_with_history", count=count, limit=str(limit))


def _selection(known: Sequence[System], own: Sequence[System], settings: Settings) -> Callable[[System], bool]:
    """A test of whether --only and --exclude let a system into the report."""
    only = {system.name for pattern in settings.only for system in matching(known, pattern, "--only")}
    excluded = {system.name for pattern in settings.exclude for system in matching(known, pattern, "--exclude")}

    def shown(system: System) -> bool:
        return (not only or system.name in only) and system.name not in excluded

    if not any(map(shown, own)):
        raise refusal("run.all_left_out")
    return shown


def _default_language(analysis: Analysis) -> Literal["en", "ko"]:
    return "ko" if locale_is_korean() or has_hangul("".join(analysis.parts[0].analysis.classes)) else "en"
