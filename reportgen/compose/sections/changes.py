"""Since last time."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from reportgen.compose.examples import examples
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.model.document import (
    Block,
    Bullets,
    Chart,
    Heading,
    Mark,
    Paragraph,
    Section,
    Series,
    Span,
    Table,
    Text,
    Together,
    Trends,
    as_text,
    spaced,
)
from reportgen.model.metrics import METRICS
from reportgen.model.trend import Change, Trend, TrendPoint

_MOST_LINES, _ALWAYS_DRAWN, _MOST_RUNS, _MOST_LISTED, _CONTEXT_WORDS = 6, 2, 12, 8, 12


def changes(pages: KindPages) -> Section | None:
    words = pages.words
    trend = words.analysis.trend
    if not trend:
        return None
    blocks: list[Block] = [Bullets(tuple(news(words, trend))), *_changes_table(words, trend)]
    reworded = ((words.analysis.systems[index].system, before) for index, before in trend.rewordings)
    edits = dict.fromkeys((words.prompt(each) or words.model(each), before, each.wording) for each, before in reworded)
    for prompt, before, after in list(edits)[:_MOST_LISTED]:
        blocks += [
            Heading(words.say("changes.reworded", prompt=prompt)),
            Paragraph(_difference(before, after)),
            Paragraph(words.say("changes.reworded_key"), "note"),
        ]
    chart = trend_chart(pages, trend, 2.7)
    shown = words.say("changes.trend_capped", n=_MOST_LINES) if len(_by_system(words, trend)) > _MOST_LINES else ()
    note = spaced(words.say("changes.trend_note"), words.say("changes.trend_break") if trend.breaks else (), shown)
    blocks += [
        Together((Heading(words.say("changes.trend")), chart, Paragraph(note, "note"))),
        *_runs_table(words, trend),
    ]
    if change := trend.clearest:
        for each in change.items:
            blocks += examples(pages, each)
    return Section("changes", words.text("section.changes"), title(words, trend), tuple(blocks))


def title(words: Words, trend: Trend) -> Text:
    outcomes = [each.outcome for each in trend.changes]
    better, worse, switch = outcomes.count("better"), outcomes.count("worse"), words.analysis.verdict.switch
    if not outcomes and not any(each.earlier for each in words.analysis.ranked):
        return words.say("changes.title_break")
    if better or worse:
        key = "better" if better else "worse"
        if better and worse:
            key = "both"
        return words.say(f"changes.title_{key}", better=better, worse=worse)
    if switch and switch.candidate in trend.new:
        return words.say(f"changes.title_new_{switch.outcome}", system=words.name(switch.candidate))
    return words.say("changes.title_still" if outcomes else "changes.title_new", n=len(trend.new))


def news(words: Words, trend: Trend) -> Iterator[Text]:
    for index in trend.new[:_MOST_LISTED]:
        each = words.analysis.systems[index]
        key = "changes.new" if each.coverage == "complete" else "changes.new_partial"
        place = {"rank": each.rank, "total": len(words.analysis.ranked)}
        yield words.say(key, system=words.name(index), metric=words.metric(), value=words.value(each.score), **place)
    if len(trend.new) > _MOST_LISTED:
        yield words.say("changes.more_new", n=len(trend.new) - _MOST_LISTED)
    if trend.changes:
        moved = sum(each.outcome != "unclear" for each in trend.changes)
        yield words.say("changes.rerun", n=len(trend.changes), moved=moved)
    for date, cause in trend.breaks[-3:]:
        yield words.say(f"changes.break_{cause}", date=words.language.date(date))


def trend_chart(pages: KindPages, trend: Trend, height: float) -> Chart:
    words, analysis = pages.words, pages.analysis
    is_share = METRICS[analysis.metric].is_percent
    leading = [name for name in pages.trend_metrics if is_share and name != analysis.metric]  # panels share a scale
    lines = list(_by_system(words, trend).items())[:_MOST_LINES]

    def marks(points: Iterator[TrendPoint], metric: str) -> Iterator[Mark]:
        for point in points:
            value, interval = point.score.values.get(metric), point.score.intervals.get(metric)
            if value is not None:
                yield Mark(
                    "",
                    point.system.date.toordinal(),
                    value,
                    *((interval.low, interval.high) if interval else (None, None)),
                )

    def series(name: str, points: list[TrendPoint], metric: str) -> Series:
        stretches = groupby(points, key=lambda point: point.test_set)
        return Series(name, tuple(tuple(marks(stretch, metric)) for _, stretch in stretches))

    panels = tuple(
        (words.column(metric), tuple(series(name, points, metric) for name, points in lines))
        for metric in (*leading, analysis.metric)
    )
    dates = sorted({point.system.date.toordinal() for point in trend.points})
    starts = [date.toordinal() for date, _ in trend.breaks]
    breaks = tuple((start + max((day for day in dates if day < start), default=start)) / 2 for start in starts)
    alt = words.text("changes.trend_alt", n=len(dates))
    return Chart("trend", words.text("changes.trend"), alt, Trends(panels, breaks, is_share), (6.8, height))


def _by_system(words: Words, trend: Trend) -> dict[str, list[TrendPoint]]:
    """This run's best first, then those that have a line to draw. A reworded prompt continues its line."""
    ordered = sorted(words.analysis.systems, key=lambda each: each.earlier)
    lines: dict[tuple[str, str], list[TrendPoint]] = {each.system.name: [] for each in ordered}
    for point in trend.points:
        lines.setdefault(point.system.name, []).append(point)
    every = list(lines.values())
    every[_ALWAYS_DRAWN:] = sorted(every[_ALWAYS_DRAWN:], key=lambda points: len(points) == 1)
    return {words.short(points[-1].system): points for points in every}


def _changes_table(words: Words, trend: Trend) -> list[Block]:
    if not trend.changes:
        return []
    itemised = ["fixed", "broke"] if any(each.items for each in trend.changes) else []

    def row(change: Change) -> tuple[str | int, ...]:
        now = words.analysis.systems[change.system].score
        items: list[str | int] = [each.total for each in change.items]
        items = items or ["–"] * len(itemised)
        return change.before.system.date.isoformat(), words.value(change.before.score), words.value(now), *items

    rows = tuple(
        (
            cell(words.short(each.system)),
            cell(words.say(f"changes.{each.outcome}")),
            *(cell(value) if isinstance(value, int) else number(value) for value in row(each)),
        )
        for each in trend.changes
    )
    table = Table(words.header("system", "verdict", "last_run", "then", "now", *itemised, texts=2), rows)
    return [
        table,
        Paragraph(
            spaced(
                words.say("changes.table_note", metric=words.metric()),
                words.say("changes.items_note") if itemised else (),
            ),
            "note",
        ),
    ]


def _runs_table(words: Words, trend: Trend) -> list[Block]:
    remarked = ["remark"] if trend.remarks else []
    rows = []
    for run in reversed(trend.runs[-_MOST_RUNS:]):
        best, date = run.best, run.best.system.date.isoformat()
        remark = [cell(clip(trend.remarks.get(date, ""), 200)) for _ in remarked]
        sizes = (cell(run.systems), cell(best.score.count("n")), number(words.value(best.score), strong=True))
        rows.append((number(date), cell(words.short(best.system)), *remark, *sizes))
    header = words.header(
        "date", "best_of_run", *remarked, "systems", "n", words.analysis.metric, texts=2 + len(remarked)
    )
    key = "changes.runs" if len(rows) < len(trend.runs) else "changes.runs_all"
    return [Together((Heading(words.say(key, n=len(rows), total=len(trend.runs))), Table(header, tuple(rows))))]


def _difference(before: str, after: str) -> Text:
    old, new = before.split(), after.split()
    parts: list[Text] = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_opcodes():
        if kind == "equal":
            same = old[a:b]
            kept = same if len(same) <= 2 * _CONTEXT_WORDS else [*same[:_CONTEXT_WORDS], "…", *same[-_CONTEXT_WORDS:]]
            parts.append((Span(" ".join(kept)),))
        else:
            parts += [
                (Span(clip(" ".join(old[a:b]), 600), "removed"),),
                (Span(clip(" ".join(new[c:d]), 600), "added"),),
            ]
    return spaced(*parts[:60], as_text("…" if len(parts) > 60 else ""))
