"""Systems as named points, with the prompts of one model joined."""

from reportgen.charts.annotations import Labels
from reportgen.charts.theme import BLUE, INK, MUTED, SERIES, Canvas, draw_level, percent_axis, shortened, value_axis
from reportgen.model.document import Scatter


def draw(canvas: Canvas, plot: Scatter) -> None:
    marks = [mark for family in plot.families for mark in family]
    keys = [
        (shortened(name, 2.8), {"linestyle": "", "marker": marker, "color": MUTED, "markersize": 5})
        for name, (_, marker) in zip(plot.shapes, SERIES, strict=False)
    ]
    for name, fill in zip(plot.fills, ("white", BLUE), strict=False):
        keys.append((name, {"linestyle": "", "marker": "o", "color": BLUE, "markerfacecolor": fill, "markersize": 5}))
    axes = canvas.axes(0.62, 0.45 + (canvas.legend(keys) if keys else 0), 0.22)
    heights = [plot.level[0], *(1.1 * mark.y for mark in marks if mark.y < 0.9), *(mark.y for mark in marks)]
    heights += [min(1, 1.3 * plot.corner[1])] if plot.corner else []
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis, xlim=(0, 1), ylim=value_axis(axes.yaxis, heights, is_share=True))
    percent_axis(axes.xaxis)
    draw_level(axes, *plot.level)
    labels, colours = (
        Labels(axes, always_with_lines=True),
        [colour for colour, _ in SERIES] if plot.shapes else [BLUE] * len(plot.families),
    )
    labels.avoid_line([0, 1], [plot.level[0]] * 2)
    labels.avoid_marks([mark.x for mark in marks], [mark.y for mark in marks])
    if plot.corner:
        x, y, name = plot.corner
        top = axes.get_ylim()[1]
        axes.fill_between([x, 1], y, top, color=BLUE, alpha=0.12, linewidth=0)
        axes.annotate(name, (1, top), (-4, -4), textcoords="offset points", ha="right", va="top", color=BLUE)
        labels.avoid_line([x, 1], [y, y])
    for at, (start, end) in enumerate(plot.arrows):
        look = {"arrowstyle": "-|>", "color": "#aab4be" if at else INK, "linewidth": 0.9, "shrinkA": 3, "shrinkB": 3}
        axes.annotate("", (end.x, end.y), (start.x, start.y), arrowprops=look, zorder=2)
        labels.avoid_line([start.x, end.x], [start.y, end.y])
    for family, colour in zip(plot.families, colours, strict=False):
        if len(family) > 1:
            xs, ys = zip(*sorted((mark.x, mark.y) for mark in family), strict=True)
            axes.plot(xs, ys, color=colour, linewidth=0.8)
            labels.avoid_line(xs, ys)
        for mark in family:
            style = {"color": colour, "markerfacecolor": colour if mark.filled else "white", "markersize": 5}
            axes.plot(mark.x, mark.y, SERIES[mark.shape][1], clip_on=False, zorder=3, **style)  # type: ignore[arg-type]
    for mark in (each for each in marks if each.role):
        axes.plot(mark.x, mark.y, "o", markersize=11, markerfacecolor="none", color=INK, clip_on=False)
        labels.avoid_marks([mark.x], [mark.y], radius=5)
        labels.place(
            mark.role if plot.shapes else f"{mark.role}\n{shortened(mark.label, 2.4)}",
            mark.x,
            mark.y,
            INK,
            270 if plot.corner else 45,
        )
    for family, colour in zip(plot.families, colours, strict=False):
        if family[0].label and (plot.shapes or not family[0].role):
            labels.place(shortened(family[0].label, 2.4), family[0].x, family[0].y, colour if plot.shapes else INK)
