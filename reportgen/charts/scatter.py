"""Systems as numbered points: precision against recall, or quality against price."""

import math

import numpy as np
from matplotlib.axes import Axes

from reportgen.charts.theme import BLUE, MUTED, Canvas, draw_level, inches, percent_axis, value_axis
from reportgen.model.document import Mark, Scatter

_LABEL_SIZE, _MOST_LABELS = 7.5, 30
_OFFSETS = [
    (r * math.cos(a), r * math.sin(a))
    for r in (9, 15, 22, 30)
    for a in np.radians([30, 210, 120, 300, 75, 255, 165, 345])
]


def draw(canvas: Canvas, plot: Scatter) -> None:
    axes = canvas.axes(0.62, 0.45, 0.22)
    heights = [*(mark.y for mark in plot.marks), plot.level[0] if plot.level else 0]
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis, ylim=value_axis(axes.yaxis, heights, plot.y_is_share))
    if plot.x_is_share:
        axes.set_xlim(0, 1)
        percent_axis(axes.xaxis)
    else:
        axes.set_xlim(min(0, *(mark.x for mark in plot.marks)), 1.08 * max(mark.x for mark in plot.marks) or 1)
        axes.xaxis.set_major_formatter(lambda value, _: f"{value:,.6g}")
    if plot.level:
        draw_level(axes, *plot.level)
    for filled in (False, True):
        marks = sorted((mark.x, mark.y) for mark in plot.marks if mark.filled == filled)
        colour = BLUE if filled else MUTED
        line = "-" if filled and plot.joins_filled else ""
        style = {"markerfacecolor": colour if filled else "white", "markersize": 5, "linewidth": 0.8, "clip_on": False}
        axes.plot([x for x, _ in marks], [y for _, y in marks], marker="o", linestyle=line, color=colour, **style)  # type: ignore[arg-type]
    _label(axes, plot.marks, canvas.figure.dpi)


def key(plot: Scatter) -> list[str]:
    return [f"{mark.label}  {mark.name}" for mark in plot.marks[:_MOST_LABELS]]


def _label(axes: Axes, marks: tuple[Mark, ...], dpi: float) -> None:
    """Each label takes the nearest free place. One that finds none is left out rather than printed over another."""
    points = axes.transData.transform([(mark.x, mark.y) for mark in marks]) * 72 / dpi
    left, bottom, right, top = np.array(axes.bbox.extents) * 72 / dpi
    taken = [(x, y, 3.0, 3.0) for x, y in points]
    done = set()
    for mark, (x, y) in zip(marks[:_MOST_LABELS], points, strict=False):
        if (mark.label, mark.x, mark.y) in done:
            continue
        done.add((mark.label, mark.x, mark.y))
        half = inches(mark.label, _LABEL_SIZE) * 36 + 0.5
        for dx, dy in _OFFSETS:
            inside = left + half < x + dx < right + 10 and bottom + 4 < y + dy < top
            if inside and all(abs(x + dx - a) > half + w or abs(y + dy - b) > 4 + h for a, b, w, h in taken):
                line = {"arrowstyle": "-", "color": MUTED, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 3}
                far = math.hypot(dx, dy) > 10
                place = {"xytext": (dx, dy), "textcoords": "offset points", "ha": "center", "va": "center"}
                axes.annotate(mark.label, (mark.x, mark.y), size=_LABEL_SIZE, arrowprops=line if far else None, **place)  # type: ignore[arg-type]
                taken.append((x + dx, y + dy, half, 4.0))
                break
