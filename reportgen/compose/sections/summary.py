"""One page that stands alone."""

from itertools import islice

from reportgen.compose import findings
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.standings import fits_grid, grid, standings_table
from reportgen.compose.words import Words
from reportgen.errors import clip
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Columns,
    Heading,
    Paragraph,
    Section,
    Text,
    as_text,
    spaced,
)

_MOST_TAKEAWAYS, _MOST_ROWS = 3, 5


def title(pages: KindPages) -> str:
    words = pages.words
    return words.settings.title or words.text(f"title.{pages.name}")


def summary(pages: KindPages) -> Section:
    words = pages.words
    analysis, settings = words.analysis, words.settings
    focus: Text = ()
    if analysis.focus is not None and analysis.focus_reason:
        focus = words.say(f"summary.focus_{analysis.focus_reason}", label=clip(analysis.classes[analysis.focus]))
    system = words.say("summary.system") if words.has_prompts else ()
    blocks: list[Block] = [
        Paragraph(
            spaced(simulated(words), as_text(settings.description), findings.test_set(pages), focus, system), "note"
        ),
        Callout(*findings.verdict(pages)),
        cards(pages),
    ]
    if len(analysis.ranked) > 1:
        blocks += overview(pages, _MOST_ROWS)
    points = (*islice(findings.takeaways(pages), _MOST_TAKEAWAYS), *(spaced(*each) for each in findings.choices(pages)))
    if points:
        blocks += [Heading(words.say("summary.takeaways")), Bullets(points)]
    blocks += conclusion(words)
    if caveats := spaced(*findings.caveats(words)):
        blocks.append(Paragraph(caveats, "note"))
    return Section("summary", words.text("section.summary"), as_text(title(pages)), tuple(blocks), one_page=True)


def simulated(words: Words) -> Text:
    return words.say("summary.simulated") if words.settings.simulated else ()


def conclusion(words: Words) -> list[Block]:
    text = words.settings.conclusion
    return [Callout(words.say("summary.conclusion"), as_text(text), "author")] if text else []


def overview(pages: KindPages, most: int) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    if fits_grid(words, most + 1, most):
        return grid(words)
    heading = words.say(
        "summary.top" if len(analysis.ranked) > most else "summary.all", n=most, total=len(analysis.ranked)
    )
    return [Heading(heading), *standings_table(pages, most, brief=True)]


def cards(pages: KindPages) -> Columns:
    return Columns(tuple((card,) for card in pages.cards(pages.analysis.systems[0].score)))
