"""The metrics that treat all classes alike."""

from collections.abc import Callable, Sequence

import numpy as np

from reportgen.analyze.stats.jackknife import Jackknife, divided
from reportgen.analyze.stats.sums import OfAClass, Sums
from reportgen.model.categorical import Array
from reportgen.model.counts import ratio
from reportgen.model.score import ClassScore


def class_scores(labels: Sequence[str], sums: Sums) -> tuple[ClassScore, ...]:
    real, predicted, right = (totals.astype(int).tolist() for totals in sums.class_totals)
    return tuple(
        ClassScore(label, a, p, r, ratio(r, p), ratio(r, a), ratio(2 * r, a + p))
        for label, a, p, r in zip(labels, real, predicted, right, strict=False)
    )


def macro_formulas() -> dict[str, Callable[[Sums], Jackknife]]:
    return {
        "macro_precision": lambda sums: _macro(sums, lambda real, predicted, right: _or_zero(right, predicted)),
        "macro_recall": lambda sums: _macro(sums, lambda real, predicted, right: _or_zero(right, real)),
        "macro_f1": lambda sums: _macro(sums, _f1),
    }


def class_formula(name: str, number: int) -> Callable[[Sums], Jackknife]:
    """The recall or the precision of one class."""

    def formula(sums: Sums) -> Jackknife:
        real, predicted, right = sums.of_class(number)
        return sums.ratio(right, real if name == "recall" else predicted)

    return formula


def accuracy(sums: Sums) -> Jackknife:
    return sums.ratio(sums.right, sums.items)


def _or_zero(part: Array, whole: Array) -> Array:
    return np.nan_to_num(divided(part, whole))


def _f1(real: Array, predicted: Array, right: Array) -> Array:
    return _or_zero(2 * right, real + predicted)


def _macro(sums: Sums, of_class: OfAClass) -> Jackknife:
    """The mean over the classes in the truth. A class that no item has is never right, so it adds nothing."""
    present = sums.over_classes(lambda real, predicted, right: 1.0 * (real > 1e-9))
    return sums.value(divided(sums.over_classes(of_class), present))


def weighted_f1(sums: Sums) -> Jackknife:
    weighted = sums.over_classes(lambda real, predicted, right: real * _f1(real, predicted, right))
    return sums.value(divided(weighted, sums.items))


def mcc(sums: Sums) -> Jackknife:
    n = sums.items
    covariance = sums.right * n - sums.over_classes(lambda real, predicted, right: real * predicted)
    of_truth = n * n - sums.over_classes(lambda real, predicted, right: real * real)
    of_answers = n * n - sums.over_classes(lambda real, predicted, right: predicted * predicted)
    return sums.value(divided(covariance, np.sqrt(np.maximum(0, of_truth * of_answers))))


def kappa(sums: Sums) -> Jackknife:
    n = sums.items
    by_chance = sums.over_classes(lambda real, predicted, right: real * predicted)
    return sums.value(divided(sums.right * n - by_chance, n * n - by_chance))
