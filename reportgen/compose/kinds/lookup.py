"""Each kind of result, by the name that its runs carry."""

from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.kinds.classes import ClassPages
from reportgen.compose.kinds.detection import DetectionPages
from reportgen.compose.kinds.focus import FocusPages
from reportgen.compose.kinds.marks import MarkPages
from reportgen.compose.kinds.multilabel import MultilabelPages
from reportgen.compose.kinds.ratings import RatingPages
from reportgen.compose.kinds.transcripts import TranscriptPages
from reportgen.compose.words import Words
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.options.settings import ReportOptions

_KINDS: dict[str, type[KindPages]] = {
    "focus": FocusPages,
    "classes": ClassPages,
    "transcripts": TranscriptPages,
    "detection": DetectionPages,
    "marks": MarkPages,
    "ratings": RatingPages,
    "multilabel": MultilabelPages,
}


def pages_of(analysis: Analysis, settings: ReportOptions, language: Language) -> KindPages:
    kind = _KINDS[analysis.scoring.kind]
    # The pages show every contender on the items that it was ranked on, so that no system has two sets of counts.
    shown = replace(analysis, systems=tuple(replace(each, score=each.compared) for each in analysis.systems))
    return kind(Words(shown, settings, language, kind.item_noun))
