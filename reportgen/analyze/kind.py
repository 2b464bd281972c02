"""What a kind of result tells the rest of `analyze`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, NoWork, NoWorkScore, Pattern, Step
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.jackknife import Jackknife
from reportgen.stats.probabilities import without_probabilities
from reportgen.stats.sums import Statistics, Sums

Rows: TypeAlias = pd.DataFrame
Mistakes = Mapping[str, tuple[Array, Array]]  # by name: how many each row holds, and its chances to make one


def every_row(rows: Rows) -> Array:
    return np.ones(len(rows), bool)


@dataclass(frozen=True)
class ItemTable:
    """One system's items in words, for the examples, items.html and review.xlsx alike. Each has a value per row."""

    truth: Any  # None where there is none
    answer: Any  # "" for unanswered
    listed: Mapping[str, Any] = field(default_factory=dict)  # the columns of items.html; see model/item_list.py
    number: Array | None = None  # the answer, where a spreadsheet should have it as a number


@dataclass(frozen=True)
class Subjects:
    """The systems that a kind's own findings are about."""

    ranked: Mapping[Standing, Rows]
    leading: Standing
    featured: Standing


class Kind(ABC):
    """A run, as its kind of result counts it. The same counting serves a system, a slice and a recorded run.

    The defaults read the common columns `truth` and `answer`, which index the run's classes.
    """

    pages: str  # where its `KindPages` is, which only a report needs to import
    usual_metric: Metric  # what the ranking is by without --metric
    rates: Sequence[Metric] = ()  # those that do not move with the mix of items. Slices are tested on them.
    watched: Sequence[Metric] = ()  # those in which a loss is worth telling
    shown_before: Sequence[Metric] = ()  # those that lead up to the ranking metric
    alike: Sequence[str] = ()  # if the statistics read only these columns, like rows are merged first
    has_degrees = False  # no item is simply right or wrong, and `mistakes_in` is how far it is from the best
    can_doubt_truth = False  # a mistake that every system makes casts doubt on the truth
    compares_items = False  # the pages show the items on which each of two systems is better
    is_a_coin_toss = False  # guessing is right half of the time
    truth_column = "truth"  # its title in review.xlsx; empty for none
    corrections: tuple[str, ...] | None = None  # the truths to pick from; empty for free text, None for no correcting
    matrix_classes: tuple[str, ...] = ()  # of the matrix in items.html, if it needs one

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        self.run, self.settings = run, settings
        self.classes = run.classes  # the names of a score's classes

    # Counting

    @abstractmethod
    def statistics(self, rows: Rows) -> Statistics:
        """What each row adds to each sum."""

    @abstractmethod
    def metrics(self, rows: Rows) -> Sequence[Metric]:
        """Those that these rows have the columns for."""

    def sums(self, rows: Rows) -> Sums:
        return Sums.of(rows, self.statistics, self.alike)

    def estimate(self, metric: Metric, sums: Sums) -> Jackknife:
        assert metric.of
        return metric.of(sums)

    def counts(self, sums: Sums) -> Score:
        """A score with the counts, and as yet no metric."""
        return Score({"n": round(sums.items[0])}, {}, sums.units.groups)

    def of_a_system(self, own: SystemRows) -> Score | None:
        """More figures, from another table of the system."""
        return None

    def in_denominator(self, rate: Metric, rows: Rows) -> Array:
        return every_row(rows)

    @property
    def target_classes(self) -> Sequence[str]:
        """The classes on whose recall or precision a target can be set."""
        return self.classes

    @property
    def as_tested(self) -> "Kind":
        """The same kind without a base rate."""
        return self

    def in_real_use(self, on_test: Score, sums: Sums) -> Score:
        """The test's counts, with what weights and a base rate add to them."""
        return on_test

    # Blanks, and doing no work

    def unanswered(self, rows: Rows) -> Rows:
        """The same items with no answer."""
        return without_probabilities(rows).assign(answer=len(self.run.classes))

    def as_mistakes(self, rows: Rows) -> Rows:
        """The rows with a wrong answer for each blank that could cost less."""
        return rows

    def blanks(self, rows: Rows, metric: Metric) -> int:
        return self.counts(self.sums(rows)).count("unanswered")

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        """The same items, answered in each way that ignores them. A system must beat the best."""
        return {}

    def no_work_scores(self, score: Score) -> tuple[NoWorkScore, ...]:
        """What doing no work gets on the items of this score, for the lesson."""
        return ()

    def objection(self, score: Score) -> Objection | None:
        """Why a system cannot be recommended, where that is settled without a test."""
        return None

    # Single items

    def mistakes_in(self, rows: Rows) -> Array:
        """How many each row holds, of any kind."""
        return np.asarray(1 * (rows["truth"].to_numpy() != rows["answer"].to_numpy()))

    def is_right(self, rows: Rows) -> Array:
        return np.asarray(self.mistakes_in(rows) == 0)

    def mistakes(self, rows: Rows) -> Mistakes:
        return {"wrong": (~self.is_right(rows), every_row(rows))}

    def fixed_and_broke(self, now: Rows, before: Rows) -> tuple[Array, Array]:
        """Which of the same items got better, and which got worse."""
        own, other = (self.mistakes_in(rows) if self.has_degrees else ~self.is_right(rows) for rows in (now, before))
        return np.less(own, other), np.greater(own, other)

    def describe(self, own: SystemRows) -> ItemTable:
        names = np.array([*self.run.classes, ""], object)
        truth, answer = (names[own.rows[side].to_numpy()] for side in ("truth", "answer"))
        return ItemTable(truth, answer, {"truth": truth, "answer": answer})

    @property
    def labels_in_set(self) -> Mapping[str, Sequence[str]]:
        """Where each of the run's classes is a set of labels, those of each."""
        return {}

    def narrowed(self, example: Example, row: pd.Series, mistake: str) -> Example:
        """The example with just this mistake, where an item can hold several."""
        return example

    def words(self, own: SystemRows) -> Rows | None:
        """A row per word, with its `mistakes` and `chances`, where the rows are not words already."""
        return None

    # Its own findings

    def patterns(self, own: SystemRows) -> Iterable[Pattern]:
        return ()

    def steps(self, score: Score, rows: Rows) -> Iterable[Step]:
        """What to do about one system's mistakes."""
        return ()

    def findings(self, subjects: Subjects) -> object:
        """What its pages need from the rows, which they do not get."""
        return None
