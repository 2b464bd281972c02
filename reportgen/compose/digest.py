"""The short summary, for a pull request or a chat. It gives any gates, page 1's answer, and then the ranking."""

from dataclasses import replace

from reportgen.compose.account import account_writer
from reportgen.compose.caveats import all_cautions
from reportgen.compose.figures import figures
from reportgen.compose.gate_comment import gate_comment
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.later_answer import worded_answer
from reportgen.compose.news import other_news
from reportgen.compose.sections import summary
from reportgen.compose.set_grid import set_grid
from reportgen.compose.standings import order_finding, standings_key, standings_table
from reportgen.compose.steps import steps
from reportgen.language.text import as_text, spaced
from reportgen.model.document import Block, Bullets, Folded, Heading, Paragraph

_MOST_ROWS, _MOST_NEWS = 10, 3


def digest(pages: KindPages) -> tuple[Block | Folded, ...]:
    words, analysis, answer, cautions = pages.words, pages.analysis, worded_answer(pages), all_cautions(pages)
    blocks: list[Block | Folded] = gate_comment(pages) if analysis.gates else [Heading(as_text(summary.title(pages)))]

    in_bold = tuple(replace(span, style="strong") for span in answer.headline)
    told = Paragraph(spaced(in_bold, *answer.reasons, *cautions[:1]))
    # After a failed gate the figures are of its two systems, and so stand below it.
    blocks += [figures(pages), told] if analysis.failures else [told, figures(pages)]
    blocks += [Paragraph(spaced(summary.about(pages), summary.figures_note(pages), *cautions[1:]))]

    blocks += _news(pages)
    if len(analysis.ranked) > 1 or analysis.sets:
        blocks += _ranking(pages)
    blocks += filter(None, [steps(pages)])
    if pages.settings.conclusion:
        blocks.append(Paragraph(words.say("name.author_note", text=pages.settings.conclusion)))
    return tuple(blocks)


def _news(pages: KindPages) -> list[Block]:
    blocks: list[Block] = []
    if news := [*other_news(pages)[:_MOST_NEWS], *filter(None, [summary.where_to(pages)])]:
        blocks += [Heading(pages.words.say("section.changes")), Bullets(tuple(news))]
    if account := account_writer(pages):
        topic = account.in_every_metric()
        blocks += [Heading(topic.heading), *topic.blocks]
    return blocks


def _ranking(pages: KindPages) -> list[Block]:
    words, analysis, total = pages.words, pages.analysis, len(pages.analysis.ranked)
    heading = Heading(
        order_finding(words, analysis.order) if total > 1 else words.say("sets.grid", metric=words.metric())
    )
    if analysis.sets:
        return [heading, *set_grid(pages, _MOST_ROWS)]
    capped = words.say("ranking.capped", n=_MOST_ROWS, total=total) if total > _MOST_ROWS else ()
    key = spaced(standings_key(pages, analysis.ranked[:_MOST_ROWS]), capped)
    return [heading, standings_table(pages, _MOST_ROWS), *([Paragraph(key)] if key else [])]
