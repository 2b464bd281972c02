"""Names beside the things that they name, clear of each other."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reportgen.charts.theme import MUTED, inches

_SIZE = 8
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0}  # keeps a faint line from running through a name
_DIRECTIONS = (225, 45, 270, 90, 0, 180, 315, 135)
_DISTANCES = (5, 13, 21, 30, 44)


class Labels:
    """Works in points, so the axes' limits must be set first."""

    def __init__(self, axes: Axes, always_with_lines: bool = False) -> None:
        self._distances = _DISTANCES[always_with_lines:]
        self._axes, self._scale = axes, 72 / axes.figure.dpi
        self._taken = np.empty((0, 4))  # centre, and half of the width and height

    def avoid_marks(self, xs: Any, ys: Any, radius: float = 3.5) -> None:
        points = self._axes.transData.transform(np.column_stack([xs, ys])) * self._scale
        self._taken = np.vstack([self._taken, np.column_stack([points, np.full((len(points), 2), radius)])])

    def avoid_line(self, xs: Any, ys: Any) -> None:
        along = np.linspace(0, len(xs) - 1, 200)
        self.avoid_marks(np.interp(along, range(len(xs)), xs), np.interp(along, range(len(ys)), ys), radius=0.8)

    def place(self, text: str, x: float, y: float, colour: str, first_way: int = 225) -> None:
        """At the nearest free place, trying the direction `first_way`, in degrees, first.

        One that finds none is left out rather than printed over another.
        """
        point = self._axes.transData.transform((x, y)) * self._scale
        lines = text.split("\n")
        half = np.array([36 * max(inches(line, _SIZE) for line in lines), 0.62 * _SIZE * len(lines)])
        corners = np.reshape(self._axes.bbox.extents, (2, 2)) * self._scale
        for distance in self._distances:
            for angle in np.radians([first_way, *_DIRECTIONS]):
                way = np.array([math.cos(angle), math.sin(angle)])
                offset = distance * way + np.sign(way.round(6)) * half
                centre = point + offset
                inside = (centre - half >= corners[0]).all() and (centre + half <= corners[1] + 4).all()
                if inside and not (np.abs(self._taken[:, :2] - centre) < self._taken[:, 2:] + half).all(axis=1).any():
                    line = {"arrowstyle": "-", "color": MUTED, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 3}
                    where = {"xytext": tuple(offset), "textcoords": "offset points", "ha": "center", "va": "center"}
                    arrow = line if distance > _DISTANCES[0] else None
                    look = {"size": _SIZE, "color": colour, "bbox": _BACKING}
                    self._axes.annotate(text, (x, y), arrowprops=arrow, **look, **where)  # type: ignore[arg-type]
                    self._taken = np.vstack([self._taken, [*centre, *half]])
                    return
