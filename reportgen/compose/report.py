"""The stage itself."""

from collections.abc import Callable
from dataclasses import replace

from reportgen.compose.digest import digest
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.kinds.lookup import pages_of
from reportgen.compose.sections import changes, choice, method, mistakes, ranking, summary, systems
from reportgen.compose.talk.slides import slides
from reportgen.errors import printable, refusal
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.model.document import Document, Paragraph, Section, with_text
from reportgen.options.settings import ReportOptions

_SECTIONS: dict[str, Callable[[KindPages], Section | None]] = {
    "summary": summary.summary,
    "reading": lambda pages: pages.lesson(),
    "why": lambda pages: pages.why(),
    "choice": choice.choice,
    "ranking": ranking.ranking,
    "changes": changes.changes,
    "systems": systems.systems,
    "mistakes": mistakes.mistakes,
    "method": method.method,
}


def compose(analysis: Analysis, settings: ReportOptions, language: Language) -> Document:
    pages = pages_of(analysis, settings, language)
    words = pages.words
    sections = []
    for key, write in _SECTIONS.items():
        if key in settings.sections and (section := write(pages)):
            notes = [
                Paragraph(words.say("name.author_note", text=text)) for k, text in settings.notes.items() if k == key
            ]
            sections.append(replace(section, blocks=(*notes, *section.blocks)))
    if not sections:
        raise refusal("run.nothing_to_say", sections=", ".join(settings.sections))
    author = ", ".join(filter(None, (settings.author, settings.organisation)))
    byline = " · ".join(filter(None, (words.text("title.kicker"), language.date(analysis.date), author)))
    document = Document(
        lang=language.code,
        title=summary.title(pages),
        byline=byline,
        author=author,
        date=analysis.date,
        footer=" · ".join(filter(None, (settings.footer, words.text("title.simulated") if settings.simulated else ""))),
        contents_label=words.text("title.contents"),
        logo_label=words.text("title.logo"),
        sections=tuple(sections),
        slides=slides(pages, byline),
        digest=digest(pages),
        matrices=pages.matrix_charts() if "charts" in settings.formats else (),
    )
    cleaned: Document = with_text(document, printable)
    return cleaned
