"""Classes of equal standing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from reportgen.analyze.cells import CellTally, tally_cells
from reportgen.analyze.jackknife import Jackknife, divided
from reportgen.analyze.kinds.base import KindRules
from reportgen.model.categorical import Array
from reportgen.model.counts import ratio
from reportgen.model.findings import ClassProfile, Findings, Trivial
from reportgen.model.score import ClassScore, Interval, Score
from reportgen.model.verdict import Objection

Formula = Callable[[CellTally], Jackknife]
_SHORT_NAME, _THE_REST = 12, ("other", "others", "none", "기타")


class ClassRules(KindRules[CellTally]):
    @property
    def usual_metric(self) -> str:
        return "macro_f1"

    def tally(self, rows: pd.DataFrame) -> CellTally:
        return tally_cells(rows, len(self.run.classes))

    def formulas(self) -> Mapping[str, Formula]:
        return {
            "accuracy": accuracy,
            **macro_formulas(),
            "weighted_f1": _weighted_f1,
            "mcc": _mcc,
            "kappa": _kappa,
        }

    def counted(self, tally: CellTally) -> Score:
        real, predicted, _ = tally.class_totals
        sizes = {"n": int(real.sum()), "unanswered": int(predicted[-1])}
        return Score(sizes, {}, tally.units.groups, None, tally.matrix, class_scores(self.run.classes, tally))

    def is_right(self, rows: pd.DataFrame) -> Array:
        return np.asarray(rows["truth"].to_numpy() == rows["answer"].to_numpy())

    def trivial(self, score: Score) -> tuple[Trivial, ...]:
        real = [each.real for each in score.classes]
        return (Trivial("commonest", self.always(int(np.argmax(real)), real)),)

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return {"commonest": rows.assign(answer=self._by_size(rows)[0])}

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        """Guessing beats a constant answer on an average over classes, so there kappa must be above 0 as well."""
        name = self.metric.name
        if name == "mcc":  # undefined for a constant answer
            return ["kappa"]
        return [name, "kappa"] if name in ("macro_f1", "macro_precision", "weighted_f1") else [name]

    def cannot_show_use(self, score: Score) -> Objection | None:
        return Objection("one_class") if sum(each.real > 0 for each in score.classes) < 2 else None

    def blanks_as_mistakes(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A blank lowers no class's precision, so it becomes the likeliest wrong answer."""
        first, second, *_ = (*self._by_size(rows), len(self.run.classes))
        wrong = np.where(rows["truth"] == first, second, first)
        return rows.assign(answer=np.where(rows["answer"] == len(self.run.classes), wrong, rows["answer"]))

    def _by_size(self, rows: pd.DataFrame) -> list[int]:
        """The classes, commonest first. Of two as common, that of the earlier id, so that their names play no part."""
        sizes = np.bincount(rows["truth"], rows["weight"], len(self.run.classes))
        earliest = dict.fromkeys(range(len(sizes)), "")
        if "item" in rows and rows["item"].min() >= 0 and len(set(np.sort(sizes)[-3:])) < len(sizes[-3:]):
            ids = pd.Series(self.run.ids[rows["item"].to_numpy()])
            earliest |= ids.groupby(rows["truth"].to_numpy()).min().to_dict()
        return sorted(earliest, key=lambda number: (-sizes[number], earliest[number]))

    def always(self, answer: int, real: Sequence[int]) -> Score:
        """The score for giving one answer to classes of these sizes."""
        return self.score(pd.DataFrame({"truth": range(len(real)), "answer": answer, "weight": real}))

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        own = scores[featured]
        best = max(self.trivial(own), key=lambda each: each.score.values["accuracy"] or 0)
        accuracy = own.counts.accuracy if own.counts else own.values["accuracy"]
        return Findings(
            profiles=tuple(map(_profile, scores)),
            most_accurate_trivial=best,
            trivial_is_more_accurate=(best.score.values["accuracy"] or 0) > (accuracy or 0),
        )


def class_scores(labels: Sequence[str], tally: CellTally) -> tuple[ClassScore, ...]:
    real, predicted, right = (totals.astype(int).tolist() for totals in tally.class_totals)
    return tuple(
        ClassScore(label, a, p, r, ratio(r, p), ratio(r, a), ratio(2 * r, a + p))
        for label, a, p, r in zip(labels, real, predicted, right, strict=False)
    )


def macro_formulas() -> dict[str, Formula]:
    return {
        "macro_precision": lambda tally: _macro(tally, lambda real, predicted, right: _or_zero(right, predicted)),
        "macro_recall": lambda tally: _macro(tally, lambda real, predicted, right: _or_zero(right, real)),
        "macro_f1": lambda tally: _macro(tally, _f1),
    }


def accuracy(tally: CellTally) -> Jackknife:
    return tally.ratio(tally.right)


def _or_zero(part: Array, whole: Array) -> Array:
    return np.nan_to_num(divided(part, whole))


def _f1(real: Array, predicted: Array, right: Array) -> Array:
    return _or_zero(2 * right, real + predicted)


def _macro(tally: CellTally, of_class: Callable[[Array, Array, Array], Array]) -> Jackknife:
    """The mean over the classes in the truth. A class that no item has is never right, so it adds nothing."""
    present = tally.over_classes(lambda real, predicted, right: np.minimum(real, 1))
    return Jackknife(tally.units, divided(tally.over_classes(of_class), present))


def _weighted_f1(tally: CellTally) -> Jackknife:
    weighted = tally.over_classes(lambda real, predicted, right: real * _f1(real, predicted, right))
    return Jackknife(tally.units, divided(weighted, tally.sums()))


def _mcc(tally: CellTally) -> Jackknife:
    n = tally.sums()
    covariance = tally.sums(tally.right) * n - tally.over_classes(lambda real, predicted, right: real * predicted)
    of_truth = n * n - tally.over_classes(lambda real, predicted, right: real * real)
    of_answers = n * n - tally.over_classes(lambda real, predicted, right: predicted * predicted)
    return Jackknife(tally.units, divided(covariance, np.sqrt(np.maximum(0, of_truth * of_answers))))


def _kappa(tally: CellTally) -> Jackknife:
    n = tally.sums()
    by_chance = tally.over_classes(lambda real, predicted, right: real * predicted)
    return Jackknife(tally.units, divided(tally.sums(tally.right) * n - by_chance, n * n - by_chance))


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
        kindred=_kindred(score),
        attractor=_attractor(classes),
        example=max(every, key=lambda i: _worth_as_example(classes[i])),
    )


def _kindred(score: Score) -> tuple[int, ...]:
    """Chains of classes are joined end to end, the most confused pair first."""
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


def _attractor(classes: Sequence[ClassScore]) -> int | None:
    """With half as many again as the next."""
    wrongly = [each.predicted - each.right for each in classes]
    most, second, *_ = (*sorted(wrongly, reverse=True), 0)
    return wrongly.index(most) if len(classes) > 2 and most >= max(5, 1.5 * second) else None


def _worth_as_example(own: ClassScore) -> tuple[int, ...]:
    """Best has all four outcomes, a precision unlike its recall, and a short name that is not "the rest"."""
    least = min(own.right, own.real - own.right, own.predicted - own.right)
    plain_name = len(own.label) <= _SHORT_NAME and own.label.lower() not in _THE_REST
    return least > 0, own.real != own.predicted, plain_name, least, own.right, own.real
