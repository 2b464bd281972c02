"""Two shares per system, joined by a line."""

from reportgen.charts.theme import INK, Canvas, inches, percent_axis, shortened
from reportgen.model.document import COLOURS, Gaps


def draw(canvas: Canvas, plot: Gaps) -> None:
    labels = [shortened(label, 0.42 * canvas.width) for label, *_ in plot.rows]
    keys = ({"marker": "o", "markerfacecolor": "white"}, {"marker": "D"})
    names = [shortened(name, 0.4 * canvas.width) for name in plot.names]
    bottom = canvas.legend(
        [(name, {"linestyle": "", "color": INK, "markersize": 5, **key}) for name, key in zip(names, keys, strict=True)]
    )
    axes = canvas.axes(max(map(inches, labels)) + 0.1, bottom + 0.25, 0.25, 0.02)
    for y, ((_, rest, own, differs), shown) in enumerate(zip(plot.rows, plot.shown, strict=True)):
        axes.plot(
            [rest, own], [y, y], color=COLOURS[plot.tone if differs else "passed"], linewidth=3.2 if differs else 1.6
        )
        axes.plot(rest, y, "o", color=INK, markerfacecolor="white", markersize=5.5, clip_on=False)
        axes.plot(own, y, "D", color=INK, markersize=5, clip_on=False)
        for value, text, is_right in ((rest, shown[0], rest > own), (own, shown[1], rest <= own)):
            place = {
                "xytext": (7 if is_right else -7, 0),
                "textcoords": "offset points",
                "ha": "left" if is_right else "right",
            }
            axes.annotate(text, (value, y), va="center", annotation_clip=False, **place)  # type: ignore[arg-type]
    # Marks, unlike bars, need no zero. The room at each end is for their figures.
    values = [value for row in plot.rows for value in row[1:3]]
    room = 0.16 * max(max(values) - min(values), 0.2 * max(map(abs, values))) or 1
    low, high = min(values) - room, max(values) + room
    axes.set(xlim=(low, high), ylim=(len(labels) - 0.4, -0.6))
    if plot.are_shares:
        low, high = max(0, low), min(high, max(1, *values))
        percent_axis(axes.xaxis, 6)
        axes.set_xticks([tick for tick in axes.get_xticks() if low <= tick <= high + 1e-9])
        axes.spines["bottom"].set_bounds(low, high)
    axes.set_yticks(range(len(labels)), labels)
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.spines["left"].set_visible(False)
