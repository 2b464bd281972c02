"""Precision as a line: against recall, and against the share of the focus class."""

from typing import Any

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, MUTED, SERIES, Canvas, draw_level, percent_axis, shortened
from reportgen.model.document import Curves, RateLines


def draw_curves(canvas: Canvas, plot: Curves) -> None:
    styles: list[dict[str, Any]] = [
        {"color": colour, "marker": marker, "markersize": 3.5, "linewidth": 1.1} for colour, marker in SERIES
    ]
    bottom = canvas.legend([(shortened(line[0], 3), style) for line, style in zip(plot.lines, styles, strict=False)])
    axes = canvas.axes(0.62, bottom + 0.45, 0.22)
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis, xlim=(0, 1), ylim=(0, 1.02))
    for (_, recall, precision), style in zip(plot.lines, styles, strict=False):
        # Steps, because precision between two thresholds is not a straight line.
        every = slice(1, None, max(1, len(recall) // 8))
        axes.plot((0, *recall), (precision[0], *precision), drawstyle="steps-pre", markevery=every, **style)
    draw_level(axes, *plot.level)
    percent_axis(axes.xaxis)
    percent_axis(axes.yaxis)


def draw_rate_lines(canvas: Canvas, plot: RateLines) -> None:
    axes = canvas.axes(0.62, 0.58, 0.15)
    end = plot.rates[-1]
    axes.set(
        xlabel=plot.x_axis, ylabel=plot.y_axis, xlim=(0, 1.45 * end), ylim=(0, 1.08)
    )  # the names stand at the right
    labels, colours = Labels(axes), (BLUE, MUTED)
    for line, colour in zip(plot.lines, colours, strict=False):
        axes.plot(plot.rates, line.heights, color=colour, linewidth=1.8)
        labels.avoid_line(plot.rates, line.heights)
        for mark in line.marks:
            axes.plot(
                mark.x, mark.y, "o", color=colour, markerfacecolor=colour if mark.filled else "white", markersize=5
            )
            labels.avoid_marks([mark.x], [mark.y])
    for line, colour in zip(plot.lines, colours, strict=False):
        labels.place(shortened(line.label, 2.3), end, line.heights[-1], colour, first_way=0)
        for mark in line.marks:
            labels.place(mark.label, mark.x, mark.y, colour, first_way=135)
    (first, first_text), (second, second_text) = plot.ticks
    are_close = abs(first - second) < 0.25 * end
    axes.set_xticks([first, second], [first_text, "\n" * are_close + second_text])
    percent_axis(axes.yaxis, 3)
