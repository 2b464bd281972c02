"""The ranking, how sure it is, and what lies behind the differences."""

from reportgen.compose.kinds.parts import KindPages
from reportgen.compose.standings import fits_grid, grid, order_finding, standings_key, standings_table
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words, cell, number
from reportgen.model.document import Block, Heading, Paragraph, Section, Table, Together, spaced
from reportgen.model.findings import Effects

_MOST_ROWS = 100
_LARGER_EFFECT = {
    "prompt": "effects.title_prompt",
    "model": "effects.title_model",
    "alike": "effects.title_alike",
    "neither": "effects.title_neither",
}


def ranking(pages: KindPages) -> Section | None:
    words, analysis, verdict = pages.words, pages.analysis, pages.analysis.verdict
    count = len(analysis.ranked)
    if count < 2:
        return None
    lead = words.say("ranking.lead_tied" if verdict.is_open else "ranking.lead_plain", metric=words.metric())
    blocks: list[Block] = [
        Paragraph(spaced(words.say("ranking.interval_meaning"), lead)),
        standings_table(pages, _MOST_ROWS),
        *note(standings_key(pages, analysis.ranked[:_MOST_ROWS])),
    ]
    blocks += note(
        words.say("ranking.capped", n=_MOST_ROWS, total=count) if count > _MOST_ROWS else (),
        words.say("ranking.grouped") if analysis.material.groups > 1 else (),
        words.say("ranking.paired") if any(pair.comparison.paired for pair in analysis.pairs) else (),
        words.say("ranking.skips") if verdict.tied != analysis.ranked[: len(verdict.tied)] else (),
    )
    if fits_grid(analysis, 30, 8) and not fits_grid(analysis, 6, 5):  # a small grid is on page 1
        blocks += together(Topic(words.say("ranking.grid", metric=words.metric()), tuple(grid(pages))))
    for topic in pages.own_findings().ranking:
        blocks += together(topic)
    if analysis.findings.effects:
        blocks.append(_effects(words, analysis.findings.effects))
    return Section("ranking", words.text("section.ranking"), order_finding(words, verdict).page, tuple(blocks))


def _effects(words: Words, effects: Effects) -> Block:
    metrics = [name for name in effects.prompt.mean_change if name in effects.model.mean_change]
    rows = []
    for title, effect in (("effects.only_prompt", effects.prompt), ("effects.only_model", effects.model)):
        changes = (number(words.points(effect.mean_change[name], name)) for name in metrics)
        rows.append((cell(words.say(title)), cell(effect.pairs), *changes, cell(effect.beyond_chance)))
    heading = Heading(words.say(_LARGER_EFFECT[effects.larger], metric=words.metric()))
    balance = words.say("effects.balance") if effects.prompt_moves_recall_more else ()
    table = Table(words.header("column.change", "column.pairs", *metrics, "column.beyond_chance"), tuple(rows))
    return Together((heading, Paragraph(spaced(balance, words.say("effects.lead", metric=words.metric()))), table))
