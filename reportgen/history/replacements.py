"""Which systems of which runs still count. Runs come oldest first, with corrections after what they correct."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reportgen.history.join import only
from reportgen.model.runs import Run, System
from reportgen.model.spelling import name_spelling

LEAST_OF_A_PARTIAL_RUN = 0.8


def still_counting(runs: Sequence[Run]) -> list[Run]:
    """The runs without their corrected systems, under one spelling of each name."""
    runs, kept = _named_alike(runs), []
    for run, gone in zip(runs, replaced(runs), strict=True):
        if left := {system for system, is_gone in zip(run.systems, gone, strict=True) if not is_gone}:
            kept.append(only(run, left.__contains__))
    return kept


def replaced(runs: Sequence[Run]) -> list[list[bool]]:
    """For each system of each run, whether a later run of the same date and wording takes its place."""
    later: dict[tuple[str, date], list[Run]] = {}
    found = []
    for run in reversed(_named_alike(runs)):
        rivals = [later.setdefault((system.label, system.date), []) for system in run.systems]
        found.append([any(_covers(rival, run) for rival in each) for each in rivals])
        for each in rivals:
            each.append(run)
    return found[::-1]


def _covers(later: Run, earlier: Run) -> bool:
    """A quick trial on a few items, or a run on another test set, corrects nothing."""
    if not (later.has_ids and earlier.has_ids):
        return True
    # By utterance where there are any, so that a change of unit or script is still a correction.
    new, old = (run.utterances if len(run.utterances) else run.items for run in (later, earlier))
    return bool(old.isin(new).mean() >= LEAST_OF_A_PARTIAL_RUN)


def _named_alike(runs: Sequence[Run]) -> list[Run]:
    """Each name takes its latest spelling, and a prompt's earlier wordings are numbered."""

    def key(system: System) -> tuple[str, str]:
        return name_spelling(system.model), name_spelling(system.prompt)

    systems = [system for run in runs for system in run.systems]
    latest = {key(system): system for system in systems}
    present = {key(system): system.wording for system in systems if system.wording}
    versions: dict[tuple[str, str], dict[str, int]] = {}
    for system in (each for each in systems if each.wording):
        known = versions.setdefault(key(system), {})
        known.setdefault(system.wording, len(known) + 1)

    def named(system: System) -> System:
        superseded = system.wording and system.wording != present[key(system)]
        version = versions[key(system)][system.wording] if superseded else 0
        return replace(system, model=latest[key(system)].model, prompt=latest[key(system)].prompt, version=version)

    return [replace(run, systems=tuple(map(named, run.systems))) for run in runs]
