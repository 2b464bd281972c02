"""How each system stands to a target of --require or a floor of --fail-under."""

from collections.abc import Sequence

import pandas as pd

from reportgen.analyze.decide.coverage import lacking, rows_of_items
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import Scorer, scorer_of
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.errors import refusal, suggestion
from reportgen.model.metrics import Metric
from reportgen.model.score import Interval, Score
from reportgen.model.targets import Attainment, Requirement, Target
from reportgen.stats.intervals import interval
from reportgen.stats.jackknife import GROUPINGS
from reportgen.stats.metrics import of_one_class

Attainments = dict[SystemRows, tuple[Attainment, ...]]


def check_targets(texts: Sequence[str], flag: str, lineups: Sequence[Lineup]) -> None:
    """Refuses a target on a figure that no system has, on any of these test sets."""
    known = {each.name: each for lineup in lineups for each in lineup.metrics if each.has_direction}
    for typed in map(Requirement.parse, texts):
        name, bound = typed.name, typed.bound
        metric = _of_a_class(typed, flag, [each.scorer for each in lineups]) if typed.label else known.get(name)
        if metric is None:
            raise refusal("analysis.unknown_target", flag=flag, name=name, suggestion=suggestion(name, known))
        if bound > 1 and (metric.is_percent or bound > metric.range[1]):
            raise refusal("analysis.target_above_all", flag=flag, name=name, bound=bound, share=bound / 100)
        if metric.measure and typed.is_in_percent:
            means = (lineup.scores[own].of(metric) or 0 for lineup in lineups for own in lineup.latest)
            if any(abs(mean) > 1 for mean in means):
                raise refusal("analysis.percent_of_a_measure", flag=flag, name=name, number=100 * bound)


def _of_a_class(typed: Requirement, flag: str, scorers: Sequence[Scorer]) -> Metric:
    classes = dict.fromkeys(name for each in scorers for name in each.kind.target_classes)
    metric = of_one_class(typed.name, typed.label)
    if metric is None or not classes:
        raise refusal("analysis.not_of_a_class", flag=flag, name=typed.name, label=typed.label)
    if not any(each.has_class(typed.label) for each in scorers):
        meant = suggestion(typed.label, classes)
        raise refusal("analysis.unknown_target_class", flag=flag, name=typed.name, label=typed.label, suggestion=meant)
    return metric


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
        if all_sets and target.metric.of_other_items:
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
    metric, kind = target.metric, scorer.kind
    found = scorer.jackknife_if_known(own.rows, metric)
    if found is None and metric.label:
        return Attainment(target, None, is_unknown=own.system.recorded)
    if found is None:  # a price, or the error rate beside error detection
        is_unknown = own.system.recorded and not score.has(metric)
        return Attainment(target, score.of(metric), score.bounds(metric), is_unknown=is_unknown)

    bounds, rows, count = interval(found, metric), own.rows, sum(map(len, absent))
    if metric.leaves_out_blanks or blanks_are_mistakes:
        count += kind.blanks(rows, metric)
        rows = kind.as_mistakes(rows)
    if not count or metric.rests_on == "units":
        return Attainment(target, found.value, bounds)
    mistakes = [kind.as_mistakes(kind.unanswered(each)) for each in absent if len(each)]
    charged = scorer.jackknife(pd.concat([rows, *mistakes])[rows.columns.difference([*GROUPINGS, "unit"])], metric)
    if bounds and charged.value is not None:
        shift = charged.estimate - found.estimate
        bounds = Interval(max(metric.range[0], bounds.low + shift), min(metric.range[1], bounds.high + shift))
    return Attainment(target, charged.value, bounds, count)
