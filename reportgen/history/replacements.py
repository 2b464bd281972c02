"""Which systems of which runs still count. Runs come oldest first, each after any that it replaces."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reportgen.history.sameness import Fingerprint, same_test_set, scored_alike
from reportgen.model.runs import LEAST_SHARE, Run, System
from reportgen.model.spelling import name_spelling


def marked(runs: Sequence[Run]) -> list[Run]:
    """The runs under one spelling of each name, with the systems that were replaced marked as that."""
    return [
        replace(
            run,
            systems=tuple(replace(system, replaced=is_gone) for system, is_gone in zip(run.systems, gone, strict=True)),
        )
        for run, gone in zip(_named_alike(runs), replaced(runs), strict=True)
    ]


def replaced(runs: Sequence[Run]) -> list[list[bool]]:
    """For each system of each run, whether a later run of the same date and wording takes its place."""
    later: dict[tuple[str, date], list[Fingerprint]] = {}
    found = []
    for run in reversed(_named_alike(runs)):
        own = Fingerprint(run)
        rivals = [later.setdefault((system.label, system.date), []) for system in run.systems]
        found.append([any(_covers(rival, own) for rival in each) for each in rivals])
        for each in rivals:
            each.append(own)
    return found[::-1]


def _covers(later: Fingerprint, earlier: Fingerprint) -> bool:
    """A quick trial on a few items, or a run on another test set, replaces nothing. Other scoring of the same does."""
    if scored_alike(later.run, earlier.run) and not same_test_set(later, earlier):
        return False
    if later.run.has_ids and earlier.run.has_ids:
        return bool(earlier.ids.isin(later.ids).mean() >= LEAST_SHARE)
    return sum(later.sizes.values()) >= LEAST_SHARE * sum(earlier.sizes.values())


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
