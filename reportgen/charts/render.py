"""A chart block as the bytes of a picture."""

import io
import warnings
from collections.abc import Callable
from typing import Any, Literal

import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure

from reportgen.charts import bars, dots, gaps, heatmap, lines, scatter, trends
from reportgen.charts.fonts import FAMILIES, fonts, static_file
from reportgen.charts.theme import STYLE, Canvas, inches
from reportgen.model import document

# "svg" keeps real text, for the PDF. "outlines" is an SVG that needs no font.
Form = Literal["svg", "outlines", "png"]

_DRAWERS: dict[type, Callable[[Canvas, Any], None]] = {
    document.Bars: bars.draw_bars,
    document.Curves: lines.draw_curves,
    document.Dots: dots.draw,
    document.Heatmap: heatmap.draw,
    document.Gaps: gaps.draw,
    document.RateLines: lines.draw_rate_lines,
    document.Scatter: scatter.draw,
    document.Spreads: bars.draw_spreads,
    document.Trends: trends.draw,
}
_TITLE_SIZE = 11
_QUICK_PNG = {"compress_level": 2}  # a seventh larger, in little over half the time


def render(chart: document.Chart, *forms: Form, caption: str | None = None, dpi: int = 220) -> list[bytes]:
    """With a caption, the picture stands alone: it gets margins, its title and the caption."""
    known = font_manager.fontManager.ttflist
    ours = (
        font_manager.FontEntry(str(static_file(f)), name=f.family, weight=f.weight, size="scalable") for f in fonts()
    )
    known[:0] = [entry for entry in ours if entry not in known]  # first, so that no system copy is preferred
    width, height = chart.size
    margin, head = (0.0, 0.0) if caption is None else (0.2, 0.5)
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, by the PDF's own check
        canvas = Canvas(Figure((width + 2 * margin, height + head + 2 * margin)), width, height, margin)
        _DRAWERS[type(chart.plot)](canvas, chart.plot)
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
        figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None}, pil_kwargs=_QUICK_PNG)
        return buffer.getvalue()
    with matplotlib.rc_context({"svg.fonttype": "none" if form == "svg" else "path"}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    # WeasyPrint misreads a family that follows a space, and would take one of the machine's fonts in its place.
    families = [repr(name).encode() for name in FAMILIES]
    return buffer.getvalue().replace(b", ".join(families), b",".join(families))
