"""Each label is a yes-or-no question, and a row's truth and answer are sets of labels."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from reportgen.analyze.kind import Kind, Rows
from reportgen.kinds.multilabel.label_sets import labels_in_set, without_made_up_names
from reportgen.language.messages import Phrase
from reportgen.model.findings import NoWork, Step
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.model.values import Label
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.classes import commonest_first, counts_by_class, several_classes_each, with_likeliest_mistakes
from reportgen.stats.metrics import ACCURACY, MACRO_F1, MACRO_PRECISION, MACRO_RECALL, f_score
from reportgen.stats.sums import Statistics, Sums

MICRO_F1 = Metric("micro_f1", f_score, always_bounded=True)


class Multilabel(Kind):
    """The run's classes are sets of labels. Two more follow them: unanswered, and the set of every label."""

    pages = "reportgen.kinds.multilabel.pages:MultilabelPages"
    usual_metric = MACRO_F1
    rates = (ACCURACY,)
    watched = (MACRO_PRECISION, MACRO_RECALL, ACCURACY, MACRO_F1, MICRO_F1)
    alike = ("truth", "answer")
    can_doubt_truth = True
    corrections = ()

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self._unanswered, self._every_label = len(run.classes), len(run.classes) + 1
        spelled = {label_key(label): label for name in reversed(run.classes) for label in labels_in_set(name)}
        self.classes = tuple(spelled[key] for key in sorted(spelled))
        self._members = self._as_a_matrix()
        self._in_the_truth = self._members[[self._every_label]].toarray().ravel()
        if not settings.item_text:
            self.classes = without_made_up_names(self.classes, self._in_the_truth > 0)

    def _as_a_matrix(self) -> Any:
        """It has a 1 where a set holds a label."""
        numbers = {label_key(label): number for number, label in enumerate(self.classes)}
        sets = [[numbers[label_key(label)] for label in labels_in_set(name)] for name in self.run.classes]
        sets += [[], sorted({label for each in np.unique(self.run.rows["truth"]) for label in sets[each]})]
        starts, columns = np.cumsum([0, *map(len, sets)]), [label for each in sets for label in each]
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(sets), len(numbers)))

    def statistics(self, rows: Rows) -> Statistics:
        truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
        real = self._members[truth]
        if (answer == self._every_label).all():
            none = self._members[np.full(len(rows), self._unanswered)]
            found = several_classes_each(self.classes, real, none, real, self._in_the_truth)
        else:
            given = self._members[answer]
            found = several_classes_each(self.classes, real, given, real.multiply(given))
        return found.including(right=truth == answer, unanswered=answer == self._unanswered)

    def metrics(self, rows: Rows) -> list[Metric]:
        return [ACCURACY, MACRO_PRECISION, MACRO_RECALL, MACRO_F1, MICRO_F1]

    def counts(self, sums: Sums) -> Score:
        return counts_by_class(sums)

    def as_mistakes(self, rows: Rows) -> Rows:
        return with_likeliest_mistakes(rows, self.run)

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        commonest = commonest_first(rows, self.run)[0]
        return {"every_label": rows.assign(answer=self._every_label), "commonest_set": rows.assign(answer=commonest)}

    @property
    def labels_in_set(self) -> dict[str, list[str]]:
        return {name: labels_in_set(name) for name in self.run.classes}

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        for number, count in most_left_out(score)[:1]:
            yield Step(Phrase("step.left_out", label=Label(number), n=count, real=score.classes[number].real), count)
        for number, count in most_added(score)[:1]:
            predicted = score.classes[number].predicted
            yield Step(Phrase("step.added", label=Label(number), n=count, predicted=predicted), count)


def most_left_out(score: Score) -> list[tuple[int, int]]:
    """Each label's number, and how often it was left out."""
    return _largest_first(each.real - each.right for each in score.classes)


def most_added(score: Score) -> list[tuple[int, int]]:
    return _largest_first(each.predicted - each.right for each in score.classes)


def _largest_first(counts: Iterable[int]) -> list[tuple[int, int]]:
    return sorted(((number, count) for number, count in enumerate(counts) if count), key=lambda pair: -pair[1])
