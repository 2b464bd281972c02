"""The talk: the report's story with one idea per slide, and what to say about it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reportgen.compose import findings
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.sections import changes, ranking, summary
from reportgen.compose.standings import capped, capped_note, interval_chart
from reportgen.model.document import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)

_MOST_SYSTEMS, _MOST_ROWS = 8, 5


def slides(pages: KindPages, byline: str) -> tuple[Slide, ...]:
    words = pages.words
    analysis, wanted = words.analysis, words.settings.sections
    about = spaced(summary.simulated(words), as_text(words.settings.description))
    opening = (Paragraph(about),) if about else ()
    talk = [
        Slide(
            byline,
            as_text(summary.title(pages)),
            (opening,),
            (words.say("talk.opening"), findings.test_set(pages)),
            opening=True,
        )
    ]
    talk.append(_question(pages))
    if "reading" in wanted:
        talk += pages.lesson_slides()
    if "why" in wanted:
        talk += pages.why_slides()
    if "ranking" in wanted:
        talk += _results(pages)
    if "mistakes" in wanted:
        talk += pages.mistake_slides()
    if "changes" in wanted and analysis.trend:
        chart = changes.trend_chart(pages, analysis.trend, 2.6)
        notes = (*changes.news(words, analysis.trend), words.say("changes.trend_note"))
        talk.append(Slide(words.text("section.changes"), changes.title(words, analysis.trend), ((chart,),), notes))
    return tuple(replace(slide, title=_without_full_stop(slide.title)) for slide in (*talk, _closing(pages)))


def _without_full_stop(title: Text) -> Text:
    return (*title[:-1], replace(title[-1], text=title[-1].text.removesuffix("."))) if title else title


def _question(pages: KindPages) -> Slide:
    words = pages.words
    kind = pages.name
    points = (findings.test_set(pages), words.say(f"talk.aim_{kind}"), words.say("reading.ground_truth"))
    blocks: list[Block] = [Bullets(points), *pages.question_picture()]
    return Slide(words.text("talk.question"), words.say(f"talk.question_{kind}"), (tuple(blocks),), points)


def _results(pages: KindPages) -> Iterator[Slide]:
    words, analysis = pages.words, pages.analysis
    kicker, leader = words.text("talk.results"), analysis.systems[0].score
    did = pages.did(leader, words.name(0))
    alone = len(analysis.ranked) == 1
    top = words.say(
        "talk.alone" if alone else "talk.top", system=words.name(0), metric=words.metric(), value=words.value(leader)
    )
    if alone:
        yield Slide(kicker, top, summary.cards(pages).columns, (did, words.say("ranking.interval_meaning")))
    else:
        yield Slide(kicker, top, (_overview(pages),), (top, did))
        count = min(_MOST_SYSTEMS, len(analysis.ranked))
        chart = interval_chart(words, _MOST_SYSTEMS, 6.4, 1.6 / max(3, count))
        overlap = words.say("talk.overlap") if analysis.verdict.behind else ()
        key = Paragraph(spaced(words.say("talk.interval_key"), overlap, capped(words, count)), "note")
        yield Slide(
            kicker, ranking.title(words), ((chart, key),), (words.say("ranking.interval_meaning"), _is_it_real(pages))
        )


def _overview(pages: KindPages) -> tuple[Block, ...]:
    words = pages.words
    blocks = tuple(block for block in summary.overview(pages, _MOST_ROWS) if not isinstance(block, Heading))
    is_list = any(isinstance(block, Table) and block.style == "plain" for block in blocks)
    return (*blocks, *capped_note(words, _MOST_ROWS)) if is_list else blocks


def _closing(pages: KindPages) -> Slide:
    words = pages.words
    headline, body = findings.verdict(pages)
    choices = tuple(findings.choices(pages))
    blocks: list[Block] = []
    for lead, *reasons in choices:
        blocks += [Paragraph(lead), Bullets(tuple(reasons))] if reasons else [Paragraph(lead)]
    blocks = blocks or [Bullets(tuple(islice(findings.takeaways(pages), 2)) or (body,))]
    questions = (*pages.questions(), _is_it_real(pages))
    notes = (headline, body, *(spaced(*each) for each in choices), *findings.caveats(words), *filter(None, questions))
    return Slide(words.text("talk.conclusion"), headline, ((*blocks, *summary.conclusion(words)),), notes)


def _is_it_real(pages: KindPages) -> Text:
    words = pages.words
    if len(words.analysis.ranked) == 1:
        bounds = words.bounds(words.analysis.systems[0].score)
        return spaced(
            words.say("talk.ask_sure"),
            words.say("card.interval", **bounds) if bounds else words.say("card.no_interval"),
        )
    return spaced(words.say("talk.ask_real"), *findings.verdict(pages))
