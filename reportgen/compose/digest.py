"""The short summary, for a pull request, a chat or a notebook."""

from dataclasses import replace
from itertools import islice

from reportgen.compose.answer import answer, switch_heading, switch_sentences
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.sections import summary
from reportgen.compose.sections.changes import main_news
from reportgen.compose.standings import standings_table
from reportgen.compose.steps import steps
from reportgen.model.document import Block, Bullets, Heading, Paragraph, spaced

_MOST_ROWS, _MOST_NEWS, _MOST_GATES, _MOST_OF_PICTURE = 10, 3, 4, 4


def digest(pages: KindPages) -> tuple[Block, ...]:
    words, analysis, found = pages.words, pages.analysis, answer(pages)
    switch = analysis.verdict.switch
    headline = tuple(replace(span, style="strong") for span in found.headline)
    against = spaced(switch_heading(words, switch), switch_sentences(pages, switch)) if switch else ()
    blocks: list[Block] = []
    if gates := [words.language.note(each) for each in analysis.failures]:
        listed = gates if len(gates) <= _MOST_GATES else [*gates[: _MOST_GATES - 1], spaced(*gates[_MOST_GATES - 1 :])]
        blocks += [Heading(words.say("summary.failed_gates")), Bullets(tuple(listed))]
        blocks.append(Heading(words.say("section.summary")))
    blocks.append(Paragraph(spaced(headline, *found.reasons, *found.qualifiers, against)))
    if found.picture:
        blocks.append(replace(found.picture, rows=found.picture.rows[:_MOST_OF_PICTURE]))
    table, *key = standings_table(pages, _MOST_ROWS)
    total = len(analysis.ranked)
    capped = words.say("ranking.capped", n=_MOST_ROWS, total=total) if total > _MOST_ROWS else ()
    about = (
        summary.simulated(words),
        summary.test_set(pages),
        *(each.text for each in key if isinstance(each, Paragraph)),
    )
    table = next(iter(pages.own_overview(_MOST_ROWS)), table)
    blocks += [table, Paragraph(spaced(*about, capped, *summary.caveats(words)))]
    if analysis.trend and (news := tuple(islice(main_news(words, analysis.trend), _MOST_NEWS))):
        blocks += [Heading(words.say("section.changes")), Bullets(news)]
    if next_steps := steps(pages):
        blocks += [Heading(words.say("summary.next")), *next_steps]
    if words.settings.conclusion:
        blocks.append(Paragraph(words.say("name.author_note", text=words.settings.conclusion)))
    return tuple(blocks)
