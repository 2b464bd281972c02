"""What scores say at every threshold."""

import numpy as np
import pandas as pd

from reportgen.analyze.areas import has_scores, levels
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.thresholds import threshold_choices
from reportgen.model.counts import Counts
from reportgen.model.findings import Curve, Threshold

_TARGETS = (0.5, 0.8, 0.9, 0.95)
_MOST_POINTS = 200


def curve(system: int, rows: pd.DataFrame, rules: Rules) -> Curve | None:
    focus, sign = rules.run.focus, rules.settings.score_sign
    if focus is None or not has_scores(rows):
        return None
    scores, level = levels(rows)
    is_real = rows["truth"].to_numpy() == focus
    caught, alarms = (np.cumsum(np.bincount(level, mask)).astype(int) for mask in (is_real, ~is_real))
    real, others = int(caught[-1]), int(alarms[-1])
    if not real or not others:
        return None
    recall, precision = caught / real, caught / (caught + alarms)

    def at(index: int, target: float | None) -> Threshold:
        tp, fp = int(caught[index]), int(alarms[index])
        return Threshold(target, sign * float(scores[index]), Counts(tp, fp, real - tp, others - fp))

    f1 = np.where(np.isfinite(scores), caught / (caught + alarms + real), -1)
    # Where several targets need the same threshold, the highest speaks for them.
    needed = {int(np.argmax(recall >= target - 1e-12)): target for target in _TARGETS}
    thresholds = [at(index, target) for index, target in needed.items() if np.isfinite(scores[index])]
    drawn = np.unique(np.searchsorted(recall, np.linspace(0, 1, _MOST_POINTS)[1:] - 1e-12))
    return Curve(
        system,
        tuple(recall[drawn].tolist()),
        tuple(precision[drawn].tolist()),
        (*thresholds, at(int(f1.argmax()), None)),
        threshold_choices(rows, rules),
    )


def flagging_to_recall(rows: pd.DataFrame, recall: float) -> pd.DataFrame:
    """The same scores, at the highest threshold that catches this share of the focus class."""
    level, real = levels(rows)[1], rows["truth"].to_numpy() == 0
    enough = np.cumsum(np.bincount(level, real)) >= recall * real.sum() - 1e-9
    passed = np.where(rows["answer"] == 0, np.maximum(1, rows["truth"]), rows["answer"])
    return rows.assign(answer=np.where(level <= enough.argmax(), 0, passed))
