"""What a kind of result must tell the rest of `analyze`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import pandas as pd

from reportgen.analyze.intervals import interval
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.systems import SystemRows
from reportgen.errors import InputError, choices
from reportgen.model.categorical import Array
from reportgen.model.findings import Findings, Trivial
from reportgen.model.metrics import METRICS, Metric
from reportgen.model.runs import Run
from reportgen.model.score import Score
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

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        """What only this kind can find. `scores` are those of the ranking."""
        return Findings()

    def mistake_masks(self, rows: pd.DataFrame) -> MistakeMasks:
        return {"wrong": (~self.is_right(rows), None)}

    def duel_masks(self, first: pd.DataFrame, second: pd.DataFrame) -> dict[str, Array]:
        """Items worth showing on which the first two systems differ: `only_first` or `only_second` is right."""
        return {}

    def item_kinds(self, rows: pd.DataFrame) -> dict[str, Array | bool]:
        """The kinds of item on which two systems' agreement is counted apart."""
        return {"all": True}

    def has_too_few(self, rows: pd.DataFrame) -> bool:
        """Whether a slice with enough items is still too small to test."""
        return False

    @property
    def shown_metrics(self) -> list[str]:
        """The ranking metric, after those that lead up to it."""
        return [self.metric.name]

    @property
    def slice_metrics(self) -> list[str]:
        return [self.metric.name]

    @property
    def can_doubt_truth(self) -> bool:
        """Whether a mistake that every system makes casts doubt on the truth."""
        return True

    @cached_property
    def metric(self) -> Metric:
        """What the ranking is by."""
        name = self.settings.metric or self.usual_metric
        if name not in self.formulas():
            raise InputError(f"--metric: this run has no metric '{name}'. {choices(name, self.formulas(), 'metrics')}")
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
            if METRICS[name].always_bounded or name == self.settings.metric:
                intervals[name] = interval(found, METRICS[name])
        return replace(score, values=values, intervals=intervals)

    def formulas_for(self, rows: pd.DataFrame) -> Mapping[str, Callable[[Tally], Jackknife]]:
        """Those that these rows have the columns for."""
        return self.formulas()

    def score_system(self, own: SystemRows) -> Score:
        score = self.score(own.rows)
        return replace(score, values={**score.values, **own.extras})


Rules = KindRules[Any]
