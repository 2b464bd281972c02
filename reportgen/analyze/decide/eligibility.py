"""Which systems can be recommended at all."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import FailsGate, MissesTargets, NoBetter, Objection
from reportgen.model.findings import NoWork
from reportgen.model.gates import CANNOT_TELL, Check
from reportgen.model.metrics import Metric
from reportgen.stats.jackknife import units_of_rows
from reportgen.stats.metrics import KAPPA
from reportgen.stats.significance import FEWEST_UNITS, data_needed


def objection_to(
    entry: Entry, ranking: Ranking, barred: Mapping[str, Check], no_work: "NoWorkCheck"
) -> Objection | None:
    """Why a system is not eligible. The baseline gets the benefit of the doubt on targets and gates."""
    standing, scorer, is_baseline = entry.standing, ranking.scorer, entry is ranking.baseline
    if settled := scorer.kind.objection(standing.score):
        return settled
    missed = standing.missed_targets
    if missed and not (is_baseline and all(each.is_within_chance for each in missed)):
        return MissesTargets(missed)
    failure = barred.get(standing.system.label)
    if failure and not (is_baseline and failure.status == CANNOT_TELL):
        return FailsGate(failure)
    return no_work.objection(entry.ranked)


class NoWorkCheck:
    """Sets systems against the best-scoring way of doing no work, which is worked out once for the same items."""

    def __init__(self, comparer: Comparer) -> None:
        self._scorer, self._comparers = comparer.scorer, {comparer.metric: comparer}
        self._best: dict[object, tuple[NoWork, Comparer, SystemRows] | None] = {}

    def objection(self, own: SystemRows) -> NoBetter | None:
        """None if the system is better, or its kind has no way of doing no work."""
        items = np.sort(own.items).tobytes() or own
        if items not in self._best:
            self._best[items] = self._best_way(own)
        if (best := self._best[items]) is None:
            return None
        way, comparer, idle = best
        if comparer.metric.leaves_out_blanks:
            own = replace(own, rows=self._scorer.kind.as_mistakes(own.rows))
        found = comparer.compare(own, idle) if len(own.items) else comparer.compare_rows(own.rows, idle.rows)
        if found.verdict == "better" or found.other is None:
            return None
        groups = units_of_rows(own.rows)[0].groups if self._scorer.run.group_name else 0
        few_groups = groups if groups < FEWEST_UNITS else 0
        return NoBetter(way, comparer.metric, found.own, found.other, found.gain > 0, data_needed(found), few_groups)

    def _best_way(self, own: SystemRows) -> tuple[NoWork, Comparer, SystemRows] | None:
        scorer = self._scorer
        ways, metric = scorer.kind.no_work(own.rows), _metric_of_use(scorer)
        if not ways:
            return None
        way = max(ways, key=lambda each: metric.merit(scorer.jackknife(ways[each], metric).value))
        # Doing no work is no option where it misses a target. The system must then only beat guessing.
        if KAPPA in scorer.metrics and _misses_a_target(ways[way], scorer):
            metric = KAPPA
        return way, self._comparers.setdefault(metric, Comparer(scorer, metric)), replace(own, rows=ways[way])


def _metric_of_use(scorer: Scorer) -> Metric:
    metric = scorer.metric
    while metric.stand_in and metric.stand_in in scorer.metrics:
        metric = metric.stand_in
    return metric


def _misses_a_target(rows: pd.DataFrame, scorer: Scorer) -> bool:
    for target in scorer.targets:
        found = scorer.jackknife_if_known(rows, target.metric)
        if found and found.value is not None and target.shortfall(found.value) > 0:
            return True
    return False
