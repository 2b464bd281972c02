"""One class that is looked for, against the rest. It is the first of the run's classes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze import areas
from reportgen.analyze.cells import CellTally
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.kinds.base import MistakeMasks
from reportgen.analyze.kinds.classes import ClassRules, Formula
from reportgen.model.categorical import Array, codes, is_blank
from reportgen.model.findings import Findings, Trivial
from reportgen.model.score import Interval, Score
from reportgen.model.verdict import Objection

_FOCUS = 0
_WHATEVER_THE_MIX = ("recall", "specificity", "false_alarm_rate", "roc_auc")


class FocusRules(ClassRules):
    @property
    def usual_metric(self) -> str:
        if self.settings.miss_cost is not None:
            return "mistake_cost"
        return "f1" if self.settings.beta is None else "fbeta"

    @property
    def shown_metrics(self) -> list[str]:
        return list(dict.fromkeys(["precision", "recall", self.metric.name]))

    @property
    def rates(self) -> list[str]:
        return ["recall", "false_alarm_rate"]

    def formulas(self) -> Mapping[str, Formula]:
        return self.formulas_for(self.run.rows)

    def formulas_for(self, rows: pd.DataFrame) -> Mapping[str, Formula]:
        formulas = {**super().formulas(), **_OF_THE_OUTCOMES}
        if (beta := self.settings.beta) is not None:
            formulas["fbeta"] = lambda tally: _f_score(tally, beta)
        if (miss_cost := self.settings.miss_cost) is not None:
            formulas["mistake_cost"] = lambda tally: _mistake_cost(tally, miss_cost)
        if areas.has_scores(rows):
            is_ranked_by = self.settings.metric == "average_precision"
            formulas["roc_auc"] = lambda tally: areas.roc_auc(tally.rows, _FOCUS)
            formulas["average_precision"] = lambda tally: areas.average_precision(tally.rows, _FOCUS, is_ranked_by)
        return formulas

    def counted(self, tally: CellTally) -> Score:
        score = super().counted(tally)
        counts = score.counts_for(_FOCUS)
        cells = {"tp": counts.tp, "fp": counts.fp, "fn": counts.fn, "tn": counts.tn}
        return replace(score, values={**score.values, **cells, **_per_unit(tally.rows)}, counts=counts)

    def is_right(self, rows: pd.DataFrame) -> Array:
        """Only the focus class's question counts."""
        truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
        return np.asarray(((truth == _FOCUS) == (answer == _FOCUS)) & (answer < len(self.run.classes)))

    def trivial(self, score: Score) -> tuple[Trivial, ...]:
        assert score.counts
        two_sided = FocusRules(replace(self.run, classes=("focus", "other")), self.settings)
        real = [score.counts.real, score.counts.others]
        return Trivial("nothing", two_sided.always(1, real)), Trivial("everything", two_sided.always(_FOCUS, real))

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        other = next(number for number in (*self._by_size(rows), 1) if number != _FOCUS)
        level = {"model_score": 0.0} if "model_score" in rows else {}
        return {"everything": rows.assign(answer=_FOCUS, **level), "nothing": rows.assign(answer=other, **level)}

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        """Flagging everything, or nothing, is perfect on a single rate."""
        if self.metric.name in ("recall", "specificity", "false_alarm_rate"):
            return ["f1"]
        return super().floor_metrics(rows)

    def cannot_show_use(self, score: Score) -> Objection | None:
        return super().cannot_show_use(score) if score.classes[_FOCUS].real else Objection("nothing_to_find")

    def mix(self, rows: pd.DataFrame, metric: str) -> Jackknife | None:
        if metric in _WHATEVER_THE_MIX:
            return None
        tally = self.tally(rows)
        return tally.ratio(_real(tally))

    def blanks_as_mistakes(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A blank on a focus item is already a miss. On any other it becomes a false alarm."""
        blank_other = (rows["answer"] == len(self.run.classes)) & (rows["truth"] != _FOCUS)
        return rows.assign(answer=np.where(blank_other, _FOCUS, rows["answer"]))

    def as_unanswered(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Another system's scores must not stand in for those that this one lacks."""
        return super().as_unanswered(rows).drop(columns="model_score", errors="ignore")

    def chances(self, rows: pd.DataFrame, rate: str) -> Array:
        return np.asarray((rows["truth"].to_numpy() == _FOCUS) == (rate == "recall"))

    def merit(self, value: float | None) -> float:
        """An F-score is undefined only where there was nothing to find and nothing was flagged: no mistake at all."""
        return math.inf if value is None and self.metric.interval == "f_score" else super().merit(value)

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        counts = [each for i in contenders if (each := scores[i].counts)]
        figures: dict[str, list[float]] = {
            "tp": [each.tp for each in counts],
            "fp": [each.fp for each in counts],
            "units_with_false_alarm": [scores[i].count("units_with_false_alarm") for i in contenders],
            "opposite_f1": [each.mirrored.f1 or 0 for each in counts],
        }
        ranges = {name: Interval(min(values), max(values)) for name, values in figures.items()}
        return replace(super().findings(scores, featured, contenders), ranges=ranges)

    def mistake_masks(self, rows: pd.DataFrame) -> MistakeMasks:
        real, flagged = rows["truth"].to_numpy() == _FOCUS, rows["answer"].to_numpy() == _FOCUS
        return {"false_alarm": (~real & flagged, ~real), "missed": (real & ~flagged, real)}

    def item_kinds(self, rows: pd.DataFrame) -> dict[str, Array | bool]:
        real = rows["truth"].to_numpy() == _FOCUS
        return {"focus": real, "other": ~real}


def _real(tally: CellTally) -> Array:
    return np.asarray(tally.truth == _FOCUS)


def _flagged(tally: CellTally) -> Array:
    return np.asarray(tally.answer == _FOCUS)


def _passed(tally: CellTally) -> Array:
    """Answered, and not flagged."""
    return np.asarray(~_flagged(tally) & (tally.answer < tally.side - 1))


def _f_score(tally: CellTally, beta: float) -> Jackknife:
    """Scaled so that a catch weighs 2 for any beta, as it does in F1."""
    miss_weight = 2 * beta**2 / (1 + beta**2)
    real, flagged = _real(tally), _flagged(tally)
    return tally.ratio(2.0 * (real & flagged), miss_weight * real + (2 - miss_weight) * flagged)


def _mistake_cost(tally: CellTally, miss_cost: float) -> Jackknife:
    """Per item, in false alarms. An unanswered other item counts as one."""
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
