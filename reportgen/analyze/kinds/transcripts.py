"""Transcripts against what was said. A row is an utterance with its edits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analyze.jackknife import Jackknife, Units, ratio_of_sums, units_of_rows
from reportgen.analyze.kinds.base import KindRules
from reportgen.model.categorical import Array
from reportgen.model.findings import Findings
from reportgen.model.metrics import EDITS
from reportgen.model.score import Score


@dataclass(frozen=True)
class EditTally:
    rows: pd.DataFrame
    units: Units
    edits: Array  # per unit
    length: Array


class TranscriptRules(KindRules[EditTally]):
    @property
    def usual_metric(self) -> str:
        return self.run.scoring.error_rate

    @property
    def can_doubt_truth(self) -> bool:
        return False

    def tally(self, rows: pd.DataFrame) -> EditTally:
        units, unit = units_of_rows(rows)
        return EditTally(rows, units, np.bincount(unit, _edits(rows)), np.bincount(unit, rows["length"].to_numpy()))

    def formulas(self) -> Mapping[str, Callable[[EditTally], Jackknife]]:
        return {self.usual_metric: lambda tally: ratio_of_sums(tally.units, tally.edits, tally.length)}

    def counted(self, tally: EditTally) -> Score:
        edits = {name: int(tally.rows[name].sum()) for name in EDITS}
        return Score(
            {**edits, "n": len(tally.rows), "reference_length": int(tally.length.sum())}, {}, tally.units.groups
        )

    def is_right(self, rows: pd.DataFrame) -> Array:
        """An utterance is right when it needs no edit."""
        return np.asarray(_edits(rows) == 0)

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        totals = {name: sum(score.count(name) for score in scores) for name in EDITS}
        commonest = [name for name, total in totals.items() if total == max(totals.values())]
        return Findings(commonest_edit=commonest[0] if len(commonest) == 1 else "")


def _edits(rows: pd.DataFrame) -> Array:
    return np.asarray(rows["substitutions"] + rows["deletions"] + rows["insertions"])
