"""One class that is looked for, against the rest. It is the first of the run's classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze import areas
from reportgen.analyze.cells import CellTally
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.kinds.base import MistakeMasks
from reportgen.analyze.kinds.classes import ClassRules, Formula
from reportgen.model.categorical import Array
from reportgen.model.findings import Findings, Trivial
from reportgen.model.score import Interval, Score

_FOCUS, _FEWEST_IN_A_SLICE = 0, 10


class FocusRules(ClassRules):
    @property
    def usual_metric(self) -> str:
        return "f1" if self.settings.beta is None else "fbeta"

    @property
    def shown_metrics(self) -> list[str]:
        return list(dict.fromkeys(["precision", "recall", self.metric.name]))

    @property
    def slice_metrics(self) -> list[str]:
        """Not F1, which can hide opposite moves in these."""
        return ["recall", "precision"]

    def formulas(self) -> Mapping[str, Formula]:
        return self.formulas_for(self.run.rows)

    def formulas_for(self, rows: pd.DataFrame) -> Mapping[str, Formula]:
        formulas = {**super().formulas(), **_OF_THE_OUTCOMES}
        if (beta := self.settings.beta) is not None:
            formulas["fbeta"] = lambda tally: _f_score(tally, beta)
        if areas.has_scores(rows):
            is_ranked_by = self.settings.metric == "average_precision"
            formulas["roc_auc"] = lambda tally: areas.roc_auc(tally.rows, _FOCUS)
            formulas["average_precision"] = lambda tally: areas.average_precision(tally.rows, _FOCUS, is_ranked_by)
        return formulas

    def counted(self, tally: CellTally) -> Score:
        score = super().counted(tally)
        counts = score.counts_for(_FOCUS)
        cells = {"tp": counts.tp, "fp": counts.fp, "fn": counts.fn, "tn": counts.tn}
        return replace(score, values={**score.values, **cells}, counts=counts)

    def is_right(self, rows: pd.DataFrame) -> Array:
        """Only the focus class's question counts."""
        truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
        return np.asarray(((truth == _FOCUS) == (answer == _FOCUS)) & (answer < len(self.run.classes)))

    def trivial(self, score: Score) -> tuple[Trivial, ...]:
        assert score.counts
        two_sided = FocusRules(replace(self.run, classes=("focus", "other")), self.settings)
        real = [score.counts.real, score.counts.others]
        return Trivial("nothing", two_sided.always(1, real)), Trivial("everything", two_sided.always(_FOCUS, real))

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        counts = [score.counts for score in scores if score.counts]
        figures: dict[str, list[float]] = {
            "tp": [each.tp for each in counts],
            "fp": [each.fp for each in counts],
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

    def has_too_few(self, rows: pd.DataFrame) -> bool:
        return bool(rows["weight"][rows["truth"] == _FOCUS].sum() < _FEWEST_IN_A_SLICE)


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


_OF_THE_OUTCOMES: dict[str, Formula] = {
    "precision": lambda tally: tally.ratio(_real(tally) & _flagged(tally), _flagged(tally)),
    "recall": lambda tally: tally.ratio(_real(tally) & _flagged(tally), _real(tally)),
    "f1": lambda tally: _f_score(tally, 1),
    "specificity": lambda tally: tally.ratio(~_real(tally) & _passed(tally), ~_real(tally)),
    "false_alarm_rate": lambda tally: tally.ratio(~_real(tally) & _flagged(tally), ~_real(tally)),
}
