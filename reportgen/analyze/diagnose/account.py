"""Why a figure moved. It is worked out again after each change in turn, so the parts add up.

The order is: items and test sets that have gone, corrected labels, the system's own answers, items and test sets that
were added, and the base rate.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import pandas as pd

from reportgen.analyze.contest import Contest
from reportgen.analyze.decide.coverage import common_items
from reportgen.analyze.scorer import Scorer, scorer_of
from reportgen.analyze.system_rows import SystemRows, latest_of_each, shared_items, systems_of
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
    of_sets = [found for each in kept if (found := _stages(system, each, then, contest.lineup.timeline.date))]
    if not of_sets:
        return None
    as_then, *between = map(list, zip(*of_sets, strict=True))
    for run in gone:
        if own := _as_ranked(system, systems_of(run)):
            as_then.append(_Scored(own.rows, scorer_of(run, then)))
    today = [[_Scored(entry.ranked.rows, each)] for each in (scorer_of(contest.scorer.run, then), contest.scorer)]
    is_relabelled = any(_is_relabelled(each) for each in kept)
    splits = list(_splits([as_then, *between, *today], contest.scorer.followed, is_relabelled))
    if not splits:
        return None
    deciding = [each.metric for each in contest.scorer.targets] or [contest.scorer.metric]
    splits.sort(key=lambda each: -each.size if each.metric in deciding else 1)
    return Account(entry.standing, not entry.standing.earlier, tuple(splits))


def _stages(system: System, contest: Contest, then: AnalysisOptions, today: dt.date) -> tuple[_Scored, ...]:
    """Its last run as it was ranked; on the items that remain; by today's truth; and today's answers to those items."""
    lineup, entry = contest.lineup, contest.ranking.labelled(system.label)
    scorer, revision = scorer_of(lineup.scorer.run, then), lineup.timeline.revision
    if entry and lineup.timeline.date < today:  # this test set was not run again
        return (_Scored(entry.ranked.rows, scorer),) * 4
    scorer_then = scorer_of(revision.before, then) if revision else scorer
    last = _as_ranked(system, systems_of(scorer_then.run) if revision else lineup.earlier)
    rescored = next((own for own in lineup.earlier if last and own.system == last.system), None)
    if entry is None or last is None or rescored is None:
        return ()
    if not len(shared_items([rescored, entry.ranked])):  # counts can be set side by side only if they are of as many
        rows = (last.rows, last.rows, rescored.rows, entry.ranked.rows)
        return tuple(_Scored(each, scorer) for each in rows) if last.size == entry.ranked.size else ()
    runs = ((last, scorer_then), (rescored, scorer), (entry.ranked, scorer))
    ids = [_ids(own, by) for own, by in runs]
    kept = ids[0].intersection(ids[1]).intersection(ids[2])
    on_kept = (_Scored(own.rows[of_rows.isin(kept)], by) for (own, by), of_rows in zip(runs, ids, strict=True))
    return (_Scored(last.rows, scorer_then), *on_kept) if len(kept) else ()


def _ids(own: SystemRows, scorer: Scorer) -> pd.Index:
    """Each row's item. Its repeats are one, so that a further repeat is a change in the system's own answers."""
    return pd.Index(own.rows["original"].astype("str")) if "original" in own.rows else scorer.run.ids[own.items]


def _as_ranked(system: System, runs: Sequence[SystemRows]) -> SystemRows | None:
    """Its last run among these, under any wording of its prompt, on the items that their ranking had."""
    latest = latest_of_each(runs)
    ranked = {own: own.restricted(each.items) for each in common_items(latest) for own in each.systems}
    own = sorted((each for each in latest if each.system.name == system.name), key=lambda each: each.system.date)
    return ranked.get(own[-1], own[-1]) if own else None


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
