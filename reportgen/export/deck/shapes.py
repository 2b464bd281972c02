"""Text boxes and rectangles, of which the large figures, the large bars and the next steps are made."""

from dataclasses import dataclass, replace
from typing import Any

from pptx.enum.dml import MSO_LINE
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from reportgen.export.deck.geometry import Box, height_of
from reportgen.export.deck.paint import Paint, text_tone
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Bracket, Figure, Figures, LargeBar, LargeBars, NextSteps, Stack, Whisker

_NAME_SHARE, _GUTTER, _STROKE = 0.19, 0.35, 0.025
_LEGEND, _BAR, _BRACKET, _BETWEEN_BARS = 0.4, 0.85, 0.55, 0.25  # heights in inches
_VALUE_SIZES = {1: 66, 2: 66, 3: 44, 4: 34}  # by the number of figures


@dataclass(frozen=True)
class Shapes:
    """Each block is drawn inside a box as tall as `height_of` gives."""

    shapes: Any
    paint: Paint
    scale: float = 1

    def label(self, box: Box, text: Text, size: float, tone: str = "ink", bold: bool = False) -> Any:
        frame = self.shapes.add_textbox(*box.in_emu).text_frame
        frame.word_wrap = True
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        self.paint.write(frame.paragraphs[0], text, size, tone, bold)
        return frame

    def rectangle(self, box: Box, tone: str) -> Any:
        shape = self.shapes.add_shape(MSO_SHAPE.RECTANGLE, *box.in_emu)
        self.paint.apply(shape.fill, tone)
        shape._element.remove(shape._element.xpath("p:style")[0])  # the theme's outline and shadow
        return shape

    def height_of(self, block: Figures | LargeBars | NextSteps, width: float) -> float:
        match block:
            case Figures(figures, caption):
                own = max(sum(self._figure_heights(each, len(figures), width)) for each in figures)
                return own + (_LEGEND * self.scale if caption else 0)
            case LargeBars(_, bars):
                return self.scale * (_LEGEND + sum(map(_bar_height, bars)))
            case NextSteps(_, steps, note):
                return sum(sum(self._step_heights(*each, width)) for each in steps) + _LEGEND * (1 + bool(note))

    def draw(self, block: Figures | LargeBars | NextSteps, box: Box) -> None:
        match block:
            case Figures():
                self._figures(block, box)
            case LargeBars():
                self._bars(block, box)
            case NextSteps():
                self._steps(block, box)

    def _figure_heights(self, figure: Figure, count: int, width: float) -> tuple[float, float, float]:
        """Of its value, its bar and the words below them."""
        own, scale = width / count - _GUTTER, self.scale
        words = height_of(figure.label, own, 19 * scale) + height_of(figure.detail, own, 15 * scale)
        return 0.1 + 1.3 * _VALUE_SIZES[count] * scale / 72, 0.7 * scale * bool(figure.bar), words

    def _figures(self, block: Figures, box: Box) -> None:
        count, scale = len(block.figures), self.scale
        if block.caption:
            self.label(replace(box, height=_LEGEND * scale), block.caption, 16 * scale, "muted")
            box = box.below(_LEGEND * scale)
        width = (box.width - _GUTTER * (count - 1)) / count
        for at, figure in enumerate(block.figures):
            value, bar, words = self._figure_heights(figure, count, box.width)
            own = Box(box.left + at * (width + _GUTTER), box.top, width, _STROKE)
            self.rectangle(own, "ink")
            before = as_text(figure.before and f"{figure.before} ")
            line = self.label(replace(own.below(0.1), height=value - 0.1), before, 20 * scale, "muted").paragraphs[0]
            self.paint.write(
                line, as_text(figure.value), scale * (22 if figure.in_words else _VALUE_SIZES[count]), "ink", True
            )
            self.paint.write(line, as_text(f" {figure.after}"), 20 * scale, "muted")
            if figure.bar:
                meter = replace(own.below(value), height=0.55 * scale)
                self.rectangle(meter, "faint")
                self.rectangle(replace(meter, width=width * figure.bar[0] / 100), figure.bar[1])
            frame = self.label(replace(own.below(value + bar), height=words), figure.label, 19 * scale)
            self.paint.write(frame.add_paragraph(), figure.detail, 15 * scale, "muted")

    def _bars(self, block: LargeBars, box: Box) -> None:
        scale = self.scale
        key = self.label(replace(box, height=_LEGEND * scale), block.legend, 16 * scale, "muted")
        key.paragraphs[0].alignment = PP_ALIGN.RIGHT
        indent = _NAME_SHARE * box.width if block.bars[0].name else 0
        top = box.top + _LEGEND * scale
        for bar in block.bars:
            track = Box(box.left + indent, top + scale * _BRACKET * bool(bar.above), box.width - indent, _BAR * scale)
            if bar.name:
                self._name(bar, replace(track, left=box.left, width=indent - 0.1))
            self._bar(bar, track)
            top += scale * _bar_height(bar)

    def _name(self, bar: LargeBar, box: Box) -> None:
        frame = self.label(box, bar.role, 13 * self.scale, "caught" if bar.is_chosen else "muted", bold=True)
        for line in bar.name.split(" · ", 1):  # the model, and then the prompt
            self.paint.write(frame.add_paragraph(), as_text(line), 16 * self.scale, "ink", bold=True)
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE

    def in_a_cell(self, picture: Stack | Whisker, cell: Box) -> None:
        def strip(height: float) -> Box:
            return replace(cell.below((cell.height - height) / 2), height=height)

        if isinstance(picture, Stack):
            self._stack(picture, strip(min(0.45, 0.65 * cell.height)), min(14 * self.scale, 2.7 * cell.width))
            return
        if picture.goal is not None:
            self.rectangle(replace(cell, left=cell.left + cell.width * picture.goal / 100, width=_STROKE), "ink")
        tone, dot = "caught" if picture.filled else "muted", 0.14
        self.rectangle(_part_of(strip(_STROKE), picture.low, picture.high - picture.low), tone)
        self.rectangle(
            replace(strip(dot), left=cell.left + (cell.width * picture.mark / 100) - dot / 2, width=dot), tone
        )

    def _stack(self, stack: Stack, track: Box, size: float) -> None:
        start = stack.indent
        for each in stack.before:
            box = self.shapes.add_textbox(*_part_of(track, 0, start).in_emu)
            self._centred(box, as_text(f"{each.count:,}"), size, each.tone)
        for each in (each for each in stack.segments if each.count):
            shape = self.rectangle(_part_of(track, start, each.percent), each.tone)
            shape.name = f"{each.name}: {each.count:,}"
            if each.is_labelled:
                self._centred(shape, as_text(f"{each.count:,}"), size, text_tone(each.tone))
            start += each.percent
        if stack.after:
            counts = spaced(*((Span("\u00a0■", each.tone), Span(f"\u00a0{each.count:,}")) for each in stack.after))
            self.label(_part_of(track, start, 100 - start), counts, 0.9 * size).vertical_anchor = MSO_ANCHOR.MIDDLE

    def _bar(self, bar: LargeBar, track: Box) -> None:
        size = min(20 * self.scale, 2.3 * track.width)
        self._stack(bar.stack, track, size)
        if bar.saved:
            outline = self.rectangle(_part_of(track, bar.saved.start, bar.saved.width), "background")
            self.paint.apply(outline.line.fill, "muted")
            outline.line.width, outline.line.dash_style = Pt(1), MSO_LINE.DASH
            self._centred(outline, bar.saved.text, size, "ink")
        if bar.above:
            self._bracket(bar.above, replace(track.below(-_BRACKET * self.scale), height=_BRACKET * self.scale), True)
        if bar.below:
            self._bracket(bar.below, replace(track.below(track.height), height=_BRACKET * self.scale), False)

    def _centred(self, shape: Any, text: Text, size: float, tone: str) -> None:
        frame = shape.text_frame
        frame.word_wrap, frame.vertical_anchor = False, MSO_ANCHOR.MIDDLE
        frame.margin_left = frame.margin_right = 0
        frame.paragraphs[0].alignment = PP_ALIGN.CENTER
        self.paint.write(frame.paragraphs[0], text, size, tone, bold=True)

    def _bracket(self, bracket: Bracket, row: Box, is_above: bool) -> None:
        tick, gap, span = 0.11 * self.scale, 0.05 * self.scale, _part_of(row, bracket.start, bracket.width)
        top = row.top + (row.height - tick - gap if is_above else gap)
        self.rectangle(Box(span.left, top if is_above else top + tick - _STROKE, span.width, _STROKE), "ink")
        for left in (span.left, span.left + span.width - _STROKE):
            self.rectangle(Box(left, top, _STROKE, tick), "ink")
        start = min(bracket.start, 25)
        words = replace(_part_of(row, start, 100 - start), height=row.height - tick - gap)
        self.label(words if is_above else words.below(tick + 2 * gap), bracket.text, 19 * self.scale)

    def _step_heights(self, what: Text, why: Text, width: float) -> tuple[float, float]:
        return height_of(what, width - 0.6, 25 * self.scale), height_of(
            why, width - 0.6, 20 * self.scale
        ) + 0.3 * self.scale

    def _steps(self, block: NextSteps, box: Box) -> None:
        self.label(replace(box, height=_LEGEND), block.heading, 16 * self.scale, "accent", True)
        box = box.below(_LEGEND)
        for number, (what, why) in enumerate(block.steps, 1):
            above, below = self._step_heights(what, why, box.width)
            self.label(replace(box, width=0.5, height=above), as_text(str(number)), 25 * self.scale, "accent", True)
            frame = self.label(Box(box.left + 0.6, box.top, box.width - 0.6, above + below), what, 25 * self.scale)
            self.paint.write(frame.add_paragraph(), why, 20 * self.scale, "muted")
            box = box.below(above + below)
        if block.note:
            self.label(replace(box, height=_LEGEND), block.note, 15 * self.scale, "muted")


def _bar_height(bar: LargeBar) -> float:
    return _BAR + _BETWEEN_BARS + _BRACKET * (bool(bar.above) + bool(bar.below))


def _part_of(box: Box, start: float, width: float) -> Box:
    """From a place and a width in percent."""
    return replace(box, left=box.left + box.width * start / 100, width=box.width * width / 100)
