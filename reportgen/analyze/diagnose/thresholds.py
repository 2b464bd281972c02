"""What scores can do: the precision–recall curve, and for each aim a threshold, with what to expect of it."""

import numpy as np
import pandas as pd

from reportgen.analyze.decide.best_threshold import Scored, first_half, plain_threshold, tuned
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.scorer import Scorer
from reportgen.model.categorical import Array
from reportgen.model.findings import Curve, ThresholdChoice
from reportgen.model.metrics import Metric
from reportgen.model.runs import SAMPLE_WEIGHT
from reportgen.model.thresholds import scores_of, with_flags
from reportgen.stats.areas import has_scores
from reportgen.stats.metrics import PRECISION, RECALL
from reportgen.stats.sweep import Sweep

_MOST_POINTS = 200
_AIMS = ((RECALL, 0.5), (RECALL, 0.8), (RECALL, 0.95), (PRECISION, 0.5), (PRECISION, 0.8))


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


def threshold_choices(rows: pd.DataFrame, scorer: Scorer) -> tuple[ThresholdChoice, ...]:
    """The best threshold for the ranking metric, and then one for each usual aim that can be reached."""
    best = tuned([Scored(rows, scorer)])
    if best is None:
        return ()
    choices = [_choice(best.metric, None, best.threshold, best.on_halves[0], rows, scorer)]
    in_first_half = first_half(rows, scorer.run.ids)
    sweeps = [Sweep.of(part) for part in (rows, rows[in_first_half], rows[~in_first_half])]
    for metric, aim in _AIMS:
        overall, from_first, from_second = (_reaching(aim, metric, sweep, scorer) for sweep in sweeps)
        if overall is not None and from_first is not None and from_second is not None:
            flagged = scores_of(rows) >= np.where(in_first_half, from_second, from_first)
            choices.append(_choice(metric, aim, plain_threshold(overall, scores_of(rows)), flagged, rows, scorer))
    return tuple(choices)


def _choice(
    metric: Metric, aim: float | None, threshold: float, on_halves: Array, rows: pd.DataFrame, scorer: Scorer
) -> ThresholdChoice:
    answers = rows[[name for name in ("truth", "answer", "weight", SAMPLE_WEIGHT) if name in rows]]
    here, held_out = (scorer.score(with_flags(answers, each)) for each in (scores_of(rows) >= threshold, on_halves))
    return ThresholdChoice(metric, aim, scorer.settings.score_sign * threshold, here, held_out)


def _reaching(aim: float, metric: Metric, sweep: Sweep, scorer: Scorer) -> float | None:
    """The most sparing threshold that catches enough, or the most eager that is right often enough."""
    if not sweep.real or not sweep.others:
        return None
    values = scorer.at_thresholds(sweep, metric)
    enough = np.flatnonzero(np.isfinite(sweep.thresholds) & (values >= aim - 1e-12))
    if not len(enough):
        return None
    return float(sweep.thresholds[enough[0] if metric == RECALL else enough[np.argmax(sweep.tp[enough])]])
