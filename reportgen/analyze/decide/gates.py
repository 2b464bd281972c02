"""The gates that stop a job. This file picks who is checked against what, and `duels.py` compares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.analyze.contest import Contest, Sets, systems_of_this_run
from reportgen.analyze.decide.baseline import named
from reportgen.analyze.decide.regression import against, regression_checks
from reportgen.analyze.decide.targets import attainments, check_targets
from reportgen.analyze.scorer import targets_among
from reportgen.errors import refusal
from reportgen.model.gates import GRAVEST_FIRST, Check, Floor, GateOutcome, LacksSets, NothingCompared, TooFewAnswers
from reportgen.model.runs import LEAST_SHARE, NUMBER, System
from reportgen.model.targets import Target
from reportgen.options.settings import AnalysisOptions


@dataclass(frozen=True)
class Gates:
    outcomes: tuple[GateOutcome, ...] = ()  # the gravest first
    # By label, the systems that did not pass a gate or are under a floor.
    barred: Mapping[str, Check] = field(default_factory=dict)


def gates_of(whole: Contest, sets: Sets, settings: AnalysisOptions) -> Gates:
    """`whole` is the mean of the sets, or the only one."""
    outcomes: list[GateOutcome] = []
    floors: list[Floor] = []
    if settings.fail_under:
        lineups = [each.lineup for each in sets.values()]
        check_targets(settings.fail_under, "--fail-under", lineups)
        floors = _floors(
            targets_among((metric for each in lineups for metric in each.metrics), settings.fail_under), sets
        )
        outcomes += (
            GateOutcome("--fail-under", each) for each in _on_floors(_best_candidate(whole, sets), floors, sets)
        )
    if settings.fail_if_worse_than:
        outcomes += (GateOutcome("--fail-if-worse-than", each) for each in _against_baseline(sets, settings))
    if settings.fail_on_regression:
        outcomes += (GateOutcome("--fail-on-regression", each) for each in regression_checks(whole, sets, settings))
    outcomes = sorted(dict.fromkeys(outcomes), key=lambda each: GRAVEST_FIRST.index(each.status))
    checks = [*(each.found for each in outcomes if not isinstance(each.found, NothingCompared)), *floors]
    checks.sort(key=lambda each: GRAVEST_FIRST.index(each.status))
    return Gates(tuple(outcomes), {each.system.label: each for each in reversed(checks) if each.status})


def _best_candidate(whole: Contest, sets: Sets) -> System:
    """The first of this run apart from the baseline and the opponent, which must not pass a floor on its behalf."""
    in_use = set()
    for each in sets.values():
        settings = each.scorer.settings
        for flag, pattern in (("--baseline", settings.baseline), ("--fail-if-worse-than", settings.fail_if_worse_than)):
            if pattern:
                in_use.add(named(pattern, flag, each.ranking, each.lineup).whole.system.label)
    systems = [own.system for each in (whole, *sets.values()) for own in each.of_this_run.values()]
    return next((each for each in systems if each.label not in in_use), systems[0])


def _on_floors(system: System, floors: list[Floor], sets: Sets) -> Iterator[Check]:
    if lacked := tuple(name for name, each in sets.items() if system.label not in each.of_this_run):
        yield LacksSets(system, lacked)
    sparse = [found for each in sets.values() if (found := _too_few_numbers(system, each))]
    yield from sparse
    yield from (each for each in floors if each.system.label == system.label and (each.status or not sparse))


def _too_few_numbers(system: System, contest: Contest) -> TooFewAnswers | None:
    """A grader that is down leaves a few grades, whose mean is no evidence."""
    own, scorer = contest.of_this_run.get(system.label), contest.scorer
    if own is None:
        return None
    measures = [each.metric.measure for each in targets_among(scorer.measures, scorer.settings.fail_under)]
    grades = min([len(own.rows), *(int(own.rows[NUMBER + name].count()) for name in measures if name)])
    answers = len(own.rows) + own.ungraded
    return TooFewAnswers(system, system, "few_grades", grades, answers) if grades < LEAST_SHARE * answers else None


def _floors(targets: Sequence[Target], sets: Sets) -> list[Floor]:
    """Each system against each floor, on the test set where it has the least to spare."""
    found: dict[tuple[str, Target], list[Floor]] = {}
    for name, contest in sets.items():
        floors = [each for each in targets if len(sets) == 1 or _makes_sense(each, contest)]
        for own, on_set in attainments(floors, contest.lineup.latest, contest.lineup, blanks_are_mistakes=True).items():
            for each in on_set:
                floor = Floor(own.system, each, name if len(sets) > 1 else "")
                found.setdefault((own.system.label, each.target), []).append(floor)
    return [max(on_sets, key=lambda each: (each.status, each.attainment.shortfall)) for on_sets in found.values()]


def _makes_sense(floor: Target, contest: Contest) -> bool:
    """False where even perfect answers would leave the figure undefined, as recall is on a set with nothing to find."""
    rows = contest.ranking.first.whole.rows
    if not floor.metric.label and not contest.scorer.has_nothing_to_find:
        return True
    perfect = contest.scorer.jackknife_if_known(rows.assign(answer=rows["truth"]), floor.metric)
    return not floor.metric.label if perfect is None else perfect.value is not None


def _against_baseline(sets: Sets, settings: AnalysisOptions) -> list[Check]:
    """Every other system of this run is a candidate."""
    opponents = {
        name: each.ranking.baseline.whole
        for name, each in sets.items()
        if each.scorer.settings.fail_if_worse_than and each.ranking.baseline
    }
    candidates = systems_of_this_run(sets)
    for opponent in opponents.values():
        candidates.pop(opponent.system.label, None)
    if not candidates:
        raise refusal("analysis.nothing_to_compare", system=settings.fail_if_worse_than)
    return [against(system, opponents, sets, settings.require) for system in candidates.values()]
