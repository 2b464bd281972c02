"""A system's best threshold, over one test set or the mean of several, and its answers at that threshold."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reportgen.analyze.scorer import Scorer, scorer_of
from reportgen.model.categorical import Array
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run, System, Timeline, by_system
from reportgen.model.targets import Target
from reportgen.model.thresholds import ON_HALVES, scores_of, with_flags
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.areas import has_scores
from reportgen.stats.intervals import interval
from reportgen.stats.jackknife import grouping
from reportgen.stats.significance import spread_from
from reportgen.stats.sweep import Sweep

_MOST_TRIED = 100  # against the targets, since each try takes a jackknife


def with_best_thresholds(timelines: Mapping[str, Timeline], settings: AnalysisOptions) -> dict[str, Timeline]:
    """Today's test sets share one threshold for each system. An earlier test set is tuned on its own."""
    today = _tuned_together([line.test_sets[line.current] for line in timelines.values()], settings)
    found = {}
    for (name, line), current in zip(timelines.items(), today, strict=True):
        runs = [
            current if number == line.current else _tuned_together([run], settings)[0]
            for number, run in enumerate(line.test_sets)
        ]
        revision = line.revision and replace(line.revision, before=_tuned_together([line.revision.before], settings)[0])
        found[name] = replace(line, test_sets=tuple(runs), revision=revision)
    return found


def _tuned_together(runs: Sequence[Run], settings: AnalysisOptions) -> list[Run]:
    """The runs with new answers, and each system's `threshold`. One that is pinned or cannot be tuned stays."""
    if not all(run.focus is not None and has_scores(run.rows) for run in runs):
        return list(runs)
    scorers = [scorer_of(run, settings) for run in runs]
    rows = [by_system(run.rows.assign(**{ON_HALVES: run.rows["answer"]}), len(run.systems)) for run in runs]
    extras = [dict(run.extras) for run in runs]
    places: dict[System, list[tuple[int, int]]] = {}  # each system's test sets, with its number there
    for at, run in enumerate(runs):
        for number, system in enumerate(run.systems):
            if has_scores(rows[at][number]) and "threshold" not in extras[at].get(number, {}):
                places.setdefault(system, []).append((at, number))
    for system, own in places.items():
        if found := tuned([Scored(rows[at][number], scorers[at]) for at, number in own]):
            for (at, number), flagged in zip(own, found.on_halves, strict=True):
                as_run = rows[at][number]
                at_best = with_flags(as_run, scores_of(as_run) >= found.threshold)
                rows[at][number] = at_best.assign(**{ON_HALVES: with_flags(as_run, flagged)["answer"]})
                threshold = settings.sign_of(system) * found.threshold
                extras[at][number] = {**extras[at].get(number, {}), "threshold": threshold}
    answers = [{name: np.concatenate([own[name] for own in each]) for name in ("answer", ON_HALVES)} for each in rows]
    return [
        replace(run, outcomes=run.rows.assign(**of_run), extras=known)
        for run, of_run, known in zip(runs, answers, extras, strict=True)
    ]


@dataclass(frozen=True)
class Scored:
    """One system's rows on one test set."""

    rows: pd.DataFrame
    scorer: Scorer

    @property
    def has_both_sorts(self) -> bool:
        return bool(0 < (self.rows["truth"] == 0).sum() < len(self.rows))


@dataclass(frozen=True)
class Tuned:
    metric: Metric  # what it is the best for
    threshold: float  # chosen on all the rows
    on_halves: list[Array]  # what each test set flags when a half gets the threshold that was chosen on the other


def tuned(sets: Sequence[Scored]) -> Tuned | None:
    """None where a half has no focus item or no other item to choose by."""
    targets = [each for each in sets[0].scorer.targets if each.metric.rests_on != "scores"]
    halves = [first_half(each.rows, each.scorer.run.ids) for each in sets]
    overall = _best(sets, targets)
    from_first = _best([Scored(each.rows[half], each.scorer) for each, half in zip(sets, halves, strict=True)], targets)
    from_second = _best(
        [Scored(each.rows[~half], each.scorer) for each, half in zip(sets, halves, strict=True)], targets
    )
    if overall is None or from_first is None or from_second is None:
        return None
    flagged = [
        scores_of(each.rows) >= np.where(half, from_second[1], from_first[1])
        for each, half in zip(sets, halves, strict=True)
    ]
    return Tuned(*overall, flagged)


def first_half(rows: pd.DataFrame, ids: pd.Index) -> Array:
    """Whether each row is in the first half: every other group, or item, in the order of their names."""
    column = grouping(rows)
    names = np.asarray(rows[column].astype("str") if column else ids[rows["item"].to_numpy()])
    return np.asarray(pd.factorize(names, sort=True)[0] % 2 == 0)


def _best(every: Sequence[Scored], targets: Sequence[Target]) -> tuple[Metric, float] | None:
    """The metric that is tuned for, and its best threshold among those that meet the targets."""
    sets = [each for each in every if each.has_both_sorts]
    if not sets:
        return None
    scores = np.concatenate([scores_of(each.rows) for each in every])
    is_real = np.concatenate([each.rows["truth"].to_numpy() == 0 for each in every])
    # Lowering a threshold can only help where it gains a focus item.
    thresholds = np.unique(scores[is_real & np.isfinite(scores)])[::-1]
    if not len(thresholds):
        return None
    if targets and len(thresholds) > _MOST_TRIED:
        thresholds = thresholds[np.linspace(0, len(thresholds) - 1, _MOST_TRIED).round().astype(int)]

    metric = sets[0].scorer.metric
    aim = metric.tuned_for or metric
    # Recall alone would flag everything. It has a best threshold once a target holds it back.
    if metric.rests_on == "answers" and _shortfall(_best_first(thresholds, metric, sets)[0], targets, every):
        aim = metric
    shortfalls = {}
    for threshold in _best_first(thresholds, aim, sets):
        shortfalls[threshold] = _shortfall(threshold, targets, every)
        if not shortfalls[threshold]:
            break
    return aim, plain_threshold(min(shortfalls, key=lambda each: shortfalls[each]), scores)


def _best_first(thresholds: Array, metric: Metric, sets: Sequence[Scored]) -> list[float]:
    values = [each.scorer.at_thresholds(Sweep.of(each.rows).at(thresholds), metric) for each in sets]
    merit = np.nan_to_num(np.mean(values, axis=0) * metric.direction, nan=-np.inf).round(12)
    return list(thresholds[np.argsort(-merit, kind="stable")].tolist())


def _shortfall(threshold: float, targets: Sequence[Target], sets: Sequence[Scored]) -> float:
    """How far the targets are from being met with a standard error to spare, each as a share of its bound."""
    if not targets:
        return 0
    flagged = [Scored(with_flags(each.rows, scores_of(each.rows) >= threshold), each.scorer) for each in sets]
    total = 0.0
    for target in targets:
        metric = target.metric
        counted = [
            each for each in flagged if each.has_both_sorts or (metric.of_other_items and each.rows["truth"].any())
        ]
        found = [figure for each in counted if (figure := each.scorer.jackknife_if_known(each.rows, metric))]
        spreads = [spread_from(each, metric, interval(each, metric)) for each in found]
        if spreads:
            errors = np.nan_to_num([each.above if metric.lower_is_better else each.below for each in spreads])
            error = np.hypot.reduce(errors) / len(found)
            cautious = np.mean([each.estimate for each in spreads]) - metric.direction * error
            total += math.inf if np.isnan(cautious) else max(0, target.shortfall(cautious)) / (abs(target.bound) or 1)
    return total


def plain_threshold(lowest_flagged: float, scores: Array) -> float:
    """A threshold that flags the same items, has few digits, and lies well inside the gap to the next score below."""
    below = scores[(scores < lowest_flagged) & np.isfinite(scores)]
    if not len(below):
        return lowest_flagged
    middle, gap = (lowest_flagged + below.max()) / 2, lowest_flagged - below.max()
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    return next((each for each in rounded if abs(each - middle) <= gap / 4), lowest_flagged)
