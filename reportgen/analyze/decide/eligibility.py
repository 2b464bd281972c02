"""Which systems can be recommended at all."""

from collections.abc import Mapping

import pandas as pd

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.jackknife import units_of_rows
from reportgen.analyze.stats.significance import FEWEST_UNITS, data_needed
from reportgen.model.answer import FailsGate, MissesTargets, NoBetter, Objection
from reportgen.model.gates import CANNOT_TELL, Check
from reportgen.model.metrics import Metric


def objection_to(entry: Entry, ranking: Ranking, barred: Mapping[str, Check]) -> Objection | None:
    """Why a system is not eligible. The baseline gets the benefit of the doubt on targets and gates."""
    standing, scorer, is_baseline = entry.standing, ranking.scorer, entry is ranking.baseline
    if settled := scorer.kind.no_work.objection(standing.score):
        return settled
    missed = standing.missed_targets
    if missed and not (is_baseline and all(each.is_within_chance for each in missed)):
        return MissesTargets(missed)
    failure = barred.get(standing.system.label)
    if failure and not (is_baseline and failure.status == CANNOT_TELL):
        return FailsGate(failure)
    return against_no_work(entry.ranked.rows, scorer)


def against_no_work(rows: pd.DataFrame, scorer: Scorer) -> NoBetter | None:
    """None if these answers are better than the best-scoring way of doing no work, or their kind has no such way."""
    ways, metric = scorer.kind.no_work.answers(rows), _metric_of_use(scorer)
    if not ways:
        return None
    way = max(ways, key=lambda each: metric.merit(scorer.jackknife(ways[each], metric.name).value))
    # Doing no work is no option where it misses a target. The system must then only beat guessing.
    if "kappa" in scorer.formulas and _misses_a_target(ways[way], scorer):
        metric = scorer.metrics["kappa"]
    own = scorer.kind.blanks.as_mistakes(rows) if metric.leaves_out_blanks else rows
    found = Comparer(scorer, metric.name).compare_rows(own, ways[way])
    if found.verdict == "better" or found.other is None:
        return None
    groups = units_of_rows(rows)[0].groups if scorer.run.group_name else 0
    return NoBetter(
        way,
        metric.name,
        found.own,
        found.other,
        is_ahead=found.gain > 0,
        more_data=data_needed(found),
        few_groups=groups if groups < FEWEST_UNITS else 0,
    )


def _metric_of_use(scorer: Scorer) -> Metric:
    metric = scorer.metric
    while metric.stand_in in scorer.formulas:
        metric = scorer.metrics[metric.stand_in]
    return metric


def _misses_a_target(rows: pd.DataFrame, scorer: Scorer) -> bool:
    for target in scorer.settings.targets:
        found = scorer.figure_for(target, rows)
        if found and found.value is not None and target.shortfall(found.value) > 0:
            return True
    return False
