"""Whether page 1 is short enough to be read in thirty seconds, and to be set at full size."""

import math
from collections.abc import Iterator, Sequence

from reportgen.language.text import Span, Text, plain_text
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Chart,
    Columns,
    Heading,
    Paragraph,
    Scorecard,
    Table,
    parts_of,
    width_in_ems,
)

# Korean says the same in fewer words. Both leave room for the byline and a page number's label.
_MOST_WORDS = {"en": 222, "ko": 182}
_LINES_ON_A_PAGE = {"a4": 51.5, "letter": 48}  # below the title, allowing for estimates that run a little high
_EMS_IN_A_LINE, _LINES_IN_AN_INCH = 58, 5.2


def fits_page_one(blocks: Sequence[Block], around: Sequence[Text], lang: str, paper: str) -> bool:
    """`around` is the page's other text. The height is an estimate, and a page that still runs over is shrunk."""
    words = sum(any(map(str.isalpha, word)) for text in _texts((*blocks, *around)) for word in text.split())
    return words <= _MOST_WORDS[lang] and sum(map(_lines, blocks)) + _wrapped(around[-1]) <= _LINES_ON_A_PAGE[paper]


def _texts(parts: tuple[object, ...]) -> Iterator[str]:
    for part in parts_of(parts):
        if isinstance(part, tuple) and part and isinstance(part[0], Span):
            yield plain_text(part)
        elif isinstance(part, Chart):
            yield from (each for each in parts_of(part.plot) if isinstance(each, str))


def _wrapped(text: Text, share: float = 1) -> int:
    return math.ceil(width_in_ems(plain_text(text)) / (share * _EMS_IN_A_LINE))


def _lines(block: Block) -> float:
    match block:
        case Paragraph(text, style):
            return 0.4 + (0.9 * _wrapped(text, 1.13) if style == "note" else _wrapped(text, 0.95))
        case Heading(text):
            return 1.1 + _wrapped(text, 0.9)
        case Bullets(items):
            return sum(0.25 + _wrapped(each, 0.95) for each in items)
        case Callout(headline, text, blocks=inside):
            return 2.4 + 1.25 * _wrapped(headline, 0.68) + _wrapped(text, 0.92) + sum(map(_lines, inside))
        case Scorecard(columns=columns, rows=rows):
            name_lines = max(_wrapped(each.name, 0.66 / len(columns)) for each in columns)
            return 1.3 + name_lines + (2.5 if len(columns) < 3 else 2.9) * len(rows)
        case Table(header=header, rows=rows):
            return 0.6 + 1.65 * (len(rows) + bool(header))
        case Chart(size=(_, height)):
            return 0.6 + _LINES_IN_AN_INCH * height
        case Columns(columns):
            return max(sum(map(_lines, column)) for column in columns)
    raise TypeError(f"page 1 cannot hold {type(block).__name__}")
