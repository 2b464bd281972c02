"""The mean over several test sets. Each set's rows go to its own kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Formula, Kind, Rows
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.jackknife import Jackknife, Units, group_numbers
from reportgen.model.answer import Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWork
from reportgen.model.runs import Run
from reportgen.model.score import Score


@dataclass(frozen=True)
class SetTally:
    scorer: Scorer
    tally: Any
    at: Array  # the positions of its rows among all


@dataclass(frozen=True)
class MeanTally:
    units: Units  # groups, or else a unit for each row
    unit: Array  # of each row
    sets: list[SetTally]


def mean_kind(run: Run, scorers: Sequence[Scorer]) -> Kind:
    """`scorers` are those of the run's `parts`. They are all of one kind, so the first can speak for them."""
    sets, first = _Sets(scorers), scorers[0].kind
    base_rate = {"base_rate": rate} if (rate := scorers[0].settings.base_rate) else {}
    counting = Counting(
        sets.tally,
        sets.formulas,
        _counts,
        first.counting.usual_metric,
        first.counting.rates,
        watched=first.counting.watched,
        of_class=sets.of_class,
        on_test=mean_kind(run, [each.as_tested for each in scorers]).counting if first.counting.on_test else None,
        in_real_use=lambda score, tally: replace(score, values={**score.values, **base_rate}),
        share=first.counting.share and partial(_mean, lambda scorer: scorer.kind.counting.share),
    )
    blanks = Blanks(
        partial(sets.changed, lambda kind: kind.blanks.unanswered),
        partial(sets.changed, lambda kind: kind.blanks.as_mistakes),
        first.blanks.count,
    )
    classes = first.classes[:1] if run.focus is not None else ()  # only the focus class is the same in every set
    items = replace(first.items, mistakes_in=sets.mistakes_in, can_doubt_truth=False)
    return Kind(
        run, classes, counting, blanks, DoingNoWork(sets.no_work, objection=lambda score: sets.objection), items
    )


@dataclass(frozen=True)
class _Sets:
    """Passes each row to the kind of its own test set."""

    scorers: Sequence[Scorer]

    def tally(self, rows: Rows) -> MeanTally:
        sets = [SetTally(scorer, scorer.kind.counting.tally(rows.iloc[at]), at) for scorer, at in self._split(rows)]
        if (group := group_numbers(rows)) is not None:
            return MeanTally(Units(np.ones(group.max() + 1, np.int64), True), group, sets)
        unit = np.arange(len(rows))
        if "weight" in rows:
            return MeanTally(Units(rows["weight"].to_numpy(np.int64), False, unit), unit, sets)
        return MeanTally(Units(np.ones(len(rows), np.int64), False), unit, sets)

    def formulas(self, rows: Rows) -> dict[str, Formula]:
        """The mean of each metric that every set has."""
        first, *others = (scorer.kind.counting.formulas(rows.iloc[at]) for scorer, at in self._split(rows))
        return {name: partial(_mean_of_metric, name) for name in first if all(name in each for each in others)}

    def of_class(self, name: str, label: str) -> Formula | None:
        """The mean of one class's figure, over the sets whose truth has that class."""

        def formula_of(scorer: Scorer) -> Formula | None:
            counting = scorer.kind.counting
            recall = counting.of_class("recall", label)
            is_in_truth = recall and recall(counting.tally(scorer.run.rows)).value is not None
            return counting.of_class(name, label) if is_in_truth else None

        return partial(_mean, formula_of) if any(map(formula_of, self.scorers)) else None

    def mistakes_in(self, rows: Rows) -> Array:
        mistakes = np.zeros(len(rows))
        for scorer, at in self._split(rows):
            mistakes[at] = scorer.kind.items.mistakes_in(rows.iloc[at])
        return mistakes

    def changed(self, change_of: Callable[[Kind], Callable[[Rows], Rows]], rows: Rows) -> Rows:
        """The rows in their order, after each set's kind has changed its own."""
        # Items are numbered through all the sets, and those numbers mean nothing to the kind of one.
        plain, split = rows.drop(columns="item"), self._split(rows)
        parts = [change_of(scorer.kind)(plain.iloc[at]) for scorer, at in split]
        order = np.concatenate([at for _, at in split]).argsort()
        return pd.concat(parts).iloc[order].assign(item=rows["item"].to_numpy())

    def no_work(self, rows: Rows) -> dict[NoWork, Rows]:
        def answered(way: NoWork) -> Rows:
            return self.changed(lambda kind: lambda own: kind.no_work.answers(own)[way], rows)

        first = self.scorers[0]
        return {way: answered(way) for way in first.kind.no_work.answers(first.run.rows)}

    @cached_property
    def objection(self) -> Objection | None:
        """The first set's objection, where every set has one. It is the same for every system."""
        objections = [scorer.kind.no_work.objection(scorer.score(scorer.run.rows)) for scorer in self.scorers]
        if not all(objections):
            return None
        return objections[0]

    def _split(self, rows: Rows) -> list[tuple[Scorer, Array]]:
        return [(self.scorers[part], at) for part, at in rows.groupby("part").indices.items()]


def _counts(tally: MeanTally) -> Score:
    """A score with only the numbers of items. Other counts would invite a ratio that is not the mean."""
    scores = [each.scorer.kind.counting.counts(each.tally) for each in tally.sets]
    sizes = {name: sum(each.count(name) for each in scores) for name in ("n", "unanswered") if name in scores[0].values}
    return Score(sizes, {}, tally.units.groups)


def _mean_of_metric(metric: str, tally: MeanTally) -> Jackknife:
    return _mean(lambda scorer: scorer.formulas[metric], tally)


def _mean(formula_of: Callable[[Scorer], Any], tally: MeanTally) -> Jackknife:
    """The mean of a formula over the sets that have it.

    Each set's left-out values are centred and scaled, so that their one variance is the sum of the sets' variances
    divided by the square of their number. A group that is in several sets is left out of them all at once.
    """
    parts = [(each, formula) for each in tally.sets if (formula := formula_of(each.scorer))]
    found: list[Jackknife] = [formula(each.tally) for each, formula in parts]
    mean, total = np.mean([each.estimate for each in found]), tally.units.size
    left_out, terms = np.zeros(len(tally.units.copies)), np.zeros((2, len(tally.units.copies)))
    for own, (part, _) in zip(found, parts, strict=True):
        places, size = np.unique(tally.unit[part.at]), own.units.size
        of_place = np.arange(len(own.left_out)) if own.units.of_row is None else own.units.of_row
        if size < 2 or own.units.grouped != tally.units.grouped or len(of_place) != len(places):
            left_out[places] = np.nan  # one item or one group shows nothing of how the set varies
            continue
        centred = own.left_out - np.average(np.nan_to_num(own.left_out), weights=own.units.copies)
        left_out[places] += centred[of_place] * np.sqrt((size - 1) / size * total / (total - 1)) / len(found)
        if own.terms:
            terms[:, places] += np.array(own.terms)[:, of_place]
    joined = Jackknife(tally.units, np.concatenate([[mean], mean + left_out]), columns=found[0].columns, is_mean=True)
    down, up = np.hypot.reduce([each.unseen for each in found]) / len(found)
    joined = replace(joined, unseen=(float(down), float(up)))
    return replace(joined, terms=(terms[0], terms[1])) if found[0].terms else joined
