"""Classes of equal standing. The other kinds with a truth and an answer start from this one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Formula, Items, Kind, Rows, Subjects, every_row
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.stats.class_metrics import (
    accuracy,
    class_formula,
    class_scores,
    kappa,
    macro_formulas,
    mcc,
    weighted_f1,
)
from reportgen.analyze.stats.jackknife import distinct
from reportgen.analyze.stats.probabilities import Probabilities, without_probabilities
from reportgen.analyze.stats.sums import ClassCounts, Entries, Statistics, Sums
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import OneClass
from reportgen.model.categorical import Array
from reportgen.model.findings import NoWorkScore
from reportgen.model.kinds.classes import ClassFindings, ClassProfile
from reportgen.model.runs import Run
from reportgen.model.score import ClassScore, Interval, Score
from reportgen.model.spelling import label_key
from reportgen.model.steps import AboutMistakes, Attractor, Confusion
from reportgen.options.settings import AnalysisOptions

CELL = ("truth", "answer")
_SHORT_NAME, _THE_REST = 12, ("other", "others", "none", "기타")


def classes_kind(run: Run, settings: AnalysisOptions) -> Kind:
    formulas = {"accuracy": accuracy, **macro_formulas(), "weighted_f1": weighted_f1, "mcc": mcc, "kappa": kappa}
    probabilities = Probabilities(run.classes, run.focus is not None, settings.flag_below)
    of_probabilities: dict[str, Formula] = {
        "roc_auc": lambda sums: probabilities.mean_auc(sums.rows),
        "log_loss": lambda sums: probabilities.log_loss(sums.rows),
    }
    counting = Counting(
        tally=partial(Sums.of, statistics=partial(class_statistics, len(run.classes)), alike=CELL),
        formulas=lambda rows: formulas | of_probabilities if probabilities.are_in(rows) else formulas,
        counts=partial(_counts, run),
        usual_metric="macro_f1",
        rates={"accuracy": every_row},
        watched=("macro_precision", "macro_recall", "accuracy", "macro_f1", "micro_f1", "within_one", "mae"),
        of_class=partial(formula_of_class, run.classes),
    )

    def no_work_scores(score: Score) -> tuple[NoWorkScore, ...]:
        sizes = [each.real for each in score.classes]
        commonest = always(int(np.argmax(sizes)), sizes)
        return (NoWorkScore("commonest", score_rows(commonest, counting, settings.metric)),)

    def findings(subjects: Subjects) -> tuple[ClassFindings, list[AboutMistakes]]:
        found = class_findings(subjects, no_work_scores(subjects.featured.score))
        return found, list(_steps(subjects.examined.score, found.profiles[subjects.examined]))

    return Kind(
        run,
        run.classes,
        counting,
        Blanks(
            lambda rows: without_probabilities(rows).assign(answer=len(run.classes)), partial(_blanks_as_mistakes, run)
        ),
        DoingNoWork(
            answers=lambda rows: {
                "commonest": probabilities.knowing_nothing(rows).assign(answer=commonest_first(run, rows)[0])
            },
            scores=no_work_scores,
            objection=lambda score: OneClass() if sum(each.real > 0 for each in score.classes) < 2 else None,
        ),
        Items(
            mistakes_in=lambda rows: 1 * ~_is_right(rows),
            mistakes=lambda rows: {"wrong": (~_is_right(rows), every_row(rows))},
            truths=lambda own, rows: {"truth": np.array(run.classes, object)[rows["truth"]], "corrected_truth": ""},
            answers=partial(_answers, run),
            listed=partial(_listed, run),
            matrix_classes=run.classes,
            corrections=run.classes,
        ),
        findings,
    )


def class_statistics(classes: int, rows: Rows) -> Statistics:
    """Unanswered is counted as one more class, which no item has."""
    truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
    row, one, is_right = np.arange(len(rows)), np.ones(len(rows)), truth == answer
    per_class = ClassCounts(
        classes + 1, Entries(row, truth, one), Entries(row, answer, one), Entries(row, truth, is_right)
    )
    return Statistics({"right": is_right, "unanswered": answer == classes}, per_class)


def sizes_of(sums: Sums) -> dict[str, int]:
    return {"n": round(sums.items[0]), "unanswered": round(sums.unanswered[0])}


def formula_of_class(classes: Sequence[str], name: str, label: str) -> Formula | None:
    """The formula for the recall or the precision of the class with this label, if there is one."""
    numbers = {label_key(each): number for number, each in enumerate(classes)}
    return class_formula(name, numbers[label_key(label)]) if label_key(label) in numbers else None


def always(answer: int, sizes: Sequence[int]) -> Rows:
    """Rows that give one answer to classes of these sizes."""
    return pd.DataFrame({"truth": range(len(sizes)), "answer": answer, "weight": sizes})


def commonest_first(run: Run, rows: Rows) -> list[int]:
    """The classes by size. Of two as common, that of the earlier id comes first, so that their names play no part."""
    sizes = np.bincount(rows["truth"], rows["weight"], len(run.classes))
    earliest_id = dict.fromkeys(range(len(sizes)), "")
    largest = np.sort(sizes)[-3:]  # callers look at no more than these
    if "item" in rows and rows["item"].min() >= 0 and len(set(largest)) < len(largest):
        ids = pd.Series(run.ids[rows["item"].to_numpy()])
        earliest_id |= ids.groupby(rows["truth"].to_numpy()).min().to_dict()
    return sorted(earliest_id, key=lambda number: (-sizes[number], earliest_id[number]))


def class_findings(subjects: Subjects, no_work: Sequence[NoWorkScore]) -> ClassFindings:
    own = subjects.featured.score
    own_accuracy = own.counts.accuracy if own.counts else own.values["accuracy"]
    most_accurate = max(no_work, key=lambda each: each.score.as_tested.values["accuracy"] or 0)
    return ClassFindings(
        profiles={each: _profile(each.score) for each in subjects.ranked},
        most_accurate_no_work=most_accurate,
        no_work_is_more_accurate=(most_accurate.score.as_tested.values["accuracy"] or 0) > (own_accuracy or 0),
    )


def _counts(run: Run, sums: Sums) -> Score:
    side = len(run.classes) + 1
    keys, cell = distinct(sums.cases["truth"].to_numpy(np.int64) * side + sums.cases["answer"].to_numpy())
    counts = np.bincount(cell, sums.count * sums.units.copies[sums.unit]).astype(np.int64)
    cells = zip((keys // side).tolist(), (keys % side).tolist(), counts.tolist(), strict=True)
    matrix = tuple(each for each in cells if each[2])
    return Score(sizes_of(sums), {}, sums.units.groups, None, matrix, class_scores(run.classes, sums))


def _is_right(rows: Rows) -> Array:
    return np.asarray(rows["truth"].to_numpy() == rows["answer"].to_numpy())


def _blanks_as_mistakes(run: Run, rows: Rows) -> Rows:
    """The rows with the likeliest wrong answer for each blank, since a blank lowers no class's precision."""
    unanswered = len(run.classes)
    commonest, second = [*commonest_first(run, rows), unanswered][:2]
    wrong = np.where(rows["truth"] == commonest, second, commonest)
    return rows.assign(answer=np.where(rows["answer"] == unanswered, wrong, rows["answer"]))


def _answers(run: Run, own: SystemRows, items: Array) -> Any:
    """A system's answers to these items in words, with what it heard. An item that it lacks is blank."""
    rows = own.rows[np.isin(own.items, items)]
    names = np.array([*run.classes, "(unanswered)"], object)
    answers = pd.Series(names[rows["answer"].to_numpy()], rows["item"].to_numpy())
    if "heard" in rows and not own.system.recorded:
        answers += [f": {heard or '–'}" for heard in rows["heard"]]
    return answers.reindex(items, fill_value="").to_numpy()


def _listed(run: Run, own: SystemRows) -> dict[str, Array]:
    names = np.array([*run.classes, ""], object)
    return {side: names[own.rows[side].to_numpy()] for side in ("truth", "answer")}


def _steps(score: Score, profile: ClassProfile) -> Iterator[AboutMistakes]:
    if len(score.classes) <= 2:
        return
    if profile.attractor:
        yield profile.attractor
    between_classes = [each for each in profile.confusions if each[1] < len(score.classes)]
    if between_classes:
        truth, answer, count = between_classes[0]
        yield Confusion(count, truth, answer, score.classes[truth].real)


def _profile(score: Score) -> ClassProfile:
    classes = score.classes
    every, present = range(len(classes)), [i for i, each in enumerate(classes) if each.real]
    f1s = [classes[i].f1 or 0 for i in present]
    return ClassProfile(
        weakest_first=tuple(sorted(every, key=lambda i: (not classes[i].real, classes[i].f1 or 0))),
        most_mistaken_first=tuple(
            sorted(every, key=lambda i: 2 * classes[i].right - classes[i].real - classes[i].predicted)
        ),
        confusions=tuple(sorted((cell for cell in score.cells if cell[0] != cell[1]), key=lambda cell: -cell[2])),
        commonest=max(present, key=lambda i: classes[i].real),
        rarest=min(present, key=lambda i: classes[i].real),
        f1_range=Interval(min(f1s), max(f1s)),
        confused_together=_confused_together(score),
        attractor=_attractor(score),
        example=max(every, key=lambda i: _worth_as_example(classes[i])),
    )


def _confused_together(score: Score) -> tuple[int, ...]:
    """The classes in an order made by joining chains of them end to end, the most confused pair first."""
    between = Counter[tuple[int, int]]()
    for truth, answer, count in score.cells:
        if truth != answer and answer < len(score.classes):
            between[min(truth, answer), max(truth, answer)] += count
    chains = {number: [number] for number in range(len(score.classes))}
    for (one, other), _ in between.most_common():
        left, right = chains[one], chains[other]
        if left is not right and one in (left[0], left[-1]) and other in (right[0], right[-1]):
            joined = (left if left[-1] == one else left[::-1]) + (right if right[0] == other else right[::-1])
            chains |= dict.fromkeys(joined, joined)
    return tuple(dict.fromkeys(number for chain in chains.values() for number in chain))


def _attractor(score: Score) -> Attractor | None:
    """The class that gets half as many wrong answers again as any other, if one does."""
    wrongly_given = [each.predicted - each.right for each in score.classes]
    if len(wrongly_given) <= 2:
        return None
    most, second = sorted(wrongly_given, reverse=True)[:2]
    if most < max(5, 1.5 * second):
        return None
    return Attractor(most, wrongly_given.index(most), score.count("n") - score.right)


def _worth_as_example(own: ClassScore) -> tuple[int, ...]:
    """A sort key. The best example has all four outcomes, a precision unlike its recall, and a short, real name."""
    least = min(own.right, own.real - own.right, own.predicted - own.right)
    plain_name = len(own.label) <= _SHORT_NAME and own.label.lower() not in _THE_REST
    return least > 0, own.real != own.predicted, plain_name, least, own.right, own.real
