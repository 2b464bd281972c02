"""The short summary, for a pull request, a chat or a notebook. It gives page 1's answer, and then the ranking."""

from dataclasses import replace

from reportgen.compose.account import account_writer
from reportgen.compose.caveats import all_cautions
from reportgen.compose.figures import figures
from reportgen.compose.gates import gate_writer
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.later_answer import worded_answer
from reportgen.compose.news import other_news
from reportgen.compose.sections import summary
from reportgen.compose.set_grid import set_grid
from reportgen.compose.standings import order_finding, standings_key, standings_table
from reportgen.compose.steps import steps
from reportgen.language.text import spaced
from reportgen.model.document import Block, Bullets, Heading, Paragraph

_MOST_ROWS, _MOST_NEWS, _MOST_GATES = 10, 3, 4


def digest(pages: KindPages) -> tuple[Block, ...]:
    words, analysis, answer, cautions = pages.words, pages.analysis, worded_answer(pages), all_cautions(pages)
    blocks: list[Block] = []
    if gates := [gate_writer(pages, by_label=True).line(each) for each in analysis.gates]:
        if len(gates) > _MOST_GATES:
            gates[_MOST_GATES - 1 :] = [spaced(*gates[_MOST_GATES - 1 :])]
        blocks.append(Bullets(tuple(gates)))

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
