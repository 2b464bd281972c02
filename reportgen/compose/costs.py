"""Misses against false alarms: the ranges of cost, what a user would meet, and the precision–recall map."""

import math
from dataclasses import replace

import numpy as np

from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.standings import could_be_best, fits_grid
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import roughly
from reportgen.model.counts import Counts
from reportgen.model.document import Chart, CostLine, CostLines, Mark, Paragraph, Scatter, Span, Table, Text, plain_text
from reportgen.model.findings import CostRange, Costs
from reportgen.model.score import Interval, Score

_MOST_LINES, _MOST_BARS, _STEPS = 30, 12, 48
_MOST_NAMED, _NAMED_IN_A_CROWD, _MOST_FAMILIES = 12, 4, 6


def counts_of(words: Words, index: int) -> Counts:
    counts = words.analysis.systems[index].score.counts
    assert counts
    return counts


def range_table(words: Words, costs: Costs) -> Table:
    systems = [each.system for each in costs.of_systems if each.system is not None]
    parts = [outcome_parts(words, words.analysis.systems[index].score) for index in systems]
    rows = tuple(
        (cell(range_text(words, each), "nowrap"), cell((Span(words.short(index), "strong"),)), bar)
        for each, index, bar in zip(costs.of_systems, systems, stacks(parts), strict=True)
    )
    return Table((cell(words.say("costs.if_a_miss")), cell(words.say("costs.lowest")), legend(parts[0])), rows)


def range_text(words: Words, found: CostRange) -> Text:
    if math.isinf(found.high):
        return words.say("costs.range_above", low=roughly(found.low)) if found.low else words.say("costs.range_any")
    return words.say(
        "costs.range" if found.low else "costs.range_below", low=roughly(found.low), high=roughly(found.high)
    )


def _is_every_ratio(found: CostRange) -> bool:
    return not found.low and math.isinf(found.high)


def cost_topic(words: Words, costs: Costs) -> Topic:
    analysis, ranges = words.analysis, costs.of_systems
    if analysis.miss_cost is not None:
        heading = words.say("costs.title_given", ratio=f"{analysis.miss_cost:g}")
    elif costs.is_trade_off:
        heading = words.say("costs.title_trade_off")
    elif len(ranges) == 1 and ranges[0].system is not None:
        key = "costs.title_always" if _is_every_ratio(ranges[0]) else "costs.title_one"
        heading = words.say(key, system=words.name(ranges[0].system), range=range_text(words, ranges[0]))
    else:
        heading = words.say("costs.title_close" if ranges else "costs.title_none")
    ends = (
        words.say(f"costs.{each.trivial}", ratio=roughly(each.high if each.trivial == "nothing" else each.low))
        for each in costs.ranges
        if each.trivial
    )
    chart = cost_chart(words, costs, plain_text(heading), (6.8, 2.7))
    return Topic(
        heading,
        (
            Paragraph(words.say("costs.lead")),
            chart,
            *note(*ends, words.say("costs.narrow") if len(costs.sparing_first) > 1 else ()),
        ),
    )


def cost_chart(words: Words, costs: Costs, title: str, size: tuple[float, float]) -> Chart:
    given = words.analysis.miss_cost
    crossings = [each.high for each in costs.ranges[:-1]]
    if len(costs.of_systems) > 1 and costs.ranges[-1].trivial:
        crossings.pop()  # that far out the lines lie too low to be named, and the text gives the figure
    shown = [*crossings, *([given] if given else [])] or [1]
    low, high = min(shown) / 2, max(shown) * 2.5
    ratios = np.geomspace(low, high, _STEPS)
    middles = {
        each.system if each.trivial == "" else each.trivial: math.sqrt(max(low, each.low) * min(high, each.high))
        for each in costs.ranges
        if each.low < high
    }

    def heights(counts: Counts) -> tuple[float, ...]:
        return tuple(((ratios * counts.fn + counts.wrong_alarms) / (ratios * max(1, counts.real))).tolist())

    first = counts_of(words, 0)
    lines = [
        CostLine(words.short(i), heights(counts_of(words, i)), middles.get(i))
        for i in sorted(costs.sparing_first)
        if i in middles or i < _MOST_LINES
    ]
    everything_at = first.others / max(1, first.real) / 1.3  # where its line comes into the chart
    lines += [
        CostLine(words.text("idle.nothing"), heights(Counts(0, 0, first.real, first.others)), high / 1.6, False),
        CostLine(
            words.text("idle.everything"),
            heights(Counts(first.real, first.others, 0, 0)),
            everything_at if low < everything_at < high else None,
            False,
        ),
    ]
    marks = tuple((ratio, roughly(ratio)) for ratio in ([given] if given else crossings))
    plot = CostLines(
        tuple(ratios.tolist()), tuple(lines), marks, words.text("costs.x_axis"), words.text("costs.y_axis")
    )
    return Chart("costs", title, words.text("costs.alt"), plot, size)


def met_topic(words: Words, costs: Costs) -> Topic | None:
    """What each system would put in front of a user."""
    analysis = words.analysis
    lowest = {each.system for each in costs.of_systems}
    shown = [
        i
        for i in costs.sparing_first
        if i in lowest or i < _MOST_BARS - len(lowest) or len(costs.sparing_first) <= _MOST_BARS
    ]
    scores = [analysis.systems[i].score for i in shown]
    per_unit = all("units" in score.values for score in scores)
    if len(shown) == 1 and not per_unit:
        return None
    parts = [outcome_parts(words, score) for score in scores]
    rows = []
    for i, score, bar in zip(shown, scores, stacks(parts), strict=True):
        units = words.text("met.of", part=score.count("units_with_false_alarm"), whole=score.count("units"))
        name = cell((Span(words.short(i), "strong" if i in lowest else ""),))
        rows.append((name, bar, number(units)) if per_unit else (name, bar))
    header = (*words.header("system"), legend(parts[0]), number(words.text("met.column")))
    ends = analysis.findings.ranges["units_with_false_alarm" if per_unit else "fp"]
    key = "met.title_units_one" if ends.low == ends.high else "met.title_units"
    heading = words.say(key if per_unit else "met.title", span=count_span(words, ends), n=scores[0].count("units"))
    hidden = len(costs.sparing_first) - len(shown)
    notes = note(words.say("met.key"), words.say("met.hidden", n=hidden) if hidden else ())
    return Topic(heading, (Table(header[: len(rows[0])], tuple(rows)), *notes))


def count_span(words: Words, ends: Interval) -> str:
    low, high = int(ends.low), int(ends.high)
    return f"{low:,}" if low == high else words.text("name.interval", low=low, high=high)


def precision_recall_map(words: Words, size: tuple[float, float]) -> Chart | None:
    analysis = words.analysis
    joined = fits_grid(words, _MOST_FAMILIES, _MOST_FAMILIES)
    prompts = (
        list(dict.fromkeys(words.prompt(each.system) for each in analysis.ranked))[:_MOST_FAMILIES] if joined else []
    )
    families: dict[str | int, list[Mark]] = {}
    for i, each in enumerate(analysis.ranked):
        counts, prompt = counts_of(words, i), words.prompt(each.system)
        if counts.recall is None or counts.precision is None or each.set_aside or (joined and prompt not in prompts):
            continue
        label = words.short(i) if len(analysis.ranked) <= _MOST_NAMED or i < _NAMED_IN_A_CROWD else ""
        mark = Mark(label, counts.recall, counts.precision, filled=could_be_best(each))
        if joined:
            mark = replace(mark, label=words.model(each.system), shape=prompts.index(prompt))
        families.setdefault(each.system.model if joined else i, []).append(mark)
    if len(families) < 2:
        return None
    level = (counts_of(words, 0).share, words.text("ranking.at_random"))
    axes = (words.text("ranking.recall_axis"), words.text("ranking.precision_axis"))
    shapes = tuple(name or words.text("ranking.no_prompt") for name in prompts)
    plot = Scatter(tuple(map(tuple, families.values())), shapes, *axes, level)
    return Chart("precision-recall", words.text("ranking.map_title"), words.text("ranking.map_alt"), plot, size)


def outcome_parts(words: Words, score: Score) -> list[Part]:
    sizes = {"caught": score.count("tp"), "missed": score.count("fn"), "false_alarm": score.count("fp")}
    return [(tone, words.text(f"costs.part_{tone}"), count) for tone, count in sizes.items()]
