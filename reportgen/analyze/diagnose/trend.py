"""What changed since last time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from reportgen.analyze.decide.coverage import common_items
from reportgen.analyze.decide.pasts import Past, is_accepted
from reportgen.analyze.decide.ranking import Entry, Ranking, places
from reportgen.analyze.diagnose.changes import changes_since
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import scorer_of
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.metrics import Metric
from reportgen.model.ranking import AgainstBaseline, Standing
from reportgen.model.runs import Revision
from reportgen.model.trend import Change, Headline, RunSummary, TestSetChange, Trend, TrendPoint

Points = Mapping[SystemRows, TrendPoint]


def trend(
    lineup: Lineup, ranking: Ranking, pasts: Mapping[Entry, Past], against: AgainstBaseline | None, with_examples: bool
) -> Trend | None:
    now = [each.whole for each in ranking.of_this_run]
    before = [own for own in lineup.points if own not in now and not own.system.replaced]
    if not before and not pasts:
        return None
    before.sort(key=lambda own: (own.system.date, own.system.version or math.inf))  # the present wording last
    points, shared = _on_shared_items(sorted((*before, *now), key=lambda own: own.system.date), lineup)
    changes = changes_since({entry: past.last for entry, past in pasts.items()}, lineup, with_examples)
    moved = (*_slow_slides(pasts, changes, lineup), *(each for each in changes if each.real_moves))
    known = {own.system.name for own in before}
    new = tuple(
        each.standing for each in ranking.of_this_run if each.whole.system.name not in known and each not in pasts
    )
    timeline, settings = lineup.timeline, lineup.scorer.settings
    metric = next((each.metric for each in lineup.scorer.targets if not each.metric.label), lineup.scorer.metric)
    drawn = [points[own] for own in points if own in shared and points[own].compared.of(metric) is not None]
    in_use = (
        ranking.baseline.whole.system
        if ranking.baseline and (settings.baseline or settings.fail_if_worse_than)
        else None
    )
    return Trend(
        headline=_headline(changes, moved, new, ranking, against),
        points=tuple(points.values()),
        runs=_runs(points, lineup),
        metric=metric,
        drawn=tuple(drawn),
        records=tuple(_records(drawn, metric)),
        in_use=tuple(each for each in drawn if in_use and each.system.label == in_use.label),
        breaks=timeline.breaks,
        new=new,
        changes=tuple(changes),
        moved=moved,
        rewordings=_rewordings(ranking, before),
        remarks={date.isoformat(): text for each in timeline.test_sets for date, text in each.remarks.items() if text},
        test_set_change=_test_set_change(timeline.revision, lineup, now) if timeline.revision else None,
    )


def _slow_slides(pasts: Mapping[Entry, Past], changes: Sequence[Change], lineup: Lineup) -> list[Change]:
    """The falls from a system's reference that do not show against its last run."""
    fell = {each.system for each in changes if each.outcome == "worse"}
    accepted = {entry.standing for entry in pasts if is_accepted(entry.whole, lineup)}
    since_reference = changes_since({entry: past.reference for entry, past in pasts.items()}, lineup, False)
    return [each for each in since_reference if each.outcome == "worse" and each.system not in fell | accepted]


def _headline(
    changes: Sequence[Change],
    moved: Sequence[Change],
    new: Sequence[Standing],
    ranking: Ranking,
    against: AgainstBaseline | None,
) -> Headline:
    better, worse = (sum(each.outcome == way for each in moved) for way in ("better", "worse"))
    shifted = sum(bool(each.real_moves) for each in changes)
    headline = Headline("new", better, worse, shifted or len(new), against.candidate if against else None)
    if better and worse:
        return replace(headline, kind="both")
    if better or worse:
        return replace(headline, kind="better" if better else "worse")
    if shifted:
        return replace(headline, kind="shifted")
    if not changes and len(ranking.of_this_run) == len(ranking.entries):
        return replace(headline, kind="break")
    if against and against.candidate in new and against.comparison.outcome != "unclear":
        return replace(headline, kind="new_better" if against.comparison.outcome == "better" else "new_worse")
    if changes and not new:
        return replace(headline, kind="still")
    return headline


def _rewordings(ranking: Ranking, before: Sequence[SystemRows]) -> tuple[tuple[Standing, str], ...]:
    last_wording = {own.system.name: own.system.wording for own in before if own.system.wording}
    found = []
    for entry in ranking.of_this_run:
        system = entry.standing.system
        if system.wording and last_wording.get(system.name, system.wording) != system.wording:
            found.append((entry.standing, last_wording[system.name]))
    return tuple(found)


def _on_shared_items(runs: Sequence[SystemRows], lineup: Lineup) -> tuple[Points, set[SystemRows]]:
    """Each run's point on the items that the runs of its test set share, and the runs that have enough of them.

    On its own items, a line would move as items come and go.
    """
    points, shared = {own: lineup.points[own] for own in runs}, set()
    for number, scorer in enumerate(lineup.scorers):
        for common in common_items([own for own in runs if points[own].test_set == number]):
            shared.update(common.systems)
            for own in common.systems:
                if len(own.items) > len(common.items):
                    points[own] = replace(points[own], on_shared=scorer.score(own.on(common.items)))
    return points, shared


def _records(oldest_first: Sequence[TrendPoint], metric: Metric) -> Iterator[TrendPoint]:
    """Each date's best, where it is better than all before it on its test set."""

    def merit(point: TrendPoint) -> float:
        return metric.merit(point.compared.of(metric))

    best: dict[int, float] = {}
    for _, of_date in groupby(oldest_first, key=lambda each: each.system.date):
        for point in sorted(of_date, key=merit, reverse=True):
            if merit(point) > best.get(point.test_set, -math.inf):
                best[point.test_set] = merit(point)
                yield point


def _runs(points: Points, lineup: Lineup) -> tuple[RunSummary, ...]:
    """Each date's best by the rule of the ranking, on that date's largest test set."""
    summaries = []
    for _, of_date in groupby(points, key=lambda own: own.system.date):
        systems = list(of_date)
        largest = max(systems, key=lambda own: (points[own].score.count("n"), points[own].test_set))
        test_set = points[largest].test_set
        on_it = [own for own in systems if points[own].test_set == test_set]
        ranked = [place.whole for place in places(on_it, lineup.scores, lineup.scorers[test_set])]
        summaries.append(RunSummary(points[ranked[0]], len(systems)))
    return tuple(summaries)


def _test_set_change(revision: Revision, lineup: Lineup, now: Sequence[SystemRows]) -> TestSetChange | None:
    scorer, scorer_then = lineup.scorer, scorer_of(revision.before, lineup.scorer.settings)
    scores_then = {own: scorer_then.score(own.rows) for own in latest_of_each(systems_of(scorer_then.run))}
    leader = places(list(scores_then), scores_then, scorer_then)[0].whole
    same_run = [
        own
        for own in lineup.points
        if (own.system.label, own.system.date) == (leader.system.label, leader.system.date) and own not in now
    ]
    if not same_run:
        return None
    rescored = same_run[0]
    kept = np.intersect1d(rescored.items, np.concatenate([own.items for own in now]))
    return TestSetChange(
        revision.relabelled,
        revision.added,
        revision.removed,
        revision.rewritten,
        leader.system,
        then=scorer_then.jackknife(leader.rows).value,
        with_new_truth=scorer.jackknife(rescored.rows).value,
        on_kept_items=scorer.jackknife(rescored.on(kept)).value if len(kept) else None,
    )
