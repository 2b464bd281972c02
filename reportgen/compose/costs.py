"""Misses against false alarms: what each system would put in front of a user, and where the choice turns."""

from collections.abc import Sequence

from reportgen.compose.field import in_the_field
from reportgen.compose.kind_pages import KindPages, per_thousand
from reportgen.compose.pictures import legend, stack_cells
from reportgen.compose.roles import with_role
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.text import Text, spaced
from reportgen.model.document import Paragraph, Table
from reportgen.model.findings import Costs, Ends
from reportgen.model.ranking import Standing
from reportgen.model.score import Interval

_MOST_BARS = 12


def cost_sentences(words: Words, costs: Costs, is_open: bool) -> Text:
    """What turns on the worth of a miss, in whole numbers. Systems are named only while the choice `is_open`."""
    if not costs.of_systems:
        return words.say("costs.none_is_better")
    ends = costs.ends if is_open else None
    told = [break_even(words, ends)] if ends else []
    for each in costs.ranges:
        if each.cheapest == "nothing" and each.high >= 1.5:
            told.append(words.say("costs.nothing", ratio=round(each.high)))
        if ends and isinstance(each.cheapest, Standing) and each.low < ends.ratio < each.high:
            is_a_third = each.cheapest not in (ends.sparing, ends.eager)
            told += [words.say("costs.between", system=each.cheapest)] if is_a_third else []
    return spaced(*told, words.say("costs.approximate")) if told else ()


def break_even(words: Words, ends: Ends) -> Text:
    names = {"sparing": words.name(ends.sparing), "eager": words.name(ends.eager)}
    if round(ends.ratio) > 1:
        return words.say("costs.turns_at_alarms", n=round(ends.ratio), **names)
    if round(1 / ends.ratio) > 1:
        return words.say("costs.turns_at_misses", n=round(1 / ends.ratio), **names)
    return words.say("costs.turns_at_par", **names)


def false_alarms_topic(pages: KindPages, costs: Costs) -> Topic | None:
    """Each system's catches, misses and false alarms, and how many sentences or calls have a false alarm in them."""
    words, analysis = pages.words, pages.analysis
    named = (costs.ends.sparing, costs.ends.eager) if costs.ends else ()
    wanted = list(dict.fromkeys((*named, *analysis.contenders)))[:_MOST_BARS]
    shown = [each for each in costs.sparing_first if each in wanted]
    per_unit = all("units" in each.score.values for each in shown)
    has_no_aim = analysis.miss_cost is None and not analysis.targets
    lead = cost_sentences(words, costs, is_open=not analysis.chosen) if has_no_aim else ()
    is_on_page_one = set(shown) <= set(in_the_field(analysis)) and not per_unit
    if is_on_page_one and not lead:
        return None
    parts = [pages.bar(each.score) for each in shown]
    rows = []
    for each, bar in zip(shown, stack_cells(parts), strict=True):
        name = cell(with_role(pages, each))
        units = words.text("met.of", part=each.score.count("units_with_false_alarm"), whole=each.score.count("units"))
        rows.append((name, bar, number(units)) if per_unit else (name, bar))
    header = (*words.header("column.system"), cell(legend(parts[0])), number(words.text("met.column")))

    if per_unit:
        ends = span_of(costs.sparing_first, "units_with_false_alarm")
        key = "met.title_units_one" if ends.low == ends.high else "met.title_units"
        heading = words.say(key, span=count_span(words, ends), n=shown[0].score.count("units"))
    else:
        alarms = [each.score.expected_counts.fp for each in costs.sparing_first]
        heading = words.say(
            "met.title", span=count_span(words, Interval(min(alarms), max(alarms))), systems=len(alarms)
        )
    if is_on_page_one:
        return Topic(heading, (Paragraph(lead), *note(per_thousand(pages))))
    hidden = len(costs.sparing_first) - len(shown)
    notes = note(
        per_thousand(pages),
        words.say("real_use.units_as_tested") if per_unit and analysis.first.score.on_test else (),
        words.say("met.hidden", n=hidden) if hidden else (),
    )
    return Topic(heading, (*([Paragraph(lead)] if lead else []), Table(header[: len(rows[0])], tuple(rows)), *notes))


def span_of(systems: Sequence[Standing], count: str) -> Interval:
    """The lowest and the highest of one count among these systems."""
    counts = [each.score.count(count) for each in systems]
    return Interval(min(counts), max(counts))


def count_span(words: Words, ends: Interval) -> str:
    low, high = int(ends.low), int(ends.high)
    return f"{low:,}" if low == high else words.text("name.interval", low=low, high=high)
