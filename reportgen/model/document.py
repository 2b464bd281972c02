"""The frozen types that `compose` hands on. Every format is laid out from one `Document`."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

from reportgen.language.text import Text, plain_text

# One colour per outcome, the same on every page, chart and slide.
COLOURS = {
    "caught": "#0b6fa4",
    "missed": "#c4432b",
    "false_alarm": "#e69f00",
    "passed": "#cfd6dd",
    "unanswered": "#5d6b78",
    "ink": "#17212b",
    "muted": "#52606d",
    "rule": "#d9dfe5",
    "faint": "#f0f3f5",
}
_FEW_COLUMNS, _ROOM_EMS, _DEEP = 7, 15, 0.85
DARK_TONES = ("caught", "missed", "unanswered", "best", "ink", "muted")


@dataclass(frozen=True)
class Paragraph:
    text: Text
    style: Literal["body", "note", "formula", "big", "label"] = "body"


@dataclass(frozen=True)
class Heading:
    text: Text
    view: str = ""  # the address of its items in items.html


@dataclass(frozen=True)
class Headline:
    """The answer in large type, and the line below it."""

    text: Text
    line: Text
    kicker: str = ""  # says so where it is a gate's outcome, or the author's own words
    is_alarm: bool = False


@dataclass(frozen=True)
class Figure:
    """One large number. What it is set against stands before or after it, in smaller type."""

    label: Text
    value: str
    detail: Text = ()
    before: str = ""  # such as "566 →"
    after: str = ""  # such as "vs 72%"
    bar: tuple[float, str] | None = None  # how many percent of it are filled, and in which tone

    @property
    def in_words(self) -> bool:
        """An undefined value is given as its reason, in smaller type."""
        return not any(character.isdigit() for character in self.value)


@dataclass(frozen=True)
class Figures:
    figures: tuple[Figure, ...]
    caption: Text = ()  # whose they are
    is_even: bool = False  # neither system is preferred, so neither has the larger type


@dataclass(frozen=True)
class NextSteps:
    heading: Text
    steps: tuple[tuple[Text, Text], ...]  # what to do, and why
    note: Text = ()


@dataclass(frozen=True)
class Bullets:
    items: tuple[Text, ...]


@dataclass(frozen=True)
class Segment:
    tone: str
    name: str
    count: int
    percent: float  # of the cell's width
    is_labelled: bool  # it has room for its count, which otherwise stands beside the bar


@dataclass(frozen=True)
class Stack:
    """A stacked bar in a cell."""

    segments: tuple[Segment, ...]
    indent: float = 0  # room before the bar, in percent, for the count of a first segment that is too narrow

    @property
    def before(self) -> list[Segment]:
        return [each for each in self.segments[: bool(self.indent)] if each.count and not each.is_labelled]

    @property
    def after(self) -> list[Segment]:
        return [each for each in self.segments[bool(self.indent) :] if each.count and not each.is_labelled]

    @property
    def end(self) -> float:
        return self.indent + sum(each.percent for each in self.segments)


@dataclass(frozen=True)
class Bracket:
    """Spans a part of a bar. Places are in percent of the width."""

    start: float
    width: float
    text: Text


@dataclass(frozen=True)
class LargeBar:
    role: Text  # such as "In use"
    name: str
    stack: Stack
    is_chosen: bool = False
    above: Bracket | None = None
    below: Bracket | None = None
    saved: Bracket | None = None  # the outline of what a longer bar has more


@dataclass(frozen=True)
class LargeBars:
    """A system or two as stacked bars on one scale."""

    legend: Text
    bars: tuple[LargeBar, ...]


@dataclass(frozen=True)
class Whisker:
    """A mark on a line in a cell. Places are in percent of the cell's width."""

    mark: float
    low: float
    high: float
    filled: bool = True
    origin: float | None = None  # where it was before
    goal: float | None = None  # where a target lies


@dataclass(frozen=True)
class Cell:
    text: Text
    numeric: bool = False
    tone: str = ""  # an outcome; or best, tied, rest, dim or confused. An `on_screen` cell is only in report.html.
    below: tuple[str, ...] = ()
    picture: Stack | Whisker | None = None
    depth: float | None = None  # how strong an outcome's colour is, up to 1
    view: str = ""  # the address of its items in items.html

    @property
    def is_pale(self) -> bool:
        return self.depth is not None and self.depth < _DEEP


@dataclass(frozen=True)
class Table:
    """In any style but `plain`, the first cell of a row is its header."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    style: Literal["plain", "grid", "matrix", "small_matrix", "terms", "lines"] = "plain"
    marked: tuple[int, ...] = ()

    @property
    def is_crowded(self) -> bool:
        """Its names would wrap unless the columns of figures give up all the room that they can."""
        widths = [
            max(width_in_ems(plain_text(cell.text)) for cell in column) for column in zip(*self.rows, strict=True)
        ]
        return len(widths) > _FEW_COLUMNS and max(widths) + len(widths) > _ROOM_EMS


@dataclass(frozen=True)
class Aligned:
    """Lines of words, one above the other. Each column has a word per label, and a tone."""

    caption: Text
    labels: tuple[str, ...]
    columns: tuple[tuple[tuple[str, ...], str], ...]


@dataclass(frozen=True)
class Dots:
    runs: tuple[tuple[str, int, str], ...]  # tone, how many, legend


@dataclass(frozen=True)
class Bars:
    rows: tuple[tuple[str, tuple[tuple[str, float], ...]], ...]  # label, then a tone and a length per segment
    legend: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Spreads:
    """Histograms on one scale."""

    edges: tuple[float, ...]
    rows: tuple[tuple[str, tuple[float, ...], float], ...]  # label, the share in each bin, and the mean
    x_axis: str


@dataclass(frozen=True)
class Mark:
    label: str
    x: float
    y: float = 0
    low: float | None = None
    high: float | None = None
    filled: bool = True
    shape: int = 0  # an index into a scatter's `shapes`
    role: str = ""  # such as "Recommended", for which it is ringed


@dataclass(frozen=True)
class Gaps:
    """Two shares in each row, joined by a line that takes the tone where they differ beyond chance."""

    rows: tuple[tuple[str, float, float, bool], ...]  # label, the rest's share, its own, and whether they differ
    names: tuple[str, str]  # of the rest, and of its own
    shown: tuple[tuple[str, ...], ...]  # each row's two shares
    tone: str
    are_shares: bool = True  # or else means, on any scale


@dataclass(frozen=True)
class Scatter:
    """Shares on both axes. The marks of one family are joined, and its first carries the label."""

    families: tuple[tuple[Mark, ...], ...]
    shapes: tuple[str, ...]  # what each shape of mark stands for; empty where all are alike
    x_axis: str
    y_axis: str
    level: tuple[float, str]
    corner: tuple[float, float, str] | None = None  # the targets on both axes
    arrows: tuple[tuple[Mark, Mark], ...] = ()  # from what was known to what is new; the first is the headline's
    fills: tuple[str, ...] = ()  # what an empty mark and a filled one stand for


@dataclass(frozen=True)
class RateLine:
    label: str
    heights: tuple[float, ...]
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class RateLines:
    """A share against the base rate. The two ticks are that of real use and that of the test."""

    rates: tuple[float, ...]
    lines: tuple[RateLine, ...]
    ticks: tuple[tuple[float, str], tuple[float, str]]
    x_axis: str
    y_axis: str


@dataclass(frozen=True)
class Curves:
    lines: tuple[tuple[str, tuple[float, ...], tuple[float, ...]], ...]
    x_axis: str
    y_axis: str
    level: tuple[float, str]


@dataclass(frozen=True)
class TrendLine:
    label: str  # beside its last mark
    stretches: tuple[tuple[Mark, ...], ...]  # one for each test set
    is_last: bool  # it is where the trend leads: the recommended system, or else the only line


@dataclass(frozen=True)
class Trends:
    """A mark's x is the number of its date."""

    dates: tuple[str, ...]
    lines: tuple[TrendLine, ...]
    others: tuple[Mark, ...]
    target: tuple[float, str] | None
    breaks: tuple[float, ...]
    y_axis: str
    is_share: bool

    @property
    def marks(self) -> list[Mark]:
        return [*self.others, *(mark for line in self.lines for stretch in line.stretches for mark in stretch)]


@dataclass(frozen=True)
class Heatmap:
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    x_axis: str
    y_axis: str
    cells: tuple[tuple[Cell, ...], ...] = ()  # given for the four outcomes, which have their own colours and names


Plot = Dots | Bars | Spreads | Gaps | Scatter | Curves | RateLines | Trends | Heatmap


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    alt: str
    plot: Plot
    size: tuple[float, float]  # inches, on a page whose text is 6.8 wide
    on_screen: Table | None = None  # in report.html it takes the picture's place, so that its cells can be links


@dataclass(frozen=True)
class Columns:
    columns: tuple[tuple["Block", ...], ...]


@dataclass(frozen=True)
class Together:
    """Blocks that a page break must not part."""

    blocks: tuple["Block", ...]


Block = (
    Paragraph
    | Heading
    | Headline
    | Figures
    | NextSteps
    | Bullets
    | Table
    | LargeBars
    | Aligned
    | Chart
    | Columns
    | Together
)


@dataclass(frozen=True)
class Folded:
    """What the reader of summary.md opens with a click."""

    title: Text
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Section:
    key: str
    kicker: str
    title: Text
    blocks: tuple[Block, ...]
    lead: Text = ()  # what was tested, for the band of page 1


@dataclass(frozen=True)
class Slide:
    kicker: str
    title: Text
    columns: tuple[tuple[Block, ...], ...]
    notes: tuple[Text, ...]
    takeaway: Text = ()  # the one line along the bottom
    opening: bool = False
    essential: bool = False  # of a lesson, it stays in the short one
    footing: tuple[Block, ...] = ()  # across the whole width, below the columns

    @property
    def is_even(self) -> bool:
        """Two columns are a picture and its words, and the picture is wider, unless both are charts."""
        return len(self.columns) != 2 or all(isinstance(column[0], Chart) for column in self.columns)


@dataclass(frozen=True)
class Document:
    lang: str
    title: str
    byline: str
    author: str
    date: dt.date
    footer: str
    contents_label: str
    logo_label: str
    items_label: str  # of a link to items.html; empty where that file is not written
    sections: tuple[Section, ...]
    slides: tuple[Slide, ...]
    digest: tuple[Block | Folded, ...]  # for summary.md; the first is its heading
    charts: tuple[Chart, ...]  # for charts/ alone: each system's matrix, and what the pages draw as text
    review_key: Table | None  # the name of each column of review.xlsx, and what it means


def parts_of(node: object) -> Iterator[object]:
    """Everything in a document or a part of one, in reading order."""
    yield node
    if isinstance(node, tuple):
        for child in node:
            yield from parts_of(child)
    elif is_dataclass(node):
        for child in vars(node).values():
            yield from parts_of(child)


def with_text(node: Any, change: Callable[[str], str]) -> Any:
    """A copy with every string changed."""
    if isinstance(node, str):
        return change(node)
    if isinstance(node, tuple):
        return tuple(with_text(child, change) for child in node)
    if is_dataclass(node) and not isinstance(node, type):
        return type(node)(**{name: with_text(child, change) for name, child in vars(node).items()})
    return node


def width_in_ems(text: str) -> float:
    """A generous estimate, for laying out what has no layout engine."""

    def width(character: str) -> float:
        if character in "MWmw@%" or (character >= "\u1100" and not "\u2000" <= character <= "\u206f"):
            return 1
        return 0.72 if character.isupper() else 0.56

    return sum(map(width, text))
