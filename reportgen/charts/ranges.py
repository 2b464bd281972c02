"""Each system's score with its interval."""

from reportgen.charts.theme import BLUE, INK, MUTED, Canvas, inches, value_axis
from reportgen.model.document import Ranges

_LABEL_SIZE = 7.5


def draw(canvas: Canvas, plot: Ranges) -> None:
    size = _LABEL_SIZE if canvas.width < 4 else 8.5
    widest = max((inches(mark.label, size) for mark in plot.marks), default=0)
    left = min(widest, 0.55 * canvas.width)
    axes = canvas.axes(left + 0.1, 0.45, 0.2)
    for row, mark in enumerate(plot.marks):
        colour = BLUE if mark.filled else MUTED
        if mark.low is not None and mark.high is not None:
            axes.plot([mark.low, mark.high], [row, row], color=colour, linewidth=1.3, clip_on=False)
        axes.plot(
            mark.x,
            row,
            "o",
            color=colour,
            markerfacecolor=colour if mark.filled else "white",
            markersize=5,
            clip_on=False,
        )
    values = [value for mark in plot.marks for value in (mark.low, mark.x, mark.high) if value is not None]
    limits = value_axis(axes.xaxis, values, plot.is_share, 4 if canvas.width < 4 else 6)
    axes.set(xlim=limits, ylim=(max(1, len(plot.marks)) - 0.5, -0.5))
    axes.set_yticks(
        range(len(plot.marks)), [mark.label for mark in plot.marks], size=size * left / (widest or 1) or size
    )
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.set_xlabel(plot.axis, loc="right" if canvas.width < 4 else "center")
