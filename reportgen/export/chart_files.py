"""charts/: every chart and every system's matrix, titled so that it stands alone."""

import hashlib
import re
from collections.abc import Iterator

from reportgen.charts.render import render
from reportgen.model.document import Chart, Document, parts_of


def write_pictures(document: Document) -> Iterator[tuple[str, bytes]]:
    charts: dict[str, Chart] = {}
    for part in parts_of((document.charts, document.sections, document.slides)):
        if isinstance(part, Chart):
            charts.setdefault(part.name, part)
    caption = " · ".join(filter(None, (document.title, document.date.isoformat(), document.footer)))
    for name, chart in charts.items():
        png, svg = render(chart, "png", "outlines", caption=caption)
        yield f"charts/{file_stem(name)}.png", png
        yield f"charts/{file_stem(name)}.svg", svg


def file_stem(name: str) -> str:
    """The same for the same system in every run. The hash keeps apart names that differ only in what is dropped."""
    safe = re.sub(r"[^a-z0-9가-힣]+", "-", name.lower()).strip("-")[:60]
    return safe if safe == name else f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
