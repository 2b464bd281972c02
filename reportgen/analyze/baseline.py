"""Each system against the one in use."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.analyze.compare import corrected, outcome
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import shared_items
from reportgen.model.score import Comparison
from reportgen.model.verdict import ClassShift, Switch


def against_baseline(ranking: Ranking, baseline: int) -> dict[int, Comparison]:
    """This run's candidates are corrected among themselves, so that recorded systems do not weaken their test."""
    found: dict[int, Comparison] = {}
    for earlier in (False, True):
        family = [i for i, each in enumerate(ranking.standings) if i != baseline and each.earlier == earlier]
        found |= dict(zip(family, corrected([ranking.compare(i, baseline) for i in family]), strict=True))
    return found


def with_outcomes(ranking: Ranking, comparisons: Mapping[int, Comparison]) -> Ranking:
    direction = ranking.comparer.metric.direction
    standings = [
        replace(each, against_baseline=outcome(comparisons[i], direction)) if i in comparisons else each
        for i, each in enumerate(ranking.standings)
    ]
    return replace(ranking, standings=standings)


def switch(
    ranking: Ranking, baseline: int, comparisons: Mapping[int, Comparison], recommended: int | None
) -> Switch | None:
    if not comparisons:
        return None
    rules, standings = ranking.comparer.rules, ranking.standings
    candidate = min(comparisons, key=lambda i: (i != recommended, standings[i].earlier, i))
    before, after = standings[baseline].compared, standings[candidate].compared
    on_other_items = standings[baseline].set_aside or standings[candidate].set_aside
    pair = ranking.pair(baseline, candidate)
    comparable = comparisons[candidate].paired
    if comparable and on_other_items:
        before, after = (rules.score(own.on(shared_items(list(pair)))) for own in pair)
    elif not comparable and before.classes:
        comparable = [each.real for each in before.classes] == [each.real for each in after.classes]
    shifts = [
        ClassShift(number, then.right, now.right, now.real)
        for number, (then, now) in enumerate(zip(before.classes, after.classes, strict=True))
        if comparable and then.right != now.right
    ]
    return Switch(
        baseline,
        candidate,
        outcome(comparisons[candidate], rules.metric.direction),
        comparisons[candidate],
        sum(standings[i].earlier == standings[candidate].earlier for i in comparisons),
        before,
        after,
        comparable,
        on_other_items and comparisons[candidate].paired,
        tuple(sorted(shifts, key=lambda each: each.before - each.after)),
    )
