"""In real use: from the test's share of the focus class to the base rate."""

import numpy as np

from reportgen.compose.words import Words
from reportgen.language.numbers import percent
from reportgen.language.text import Text, plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.document import Block, Chart, Mark, Paragraph, RateLine, RateLines
from reportgen.model.ranking import Standing
from reportgen.stats.metrics import PRECISION

_STEPS = 60


def real_use_title(words: Words, analysis: Analysis, base_rate: float) -> Text:
    is_rarer = base_rate < analysis.featured.score.proportions.share
    return words.say("real_use.title_rarer" if is_rarer else "real_use.title_commoner")


def real_use(words: Words, analysis: Analysis, base_rate: float, first_on_test: Standing | None) -> list[Block]:
    """`first_on_test` is set where another system would be first without the base rate."""
    shown = [each for each in dict.fromkeys((analysis.featured, first_on_test or analysis.baseline)) if each]
    shown = [each for each in shown if each.score.focus_counts.real and each.score.focus_counts.others]
    blocks: list[Block] = [
        Paragraph(real_use_lead(words, analysis, base_rate)),
        precision_chart(words, analysis, base_rate, shown),
    ]
    if first_on_test:
        names = {"on_test": words.name(first_on_test), "in_use": words.name(analysis.first)}
        blocks.append(Paragraph(words.say("real_use.order", metric=words.metric(), **names)))
    return blocks


def real_use_lead(words: Words, analysis: Analysis, base_rate: float) -> Text:
    share = analysis.featured.score.proportions.share
    key = "real_use.lead_rarer" if base_rate < share else "real_use.lead_commoner"
    return words.say(key, share=words.figure(share), rate=f"{100 * base_rate:g}%")


def precision_chart(words: Words, analysis: Analysis, base_rate: float, shown: list[Standing]) -> Chart:
    share = analysis.featured.score.proportions.share
    rates = np.linspace(1e-9, min(1 - 1e-9, 1.5 * max(share, base_rate)), _STEPS).tolist()
    lines = []
    for each in shown:
        counts = each.score.proportions
        heights = tuple(counts.precision_at(rate) or 0 for rate in rates)
        at = {rate: counts.precision_at(rate) or 0 for rate in (share, base_rate)}
        marks = tuple(Mark(percent(y, 0), x, y, filled=x == base_rate) for x, y in at.items())
        lines.append(RateLine(words.short(each), heights, marks))
    ticks = (
        (base_rate, words.text("real_use.tick_real", rate=f"{100 * base_rate:g}%")),
        (share, words.text("real_use.tick_test", rate=words.figure(share))),
    )
    plot = RateLines(tuple(rates), tuple(lines), ticks, words.text("real_use.x_axis"), words.text("real_use.y_axis"))
    title = plain_text(real_use_title(words, analysis, base_rate))
    return Chart("real-use", title, words.text("real_use.alt"), plot, (6.8, 2.6))


def real_use_point(words: Words, analysis: Analysis, base_rate: float) -> Text:
    counts = analysis.featured.score.proportions
    on_test, in_use = words.figures([counts.precision, counts.precision_at(base_rate)], PRECISION)
    return words.say("real_use.point", on_test=on_test, in_use=in_use, rate=f"{100 * base_rate:g}%")
