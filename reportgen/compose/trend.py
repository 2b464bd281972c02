"""Where the system in use and the recommended one are heading."""

from collections.abc import Sequence
from itertools import groupby

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.moves import both
from reportgen.compose.roles import role_of
from reportgen.compose.targets import shortfalls
from reportgen.compose.words import Words
from reportgen.language.text import Text, plain_text, spaced
from reportgen.model.document import Chart, Mark, TrendLine, Trends
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.trend import Course, Trend, TrendPoint

_MOST_DATES, MOST_COURSES = 60, 2


def _points_of(standing: Standing, course: Course) -> list[TrendPoint]:
    return [point for point in course.values if point.system.name == standing.system.name]


def trend_title(words: Words, trend: Trend, courses: Sequence[Course]) -> Text:
    """From the first run of the baseline to its last, or to today's recommended system, but never across a break."""
    first, today = trend.followed[0], trend.points[-1].test_set
    last = first if trend.followed[-1].earlier else trend.followed[-1]
    clauses, since = [], None
    for course in courses:
        starts, ends = ([each for each in _points_of(own, course) if each.test_set == today] for own in (first, last))
        if starts and ends and starts[0] is not ends[-1]:
            clauses.append(_clause(words, course.metric, course.values[starts[0]], course.values[ends[-1]]))
            since = words.language.date(starts[0].system.date)
    if since is None:
        return words.say("trend.title_plain", metric=courses[0].metric)
    key = "trend.title_one" if first is last else "trend.title_two"
    return words.say(key, system=last, date=since, clauses=both(words, clauses, "trend.and"))


def _clause(words: Words, metric: Metric, then: float, now: float) -> str:
    """The change alone. On fewer items, the figures would be second values for those of page 1."""
    if words.figure(then, metric) == words.figure(now, metric):
        return words.text("trend.level", metric=metric)
    if metric.is_percent and min(then, now) >= 0.1:  # as the reader would subtract them
        then, now = round(then, 2), round(now, 2)
    return words.text("trend.up" if now > then else "trend.down", metric=metric, size=words.points(now - then, metric))


def trend_chart(pages: KindPages, trend: Trend, course: Course, size: tuple[float, float]) -> Chart:
    words, metric = pages.words, course.metric
    dates = sorted({point.system.date for point in course.values})[-_MOST_DATES:]
    marks = {
        point: Mark("", dates.index(point.system.date), value)
        for point, value in course.values.items()
        if point.system.date in dates
    }
    lines, on_a_line = [], set()
    for standing in trend.followed:
        own = [point for point in _points_of(standing, course) if point in marks]
        stretches = tuple(tuple(marks[point] for point in run) for _, run in groupby(own, lambda each: each.test_set))
        if own:
            name = role_of(words, pages.analysis, standing).partition(" · ")[0] or words.short(standing)
            label = name if trend.shared else f"{name} {words.figure(marks[own[-1]].y, metric)}"
            lines.append(TrendLine(label, stretches, is_last=standing is trend.followed[-1]))
            on_a_line.update(own)
    targets = () if trend.shared else pages.analysis.targets  # they are of the whole test
    target = next((each for each in targets if each.metric == metric), None)
    plot = Trends(
        dates=tuple(map(str, dates)),
        lines=tuple(lines),
        others=tuple(mark for point, mark in marks.items() if point not in on_a_line),
        target=(target.bound, words.text("trend.target", bound=target)) if target else None,
        breaks=tuple(dates.index(date) - 0.5 for date, _ in trend.breaks if date in dates[1:]),
        y_axis=words.column(metric),
        is_share=metric.is_percent,
    )
    name = "trend" if course is trend.courses[0] else f"trend-{trend.courses.index(course) + 1}"
    return Chart(
        name, plain_text(trend_title(words, trend, [course])), words.text("trend.alt", n=len(dates)), plot, size
    )


def trend_key(words: Words, trend: Trend) -> Text:
    names = {each.system.name for each in trend.followed}
    has_others = any(point.system.name not in names for point in trend.courses[0].values)
    return spaced(
        words.say("trend.others") if has_others else (),
        words.say("trend.shared", n=trend.shared) if trend.shared else (),
        words.say("trend.break") if trend.breaks else (),
    )


def on_its_targets(words: Words, trend: Trend) -> Text:
    """How the system that the trend leads to stands today. It is empty without targets."""
    last = trend.followed[-1]
    if last.missed_targets:
        return words.say("trend.missed", system=last, lacks=shortfalls(words, last.missed_targets, last.score))
    return words.say("trend.met", system=last, n=len(last.targets)) if last.targets else ()
