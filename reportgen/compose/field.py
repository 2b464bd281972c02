"""The field: the top systems as bars on one scale, or the grid of test sets."""

from collections.abc import Sequence

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.pictures import legend, stack_cells
from reportgen.compose.roles import plain_with_role, with_role
from reportgen.compose.set_grid import set_grid
from reportgen.compose.standings import mark, marks_key, whiskers
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell, number
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.document import Bars, Cell, Chart, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.targets import Target

_MOST_SYSTEMS, _MOST_METRICS = 6, 2


def in_the_field(analysis: Analysis) -> list[Standing]:
    """The first few, always with the system in use and those that the answer names."""
    wanted = list(dict.fromkeys((*analysis.on_page_one, *analysis.contenders)))[:_MOST_SYSTEMS]
    return [each for each in analysis.contenders if each in wanted]


def field(pages: KindPages) -> Topic | None:
    words, analysis, shown = pages.words, pages.analysis, in_the_field(pages.analysis)
    if (target := missed_target(analysis)) and not pages.draws_targets():
        return _against_target(pages, shown, target)
    if analysis.sets:
        return Topic(words.say("summary.by_set", metric=words.metric()), tuple(set_grid(pages, _MOST_SYSTEMS, shown)))
    if len(shown) < 2:
        return None
    key = "summary.field" if len(shown) == len(analysis.ranked) else "summary.field_of"
    dated = words.say("ranking.key_dated") if any(each.earlier for each in shown) else ()
    heading = words.say(key, n=len(shown), total=len(analysis.ranked), metric=words.metric())
    return Topic(heading, (_table(pages, shown), *note(marks_key(pages, shown), dated)))


def missed_target(analysis: Analysis) -> Target | None:
    """Where no system meets the targets, the first that the answer's system misses and that can be drawn."""
    missed = (each.target for each in analysis.answer.subject.missed_targets if analysis.order.none_on_target)
    return next((each for each in missed if not each.metric.label), None)


def _against_target(pages: KindPages, shown: Sequence[Standing], target: Target) -> Topic:
    words, metric = pages.words, target.metric
    values = [each.score.of(metric) for each in shown]
    figures = words.prices(values, metric) if metric.is_price else _values(pages, shown, metric)
    rows = zip(shown, whiskers(shown, metric, target.bound), figures, strict=True)
    header = (
        cell(words.column("column.system")),
        cell(words.say("summary.target_line")),
        *words.header(metric, texts=0),
    )
    table = Table(
        header, tuple((cell(with_role(pages, each)), drawn, number(value, True)) for each, drawn, value in rows)
    )
    return Topic(words.say("summary.against_target", metric=metric, bound=target), (table,))


def _table(pages: KindPages, shown: Sequence[Standing]) -> Table:
    words, analysis = pages.words, pages.analysis
    metrics = [each for each in pages.columns().on_page_one if each != analysis.metric][:_MOST_METRICS]
    bars = [pages.bar(each.score) for each in shown]
    pictures = stack_cells(bars) if bars[0] else list(whiskers(shown, analysis.metric))
    columns = [_values(pages, shown, each) for each in (*metrics, analysis.metric)]
    rows = []
    for each, picture, *values, ranked in zip(shown, pictures, *columns, strict=True):
        marks = cell(mark(analysis.order, each), "nowrap")
        rows.append((cell(with_role(pages, each)), picture, *map(number, values), number(ranked, strong=True), marks))
    drawn = legend(bars[0]) if bars[0] else words.say("column.interval")
    header = (
        cell(words.column("column.system")),
        cell(drawn),
        *words.header(*metrics, analysis.metric, texts=0),
        Cell(()),
    )
    return Table(header, tuple(rows), marked=tuple(at for at, each in enumerate(shown) if each is analysis.chosen))


def _values(pages: KindPages, shown: Sequence[Standing], metric: Metric) -> list[str]:
    """With a further digit where the first two would look level, or one would look to be just on its target."""
    words, values = pages.words, [each.score.of(metric) for each in shown]
    bounds = {words.figure(each.bound, metric) for each in pages.analysis.targets if each.metric == metric}
    usual = [words.figure(each, metric) for each in values]
    is_level = metric == pages.analysis.metric and words.figures(values[:2], metric) != usual[:2]
    return [words.precise.figure(each, metric) for each in values] if is_level or bounds & set(usual) else usual


def field_chart(pages: KindPages) -> Chart | None:
    """The same bars as a picture, for charts/."""
    words, shown = pages.words, in_the_field(pages.analysis)
    bars = [pages.bar(each.score) for each in shown]
    if not bars[0]:
        return None
    rows = tuple(
        (
            f"{plain_with_role(pages, each)}: {plain_text(counts.text)}",
            tuple((part.tone, float(part.size)) for part in bar),
        )
        for each, bar, counts in zip(shown, bars, stack_cells(bars), strict=True)
    )
    title = words.text("summary.field_chart")
    plot = Bars(rows, tuple((part.tone, part.name) for part in bars[0]))
    return Chart("systems", title, title, plot, (6.8, 0.35 + 0.45 * len(rows)))
