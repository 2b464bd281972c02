"""The metrics that several kinds have, or that shared code asks for. A kind's own are in its folder."""

from dataclasses import replace

import numpy as np

from reportgen.model.categorical import Array, codes, is_blank
from reportgen.model.metrics import SIGNED, UNBOUNDED, Metric
from reportgen.stats import areas
from reportgen.stats.jackknife import Jackknife, Units, distinct, divided, group_numbers, ratio_of_sums
from reportgen.stats.sums import OfAClass, Sums


def _or_zero(part: Array, whole: Array) -> Array:
    return np.nan_to_num(divided(part, whole))


def _f1(real: Array, predicted: Array, right: Array) -> Array:
    return _or_zero(2 * right, real + predicted)


def _macro(sums: Sums, of_class: OfAClass) -> Jackknife:
    """The mean over the classes in the truth. A class that no item has is never right, so it adds nothing."""
    present = sums.over_classes(lambda real, predicted, right: 1.0 * (real > 1e-9))
    return sums.value(divided(sums.over_classes(of_class), present))


def _weighted_f1(sums: Sums) -> Jackknife:
    weighted = sums.over_classes(lambda real, predicted, right: real * _f1(real, predicted, right))
    return sums.value(divided(weighted, sums.items))


def _mcc(sums: Sums) -> Jackknife:
    n = sums.items
    covariance = sums.right * n - sums.over_classes(lambda real, predicted, right: real * predicted)
    of_truth = n * n - sums.over_classes(lambda real, predicted, right: real * real)
    of_answers = n * n - sums.over_classes(lambda real, predicted, right: predicted * predicted)
    return sums.value(divided(covariance, np.sqrt(np.maximum(0, of_truth * of_answers))))


def _kappa(sums: Sums) -> Jackknife:
    n = sums.items
    by_chance = sums.over_classes(lambda real, predicted, right: real * predicted)
    return sums.value(divided(sums.right * n - by_chance, n * n - by_chance))


def f_score(sums: Sums, beta: float = 1) -> Jackknife:
    """F-beta, scaled so that a catch weighs 2 for any beta, as it does in F1."""
    miss_weight = 2 * beta**2 / (1 + beta**2)
    return sums.ratio(2 * sums.caught, miss_weight * sums.real + (2 - miss_weight) * sums.flagged)


def _log_loss(sums: Sums) -> Jackknife:
    assert sums.statistics.probabilities
    return sums.statistics.probabilities.log_loss(sums.rows, sums.base_rate)


def _roc_auc(sums: Sums) -> Jackknife:
    probabilities = sums.statistics.probabilities
    assert probabilities
    return areas.roc_auc(sums.rows, 0) if probabilities.has_focus else probabilities.mean_auc(sums.rows)


def _share_with_false_alarm(sums: Sums) -> Jackknife:
    """Groups are left out in turn if each sentence or call lies within one, and otherwise the sentences themselves."""
    rows = sums.rows
    named, group = ~is_blank(rows["unit"]), group_numbers(rows)
    _, unit = distinct(codes(rows["unit"])[named])
    is_false_alarm = (rows["truth"].to_numpy() != 0) & (rows["answer"].to_numpy() == 0)
    has_alarm = np.bincount(unit, is_false_alarm[named]) > 0
    owner = np.arange(len(has_alarm))
    if group is not None:
        group_of_unit = np.zeros(len(has_alarm), np.int64)
        group_of_unit[unit] = group[named]
        if np.array_equal(group_of_unit[unit], group[named]):
            owner = group_of_unit
    every = np.bincount(owner).astype(float)
    return ratio_of_sums(Units(np.ones(len(every), np.int64), True), np.bincount(owner, has_alarm), every)


# Of `right`, and of each class's counts.

ACCURACY = Metric(
    "accuracy",
    lambda sums: sums.ratio(sums.right, sums.items),
    "share",
    always_bounded=True,
    evidence="slices.evidence_accuracy",
)
KAPPA = Metric("kappa", _kappa, range=SIGNED, display="number")
MCC = Metric("mcc", _mcc, range=SIGNED, display="number", stand_in=KAPPA)
WEIGHTED_F1 = Metric("weighted_f1", _weighted_f1, always_bounded=True, stand_in=KAPPA)
MACRO_F1 = Metric("macro_f1", lambda sums: _macro(sums, _f1), always_bounded=True, stand_in=KAPPA)
MACRO_PRECISION = Metric(
    "macro_precision",
    lambda sums: _macro(sums, lambda real, predicted, right: _or_zero(right, predicted)),
    tuned_for=MACRO_F1,
    stand_in=KAPPA,
)
MACRO_RECALL = Metric(
    "macro_recall",
    lambda sums: _macro(sums, lambda real, predicted, right: _or_zero(right, real)),
    moves_with_share=False,
    stand_in=MACRO_F1,
)

# Of what is looked for: `real`, `flagged` and `caught`, and the `others` with their `false_alarms`.

F1 = Metric("f1", f_score, "f_score", always_bounded=True)
PRECISION = Metric(
    "precision", lambda sums: sums.ratio(sums.caught, sums.flagged), "share", always_bounded=True, tuned_for=F1
)
RECALL = Metric(
    "recall",
    lambda sums: sums.ratio(sums.caught, sums.real),
    "share",
    always_bounded=True,
    moves_with_share=False,
    tuned_for=F1,
    stand_in=F1,
    evidence="slices.evidence_recall",
)
FALSE_ALARM_RATE = Metric(
    "false_alarm_rate",
    lambda sums: sums.ratio(sums.false_alarms, sums.others),
    "share",
    lower_is_better=True,
    of_other_items=True,
    moves_with_share=False,
    tuned_for=F1,
    stand_in=F1,
    evidence="slices.evidence_false_alarm_rate",
)

# Of the rows themselves, since they are no function of sums.

SHARE_WITH_FALSE_ALARM = Metric(
    "share_with_false_alarm",
    _share_with_false_alarm,
    "share",
    lower_is_better=True,
    of_other_items=True,
    rests_on="units",
    tuned_for=F1,
    stand_in=F1,
)
ROC_AUC = Metric("roc_auc", _roc_auc, rests_on="scores", moves_with_share=False, tuned_for=F1)
AVERAGE_PRECISION = Metric(
    "average_precision",
    lambda sums: areas.average_precision(sums.rows, 0, True, sums.base_rate),
    rests_on="scores",
    tuned_for=F1,
)
LOG_LOSS = Metric(
    "log_loss", _log_loss, lower_is_better=True, range=UNBOUNDED, display="number", rests_on="scores", tuned_for=F1
)


def of_one_class(name: str, label: str) -> Metric | None:
    """The "recall" or the "precision" of the class with this label. A class has no other metric."""

    def formula(sums: Sums) -> Jackknife:
        real, predicted, right = sums.of_label(label)
        return sums.ratio(right, real if name == RECALL.name else predicted)

    return next((replace(each, of=formula, label=label) for each in (RECALL, PRECISION) if each.name == name), None)
