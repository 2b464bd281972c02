"""Transcripts against what was said. A row is an utterance with its edits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analyze.jackknife import Jackknife, Units, ratio_of_sums, units_of_rows
from reportgen.analyze.kinds.base import KindRules
from reportgen.analyze.systems import SystemRows, has_text
from reportgen.model.categorical import Array, codes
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

    @property
    def rates(self) -> list[str]:
        return [self.usual_metric]

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return {"silence": self.as_unanswered(rows)}

    def as_unanswered(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(substitutions=0, insertions=0, deletions=rows["length"])

    def tries(self, own: SystemRows) -> dict[str, pd.DataFrame]:
        return {"wrong": own.rows.assign(mistakes=_edits(own.rows), chances=own.rows["length"])}

    def word_tries(self, own: SystemRows, tries: pd.DataFrame) -> pd.DataFrame | None:
        if self.run.said_words is None or not has_text(own.system, self.run):
            return None
        words = self.run.said_words(own.system)
        words = words[np.isin(words["item"], own.items)]
        return words.assign(mistakes=(codes(words["word"]) != codes(words["heard"])).astype(int), chances=1)

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        totals = {name: sum(score.count(name) for score in scores) for name in EDITS}
        commonest = [name for name, total in totals.items() if total == max(totals.values())]
        return Findings(commonest_edit=commonest[0] if len(commonest) == 1 else "")


def _edits(rows: pd.DataFrame) -> Array:
    return np.asarray(rows["substitutions"] + rows["deletions"] + rows["insertions"])
