"""Metrics as functions of summed counts. None is undefined."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.model.analysis import ERROR_RATES, ClassScore
from reportgen.model.categorical import Array
from reportgen.model.counts import Counts, ratio


@dataclass(frozen=True)
class Question:
    """What is being measured, and what the ranking is by."""

    classes: tuple[str, ...]
    focus: int | None
    beta: float | None
    error_rate: str  # wer or cer; empty without transcripts of what was said

    @property
    def metric(self) -> str:
        if not self.classes:
            return self.error_rate
        return "macro_f1" if self.focus is None else "f1" if self.beta is None else "fbeta"

    @property
    def direction(self) -> int:
        return -1 if self.metric in ERROR_RATES else 1


def focus_metrics(counts: Counts, beta: float | None = None) -> dict[str, float | None]:
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    values = {
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
        "precision": counts.precision,
        "recall": counts.recall,
        "f1": counts.f1,
        "specificity": ratio(tn, counts.others),
        "false_alarm_rate": ratio(fp, counts.others),
    }
    if beta is not None:
        values["fbeta"] = ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)
    return values


def class_totals(truth: Array, answer: Array, count: Array, classes: int) -> tuple[Array, Array, Array]:
    """Per class: how many there are, how many were predicted, and how many rightly. The last is 'unanswered'."""
    size = classes + 1
    right = np.bincount(truth, count * (truth == answer), size)
    return np.bincount(truth, count, size), np.bincount(answer, count, size), right


def class_metrics(
    truth: Array, answer: Array, count: Array, labels: tuple[str, ...]
) -> tuple[dict[str, float | None], tuple[ClassScore, ...]]:
    real, predicted, right = class_totals(truth, answer, count, len(labels))
    scores = tuple(
        ClassScore(label, a, p, r, ratio(r, p), ratio(r, a), ratio(2 * r, a + p))
        for label, a, p, r in zip(
            labels, *(each.astype(int).tolist() for each in (real, predicted, right)), strict=False
        )
    )
    present, n = [score for score in scores if score.real], float(real.sum())
    spread = math.sqrt(max(0.0, n * n - predicted @ predicted) * max(0.0, n * n - real @ real))
    values = {
        "n": int(n),
        "unanswered": int(predicted[-1]),
        "accuracy": ratio(float(right.sum()), n),
        "macro_precision": ratio(sum(score.precision or 0 for score in present), len(present)),
        "macro_recall": ratio(sum(score.recall or 0 for score in present), len(present)),
        "macro_f1": ratio(sum(score.f1 or 0 for score in present), len(present)),
        "weighted_f1": ratio(sum((score.f1 or 0) * score.real for score in present), n),
        "mcc": ratio(float(right.sum() * n - real @ predicted), spread),
    }
    return values, scores
