"""One class that is looked for, against the rest. It is the first of the run's classes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from reportgen.analyze.kind import Kind, Mistakes, Rows, Subjects
from reportgen.analyze.scorer import Scorer
from reportgen.kinds.labels.classes import CELL, Classes, always
from reportgen.model.answer import NothingToFind, Objection
from reportgen.model.categorical import Array, is_blank
from reportgen.model.counts import Counts
from reportgen.model.findings import NoWork, NoWorkScore, Step
from reportgen.model.metrics import UNBOUNDED, Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions
from reportgen.stats import areas
from reportgen.stats.classes import commonest_first
from reportgen.stats.jackknife import Jackknife
from reportgen.stats.metrics import (
    AVERAGE_PRECISION,
    F1,
    FALSE_ALARM_RATE,
    PRECISION,
    RECALL,
    ROC_AUC,
    SHARE_WITH_FALSE_ALARM,
    f_score,
)
from reportgen.stats.reweighted import AtBaseRate, ManyTests
from reportgen.stats.significance import Paired, paired
from reportgen.stats.sums import Statistics, Sums
from reportgen.stats.sweep import FOUR_OUTCOMES

_FOCUS, _NOT_QUITE_ZERO = 0, 1.96**2

SPECIFICITY = Metric(
    "specificity",
    lambda sums: sums.ratio(sums.passed, sums.others),
    "share",
    of_other_items=True,
    moves_with_share=False,
    tuned_for=F1,
    stand_in=F1,
)
# Leaving out each group is slow, and only the ranking metric needs that.
_PLAIN_AVERAGE_PRECISION = replace(
    AVERAGE_PRECISION, of=lambda sums: areas.average_precision(sums.rows, _FOCUS, False, sums.base_rate)
)


def _f_beta(beta: float) -> Metric:
    return Metric("fbeta", partial(f_score, beta=beta), "f_score", always_bounded=True)


def _mistake_cost(miss_cost: float) -> Metric:
    """The cost of the mistakes per item, in false alarms. An unanswered other item counts as one."""

    def formula(sums: Sums) -> Jackknife:
        return sums.ratio(miss_cost * (sums.real - sums.caught) + (sums.others - sums.passed), sums.items)

    return Metric("mistake_cost", formula, lower_is_better=True, range=UNBOUNDED, display="number")


class FocusClass(Classes):
    pages = "reportgen.kinds.labels.pages.focus:FocusPages"
    rates = (RECALL, FALSE_ALARM_RATE)
    watched = (RECALL, PRECISION, SHARE_WITH_FALSE_ALARM)
    shown_before = (RECALL, PRECISION)

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self.matrix_classes = run.classes if len(run.classes) > 2 else ()
        self.is_a_coin_toss = len(run.classes) == 2 and run.focus_reason == "guess"
        self._is_reweighted = bool(settings.base_rate or run.scoring.weighted)
        self._summaries = [F1]
        if settings.beta is not None:
            self._summaries.append(_f_beta(settings.beta))
        if settings.miss_cost is not None:
            self._summaries.append(_mistake_cost(settings.miss_cost))
        self.usual_metric = self._summaries[-1]

    def statistics(self, rows: Rows) -> Statistics:
        answer = rows["answer"].to_numpy()
        real, flagged = _is_focus(rows), answer == _FOCUS
        of_classes = super().statistics(rows)
        return of_classes.including(
            real=real,
            flagged=flagged,
            caught=real & flagged,
            others=~real,
            false_alarms=~real & flagged,
            passed=~real & ~flagged & (answer < len(self.classes)),
        )

    def metrics(self, rows: Rows) -> Sequence[Metric]:
        found = [*super().metrics(rows), PRECISION, RECALL, *self._summaries, SPECIFICITY, FALSE_ALARM_RATE]
        if areas.has_scores(rows):
            is_ranked_by = self.settings.metric == AVERAGE_PRECISION.name
            found += [ROC_AUC, AVERAGE_PRECISION if is_ranked_by else _PLAIN_AVERAGE_PRECISION]
        if _has_units(rows):
            found.append(SHARE_WITH_FALSE_ALARM)
        return list(dict.fromkeys(found))

    def estimate(self, metric: Metric, sums: Sums) -> Jackknife:
        """Under the weights and the base rate. Figures per unit stay the test's."""
        if not self._is_reweighted or not metric.moves_with_share or metric.rests_on == "units":
            return super().estimate(metric, sums)
        at_rate = partial(self._at_base_rate, metric)
        return at_rate(sums) if metric.rests_on == "scores" else _allowing_for_zeros(at_rate, self.sums, sums)

    def _at_base_rate(self, metric: Metric, sums: Sums) -> Jackknife:
        rate = self.settings.base_rate
        return super().estimate(metric, AtBaseRate.like(sums, rate) if rate else sums)

    def counts(self, sums: Sums) -> Score:
        score = super().counts(sums)
        found = score.counts_for(_FOCUS)
        values = {**score.values, "tp": found.tp, "fp": found.fp, "fn": found.fn, "tn": found.tn}
        if _has_units(sums.rows):
            share = self.estimate(SHARE_WITH_FALSE_ALARM, sums)
            units = round(share.denominator)
            values |= {"units": units, "units_with_false_alarm": round(share.estimate * units)}
        return replace(score, values=values, counts=found)

    def in_denominator(self, rate: Metric, rows: Rows) -> Array:
        return ~_is_focus(rows) if rate.of_other_items else _is_focus(rows)

    @cached_property
    def as_tested(self) -> Kind:
        if not self._is_reweighted:
            return self
        plain = type(self)(self.run, replace(self.settings, base_rate=None))
        plain._is_reweighted = False
        return plain

    def in_real_use(self, on_test: Score, sums: Sums) -> Score:
        if rate := self.settings.base_rate:
            on_test = replace(on_test, values={**on_test.values, "base_rate": rate})
        if not (self._is_reweighted and sums.is_weighted):
            return on_test
        outcomes = (sums.caught, sums.false_alarms, sums.real - sums.caught, sums.passed)
        blanks = sums.others - sums.false_alarms - sums.passed
        tp, fp, fn, tn, unanswered = (round(1e9 * each[0] / (sums.items[0] or 1)) for each in (*outcomes, blanks))
        return replace(on_test, weighted=Counts(tp, fp, fn, tn, 0, unanswered))

    def as_mistakes(self, rows: Rows) -> Rows:
        """A blank on an other item becomes a false alarm. One on a focus item is a miss already."""
        blank_other = (rows["answer"] == len(self.classes)) & ~_is_focus(rows)
        if "model_score" in rows:
            rows = rows.assign(model_score=rows["model_score"].mask(blank_other, rows["model_score"].max()))
        return rows.assign(answer=np.where(blank_other, _FOCUS, rows["answer"]))

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        other = next(number for number in (*commonest_first(rows, self.run), 1) if number != _FOCUS)
        rows = self.probabilities.knowing_nothing(rows)
        return {"everything": rows.assign(answer=_FOCUS), "nothing": rows.assign(answer=other)}

    def no_work_scores(self, score: Score) -> tuple[NoWorkScore, ...]:
        """Doing no work answers only whether an item is of the focus class, so the other classes are one."""
        scorer = Scorer(FocusClass(replace(self.run, classes=("focus", "other")), self.settings))
        sizes = [score.focus_counts.real, score.focus_counts.others]
        nothing, everything = (scorer.score(always(answer, sizes)) for answer in (1, _FOCUS))
        return NoWorkScore("nothing", nothing), NoWorkScore("everything", everything)

    def objection(self, score: Score) -> Objection | None:
        return super().objection(score) if score.focus_counts.real else NothingToFind(score.count("fp"))

    def mistakes_in(self, rows: Rows) -> Array:
        """A row answers only the one question of whether it is of the focus class."""
        answer = rows["answer"].to_numpy()
        return np.asarray(1 * ((_is_focus(rows) != (answer == _FOCUS)) | (answer == len(self.classes))))

    def mistakes(self, rows: Rows) -> Mistakes:
        real, flagged = _is_focus(rows), rows["answer"].to_numpy() == _FOCUS
        return {"false_alarm": (~real & flagged, ~real), "missed": (real & ~flagged, real)}

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        """How the other classes are confused among themselves does not matter."""
        return iter(())

    def findings(self, subjects: Subjects) -> list[Standing]:
        """Of the leading and the featured system, those whose flags are right more often than flags at random."""
        told_of = dict.fromkeys((subjects.leading, subjects.featured))
        return [each for each in told_of if self._flags_beat_random(subjects.ranked[each])]

    def _flags_beat_random(self, rows: Rows) -> bool:
        """Flags picked at random have the precision of flagging everything."""
        both = (rows, rows.assign(answer=_FOCUS))
        own, everything = (Paired(each, self.as_tested.estimate(PRECISION, self.sums(each))) for each in both)
        return paired(own, everything, PRECISION).verdict == "better"


def _is_focus(rows: Rows) -> Array:
    return np.asarray(rows["truth"].to_numpy() == _FOCUS)


def _has_units(rows: Rows) -> bool:
    return "unit" in rows and not is_blank(rows["unit"]).all()


def _allowing_for_zeros(formula: Callable[[Sums], Jackknife], sums_of: Callable[[Rows], Sums], sums: Sums) -> Jackknife:
    """A metric, with how far it would move if any one of the four outcomes were a little commoner.

    The jackknife sees no variation in an outcome that never occurred, though one such item can outweigh a hundred
    others. Wilson's interval lets a count of zero be as high as 3.84, so that many of the heaviest items are added.
    """
    found = formula(sums)
    if isinstance(sums, ManyTests):
        return found
    cells = sums_of(pd.concat([FOUR_OUTCOMES, sums.cases[list(CELL)]]))
    of_outcome, of_case = np.split(cells.units.of_row, [len(FOUR_OUTCOMES)])  # type: ignore[arg-type]
    counts = np.bincount(of_case, sums.weight * sums.units.copies[sums.unit], len(cells.cases))
    more, of_one = np.tile(counts, (len(FOUR_OUTCOMES), 1)), sums.weight / np.maximum(1, sums.count)
    for test, cell, is_real in zip(more, of_outcome, _is_focus(FOUR_OUTCOMES), strict=True):
        test[cell] += _NOT_QUITE_ZERO * of_one.max(where=_is_focus(sums.cases) == is_real, initial=0)
    moves = np.nan_to_num(formula(ManyTests.like(cells, more)).values - found.estimate)
    return replace(found, unseen=(max(0, -moves.min()), max(0, moves.max())))
