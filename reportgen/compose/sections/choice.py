"""Which to choose: what each costs in mistakes, money and time, and what a switch would do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.compose.baseline import baseline_heading, baseline_sentences, gain_heading
from reportgen.compose.caveats import all_cautions
from reportgen.compose.costs import false_alarms_topic
from reportgen.compose.gates import gate_writer
from reportgen.compose.kind_pages import KindPages, priced_by
from reportgen.compose.roles import with_role
from reportgen.compose.standings import mark, marks_key
from reportgen.compose.thresholds import threshold_topics
from reportgen.compose.topics import Topic, note, section_of
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import signed
from reportgen.language.text import Text, as_text, spaced, without_full_stop
from reportgen.model.document import Block, Bullets, Paragraph, Section, Table
from reportgen.model.findings import Price
from reportgen.model.metrics import COST, MEDIAN_SECONDS, SECONDS, SLOW_SECONDS, Metric
from reportgen.model.ranking import AgainstBaseline, Standing

_MOST_SHIFTS, _FEWEST_PRICES, _MOST_PRICES, _MOST_GATES = 4, 5, 12, 30
_PRICE_COLUMNS = {
    COST: "price.column_cost",
    MEDIAN_SECONDS: "price.column_seconds_median",
    SECONDS: "price.column_seconds",
    SLOW_SECONDS: "price.column_seconds_p95",
}
_GAINS = {
    "cost": ("price.title_gains_cost", "price.gains_cost"),
    "seconds": ("price.title_gains_seconds", "price.gains_seconds"),
}
_NO_GAIN = {
    "cost": ("price.title_no_gain_cost", "price.no_gain_cost"),
    "seconds": ("price.title_no_gain_seconds", "price.no_gain_seconds"),
}


def choice(pages: KindPages) -> Section | None:
    words, analysis, costs = pages.words, pages.analysis, pages.analysis.findings.costs
    topics = [_switch(pages, analysis.against_baseline)] if analysis.against_baseline else []
    of_costs = list(filter(None, [false_alarms_topic(pages, costs) if costs else None]))
    if analysis.turns_on_thresholds:
        topics += [*threshold_topics(pages), *of_costs]
    else:
        topics += [*of_costs, *threshold_topics(pages)]
    return section_of(
        "choice", words.text("section.choice"), [*_gates(pages), *topics, *_prices(pages), *_still_open(pages)]
    )


def _gates(pages: KindPages) -> Iterator[Topic]:
    """Every gate's outcome, where page 1 has room for only the first."""
    words, gates = pages.words, pages.analysis.gates
    if len(gates) > 1:
        lines = tuple(gate_writer(pages).on_a_page(each) for each in gates[:_MOST_GATES])
        yield Topic(words.say("choice.gates", failed=len(pages.analysis.failures), n=len(gates)), (Bullets(lines),))


def _still_open(pages: KindPages) -> Iterator[Topic]:
    """The cautions that page 1 has no room for, and the size of test that would settle what is open."""
    words = pages.words
    if cautions := all_cautions(pages)[1 if "summary" in pages.settings.sections else 0 :]:
        yield Topic(words.say("choice.cautions", n=len(cautions)), (Bullets(tuple(cautions)),))
    if sizes := [words.say(each.told) for each in pages.analysis.open_questions]:
        yield Topic(words.say("choice.open", n=len(sizes)), (Bullets(tuple(sizes)),))


def _switch(pages: KindPages, found: AgainstBaseline) -> Topic:
    words = pages.words
    verdict = tuple(replace(span, style="") for span in baseline_heading(words, found))
    gain = gain_heading(pages, found)
    blocks: list[Block] = [Paragraph(spaced(verdict if gain else (), baseline_sentences(pages, found)))]
    if len(pages.analysis.classes) > 2 and found.shifts:
        blocks += [Paragraph(words.say("choice.shifts"), "label"), _shifts(words, found)]
    return Topic(gain or without_full_stop(verdict), tuple(blocks))


def _shifts(words: Words, found: AgainstBaseline) -> Table:
    rows = []
    for each in dict.fromkeys((*found.shifts[:_MOST_SHIFTS], *found.shifts[-_MOST_SHIFTS:])):
        change = number(signed(each.after - each.before), strong=True)
        rows.append((cell(words.label(each.number)), *map(cell, (each.real, each.before, each.after)), change))
    titles = ("column.class", "column.real", "column.right_before", "column.right_after", "column.verdict")
    return Table(words.header(*titles), tuple(rows))


def _prices(pages: KindPages) -> Iterator[Topic]:
    words, analysis, prices = pages.words, pages.analysis, pages.analysis.findings.prices
    wanted = {*analysis.order.tied[:_MOST_PRICES], *analysis.ranked[:_FEWEST_PRICES], analysis.baseline}
    wanted |= {each for price in prices for each in price.worth_it}
    shown = [each for each in analysis.contenders if each in wanted]
    columns = [name for name in _PRICE_COLUMNS if any(each.score.has(name) for each in shown)]
    if SECONDS in columns and all(each.score.has(MEDIAN_SECONDS) for each in shown):
        columns.remove(SECONDS)
    if not columns:
        return
    rows = []
    for each in shown:
        name = cell(spaced(with_role(pages, each), as_text(mark(analysis.order, each))))
        figures = (number(words.price(each.score, column)) for column in columns)
        rows.append((name, number(words.value(each.score), strong=True), *figures))
    titles = (number(words.text(_PRICE_COLUMNS[name], rows=priced_by(pages))) for name in columns)
    table = Table((*words.header("column.system", analysis.metric), *titles), tuple(rows))

    # A finding that ends on another system than the recommended one would seem to back it.
    findings = [_price_finding(words, each) for each in prices if analysis.chosen in (None, each.worth_it[-1])]
    heading = findings[0][0] if findings else _price_range(words, shown, columns[0])
    lead = [Paragraph(spaced(*(sentence for _, sentence in findings)))] if findings else []
    hidden = len(analysis.ranked) - len(shown)
    key = note(
        marks_key(pages, shown),
        words.say("price.p95") if SLOW_SECONDS in columns else (),
        words.say("price.hidden", n=hidden) if hidden else (),
    )
    yield Topic(heading, (*lead, table, *key))


def _price_range(words: Words, shown: Sequence[Standing], of: Metric) -> Text:
    values = [value for each in shown if (value := each.score.of(of)) is not None]
    low, high = words.prices([min(values), max(values)], of)
    span = low if low == high else words.text("name.interval", low=low, high=high)
    return words.say("price.title_cost_span" if of == COST else "price.title_time_span", span=span)


def _price_finding(words: Words, price: Price) -> tuple[Text, Text]:
    """Whether paying more helps, as a heading and as a sentence."""
    names = [words.name(each) for each in price.worth_it]
    title, sentence = (_GAINS if len(names) > 1 else _NO_GAIN)["cost" if price.of == COST else "seconds"]
    values = {"metric": words.metric(), "cheapest": names[0], "system": names[-1], "systems": " → ".join(names[-5:])}
    return words.say(title, **values), words.say(sentence, **values)
