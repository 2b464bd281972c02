"""The precision–recall curve of each system that has scores."""

import numpy as np

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.diagnose.thresholds import threshold_choices
from reportgen.analyze.scorer import Scorer
from reportgen.model.findings import Curve
from reportgen.stats.areas import has_scores
from reportgen.stats.metrics import PRECISION
from reportgen.stats.sweep import Sweep

_MOST_POINTS = 200


def curves(ranking: Ranking) -> tuple[Curve, ...]:
    if ranking.scorer.run.focus is None:
        return ()
    return tuple(
        filter(None, (_curve(each, ranking.scorer) for each in ranking.entries if has_scores(each.ranked.rows)))
    )


def _curve(entry: Entry, scorer: Scorer) -> Curve | None:
    sweep = Sweep.of(entry.ranked.rows)
    if not sweep.real or not sweep.others:
        return None
    recall, precision = sweep.tp / sweep.real, scorer.at_thresholds(sweep, PRECISION)
    drawn = np.unique(np.searchsorted(recall, np.linspace(0, 1, _MOST_POINTS)[1:] - 1e-12))
    choices = threshold_choices(entry.ranked.rows, scorer)
    return Curve(entry.standing, tuple(recall[drawn].tolist()), tuple(precision[drawn].tolist()), choices)
