"""One class that is looked for, against the rest. It is the first of the run's classes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.classes import always, class_findings, classes_kind, commonest_first
from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Formula, Kind, Rows, Subjects
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.stats import areas
from reportgen.analyze.stats.cells import CellTally
from reportgen.analyze.stats.jackknife import Jackknife
from reportgen.analyze.stats.significance import Paired, outcome, paired
from reportgen.model.answer import NothingToFind, Objection
from reportgen.model.categorical import Array, codes, is_blank
from reportgen.model.findings import MistakeKind, NoWork, NoWorkScore
from reportgen.model.kinds.focus import FocusFindings
from reportgen.model.runs import Run
from reportgen.model.score import Interval, Score
from reportgen.options.settings import AnalysisOptions

_FOCUS = 0


def focus_kind(run: Run, settings: AnalysisOptions) -> Kind:
    classes = classes_kind(run, settings)
    counting = _counting(classes.counting, settings)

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
        Blanks(partial(_unanswered, run), partial(_blanks_as_mistakes, run)),
        DoingNoWork(partial(_no_work, run), no_work_scores, objection),
        replace(
            classes.items,
            is_right=partial(_is_right, run),
            mistakes=_mistakes,
            sorts=lambda rows: {"focus": _is_focus(rows), "other": ~_is_focus(rows)},
        ),
        lambda subjects: (_findings(subjects, no_work_scores(subjects.featured.score), counting), ()),
    )


def _counting(of_classes: Counting, settings: AnalysisOptions) -> Counting:
    def formulas(rows: Rows) -> Mapping[str, Formula]:
        found = {**of_classes.formulas(rows), **_OF_THE_OUTCOMES}
        if settings.beta is not None:
            found["fbeta"] = partial(_f_score, beta=settings.beta)
        if settings.miss_cost is not None:
            found["mistake_cost"] = partial(_mistake_cost, miss_cost=settings.miss_cost)
        if areas.has_scores(rows):
            is_ranked_by = settings.metric == "average_precision"
            found["roc_auc"] = lambda tally: areas.roc_auc(tally.rows, _FOCUS)
            found["average_precision"] = lambda tally: areas.average_precision(tally.rows, _FOCUS, is_ranked_by)
        return found

    def counts(tally: CellTally) -> Score:
        score = of_classes.counts(tally)
        found = score.counts_for(_FOCUS)
        cells = {"tp": found.tp, "fp": found.fp, "fn": found.fn, "tn": found.tn}
        return replace(score, values={**score.values, **cells, **_per_unit(tally.rows)}, counts=found)

    return Counting(
        of_classes.tally,
        formulas,
        counts,
        _usual_metric(settings),
        rates={"recall": _is_focus, "false_alarm_rate": lambda rows: ~_is_focus(rows)},
        lead_up=("precision", "recall"),
        share=lambda tally: tally.ratio(_real(tally)),
    )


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


def _no_work(run: Run, rows: Rows) -> dict[NoWork, Rows]:
    other = next(number for number in (*commonest_first(run, rows), 1) if number != _FOCUS)
    if "model_score" in rows:
        rows = rows.assign(model_score=0.0)
    return {"everything": rows.assign(answer=_FOCUS), "nothing": rows.assign(answer=other)}


def _unanswered(run: Run, rows: Rows) -> Rows:
    """The same items with no answer, and without the scores that another system gave them."""
    return rows.assign(answer=len(run.classes)).drop(columns="model_score", errors="ignore")


def _blanks_as_mistakes(run: Run, rows: Rows) -> Rows:
    """The rows with a false alarm for each blank on an other item. A blank on a focus item is a miss already."""
    blank_other = (rows["answer"] == len(run.classes)) & ~_is_focus(rows)
    return rows.assign(answer=np.where(blank_other, _FOCUS, rows["answer"]))


def _findings(subjects: Subjects, no_work: tuple[NoWorkScore, ...], counting: Counting) -> FocusFindings:
    opposite_f1 = [each.score.focus_counts.mirrored.f1 or 0 for each in subjects.contenders]
    told_of = dict.fromkeys((subjects.leading, subjects.featured))
    beat_random = [each for each in told_of if _flags_beat_random(subjects.ranked[each], counting)]
    return FocusFindings(
        **vars(class_findings(subjects, no_work)),
        opposite_f1=Interval(min(opposite_f1), max(opposite_f1)),
        beat_random=beat_random,
        low_because_rare=[each for each in beat_random if each.score.focus_counts.looks_low],
    )


def _flags_beat_random(rows: Rows, counting: Counting) -> bool:
    """Whether precision is above that of flagging everything, which is what flags picked at random would get."""
    precision = _OF_THE_OUTCOMES["precision"]
    own, everything = (Paired(each, precision(counting.tally(each))) for each in (rows, rows.assign(answer=_FOCUS)))
    return outcome(paired(own, everything), 1) == "better"


def _real(tally: CellTally) -> Array:
    return np.asarray(tally.truth == _FOCUS)


def _flagged(tally: CellTally) -> Array:
    return np.asarray(tally.answer == _FOCUS)


def _passed(tally: CellTally) -> Array:
    """The cells that were answered, and not flagged."""
    return np.asarray(~_flagged(tally) & (tally.answer < tally.side - 1))


def _f_score(tally: CellTally, beta: float) -> Jackknife:
    """F-beta, scaled so that a catch weighs 2 for any beta, as it does in F1."""
    miss_weight = 2 * beta**2 / (1 + beta**2)
    real, flagged = _real(tally), _flagged(tally)
    return tally.ratio(2.0 * (real & flagged), miss_weight * real + (2 - miss_weight) * flagged)


def _mistake_cost(tally: CellTally, miss_cost: float) -> Jackknife:
    """The cost of the mistakes per item, in false alarms. An unanswered other item counts as one."""
    return tally.ratio(miss_cost * (_real(tally) & ~_flagged(tally)) + (~_real(tally) & ~_passed(tally)))


def _per_unit(rows: pd.DataFrame) -> dict[str, int]:
    """How many of the sentences or calls that a user meets have a false alarm in them."""
    if "unit" not in rows:
        return {}
    named = ~is_blank(rows["unit"])
    alarms = (rows["truth"].to_numpy() != _FOCUS) & (rows["answer"].to_numpy() == _FOCUS)
    every, affected = (
        int(np.count_nonzero(np.bincount(codes(rows["unit"])[mask]))) for mask in (named, named & alarms)
    )
    return {"units": every, "units_with_false_alarm": affected} if every else {}


_OF_THE_OUTCOMES: dict[str, Formula] = {
    "precision": lambda tally: tally.ratio(_real(tally) & _flagged(tally), _flagged(tally)),
    "recall": lambda tally: tally.ratio(_real(tally) & _flagged(tally), _real(tally)),
    "f1": lambda tally: _f_score(tally, 1),
    "specificity": lambda tally: tally.ratio(~_real(tally) & _passed(tally), ~_real(tally)),
    "false_alarm_rate": lambda tally: tally.ratio(~_real(tally) & _flagged(tally), ~_real(tally)),
}
