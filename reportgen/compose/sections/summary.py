"""Page 1: one answer, one scorecard, and as much of the wider view as there is room for."""

from collections.abc import Iterator

from reportgen.compose.answer import worded_answer
from reportgen.compose.caveats import all_cautions
from reportgen.compose.examples import example_for_page_one
from reportgen.compose.gates import gate_writer, passes_in_brief
from reportgen.compose.kind_pages import KindPages, in_detail, in_whole_percent, per_thousand
from reportgen.compose.news import urgent_news
from reportgen.compose.room import fits_page_one
from reportgen.compose.scorecard import scorecard
from reportgen.compose.standings import overview, overview_title
from reportgen.compose.steps import steps
from reportgen.compose.topics import note
from reportgen.compose.trend import trend_chart, trend_key, trend_title
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Block, Callout, Heading, Paragraph, Section
from reportgen.model.gates import FAILED
from reportgen.stats.metrics import SHARE_WITH_FALSE_ALARM

_MOST_ROWS = 5


def summary(pages: KindPages) -> Section:
    """The fullest version that fits. The first block is always what was tested."""
    pages = in_whole_percent(pages)
    words, settings = pages.words, pages.settings
    own_note = words.say("name.author_note", text=settings.notes["summary"]) if "summary" in settings.notes else ()
    around = (
        as_text(title(pages)),
        as_text(title(pages)),
        as_text(settings.footer),
        own_note,
    )  # the title is also the footer
    for blocks in _versions(pages):
        if fits_page_one(blocks, around, words.language.code, settings.paper):
            break
    return Section("summary", words.text("section.summary"), as_text(title(pages)), blocks, one_page=True)


def _versions(pages: KindPages) -> Iterator[tuple[Block, ...]]:
    """Page 1 in ever shorter versions."""
    words, cautions = pages.words, all_cautions(pages)
    always: list[Block] = [Paragraph(about(pages)), *failed_gate(pages), _answer(pages, cautions), scorecard(pages)]
    always += note(scorecard_note(pages), passes_in_brief(pages))
    closing: list[Block] = [*conclusion(pages)]
    if "choice" not in pages.settings.sections:  # they would have no other place
        closing += note(*cautions[1:])

    def next_steps(most: int) -> list[Block]:
        found = steps(pages, most)
        return [Heading(words.say("summary.next")), *found] if found else []

    explanation = list(note(pages.on_page_one().explanation))
    news, wider = list(note(urgent_news(words, pages.analysis))), _wider_view(pages)
    example = [] if pages.analysis.trend else example_for_page_one(in_detail(pages))
    for optional in (
        [*explanation, *example, *wider, *news, *next_steps(3)],
        [*example, *wider, *news, *next_steps(3)],
        [*explanation, *wider, *news, *next_steps(3)],
        [*wider, *news, *next_steps(3)],
        [*wider, *news, *next_steps(2)],
        [*wider, *news, *next_steps(1)],
        [*news, *next_steps(2)],
        [*news, *next_steps(1)],
        [],
    ):
        yield (*always, *optional, *closing)


def title(pages: KindPages) -> str:
    return pages.settings.title or pages.introduction().title


def about(pages: KindPages) -> Text:
    """What was tested. The user's description takes the place of ours."""
    if description := pages.settings.description:
        return spaced(simulated(pages), as_text(description), size(pages))
    return spaced(simulated(pages), size(pages), pages.introduction().items, pages.introduction().gloss)


def size(pages: KindPages) -> Text:
    """How many systems were tested, and on how much."""
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    repeats = analysis.first.score.count("repeats")
    n = material.originals if repeats > 1 else analysis.first.score.count("n")
    values = {"systems": len(analysis.ranked), "n": n, "n_groups": material.groups}
    what = words.say("summary.system") if words.names.has_prompts and len(analysis.ranked) > 1 else ()
    return spaced(
        words.say("summary.size_grouped" if material.groups else "summary.size", what=what, **values),
        words.say("summary.repeats", repeats=repeats) if repeats > 1 else (),
        words.say("summary.folds", n=folds) if (folds := analysis.first.score.count("folds")) > 1 else (),
    )


def simulated(pages: KindPages) -> Text:
    return pages.words.say("summary.simulated") if pages.settings.simulated else ()


def scorecard_note(pages: KindPages) -> Text:
    """What the scorecard's figures are of, where that is not simply the test."""
    words, analysis = pages.words, pages.analysis
    told = [words.say("summary.means")] if analysis.sets else []
    if analysis.material.shared_items and not analysis.material.has_unequal_repeats:
        told.append(words.say("summary.shared"))
    if len(analysis.ranked) == 1:  # there is no ranking to show it
        told.append(words.told_spread(analysis.first.score))
    if analysis.scoring.weighted:
        told += [words.say("real_use.weighted"), () if analysis.base_rate else per_thousand(pages)]
    if analysis.base_rate:
        told.append(per_thousand(pages) or words.say("real_use.at_rate", rate=f"{100 * analysis.base_rate:g}%"))
        told.append(words.say("real_use.units_as_tested") if analysis.first.score.has(SHARE_WITH_FALSE_ALARM) else ())
    return spaced(*told)


def conclusion(pages: KindPages) -> list[Block]:
    text = pages.settings.conclusion
    return [Callout(pages.words.say("summary.conclusion"), as_text(text), "author")] if text else []


def failed_gate(pages: KindPages) -> list[Callout]:
    words, failures = pages.words, pages.analysis.failures
    if not failures:
        return []
    told = gate_writer(pages).reason(failures[0].found)
    key = "summary.gates_failed" if failures[0].status == FAILED else "summary.gates_cannot_tell"
    return [Callout(words.say(key, n=sum(each.status == failures[0].status for each in failures)), told, "failure")]


def _answer(pages: KindPages, cautions: list[Text]) -> Callout:
    answer, inside = worded_answer(pages), list[Block]()
    if cautions:
        more: Text = ()
        if len(cautions) > 1 and "choice" in pages.settings.sections:
            place = (Span(pages.words.text("section.choice"), "link_to_choice"),)
            more = pages.words.say("summary.more_cautions", n=len(cautions) - 1, section=place)
        inside.append(Paragraph(spaced(cautions[0], more), "caution"))
    return Callout(answer.headline, spaced(*answer.reasons), blocks=tuple(inside))


def _wider_view(pages: KindPages) -> list[Block]:
    """The trend in a later report. In a first one, all the systems, or else what the kind has to show of one."""
    words, analysis, trend = pages.words, pages.analysis, pages.analysis.trend
    if trend and len(trend.runs) > 1 and trend.drawn:
        return [Heading(trend_title(words, trend)), trend_chart(pages, trend, 1.9), *note(trend_key(words, trend))]
    is_all_on_the_scorecard = len(analysis.ranked) <= len(scorecard(pages).columns)
    if len(analysis.ranked) > 1 and (analysis.sets or not is_all_on_the_scorecard):
        return [
            Heading(overview_title(pages, _MOST_ROWS)),
            *overview(pages, _MOST_ROWS),
        ]
    blocks = list(pages.on_page_one().blocks)
    whose = words.say("summary.whose", system=analysis.leading) if len(analysis.ranked) > 1 else ()
    return [*blocks, *note(whose)] if blocks else []
