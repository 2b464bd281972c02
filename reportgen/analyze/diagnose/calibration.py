"""When a system says 80%, how often is it right?"""

import numpy as np
import pandas as pd

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.model.categorical import Array
from reportgen.model.comparison import ALPHA
from reportgen.model.findings import Band, Calibration
from reportgen.stats.jackknife import group_numbers
from reportgen.stats.metrics import LOG_LOSS
from reportgen.stats.probabilities import Probabilities
from reportgen.stats.significance import holm

_EDGES = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)
_MOST_SYSTEMS, _FEWEST_ITEMS = 12, 10
_LEAST_GAP = 0.02  # one mistake at a probability of 100% is beyond chance, but no reason to call a system too sure


def calibrations(ranking: Ranking, examined: Entry) -> tuple[Calibration, ...]:
    """None under weights or a base rate: probabilities that are right in real use must look wrong on another mix."""
    run, settings = ranking.scorer.run, ranking.scorer.settings
    probabilities = Probabilities(run.classes, run.focus is not None, settings.flag_below)
    entries = [examined, *(each for each in ranking.entries if each is not examined)]
    entries = [each for each in entries if each.standing.score.has(LOG_LOSS) and not each.standing.score.on_test]
    return tuple(_calibration(each, probabilities) for each in entries[:_MOST_SYSTEMS])


def _calibration(entry: Entry, probabilities: Probabilities) -> Calibration:
    """Each band is tested, and so are all the items together, with Holm's correction."""
    said, was_so = probabilities.claims(entry.ranked.rows)
    rows, said, was_so = (each[~np.isnan(said)] for each in (entry.ranked.rows, said, was_so))
    band = np.searchsorted(_EDGES[1:-1], said + 1e-9)
    # A low probability of the focus class is a sure claim that the item is something else.
    denies = probabilities.has_focus & (said + 1e-9 < 0.5)
    sure, right = np.where(denies, 1 - said, said), was_so ^ denies
    shown = [number for number in np.unique(band) if (band == number).sum() >= _FEWEST_ITEMS]
    parts = [*(band == number for number in shown), np.ones(len(band), bool)]
    gaps = [sure[each].mean() - right[each].mean() for each in parts]
    p_values = holm([_p_value(rows[each], sure[each], right[each]) for each in parts])
    is_off = [bool(p < ALPHA and abs(gap) >= _LEAST_GAP) for p, gap in zip(p_values, gaps, strict=True)]
    leans = {gap > 0 for gap, off in zip(gaps, is_off, strict=True) if off}
    bands = tuple(
        Band(
            _EDGES[number], _EDGES[number + 1], int(each.sum()), float(said[each].mean()), int(was_so[each].sum()), off
        )
        for number, each, off in zip(shown, parts, is_off, strict=False)
    )
    return Calibration(entry.standing, bands, is_too_sure=True in leans, is_too_unsure=False in leans)


def _p_value(rows: pd.DataFrame, sure: Array, right: Array) -> float:
    """The exact binomial test of the share that is right against the mean probability, at the effective size."""
    from scipy.special import betainc, ndtr, stdtrit

    size, surplus, group = float(len(sure)), right - sure - np.mean(right - sure), group_numbers(rows)
    if group is not None and surplus.any():
        groups = group.max() + 1
        design_effect = np.sum(np.bincount(group, surplus) ** 2) / np.sum(surplus**2) * groups / (groups - 1)
        size /= max(1, design_effect) * (stdtrit(groups - 1, ndtr(1.96)) / 1.96) ** 2
    count, share = right.mean() * size, sure.mean()
    at_least = betainc(count, size - count + 1, share) if count else 1
    at_most = betainc(size - count, count + 1, 1 - share) if count < size else 1
    return float(min(1, 2 * min(at_least, at_most)))
