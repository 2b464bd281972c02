"""Since last time."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from reportgen.compose.examples import examples
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.news import all_news, trend_headline
from reportgen.compose.pictures import scale_of
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.trend import trend_chart, trend_key, trend_title
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Block, Bullets, Cell, Heading, Paragraph, Section, Table, Together, Whisker
from reportgen.model.trend import Change, Trend

_MOST_RUNS, _MOST_LISTED, _CONTEXT_WORDS = 12, 6, 12
_OUTCOMES = {
    "better": "changes.better",
    "worse": "changes.worse",
    "shifted": "changes.shifted",
    "unclear": "changes.unclear",
}


def changes(pages: KindPages) -> Section | None:
    words, trend = pages.words, pages.analysis.trend
    if not trend:
        return None
    blocks: list[Block] = [Bullets(all_news(words, pages.analysis, trend))]
    if len(trend.runs) > 1 and trend.drawn:
        blocks += together(
            Topic(trend_title(words, trend), (trend_chart(pages, trend, 2.0), *note(trend_key(words, trend))))
        )
    if trend.remarks and len(trend.runs) <= _MOST_LISTED:  # the table of runs has them otherwise
        remarks = "; ".join(f"{date}: {clip(text, 200)}" for date, text in trend.remarks.items())
        blocks += note(words.say("changes.remarks", remarks=remarks))
    if trend.changes:
        blocks += together(Topic(words.say("changes.then_and_now"), _then_and_now(words, trend)))
    blocks += (block for topic in _rewordings(words, trend) for block in together(topic))
    if len(trend.runs) > _MOST_LISTED:
        blocks.append(_runs_table(words, trend))
    is_in_mistakes = any(each.kind in ("broke", "fixed") for each in pages.analysis.findings.samples)
    if trend.changes and trend.changes[0].real_moves and not is_in_mistakes:
        blocks += (
            block
            for sample in trend.changes[0].items
            for block in examples(pages, sample, before=trend.changes[0].before.system)
        )
    return Section("changes", words.text("section.changes"), trend_headline(words, trend.headline), tuple(blocks))


def _rewordings(words: Words, trend: Trend) -> Iterator[Topic]:
    """Each changed wording once, however many models use the prompt."""
    edits = dict.fromkeys(
        (words.prompt(each.system) or words.model(each.system), before, each.system.wording)
        for each, before in trend.rewordings
    )
    for prompt, before, after in list(edits)[:_MOST_LISTED]:
        difference = (Paragraph(_difference(before, after)), *note(words.say("changes.reworded_key")))
        yield Topic(words.say("changes.reworded", prompt=prompt), difference)


def _then_and_now(words: Words, trend: Trend) -> tuple[Block, ...]:
    has_items = all(each.items for each in trend.changes)
    place = scale_of(value for each in trend.changes for value in (each.moves[0].then, each.moves[0].now))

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
    notes = [words.say("changes.table_note", metric=words.metric())]
    if has_items:
        header += words.header("column.fixed", "column.broke", texts=0)
        notes.append(words.say("changes.items_note"))
    return Table(header, tuple(map(row, trend.changes))), *note(*notes)


def _runs_table(words: Words, trend: Trend) -> Block:
    titles = ["column.date", "column.best_of_run"] + (["column.remark"] if trend.remarks else [])
    rows = []
    for run in reversed(trend.runs[-_MOST_RUNS:]):
        best, date = run.best, run.best.system.date.isoformat()
        texts = (number(date), cell(words.short(best.system)), cell(clip(trend.remarks.get(date, ""), 200)))
        figures = (cell(run.systems), cell(best.compared.count("n")), number(words.value(best.compared), strong=True))
        rows.append((*texts[: len(titles)], *figures))
    header = words.header(*titles, "column.systems", "n", words.ranked_by, texts=len(titles))
    heading = words.say("changes.runs_all")
    if len(rows) < len(trend.runs):
        heading = words.say("changes.runs", n=len(rows), total=len(trend.runs))
    return Together((Heading(heading), Table(header, tuple(rows))))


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
