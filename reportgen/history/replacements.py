"""Which systems of which runs still count. Runs come oldest first, each after any that it replaces."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reportgen.history.fingerprint import Fingerprint
from reportgen.history.sameness import same_test_set, scored_alike
from reportgen.model.runs import LEAST_SHARE, Run, System
from reportgen.model.spelling import name_spelling


def with_replaced_marked(runs: Sequence[Run]) -> list[Run]:
    """The runs under one spelling of each name, with `replaced` set on each system that no longer counts."""
    marked = []
    for run, flags in zip(_named_alike(runs), replaced(runs), strict=True):
        systems = (replace(system, replaced=flag) for system, flag in zip(run.systems, flags, strict=True))
        marked.append(replace(run, systems=tuple(systems)))
    return marked


def replaced(runs: Sequence[Run]) -> list[list[bool]]:
    """For each system of each run, whether a later run of the same date and wording takes its place."""
    later_runs: dict[tuple[str, date], list[Fingerprint]] = {}  # by a system's label and date
    newest_first = []
    for run in reversed(_named_alike(runs)):
        own = Fingerprint(run)
        keys = [(system.label, system.date) for system in run.systems]
        newest_first.append([any(_replaces(later, own) for later in later_runs.get(key, ())) for key in keys])
        for key in keys:
            later_runs.setdefault(key, []).append(own)
    return newest_first[::-1]


def _replaces(later: Fingerprint, earlier: Fingerprint) -> bool:
    """Whether the later run has most of the earlier one's items, however it scores them.

    So a quick trial on 20 of 500 items replaces nothing, and nor does a run on another test set.
    """
    if scored_alike(later.run, earlier.run) and not same_test_set(later, earlier):
        return False
    if later.run.has_ids and earlier.run.has_ids:
        return bool(earlier.ids.isin(later.ids).mean() >= LEAST_SHARE)
    return sum(later.sizes.values()) >= LEAST_SHARE * sum(earlier.sizes.values())


def _named_alike(runs: Sequence[Run]) -> list[Run]:
    """The runs with each name in its latest spelling, and a prompt's earlier wordings numbered from 1."""

    def key(system: System) -> str:
        """The model "aster/plain" is the model aster with the prompt plain."""
        return "/".join(map(name_spelling, filter(None, system.name)))

    systems = [system for run in runs for system in run.systems]
    latest = {key(system): system for system in systems}
    worded = [system for system in systems if system.wording]
    present_wording = {key(system): system.wording for system in worded}
    versions: dict[str, dict[str, int]] = {}
    for system in worded:
        known = versions.setdefault(key(system), {})
        known.setdefault(system.wording, len(known) + 1)

    def renamed(system: System) -> System:
        is_superseded = system.wording and system.wording != present_wording[key(system)]
        version = versions[key(system)][system.wording] if is_superseded else 0
        return replace(system, model=latest[key(system)].model, prompt=latest[key(system)].prompt, version=version)

    return [replace(run, systems=tuple(map(renamed, run.systems))) for run in runs]
