"""The short summary, for a pull request, a chat or a notebook."""

from dataclasses import replace

from reportgen.compose.answer import worded_answer
from reportgen.compose.baseline import against_baseline
from reportgen.compose.caveats import caveats
from reportgen.compose.gates import gate_writer
from reportgen.compose.kinds.parts import KindPages
from reportgen.compose.news import main_news
from reportgen.compose.sections import summary
from reportgen.compose.set_grid import set_grid
from reportgen.compose.standings import standings_key, standings_table
from reportgen.compose.steps import steps
from reportgen.model.document import Block, Bullets, Heading, Paragraph, spaced

_MOST_ROWS, _MOST_NEWS, _MOST_GATES, _MOST_OF_PICTURE = 10, 3, 4, 4


def digest(pages: KindPages) -> tuple[Block, ...]:
    words, analysis, answer = pages.words, pages.analysis, worded_answer(pages)
    blocks: list[Block] = []
    if gates := [gate_writer(pages, by_label=True).line(each) for each in analysis.gates]:
        if len(gates) > _MOST_GATES:
            gates[_MOST_GATES - 1 :] = [spaced(*gates[_MOST_GATES - 1 :])]
        blocks += [
            Heading(words.say("summary.failed_gates" if analysis.failures else "summary.gates")),
            Bullets(tuple(gates)),
        ]
        blocks.append(Heading(words.say("section.summary")))

    headline, *rest = answer.in_full
    in_bold = tuple(replace(span, style="strong") for span in headline)
    blocks.append(Paragraph(spaced(in_bold, *rest, against_baseline(pages))))
    if answer.picture:
        blocks.append(replace(answer.picture, rows=answer.picture.rows[:_MOST_OF_PICTURE]))

    blocks.append(set_grid(pages, _MOST_ROWS)[0] if analysis.sets else standings_table(pages, _MOST_ROWS))
    total = len(analysis.ranked)
    capped = words.say("ranking.capped", n=_MOST_ROWS, total=total) if total > _MOST_ROWS else ()
    key = standings_key(pages, analysis.ranked[:_MOST_ROWS])
    blocks.append(Paragraph(spaced(summary.simulated(pages), summary.tested(pages), key, capped, *caveats(pages))))

    if news := main_news(words, analysis)[:_MOST_NEWS]:
        blocks += [Heading(words.say("section.changes")), Bullets(tuple(news))]
    if next_steps := steps(pages):
        blocks += [Heading(words.say("summary.next")), *next_steps]
    if pages.settings.conclusion:
        blocks.append(Paragraph(words.say("name.author_note", text=pages.settings.conclusion)))
    return tuple(blocks)
