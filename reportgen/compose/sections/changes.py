"""Since last time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from reportgen.compose.account import account_writer
from reportgen.compose.examples import examples
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.news import moved, what_is_new
from reportgen.compose.pictures import scale_of
from reportgen.compose.topics import Topic, note, section_of
from reportgen.compose.trend import MOST_COURSES, trend_chart, trend_key, trend_title
from reportgen.compose.trials import trial_topic
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import (
    Block,
    Bullets,
    Cell,
    Columns,
    Paragraph,
    Section,
    Table,
    Whisker,
)
from reportgen.model.trend import Change, Trend

_MOST_REMARKS, _MOST_LISTED, _CONTEXT_WORDS = 12, 6, 12
_OUTCOMES = {
    "better": "changes.better",
    "worse": "changes.worse",
    "shifted": "changes.shifted",
    "unclear": "changes.unclear",
}


def changes(pages: KindPages) -> Section | None:
    """Did the new thing help, why did the figure move, and where is it heading?"""
    words, news, trend = pages.words, pages.analysis.news, pages.analysis.trend
    topics = [trial_topic(words, each) for each in news.trials[:_MOST_LISTED]] if news else []
    if trend:
        reruns, has_a_fall = list(_reruns(pages, trend)), any(each.is_a_fall for each in trend.moved)
        topics = [*(reruns + topics if has_a_fall else topics + reruns), *_rewordings(words, trend)]
    if account := account_writer(pages):
        topics.append(account.in_every_metric())
    if trend and trend.courses:
        topics.append(_courses(pages, trend))
    section = section_of("changes", words.text("section.changes"), topics)
    if section is None:
        return None
    remarks = [f"{date}: {clip(text, 200)}" for date, text in trend.remarks.items()][-_MOST_REMARKS:] if trend else []
    same = sum(each.is_the_same for each in trend.changes) if trend else 0
    told = spaced(what_is_new(pages), words.say("changes.same", n=same) if same else ())
    lead = [Paragraph(told)] if told else []
    last = note(words.say("changes.remarks", remarks="; ".join(remarks)) if remarks else ())
    return replace(section, blocks=(*lead, *section.blocks, *last))


def _courses(pages: KindPages, trend: Trend) -> Topic:
    words, courses = pages.words, trend.courses[:4]
    charts = [trend_chart(pages, trend, each, (3.25, 2.0) if courses[1:] else (6.8, 2.0)) for each in courses]
    rows = [Columns(tuple((each,) for each in charts[at : at + 2])) for at in range(0, len(charts), 2)]
    title = trend_title(words, trend, courses[:MOST_COURSES])
    return Topic(title, (*(rows if courses[1:] else charts), *note(trend_key(words, trend))))


def _reruns(pages: KindPages, trend: Trend) -> Iterator[Topic]:
    words = pages.words
    shown = [each for each in trend.changes if not each.is_the_same]
    if not shown and not trend.moved:
        return
    blocks: list[Block] = []
    if trend.moved:
        blocks.append(Bullets(tuple(moved(words, each) for each in trend.moved[:_MOST_LISTED])))
    if shown:
        blocks += _then_and_now(words, shown)
    is_in_mistakes = any(each.kind in ("broke", "fixed") for each in pages.analysis.findings.samples)
    if shown and shown[0].real_moves and not is_in_mistakes:
        before = shown[0].before.system
        blocks += (block for sample in shown[0].items for block in examples(pages, sample, before=before))
    yield Topic(reruns_title(words, trend), tuple(blocks))


def reruns_title(words: Words, trend: Trend) -> Text:
    better, worse = (sum(each.outcome == way for each in trend.moved) for way in ("better", "worse"))
    if better and worse:
        return words.say("changes.title_both", better=better, worse=worse)
    if better or worse:
        return words.say("changes.title_better" if better else "changes.title_worse", better=better, worse=worse)
    key = "changes.title_shifted" if trend.moved else "changes.title_still"
    return words.say(key, n=len(trend.moved), metric=words.metric())


def _rewordings(words: Words, trend: Trend) -> Iterator[Topic]:
    """Each changed wording once, however many models use the prompt."""
    edits = dict.fromkeys(
        (words.prompt(each.system) or words.model(each.system), before, each.system.wording)
        for each, before in trend.rewordings
    )
    for prompt, before, after in list(edits)[:_MOST_LISTED]:
        difference = (Paragraph(_difference(before, after)), *note(words.say("changes.reworded_key")))
        yield Topic(words.say("changes.reworded", prompt=prompt), difference)


def _then_and_now(words: Words, shown: Sequence[Change]) -> tuple[Block, ...]:
    has_items = all(each.items for each in shown)
    place = scale_of(value for each in shown for value in (each.moves[0].then, each.moves[0].now))

    def row(change: Change) -> tuple[Cell, ...]:
        move, picture = change.moves[0], cell("")
        if move.then is not None and move.now is not None:
            then, now = place(move.then), place(move.now)
            picture = Cell((), picture=Whisker(now, min(then, now), max(then, now), bool(change.real_moves), then))
        date = change.before.system.date.isoformat()
        figures = map(number, (date, words.figure(move.then, move.metric), words.figure(move.now, move.metric)))
        flips = [cell(each.total) for each in change.items] if has_items else []
        return cell(words.short(change.system)), cell(words.say(_OUTCOMES[change.news])), *figures, picture, *flips

    header = words.header("column.system", "column.verdict", "column.last_run", "column.then", "column.now", texts=2)
    header += (cell(words.say("changes.drawn")),)
    notes = [words.say("changes.table_note" if has_items else "changes.unpaired_note", metric=words.metric())]
    if has_items:
        header += words.header("column.fixed", "column.broke", texts=0)
        notes.append(words.say("changes.items_note"))
    return Table(header, tuple(map(row, shown))), *note(*notes)


def _difference(before: str, after: str) -> Text:
    old, new = before.split(), after.split()
    parts: list[Text] = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_opcodes():
        if kind == "equal":
            same = old[a:b]
            kept = same if len(same) <= 2 * _CONTEXT_WORDS else [*same[:_CONTEXT_WORDS], "…", *same[-_CONTEXT_WORDS:]]
            parts.append((Span(" ".join(kept)),))
        else:
            parts += [
                (Span(clip(" ".join(old[a:b]), 600), "removed"),),
                (Span(clip(" ".join(new[c:d]), 600), "added"),),
            ]
    return spaced(*parts[:60], as_text("…" if len(parts) > 60 else ""))
