"""Items with several labels. Each label is a yes-or-no question, and a row's truth and answer are sets of them."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from reportgen.analyze.kinds.classes import CELL, classes_kind, formula_of_class, sizes_of
from reportgen.analyze.kinds.parts import DoingNoWork, Kind, Rows, Subjects
from reportgen.analyze.stats.class_metrics import accuracy, class_scores, macro_formulas
from reportgen.analyze.stats.jackknife import Jackknife
from reportgen.analyze.stats.sums import ClassCounts, Entries, Statistics, Sums
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWork
from reportgen.model.kinds.multilabel import LabelFindings, LabelProfile
from reportgen.model.label_sets import labels_in_set, without_made_up_names
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.model.steps import AboutMistakes, LabelAdded, LabelLeftOut
from reportgen.options.settings import AnalysisOptions


def multilabel_kind(run: Run, settings: AnalysisOptions) -> Kind:
    """The run's classes are sets of labels. Two more follow them: unanswered, and the set of every label."""
    of_sets = classes_kind(run, settings)
    unanswered, every_label = len(run.classes), len(run.classes) + 1
    labels = _labels(run)
    members = _members(run, labels)
    in_the_truth = members[[every_label]].toarray().ravel()
    if not settings.item_text:
        labels = without_made_up_names(labels, in_the_truth > 0)

    def statistics(rows: Rows) -> Statistics:
        truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
        real = members[truth]
        if (answer == every_label).all():
            found = label_statistics(real, members[np.full(len(rows), unanswered)], real, in_the_truth)
        else:
            found = label_statistics(real, members[answer], real.multiply(members[answer]))
        return found.including(right=truth == answer, unanswered=answer == unanswered)

    def no_work(rows: Rows) -> dict[NoWork, Rows]:
        commonest = of_sets.no_work.answers(rows)["commonest"]
        return {"every_label": rows.assign(answer=every_label), "commonest_set": commonest}

    counting = replace(
        of_sets.counting,
        tally=partial(Sums.of, statistics=statistics, alike=CELL),
        formulas=lambda rows: {"accuracy": accuracy, **macro_formulas(), "micro_f1": micro_f1},
        counts=lambda sums: Score(sizes_of(sums), {}, sums.units.groups, classes=class_scores(labels, sums)),
        of_class=partial(formula_of_class, labels),
    )
    items = replace(of_sets.items, matrix_classes=(), labels=labels, corrections=())
    return Kind(run, labels, counting, of_sets.blanks, DoingNoWork(no_work), items, _findings)


def _labels(run: Run) -> tuple[str, ...]:
    spelled = {label_key(label): label for name in reversed(run.classes) for label in labels_in_set(name)}
    return tuple(spelled[key] for key in sorted(spelled))


def _members(run: Run, labels: tuple[str, ...]) -> Any:
    """A sparse matrix that has a 1 where a set holds a label."""
    from scipy.sparse import csr_array

    numbers = {label_key(label): number for number, label in enumerate(labels)}
    sets = [[numbers[label_key(label)] for label in labels_in_set(name)] for name in run.classes]
    in_the_truth = sorted({label for each in np.unique(run.rows["truth"]) for label in sets[each]})
    sets += [[], in_the_truth]
    starts, columns = np.cumsum([0, *map(len, sets)]), [label for each in sets for label in each]
    return csr_array((np.ones(len(columns)), columns, starts), shape=(len(sets), len(numbers)))


def label_statistics(real: Any, predicted: Any, caught: Any, always_predicted: Array | None = None) -> Statistics:
    """From sparse matrices with a row for each item and a column for each label."""
    tables = [Entries(each.row, each.col, each.data) for each in (real.tocoo(), predicted.tocoo(), caught.tocoo())]
    always = 0 if always_predicted is None else always_predicted.sum()
    amounts = {"real": real.sum(axis=1), "flagged": predicted.sum(axis=1) + always, "caught": caught.sum(axis=1)}
    return Statistics(amounts, ClassCounts(real.shape[1], tables[0], tables[1], tables[2], always_predicted))


def micro_f1(sums: Sums) -> Jackknife:
    return sums.ratio(2 * sums.caught, sums.real + sums.flagged)


def _findings(subjects: Subjects) -> tuple[LabelFindings, list[AboutMistakes]]:
    found = LabelFindings({each: _profile(each.score) for each in subjects.ranked})
    profile, labels = found.profiles[subjects.examined], subjects.examined.score.classes
    steps: list[AboutMistakes] = []
    if profile.most_left_out:
        own = labels[number := profile.most_left_out[0]]
        steps.append(LabelLeftOut(own.real - own.right, number, own.real))
    if profile.most_added:
        own = labels[number := profile.most_added[0]]
        steps.append(LabelAdded(own.predicted - own.right, number, own.predicted))
    return found, steps


def _profile(score: Score) -> LabelProfile:
    labels = score.classes
    every = range(len(labels))
    added = [each.predicted - each.right for each in labels]
    left_out = [each.real - each.right for each in labels]
    in_use = [i for i in every if labels[i].real or added[i]]
    return LabelProfile(
        weakest_first=tuple(sorted(in_use, key=lambda i: (not labels[i].real, labels[i].f1 or 0))),
        most_added=tuple(sorted((i for i in every if added[i]), key=lambda i: -added[i])),
        most_left_out=tuple(sorted((i for i in every if left_out[i]), key=lambda i: -left_out[i])),
        example=max(every, key=lambda i: (min(labels[i].right, added[i], left_out[i]), labels[i].real)),
    )
