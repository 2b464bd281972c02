"""What a kind of result tells the rest of `analyze`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from reportgen.analyze.stats.jackknife import Jackknife
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, MistakeKind, NoWork, NoWorkScore, SampleKind
from reportgen.model.ranking import Standing
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.steps import AboutMistakes

Rows: TypeAlias = pd.DataFrame
Formula = Callable[[Any], Jackknife]  # of the kind's own tally


def every_row(rows: Rows) -> Array:
    return np.ones(len(rows), bool)


@dataclass(frozen=True)
class Counting:
    """How rows become figures. The same counting serves a system, a slice and a recorded run."""

    tally: Callable[[Rows], Any]  # the rows, summed as the formulas need them
    formulas: Callable[[Rows], Mapping[str, Formula]]  # the metrics that these rows have the columns for
    counts: Callable[[Any], Score]  # a score with the tally's counts, and as yet no metric
    usual_metric: str  # what the ranking is by without --metric
    # The metrics that do not move with the mix of items, each with the rows in its denominator. Slices use them.
    rates: Mapping[str, Callable[[Rows], Array]]
    shown_before: Sequence[str] = ()  # the metrics that are shown before the ranking metric
    watched: Sequence[str] = ()  # the metrics in which a loss is worth telling, beside the ranking metric
    # The formula for the "recall" or the "precision" of the class with a label, if there is such a class.
    of_class: Callable[[str, str], Formula | None] = lambda name, label: None
    on_test: "Counting | None" = None  # where this counting is at a base rate, the one without
    in_real_use: Callable[[Score, Any], Score] = lambda score, sums: score  # adds what weights say of the counts
    share: Formula | None = None  # of the focus class
    extra_scores: Callable[[SystemRows], Score | None] = lambda own: (
        None
    )  # more figures, from another table of the system


@dataclass(frozen=True)
class Blanks:
    """What becomes of items without an answer."""

    unanswered: Callable[[Rows], Rows]  # the same items with no answer
    as_mistakes: Callable[[Rows], Rows] = lambda rows: rows  # a wrong answer for each blank that could cost less
    count: Callable[[Rows, str], int] | None = None  # how many a metric leaves out, where that is not `unanswered`


@dataclass(frozen=True)
class DoingNoWork:
    """What a system must beat to be of use."""

    answers: Callable[[Rows], Mapping[NoWork, Rows]] = lambda rows: {}  # the same items, answered in each way
    scores: Callable[[Score], tuple[NoWorkScore, ...]] = lambda score: ()  # on the items of this score, for the lesson
    objection: Callable[[Score], Objection | None] = lambda score: None  # where that is settled without a test


@dataclass(frozen=True)
class Items:
    """What can be said of single items."""

    mistakes_in: Callable[[Rows], Array]  # how many each row holds, of any kind
    # For each kind of mistake: how many each row holds, and how many chances it gave to make one.
    mistakes: Callable[[Rows], Mapping[MistakeKind, tuple[Array, Array]]]
    truths: Callable[[SystemRows, Rows], Mapping[str, Any]]  # review.xlsx's columns on the truth of these rows
    answers: Callable[[SystemRows, Array], Any]  # review.xlsx's column of one system's answers to these items
    # items.html's columns of text for a system's rows, such as `truth` and `answer`. See model/item_list.py.
    listed: Callable[[SystemRows], Mapping[str, Any]]
    matrix_classes: tuple[str, ...] = ()  # of the matrix in items.html, if it needs one
    labels: tuple[str, ...] = ()  # where each class is a set of labels
    # A row per word, with its `mistakes` and `chances`, where the rows are not words already.
    words: Callable[[SystemRows], Rows | None] = lambda own: None
    corrections: tuple[str, ...] = ()  # the list to pick a corrected truth from
    can_doubt_truth: bool = True  # a mistake that every system makes casts doubt on the truth
    shows_disagreements: bool = False  # the examples include items on which the first two systems differ

    # Puts an example into the kind's own words, from its row.
    described: Callable[[Example, pd.Series, SampleKind], Example] = lambda example, row, kind: example
    # Where no item is simply right or wrong: those to look at. `mistakes_in` is then how far each is from the best.
    is_weak: Callable[[Rows], Array] | None = None

    def is_right(self, rows: Rows) -> Array:
        return ~self.is_weak(rows) if self.is_weak else np.asarray(self.mistakes_in(rows) == 0)

    def fixed_and_broke(self, now: Rows, before: Rows) -> tuple[Array, Array]:
        """Which of the same items got better, and which got worse."""
        own, other = (self.mistakes_in(rows) if self.is_weak else self.mistakes_in(rows) > 0 for rows in (now, before))
        return np.less(own, other), np.greater(own, other)


@dataclass(frozen=True)
class Subjects:
    """The systems that a kind's own findings are about."""

    ranked: Mapping[Standing, Rows]
    leading: Standing
    featured: Standing
    examined: Standing
    rival: Standing | None  # beside the leading system on page 1

    @property
    def contenders(self) -> list[Standing]:
        return [each for each in self.ranked if not each.set_aside]


@dataclass(frozen=True)
class Kind:
    run: Run  # as this kind reads it
    classes: tuple[str, ...]  # the names of a score's classes
    counting: Counting
    blanks: Blanks
    no_work: DoingNoWork
    items: Items
    # A type from model/kinds/, and the next steps that follow from it.
    findings: Callable[[Subjects], tuple[object, Sequence[AboutMistakes]]] = lambda subjects: (None, ())
