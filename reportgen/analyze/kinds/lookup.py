"""Each kind of result, by the name that its runs carry."""

from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.kinds.classes import ClassRules
from reportgen.analyze.kinds.detection import DetectionRules
from reportgen.analyze.kinds.focus import FocusRules
from reportgen.analyze.kinds.marks import MarkRules
from reportgen.analyze.kinds.multilabel import MultilabelRules
from reportgen.analyze.kinds.overview import OverviewRules
from reportgen.analyze.kinds.ratings import RatingRules
from reportgen.analyze.kinds.transcripts import TranscriptRules
from reportgen.model.runs import Run
from reportgen.options.settings import AnalysisOptions

KINDS: dict[str, type[Rules]] = {
    "focus": FocusRules,
    "classes": ClassRules,
    "transcripts": TranscriptRules,
    "detection": DetectionRules,
    "marks": MarkRules,
    "ratings": RatingRules,
    "multilabel": MultilabelRules,
}


def rules_of(run: Run, settings: AnalysisOptions) -> Rules:
    if run.parts:
        return OverviewRules(run, settings, [rules_of(part, settings) for part in run.parts])
    return KINDS[run.kind](run, settings)
