"""The stage itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reportgen.compose.digest import digest
from reportgen.compose.field import field_chart
from reportgen.compose.kind_pages import KindPages, Lesson, as_tested, in_detail
from reportgen.compose.pages import pages_of
from reportgen.compose.review_key import review_key
from reportgen.compose.sections import changes, choice, method, mistakes, ranking, summary
from reportgen.compose.talk import slides
from reportgen.compose.topics import note, section_of
from reportgen.errors import printable, refusal
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.model.document import Chart, Document, Paragraph, Section, Slide, with_text
from reportgen.options.settings import ReportOptions

_MOST_SETS_CHARTED = 12


def compose(analysis: Analysis, settings: ReportOptions, language: Language) -> Document:
    pages = pages_of(analysis, settings, language)
    words, lesson = pages.words, _lesson(pages)
    sections = _sections(pages, lesson)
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
        items_label=words.text("title.items") if "items" in settings.formats and analysis.material.itemised else "",
        sections=tuple(sections),
        slides=slides(pages, lesson, byline),
        digest=digest(pages),
        charts=(*_matrix_charts(pages), *filter(None, [field_chart(pages)])) if "charts" in settings.formats else (),
        review_key=review_key(in_detail(pages)) if "review" in settings.formats else None,
    )
    cleaned: Document = with_text(document, printable)
    return cleaned


def _lesson(pages: KindPages) -> Lesson:
    """It is worked on the test's own counts, and says so where page 1 has other figures."""
    words, lesson = pages.words, as_tested(pages).lesson()
    if not pages.analysis.featured.score.on_test:
        return lesson
    told = note(words.say("real_use.unweighted" if pages.analysis.scoring.weighted else "real_use.as_tested"))

    def marked(slides: Sequence[Slide]) -> list[Slide]:
        real_use = words.text("section.real_use")
        return [each if each.kicker == real_use else replace(each, footing=(*each.footing, *told)) for each in slides]

    reading = replace(lesson.reading, blocks=(*told, *lesson.reading.blocks))
    return replace(
        lesson, reading=reading, reading_slides=marked(lesson.reading_slides), why_slides=marked(lesson.why_slides)
    )


def _sections(pages: KindPages, lesson: Lesson) -> list[Section]:
    """The sections that are wanted and have something to say, each under the author's note on it."""
    writers: dict[str, Callable[[KindPages], Section | None]] = {
        "summary": summary.summary,
        "changes": changes.changes,
        "reading": lambda pages: lesson.reading,
        "why": lambda pages: lesson.why,
        "choice": choice.choice,
        "ranking": ranking.ranking,
        "mistakes": mistakes.mistakes,
        "systems": _every_system,
        "method": method.method,
    }
    sections = []
    for key, write in writers.items():
        if key in pages.settings.sections and (section := write(pages)):
            if key in pages.settings.notes:
                at = 1 if key == "summary" else 0  # below the headline
                own_note = Paragraph(pages.words.say("name.author_note", text=pages.settings.notes[key]))
                section = replace(section, blocks=(*section.blocks[:at], own_note, *section.blocks[at:]))
            sections.append(section)
            if key == "why" and lesson.real_use:
                sections.append(lesson.real_use)
    return sections


def _every_system(pages: KindPages) -> Section | None:
    topic = pages.every_system()
    return section_of("systems", pages.words.text("section.systems"), [topic] if topic else [])


def _matrix_charts(pages: KindPages) -> tuple[Chart, ...]:
    """Each system's matrix, on each test set where there are several."""
    charts = []
    for own in pages.sets[:_MOST_SETS_CHARTED] or [pages]:
        chart_of = own.matrices().chart
        for chart in map(chart_of, own.analysis.ranked) if chart_of else ():
            if own.test_set:
                chart = replace(chart, title=f"{chart.title} ({own.words.slice_value(own.test_set)})")
            charts.append(chart)
    return tuple(charts)
