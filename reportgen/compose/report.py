"""The stage itself."""

from collections.abc import Callable
from dataclasses import replace

from reportgen.compose.matrices import matrix_chart
from reportgen.compose.sections import changes, method, mistakes, ranking, reading, summary, systems, why
from reportgen.compose.talk.slides import slides
from reportgen.compose.words import Words
from reportgen.errors import InputError, printable
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.model.document import Document, Paragraph, Section, with_text
from reportgen.options.settings import Settings

_SECTIONS: dict[str, Callable[[Words], Section | None]] = {
    "summary": summary.summary,
    "reading": reading.reading,
    "why": why.why,
    "ranking": ranking.ranking,
    "changes": changes.changes,
    "systems": systems.systems,
    "mistakes": mistakes.mistakes,
    "method": method.method,
}


def compose(analysis: Analysis, settings: Settings, language: Language) -> Document:
    words = Words(analysis, settings, language)
    sections = []
    for key, write in _SECTIONS.items():
        if key in settings.sections and (section := write(words)):
            notes = [
                Paragraph(words.say("name.author_note", text=text)) for k, text in settings.notes.items() if k == key
            ]
            sections.append(replace(section, blocks=(*notes, *section.blocks)))
    if not sections:
        raise InputError(f"This input has nothing to say in {', '.join(settings.sections)}. Add summary to --sections.")
    author = ", ".join(filter(None, (settings.author, settings.organisation)))
    byline = " · ".join(filter(None, (words.text("title.kicker"), language.date(analysis.date), author)))
    with_matrices = len(analysis.ranked) if analysis.classes and "charts" in settings.formats else 0
    document = Document(
        lang=language.code,
        title=summary.title(words),
        byline=byline,
        author=author,
        date=analysis.date,
        footer=" · ".join(filter(None, (settings.footer, words.text("title.simulated") if settings.simulated else ""))),
        contents_label=words.text("title.contents"),
        logo_label=words.text("title.logo"),
        sections=tuple(sections),
        slides=slides(words, byline),
        matrices=tuple(matrix_chart(words, index) for index in range(with_matrices)),
    )
    cleaned: Document = with_text(document, printable)
    return cleaned
