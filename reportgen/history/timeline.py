"""Which runs share a test set. Each is compared with the latest run on it, and never through a chain of others."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from reportgen.history.fingerprint import Fingerprint
from reportgen.history.join import join
from reportgen.history.replacements import with_replaced_marked
from reportgen.history.rescoring import rewritten_utterances, without_utterances
from reportgen.history.sameness import same_test_set, scored_alike
from reportgen.model.runs import Revision, Run, System, Timeline, only
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import name_spelling

Break = tuple[dt.date, str]  # the date from which runs differ from those before, and in what: test_set or scoring


@dataclass
class _TestSet:
    """The runs that can be compared with one latest run."""

    latest: Fingerprint
    runs: list[Run] = field(default_factory=list)  # newest first
    scorings: dict[tuple[str, str], Scoring] = field(default_factory=dict)  # by system, that of its latest run

    def difference(self, other: Fingerprint) -> str:
        """What keeps another run apart from these: "scoring" or "test_set". Empty if it belongs here."""
        run = other.run
        if not scored_alike(self.latest.run, run):
            return "scoring"
        if not same_test_set(self.latest, other):
            return "test_set"
        # Systems may each have their own map or threshold, but one system must keep its own.
        read_alike = all(self.scorings.get(system.name, run.scoring) == run.scoring for system in run.systems)
        return "" if read_alike else "scoring"

    def add_earlier(self, run: Run) -> None:
        self.runs.append(run)
        for system in run.systems:
            self.scorings.setdefault(system.name, run.scoring)


def timelines(recorded: Sequence[Run], own: Sequence[Run], shown: Callable[[System], bool]) -> dict[str, Timeline]:
    """A timeline for each test set of this input, by its name. `own` are the input's runs."""
    with_shown = [run for run in own if any(map(shown, run.systems))]
    names = list(dict.fromkeys(run.test_set_name for run in with_shown))
    recorded_sets, found = _sets_of_each_system(recorded), {}
    for name in names:
        runs = [run for run in recorded if len(names) == 1 or _may_be_of(run, name)]
        runs += [run for run in own if run.test_set_name == name]
        until = max(run.date for run in with_shown if run.test_set_name == name)
        runs = sorted((run for run in runs if run.date <= until), key=lambda run: run.date)
        together = tuple(frozenset(system.name for system in run.systems) for run in runs)
        gone = _sets_gone([run for run in recorded if run.date < until], names, shown)
        found[name] = replace(_timeline(runs, shown), recorded_sets=recorded_sets, together=together, gone=gone)
    return found


def _sets_gone(earlier: Sequence[Run], names: Sequence[str], shown: Callable[[System], bool]) -> tuple[Run, ...]:
    """The named test sets of the last earlier date that are not among `names`."""
    of_last_date = [run for run in earlier if run.date == earlier[-1].date and any(map(shown, run.systems))]
    gone = []
    for name in dict.fromkeys(run.test_set_name for run in of_last_date):
        if name and name_spelling(name) not in map(name_spelling, names) and all(names):
            gone.append(_timeline([run for run in earlier if run.test_set_name == name], shown).test_sets[-1])
    return tuple(gone)


def _sets_of_each_system(oldest_first: Sequence[Run]) -> dict[tuple[str, str], list[str]]:
    """The named test sets that each system has run, from its last accepted run on."""
    sets: dict[tuple[str, str], list[str]] = {}
    accepted_on: dict[tuple[str, str], dt.date] = {}
    for run in oldest_first:
        for system in run.systems:
            if system.accepted and accepted_on.get(system.name) != system.date:
                sets[system.name], accepted_on[system.name] = [], system.date
            if run.test_set_name and run.test_set_name not in sets.setdefault(system.name, []):
                sets[system.name].append(run.test_set_name)
    return sets


def _may_be_of(run: Run, test_set: str) -> bool:
    """Whether a recorded run names this test set, or names none."""
    return name_spelling(run.test_set_name) in ("", name_spelling(test_set))


def _timeline(runs: Sequence[Run], shown: Callable[[System], bool]) -> Timeline:
    """The timeline of runs that come oldest first, each after any that it replaces, and this input's last."""
    if len(runs) == 1 and all(map(shown, runs[0].systems)):
        return Timeline((runs[0],), 0, runs[0].date)
    test_sets, breaks = _by_test_set(with_replaced_marked(runs))
    reported = [
        [only(run, shown) for run in reversed(test_set.runs) if any(map(shown, run.systems))] for test_set in test_sets
    ]
    joined = tuple(join(of_set) for of_set in reported if of_set)
    *earlier, latest = reported[-1]
    earlier = _up_to_the_last(earlier, latest)
    last = earlier[-1] if earlier else None
    return Timeline(joined, len(joined) - 1, runs[-1].date, breaks, last, _revision(earlier, latest))


def _by_test_set(runs: Sequence[Run]) -> tuple[list[_TestSet], tuple[Break, ...]]:
    """The test sets in the order of their latest runs, and the dates on which one gave way to another.

    A set gives way only after its last run. With runs on A, B and A again, the one break is where B gave way to A.
    """
    test_sets: list[_TestSet] = []
    breaks: list[Break] = []
    next_set, next_date = None, dt.date.max  # of the run after this one, leaving aside those that were replaced
    for run in reversed(runs):
        own = Fingerprint(run)
        is_replaced = all(system.replaced for system in run.systems)
        test_set = next((each for each in test_sets if not each.difference(own)), None)
        if test_set is None:
            if is_replaced:
                continue
            test_set = _TestSet(own)
            test_sets.append(test_set)
            if next_set is not None:
                breaks.append((next_date, next_set.difference(own)))
        test_set.add_earlier(run)
        if not is_replaced:
            next_set, next_date = test_set, run.date
    return test_sets[::-1], tuple(dict.fromkeys(reversed(breaks)))


def _up_to_the_last(earlier: Sequence[Run], latest: Run) -> list[Run]:
    """The runs as far as the one that the audience saw last.

    That is no first draft of today's, if there is any other. Nor is it a trial, on under half the items of those
    before and after it.
    """
    runs = [run for run in earlier if not all(system.replaced for system in run.systems)] or list(earlier)
    while len(runs) > 1 and len(runs[-1].ids) < min(len(runs[-2].ids), len(latest.ids)) / 2:
        runs.pop()
    return runs


def _revision(earlier: Sequence[Run], latest: Run) -> Revision | None:
    """How the latest run's items and truths differ from those of the run before it. None if they do not."""
    if not (earlier and earlier[-1].has_ids and latest.has_ids):
        return None
    rewritten = rewritten_utterances(earlier[-1], latest)
    then = Fingerprint(_first_repeat(without_utterances(earlier[-1], rewritten)))
    now = Fingerprint(_first_repeat(without_utterances(latest, rewritten)))
    old, new = then.truths.align(now.truths, join="inner")
    is_back = then.uncorrected.reindex(new.index) == new
    corrected, reverted = (int(((old != new) & which).sum()) for which in (~is_back, is_back))
    reweighted = int((then.weights - now.weights).dropna().ne(0).sum())
    counts = corrected, reverted, len(rewritten), reweighted, len(now.truths) - len(new), len(then.truths) - len(old)
    return Revision(join(earlier), *counts) if any(counts) else None


def _first_repeat(run: Run) -> Run:
    """The run without its later repeats, since another number of reruns is no change to the test set."""
    if "repeat" not in run.rows:
        return run
    return run.with_each_table(lambda rows: rows[rows["repeat"] == "1"])
