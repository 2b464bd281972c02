"""What a kind of result must tell the rest of `analyze`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd

from reportgen.analyze.intervals import interval
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.systems import SystemRows
from reportgen.errors import refusal, suggestion
from reportgen.model.categorical import Array
from reportgen.model.findings import Findings, Trivial
from reportgen.model.metrics import METRICS, Metric
from reportgen.model.runs import Run
from reportgen.model.score import Interval, Score
from reportgen.model.verdict import Objection
from reportgen.options.settings import AnalysisOptions

Tally = TypeVar("Tally")
# The rows of one kind of mistake, and the rows in which it could have been made.
MistakeMasks = dict[str, tuple[Array, Array | None]]


class KindRules(ABC, Generic[Tally]):
    """How one run's rows are counted. The same calculation serves a system, a slice and a recorded run."""

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        self.run, self.settings = run, settings

    @property
    @abstractmethod
    def usual_metric(self) -> str:
        """What the ranking is by without --metric."""

    @abstractmethod
    def tally(self, rows: pd.DataFrame) -> Tally:
        """The rows, summed as the formulas need them."""

    @abstractmethod
    def formulas(self) -> Mapping[str, Callable[[Tally], Jackknife]]:
        """The metrics that this kind has."""

    @abstractmethod
    def counted(self, tally: Tally) -> Score:
        """A score that has its counts, and as yet no metric."""

    @abstractmethod
    def is_right(self, rows: pd.DataFrame) -> Array: ...

    def trivial(self, score: Score) -> tuple[Trivial, ...]:
        """What doing no work would score on the items of this score."""
        return ()

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        """The same items, as each way of doing no work would answer them."""
        return {}

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        """Those on which a system must beat doing no work."""
        return [self.metric.name]

    def cannot_show_use(self, score: Score) -> Objection | None:
        """Where the items, or the answers, settle that check without a test."""
        return None

    def mix(self, rows: pd.DataFrame, metric: str) -> Jackknife | None:
        """The share of the items that must be alike for this metric to be compared between two tests."""
        return None

    def as_unanswered(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The same items, with no answer."""
        return rows.assign(answer=len(self.run.classes))

    def leaves_out_blanks(self, metric: str) -> bool:
        """Whether that metric is of the answered items alone."""
        return False

    def blanks_as_mistakes(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Where a blank can cost less than a wrong answer, a wrong answer in its place."""
        return rows

    def chances(self, rows: pd.DataFrame, rate: str) -> Array:
        """The rows in a rate's denominator."""
        return np.ones(len(rows), bool)

    def merit(self, value: float | None) -> float:
        """A value of the ranking metric, turned so that higher is better."""
        return -math.inf if value is None else value * self.metric.direction

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        """What only this kind can find. `scores` are those of the ranking."""
        return Findings()

    def mistake_masks(self, rows: pd.DataFrame) -> MistakeMasks:
        return {"wrong": (~self.is_right(rows), None)}

    def tries(self, own: SystemRows) -> dict[str, pd.DataFrame]:
        """For each kind of mistake, the rows in which it could be made, with their `mistakes` and `chances`."""
        return {
            kind: own.rows.assign(mistakes=made.astype(int), chances=1)[slice(None) if possible is None else possible]
            for kind, (made, possible) in self.mistake_masks(own.rows).items()
        }

    def word_tries(self, own: SystemRows, tries: pd.DataFrame) -> pd.DataFrame | None:
        """The same, with a row per `word`."""
        return tries if "word" in tries else None

    def duel_masks(self, first: pd.DataFrame, second: pd.DataFrame) -> dict[str, Array]:
        """Items worth showing on which the first two systems differ: `only_first` or `only_second` is right."""
        return {}

    def item_kinds(self, rows: pd.DataFrame) -> dict[str, Array | bool]:
        """The kinds of item on which two systems' agreement is counted apart."""
        return {"all": True}

    @property
    def classes(self) -> tuple[str, ...]:
        """Those of a score."""
        return self.run.classes

    @property
    def corrections_offered(self) -> tuple[str, ...]:
        """The list to pick a corrected truth from."""
        return self.run.classes

    @property
    def shown_metrics(self) -> list[str]:
        """The ranking metric, after those that lead up to it."""
        return [self.metric.name]

    @property
    def rates(self) -> list[str]:
        """The metrics that do not move with the mix of items, on which slices are tested."""
        return ["accuracy"]

    @property
    def can_doubt_truth(self) -> bool:
        """Whether a mistake that every system makes casts doubt on the truth."""
        return True

    @cached_property
    def metric(self) -> Metric:
        """What the ranking is by."""
        name = self.settings.metric or self.usual_metric
        known = [each for each in self.formulas() if METRICS[each].has_direction]
        if name not in known:
            raise refusal("analysis.unknown_metric", name=name, suggestion=suggestion(name, known))
        return METRICS[name]

    def jackknife(self, rows: pd.DataFrame, metric: str = "") -> Jackknife:
        """Of the ranking metric, unless another is named. One that this kind lacks raises KeyError."""
        return self.formulas()[metric or self.metric.name](self.tally(rows))

    def score(self, rows: pd.DataFrame) -> Score:
        tally = self.tally(rows)
        score = self.counted(tally)
        values, intervals = dict(score.values), {}
        for name, formula in self.formulas_for(rows).items():
            found = formula(tally)
            values[name] = found.value
            if METRICS[name].always_bounded or name == (self.settings.metric or self.usual_metric):
                intervals[name] = interval(found, METRICS[name])
        return replace(score, values=values, intervals=intervals)

    def formulas_for(self, rows: pd.DataFrame) -> Mapping[str, Callable[[Tally], Jackknife]]:
        """Those that these rows have the columns for."""
        return self.formulas()

    def score_system(self, own: SystemRows) -> Score:
        score = self.score(own.rows)
        score = replace(score, values={**score.values, **own.extras})
        if "repeat" not in own.rows:
            return score
        repeats = [self.jackknife(rows).value for _, rows in own.rows.groupby(own.repeats)]
        known = [value for value in repeats if value is not None]
        spreads = {self.metric.name: Interval(min(known), max(known))} if known else {}
        return replace(score, values={**score.values, "repeats": len(repeats)}, spreads=spreads)


Rules = KindRules[Any]
