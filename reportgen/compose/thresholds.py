"""What scores can do at other thresholds."""

from collections.abc import Iterator, Sequence

from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import percent, significant
from reportgen.model.document import Chart, Curves, Paragraph, Table, plain_text
from reportgen.model.findings import ThresholdChoice

_MOST_CURVES, _MOST_ROWS = 6, 12


def threshold_topics(words: Words) -> Iterator[Topic]:
    analysis = words.analysis
    if not analysis.curves:
        return
    examined = next((each for each in analysis.curves if each.system == analysis.examined), analysis.curves[0])
    share = examined.thresholds[0].counts.share
    table = tuned_table(words, _MOST_ROWS, ("roc_auc", "average_precision"))
    blocks = (Paragraph(words.of_scores("scores.lead")), curve_chart(words, 2.5), table)
    yield Topic(
        words.of_scores("scores.title"), (*blocks, *note(words.of_scores("scores.areas", share=percent(share))))
    )
    if examined.choices:
        heading = words.say("scores.thresholds", system=words.name(examined.system))
        yield Topic(heading, (_aims(words, examined.choices), *note(words.say("scores.held_out"))))


def curve_chart(words: Words, height: float) -> Chart:
    curves = words.analysis.curves
    lines = tuple((words.marked(each.system), each.recall, each.precision) for each in curves[:_MOST_CURVES])
    level = (curves[0].thresholds[0].counts.share, words.text("ranking.at_random"))
    plot = Curves(lines, words.text("ranking.recall_axis"), words.text("ranking.precision_axis"), level)
    return Chart("curves", plain_text(words.of_scores("scores.title")), words.text("scores.alt"), plot, (6.8, height))


def tuned_table(words: Words, most: int, areas: Sequence[str] = ()) -> Table:
    """Each system as it was run, and at its best threshold."""
    curves = words.analysis.curves[:most]
    metric = next((each.choices[0].metric for each in curves if each.choices), "f1")
    rows = []
    for each in curves:
        score, best = words.analysis.systems[each.system].score, each.choices[0] if each.choices else None
        tuned = (significant(best.threshold), words.share(best.value, metric)) if best else ("–", "–")
        as_run = (words.value(score, name) for name in (*areas, metric))
        rows.append((cell(words.marked(each.system)), *map(number, (*as_run, *tuned))))
    titles = (
        words.text(f"scores.{key}", metric=words.column(metric)) for key in ("as_run", "best_threshold", "at_best")
    )
    return Table((*words.header("system", *areas), *map(number, titles)), tuple(rows))


def _aims(words: Words, choices: Sequence[ThresholdChoice]) -> Table:
    rows = tuple(
        (
            cell(
                words.say(f"scores.aim_{each.metric}", share=percent(each.target, 0))
                if each.target
                else words.say("scores.aim_best", metric=words.metric(each.metric))
            ),
            number(significant(each.threshold, 4)),
            *map(cell, (each.counts.tp, each.counts.fn, each.counts.fp)),
            number(words.share(each.counts.precision, "precision")),
            number(words.share(each.counts.recall, "recall")),
        )
        for each in choices
    )
    return Table(words.header("aim", "threshold", "tp", "fn", "fp", "precision", "recall"), rows)
