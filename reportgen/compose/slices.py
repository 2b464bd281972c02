"""Results by the values of a slice."""

from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, figure_cell, view_of
from reportgen.compose.roles import plain_with_role
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell
from reportgen.language.text import Span, Text, plain_text, spaced, without_full_stop
from reportgen.model.document import Block, Cell, Chart, Gaps, Paragraph, Table
from reportgen.model.findings import Gap, Slice, SliceValue
from reportgen.model.item_list import YES
from reportgen.model.metrics import Metric
from reportgen.model.runs import SLICE
from reportgen.stats.metrics import FALSE_ALARM_RATE, RECALL

_MOST_ROWS, _MOST_SYSTEMS = 15, 6
_OUTCOMES = {FALSE_ALARM_RATE: "false_alarm", RECALL: "missed"}


def gap_title(pages: KindPages, gap: Gap) -> Text:
    words = pages.words
    values = {
        "metric": words.metric(gap.metric),
        "slice": words.slice(gap.slice),
        "value": words.slice_value(gap.value),
        "own": words.figure(gap.own, gap.metric),
        "rest": f"“{words.slice_value(gap.rest)}”" if gap.rest else words.text("slices.the_rest"),
        "elsewhere": words.figure(gap.others, gap.metric),
    }
    if gap.system is pages.analysis.examined:
        return words.say("slices.title_gap", **values)
    return words.say("slices.title_gap_of", system=gap.system, **values)


def gap_chart(pages: KindPages, part: Slice, gap: Gap) -> Chart:
    words = pages.words
    across = sorted(part.across_systems(gap), key=lambda each: each.system is not gap.system)[:_MOST_SYSTEMS]
    rows = tuple(
        (plain_with_role(pages, each.system), each.others, each.own, each.comparison.beyond_chance) for each in across
    )
    names = (words.slice_value(gap.rest) if gap.rest else words.text("slices.the_rest"), words.slice_value(gap.value))
    shown = tuple(tuple(words.figure(share, gap.metric) for share in row[1:3]) for row in rows)
    title = plain_text(gap_title(pages, gap))
    plot = Gaps(
        rows,
        names,
        shown,
        "false_alarm" if gap.metric == FALSE_ALARM_RATE else "missed",
        gap.metric.is_percent,
    )
    return Chart(f"gap {part.name} {gap.metric.name}", title, title, plot, (6.8, 0.62 + 0.18 * len(rows)))


def gap_key(words: Words, gap: Gap) -> Text:
    first_sentence = words.meaning(gap.metric).partition(". ")[0].rstrip(".")
    return words.say("slices.key", meaning=first_sentence)


def slice_topics(pages: KindPages) -> list[Topic]:
    """A topic for each slice, those in which the examined system has a gap first."""
    parts = sorted(pages.analysis.findings.slices, key=lambda part: not part.gaps_of(pages.analysis.examined))
    return [_with_gap(pages, part) if part.gaps else _without_gap(pages, part) for part in parts]


def _without_gap(pages: KindPages, part: Slice) -> Topic:
    words = pages.words
    heading = words.say("slices.title_no_gap" if part.tested else "slices.title_untested", slice=words.slice(part.name))
    lead = words.say("slices.lead_no_gap" if part.tested else "slices.lead_untested", system=pages.analysis.examined)
    return Topic(heading, (Paragraph(lead), *_table(pages, part)))


def _with_gap(pages: KindPages, part: Slice) -> Topic:
    """The clearest gap, and the next one that is in another value or rate."""
    words, gap = pages.words, part.gaps[0]

    def sentence(each: Gap) -> Text:
        return words.say(
            "slices.sentence",
            evidence=without_full_stop(words.say(each.evidence)),
            slice=words.slice(part.name),
            value=words.slice_value(each.value),
        )

    told = [sentence(gap)]
    further = (each for each in part.gaps if each.is_worse and (each.metric, each.value) != (gap.metric, gap.value))
    if second := next(further, None):
        if second.system is not gap.system:
            told.append(words.say("slices.of_other", system=second.system))
        told.append(sentence(second))
    if gap.explained_by:
        told.append(words.say("slices.explained", slice=words.slice(gap.explained_by)))
    blocks: list[Block] = [Paragraph(spaced(*told)), gap_chart(pages, part, gap), *note(gap_key(words, gap))]
    if part.asked:
        blocks += _table(pages, part)
    view = {"system": gap.system.system.label, SLICE + part.name: gap.value, **_counted_in(pages, gap)}
    return Topic(gap_title(pages, gap), tuple(blocks), view_of(pages, view))


def _counted_in(pages: KindPages, gap: Gap) -> dict[str, str]:
    """The items of the slice that the gap's sentence counts. A mean is of them all."""
    if pages.analysis.focus is not None and gap.metric in _OUTCOMES:
        return {"outcome": _OUTCOMES[gap.metric]}
    return {"wrong": YES} if gap.metric.is_percent else {}


def _table(pages: KindPages, part: Slice) -> list[Block]:
    words, examined = pages.words, pages.analysis.examined
    with_gaps = {gap.value for gap in part.gaps}
    values = [each for each in part.values if each.size_rank < _MOST_ROWS or each.value in with_gaps][: 2 * _MOST_ROWS]
    columns = list(dict.fromkeys(("n", *pages.columns().slices, pages.analysis.metric)))

    def figure(value: SliceValue, name: str | Metric) -> Cell:
        shown = figure_cell(pages, value.scores[examined], name)
        return replace(shown, text=(*shown.text, Span(" *"))) if name in value.untested else shown

    rows = tuple((cell(words.slice_value(each.value)), *(figure(each, name) for name in columns)) for each in values)
    hidden = len(part.values) + part.left_out - len(values)
    notes = note(
        words.say("slices.of_system", system=examined) if part.gaps else (),
        words.say("slices.tiny") if any(each.untested for each in values) else (),
        words.say("slices.capped", n=hidden) if hidden else (),
        pages.own_findings().slice_note,
    )
    return [Table((cell(words.slice(part.name)), *words.header(*columns, texts=0)), rows), *notes]
