"""The team's logo."""

import io
from pathlib import Path

from PIL import Image

from reportgen.errors import refusal


def read_logo(path: Path) -> bytes:
    """As a PNG of a modest size, whatever it was saved as."""
    buffer = io.BytesIO()
    try:
        with Image.open(path, formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.thumbnail((900, 300))
            image.convert("RGBA").save(buffer, "PNG")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise refusal("look.bad_logo", path=path) from None
    return buffer.getvalue()
