"""Scores over time, a panel per metric. A line never crosses a change of test set."""

import datetime as dt
from typing import Any

from reportgen.charts.theme import MUTED, SERIES, Canvas, value_axis
from reportgen.model.document import Trends

_MOST_BARS = 12


def draw(canvas: Canvas, plot: Trends) -> None:
    lines = plot.panels[0][1]
    marks = [mark for _, panel in plot.panels for series in panel for each in series.stretches for mark in each]
    days = sorted({mark.x for mark in marks}) or [dt.date.today().toordinal()]
    span, crowded = max(days[-1] - days[0], 1), len(days) > _MOST_BARS
    styles: list[dict[str, Any]] = [
        {"color": colour, "marker": marker, "markersize": 2 if crowded else 4, "linewidth": 1}
        for colour, marker in SERIES
    ]
    bottom = canvas.legend(
        [(series.label, style | {"markersize": 4}) for series, style in zip(lines, styles, strict=False)]
    )
    values = [value for mark in marks for value in (mark.low, mark.y, mark.high) if value is not None]
    step = canvas.width / len(plot.panels)
    for number, (title, panel) in enumerate(plot.panels):
        axes = canvas.axes(number * step + 0.45, bottom + 0.42, canvas.width - (number + 1) * step + 0.1, 0.26)
        axes.set_title(title, loc="left", size=9, weight=600)
        axes.set(
            xlim=(days[0] - 0.12 * span, days[-1] + 0.12 * span), ylim=value_axis(axes.yaxis, values, plot.is_share)
        )
        for order, (series, style) in enumerate(zip(panel, styles, strict=False)):
            # Side by side, so that the intervals of one date do not hide each other.
            shift = 0 if crowded else (order - (len(panel) - 1) / 2) * 0.022 * span
            for stretch in series.stretches:
                x, y = [mark.x + shift for mark in stretch], [mark.y for mark in stretch]
                low = [mark.y if mark.low is None else mark.low for mark in stretch]
                high = [mark.y if mark.high is None else mark.high for mark in stretch]
                axes.plot(x, y, **style)
                if crowded and len(stretch) > 2:
                    axes.fill_between(x, low, high, color=style["color"], alpha=0.13, linewidth=0)
                else:
                    axes.vlines(x, low, high, color=style["color"], linewidth=0.6)
        for day in plot.breaks:
            axes.axvline(day, color=MUTED, linewidth=0.8, linestyle="--")
        ticks = _ticks(days, max(2, int(step / 0.55)))
        axes.set_xticks(ticks, [dt.date.fromordinal(int(day)).strftime("%m-%d\n%Y") for day in ticks], size=7.5)


def _ticks(days: list[float], most: int) -> list[float]:
    """Dates of real runs, far enough apart for their labels. The latest is always one."""
    gap = (days[-1] - days[0]) / (most - 0.5)
    ticks = [days[-1]]
    for day in reversed(days[:-1]):
        if ticks[-1] - day >= gap:
            ticks.append(day)
    return ticks[::-1]
