"""Bars on one scale: stacked ones under their labels, and a histogram for each system."""

from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from reportgen.charts.theme import BLUE, INK, Canvas, shortened
from reportgen.model.document import COLOURS, Bars, Spreads

_TALLEST = 0.52  # of a row, which leaves room for its label


def draw_bars(canvas: Canvas, plot: Bars) -> None:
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


def draw_spreads(canvas: Canvas, plot: Spreads) -> None:
    axes = canvas.axes(0.12, 0.45, 0.12, 0)
    axes.set(xlim=(plot.edges[0], plot.edges[-1]), ylim=(0, len(plot.rows)), xlabel=plot.x_axis, yticks=[])
    axes.spines["left"].set_visible(False)
    middles, width = [(low + high) / 2 for low, high in pairwise(plot.edges)], plot.edges[1] - plot.edges[0]
    highest = max(max(shares) for _, shares, _ in plot.rows)
    for base, (label, shares, mean) in enumerate(reversed(plot.rows)):
        colour = BLUE if base == len(plot.rows) - 1 else "#9fb3c2"
        axes.bar(middles, [_TALLEST * share / highest for share in shares], 0.92 * width, base, color=colour)
        axes.axhline(base, color=COLOURS["rule"], linewidth=0.6)
        axes.vlines(min(max(mean, plot.edges[0]), plot.edges[-1]), base, base + _TALLEST + 0.04, INK, linewidth=1.4)
        axes.text(plot.edges[0], base + _TALLEST + 0.04, shortened(label, canvas.width - 0.3), va="bottom")
    if len(middles) <= 11:
        axes.set_xticks(middles, [f"{round(each, 9) + 0:.4g}" for each in middles])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
