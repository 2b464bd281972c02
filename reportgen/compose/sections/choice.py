"""Which to choose: what each costs in mistakes, money and time, and what a switch would do."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.answer import switch_heading, switch_sentences
from reportgen.compose.costs import cost_topic, met_topic
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.standings import marks
from reportgen.compose.thresholds import threshold_topics
from reportgen.compose.topics import Topic, note, section_of
from reportgen.compose.words import cell, number
from reportgen.language.numbers import signed
from reportgen.model.document import Block, Paragraph, Section, Table, spaced, without_full_stop

_MOST_SHIFTS, _FEWEST_PRICES, _MOST_PRICES = 4, 5, 12


def choice(pages: KindPages) -> Section | None:
    words, analysis = pages.words, pages.analysis
    topics = [*_switch(pages)]
    costs = analysis.findings.costs
    objection = analysis.recommendation.objection
    turns_on_thresholds = objection is not None and objection.check == "threshold"
    if turns_on_thresholds:
        topics += threshold_topics(words)
    if costs:
        topics += filter(None, (cost_topic(words, costs), met_topic(words, costs)))
    if not turns_on_thresholds:
        topics += threshold_topics(words)
    return section_of("choice", words, [*topics, *_prices(pages)])


def _switch(pages: KindPages) -> Iterator[Topic]:
    words, switch = pages.words, pages.analysis.verdict.switch
    if switch is None:
        return
    columns = [name for name in pages.columns if name != pages.analysis.metric]
    rows = tuple(
        (
            cell(words.with_role(index)),
            *(pages.figure(score, name) for name in columns),
            number(words.value(score), True),
        )
        for index, score in ((switch.baseline, switch.before), (switch.candidate, switch.after))
    )
    blocks: list[Block] = [
        Paragraph(switch_sentences(pages, switch)),
        Table(words.header("system", *columns, pages.analysis.metric), rows),
    ]
    if len(pages.analysis.classes) > 2 and switch.shifts:
        shifts = dict.fromkeys((*switch.shifts[:_MOST_SHIFTS], *switch.shifts[-_MOST_SHIFTS:]))
        lines = tuple(
            (
                cell(words.label(each.number)),
                *map(cell, (each.real, each.before, each.after)),
                number(signed(each.after - each.before), True),
            )
            for each in shifts
        )
        blocks += [
            Paragraph(words.say("choice.shifts"), "label"),
            Table(words.header("class", "real", "right_before", "right_after", "verdict"), lines),
        ]
    yield Topic(
        tuple(replace(span, style="") for span in without_full_stop(switch_heading(words, switch))), tuple(blocks)
    )


def _prices(pages: KindPages) -> Iterator[Topic]:
    words, analysis = pages.words, pages.analysis
    in_the_running = {*analysis.verdict.tied[:_MOST_PRICES], *range(_FEWEST_PRICES), analysis.baseline}
    in_the_running |= {index for price in analysis.prices for index in price.worth_it}
    shown = [(i, each.score) for i, each in enumerate(analysis.ranked) if i in in_the_running and not each.set_aside]
    columns = [name for name in ("cost", "seconds", "seconds_p95") if any(name in score.values for _, score in shown)]
    if not columns:
        return
    rows = tuple(
        (
            cell(f"{words.short(i)} {marks(words, analysis.systems[i])}".strip()),
            number(words.value(score), strong=True),
            *(number(words.price(score, name)) for name in columns),
        )
        for i, score in shown
    )
    titles = (number(words.text(f"price.column_{name}", rows=pages.rows_of_input())) for name in columns)
    table = Table((*words.header("system", analysis.metric), *titles), rows)
    heading, told = words.say("price.title"), []
    for price in analysis.prices:
        cheapest, *gains = (words.name(i) for i in price.worth_it)
        sentence = words.say(
            f"price.{'gains' if gains else 'no_gain'}_{price.of}",
            cheapest=cheapest,
            systems=" → ".join((cheapest, *gains)[-5:]),
            metric=words.metric(),
        )
        told.append(sentence)
        if price is analysis.prices[0]:
            heading = words.say(
                f"price.title_{'gains' if gains else 'no_gain'}_{price.of}",
                metric=words.metric(),
                system=(cheapest, *gains)[-1],
            )
    lead = (Paragraph(spaced(*told)),) if told else ()
    hidden = len(analysis.ranked) - len(shown)
    key = note(
        words.say("price.p95") if "seconds_p95" in columns else (),
        words.say("price.hidden", n=hidden) if hidden else (),
    )
    yield Topic(heading, (*lead, table, *key))
