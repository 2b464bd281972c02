"""The ranking, how sure it is, and what lies behind the differences."""

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.standings import fits_grid, grid, order_finding, standings_table
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words, cell, number
from reportgen.model.document import Block, Heading, Paragraph, Section, Table, Together, spaced

MOST_ROWS = 100


def ranking(pages: KindPages) -> Section | None:
    words, analysis = pages.words, pages.analysis
    count, verdict = len(analysis.ranked), analysis.verdict
    if count < 2:
        return None
    is_open = verdict.kind == "tied" and not analysis.tests_are_unlike
    lead = words.say("ranking.lead_tied" if is_open else "ranking.lead_plain", metric=words.metric())
    blocks: list[Block] = [
        Paragraph(spaced(words.say("ranking.interval_meaning"), lead)),
        *standings_table(pages, MOST_ROWS),
    ]
    blocks += note(
        words.say("ranking.capped", n=MOST_ROWS, total=count) if count > MOST_ROWS else (),
        words.say("ranking.grouped") if analysis.groups > 1 else (),
        words.say("ranking.paired") if any(pair.comparison.paired for pair in analysis.pairs) else (),
        words.say("ranking.skips") if verdict.tied[-1] >= len(verdict.tied) else (),
    )
    if fits_grid(words, 30, 8) and not fits_grid(words, 6, 5):
        blocks += together(Topic(words.say("ranking.grid", metric=words.metric()), tuple(grid(words))))
    for topic in pages.side_by_side():
        blocks += together(topic)
    return Section("ranking", words.text("section.ranking"), order_finding(words), (*blocks, *_effects(words)))


def _effects(words: Words) -> list[Block]:
    if not words.analysis.effects:
        return []
    prompt, model = words.analysis.effects
    metric = words.analysis.metric
    larger: str = next((each.of for each in (prompt, model) if metric in each.larger_in), "alike")
    if not prompt.beyond_chance and not model.beyond_chance:
        larger = "neither"
    # A prompt often trades precision for recall, which their joint score hides.
    balance = (
        words.say("effects.balance") if larger not in ("prompt", "neither") and "recall" in prompt.larger_in else ()
    )
    metrics = [name for name in prompt.mean_change if name in model.mean_change]
    rows = tuple(
        (
            cell(words.say(f"effects.only_{each.of}")),
            cell(each.pairs),
            *(number(words.points(each.mean_change[name], name)) for name in metrics),
            cell(each.beyond_chance),
        )
        for each in (prompt, model)
    )
    heading = Heading(words.say(f"effects.title_{larger}", metric=words.metric()))
    table = Table(words.header("change", "pairs", *metrics, "beyond_chance"), rows)
    return [Together((heading, Paragraph(spaced(balance, words.say("effects.lead", metric=words.metric()))), table))]
