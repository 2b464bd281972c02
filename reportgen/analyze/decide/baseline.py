"""Which system is the one in use, and how each of the others stands against it."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.analyze.decide.ranking import Entry, Ranking, places, rows_to_compare
from reportgen.analyze.decide.targets import attainments
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.system_rows import SystemRows, latest_of_each, shared_items
from reportgen.errors import listing, refusal
from reportgen.model.comparison import ALPHA, Comparison
from reportgen.model.ranking import AgainstBaseline, ClassShift, Standing
from reportgen.model.runs import matching
from reportgen.model.score import Score
from reportgen.stats.significance import corrected


def with_baseline(ranking: Ranking, lineup: Lineup) -> Ranking:
    """The ranking with its baseline, if it has one, and with each other system's outcome against that."""
    baseline = _baseline(ranking, lineup)
    if baseline is None:
        return ranking
    tests = _tests(ranking, baseline)
    marked = baseline
    if baseline in ranking.contenders:  # one test says both whether it could be the best and whether it is kept
        is_beaten = any(tests[each].verdict == "better" for each in ranking.contenders if each is not baseline)
        marked = baseline.with_standing(tied_with_best=not is_beaten)
    entries = [
        marked if each is baseline else each.with_standing(against_baseline=tests[each].outcome)
        for each in ranking.entries
    ]
    return replace(ranking, entries=entries, baseline=marked)


def named(pattern: str, flag: str, ranking: Ranking, lineup: Lineup) -> Entry:
    """The one ranked system that an option names."""
    entries = {each.standing.system: each for each in ranking.entries}
    away = [own.system for own in lineup.elsewhere if own.system.matches(pattern)]
    if away and not any(system.matches(pattern) for system in entries):
        raise refusal("analysis.run_elsewhere", flag=flag, pattern=pattern, date=away[-1].date)
    found = matching(entries, pattern, flag)
    found = [system for system in found if system.label == pattern] or found
    if len(found) > 1:
        raise refusal(
            "analysis.several_match", flag=flag, pattern=pattern, systems=listing(each.label for each in found)
        )
    return entries[found[0]]


def against_baseline(ranking: Ranking, wanted: Sequence[Standing]) -> AgainstBaseline | None:
    """The first of the `wanted` systems against the baseline, or else this run's best."""
    baseline = ranking.baseline
    if baseline is None or len(ranking.entries) == 1:
        return None
    tests = _tests(ranking, baseline)
    others = [each for each in ranking.entries if each is not baseline]
    in_order = [*map(ranking.entry_of, wanted), *ranking.of_this_run, *others]
    candidate = next(each for each in in_order if each is not baseline)
    test = tests[candidate]
    on_other_items = test.paired and (baseline.standing.set_aside or candidate.standing.set_aside)
    before, after = baseline.standing.score, candidate.standing.score
    if on_other_items:
        pair = rows_to_compare(baseline, candidate)
        before, after = (ranking.scorer.score(own.on(shared_items(pair))) for own in pair)
    counts_compare = test.paired or have_same_class_sizes(before, after)
    return AgainstBaseline(
        baseline.standing,
        candidate.standing,
        test,
        candidates=sum(each.standing.earlier == candidate.standing.earlier for each in others),
        is_one_of_many=bool(test.interval) and test.p < ALPHA and not test.beyond_chance,
        before=before,
        after=after,
        counts_compare=counts_compare,
        on_other_items=on_other_items,
        shifts=_shifts(before, after) if counts_compare else (),
    )


def _baseline(ranking: Ranking, lineup: Lineup) -> Entry | None:
    """The system that an option names, or else the leader of the earlier runs."""
    settings = ranking.scorer.settings
    if settings.fail_if_worse_than:
        return named(settings.fail_if_worse_than, "--fail-if-worse-than", ranking, lineup)
    if settings.baseline:
        is_ranked = any(each.whole.system.matches(settings.baseline) for each in ranking.entries)
        # The names of a mean were checked against all of its sets.
        is_known = ranking.scorer.run.parts or any(own.system.matches(settings.baseline) for own in lineup.elsewhere)
        return named(settings.baseline, "--baseline", ranking, lineup) if is_ranked or not is_known else None
    if not lineup.earlier:
        return None
    entries = {each.standing.system.label: each for each in ranking.entries}
    leader = entries[leader_of(lineup.earlier, lineup).system.label]
    nothing_is_new = entries.keys() <= {own.system.label for own in lineup.earlier}
    return None if leader is ranking.first and nothing_is_new else leader


def leader_of(runs: Sequence[SystemRows], lineup: Lineup) -> SystemRows:
    """The first among each system's latest of these runs."""
    latest, scorer = latest_of_each(runs), lineup.scorer
    return places(latest, lineup.scores, scorer, attainments(lineup.targets, latest, lineup))[0].whole


def _tests(ranking: Ranking, baseline: Entry) -> dict[Entry, Comparison]:
    """Each system minus the baseline. This run's are corrected apart, so that recorded ones do not weaken them."""
    tests: dict[Entry, Comparison] = {}
    for earlier in (False, True):
        family = [each for each in ranking.entries if each is not baseline and each.standing.earlier == earlier]
        tests.update(zip(family, corrected([ranking.compare(each, baseline) for each in family]), strict=True))
    return tests


def have_same_class_sizes(one: Score, other: Score) -> bool:
    return bool(one.classes) and [each.real for each in one.classes] == [each.real for each in other.classes]


def _shifts(before: Score, after: Score) -> tuple[ClassShift, ...]:
    shifts = [
        ClassShift(number, then.right, now.right, now.real)
        for number, (then, now) in enumerate(zip(before.classes, after.classes, strict=True))
        if then.right != now.right
    ]
    return tuple(sorted(shifts, key=lambda each: each.before - each.after))
