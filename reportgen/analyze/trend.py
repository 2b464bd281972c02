"""What changed since last time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from reportgen.analyze.changes import Past, changes_since, covers, past_of
from reportgen.analyze.coverage import meetings
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking, order
from reportgen.analyze.systems import SystemRows, systems_of
from reportgen.model.runs import Revision, Timeline
from reportgen.model.trend import Account, RunSummary, Trend, TrendPoint

Points = Mapping[SystemRows, TrendPoint]


def pasts_of(ranking: Ranking, points: Points, test_set: int) -> dict[int, Past]:
    """For each system of this run that has been run on this test set before."""
    found = {}
    for i, now in enumerate(ranking.whole):
        if not ranking.standings[i].earlier:
            earlier = [
                own
                for own, point in points.items()
                if point.test_set == test_set and own is not now and own.system.name == now.system.name
            ]
            if past := past_of(now, earlier, ranking.comparer):
                found[i] = past
    return found


def trend(
    timeline: Timeline,
    points: Points,
    kinds: Sequence[Rules],
    ranking: Ranking,
    pasts: Mapping[int, Past],
    baseline: int | None,
    item_text: bool,
) -> Trend | None:
    """`kinds` has the rules of each test set."""
    now = {i: own for i, own in enumerate(ranking.whole) if not ranking.standings[i].earlier}
    past = [own for own in points if own not in now.values() and not own.system.replaced]
    if not past and not pasts:
        return None
    past.sort(key=lambda own: (own.system.date, own.system.version or len(points)))
    rules = kinds[timeline.current]
    changes = changes_since({i: (now[i], each.last) for i, each in pasts.items()}, points, rules, item_text)
    slides = changes_since({i: (now[i], each.reference) for i, each in pasts.items()}, points, rules, False)
    regressions = {each.system: each for each in (*slides, *changes) if each.outcome == "worse"}
    wordings = {own.system.name: own.system.wording for own in past if own.system.wording}
    counting = _on_shared(
        {own: points[own] for own in sorted((*past, *now.values()), key=lambda own: own.system.date)}, kinds
    )
    known = {own.system.name for own in past}
    return Trend(
        points=tuple(counting.values()),
        runs=_runs(counting, kinds, None if baseline is None else ranking.whole[baseline].system.name),
        breaks=timeline.breaks,
        new=tuple(i for i, own in now.items() if own.system.name not in known and i not in pasts),
        changes=tuple(changes),
        regressions=tuple(each for i, each in regressions.items() if not pasts[i].accepted),
        rewordings=tuple(
            (i, wordings[own.system.name])
            for i, own in now.items()
            if own.system.wording and wordings.get(own.system.name, own.system.wording) != own.system.wording
        ),
        remarks={date.isoformat(): text for each in timeline.test_sets for date, text in each.remarks.items() if text},
        account=_account(timeline.revision, points, list(now.values()), rules) if timeline.revision else None,
    )


def _on_shared(points: Points, kinds: Sequence[Rules]) -> Points:
    """A line would rise or fall with the items that came and went, so each test set's runs meet on the same ones."""
    met = dict(points)
    for number, rules in enumerate(kinds):
        for meeting in meetings([own for own, point in points.items() if point.test_set == number]):
            for own in meeting.systems:
                if len(own.items) > len(meeting.items):
                    met[own] = replace(points[own], on_shared=rules.score(own.on(meeting.items)))
    return met


def _runs(points: Points, kinds: Sequence[Rules], baseline: tuple[str, str] | None) -> tuple[RunSummary, ...]:
    """Each date's best by the rule of the ranking, on that date's largest test set."""
    scores = {own: point.score for own, point in points.items()}
    seen: set[tuple[str, str, str]] = set()
    summaries = []
    for _, of_date in groupby(points, key=lambda own: own.system.date):
        systems = list(of_date)
        test_set = points[max(systems, key=lambda own: (scores[own].count("n"), points[own].test_set))].test_set
        ranked = order([own for own in systems if points[own].test_set == test_set], scores, kinds[test_set]).systems
        new = tuple(own.system for own in ranked if (*own.system.name, own.system.wording) not in seen)
        seen |= {(*own.system.name, own.system.wording) for own in systems}
        in_use = next((points[own] for own in ranked if own.system.name == baseline), None)
        summaries.append(RunSummary(points[ranked[0]], len(systems), new, in_use))
    return tuple(summaries)


def _account(revision: Revision, points: Points, now: Sequence[SystemRows], rules: Rules) -> Account | None:
    then = type(rules)(revision.before, rules.settings)
    systems = latest_of_each(systems_of(then.run))
    leader = order(systems, {own: then.score(own.rows) for own in systems}, then).systems[0]
    run = (leader.system.label, leader.system.date, True)
    rescored = next((own for own in points if (own.system.label, own.system.date, own not in now) == run), None)
    if rescored is None:
        return None
    kept = np.intersect1d(rescored.items, np.concatenate([own.items for own in now]))
    return Account(
        revision.relabelled,
        revision.added,
        revision.removed,
        revision.rewritten,
        leader.system,
        then=then.jackknife(leader.rows).value,
        with_new_truth=rules.jackknife(rescored.rows).value,
        on_kept_items=rules.jackknife(rescored.on(kept)).value if len(kept) else None,
    )


def latest_of_each(systems: Sequence[SystemRows], current: Collection[SystemRows] = ()) -> list[SystemRows]:
    """A recorded trial on a few items does not stand for a system that has a full run."""
    latest: dict[str, SystemRows] = {}
    for own in sorted(systems, key=lambda own: own.system.date):
        before = latest.get(own.system.label)
        if before is None or own in current or covers(own, before):
            latest[own.system.label] = own
    return list(latest.values())
