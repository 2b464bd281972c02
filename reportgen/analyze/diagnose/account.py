"""Why a figure moved. It is worked out again after each change in turn, so the parts add up.

The order is: items and test sets that have gone, corrected labels, the system's own answers, items and test sets that
were added, and the base rate.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import numpy as np
import pandas as pd

from reportgen.analyze.contest import Contest
from reportgen.analyze.scorer import Scorer, scorer_of
from reportgen.analyze.system_rows import SystemRows, latest_of_each, on_same_items, systems_of
from reportgen.model.metrics import Metric
from reportgen.model.news import Account, Cause, Split
from reportgen.model.runs import Run, System
from reportgen.options.settings import AnalysisOptions

_CAUSES: tuple[Cause, ...] = ("items", "labels", "answers", "items", "settings")


@dataclass(frozen=True)
class _Scored:
    """One system's rows on one test set, and how they are scored."""

    rows: pd.DataFrame
    scorer: Scorer


def account(contest: Contest, kept: Sequence[Contest], gone: Sequence[Run], base_rate: float | None) -> Account | None:
    """`kept` and `gone` are the test sets of the last run, and `base_rate` was its own."""
    entry = contest.ranking.baseline or contest.ranking.first
    system, then = entry.whole.system, replace(contest.scorer.settings, base_rate=base_rate)
    of_sets = [found for each in kept if (found := _stages(system, each, then))]
    if not of_sets:
        return None
    as_then, *between = map(list, zip(*of_sets, strict=True))
    for run in gone:
        as_then += (_Scored(own.rows, scorer_of(run, then)) for own in _last_run(system, systems_of(run)))
    today = [[_Scored(entry.ranked.rows, each)] for each in (scorer_of(contest.scorer.run, then), contest.scorer)]
    is_relabelled = any(_is_relabelled(each) for each in kept)
    splits = list(_splits([as_then, *between, *today], contest.scorer.followed, is_relabelled))
    if not splits:
        return None
    deciding = [each.metric for each in contest.scorer.targets] or [contest.scorer.metric]
    splits.sort(key=lambda each: -each.size if each.metric in deciding else 1)
    return Account(entry.standing, not entry.standing.earlier, tuple(splits))


def _stages(system: System, contest: Contest, then: AnalysisOptions) -> tuple[_Scored, ...]:
    """Its last run as it stood; on the items that remain; by today's truth; and today's answers to those items."""
    lineup, entry = contest.lineup, contest.ranking.labelled(system.label)
    last = _last_run(system, lineup.earlier)
    if entry is None or not last:
        return ()
    [rescored], revision, scorer = last, lineup.timeline.revision, scorer_of(lineup.scorer.run, then)
    now, relabelled = on_same_items(entry.ranked, rescored)
    as_then, remaining = _Scored(rescored.rows, scorer), _Scored(relabelled.rows, scorer)
    for own in systems_of(revision.before) if revision else ():
        if revision and own.system == rescored.system:
            items = np.intersect1d(own.items, revision.before.ids.get_indexer(scorer.run.ids[relabelled.items]))
            as_then = _Scored(own.rows, scorer_of(revision.before, then))
            remaining = replace(as_then, rows=own.on(items)) if len(items) else as_then
    return as_then, remaining, _Scored(relabelled.rows, scorer), _Scored(now.rows, scorer)


def _last_run(system: System, runs: Sequence[SystemRows]) -> list[SystemRows]:
    """Under any wording of its prompt. The list is empty if it has none."""
    own = latest_of_each([each for each in runs if each.system.name == system.name])
    return sorted(own, key=lambda each: each.system.date)[-1:]


def _is_relabelled(contest: Contest) -> bool:
    revision = contest.lineup.timeline.revision
    return bool(revision and revision.corrected + revision.reverted)


def _splits(stages: Sequence[Sequence[_Scored]], metrics: Sequence[Metric], is_relabelled: bool) -> Iterator[Split]:
    for metric in metrics:
        values = [value for stage in stages if (value := _mean(stage, metric)) is not None]
        if len(values) < len(stages):
            continue
        parts: dict[Cause, float] = {"answers": 0, "labels": 0, "items": 0, "settings": 0}
        for cause, (before, after) in zip(_CAUSES, pairwise(values), strict=True):
            # Other items can also bring other weights, or another tuned threshold.
            parts["items" if cause == "labels" and not is_relabelled else cause] += after - before
        yield Split(metric, values[0], values[-1], parts)


def _mean(stage: Sequence[_Scored], metric: Metric) -> float | None:
    """As in the ranking, a test set with nothing to find is left out unless all are so."""
    counted = [each for each in stage if not each.scorer.has_nothing_to_find] or stage
    values = [value for each in counted if (value := each.scorer.value(each.rows, metric)) is not None]
    return fmean(values) if len(values) == len(counted) else None
