"""What each system's mistakes cost, against what a miss is worth."""

import math
from typing import Any

import numpy as np

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, MUTED, Canvas, percent_axis, shortened
from reportgen.model.document import COLOURS, CostLines

_TOP = 1.5


def draw(canvas: Canvas, plot: CostLines) -> None:
    axes = canvas.axes(0.62, 0.45, 0.15)
    places = np.log(plot.ratios)
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis, xlim=(places[0], places[-1]), ylim=(0, _TOP))
    labels = Labels(axes)
    for line in sorted(plot.lines, key=lambda each: each.label_at is not None):
        style: dict[str, Any] = {"color": COLOURS["passed"], "linewidth": 0.8}
        if not line.is_system:
            style = {"color": MUTED, "linewidth": 0.7, "linestyle": ":"}
        elif line.label_at is not None:
            style = {"color": BLUE, "linewidth": 1.8}
        axes.plot(places, line.heights, **style)
        if line.label_at is not None:
            labels.avoid_line(places, line.heights)
    for line in plot.lines:
        if line.label_at is not None:
            x = math.log(line.label_at)
            text = "\n".join(shortened(part, 1.9) for part in line.label.split(" · ", 1))
            labels.place(text, x, float(np.interp(x, places, line.heights)), BLUE if line.is_system else MUTED)
    ticks = {math.log(ratio): text for ratio, text in plot.crossings}
    for x in ticks:
        axes.axvline(x, color="#aab4be", linewidth=0.6, zorder=0)
    for ratio in (step * 10.0**power for power in range(-3, 6) for step in (1, 2, 5)):
        x = math.log(ratio)
        if places[0] <= x <= places[-1] and all(abs(x - other) > 0.07 * np.ptp(places) for other in ticks):
            ticks[x] = f"{ratio:,g}"
    axes.set_xticks(list(ticks), list(ticks.values()))
    percent_axis(axes.yaxis, 3)
