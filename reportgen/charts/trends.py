"""The best so far as steps, the system in use, the other systems as dots, and the target."""

import math
from collections.abc import Sequence

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, INK, MUTED, Canvas, shortened, value_axis
from reportgen.model.document import Mark, Trends

_MOST_TICKS = 7


def draw(canvas: Canvas, plot: Trends) -> None:
    axes, count = canvas.axes(0.62, 0.25, 0.1), len(plot.dates)
    marks = [*plot.others, *(mark for line in (*plot.best, *plot.in_use) for mark in line)]
    values = [value for mark in marks for value in (mark.low, mark.y, mark.high) if value is not None]
    low, high = value_axis(axes.yaxis, [*values, *([plot.target[0]] if plot.target else [])], plot.is_share, 4)
    span = max(1, count - 1)
    # The latest names stand to the right of the last date.
    axes.set(xlim=(-0.08 * span, 1.55 * span), ylim=(low, high + 0.08 * (high - low)), ylabel=plot.y_axis)
    labels = Labels(axes)

    def line(xs: Sequence[float], ys: Sequence[float], **style: object) -> None:
        axes.plot(xs, ys, **style)  # type: ignore[arg-type]
        labels.avoid_line(xs, ys)

    def dots(own: Sequence[Mark], **style: object) -> None:
        axes.plot([each.x for each in own], [each.y for each in own], "o", **style)  # type: ignore[arg-type]
        labels.avoid_marks([each.x for each in own], [each.y for each in own])

    if plot.target:
        line(axes.get_xlim(), [plot.target[0]] * 2, color=INK, linewidth=0.7, linestyle="--")
    for stretch in plot.in_use:
        line([each.x for each in stretch], [each.y for each in stretch], color=MUTED, linewidth=1.1)
    dots(plot.others, color=MUTED, markerfacecolor="white", markersize=4, markeredgewidth=0.7)
    for stretch, corners in zip(plot.best, plot.steps, strict=True):
        line(*zip(*corners, strict=True), color=BLUE, linewidth=1.6)
        dots([each for each in stretch if each.filled], color=BLUE, markersize=5.5, zorder=4)
        for mark in stretch:
            if mark.low is not None and mark.high is not None:
                axes.vlines(mark.x, mark.low, mark.high, color=BLUE, linewidth=6, alpha=0.22, zorder=1)
                labels.avoid_line([mark.x] * 2, [mark.low, mark.high])
    for place in plot.breaks:
        axes.axvline(place, color=MUTED, linewidth=0.8, linestyle=":")

    for mark in reversed([each for stretch in plot.best for each in stretch if each.label]):
        labels.place(shortened(mark.label, 2.7), mark.x, mark.y, BLUE, first_way=0 if mark.x == count - 1 else 45)
    if plot.in_use:
        labels.place(plot.in_use_label, plot.in_use[-1][-1].x, plot.in_use[-1][-1].y, MUTED, first_way=0)
    if plot.target:
        labels.place(plot.target[1], 1.52 * span, plot.target[0], INK, first_way=135)
    shown = range(count - 1, -1, -math.ceil(count / _MOST_TICKS * 1.4))
    axes.set_xticks(shown, [plot.dates[i] for i in shown], size=7.5)
