"""The best score and the baseline's, run by run. A line never crosses a change of test set."""

import math
import textwrap
from typing import Any

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, MUTED, Canvas, inches, shortened, value_axis
from reportgen.model.document import Trends

_MOST_ANNOTATED = 8


def draw(canvas: Canvas, plot: Trends) -> None:
    styles: list[dict[str, Any]] = [
        {"color": BLUE, "marker": "o", "linewidth": 1.8},
        {"color": MUTED, "marker": "s", "markerfacecolor": "white", "linewidth": 1, "linestyle": "--"},
    ]
    count, few = len(plot.dates), len(plot.dates) <= _MOST_ANNOTATED
    bottom = canvas.legend(
        [(shortened(each.label, 3), style) for each, style in zip(plot.series, styles, strict=False)]
    )
    axes = canvas.axes(0.62, bottom + (0.62 if few else 0.3), 0.15)
    marks = [mark for series in plot.series for stretch in series.stretches for mark in stretch]
    values = [value for mark in marks for value in (mark.low, mark.y, mark.high) if value is not None]
    axes.set(xlim=(-0.5, count - 0.5), ylim=value_axis(axes.yaxis, values, plot.is_share), ylabel=plot.y_axis)
    labels = Labels(axes)
    for number, (series, style) in enumerate(zip(plot.series, styles, strict=False)):
        for stretch in filter(None, series.stretches):
            xs, ys = [mark.x for mark in stretch], [mark.y for mark in stretch]
            axes.plot(xs, ys, markersize=5 if few else 2.5, zorder=3 - number, **style)
            labels.avoid_line(xs, ys)
            labels.avoid_marks(xs, ys)
            for mark in stretch if number == 0 else ():
                if mark.low is not None and mark.high is not None:
                    axes.vlines(mark.x, mark.low, mark.high, color=BLUE, linewidth=0.7)
    for number, series in enumerate(plot.series):
        own = [mark for stretch in series.stretches for mark in stretch if mark.label]
        for mark in own if few else own[-1:]:
            labels.place(mark.label, mark.x, mark.y, styles[number]["color"])
    for place in plot.breaks:
        axes.axvline(place, color=MUTED, linewidth=0.8, linestyle=":")
    shown = range(count - 1, -1, -math.ceil(count / _MOST_ANNOTATED))
    room = (canvas.width - 0.9) / count
    axes.set_xticks(shown, [plot.dates[i] + (_wrapped(plot.news[i], room) if few else "") for i in shown], size=7.5)


def _wrapped(text: str, room: float) -> str:
    per_line = max(6, int(len(text) * room / (inches(text, 7.5) or 1)))
    return "\n" + textwrap.fill(text, per_line, max_lines=3, placeholder="…")
