"""Each kind of result, by the name that its runs carry."""

from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.kinds.classes import ClassPages
from reportgen.compose.kinds.detection import DetectionPages
from reportgen.compose.kinds.focus import FocusPages
from reportgen.compose.kinds.marks import MarkPages
from reportgen.compose.kinds.multilabel import MultilabelPages
from reportgen.compose.kinds.overview import OverviewPages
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
    words = Words(_as_compared(analysis), settings, language, kind.item_noun)
    if not analysis.sets:
        return kind(words)
    sets = [kind(words.for_set(each.name, _as_compared(each.analysis))) for each in analysis.sets]
    words.language = sets[0].words.language  # only a set has the classes to make nouns of
    return OverviewPages(words, sets)


def _as_compared(analysis: Analysis) -> Analysis:
    """The pages show every contender on the items that it was ranked on, so that no system has two sets of counts."""
    return replace(analysis, systems=tuple(replace(each, score=each.compared) for each in analysis.systems))
