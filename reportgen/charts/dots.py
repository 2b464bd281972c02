"""A hundred or a thousand items as dots. Each outcome has its own shape as well as its colour."""

from typing import Any

import numpy as np

from reportgen.charts.theme import Canvas
from reportgen.model.document import COLOURS, Dots

_MARKERS = {"false_alarm": "s", "unanswered": "D"}


def draw(canvas: Canvas, plot: Dots) -> None:
    total = sum(count for _, count, _ in plot.runs)
    rows = 5 if total <= 100 else 16
    columns = -(-total // rows)
    bottom = canvas.legend([(label, _style(tone, 7)) for tone, _, label in plot.runs]) + 0.05
    axes = canvas.axes(0, bottom, 0, 0)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    axes.axis("off")
    size = 0.74 * 72 * min(canvas.width / columns, (canvas.height - bottom) / rows)
    start = 0
    for tone, count, _ in plot.runs:
        places = np.arange(start, start := start + count)
        axes.plot(places // rows, places % rows, **_style(tone, size))


def _style(tone: str, size: float) -> dict[str, Any]:
    ring = size / 7 if tone == "missed" else 0
    return {
        "linestyle": "",
        "marker": _MARKERS.get(tone, "o"),
        "markersize": (size - ring) * (0.75 if tone == "unanswered" else 1),
        "markerfacecolor": "white" if ring else COLOURS[tone],
        "markeredgecolor": COLOURS[tone],
        "markeredgewidth": ring,
    }
