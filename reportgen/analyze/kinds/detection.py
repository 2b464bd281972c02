"""Errors found from transcripts and a script: a focus class, and an error rate where what was said is known."""

from dataclasses import replace

from reportgen.analyze.kinds.focus import focus_kind
from reportgen.analyze.kinds.parts import Kind, Subjects
from reportgen.analyze.kinds.transcripts import transcripts_kind
from reportgen.analyze.scorer import score_rows
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.kinds.detection import DetectionFindings
from reportgen.model.ranking import Standing
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions

_REPAIR_SHARE, _FEWEST_REPAIRS = 1 / 3, 2


def detection_kind(run: Run, settings: AnalysisOptions) -> Kind:
    focus = focus_kind(run, settings)

    def findings(subjects: Subjects) -> tuple[DetectionFindings, tuple[()]]:
        repairers = sorted(filter(_repairs_often, subjects.contenders), key=lambda each: each is not subjects.featured)
        return DetectionFindings(**vars(focus.findings(subjects)[0]), repairers=tuple(repairers)), ()

    if run.edits is None:  # only the positions of the errors are known
        return replace(focus, findings=findings)

    scoring = replace(run.scoring, detects=False)
    transcripts = transcripts_kind(replace(run, scoring=scoring, outcomes=None, classes=(), focus=None), settings)
    if settings.metric in ("wer", "cer"):  # that asks about the transcripts, whatever the script says
        return transcripts

    def error_rate(own: SystemRows) -> Score | None:
        if own.edits is None or own.edits.empty:
            return None
        return score_rows(own.edits, transcripts.counting, settings.metric)

    # The truth follows from what was said, so it is corrected there and not in review.xlsx.
    items = replace(
        focus.items, truths=lambda own, rows: {"truth": focus.items.truths(own, rows)["truth"]}, corrections=()
    )
    return replace(focus, counting=replace(focus.counting, extra_scores=error_rate), items=items, findings=findings)


def _repairs_often(standing: Standing) -> bool:
    """Whether a system writes the script's word for a third of the speaker's errors."""
    counts = standing.score.focus_counts
    return counts.fn >= max(_FEWEST_REPAIRS, _REPAIR_SHARE * counts.real)
