"""What changed since last time."""

import datetime as dt
from collections.abc import Mapping, Sequence

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.mistakes import sample
from reportgen.analyze.ranking import Ranking, order
from reportgen.analyze.systems import SystemRows, shared_items
from reportgen.model.findings import Mistakes
from reportgen.model.runs import Run, Timeline
from reportgen.model.trend import Change, RunSummary, Trend, TrendPoint


def trend(
    timeline: Timeline,
    points: Mapping[SystemRows, TrendPoint],
    kinds: Sequence[Rules],
    ranking: Ranking,
    comparer: Comparer,
    item_text: bool,
) -> Trend | None:
    """`kinds` has the rules of each test set."""
    now = {i: own for i, own in enumerate(ranking.systems) if not ranking.standings[i].earlier}
    past = [own for own in points if own not in now.values()]
    if not past:
        return None
    past.sort(key=lambda own: (own.system.date, own.system.version or len(points)))
    last = {own.system.name: own for own in past}
    comparable = {own.system.name: own for own in past if points[own].test_set == timeline.current}
    rerun = {i: comparable[own.system.name] for i, own in now.items() if own.system.name in comparable}
    comparisons = corrected([comparer.compare(now[i], before) for i, before in rerun.items()])
    run, direction = timeline.test_sets[timeline.current], comparer.metric.direction
    changes = tuple(
        Change(i, points[before], each, outcome(each, direction), _items(now[i], before, run, comparer, item_text))
        for (i, before), each in zip(rerun.items(), comparisons, strict=True)
    )
    wordings = {own.system.name: own.system.wording for own in past if own.system.wording}
    rewordings = tuple(
        (i, wordings[own.system.name])
        for i, own in now.items()
        if own.system.wording and wordings.get(own.system.name, own.system.wording) != own.system.wording
    )
    return Trend(
        points=tuple(points[own] for own in sorted((*past, *now.values()), key=lambda own: own.system.date)),
        runs=_runs(points, kinds),
        breaks=timeline.breaks,
        new=tuple(i for i, own in now.items() if own.system.name not in last),
        changes=changes,
        clearest=min(changes, key=lambda each: each.comparison.p, default=None),
        rewordings=rewordings,
        remarks={date.isoformat(): text for each in timeline.test_sets for date, text in each.remarks.items() if text},
    )


def _items(
    after: SystemRows, before: SystemRows, run: Run, comparer: Comparer, item_text: bool
) -> tuple[Mistakes, ...]:
    if not len(items := shared_items([after, before])):
        return ()
    rows = after.on(items)
    right, was_right = comparer.rules.is_right(rows), comparer.rules.is_right(before.on(items))
    return (
        sample("fixed", rows[right & ~was_right], after, run, item_text),
        sample("broke", rows[~right & was_right], after, run, item_text),
    )


def _runs(points: Mapping[SystemRows, TrendPoint], kinds: Sequence[Rules]) -> tuple[RunSummary, ...]:
    """Each date's best by the rule of the ranking, on that date's largest test set."""
    scores = {own: point.score for own, point in points.items()}
    by_date: dict[dt.date, list[SystemRows]] = {}
    for own in sorted(points, key=lambda own: own.system.date):
        by_date.setdefault(own.system.date, []).append(own)
    summaries = []
    for systems in by_date.values():
        test_set = points[max(systems, key=lambda own: scores[own].count("n"))].test_set
        best = order([own for own in systems if points[own].test_set == test_set], scores, kinds[test_set]).systems[0]
        summaries.append(RunSummary(points[best], len(systems)))
    return tuple(summaries)
