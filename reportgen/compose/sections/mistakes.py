"""Where it goes wrong."""

from collections.abc import Iterator

from reportgen.compose.examples import examples
from reportgen.compose.gathering import gathering_topics, spot_blocks
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.slices import slice_topics
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.model.analysis import Standing
from reportgen.model.document import Block, Cell, Paragraph, Section, Table

_MOST_ROWS = 30
_SHOWN = ("false_alarm", "missed", "wrong", "far", "only_first", "only_second", "doubtful")


def mistakes(pages: KindPages) -> Section | None:
    pages = pages.in_detail
    words, analysis = pages.words, pages.analysis
    overall = pages.mistakes_title(analysis.systems[analysis.examined].score, words.name(analysis.examined))
    blocks: list[Block] = []
    for topic in (*slice_topics(pages), *pages.own_mistakes(), *gathering_topics(words)):
        blocks += together(topic)
    blocks += spot_blocks(words)
    for topic in _unanswered(words):
        blocks += together(topic)
    for found in analysis.mistakes:
        if found.kind in _SHOWN:
            blocks += examples(pages, found)
    if blocks and "review" in words.settings.formats and analysis.itemised:
        blocks[:0] = note(words.say("examples.in_review"))
    if blocks and pages.set_name:
        overall = words.say("sets.about", set=pages.set_name, text=overall)
        blocks[:0] = note(words.say("sets.in_detail"))
    return Section("mistakes", words.text("section.mistakes"), overall, tuple(blocks)) if blocks else None


def _unanswered(words: Words) -> Iterator[Topic]:
    affected = [
        each for each in words.analysis.ranked if each.score.count("unanswered") or each.score.count("resolved")
    ]
    if not affected or not any("resolved" in each.score.values for each in affected):
        return
    texts = ["commonest"] if any(each.commonest_unanswered for each in affected) else []
    counted = [name for name in ("resolved", "unanswered") if any(each.score.count(name) for each in affected)]

    def commonest(each: Standing) -> Cell:
        quoted = (
            (f"“{clip(text, 70)}”" if text else words.text("slices.blank"), n) for text, n in each.commonest_unanswered
        )
        return cell("; ".join(f"{text} ×{n:,}" for text, n in quoted))

    rows = tuple(
        (
            cell(words.short(each.system)),
            *(commonest(each) for _ in texts),
            *(cell(each.score.count(name)) for name in counted),
        )
        for each in affected[:_MOST_ROWS]
    )
    total = sum(each.score.count("unanswered") for each in affected)
    table = Table(words.header("system", *texts, *counted, texts=1 + len(texts)), rows)
    yield Topic(
        words.say("format.title" if total else "format.title_resolved", n=total),
        (Paragraph(words.say("format.lead")), table),
    )
