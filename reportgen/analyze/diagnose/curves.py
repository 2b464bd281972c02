"""The precision–recall curve of each system that has scores."""

import numpy as np

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.diagnose.thresholds import threshold_choices
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.areas import has_scores
from reportgen.analyze.stats.sweep import Sweep
from reportgen.model.findings import Curve, CurvePoint

_RECALLS = (0.5, 0.8, 0.9, 0.95)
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

    def point(index: int, target: float | None) -> CurvePoint:
        return CurvePoint(target, scorer.settings.score_sign * float(sweep.thresholds[index]), sweep.counts_at(index))

    possible = np.isfinite(sweep.thresholds)
    # Where several recalls need the same threshold, the highest speaks for them.
    recall_at = {sweep.first_with_recall(recall): recall for recall in _RECALLS}
    points = [point(index, recall) for index, recall in recall_at.items() if possible[index]]
    half_f1 = sweep.tp / (sweep.tp + sweep.fp + sweep.real)
    points.append(point(int(np.where(possible, half_f1, -1).argmax()), None))

    recall, precision = sweep.tp / sweep.real, scorer.at_thresholds(sweep, "precision")
    drawn = np.unique(np.searchsorted(recall, np.linspace(0, 1, _MOST_POINTS)[1:] - 1e-12))
    choices = threshold_choices(entry.ranked.rows, scorer)
    return Curve(
        entry.standing, tuple(recall[drawn].tolist()), tuple(precision[drawn].tolist()), tuple(points), choices
    )
