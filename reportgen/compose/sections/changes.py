"""Since last time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from reportgen.compose.examples import examples
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.pictures import scale_of
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.model.document import (
    Block,
    Bullets,
    Cell,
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
    Whisker,
    as_text,
    spaced,
)
from reportgen.model.metrics import METRICS
from reportgen.model.trend import Account, Change, Trend, TrendPoint

_MOST_RUNS, _MOST_DATES, _MOST_LISTED, _CONTEXT_WORDS, _MOST_ANNOTATED = 12, 60, 6, 12, 8


def changes(pages: KindPages) -> Section | None:
    words, trend = pages.words, pages.analysis.trend
    if not trend:
        return None
    blocks: list[Block] = [Bullets(tuple(news(words, trend)))]
    if len(trend.runs) > 1:
        blocks.append(Together((trend_chart(words, trend, (6.8, 2.9)), *note(trend_key(words, trend)))))
    if trend.changes:
        blocks += together(Topic(words.say("changes.then_and_now"), _then_and_now(words, trend)))
    reworded = ((words.analysis.systems[index].system, before) for index, before in trend.rewordings)
    edits = dict.fromkeys((words.prompt(each) or words.model(each), before, each.wording) for each, before in reworded)
    for prompt, before, after in list(edits)[:_MOST_LISTED]:
        difference = (Paragraph(_difference(before, after)), *note(words.say("changes.reworded_key")))
        blocks += together(Topic(words.say("changes.reworded", prompt=prompt), difference))
    if len(trend.runs) > _MOST_ANNOTATED:
        blocks += _runs_table(words, trend)
    for change in trend.changes[:1]:
        for each in change.items if change.real_moves else ():
            blocks += examples(pages, each)
    return Section("changes", words.text("section.changes"), changes_title(words, trend), tuple(blocks))


def changes_title(words: Words, trend: Trend, table: str = "changes") -> Text:
    outcomes = [each.outcome for each in trend.changes]
    better, switch = outcomes.count("better"), words.analysis.verdict.switch
    worse = len({each.system for each in (*trend.changes, *trend.regressions) if each.outcome == "worse"})
    shifted = sum(bool(each.real_moves) for each in trend.changes)
    if better and worse:
        key = "both"
    elif better or worse:
        key = "better" if better else "worse"
    elif shifted:
        key = "shifted"
    elif not outcomes and not any(each.earlier for each in words.analysis.ranked):
        key = "break"
    elif switch and switch.candidate in trend.new and switch.outcome != "unclear":
        key = f"new_{switch.outcome}"
    else:
        key = "still" if outcomes and not trend.new else "new"
    system = words.name(switch.candidate) if switch else ""
    return words.say(
        f"{table}.title_{key}",
        better=better,
        worse=worse,
        n=shifted or len(trend.new),
        system=system,
        metric=words.metric(),
    )


def main_news(words: Words, trend: Trend, brief: bool = True) -> Iterator[Text]:
    """Most important first. In brief, a change in the ranking metric is given alone."""
    if trend.breaks and trend.breaks[-1][0] == words.analysis.date:
        yield words.say(f"finding.break_{trend.breaks[-1][1]}")
    moved = [each for each in trend.changes if each.real_moves]
    slid = [
        each
        for each in trend.regressions
        if each.system not in {change.system for change in moved if change.outcome == "worse"}
    ]
    yield from (_moved(words, each, brief) for each in (*slid, *moved)[:1])
    if trend.account:
        yield _account(words, trend.account)
    yield from (_new(words, index) for index in trend.new[:1])
    yield from (_moved(words, each, brief) for each in (*slid, *moved)[1:_MOST_LISTED])
    if trend.changes and not moved and not slid:
        yield words.say("changes.rerun_still", n=len(trend.changes))


def news(words: Words, trend: Trend) -> Iterator[Text]:
    yield from main_news(words, trend, brief=False)
    if others := [words.short(index) for index in trend.new[1:]]:
        named = ", ".join(others[:_MOST_LISTED]) + (", …" if len(others) > _MOST_LISTED else "")
        yield words.say("changes.also_new", n=len(others), systems=named)
    for date, cause in trend.breaks[-3:]:
        if date != words.analysis.date:
            yield words.say(f"changes.break_{cause}", date=words.language.date(date))


def _new(words: Words, index: int) -> Text:
    each = words.analysis.systems[index]
    values = {
        "metric": words.metric(),
        "value": words.value(each.score),
        "rank": each.rank,
        "total": len(words.analysis.ranked),
    }
    return words.say("changes.new_partial" if each.set_aside else "changes.new", system=words.name(index), **values)


def _moved(words: Words, change: Change, brief: bool) -> Text:
    moves = ", ".join(
        f"{words.metric(each.metric)} {words.share(each.then, each.metric)} → {words.share(each.now, each.metric)}"
        for each in change.real_moves[: 1 if brief and change.outcome != "unclear" else None]
    )
    key = "shifted" if change.outcome == "unclear" else change.outcome
    told = words.say(
        f"changes.moved_{key}",
        system=words.name(change.system),
        date=words.language.date(change.before.system.date),
        moves=moves,
    )
    return spaced(told, _on_shared(words, change))


def _on_shared(words: Words, change: Change) -> Text:
    is_other = change.comparison.paired and change.comparison.shared != words.analysis.systems[
        change.system
    ].score.count("n")
    return words.say("changes.on_shared", n=change.comparison.shared) if is_other else ()


def _account(words: Words, account: Account) -> Text:
    metric = words.analysis.metric
    counts = {
        "relabelled": account.relabelled,
        "rewritten": account.rewritten,
        "added": account.added,
        "removed": account.removed,
    }
    listed = ", ".join(words.text(f"changes.{what}", n=n) for what, n in counts.items() if n)
    then, relabelled, kept = (
        words.share(each, metric) for each in (account.then, account.with_new_truth, account.on_kept_items)
    )
    leader = {"system": words.name(account.leader), "metric": words.metric()}
    return spaced(
        words.say("changes.revised", changes=listed),
        words.say("changes.effect_of_truth", before=then, after=relabelled, **leader)
        if account.relabelled or account.rewritten
        else (),
        words.say("changes.effect_of_removal", before=relabelled, after=kept, **leader) if account.removed else (),
        words.say("changes.effect_of_addition") if account.added else (),
    )


def trend_chart(words: Words, trend: Trend, size: tuple[float, float]) -> Chart:
    analysis, runs = words.analysis, trend.runs[-_MOST_DATES:]

    def series(label: str, points: Sequence[TrendPoint | None], labelled: Sequence[bool]) -> Series:
        stretches: dict[int, list[Mark]] = {}
        for x, point in enumerate(points):
            if point and (value := point.compared.values.get(analysis.metric)) is not None:
                bounds = point.compared.intervals.get(analysis.metric)
                mark = Mark(words.value(point.compared) if labelled[x] else "", x, value)
                stretches.setdefault(point.test_set, []).append(
                    replace(mark, low=bounds.low, high=bounds.high) if bounds else mark
                )
        return Series(label, tuple(map(tuple, stretches.values())))

    lines = [series(words.text("changes.best"), [run.best for run in runs], [True] * len(runs))]
    apart = [run.baseline not in (None, run.best) for run in runs]
    if analysis.baseline is not None and any(apart):
        label = words.text("changes.baseline", system=words.short(analysis.baseline))
        lines.append(series(label, [run.baseline for run in runs], apart))
    dates = [run.best.system.date for run in runs]
    breaks = tuple(dates.index(date) - 0.5 for date, _ in trend.breaks if date in dates[1:])
    news = tuple(
        clip(
            trend.remarks.get(date.isoformat()) or ", ".join(words.short(replace(each, version=0)) for each in run.new),
            120,
        )
        for date, run in zip(dates, runs, strict=True)
    )
    is_share = METRICS[analysis.metric].is_percent
    plot = Trends(tuple(lines), tuple(map(str, dates)), news, breaks, words.column(analysis.metric), is_share)
    return Chart("trend", words.text("changes.trend"), words.text("changes.trend_alt", n=len(dates)), plot, size)


def trend_key(words: Words, trend: Trend) -> Text:
    return spaced(
        words.say("changes.trend_note"),
        words.say("changes.trend_shared") if any(point.on_shared for point in trend.points) else (),
        words.say("changes.trend_break") if trend.breaks else (),
    )


def _then_and_now(words: Words, trend: Trend) -> tuple[Block, ...]:
    metric = words.analysis.metric
    itemised = ["fixed", "broke"] if all(each.items for each in trend.changes) else []
    place = scale_of(value for each in trend.changes for value in (each.moves[0].then, each.moves[0].now))

    def row(change: Change) -> tuple[Cell, ...]:
        move, picture = change.moves[0], cell("")
        if move.then is not None and move.now is not None:
            then, now = place(move.then), place(move.now)
            picture = Cell((), picture=Whisker(now, min(then, now), max(then, now), bool(change.real_moves), then))
        verdict = "shifted" if change.real_moves and change.outcome == "unclear" else change.outcome
        figures = (change.before.system.date.isoformat(), words.share(move.then, metric), words.share(move.now, metric))
        flips = (cell(each.total) for each in change.items[: len(itemised)])
        return (
            cell(words.short(change.system)),
            cell(words.say(f"changes.{verdict}")),
            *map(number, figures),
            picture,
            *flips,
        )

    titles = words.header("system", "verdict", "last_run", "then", "now", texts=2)
    header = (*titles, cell(words.say("changes.drawn")), *words.header(*itemised, texts=0))
    notes = note(
        words.say("changes.table_note", metric=words.metric()), words.say("changes.items_note") if itemised else ()
    )
    return Table(header, tuple(map(row, trend.changes))), *notes


def _runs_table(words: Words, trend: Trend) -> list[Block]:
    remarked = ["remark"] if trend.remarks else []
    rows = []
    for run in reversed(trend.runs[-_MOST_RUNS:]):
        best, date = run.best, run.best.system.date.isoformat()
        remark = [cell(clip(trend.remarks.get(date, ""), 200)) for _ in remarked]
        sizes = (cell(run.systems), cell(best.compared.count("n")), number(words.value(best.compared), strong=True))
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
