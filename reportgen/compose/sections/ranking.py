"""The ranking, how sure it is, and what lies behind the differences."""

from reportgen.compose.findings import more_data
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.standings import fits_grid, grid, interval_chart, standings_table
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import significant
from reportgen.model.document import (
    Block,
    Chart,
    Columns,
    Heading,
    Mark,
    Paragraph,
    Scatter,
    Section,
    Table,
    Text,
    Together,
    as_text,
    spaced,
)
from reportgen.model.findings import Price
from reportgen.model.metrics import METRICS

MOST_ROWS = 100
_MOST_INTERVALS, _SIDE_BY_SIDE = 30, 12


def ranking(pages: KindPages) -> Section | None:
    words, analysis = pages.words, pages.analysis
    count = len(analysis.ranked)
    if count < 2:
        return None
    lead = words.say(f"ranking.lead_{'tied' if analysis.verdict.kind == 'tied' else 'plain'}", metric=words.metric())
    blocks: list[Block] = [
        Paragraph(spaced(lead, words.say("ranking.interval_meaning"))),
        *standings_table(pages, MOST_ROWS),
    ]
    if count > MOST_ROWS:
        blocks.append(Paragraph(words.say("ranking.capped", n=MOST_ROWS, total=count), "note"))
    blocks += _charts(pages)
    if fits_grid(words, 30, 8) and not fits_grid(words, 6, 5):
        blocks += grid(words)
    blocks += [*_effects(words), *_agreement(pages), *(_price(words, each) for each in analysis.prices)]
    return Section("ranking", words.text("section.ranking"), title(words), tuple(blocks))


def title(words: Words) -> Text:
    verdict = words.analysis.verdict
    key = "tied_all" if verdict.kind == "tied" and not verdict.behind else verdict.kind
    return words.say(f"ranking.title_{key}", n=len(verdict.tied), system=words.name(0))


def titled(chart: Chart) -> tuple[Block, Block]:
    return Heading(as_text(chart.title)), chart


def _charts(pages: KindPages) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    count = len(analysis.ranked)
    paired = any(pair.comparison.paired for pair in analysis.pairs)
    notes = spaced(
        words.say("ranking.grouped") if analysis.groups > 1 else (),
        words.say("ranking.paired") if paired else (),
        words.say("ranking.skips") if analysis.verdict.tied[-1] >= len(analysis.verdict.tied) else (),
        words.say("ranking.corrected", n=len(analysis.pairs)) if count > 2 else (),
        words.say("ranking.capped", n=_MOST_INTERVALS, total=count) if count > _MOST_INTERVALS else (),
    )
    map_note = words.say("ranking.map_note")
    narrow = interval_chart(words, _SIDE_BY_SIDE, 3.3, max(0.22, 2.0 / max(3, count)))
    short_names = max(len(words.short(each.system)) for each in analysis.ranked) <= 32
    if count <= _SIDE_BY_SIDE and short_names and (scatter := pages.trade_off(narrow.size)):
        return [Together((Columns((titled(narrow), titled(scatter))), Paragraph(spaced(notes, map_note), "note")))]
    blocks: list[Block] = [
        Together((*titled(interval_chart(words, _MOST_INTERVALS, 6.8, 0.19)), Paragraph(notes, "note")))
    ]
    if scatter := pages.trade_off((6.8, 2.8 if count <= _SIDE_BY_SIDE else 3.8)):
        blocks.append(Together((*titled(scatter), Paragraph(map_note, "note"))))
    return blocks


def _effects(words: Words) -> list[Block]:
    if not words.analysis.effects:
        return []
    prompt, model = words.analysis.effects
    metric = words.analysis.metric
    larger = next((each.of for each in (prompt, model) if metric in each.larger_in), "alike")
    # A prompt often trades precision for recall, which their joint score hides.
    balance = words.say("effects.balance") if larger != "prompt" and "recall" in prompt.larger_in else ()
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


def _agreement(pages: KindPages) -> list[Block]:
    words = pages.words
    kinds = words.analysis.agreement
    if not kinds:
        return []
    first, second = sum(each.only_first for each in kinds), sum(each.only_second for each in kinds)
    told = words.say("duel.lead", first=words.name(0), second=words.name(1), only_first=first, only_second=second)
    exact = pages.meaning_of_right()
    table = pages.agreement(kinds)
    closing = more_data(words) if words.analysis.verdict.tied[:2] == (0, 1) else ()
    return [
        Together((Heading(words.say("duel.title", n=first + second)), Paragraph(spaced(told, exact, closing)), table))
    ]


def _price(words: Words, price: Price) -> Block:
    analysis = words.analysis
    marks = tuple(
        Mark(str(each.rank), cost, value, filled=i in price.worth_it, name=words.short(i))
        for i, each in enumerate(analysis.ranked)
        if each.coverage == "complete"
        and (cost := each.score.values.get(price.of)) is not None
        and (value := each.score.values.get(analysis.metric)) is not None
    )

    def priced(index: int) -> str:
        score = analysis.systems[index].score
        amount = words.text(f"price.amount_{price.of}", n=significant(score.values[price.of] or 0))
        return f"{words.short(index)} ({words.value(score)}, {amount})"

    key = "seconds" if price.of == "seconds" else "cost"
    title = words.text(f"price.title_{key}", n=len(price.worth_it))
    told = words.say(f"price.worth_{key}", systems="; ".join(priced(i) for i in price.worth_it[-6:]))
    if price.cheapest_tied is not None and analysis.verdict.kind == "tied":
        told = spaced(told, words.say(f"price.tied_{key}", system=words.name(price.cheapest_tied)))
    plot = Scatter(
        marks,
        words.text(f"price.axis_{key}"),
        words.metric(),
        x_is_share=False,
        joins_filled=True,
        y_is_share=METRICS[analysis.metric].is_percent,
    )
    chart = Chart(f"quality-by-{key}", title, words.text("price.alt", metric=words.metric()), plot, (6.8, 2.4))
    return Together((Heading(as_text(title)), Paragraph(told), chart))
