"""Items marked right or wrong. There are no classes to confuse, and doing no work has no score."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from reportgen.analyze.cells import CellTally, tally_cells
from reportgen.analyze.jackknife import Jackknife
from reportgen.analyze.kinds.base import KindRules
from reportgen.analyze.kinds.classes import accuracy
from reportgen.model.categorical import Array
from reportgen.model.score import Score
from reportgen.model.verdict import Objection


class MarkRules(KindRules[CellTally]):
    @property
    def usual_metric(self) -> str:
        return "accuracy"

    def tally(self, rows: pd.DataFrame) -> CellTally:
        return tally_cells(rows, len(self.run.classes))

    def formulas(self) -> Mapping[str, Callable[[CellTally], Jackknife]]:
        return {"accuracy": accuracy}

    def counted(self, tally: CellTally) -> Score:
        real, answered, _ = tally.class_totals
        return Score(
            {"n": int(real.sum()), "unanswered": int(answered[-1])}, {}, tally.units.groups, cells=tally.matrix
        )

    def is_right(self, rows: pd.DataFrame) -> Array:
        return np.asarray(rows["answer"].to_numpy() == 0)

    def cannot_show_use(self, score: Score) -> Objection | None:
        return None if score.right else Objection("useless", "accuracy", 0, 0, trivial="silence")

    def duel_masks(self, first: pd.DataFrame, second: pd.DataFrame) -> dict[str, Array]:
        first_right, second_right = self.is_right(first), self.is_right(second)
        return {"only_first": first_right & ~second_right, "only_second": second_right & ~first_right}
