"""What scores can do at other thresholds."""

from collections.abc import Iterator, Sequence

from reportgen.compose.kind_pages import KindPages, per_thousand
from reportgen.compose.roles import plain_with_role
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import in_full, percent
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Chart, Curves, Paragraph, Table
from reportgen.model.findings import Curve, ThresholdChoice
from reportgen.model.metrics import Metric
from reportgen.stats.metrics import AVERAGE_PRECISION, F1, PRECISION, RECALL, ROC_AUC

_MOST_CURVES, _MOST_ROWS = 6, 12
_AIMS = {RECALL: "scores.aim_recall", PRECISION: "scores.aim_precision"}


def threshold_topics(pages: KindPages) -> Iterator[Topic]:
    words, curves = pages.words, pages.analysis.findings.curves
    if not curves:
        return
    examined = next((each for each in curves if each.system is pages.analysis.examined), curves[0])
    chart = curve_chart(pages, 2.5)
    table = tuned_table(words, curves[:_MOST_ROWS], (ROC_AUC, AVERAGE_PRECISION))
    key = "scores.areas_below" if pages.settings.flag_below else "scores.areas"
    areas = words.say(key, share=percent(examined.system.score.share))
    yield Topic(as_text(chart.title), (Paragraph(what_a_threshold_is(pages)), chart, table, *note(areas)))
    if examined.choices:
        heading = words.say("scores.thresholds", system=examined.system)
        yield Topic(
            heading,
            (
                _aims(words, examined.choices),
                *note(words.say("scores.held_out"), per_thousand(pages)),
            ),
        )


def what_a_threshold_is(pages: KindPages) -> Text:
    return pages.words.say("scores.lead_below" if pages.settings.flag_below else "scores.lead")


def curve_chart(pages: KindPages, height: float) -> Chart:
    words, curves = pages.words, pages.analysis.findings.curves
    lines = tuple((plain_with_role(pages, each.system), each.recall, each.precision) for each in curves[:_MOST_CURVES])
    level = (curves[0].system.score.share, words.text("ranking.at_random"))
    plot = Curves(lines, words.text("ranking.recall_axis"), words.text("ranking.precision_axis"), level)
    title = words.text("scores.title_below" if pages.settings.flag_below else "scores.title")
    return Chart("curves", title, words.text("scores.alt"), plot, (6.8, height))


def tuned_table(words: Words, curves: Sequence[Curve], areas: Sequence[Metric] = ()) -> Table:
    """Each system as it was run, and at its best threshold."""
    metric = next((each.choices[0].metric for each in curves if each.choices), F1)
    rows = []
    for each in curves:
        figures = [words.value(each.system.score, name) for name in (*areas, metric)]
        if each.choices:
            figures += [in_full(each.choices[0].threshold), words.figure(each.choices[0].value, metric)]
        else:
            figures += ["–", "–"]
        rows.append((cell(words.marked(each.system)), *map(number, figures)))
    keys = ("scores.as_run", "scores.best_threshold", "scores.at_best")
    titles = (number(words.text(key, metric=words.column(metric))) for key in keys)
    return Table((*words.header("column.system", *areas), *titles), tuple(rows))


def _aims(words: Words, choices: Sequence[ThresholdChoice]) -> Table:
    rows = []
    for each in choices:
        if each.target:
            aim = words.say(_AIMS[each.metric], share=percent(each.target, 0))
        else:
            aim = words.say("scores.aim_best", metric=words.metric(each.metric))
        shown = each.score.expected_counts
        shares = [words.value(each.score, name) for name in (PRECISION, RECALL)]
        expected = f"{words.column(each.metric)} {words.figure(each.expected, each.metric)}"
        counts = map(cell, (shown.tp, shown.fn, shown.fp))
        rows.append((cell(aim), number(in_full(each.threshold)), *counts, *map(number, (*shares, expected))))
    titles = ("column.aim", "column.threshold", "tp", "fn", "fp", PRECISION, RECALL, "column.on_new_items")
    return Table(words.header(*titles), tuple(rows))


def threshold_to_use(pages: KindPages) -> Text:
    """The leading system's threshold, with what it brings. It is empty where the system was given none."""
    leading = pages.analysis.leading
    threshold = leading.score.values.get("threshold", None if leading.earlier else pages.analysis.scoring.threshold)
    if threshold is None:
        return ()
    words, key = pages.words, "answer.flag_below" if pages.settings.flag_below else "answer.flag_from"
    rule = words.say(key, threshold=in_full(threshold))
    if not leading.score.counts:  # a mean has none
        return rule
    counts = leading.score.expected_counts
    brings = words.say("answer.flag_brings", n=counts.n, flagged=counts.flagged, tp=counts.tp, real=counts.real)
    return (
        spaced(rule, brings)
        if pages.analysis.chosen
        else words.say("answer.flag_of", system=leading, threshold=in_full(threshold))
    )
