"""The mean over several test sets. Each set's rows go to its own kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.kind import Kind, Rows
from reportgen.model.answer import Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWork
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.jackknife import Jackknife, Units, group_numbers
from reportgen.stats.sums import Statistics, Sums


@dataclass(frozen=True)
class _SetSums:
    kind: Kind
    sums: Sums
    at: Array  # the positions of its rows among all


@dataclass(frozen=True)
class _MeanSums:
    units: Units  # groups, or else a unit for each row
    unit: Array  # of each row
    sets: list[_SetSums]


class MeanKind(Kind):
    def __init__(self, run: Run, settings: AnalysisOptions, sets: Sequence[Kind]) -> None:
        """`sets` are those of the run's `parts`. They are all of one kind, so the first can speak for them."""
        super().__init__(run, settings)
        self._sets, first = sets, sets[0]
        self.classes = first.classes[:1] if run.focus is not None else ()  # only that is the same in every set
        self.pages, self.usual_metric, self.rates = first.pages, first.usual_metric, first.rates
        self.watched, self.shown_before, self.has_degrees = first.watched, first.shown_before, first.has_degrees
        self.compares_items = first.compares_items
        self.is_a_coin_toss = all(each.is_a_coin_toss for each in sets)

    def statistics(self, rows: Rows) -> Statistics:
        raise TypeError("each test set is summed by its own kind")

    def metrics(self, rows: Rows) -> list[Metric]:
        first, *others = (kind.metrics(rows.iloc[at]) for kind, at in self._split(rows))
        return [metric for metric in first if all(metric in each for each in others)]

    def sums(self, rows: Rows) -> Any:
        sets = [_SetSums(kind, kind.sums(rows.iloc[at]), at) for kind, at in self._split(rows)]
        if (group := group_numbers(rows)) is not None:
            return _MeanSums(Units(np.ones(group.max() + 1, np.int64), True), group, sets)
        unit = np.arange(len(rows))
        if "weight" in rows:
            return _MeanSums(Units(rows["weight"].to_numpy(np.int64), False, unit), unit, sets)
        return _MeanSums(Units(np.ones(len(rows), np.int64), False), unit, sets)

    def estimate(self, metric: Metric, sums: Any) -> Jackknife:
        """One class's figure is the mean over the sets whose truth has that class."""
        label = label_key(metric.label)
        sets = [each for each in sums.sets if not label or label in self._true_classes[each.kind]]
        return _mean(metric, replace(sums, sets=sets))

    def counts(self, sums: Any) -> Score:
        """Only the numbers of items. Other counts would invite a ratio that is not the mean."""
        scores = [each.kind.counts(each.sums) for each in sums.sets]
        names = [name for name in ("n", "unanswered") if name in scores[0].values]
        return Score({name: sum(each.count(name) for each in scores) for name in names}, {}, sums.units.groups)

    @property
    def target_classes(self) -> list[str]:
        return list(dict.fromkeys(name for each in self._true_classes.values() for name in each.values()))

    @cached_property
    def as_tested(self) -> Kind:
        sets = [each.as_tested for each in self._sets]
        return self if sets[0] is self._sets[0] else MeanKind(self.run, sets[0].settings, sets)

    def in_real_use(self, on_test: Score, sums: Any) -> Score:
        rate = self.settings.base_rate
        return replace(on_test, values={**on_test.values, "base_rate": rate}) if rate else on_test

    def unanswered(self, rows: Rows) -> Rows:
        return self._changed(rows, lambda kind, own: kind.unanswered(own))

    def as_mistakes(self, rows: Rows) -> Rows:
        return self._changed(rows, lambda kind, own: kind.as_mistakes(own))

    def blanks(self, rows: Rows, metric: Metric) -> int:
        return sum(kind.blanks(rows.iloc[at], metric) for kind, at in self._split(rows))

    def no_work(self, rows: Rows) -> dict[NoWork, Rows]:
        def answered(way: NoWork) -> Rows:
            return self._changed(rows, lambda kind, own: kind.no_work(own)[way])

        return {way: answered(way) for way in self._sets[0].no_work(self._sets[0].run.rows)}

    def objection(self, score: Score) -> Objection | None:
        """The first set's objection, where every set has one. It is the same for every system."""
        objections = [kind.objection(counts) for kind, counts in self._counts.items()]
        return objections[0] if all(objections) else None

    def mistakes_in(self, rows: Rows) -> Array:
        mistakes = np.zeros(len(rows))
        for kind, at in self._split(rows):
            mistakes[at] = kind.mistakes_in(rows.iloc[at])
        return mistakes

    @cached_property
    def _counts(self) -> dict[Kind, Score]:
        """Each set's counts over all of its systems."""
        return {kind: kind.counts(kind.sums(kind.run.rows)) for kind in self._sets}

    @cached_property
    def _true_classes(self) -> dict[Kind, dict[str, str]]:
        """For each set, the names of the classes that its truth has, by their keys."""
        return {
            kind: {label_key(each.label): each.label for each in counts.classes if each.real}
            for kind, counts in self._counts.items()
        }

    def _changed(self, rows: Rows, change: Callable[[Kind, Rows], Rows]) -> Rows:
        """The rows in their order, after each set's kind has changed its own."""
        # Items are numbered through all the sets, and those numbers mean nothing to the kind of one.
        plain, split = rows.drop(columns="item"), self._split(rows)
        parts = [change(kind, plain.iloc[at]) for kind, at in split]
        order = np.concatenate([at for _, at in split]).argsort()
        return pd.concat(parts).iloc[order].assign(item=rows["item"].to_numpy())

    def _split(self, rows: Rows) -> list[tuple[Kind, Array]]:
        return [(self._sets[part], at) for part, at in rows.groupby("part").indices.items()]


def _mean(metric: Metric, sums: _MeanSums) -> Jackknife:
    """The mean of a metric over the sets.

    Each set's left-out values are centred and scaled, so that their one variance is the sum of the sets' variances
    divided by the square of their number. A group that is in several sets is left out of them all at once.
    """
    found = [each.kind.estimate(metric, each.sums) for each in sums.sets]
    mean, total = np.mean([each.estimate for each in found]), sums.units.size
    left_out, terms = np.zeros(len(sums.units.copies)), np.zeros((2, len(sums.units.copies)))
    for own, part in zip(found, sums.sets, strict=True):
        places, size = np.unique(sums.unit[part.at]), own.units.size
        of_place = np.arange(len(own.left_out)) if own.units.of_row is None else own.units.of_row
        if size < 2 or own.units.grouped != sums.units.grouped or len(of_place) != len(places):
            left_out[places] = np.nan  # one item or one group shows nothing of how the set varies
            continue
        centred = own.left_out - np.average(np.nan_to_num(own.left_out), weights=own.units.copies)
        left_out[places] += centred[of_place] * np.sqrt((size - 1) / size * total / (total - 1)) / len(found)
        if own.terms:
            terms[:, places] += np.array(own.terms)[:, of_place]
    joined = Jackknife(sums.units, np.concatenate([[mean], mean + left_out]), columns=found[0].columns, is_mean=True)
    down, up = np.hypot.reduce([each.unseen for each in found]) / len(found)
    joined = replace(joined, unseen=(float(down), float(up)))
    return replace(joined, terms=(terms[0], terms[1])) if found[0].terms else joined
