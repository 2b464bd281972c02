"""One class that is looked for, against the rest. It is the first of the run's classes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.classes import (
    CELL,
    always,
    class_findings,
    class_statistics,
    classes_kind,
    commonest_first,
)
from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Formula, Kind, Rows, Subjects
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.stats import areas
from reportgen.analyze.stats.jackknife import Jackknife, Units, distinct, group_numbers, ratio_of_sums
from reportgen.analyze.stats.probabilities import Probabilities
from reportgen.analyze.stats.reweighted import AtBaseRate, ManyTests
from reportgen.analyze.stats.significance import Paired, paired
from reportgen.analyze.stats.sums import Statistics, Sums
from reportgen.analyze.stats.sweep import FOUR_OUTCOMES
from reportgen.model.answer import NothingToFind, Objection
from reportgen.model.categorical import Array, codes, is_blank
from reportgen.model.counts import Counts
from reportgen.model.findings import MistakeKind, NoWork, NoWorkScore
from reportgen.model.kinds.focus import FocusFindings
from reportgen.model.metrics import METRICS
from reportgen.model.ranking import Standing
from reportgen.model.runs import Run
from reportgen.model.score import Interval, Score
from reportgen.options.settings import AnalysisOptions

_FOCUS, _NOT_QUITE_ZERO = 0, 1.96**2


def focus_kind(run: Run, settings: AnalysisOptions) -> Kind:
    classes = classes_kind(run, settings)
    counting = _counting(classes.counting, len(run.classes), settings)
    probabilities = Probabilities(run.classes, True, settings.flag_below)
    if settings.base_rate or run.scoring.weighted:
        counting = _in_real_use(counting, probabilities, settings)

    def objection(score: Score) -> Objection | None:
        return classes.no_work.objection(score) if score.focus_counts.real else NothingToFind(score.count("fp"))

    def no_work_scores(score: Score) -> tuple[NoWorkScore, ...]:
        """Doing no work answers only whether an item is of the focus class, so the other classes are one."""
        two_classes = focus_kind(replace(run, classes=("focus", "other")), settings).counting
        sizes = [score.focus_counts.real, score.focus_counts.others]
        return (
            NoWorkScore("nothing", score_rows(always(1, sizes), two_classes, settings.metric)),
            NoWorkScore("everything", score_rows(always(_FOCUS, sizes), two_classes, settings.metric)),
        )

    return Kind(
        run,
        run.classes,
        counting,
        Blanks(classes.blanks.unanswered, partial(_blanks_as_mistakes, run)),
        DoingNoWork(partial(_no_work, run, probabilities), no_work_scores, objection),
        replace(
            classes.items,
            mistakes_in=lambda rows: 1 * ~_is_right(run, rows),
            mistakes=_mistakes,
            matrix_classes=run.classes if len(run.classes) > 2 else (),
        ),
        lambda subjects: (_findings(subjects, no_work_scores(subjects.featured.score), counting, settings), ()),
    )


def _statistics(classes: int, rows: Rows) -> Statistics:
    answer = rows["answer"].to_numpy()
    real, flagged = _is_focus(rows), answer == _FOCUS
    return class_statistics(classes, rows).including(
        real=real,
        flagged=flagged,
        caught=real & flagged,
        others=~real,
        false_alarms=~real & flagged,
        passed=~real & ~flagged & (answer < classes),
    )


def _counting(of_classes: Counting, classes: int, settings: AnalysisOptions) -> Counting:
    def formulas(rows: Rows) -> Mapping[str, Formula]:
        found = {**of_classes.formulas(rows), **_OF_THE_OUTCOMES}
        if settings.beta is not None:
            found["fbeta"] = partial(_f_score, beta=settings.beta)
        if settings.miss_cost is not None:
            found["mistake_cost"] = partial(_mistake_cost, miss_cost=settings.miss_cost)
        if areas.has_scores(rows):
            found["roc_auc"] = lambda sums: areas.roc_auc(sums.rows, _FOCUS)
            found["average_precision"] = partial(_average_precision, settings, None)
        if "unit" in rows and not is_blank(rows["unit"]).all():
            found["share_with_false_alarm"] = lambda sums: _share_with_false_alarm(sums.rows)
        return found

    def counts(sums: Sums) -> Score:
        score = of_classes.counts(sums)
        found = score.counts_for(_FOCUS)
        cells = {"tp": found.tp, "fp": found.fp, "fn": found.fn, "tn": found.tn}
        return replace(score, values={**score.values, **cells, **_per_unit(sums.rows)}, counts=found)

    return Counting(
        partial(Sums.of, statistics=partial(_statistics, classes), alike=CELL),
        formulas,
        counts,
        _usual_metric(settings),
        rates={"recall": _is_focus, "false_alarm_rate": lambda rows: ~_is_focus(rows)},
        watched=("recall", "precision", "share_with_false_alarm"),
        shown_before=("precision", "recall"),
        of_class=of_classes.of_class,
        share=lambda sums: sums.ratio(sums.real, sums.items),
    )


def _in_real_use(on_test: Counting, probabilities: Probabilities, settings: AnalysisOptions) -> Counting:
    """The counting with each metric under the weights and the base rate. Figures per unit stay the test's."""
    base_rate = settings.base_rate

    def weighted(name: str, formula: Formula) -> Formula:
        metric = METRICS[name]
        if name == "log_loss":
            return lambda sums: probabilities.log_loss(sums.rows, base_rate)
        if name == "average_precision":
            return partial(_average_precision, settings, base_rate)
        if metric.rests_on != "answers" or not metric.moves_with_share:
            return formula
        at_rate: Formula = (lambda sums: formula(AtBaseRate.like(sums, base_rate))) if base_rate else formula
        return partial(_allowing_for_zeros, at_rate, on_test.tally)

    def of_class(name: str, label: str) -> Formula | None:
        formula = on_test.of_class(name, label)
        return formula and weighted(name, formula)

    def in_real_use(score: Score, sums: Sums) -> Score:
        outcomes = (sums.caught, sums.false_alarms, sums.real - sums.caught, sums.passed)
        blanks = sums.others - sums.false_alarms - sums.passed
        tp, fp, fn, tn, unanswered = (round(1e9 * each[0] / (sums.items[0] or 1)) for each in (*outcomes, blanks))
        values = {**score.values, "base_rate": base_rate} if base_rate else score.values
        return replace(
            score, values=values, weighted=Counts(tp, fp, fn, tn, 0, unanswered) if sums.is_weighted else None
        )

    return replace(
        on_test,
        formulas=lambda rows: {name: weighted(name, each) for name, each in on_test.formulas(rows).items()},
        of_class=of_class,
        on_test=on_test,
        in_real_use=in_real_use,
        share=None if base_rate else on_test.share,  # a base rate makes it the same for every test
    )


def _allowing_for_zeros(formula: Formula, tally: Callable[[Rows], Sums], sums: Sums) -> Jackknife:
    """A metric, with how far it would move if any one of the four outcomes were a little commoner.

    The jackknife sees no variation in an outcome that never occurred, though one such item can outweigh a hundred
    others. Wilson's interval lets a count of zero be as high as 3.84, so that many of the heaviest items are added.
    """
    found = formula(sums)
    if isinstance(sums, ManyTests):
        return found
    cells = tally(pd.concat([FOUR_OUTCOMES, sums.cases[list(CELL)]]))
    of_outcome, of_case = np.split(cells.units.of_row, [len(FOUR_OUTCOMES)])  # type: ignore[arg-type]
    counts = np.bincount(of_case, sums.weight * sums.units.copies[sums.unit], len(cells.cases))
    more, of_one = np.tile(counts, (len(FOUR_OUTCOMES), 1)), sums.weight / np.maximum(1, sums.count)
    for test, cell, is_real in zip(more, of_outcome, _is_focus(FOUR_OUTCOMES), strict=True):
        test[cell] += _NOT_QUITE_ZERO * of_one.max(where=_is_focus(sums.cases) == is_real, initial=0)
    moves = np.nan_to_num(formula(ManyTests.like(cells, more)).values - found.estimate)
    return replace(found, unseen=(max(0, -moves.min()), max(0, moves.max())))


def _average_precision(settings: AnalysisOptions, base_rate: float | None, sums: Sums) -> Jackknife:
    return areas.average_precision(sums.rows, _FOCUS, settings.metric == "average_precision", base_rate)


def _usual_metric(settings: AnalysisOptions) -> str:
    if settings.miss_cost is not None:
        return "mistake_cost"
    return "f1" if settings.beta is None else "fbeta"


def _is_focus(rows: Rows) -> Array:
    return np.asarray(rows["truth"].to_numpy() == _FOCUS)


def _is_right(run: Run, rows: Rows) -> Array:
    """Whether each row answers rightly the one question of whether it is of the focus class."""
    answer = rows["answer"].to_numpy()
    return np.asarray((_is_focus(rows) == (answer == _FOCUS)) & (answer < len(run.classes)))


def _mistakes(rows: Rows) -> dict[MistakeKind, tuple[Array, Array]]:
    real, flagged = _is_focus(rows), rows["answer"].to_numpy() == _FOCUS
    return {"false_alarm": (~real & flagged, ~real), "missed": (real & ~flagged, real)}


def _no_work(run: Run, probabilities: Probabilities, rows: Rows) -> dict[NoWork, Rows]:
    other = next(number for number in (*commonest_first(run, rows), 1) if number != _FOCUS)
    rows = probabilities.knowing_nothing(rows)
    return {"everything": rows.assign(answer=_FOCUS), "nothing": rows.assign(answer=other)}


def _blanks_as_mistakes(run: Run, rows: Rows) -> Rows:
    """The rows with a false alarm for each blank on an other item. A blank on a focus item is a miss already."""
    blank_other = (rows["answer"] == len(run.classes)) & ~_is_focus(rows)
    if "model_score" in rows:
        rows = rows.assign(model_score=rows["model_score"].mask(blank_other, rows["model_score"].max()))
    return rows.assign(answer=np.where(blank_other, _FOCUS, rows["answer"]))


def _findings(
    subjects: Subjects, no_work: tuple[NoWorkScore, ...], counting: Counting, settings: AnalysisOptions
) -> FocusFindings:
    opposite_f1 = [each.score.focus_counts.mirrored.f1 or 0 for each in subjects.contenders]
    told_of = dict.fromkeys((subjects.leading, subjects.featured))
    beat_random = [each for each in told_of if _flags_beat_random(subjects.ranked[each], counting)]
    return FocusFindings(
        **vars(class_findings(subjects, no_work)),
        opposite_f1=Interval(min(opposite_f1), max(opposite_f1)),
        first_on_test=_first_on_test(subjects, settings.metric or counting.usual_metric),
        beat_random=beat_random,
        low_because_rare=[each for each in beat_random if each.score.focus_counts.looks_low],
    )


def _first_on_test(subjects: Subjects, metric: str) -> Standing | None:
    def merit(standing: Standing) -> float:
        return METRICS[metric].merit(standing.score.as_tested.values.get(metric))

    in_running = [each for each in subjects.contenders if not each.out_by_targets]
    first = max(in_running, key=merit)
    return None if first is in_running[0] else first


def _flags_beat_random(rows: Rows, counting: Counting) -> bool:
    """Whether precision is above that of flagging everything, which is what flags picked at random would get."""
    precision = _OF_THE_OUTCOMES["precision"]
    own, everything = (Paired(each, precision(counting.tally(each))) for each in (rows, rows.assign(answer=_FOCUS)))
    return paired(own, everything, METRICS["precision"]).verdict == "better"


def _f_score(sums: Sums, beta: float) -> Jackknife:
    """F-beta, scaled so that a catch weighs 2 for any beta, as it does in F1."""
    miss_weight = 2 * beta**2 / (1 + beta**2)
    return sums.ratio(2 * sums.caught, miss_weight * sums.real + (2 - miss_weight) * sums.flagged)


def _mistake_cost(sums: Sums, miss_cost: float) -> Jackknife:
    """The cost of the mistakes per item, in false alarms. An unanswered other item counts as one."""
    return sums.ratio(miss_cost * (sums.real - sums.caught) + (sums.others - sums.passed), sums.items)


def _per_unit(rows: pd.DataFrame) -> dict[str, int]:
    """How many of the sentences or calls that a user meets have a false alarm in them."""
    if "unit" not in rows or is_blank(rows["unit"]).all():
        return {}
    found = _share_with_false_alarm(rows)
    return {"units": round(found.denominator), "units_with_false_alarm": round(found.estimate * found.denominator)}


def _share_with_false_alarm(rows: pd.DataFrame) -> Jackknife:
    """Groups are left out in turn if each sentence or call lies within one, and otherwise the sentences themselves."""
    named, group = ~is_blank(rows["unit"]), group_numbers(rows)
    _, unit = distinct(codes(rows["unit"])[named])
    has_alarm = np.bincount(unit, _mistakes(rows)["false_alarm"][0][named]) > 0
    owner = np.arange(len(has_alarm))
    if group is not None:
        group_of_unit = np.zeros(len(has_alarm), np.int64)
        group_of_unit[unit] = group[named]
        if np.array_equal(group_of_unit[unit], group[named]):
            owner = group_of_unit
    every = np.bincount(owner).astype(float)
    return ratio_of_sums(Units(np.ones(len(every), np.int64), True), np.bincount(owner, has_alarm), every)


_OF_THE_OUTCOMES: dict[str, Formula] = {
    "precision": lambda sums: sums.ratio(sums.caught, sums.flagged),
    "recall": lambda sums: sums.ratio(sums.caught, sums.real),
    "f1": lambda sums: _f_score(sums, 1),
    "specificity": lambda sums: sums.ratio(sums.passed, sums.others),
    "false_alarm_rate": lambda sums: sums.ratio(sums.false_alarms, sums.others),
}
