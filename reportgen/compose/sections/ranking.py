"""The ranking, how sure it is, and what lies behind the differences."""

from collections.abc import Sequence

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.standings import (
    below_coin_toss,
    fits_grid,
    grid,
    metric_of_grid,
    order_finding,
    standings_key,
    standings_table,
)
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words
from reportgen.language.text import Text, spaced
from reportgen.model.document import Block, Paragraph, Section
from reportgen.model.findings import Effect

_MOST_ROWS = 100


def ranking(pages: KindPages) -> Section | None:
    words, analysis, order = pages.words, pages.analysis, pages.analysis.order
    count = len(analysis.ranked)
    if count < 2:
        return None
    lead = words.say("ranking.lead_tied" if order.is_open else "ranking.lead_plain", metric=words.metric())
    on_target_first = (
        words.say("ranking.on_target_first", wanted=words.targets(analysis.targets)) if order.out_by_targets else ()
    )
    blocks: list[Block] = [
        Paragraph(spaced(words.say("ranking.interval_meaning"), lead, on_target_first)),
        standings_table(pages, _MOST_ROWS),
        *note(standings_key(pages, analysis.ranked[:_MOST_ROWS])),
    ]
    blocks += note(
        words.say("ranking.capped", n=_MOST_ROWS, total=count) if count > _MOST_ROWS else (),
        words.say("summary.shared") if analysis.material.shared_items else (),
        words.say("ranking.grouped") if analysis.material.groups > 1 else (),
        words.say("ranking.paired") if any(pair.comparison.paired for pair in analysis.pairs) else (),
        words.say("ranking.skips") if order.tied != analysis.ranked[: len(order.tied)] else (),
    )
    effects = () if analysis.news else analysis.findings.effects  # a later run tells them in every metric
    if told := spaced(below_coin_toss(pages), _effects(words, effects)):
        blocks.append(Paragraph(told))
    if fits_grid(analysis, 30, 8) and not fits_grid(analysis, 6, 5):  # a small grid says no more than the table
        blocks += together(
            Topic(words.say("ranking.grid", metric=words.metric(metric_of_grid(analysis))), tuple(grid(pages)))
        )
    for topic in pages.own_findings().ranking:
        blocks += together(topic)
    return Section("ranking", words.text("section.ranking"), order_finding(words, order), tuple(blocks))


def _effects(words: Words, effects: Sequence[Effect]) -> Text:
    """Whether the prompt or the model matters, said only where a change in one alone is beyond chance."""
    if not any(each.beyond_chance for each in effects):
        return ()
    prompt, model = (words.text("met.of", part=each.beyond_chance, whole=each.pairs) for each in effects)
    return words.say("effects.pairs", metric=words.metric(), prompt=prompt, model=model)
