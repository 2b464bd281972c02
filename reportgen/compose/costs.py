"""Misses against false alarms: the ranges of cost, and what each system would put in front of a user."""

import math
from collections.abc import Sequence

import numpy as np

from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import roughly
from reportgen.model.analysis import Analysis
from reportgen.model.counts import Counts
from reportgen.model.document import Chart, CostLine, CostLines, Paragraph, Span, Table, Text, plain_text
from reportgen.model.findings import CostRange, Costs
from reportgen.model.ranking import Standing
from reportgen.model.score import Interval, Score

_MOST_LINES, _MOST_BARS, _STEPS = 30, 12, 48


def range_table(words: Words, ranges: Sequence[CostRange]) -> Table:
    systems = [each.cheapest for each in ranges if isinstance(each.cheapest, Standing)]
    parts = [outcome_parts(words, each.score) for each in systems]
    rows = tuple(
        (cell(range_text(words, each), "nowrap"), cell((Span(words.short(system), "strong"),)), bar)
        for each, system, bar in zip(ranges, systems, stacks(parts), strict=True)
    )
    return Table((cell(words.say("costs.if_a_miss")), cell(words.say("costs.lowest")), legend(parts[0])), rows)


def range_text(words: Words, found: CostRange) -> Text:
    if math.isinf(found.high):
        return words.say("costs.range_above", low=roughly(found.low)) if found.low else words.say("costs.range_any")
    if not found.low:
        return words.say("costs.range_below", high=roughly(found.high))
    return words.say("costs.range", low=roughly(found.low), high=roughly(found.high))


def cost_topic(words: Words, analysis: Analysis, costs: Costs) -> Topic:
    heading, notes = _cost_title(words, costs, analysis.miss_cost), []
    for each in costs.ranges:
        if each.cheapest == "nothing":
            notes.append(words.say("costs.nothing", ratio=roughly(each.high)))
        elif each.cheapest == "everything":
            notes.append(words.say("costs.everything", ratio=roughly(each.low)))
    if len(costs.sparing_first) > 1:
        notes.append(words.say("costs.narrow"))
    chart = cost_chart(words, analysis, costs, plain_text(heading))
    return Topic(heading, (Paragraph(words.say("costs.lead")), chart, *note(*notes)))


def _cost_title(words: Words, costs: Costs, miss_cost: float | None) -> Text:
    if miss_cost is not None:
        return words.say("costs.title_given", ratio=f"{miss_cost:g}")
    if costs.is_trade_off:
        return words.say("costs.title_trade_off")
    if len(costs.of_systems) != 1:
        return words.say("costs.title_close" if costs.of_systems else "costs.title_none")
    [(system, lowest)] = costs.of_systems.items()
    if not lowest.low and math.isinf(lowest.high):
        return words.say("costs.title_always", system=words.name(system))
    return words.say("costs.title_one", system=words.name(system), range=range_text(words, lowest))


def cost_chart(words: Words, analysis: Analysis, costs: Costs, title: str) -> Chart:
    given = [analysis.miss_cost] if analysis.miss_cost else []
    crossings = [each.high for each in costs.ranges[:-1]]
    if len(costs.of_systems) > 1 and costs.ranges[-1].cheapest == "everything":
        crossings.pop()  # that far out the lines lie too low to be named, and the text gives the figure
    shown = [*crossings, *given] or [1]
    low, high = min(shown) / 2, max(shown) * 2.5
    ratios = np.geomspace(low, high, _STEPS)
    middles = {
        each.cheapest: math.sqrt(max(low, each.low) * min(high, each.high)) for each in costs.ranges if each.low < high
    }

    def heights(counts: Counts) -> tuple[float, ...]:
        return tuple(((ratios * counts.fn + counts.wrong_alarms) / (ratios * max(1, counts.real))).tolist())

    lines = [
        CostLine(words.short(each), heights(each.score.focus_counts), middles.get(each))
        for place, each in enumerate(analysis.ranked)
        if not each.set_aside and (each in middles or place < _MOST_LINES)
    ]
    real, others = analysis.first.score.focus_counts.real, analysis.first.score.focus_counts.others
    comes_in_at = others / max(1, real) / 1.3  # where the line for flagging everything comes into the chart
    label_at = comes_in_at if low < comes_in_at < high else None
    lines.append(CostLine(words.text("idle.nothing"), heights(Counts(0, 0, real, others)), high / 1.6, False))
    lines.append(CostLine(words.text("idle.everything"), heights(Counts(real, others, 0, 0)), label_at, False))
    marks = tuple((ratio, roughly(ratio)) for ratio in given or crossings)
    plot = CostLines(
        tuple(ratios.tolist()), tuple(lines), marks, words.text("costs.x_axis"), words.text("costs.y_axis")
    )
    return Chart("costs", title, words.text("costs.alt"), plot, (6.8, 2.7))


def false_alarms_topic(words: Words, analysis: Analysis, costs: Costs) -> Topic | None:
    """Each system's catches, misses and false alarms, and how many sentences or calls have a false alarm in them."""
    shown = list(costs.sparing_first)
    if len(shown) > _MOST_BARS:
        top = analysis.ranked[: max(0, _MOST_BARS - len(costs.of_systems))]
        shown = [each for each in shown if each in costs.of_systems or each in top]
    per_unit = all("units" in each.score.values for each in shown)
    if len(shown) == 1 and not per_unit:
        return None
    parts = [outcome_parts(words, each.score) for each in shown]
    rows = []
    for each, bar in zip(shown, stacks(parts), strict=True):
        name = cell((Span(words.short(each), "strong" if each in costs.of_systems else ""),))
        units = words.text("met.of", part=each.score.count("units_with_false_alarm"), whole=each.score.count("units"))
        rows.append((name, bar, number(units)) if per_unit else (name, bar))
    header = (*words.header("column.system"), legend(parts[0]), number(words.text("met.column")))

    ends = span_of(costs.sparing_first, "units_with_false_alarm" if per_unit else "fp")
    if per_unit:
        key = "met.title_units_one" if ends.low == ends.high else "met.title_units"
        heading = words.say(key, span=count_span(words, ends), n=shown[0].score.count("units"))
    else:
        heading = words.say("met.title", span=count_span(words, ends))
    hidden = len(costs.sparing_first) - len(shown)
    notes = note(words.say("met.key"), words.say("met.hidden", n=hidden) if hidden else ())
    return Topic(heading, (Table(header[: len(rows[0])], tuple(rows)), *notes))


def span_of(systems: Sequence[Standing], count: str) -> Interval:
    """The lowest and the highest of one count among these systems."""
    counts = [each.score.count(count) for each in systems]
    return Interval(min(counts), max(counts))


def count_span(words: Words, ends: Interval) -> str:
    low, high = int(ends.low), int(ends.high)
    return f"{low:,}" if low == high else words.text("name.interval", low=low, high=high)


def outcome_parts(words: Words, score: Score) -> list[Part]:
    counts = score.expected_counts
    return [
        ("caught", words.text("costs.part_caught"), counts.tp),
        ("missed", words.text("costs.part_missed"), counts.fn),
        ("false_alarm", words.text("costs.part_false_alarm"), counts.fp),
    ]


def right_and_wrong_parts(words: Words, score: Score) -> list[Part]:
    return [
        ("caught", words.text("costs.part_right"), score.right),
        ("missed", words.text("costs.part_wrong"), score.count("n") - score.right),
    ]
