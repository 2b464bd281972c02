"""A hundred or a thousand items as dots. Each outcome has its own shape as well as its colour."""

from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from reportgen.charts.theme import Canvas
from reportgen.model.document import COLOURS, Dots

_MARKERS = {"false_alarm": "s", "unanswered": "D"}
_WIDEST_PITCH = 1.6  # times the distance between rows


def draw(canvas: Canvas, plot: Dots) -> None:
    total = sum(count for _, count, _ in plot.runs)
    rows = 5 if total <= 100 else 16
    bottom = canvas.legend([(label, _style(tone, 7)) for tone, _, label in plot.runs]) + 0.05
    axes = canvas.axes(0, bottom, 0, 0)
    width, height = 72 * canvas.width, 72 * (canvas.height - bottom)  # in points, as the sizes of markers are
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.axis("off")
    down = height / rows
    across = min(width / -(-total // rows), _WIDEST_PITCH * down)
    start = 0
    for tone, count, _ in (run for run in plot.runs if run[1]):
        places = np.arange(start, start := start + count)
        centres = np.column_stack(((places // rows + 0.5) * across, (places % rows + 0.5) * down))
        axes.add_artist(_dots(centres, _style(tone, 0.74 * min(across, down))))


def _dots(centres: NDArray[Any], style: dict[str, Any]) -> PathPatch:
    """As one path, because WeasyPrint is slow on an element for each. A disc is a short line with round ends."""
    if style["marker"] == "o" and not style["markeredgewidth"]:
        ends = np.repeat(centres, 2, axis=0) + np.tile([(0, 0), (0.01, 0)], (len(centres), 1))
        lines = Path(ends, [Path.MOVETO, Path.LINETO] * len(centres))
        lines.should_simplify = False
        look = {"edgecolor": style["markerfacecolor"], "capstyle": "round", "fill": False, "snap": False}
        return PathPatch(lines, linewidth=style["markersize"], **look)
    marker = MarkerStyle(style["marker"])
    shape = marker.get_path().transformed(marker.get_transform().frozen().scale(style["markersize"]))  # type: ignore[attr-defined]
    outlines = Path.make_compound_path(*(Path(shape.vertices + centre, shape.codes) for centre in centres))
    colours = {"facecolor": style["markerfacecolor"], "edgecolor": style["markeredgecolor"]}
    return PathPatch(outlines, linewidth=style["markeredgewidth"], **colours)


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
