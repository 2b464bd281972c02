"""What scores say at every threshold."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analyze.metrics import focus_metrics
from reportgen.model.analysis import Curve, Threshold
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts

_TARGETS = (0.5, 0.8, 0.9, 0.95)
_MOST_POINTS = 200


@dataclass(frozen=True)
class Sweep:
    """Caught and false alarms when flagging at each distinct score or above, highest first."""

    thresholds: Array
    tp: Array
    fp: Array


def sweep(rows: pd.DataFrame, focus: int | None) -> Sweep | None:
    if focus is None or "score" not in rows or rows["score"].isna().all():
        return None
    # An item without a score stays in, as the last to be flagged.
    scores = rows["score"].fillna(-np.inf).to_numpy()
    order = np.argsort(-scores, kind="stable")
    scores, real = scores[order], rows["truth"].to_numpy()[order] == focus
    last = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
    return Sweep(scores[last], np.cumsum(real)[last], np.cumsum(~real)[last])


def areas(swept: Sweep) -> dict[str, float | None]:
    real, others = int(swept.tp[-1]), int(swept.fp[-1])
    under_roc = np.trapezoid(np.append(0, swept.tp), np.append(0, swept.fp))
    precision_sum = np.diff(swept.tp, prepend=0) @ (swept.tp / (swept.tp + swept.fp))
    return {
        "roc_auc": float(under_roc) / real / others if real and others else None,
        "average_precision": float(precision_sum) / real if real else None,
    }


def curve(system: int, swept: Sweep, sign: int) -> Curve | None:
    """`sign` turns thresholds back into the scores as they were given."""
    real, others = int(swept.tp[-1]), int(swept.fp[-1])
    if not real or not others:
        return None
    recall, precision = swept.tp / real, swept.tp / (swept.tp + swept.fp)

    def at(index: int, target: float | None) -> Threshold:
        tp, fp = int(swept.tp[index]), int(swept.fp[index])
        counts = Counts(tp, fp, real - tp, others - fp)
        return Threshold(target, sign * float(swept.thresholds[index]), counts, focus_metrics(counts))

    f1 = np.where(np.isfinite(swept.thresholds), swept.tp / (swept.tp + swept.fp + real), -1)
    # Where several targets need the same threshold, the highest speaks for them.
    needed = {int(np.argmax(recall >= target - 1e-12)): target for target in _TARGETS}
    thresholds = [at(index, target) for index, target in needed.items() if np.isfinite(swept.thresholds[index])]
    drawn = np.unique(np.searchsorted(recall, np.linspace(0, 1, _MOST_POINTS)[1:] - 1e-12))
    points = (tuple(each[drawn].tolist()) for each in (recall, precision))
    return Curve(system, next(points), next(points), (*thresholds, at(int(f1.argmax()), None)))
