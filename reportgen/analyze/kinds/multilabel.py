"""Items with several labels. Each label is a yes-or-no question, and a row's truth and answer are sets of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.cells import CellTally, tally_cells
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.kinds.classes import ClassRules, Formula, accuracy, class_scores, macro_formulas
from reportgen.model.categorical import Array
from reportgen.model.findings import Findings, LabelProfile, Trivial
from reportgen.model.label_sets import labels_in_set
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.model.verdict import Objection


@dataclass(frozen=True)
class LabelTally(CellTally):
    """Its cells are of whole sets, and its classes are the labels."""

    members: Any  # a sparse matrix, with a row for each set and a column for each label

    @cached_property
    def of_cells(self) -> list[Any]:
        """Each cell's real, predicted and rightly predicted labels."""
        real, predicted = self.members[self.truth], self.members[self.answer]
        return [real, predicted, real.multiply(predicted).tocsr()]

    @cached_property
    def class_totals(self) -> tuple[Array, Array, Array]:
        real, predicted, right = (each.T @ (self.count * self.units.copies[self.unit]) for each in self.of_cells)
        return real, predicted, right

    @cached_property
    def _touched(self) -> tuple[Array, Array, list[Array]]:
        size, entries = self.members.shape[1], [each.tocoo() for each in self.of_cells]
        pairs = [self.unit[each.row] * size + each.col for each in entries]
        keys = np.unique(np.concatenate(pairs))
        own = (
            np.bincount(keys.searchsorted(pair), self.count[each.row], len(keys))
            for pair, each in zip(pairs, entries, strict=True)
        )
        return (
            keys // size,
            keys % size,
            [total[keys % size] - part for total, part in zip(self.class_totals, own, strict=True)],
        )


class MultilabelRules(ClassRules):
    """Past the run's sets come two more: unanswered, which has no label, and the set of every label."""

    @cached_property
    def classes(self) -> tuple[str, ...]:
        spelled = {label_key(label): label for name in reversed(self.run.classes) for label in labels_in_set(name)}
        return tuple(spelled[key] for key in sorted(spelled))

    @property
    def corrections_offered(self) -> tuple[str, ...]:
        return ()

    @cached_property
    def _members(self) -> Any:
        from scipy.sparse import csr_array

        numbers = {label_key(label): number for number, label in enumerate(self.classes)}
        sets = [[numbers[label_key(label)] for label in labels_in_set(name)] for name in self.run.classes]
        sets += [[], sorted({label for each in np.unique(self.run.rows["truth"]) for label in sets[each]})]
        starts, labels = np.cumsum([0, *map(len, sets)]), [label for each in sets for label in each]
        return csr_array((np.ones(len(labels)), labels, starts), shape=(len(sets), len(numbers)))

    def tally(self, rows: pd.DataFrame) -> LabelTally:
        return LabelTally(**vars(tally_cells(rows, len(self.run.classes) + 1)), members=self._members)

    def formulas(self) -> Mapping[str, Formula]:
        return {"accuracy": accuracy, **macro_formulas(), "micro_f1": _micro_f1}

    def counted(self, tally: CellTally) -> Score:
        unanswered = tally.sums(tally.answer == len(self.run.classes))[0]
        sizes = {"n": int(tally.sums()[0]), "unanswered": int(unanswered)}
        return Score(sizes, {}, tally.units.groups, classes=class_scores(self.classes, tally))

    def trivial(self, score: Score) -> tuple[Trivial, ...]:
        return ()

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return {
            "every_label": rows.assign(answer=len(self.run.classes) + 1),
            "commonest_set": super().idle(rows)["commonest"],
        }

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        """Giving every label is perfect on recall."""
        return ["macro_f1" if self.metric.name == "macro_recall" else self.metric.name]

    def cannot_show_use(self, score: Score) -> Objection | None:
        return None

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        return Findings(labels=tuple(map(_profile, scores)))


def _micro_f1(tally: CellTally) -> Jackknife:
    assert isinstance(tally, LabelTally)
    real, predicted, right = (each.sum(axis=1) for each in tally.of_cells)
    return tally.ratio(2 * right, real + predicted)


def _profile(score: Score) -> LabelProfile:
    labels = score.classes
    every = range(len(labels))
    added, left_out = ([getattr(each, side) - each.right for each in labels] for side in ("predicted", "real"))
    return LabelProfile(
        weakest_first=tuple(
            sorted(
                (i for i in every if labels[i].real or added[i]), key=lambda i: (not labels[i].real, labels[i].f1 or 0)
            )
        ),
        most_added=tuple(sorted((i for i in every if added[i]), key=lambda i: -added[i])),
        most_left_out=tuple(sorted((i for i in every if left_out[i]), key=lambda i: -left_out[i])),
        example=max(every, key=lambda i: (min(labels[i].right, added[i], left_out[i]), labels[i].real)),
    )
