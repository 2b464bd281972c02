"""--fail-on-regression: which earlier run each system of this run meets."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from reportgen.analyze.contest import Contest, Sets, systems_of_this_run
from reportgen.analyze.decide.baseline import leader_of
from reportgen.analyze.decide.duels import outcome_of
from reportgen.analyze.decide.pairing import Pairing
from reportgen.analyze.decide.pasts import is_accepted
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.gates import Accepted, Check, LacksSets, NothingCompared
from reportgen.model.runs import System
from reportgen.model.spelling import name_spelling
from reportgen.options.settings import AnalysisOptions


def regression_checks(whole: Contest, sets: Sets, settings: AnalysisOptions) -> list[Check | NothingCompared]:
    """`whole` is the mean of the sets, or the only one."""
    checks = [*_against_references(whole, sets, settings), *_against_predecessor(whole, sets, settings)]
    doubts = [doubt for each in sets.values() for doubt in _runs_passed_over(each)]
    return [*checks, *doubts[:1]] or [NothingCompared("no_earlier_run")]


def against(system: System, opponents: Mapping[str, SystemRows], sets: Sets, require: Sequence[str]) -> Check:
    """A system of this run against its opponent in each of these test sets, all of which it must have run."""
    if lacked := tuple(name for name in opponents if system.label not in sets[name].of_this_run):
        return LacksSets(system, lacked)
    own = {name: sets[name].of_this_run[system.label] for name in opponents}
    return outcome_of({name: Pairing(own[name], opponents[name], sets[name].scorer) for name in own}, require)


def _against_references(whole: Contest, sets: Sets, settings: AnalysisOptions) -> Iterator[Check]:
    for label, system in systems_of_this_run(sets).items():
        ran = {name: each for name, each in sets.items() if label in each.of_this_run}
        pasts = {name: past for name, each in ran.items() if (past := each.past_of(label))}
        if all(is_accepted(each.of_this_run[label], each.lineup) for each in ran.values()):
            yield Accepted(system)
        elif lacked := _sets_not_rerun(system, system, sets, settings.test_set_name):
            yield LacksSets(system, lacked)
        elif pasts:
            # The mean chooses the reference for all sets, or each set would keep its own luckiest run.
            of_mean = whole.past_of(label) if len(sets) > 1 else None
            references = {
                name: past.as_of(of_mean.reference.system.date) if of_mean else past.reference
                for name, past in pasts.items()
            }
            yield against(system, references, sets, settings.require)


def _sets_not_rerun(system: System, opponent: System, sets: Sets, test_set_name: str) -> tuple[str, ...]:
    """The test sets that the opponent has on record and this run lacks. --test-set-name runs one set on purpose."""
    if test_set_name or "" in sets:
        return ()
    ran = {name_spelling(name) for name, each in sets.items() if system.label in each.of_this_run}
    recorded = next(iter(sets.values())).lineup.timeline.recorded_sets.get(opponent.name, ())
    return tuple(name for name in recorded if name_spelling(name) not in ran)


def _against_predecessor(whole: Contest, sets: Sets, settings: AnalysisOptions) -> Iterator[Check]:
    """A new version often has a new name. So if the run holds only newcomers, the best of them meets the baseline."""
    contest = next((each for each in (whole, *sets.values()) if each.lineup.earlier), None)
    if contest is None or not contest.of_this_run or not (predecessor := _predecessor(contest)):
        return
    if not all(_is_newcomer(own.system, predecessor, contest) for own in contest.of_this_run.values()):
        return
    entries = {name: each.ranking.labelled(predecessor.label) for name, each in sets.items()}
    best = next(iter(contest.of_this_run.values())).system
    if lacked := _sets_not_rerun(best, predecessor, sets, settings.test_set_name):
        yield LacksSets(best, lacked)
    else:
        yield against(best, {name: entry.whole for name, entry in entries.items() if entry}, sets, settings.require)


def _is_newcomer(system: System, predecessor: System, contest: Contest) -> bool:
    """It stays one until it is accepted or is run beside the other. Or it would pass by being run again."""
    if system.name == predecessor.name:
        return False
    own_runs, other_runs = (
        [own.system for own in contest.lineup.points if own.system.name == each.name] for each in (system, predecessor)
    )
    ran_beside_it = any({system.name, predecessor.name} <= names for names in contest.lineup.timeline.together)
    came_first = min(each.date for each in own_runs) < min(each.date for each in other_runs)
    return not (ran_beside_it or came_first or any(each.accepted for each in own_runs))


def _predecessor(contest: Contest) -> System | None:
    """The baseline that the user named, or else the leader of the runs since the last --accept."""
    baseline = contest.ranking.baseline
    if contest.scorer.settings.baseline and baseline and baseline.standing.earlier:
        return baseline.whole.system
    since = _last_accepted(contest)
    runs = [own for own in contest.lineup.earlier if own.system.date >= since]
    return leader_of(runs, contest.lineup).system if runs else None


def _runs_passed_over(contest: Contest) -> Iterator[NothingCompared]:
    """The runs since the last --accept that cannot be used. Any of them could be the one that would fail the gate."""
    lineup, since = contest.lineup, _last_accepted(contest)
    for date in lineup.timeline.unreadable:
        if since < date <= lineup.timeline.date:
            yield NothingCompared("unreadable", date.isoformat())
    today = name_spelling(contest.scorer.run.test_set_name)
    for own in reversed(lineup.on_other_test_sets):
        name = name_spelling(lineup.timeline.test_sets[lineup.points[own].test_set].test_set_name)
        is_named_apart = today and name and name != today
        if own.system.date > since and not is_named_apart:
            yield NothingCompared("other_test", own.system.date.isoformat())


def _last_accepted(contest: Contest) -> dt.date:
    """The date of the last --accept on today's test set."""
    lineup = contest.lineup
    runs = (own for own in lineup.points if own not in lineup.on_other_test_sets)
    return max((own.system.date for own in runs if own.system.accepted), default=dt.date.min)
