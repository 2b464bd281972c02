"""Which runs share a test set. Each is compared with the latest run on it, and never through a chain of others."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from reportgen.history.join import join
from reportgen.history.replacements import marked
from reportgen.history.rescoring import rewritten_utterances, without_utterances
from reportgen.history.sameness import Fingerprint, same_test_set, scored_alike
from reportgen.model.runs import Revision, Run, System, Timeline, only
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import name_spelling


@dataclass
class _TestSet:
    latest: Fingerprint
    runs: list[Run] = field(default_factory=list)  # newest first
    readings: dict[tuple[str, str], Scoring] = field(default_factory=dict)

    def difference(self, other: Fingerprint) -> str:
        """Why the run does not belong here; empty if it does."""
        run = other.run
        if not scored_alike(self.latest.run, run):
            return "scoring"
        if not same_test_set(self.latest, other):
            return "test_set"
        read_alike = all(self.readings.get(system.name, run.scoring) == run.scoring for system in run.systems)
        return "" if read_alike else "scoring"


def timelines(recorded: Sequence[Run], own: Sequence[Run], shown: Callable[[System], bool]) -> dict[str, Timeline]:
    """One for each test set of this input, by its name."""
    names = list(dict.fromkeys(run.test_set_name for run in own if any(map(shown, run.systems))))
    found = {}
    for name in names:
        runs = [run for run in own if run.test_set_name == name]
        earlier = [
            run for run in recorded if len(names) == 1 or name_spelling(run.test_set_name) in ("", name_spelling(name))
        ]
        until = max(run.date for run in runs if any(map(shown, run.systems)))
        reported = sorted((run for run in (*earlier, *runs) if run.date <= until), key=lambda run: run.date)
        is_alone = len(reported) == 1 and all(map(shown, reported[0].systems))
        found[name] = Timeline((reported[0],), 0, until) if is_alone else _timeline(reported, shown)
    return found


def _timeline(runs: Sequence[Run], shown: Callable[[System], bool]) -> Timeline:
    """`runs` are oldest first, each after any that it replaces, and this run last."""
    test_sets: list[_TestSet] = []
    breaks: list[tuple[dt.date, str]] = []
    following: tuple[_TestSet, dt.date] | None = None
    for run in reversed(marked(runs)):
        own, counts = Fingerprint(run), not all(system.replaced for system in run.systems)
        found = next((each for each in test_sets if not each.difference(own)), None)
        if found is None and not counts:
            continue
        if found is None:
            test_sets.append(found := _TestSet(own))
        found.runs.append(run)
        found.readings = dict.fromkeys((system.name for system in run.systems), run.scoring) | found.readings
        if counts:
            if following and following[0] is not found and not _is_a_detour(run, found):
                breaks.append((following[1], following[0].difference(own) or "test_set"))
            following = found, run.date
    kept = [
        [only(run, shown) for run in reversed(each.runs) if any(map(shown, run.systems))]
        for each in reversed(test_sets)
    ]
    joined = tuple(join(each) for each in kept if each)
    return Timeline(joined, len(joined) - 1, runs[-1].date, tuple(dict.fromkeys(reversed(breaks))), _revision(kept[-1]))


def _is_a_detour(run: Run, test_set: _TestSet) -> bool:
    """Whether a later run is back on this one's test set, so that the trend goes on unbroken."""
    return test_set.runs[0] is not run


def _first_repeat(run: Run) -> Run:
    """Another number of reruns is no change to the test set."""
    if "repeat" not in run.rows:
        return run
    outcomes, edits = (None if rows is None else rows[rows["repeat"] == "1"] for rows in (run.outcomes, run.edits))
    return replace(run, outcomes=outcomes, edits=edits)


def _revision(runs: Sequence[Run]) -> Revision | None:
    """Against the last earlier run that was no mere trial."""
    now = runs[-1]
    sizeable = [i for i, run in enumerate(runs[:-1]) if run.has_ids and len(run.ids) >= len(now.ids) / 2]
    if not now.has_ids or not sizeable:
        return None
    last = runs[sizeable[-1]]
    rewritten = rewritten_utterances(last, now)
    then, today = (Fingerprint(_first_repeat(without_utterances(run, rewritten))) for run in (last, now))
    old, new = then.truths.align(today.truths, join="inner")
    counts = int((old != new).sum()), len(today.truths) - len(new), len(then.truths) - len(old), len(rewritten)
    reverted = int(((old != new) & (then.uncorrected.reindex(new.index) == new)).sum())
    return Revision(join(runs[: sizeable[-1] + 1]), *counts, reverted) if any(counts) else None
