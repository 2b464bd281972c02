"""An analysis with its kind's pages and its words."""

from pkgutil import resolve_name

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.mean_pages import MeanPages
from reportgen.compose.names import Names
from reportgen.compose.nouns import with_class_nouns, with_general_nouns
from reportgen.compose.words import Words
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.options.settings import ReportOptions


def pages_of(analysis: Analysis, settings: ReportOptions, language: Language) -> KindPages:
    kind: type[KindPages] = resolve_name(analysis.pages)
    names = Names(analysis, settings)
    general = with_general_nouns(language.reworded(kind.wording), analysis, names, kind.item_noun, settings.nouns)

    def words_for(own: Analysis) -> Words:
        with_classes = with_class_nouns(general, own, names, settings.nouns)
        return Words(with_classes, names, own.classes, own.metric, own.beta or 1, own.miss_cost or 1, settings.currency)

    if not analysis.sets:
        return kind(words_for(analysis), analysis, settings)
    sets = [kind(words_for(each.analysis), each.analysis, settings, each.name) for each in analysis.sets]
    return MeanPages(analysis, sets)
