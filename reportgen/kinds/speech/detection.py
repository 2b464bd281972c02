"""Errors found from transcripts and a script: a focus class, and an error rate where what was said is known."""

from collections.abc import Iterable
from dataclasses import replace

from reportgen.analyze.kind import Kind
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.kinds.labels.focus import FocusClass
from reportgen.kinds.speech.metrics import CER, WER, Transcripts
from reportgen.model.findings import Pattern
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions


def speech_kind(run: Run, settings: AnalysisOptions) -> Kind:
    """Ranking by the error rate asks about the transcripts, whatever the script says."""
    if run.scoring.detects and not (run.edits is not None and settings.metric in (WER.name, CER.name)):
        return Detection(run, settings)
    return _transcripts(run, settings)


def _transcripts(run: Run, settings: AnalysisOptions) -> Transcripts:
    scoring = replace(run.scoring, detects=False)
    return Transcripts(replace(run, scoring=scoring, outcomes=None, classes=(), focus=None), settings)


class Detection(FocusClass):
    pages = "reportgen.kinds.speech.detection_pages:DetectionPages"

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self._transcripts = _transcripts(run, settings)
        if run.edits is not None:  # the truth follows from what was said, so it is corrected there
            self.corrections = None

    def of_a_system(self, own: SystemRows) -> Score | None:
        return None if own.edits is None or own.edits.empty else Scorer(self._transcripts).score(own.edits)

    def patterns(self, own: SystemRows) -> Iterable[Pattern]:
        return () if own.edits is None else self._transcripts.patterns(replace(own, rows=own.edits))
