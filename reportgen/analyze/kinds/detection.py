"""Errors found from transcripts and a script: a focus class, and an error rate where what was said is known."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.analyze.kinds.focus import FocusRules
from reportgen.analyze.kinds.transcripts import TranscriptRules
from reportgen.analyze.systems import SystemRows
from reportgen.model.findings import Findings
from reportgen.model.score import Score

_REPAIR_SHARE, _FEWEST_REPAIRS = 1 / 3, 2


class DetectionRules(FocusRules):
    def score_system(self, own: SystemRows) -> Score:
        score = super().score_system(own)
        if own.edits is None or own.edits.empty:
            return score
        rate = TranscriptRules(self.run, self.settings).score(own.edits)
        return replace(score, values={**rate.values, **score.values}, intervals={**score.intervals, **rate.intervals})

    def findings(self, scores: Sequence[Score], featured: int, contenders: Sequence[int]) -> Findings:
        """Of the systems that write the script for many of the errors, the repairer is the one that hides it best."""

        def repairs_often(i: int) -> bool:
            counts = scores[i].counts
            return counts is not None and counts.fn >= max(_FEWEST_REPAIRS, _REPAIR_SHARE * counts.real)

        telling = "recall" if self.run.edits is None else self.run.scoring.error_rate
        repairer = min(filter(repairs_often, contenders), key=lambda i: scores[i].values[telling] or 0, default=None)
        return replace(super().findings(scores, featured, contenders), repairer=repairer)
