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
        """The repairer is the highest-ranked system that writes the script for many of the errors."""

        def repairs_often(i: int) -> bool:
            counts = scores[i].counts
            return counts is not None and counts.fn >= max(_FEWEST_REPAIRS, _REPAIR_SHARE * counts.real)

        repairers = sorted(filter(repairs_often, contenders), key=lambda i: i != featured)
        found = super().findings(scores, featured, contenders)
        return replace(found, repairer=next(iter(repairers), None), repairers=len(repairers))
