"""Each system against its own past, and where the system in use is heading."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from reportgen.analyze.contest import Contest
from reportgen.analyze.decide.pasts import Past, is_accepted
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.diagnose.changes import changes_since
from reportgen.analyze.diagnose.trials import new_entries
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import Answer, Recommended
from reportgen.model.categorical import Array
from reportgen.model.ranking import Standing
from reportgen.model.trend import Change, Course, Trend

_FEWEST_DATES = 3
_LEAST_OF_THE_ITEMS = 0.25  # of the latest run. One with fewer was a trial, and would shrink the trend


def trend(contest: Contest, answer: Answer, with_examples: bool) -> Trend | None:
    lineup, ranking, pasts = contest.lineup, contest.ranking, contest.pasts
    now = [each.whole for each in ranking.of_this_run]
    before = [own for own in lineup.points if own not in now and not own.system.replaced]
    if not before and not pasts:
        return None
    before.sort(key=lambda own: (own.system.date, own.system.version or math.inf))  # the present wording last
    runs = sorted((*before, *now), key=lambda own: own.system.date)
    changes = changes_since({entry: past.last for entry, past in pasts.items()}, lineup, with_examples)
    followed, timeline = _followed(ranking, answer), lineup.timeline
    has_a_course = len({own.system.date for own in runs}) >= _FEWEST_DATES
    drawn = dict(_on_shared_items(runs, followed, lineup)) if has_a_course else {}
    cut = [own.size for whole, own in drawn.items() if own is not whole and whole not in lineup.on_other_test_sets]
    return Trend(
        points=tuple(lineup.points[own] for own in runs),
        followed=followed,
        courses=tuple(_courses({own: drawn[own] for own in runs if own in drawn}, lineup)),
        shared=min(cut, default=0),
        breaks=timeline.breaks,
        new=tuple(each.standing for each in new_entries(contest)),
        changes=tuple(changes),
        moved=(*_slow_slides(pasts, changes, lineup), *(each for each in changes if each.real_moves)),
        rewordings=_rewordings(ranking, before),
        remarks={date.isoformat(): text for each in timeline.test_sets for date, text in each.remarks.items() if text},
    )


def _followed(ranking: Ranking, answer: Answer) -> tuple[Standing, ...]:
    """With no baseline, it is the system that the answer is about."""
    if ranking.baseline is None:
        return (answer.subject,)
    chosen = [answer.subject] if isinstance(answer, Recommended) else []
    return tuple(dict.fromkeys([ranking.baseline.standing, *chosen]))


def _on_shared_items(
    runs: Sequence[SystemRows], followed: Sequence[Standing], lineup: Lineup
) -> Iterator[tuple[SystemRows, SystemRows]]:
    """Each run that has the items which the followed systems' runs share, and that run on just those.

    On its own items, a line would move as items come and go.
    """
    names = {each.system.name for each in followed}
    for number in range(len(lineup.scorers)):
        of_set = [own for own in runs if lineup.points[own].test_set == number]
        of_followed = [own for own in of_set if own.system.name in names]
        if not of_followed:
            continue
        items = np.sort(of_followed[-1].items)
        for own in reversed(of_followed):
            shared = np.intersect1d(items, own.items, assume_unique=True)
            items = shared if len(shared) >= _LEAST_OF_THE_ITEMS * len(of_followed[-1].first_items) else items
        yield from ((own, own.restricted(items)) for own in of_set if _has_all(own, items))


def _has_all(own: SystemRows, items: Array) -> bool:
    """Counts have no items, and so stand only beside counts."""
    return bool(np.isin(items, own.items).all() if len(items) else not len(own.items))


def _courses(drawn: Mapping[SystemRows, SystemRows], lineup: Lineup) -> Iterator[Course]:
    """In each target's metric, or else in the ranking metric."""
    for metric in [each.metric for each in lineup.scorer.targets] or [lineup.scorer.metric]:
        values = {}
        for whole, own in drawn.items():
            point = lineup.points[whole]
            if (value := lineup.scorers[point.test_set].value(own.rows, metric)) is not None:
                values[point] = value
        if len({point.system.date for point in values}) >= _FEWEST_DATES:
            yield Course(metric, values)


def _slow_slides(pasts: Mapping[Entry, Past], changes: Sequence[Change], lineup: Lineup) -> list[Change]:
    """The falls from a system's reference that do not show against its last run."""
    fell = {each.system for each in changes if each.outcome == "worse"}
    accepted = {entry.standing for entry in pasts if is_accepted(entry.whole, lineup)}
    since_reference = changes_since({entry: past.reference for entry, past in pasts.items()}, lineup, False)
    return [each for each in since_reference if each.outcome == "worse" and each.system not in fell | accepted]


def _rewordings(ranking: Ranking, before: Sequence[SystemRows]) -> tuple[tuple[Standing, str], ...]:
    last_wording = {own.system.name: own.system.wording for own in before if own.system.wording}
    found = []
    for entry in ranking.of_this_run:
        system = entry.standing.system
        if system.wording and last_wording.get(system.name, system.wording) != system.wording:
            found.append((entry.standing, last_wording[system.name]))
    return tuple(found)
