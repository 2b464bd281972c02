"""A confusion matrix as a picture: the four outcomes, or any number of classes."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from reportgen.charts.theme import INK, Canvas, inches, shortened
from reportgen.language.text import plain_text
from reportgen.model.document import COLOURS, DARK_TONES, Heatmap

_MOST_WITH_COUNTS = 24


def draw(canvas: Canvas, plot: Heatmap) -> None:
    rows = len(plot.cells or plot.counts)
    size = min(8.5, 0.86 * 72 * (canvas.height - 0.7) / rows)
    labels = [shortened(name, 0.42 * canvas.width, size) for name in plot.rows]
    left = max(inches(name, size) for name in labels)
    axes = canvas.axes(left + 0.32, 0.02, 0.02, 0.6)
    if plot.cells:
        _outcomes(axes, plot)
    else:
        _classes(axes, plot, size)
    pitch = (canvas.width - left - 0.34) / max(1, len(plot.columns))
    # Where numbers would touch, every fifth is enough to find a column.
    shown = [i for i in range(len(plot.columns)) if pitch > 0.15 or i % 5 == 4 or i == 0]
    per_line = max(4, int(pitch * 72 / size / (0.6 if "".join(plot.columns).isascii() else 0.95)))
    names = [textwrap.fill(plot.columns[i], per_line, max_lines=2, placeholder="…") for i in shown]
    axes.set_xticks(shown, names, size=size)
    axes.set_yticks(range(len(plot.rows)), labels, size=size)
    axes.tick_params(length=0, labelcolor=INK, top=True, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(not plot.cells)
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis)
    axes.xaxis.set_label_position("top")


def _outcomes(axes: Axes, plot: Heatmap) -> None:
    axes.set(xlim=(-0.5, len(plot.columns) - 0.5), ylim=(len(plot.cells) - 0.5, -0.5))
    for y, row in enumerate(plot.cells):
        for x, cell in enumerate(row):
            axes.add_patch(
                Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=COLOURS[cell.tone], edgecolor="white", linewidth=3)
            )
            colour = "white" if cell.tone in DARK_TONES else INK
            axes.text(x, y - 0.14, plain_text(cell.text), ha="center", va="center", color=colour, size=15, weight=600)
            axes.text(x, y + 0.2, "\n".join(cell.below), ha="center", va="center", color=colour, size=8)


def _classes(axes: Axes, plot: Heatmap, size: float) -> None:
    counts = np.array(plot.counts)
    # The root lifts small shares: a few confusions in a large class must still show.
    strength = np.sqrt(counts / np.maximum(1, counts.sum(axis=1, keepdims=True)))
    strength = np.where(counts > 0, np.maximum(strength, 0.15), 0)
    on_diagonal = np.eye(len(counts), counts.shape[1], dtype=bool)[..., None]
    colours = np.where(on_diagonal, to_rgb(COLOURS["caught"]), to_rgb(COLOURS["missed"]))
    axes.imshow(1 - strength[..., None] * (1 - colours), aspect="auto", interpolation="none")
    if len(counts) > _MOST_WITH_COUNTS:
        for line in np.arange(4.5, len(counts) - 1, 5):
            axes.axhline(line, color=COLOURS["rule"], linewidth=0.4)
            axes.axvline(line, color=COLOURS["rule"], linewidth=0.4)
        return
    size = min(size, 400 / counts.shape[1] / len(str(counts.max())))
    for y, x in np.argwhere(counts):
        axes.text(
            x, y, str(counts[y, x]), ha="center", va="center", size=size, color="white" if strength[y, x] > 0.7 else INK
        )
