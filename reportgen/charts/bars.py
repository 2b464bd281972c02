"""Stacked bars on one scale, each under its own label."""

from reportgen.charts.theme import Canvas, shortened
from reportgen.model.document import COLOURS, Bars


def draw(canvas: Canvas, plot: Bars) -> None:
    keys = [(label, {"linestyle": "", "marker": "s", "color": COLOURS[tone]}) for tone, label in plot.legend]
    axes = canvas.axes(0, canvas.legend(keys) if keys else 0, 0, 0)
    longest = max(sum(length for _, length in segments) for _, segments in plot.rows) or 1
    axes.set(xlim=(0, longest), ylim=(len(plot.rows), 0))
    axes.axis("off")
    for row, (label, segments) in enumerate(plot.rows):
        axes.text(0, row + 0.47, shortened(label, canvas.width), va="bottom")
        start = 0.0
        for tone, length in segments:
            axes.barh(row + 0.72, length, 0.32, start, color=COLOURS[tone], edgecolor="white", linewidth=0.6)
            start += length
