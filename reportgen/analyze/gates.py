"""The checks that fail a scheduled job."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from reportgen.analyze.changes import Past
from reportgen.analyze.compare import outcome
from reportgen.analyze.coverage import lacking, rows_of_items
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import SystemRows
from reportgen.errors import refusal, suggestion
from reportgen.model.analysis import Analysis
from reportgen.model.metrics import METRICS
from reportgen.model.notes import Note
from reportgen.model.runs import LEAST_SHARE
from reportgen.options.settings import AnalysisOptions


def failures(
    analysis: Analysis, ranking: Ranking, pasts: Mapping[int, Past], settings: AnalysisOptions
) -> Iterator[Note]:
    if settings.floors:
        yield from _under_floors(ranking, settings)
    if settings.fail_if_worse_than:
        yield from _worse_than_baseline(analysis, ranking)
    if settings.fail_on_regression:
        yield from _regressions(analysis, ranking, pasts)


def _under_floors(ranking: Ranking, settings: AnalysisOptions) -> Iterator[Note]:
    current = [i for i, each in enumerate(ranking.standings) if not each.earlier] or [0]
    best, score, rules = ranking.whole[current[0]], ranking.standings[current[0]].score, ranking.comparer.rules
    known = [name for name in METRICS if name in score.values and METRICS[name].has_direction]
    # Items that only earlier runs have may have left the test set, so they are not held against it.
    of_this_run = [ranking.whole[i] for i in current]
    absent = [rows_of_items(lacking(of_this_run)[best], of_this_run), rules.run.unrun]
    charged = [rules.blanks_as_mistakes(rules.as_unanswered(rows)) for rows in absent if rows is not None and len(rows)]
    columns = best.rows.columns.difference(["group", "original", "repeat", "utterance", "unit", "item"])
    for name, bound in settings.floors.items():
        _check_floor(name, bound, known)
        metric, value, rows, missing = METRICS[name], score.values[name], best.rows, sum(map(len, charged))
        if rules.leaves_out_blanks(name):
            rows, missing = rules.blanks_as_mistakes(rows), missing + score.count("unanswered")
        if missing:
            value = rules.score(pd.concat([rows, *charged])[columns]).values.get(name, value)
        values = {"metric": name, "system": best.system.label, "bound": f"{bound:g}", "n": missing}
        if value is None:
            yield Note("gate.undefined", values)
        elif metric.direction * (value - bound) < -1e-12:
            key = "gate.over" if metric.lower_is_better else "gate.under"
            yield Note(f"{key}_charged" if missing else key, values | {"value": f"{value:.4f}"})


def _check_floor(name: str, bound: float, known: list[str]) -> None:
    if name not in known:
        raise refusal("analysis.unknown_floor", name=name, suggestion=suggestion(name, known))
    if bound > 1 and (METRICS[name].is_percent or bound > METRICS[name].range[1]):
        raise refusal("analysis.floor_above_all", name=name, bound=bound, share=bound / 100)


def _worse_than_baseline(analysis: Analysis, ranking: Ranking) -> Iterator[Note]:
    assert analysis.baseline is not None
    baseline = ranking.whole[analysis.baseline]
    tests = {
        i: ranking.compare(i, analysis.baseline)
        for i, each in enumerate(ranking.standings)
        if i != analysis.baseline and not each.earlier
    }
    if all(each.unlike for each in tests.values()):
        raise refusal("analysis.nothing_to_compare", system=baseline.system.label)
    for i, comparison in tests.items():
        own = ranking.whole[i]
        names = {"system": own.system.label, "baseline": baseline.system.label}
        size, full_size = len(own.first_items), len(baseline.first_items)
        if ranking.standings[i].against_baseline == "worse":
            yield Note("gate.worse", names | {"metric": analysis.metric, "difference": f"{comparison.difference:+.4f}"})
        elif 0 < size < LEAST_SHARE * full_size:  # an evaluation that crashed is never shown to be worse
            yield Note("gate.partial", names | {"n": size, "total": full_size})
        elif _worse_by_blanks(*ranking.pair(i, analysis.baseline), ranking):
            yield Note("gate.worse_by_blanks", names)


def _regressions(analysis: Analysis, ranking: Ranking, pasts: Mapping[int, Past]) -> Iterator[Note]:
    fallen = {change.system: change for change in analysis.trend.regressions} if analysis.trend else {}
    for change in fallen.values():
        names = {"system": change.before.system.label, "date": str(change.before.system.date)}
        moved = {"metric": analysis.metric, "difference": f"{change.comparison.difference:+.4f}"}
        yield Note("gate.regression", names | moved)
    for i, past in pasts.items():
        own = ranking.whole[i]
        if i not in fallen and not past.accepted and _worse_by_blanks(own, past.reference, ranking):
            names = {"system": own.system.label, "date": str(past.reference.system.date)}
            yield Note("gate.regression_by_blanks", names)


def _worse_by_blanks(own: SystemRows, other: SystemRows, ranking: Ranking) -> bool:
    """Where the metric leaves blanks out, an outage would otherwise pass."""
    comparer, rules = ranking.comparer, ranking.comparer.rules
    if not rules.leaves_out_blanks(rules.metric.name):
        return False
    own_blanks, other_blanks = (rules.score(each.rows).count("unanswered") for each in (own, other))
    charged = (replace(each, rows=rules.blanks_as_mistakes(each.rows)) for each in (own, other))
    return own_blanks > other_blanks and outcome(comparer.compare(*charged), rules.metric.direction) == "worse"
