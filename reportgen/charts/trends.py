"""The system in use and the recommended one as lines, the other systems as dots, and the target."""

import math

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, INK, MUTED, Canvas, shortened, value_axis
from reportgen.model.document import Trends

_INCHES_OF_A_DATE, _INCHES_OF_A_LABEL = 0.8, 1.0


def draw(canvas: Canvas, plot: Trends) -> None:
    axes, last = canvas.axes(0.62, 0.25, 0.1), len(plot.dates) - 1
    values = [*(mark.y for mark in plot.marks), *([plot.target[0]] if plot.target else [])]
    # The lines' names stand to the right of the last date.
    inches = canvas.width - 1 - _INCHES_OF_A_LABEL
    limits = -0.28 / inches * last, (1 + _INCHES_OF_A_LABEL / inches) * last
    axes.set(xlim=limits, ylim=value_axis(axes.yaxis, values, plot.is_share, 4), ylabel=plot.y_axis)
    labels = Labels(axes)
    if plot.target:
        axes.axhline(plot.target[0], color=INK, linewidth=0.7, linestyle="--")
    for place in plot.breaks:
        axes.axvline(place, color=MUTED, linewidth=0.8, linestyle=":")
    xs, ys = [mark.x for mark in plot.others], [mark.y for mark in plot.others]
    axes.plot(xs, ys, "o", color="#aab4be", markerfacecolor="white", markersize=4, clip_on=False)
    for line in plot.lines:
        for stretch in line.stretches:
            xs, ys = [mark.x for mark in stretch], [mark.y for mark in stretch]
            colour, marker = (BLUE, "o") if line.is_last else (INK, "s")
            axes.plot(xs, ys, marker=marker, color=colour, linewidth=1.6, markersize=5.5, clip_on=False, zorder=3)
            labels.avoid_line(xs, ys)
    for line in reversed(plot.lines):
        end = line.stretches[-1][-1]
        labels.place(shortened(line.label, 1.5), end.x, end.y, BLUE if line.is_last else INK, first_way=0)
    if plot.target:
        labels.place(plot.target[1], limits[0], plot.target[0], INK, first_way=45)
    shown = range(last, -1, -math.ceil(last * _INCHES_OF_A_DATE / inches))
    axes.set_xticks(shown, [plot.dates[at] for at in shown], size=7.5)
