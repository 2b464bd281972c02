"""The checks that fail a scheduled job."""

from collections.abc import Iterator

import pandas as pd

from reportgen.analyze.coverage import lacking, rows_of_items
from reportgen.analyze.ranking import Ranking
from reportgen.errors import InputError, choices
from reportgen.model.analysis import Analysis
from reportgen.model.metrics import METRICS
from reportgen.options.settings import AnalysisOptions


def failed_gates(analysis: Analysis, ranking: Ranking, settings: AnalysisOptions) -> tuple[str, ...]:
    """A sentence for each."""
    failures = list(_under_floors(ranking, settings))
    if settings.fail_if_worse_than:
        failures += _worse_than_baseline(analysis, ranking)
    if settings.fail_on_regression and analysis.trend:
        failures += (
            f"{change.before.system.label} is worse than on {change.before.system.date} beyond noise: "
            f"{analysis.metric} moved by {change.comparison.difference:+.4f}. If that is meant, build once with "
            f"--accept"
            for change in analysis.trend.regressions
        )
    return tuple(failures)


def _under_floors(ranking: Ranking, settings: AnalysisOptions) -> Iterator[str]:
    if not settings.floors:
        return
    current = [i for i, each in enumerate(ranking.standings) if not each.earlier] or [0]
    best, rules = ranking.whole[current[0]], ranking.comparer.rules
    values = ranking.standings[current[0]].score.values
    known = [name for name in METRICS if name in values and METRICS[name].has_direction]
    # Items that only earlier runs have may have left the test set, so they are not held against it.
    of_this_run = [ranking.whole[i] for i in current]
    absent = [rows_of_items(lacking(of_this_run)[best], of_this_run), rules.run.unrun]
    charged = [rules.blanks_as_mistakes(rules.as_unanswered(rows)) for rows in absent if rows is not None and len(rows)]
    remark = ""
    if charged:
        columns = best.rows.columns.difference(["group", "original", "repeat", "utterance", "unit", "item"])
        values = {**values, **rules.score(pd.concat([best.rows, *charged])[columns]).values}
        remark = f" The {sum(map(len, charged)):,} items that it lacks count as mistakes."
    for name, bound in settings.floors.items():
        if name not in known:
            raise InputError(f"--fail-under: this run has no metric '{name}'. {choices(name, known, 'metrics')}")
        metric, value = METRICS[name], values[name]
        if bound > 1 and (metric.is_percent or bound > metric.range[1]):
            raise InputError(f"--fail-under {name}={bound:g} is above 100%. Write {bound / 100:g} or {bound:g}%.")
        if value is None or metric.direction * (value - bound) < -1e-12:
            shown = "undefined" if value is None else f"{value:.4f}"
            needed = "at most" if metric.lower_is_better else "at least"
            yield f"{name} of {best.system.label} is {shown}, and must be {needed} {bound:g}.{remark}"


def _worse_than_baseline(analysis: Analysis, ranking: Ranking) -> Iterator[str]:
    assert analysis.baseline is not None
    name = analysis.systems[analysis.baseline].system.label
    tests = {
        i: ranking.compare(i, analysis.baseline)
        for i, each in enumerate(ranking.standings)
        if i != analysis.baseline and not each.earlier
    }
    if all(each.unlike for each in tests.values()):
        raise InputError(
            f"--fail-if-worse-than {name} has nothing to compare: this run has no other system on a like test set. "
            "Give the candidate's results too. For a new run of the same system, use --fail-on-regression."
        )
    for i, comparison in tests.items():
        if ranking.standings[i].against_baseline == "worse":
            label, metric = ranking.standings[i].system.label, analysis.metric
            yield f"{label} is worse than {name} beyond chance: {metric} differs by {comparison.difference:+.4f}."
