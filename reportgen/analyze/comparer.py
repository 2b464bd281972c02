"""Compares two systems in one metric: item by item where they share items, and otherwise unpaired."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows, shared_items
from reportgen.model.categorical import Array, codes
from reportgen.model.comparison import Comparison
from reportgen.model.metrics import Metric
from reportgen.model.runs import NUMBER
from reportgen.stats.intervals import interval
from reportgen.stats.metrics import ACCURACY
from reportgen.stats.significance import Paired, Spread, paired, spread_from, unpaired

_FIVE_POINTS, _OF_AN_ERROR_RATE, _OF_A_DEVIATION = 0.05, 0.1, 0.2  # the default margins
_SHARE = Metric("share", lambda sums: sums.ratio(sums.real, sums.items), "share", moves_with_share=False)
_ENOUGH_ITEMS = 20  # for "worse on none of them" to be evidence


class Comparer:
    """Each system is summed once, however many pairs it is in."""

    def __init__(self, scorer: Scorer, metric: Metric | None = None) -> None:
        """By default in the ranking metric."""
        self.scorer, self.metric = scorer, metric or scorer.metric
        self._item_sets: list[Array] = []
        self._item_set_of: dict[SystemRows, int] = {}
        self._on_own_items: dict[SystemRows, Paired] = {}
        self._shares: dict[SystemRows, Spread] = {}
        self._spreads: dict[SystemRows, Spread] = {}

    def compare(self, first: SystemRows, second: SystemRows) -> Comparison:
        """The first against the second, uncorrected."""
        if self._item_set(first) == self._item_set(second):
            items = self._item_sets[self._item_set(first)]
            if len(items):
                return self._paired(self._whole(first, items), self._whole(second, items))
        elif len(items := shared_items([first, second])):
            return self.compare_rows(first.on(items), second.on(items))
        found = unpaired(self._spread(first), self._spread(second), self.metric)
        if self._are_unlike(first, second):
            found = Comparison(found.own, found.other, found.direction, paired=False, unlike=True)
        return self._with_margin(found, second.rows)

    def compare_rows(self, own: pd.DataFrame, other: pd.DataFrame) -> Comparison:
        """Two sets of answers to the same items, in the same order."""
        return self._paired(self._of_rows(own), self._of_rows(other))

    def _paired(self, own: Paired, other: Paired) -> Comparison:
        found = self._with_margin(paired(own, other, self.metric), other.rows)
        if found.worst_fall > found.margin and found.gain >= 0 and found.own is not None:
            return replace(found, never_worse=self._is_never_worse(own.rows, other.rows, found.differing))
        return found

    def _with_margin(self, found: Comparison, of_other: pd.DataFrame) -> Comparison:
        """--margin is in the units of the ranking metric, and so serves other metrics only if all are in points."""
        given, ranking = self.scorer.settings.margin, self.scorer.metric
        if given is not None and (self.metric == ranking or (self.metric.is_in_points and ranking.is_in_points)):
            return replace(found, margin=given, margin_is_given=True)
        if self.metric.is_in_points:
            return replace(found, margin=_FIVE_POINTS)
        if self.metric.measure:
            deviation = np.nan_to_num(of_other[NUMBER + self.metric.measure].std())
            return replace(found, margin=_OF_A_DEVIATION * float(deviation))
        return replace(found, margin=_OF_AN_ERROR_RATE * (found.other or 0))

    def _is_never_worse(self, own: pd.DataFrame, other: pd.DataFrame, differing: int) -> bool:
        repeats = codes(own["repeat"]) if "repeat" in own else np.zeros(len(own))
        counted = repeats == repeats[0]
        if self.scorer.run.focus is not None and not self.metric.of_other_items:
            counted &= own["truth"].to_numpy() == self.scorer.run.focus
        if counted.sum() < _ENOUGH_ITEMS:
            return False
        if not differing:
            return True
        mistakes_in = self.scorer.kind.mistakes_in
        return self.metric.rests_on == "answers" and not (mistakes_in(own) > mistakes_in(other)).any()

    def _of_rows(self, rows: pd.DataFrame) -> Paired:
        return Paired(rows, self.scorer.jackknife(rows, self.metric))

    def _are_unlike(self, first: SystemRows, second: SystemRows) -> bool:
        """Whether the share of the focus class differs beyond chance, where that moves the metric."""
        if self.scorer.run.focus is None or self.scorer.settings.base_rate or not self.metric.moves_with_share:
            return False
        for own in (first, second):
            if own not in self._shares:
                share = self.scorer.jackknife(own.rows, _SHARE)
                self._shares[own] = spread_from(share, _SHARE, interval(share, _SHARE))
        return unpaired(self._shares[first], self._shares[second], _SHARE).beyond_chance

    def _item_set(self, own: SystemRows) -> int:
        """A number that is the same for systems with the same items."""
        if own not in self._item_set_of:
            items = np.sort(own.items)
            number = next((i for i, each in enumerate(self._item_sets) if np.array_equal(each, items)), None)
            if number is None:
                number = len(self._item_sets)
                self._item_sets.append(items)
            self._item_set_of[own] = number
        return self._item_set_of[own]

    def _whole(self, own: SystemRows, items: Array) -> Paired:
        if own not in self._on_own_items:
            self._on_own_items[own] = self._of_rows(own.on(items))
        return self._on_own_items[own]

    def _spread(self, own: SystemRows) -> Spread:
        if own not in self._spreads:
            self._spreads[own] = spread_of(own.rows, self.metric, self.scorer)
        return self._spreads[own]


def spread_of(rows: pd.DataFrame, metric: Metric, scorer: Scorer) -> Spread:
    """The metric on these rows with its standard errors, for an unpaired comparison."""
    found = scorer.jackknife(rows, metric)
    bounds = interval(found, metric)
    if bounds is None and found.estimate in (0, 1) and ACCURACY in scorer.metrics:
        accuracy = scorer.jackknife(rows, ACCURACY)
        if accuracy.estimate == found.estimate:  # every answer is right, or every one wrong, so the two coincide
            bounds = interval(accuracy, ACCURACY)
    return spread_from(found, metric, bounds)
