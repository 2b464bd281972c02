"""How each system stands to a target of --require or a floor of --fail-under."""

from collections.abc import Sequence

import pandas as pd

from reportgen.analyze.decide.coverage import lacking, rows_of_items
from reportgen.analyze.kinds.lookup import scorer_of
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.intervals import interval
from reportgen.analyze.stats.jackknife import GROUPINGS
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.errors import refusal, suggestion
from reportgen.model.metrics import METRICS, PRICES
from reportgen.model.score import Interval, Score
from reportgen.model.targets import Attainment, Target

Attainments = dict[SystemRows, tuple[Attainment, ...]]
_OF_ONE_CLASS = ("recall", "precision")


def check_targets(targets: Sequence[Target], flag: str, lineups: Sequence[Lineup]) -> None:
    """Refuses a target on a figure that no system has, on any of these test sets."""
    figures = {name for lineup in lineups for own in lineup.latest for name in lineup.scores[own].values}
    metrics = lineups[0].scorer.metrics
    known = [name for name in (*(n for n in metrics if metrics[n].has_direction), *PRICES) if name in figures]
    for target in targets:
        if target.label:
            _check_class(target, flag, [lineup.scorer for lineup in lineups])
        elif target.name not in known:
            raise refusal(
                "analysis.unknown_target", flag=flag, name=target.name, suggestion=suggestion(target.name, known)
            )
        metric = metrics.get(target.name)
        if metric and target.bound > 1 and (metric.is_percent or target.bound > metric.range[1]):
            bound = target.bound
            raise refusal("analysis.target_above_all", flag=flag, name=target.name, bound=bound, share=bound / 100)
        if metric and metric.measure and target.is_in_percent:
            means = (lineup.scores[own].values.get(target.name) or 0 for lineup in lineups for own in lineup.latest)
            if any(abs(mean) > 1 for mean in means):
                raise refusal("analysis.percent_of_a_measure", flag=flag, name=target.name, number=100 * target.bound)


def _check_class(target: Target, flag: str, scorers: Sequence[Scorer]) -> None:
    runs = [part for scorer in scorers for part in scorer.run.parts or [scorer.run]]
    classes = dict.fromkeys(name for scorer in scorers for name in scorer.kind.classes)
    classes |= dict.fromkeys(name for run in runs if run.scoring.task == "labels" for name in run.classes)
    if target.name in _OF_ONE_CLASS and any(each.kind.counting.of_class(target.name, target.label) for each in scorers):
        return
    if target.name not in _OF_ONE_CLASS or not classes or runs[0].scoring.task == "marks":
        raise refusal("analysis.not_of_a_class", flag=flag, name=target.name, label=target.label)
    meant = suggestion(target.label, classes)
    raise refusal("analysis.unknown_target_class", flag=flag, name=target.name, label=target.label, suggestion=meant)


def attainments(
    targets: Sequence[Target], systems: Sequence[SystemRows], lineup: Lineup, blanks_are_mistakes: bool = False
) -> Attainments:
    """Each system's own figure for each target, with the items that it lacks as mistakes.

    A blank answer counts as in the ranking, unless the metric would leave it out or `blanks_are_mistakes`.
    """
    if not targets:
        return {}
    absent, scorer = _absent(lineup), lineup.scorer
    all_sets = scorer_of(scorer.run.all_sets, scorer.settings) if scorer.run.all_sets else None
    on_all_sets = {own.system.label: own for own in latest_of_each(systems_of(all_sets.run))} if all_sets else {}

    def attainment(target: Target, own: SystemRows) -> Attainment:
        # The mean leaves out a set with nothing to find, but a target on false alarms must not.
        if all_sets and target.name in METRICS and METRICS[target.name].of_other_items:
            return _attainment(
                target, on_all_sets[own.system.label], lineup.scores[own], [], all_sets, blanks_are_mistakes
            )
        return _attainment(target, own, lineup.scores[own], absent[own], scorer, blanks_are_mistakes)

    return {own: tuple(attainment(target, own) for target in targets) for own in systems}


def _absent(lineup: Lineup) -> dict[SystemRows, list[pd.DataFrame]]:
    """For each run, the rows of the items that it should have answered and did not."""
    every = lineup.on_test_set
    found = {own: [rows_of_items(items, every)] for own, items in lacking(every).items()}
    # Items that only earlier runs have may have left the test set, so they are not held against this run.
    today = [own for own in every if own not in lineup.earlier]
    unrun = [] if lineup.scorer.run.unrun is None else [lineup.scorer.run.unrun]
    return found | {own: [rows_of_items(items, today), *unrun] for own, items in lacking(today).items()}


def _attainment(
    target: Target, own: SystemRows, score: Score, absent: list[pd.DataFrame], scorer: Scorer, blanks_are_mistakes: bool
) -> Attainment:
    found = scorer.figure_for(target, own.rows)
    if found is None:  # a price, or the error rate beside error detection
        is_unknown = own.system.recorded and (bool(target.label) or target.name not in score.values)
        if target.label:
            return Attainment(target, None, is_unknown=is_unknown)
        return Attainment(target, score.values.get(target.name), score.intervals.get(target.name), 0, is_unknown)

    metric, blanks = scorer.metrics[target.name], scorer.kind.blanks
    bounds, rows, count = interval(found, metric), own.rows, sum(map(len, absent))
    if metric.leaves_out_blanks or blanks_are_mistakes:
        count += blanks.count(rows, metric.name) if blanks.count else score.count("unanswered")
        rows = blanks.as_mistakes(rows)
    if not count or metric.rests_on == "units":
        return Attainment(target, found.value, bounds)
    mistakes = [blanks.as_mistakes(blanks.unanswered(each)) for each in absent if len(each)]
    charged = scorer.figure_for(target, pd.concat([rows, *mistakes])[rows.columns.difference([*GROUPINGS, "unit"])])
    assert charged
    if bounds and charged.value is not None:
        shift = charged.estimate - found.estimate
        bounds = Interval(max(metric.range[0], bounds.low + shift), min(metric.range[1], bounds.high + shift))
    return Attainment(target, charged.value, bounds, count)
