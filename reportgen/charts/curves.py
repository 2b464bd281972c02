"""Precision against recall at every threshold."""

from typing import Any

from reportgen.charts.theme import SERIES, Canvas, draw_level, percent_axis, shortened
from reportgen.model.document import Curves


def draw(canvas: Canvas, plot: Curves) -> None:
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
