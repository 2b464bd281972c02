"""Results by the values of a slice."""

from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell
from reportgen.model.document import (
    Block,
    Cell,
    Chart,
    Gaps,
    Paragraph,
    Span,
    Table,
    Text,
    plain_text,
    spaced,
    without_full_stop,
)
from reportgen.model.findings import Gap, Slice, SliceValue
from reportgen.model.metrics import METRICS

_MOST_ROWS, _MOST_SYSTEMS, _MOST_GAPS = 15, 6, 2
_TONES = {"false_alarm_rate": "false_alarm"}


def gap_evidence(words: Words, gap: Gap) -> Text:
    """In counts, and then against the rest."""
    rest = (
        words.say("slices.for_value", value=words.slice_value(gap.rest)) if gap.rest else words.say("slices.for_rest")
    )
    rate = gap.metric if gap.metric in ("recall", "false_alarm_rate", "accuracy") else "error_rate"
    # A rate of success is told by its mistakes, as the counts are.
    turn = not METRICS[gap.metric].lower_is_better
    own, elsewhere = (words.share(1 - each if turn else each, gap.metric) for each in (gap.own, gap.others))
    counts = {"n": gap.mistakes, "chances": gap.chances, "own": own, "elsewhere": elsewhere}
    return words.say(f"slices.evidence_{rate}", value=words.slice_value(gap.value), rest=rest, **counts)


def gap_title(words: Words, gap: Gap, table: str = "slices") -> Text:
    rest = f"“{words.slice_value(gap.rest)}”" if gap.rest else words.text("slices.the_rest")
    shares = {"own": words.share(gap.own, gap.metric), "elsewhere": words.share(gap.others, gap.metric)}
    return words.say(
        f"{table}.title_gap" if gap.system == words.analysis.examined else "slices.title_gap_of",
        metric=words.metric(gap.metric),
        value=words.slice_value(gap.value),
        rest=rest,
        system=words.name(gap.system),
        **shares,
    )


def gap_chart(words: Words, part: Slice, gap: Gap, width: float = 6.8, row_height: float = 0.22) -> Chart:
    across = sorted(part.across_systems(gap), key=lambda each: each.system != gap.system)[:_MOST_SYSTEMS]
    rows = tuple((words.short(each.system), each.others, each.own, each.comparison.beyond_chance) for each in across)
    names = (words.slice_value(gap.rest) if gap.rest else words.text("slices.the_rest"), words.slice_value(gap.value))
    shown = (words.share(gap.others, gap.metric), words.share(gap.own, gap.metric))
    title = plain_text(gap_title(words, gap))
    plot = Gaps(rows, names, shown, _TONES.get(gap.metric, "missed"))
    return Chart(f"gap {part.name} {gap.metric}", title, title, plot, (width, 0.62 + row_height * len(rows)))


def gap_key(words: Words, gap: Gap) -> Text:
    return words.say(
        "slices.key", meaning=words.text(f"meaning.{gap.metric}").partition("\n")[0].partition(". ")[0].rstrip(".")
    )


def slice_topics(pages: KindPages) -> list[Topic]:
    """Those with a gap come first."""
    parts = sorted(pages.analysis.slices, key=lambda part: not part.gaps_of(pages.analysis.examined))
    return [_topic(pages, part) for part in parts]


def _topic(pages: KindPages, part: Slice) -> Topic:
    words, name = pages.words, pages.words.slice(part.name)
    if not part.gaps:
        heading = words.say("slices.title_no_gap" if part.tested else "slices.title_untested", slice=name)
        lead = words.say(
            "slices.lead_no_gap" if part.tested else "slices.lead_untested", system=words.name(pages.analysis.examined)
        )
        return Topic(heading, (Paragraph(lead), *_table(pages, part)))
    gap = part.gaps[0]
    further = [each for each in part.gaps[1:] if each.is_worse and (each.metric, each.value) != (gap.metric, gap.value)]
    told, system = [words.say("slices.by", slice=name, system=words.name(gap.system))], gap.system
    for each in (gap, *further)[:_MOST_GAPS]:
        if each.system != system:
            system = each.system
            told.append(words.say("slices.of_other", system=words.name(system)))
        told.append(words.say("slices.sentence", evidence=without_full_stop(gap_evidence(words, each))))
    if gap.explained_by:
        told.append(words.say("slices.explained", slice=words.slice(gap.explained_by)))
    blocks: list[Block] = [Paragraph(spaced(*told)), gap_chart(words, part, gap), *note(gap_key(words, gap))]
    if part.asked:
        blocks += _table(pages, part)
    return Topic(gap_title(words, gap), tuple(blocks))


def _table(pages: KindPages, part: Slice) -> list[Block]:
    words, examined = pages.words, pages.analysis.examined
    with_gaps = {gap.value for gap in part.gaps}
    values = [each for each in part.values if each.size_rank < _MOST_ROWS or each.value in with_gaps][: 2 * _MOST_ROWS]
    columns = list(dict.fromkeys(("n", *pages.slice_columns, pages.analysis.metric)))

    def figure(value: SliceValue, name: str) -> Cell:
        shown = pages.figure(value.scores[examined], name)
        return replace(shown, text=(*shown.text, Span(" *"))) if name in value.untested else shown

    rows = tuple((cell(words.slice_value(each.value)), *(figure(each, name) for name in columns)) for each in values)
    hidden = len(part.values) + part.left_out - len(values)
    notes = note(
        words.say("slices.of_system", system=words.name(examined)) if part.gaps else (),
        words.say("slices.tiny") if any(each.untested for each in values) else (),
        words.say("slices.capped", n=hidden) if hidden else (),
        pages.slice_note(),
    )
    return [Table((cell(words.slice(part.name)), *words.header(*columns, texts=0)), rows), *notes]
