"""The trend: the best so far, the system in use and the target."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import Words
from reportgen.language.text import Text, plain_text, spaced
from reportgen.model.document import Chart, Mark, Trends
from reportgen.model.trend import Trend, TrendPoint

_MOST_DATES, _MOST_NAMED = 60, 4


def trend_title(words: Words, trend: Trend) -> Text:
    """What this run did to the best score so far."""
    metric, today = trend.metric, trend.runs[-1].date
    records = [each for each in trend.records if each.test_set == trend.runs[-1].best.test_set]
    earlier = [each for each in records if each.system.date < today]
    if not earlier:
        return words.say("changes.title_break")
    before, after = words.figures([each.compared.of(metric) for each in (earlier[-1], records[-1])], metric)
    if records[-1] is earlier[-1]:
        return words.say("changes.best_stands", metric=words.metric(metric), value=after)
    return words.say("changes.best_moved", metric=words.metric(metric), before=before, after=after)


def trend_chart(pages: KindPages, trend: Trend, height: float) -> Chart:
    words, metric = pages.words, trend.metric
    dates = [run.date for run in trend.runs[-_MOST_DATES:]]
    drawn = [each for each in trend.drawn if each.system.date in dates]

    def mark(point: TrendPoint, label: str = "") -> Mark:
        x = dates.index(point.system.date) if point.system.date in dates else 0
        return Mark(label, x, point.compared.of(metric) or 0)

    def to_its_end(points: list[TrendPoint], marks: list[Mark]) -> tuple[Mark, ...]:
        """A line goes on, level, to the last date of its test set."""
        end = max(mark(each).x for each in drawn if each.test_set == points[0].test_set)
        return (*marks, Mark("", end, marks[-1].y, filled=False)) if end > marks[-1].x else tuple(marks)

    best, in_use = [], []
    for test_set in dict.fromkeys(each.test_set for each in drawn):
        records = [each for each in trend.records if each.test_set == test_set]
        marks = [mark(each, _label(words, trend, each)) for each in records]
        if bounds := records[-1].compared.bounds(metric):
            marks[-1] = Mark(marks[-1].label, marks[-1].x, marks[-1].y, bounds.low, bounds.high)
        best.append(to_its_end(records, marks))
        if own := [each for each in trend.in_use if each.test_set == test_set and each in drawn]:
            in_use.append(to_its_end(own, [mark(each) for each in own]))

    in_use_label = words.text("changes.in_use", value=words.value(trend.in_use[-1].compared, metric)) if in_use else ""
    target = next((each for each in pages.analysis.targets if each.metric == metric), None)
    plot = Trends(
        dates=tuple(map(str, dates)),
        best=tuple(best),
        others=tuple(mark(each) for each in drawn if each not in trend.records),
        in_use=tuple(in_use),
        in_use_label=in_use_label,
        target=(target.bound, words.text("changes.target", bound=words.bound(target))) if target else None,
        breaks=tuple(dates.index(date) - 0.5 for date, _ in trend.breaks if date in dates[1:]),
        y_axis=words.column(metric),
        is_share=metric.is_percent,
    )
    title = plain_text(trend_title(words, trend))
    return Chart("trend", title, words.text("changes.trend_alt", n=len(dates)), plot, (6.8, height))


def _label(words: Words, trend: Trend, record: TrendPoint) -> str:
    """The latest few records have their score, and their system's name unless it held the one before."""
    at = trend.records.index(record)
    if at < len(trend.records) - _MOST_NAMED:
        return ""
    is_the_same = 0 < at < len(trend.records) - 1 and trend.records[at - 1].system.label == record.system.label
    return f"{words.value(record.compared, trend.metric)} {'' if is_the_same else words.short(record.system)}".strip()


def trend_key(words: Words, trend: Trend) -> Text:
    return spaced(
        words.say("changes.trend_note"),
        words.say("changes.trend_shared") if any(point.on_shared for point in trend.drawn) else (),
        words.say("changes.trend_break") if trend.breaks else (),
    )
