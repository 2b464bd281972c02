"""A chart block as the bytes of a picture."""

import io
import math
import warnings
from collections.abc import Callable
from typing import Any, Literal

import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure

from reportgen.charts import bars, curves, dots, heatmap, ranges, scatter, trends
from reportgen.charts.fonts import fonts
from reportgen.charts.theme import STYLE, Canvas, inches
from reportgen.model import document

# "svg" keeps real text, for the PDF. "outlines" is an SVG that needs no font.
Form = Literal["svg", "outlines", "png"]

_DRAWERS: dict[type, Callable[[Canvas, Any], None]] = {
    document.Bars: bars.draw,
    document.Curves: curves.draw,
    document.Dots: dots.draw,
    document.Heatmap: heatmap.draw,
    document.Ranges: ranges.draw,
    document.Scatter: scatter.draw,
    document.Trends: trends.draw,
}
_TITLE_SIZE, _KEY_LINE = 11, 0.17


def render(chart: document.Chart, *forms: Form, caption: str | None = None, dpi: int = 220) -> list[bytes]:
    """With a caption, the picture stands alone: it gets margins, its title, the caption and a key to its numbers."""
    known = font_manager.fontManager.ttflist
    ours = (font_manager.FontEntry(str(f.path), name=f.family, weight=f.weight, size="scalable") for f in fonts())
    known[:0] = [entry for entry in ours if entry not in known]  # first, so that no system copy is preferred
    width, height = chart.size
    margin, head = (0.0, 0.0) if caption is None else (0.2, 0.5)
    key = scatter.key(chart.plot) if caption is not None and isinstance(chart.plot, document.Scatter) else []
    rows, key_width = int(height / _KEY_LINE), 0.25 + max(map(inches, key), default=0)
    beside = key_width * math.ceil(len(key) / rows)
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, by the PDF's own check
        canvas = Canvas(Figure((width + beside + 2 * margin, height + head + 2 * margin)), width, height, margin)
        _DRAWERS[type(chart.plot)](canvas, chart.plot)
        for number, line in enumerate(key):
            column, row = divmod(number, rows)
            canvas.figure.text(*canvas.place(width + 0.15 + column * key_width, height - (row + 1) * _KEY_LINE), line)
        if caption is not None:
            for text, size, y, colour in ((chart.title, _TITLE_SIZE, 0.36, "ink"), (caption, 8, 0.17, "muted")):
                fitted = size * min(1, width / (inches(text, size) or 1))
                weight = 600 if colour == "ink" else 400
                canvas.figure.text(
                    *canvas.place(0, height + y), text, size=fitted, weight=weight, color=document.COLOURS[colour]
                )
        return [_saved(canvas.figure, form, dpi) for form in forms]


def _saved(figure: Figure, form: Form, dpi: int) -> bytes:
    buffer = io.BytesIO()
    if form == "png":
        figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    else:
        with matplotlib.rc_context({"svg.fonttype": "none" if form == "svg" else "path"}):
            figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return buffer.getvalue()
