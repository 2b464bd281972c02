"""The metrics of a confusion matrix that treat all classes alike."""

from collections.abc import Callable, Sequence

import numpy as np

from reportgen.analyze.stats.cells import CellTally
from reportgen.analyze.stats.jackknife import Jackknife, divided
from reportgen.model.categorical import Array
from reportgen.model.counts import ratio
from reportgen.model.score import ClassScore


def class_scores(labels: Sequence[str], tally: CellTally) -> tuple[ClassScore, ...]:
    real, predicted, right = (totals.astype(int).tolist() for totals in tally.class_totals)
    return tuple(
        ClassScore(label, a, p, r, ratio(r, p), ratio(r, a), ratio(2 * r, a + p))
        for label, a, p, r in zip(labels, real, predicted, right, strict=False)
    )


def macro_formulas() -> dict[str, Callable[[CellTally], Jackknife]]:
    return {
        "macro_precision": lambda tally: _macro(tally, lambda real, predicted, right: _or_zero(right, predicted)),
        "macro_recall": lambda tally: _macro(tally, lambda real, predicted, right: _or_zero(right, real)),
        "macro_f1": lambda tally: _macro(tally, _f1),
    }


def class_formula(name: str, number: int) -> Callable[[CellTally], Jackknife]:
    """The recall or the precision of one class."""

    def formula(tally: CellTally) -> Jackknife:
        real, predicted = tally.of_class(number)
        return tally.ratio(real * predicted, real if name == "recall" else predicted)

    return formula


def accuracy(tally: CellTally) -> Jackknife:
    return tally.ratio(tally.right)


def _or_zero(part: Array, whole: Array) -> Array:
    return np.nan_to_num(divided(part, whole))


def _f1(real: Array, predicted: Array, right: Array) -> Array:
    return _or_zero(2 * right, real + predicted)


def _macro(tally: CellTally, of_class: Callable[[Array, Array, Array], Array]) -> Jackknife:
    """The mean over the classes in the truth. A class that no item has is never right, so it adds nothing."""
    present = tally.over_classes(lambda real, predicted, right: 1.0 * (real > 1e-9))
    return Jackknife(tally.units, divided(tally.over_classes(of_class), present))


def weighted_f1(tally: CellTally) -> Jackknife:
    weighted = tally.over_classes(lambda real, predicted, right: real * _f1(real, predicted, right))
    return Jackknife(tally.units, divided(weighted, tally.sums()))


def mcc(tally: CellTally) -> Jackknife:
    n = tally.sums()
    covariance = tally.sums(tally.right) * n - tally.over_classes(lambda real, predicted, right: real * predicted)
    of_truth = n * n - tally.over_classes(lambda real, predicted, right: real * real)
    of_answers = n * n - tally.over_classes(lambda real, predicted, right: predicted * predicted)
    return Jackknife(tally.units, divided(covariance, np.sqrt(np.maximum(0, of_truth * of_answers))))


def kappa(tally: CellTally) -> Jackknife:
    n = tally.sums()
    by_chance = tally.over_classes(lambda real, predicted, right: real * predicted)
    return Jackknife(tally.units, divided(tally.sums(tally.right) * n - by_chance, n * n - by_chance))
