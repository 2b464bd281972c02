"""PowerPoint's own charts, with their data, for every plot that it has a type for."""

import contextlib
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pptx.chart.data import CategoryChartData, XyChartData
from pptx.chart.xlsx import CategoryWorkbookWriter, XyWorkbookWriter
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE
from pptx.util import Pt
from xlsxwriter import Workbook

from reportgen.export.deck.geometry import Box
from reportgen.export.deck.paint import Paint, text_tone
from reportgen.language.text import as_text
from reportgen.model.document import Bars, Curves, Mark, Plot, RateLines, Trends

_MOST_DATES = 3
_SERIES_TONES = ("caught", "ink", "false_alarm", "missed", "unanswered", "passed")


class _TextStaysText:
    """python-pptx would write a name such as "=A1" into the chart's workbook as a formula."""

    @contextlib.contextmanager
    def _open_worksheet(self, file: io.BytesIO) -> Iterator[tuple[Any, Any]]:
        with Workbook(file, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
            yield book, book.add_worksheet()


class _CategoryWriter(_TextStaysText, CategoryWorkbookWriter):
    pass


class _XyWriter(_TextStaysText, XyWorkbookWriter):
    pass


class _Categories(CategoryChartData):
    @cached_property
    def _workbook_writer(self) -> _CategoryWriter:
        return _CategoryWriter(self)


class _Points(XyChartData):
    @cached_property
    def _workbook_writer(self) -> _XyWriter:
        return _XyWriter(self)


@dataclass(frozen=True)
class Charts:
    """Each method adds one to the slide, and returns its frame."""

    shapes: Any
    paint: Paint
    box: Box
    size: float

    def native(self, plot: Plot) -> Any:
        """None for a plot that only a picture can show."""
        match plot:
            case Bars(rows):
                tones = [tone for tone, _ in rows[0][1]]
                series = [
                    (dict(plot.legend).get(tone, tone), tone, [row[1][i][1] for row in rows])
                    for i, tone in enumerate(tones)
                ]
                return self._bars([label for label, _ in rows], series, bool(plot.legend))
            case RateLines():
                return self._rates(plot)
            case Curves():
                frame = self._lines(plot.lines, plot.x_axis, plot.y_axis, top=1)
                for each, tone in zip(frame.chart.series, _SERIES_TONES, strict=False):
                    self._stroke(each, tone, 2)
                frame.chart.category_axis.maximum_scale = 1
                frame.chart.category_axis.tick_labels.number_format = "0%"
                return frame
            case Trends():
                return self._trend(plot)
        return None

    def _add(self, kind: XL_CHART_TYPE, data: Any, legend: bool = True) -> Any:
        frame = self.shapes.add_chart(kind, *self.box.in_emu, data)
        chart = frame.chart
        for identifier in chart._chartSpace.xpath(".//c:axId | .//c:crossAx"):
            identifier.set("val", identifier.get("val").lstrip("-"))  # the schema wants them unsigned
        chart.font.size, chart.has_title, chart.has_legend = Pt(round(self.size)), False, legend
        self.paint.apply(chart.font.fill, "ink")
        if legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        for axis in (chart.category_axis, chart.value_axis):
            axis.has_major_gridlines = False
            self.paint.apply(axis.format.line.fill, "rule")
        return frame

    def _title(self, owner: Any, text: str) -> None:
        title = owner.chart_title if hasattr(owner, "chart_title") else owner.axis_title
        self.paint.write(title.text_frame.paragraphs[0], as_text(text), self.size, "muted")
        title.text_frame.paragraphs[0].runs[0].font.bold = False

    def _bars(self, labels: list[str], series: Sequence[tuple[str, str, Sequence[float]]], legend: bool) -> Any:
        data: Any = _Categories("#,##0")
        data.categories = labels
        for name, _, values in series:
            data.add_series(name, values)
        frame = self._add(XL_CHART_TYPE.BAR_STACKED, data, legend)
        chart = frame.chart
        chart.category_axis.reverse_order, chart.category_axis.major_tick_mark = True, XL_TICK_MARK.NONE
        chart.value_axis.visible, chart.value_axis.minimum_scale, chart.plots[0].gap_width = False, 0, 50
        for each, (_, tone, _) in zip(chart.series, series, strict=True):
            self.paint.apply(each.format.fill, tone)
            each.data_labels.show_value, each.data_labels.font.size = True, Pt(round(0.9 * self.size))
            self.paint.apply(each.data_labels.font.fill, text_tone(tone) or "ink")
        return frame

    def _lines(
        self, lines: Sequence[tuple[str, Sequence[float], Sequence[float]]], x_axis: str, y_axis: str, top: float | None
    ) -> Any:
        data: Any = _Points()
        for name, xs, ys in lines:
            series = data.add_series(name)
            for x, y in zip(xs, ys, strict=True):
                series.add_data_point(x, y)
        frame = self._add(XL_CHART_TYPE.XY_SCATTER_LINES_NO_MARKERS, data)
        across, up = frame.chart.category_axis, frame.chart.value_axis
        self._title(across, x_axis)
        self._title(up, y_axis)
        up.minimum_scale, up.maximum_scale, up.tick_labels.number_format = 0, top, "0%"
        return frame

    def _stroke(self, series: Any, tone: str, points: float) -> None:
        series.format.line.width, series.smooth = Pt(points), False
        self.paint.apply(series.format.line.fill, tone)

    def _rates(self, plot: RateLines) -> Any:
        lines: list[tuple[str, Sequence[float], Sequence[float]]] = [
            (line.label, plot.rates, line.heights) for line in plot.lines
        ]
        lines += [(label, [x, x], [0, 1]) for x, label in plot.ticks]
        frame = self._lines(lines, plot.x_axis, plot.y_axis, top=1)
        frame.chart.category_axis.tick_labels.number_format = "0%"
        frame.chart.category_axis.minimum_scale, frame.chart.category_axis.maximum_scale = 0, plot.rates[-1]
        *curves, real_use, on_test = frame.chart.series
        for series, tone in zip(curves, ("caught", "muted"), strict=False):
            self._stroke(series, tone, 3)
        for series, dashes in ((real_use, MSO_LINE.DASH), (on_test, MSO_LINE.ROUND_DOT)):
            self._stroke(series, "ink", 1)
            series.format.line.dash_style = dashes
        return frame

    def _trend(self, plot: Trends) -> Any:
        """A scatter chart, as a date has several systems. Its dates are the labels of points along the bottom."""
        last, lowest = len(plot.dates) - 1, min(0, *(mark.y for mark in plot.marks))
        ticks = sorted(range(last, -1, -math.ceil(len(plot.dates) / _MOST_DATES)))
        dates = [Mark(plot.dates[x], x, lowest) for x in ticks]
        lines = [_Line(list(plot.others), "passed", dot=7), _Line(dates, "muted", dot=2, place=XL_LABEL_POSITION.BELOW)]
        for line in plot.lines:
            for stretch in line.stretches:
                end = replace(stretch[-1], label=line.label if stretch is line.stretches[-1] else "")
                lines.append(_Line([*stretch[:-1], end], "caught" if line.is_last else "ink", width=2.5, dot=10))
        if plot.target:
            y, label = plot.target
            lines.append(_Line([Mark("", -0.1 * last, y), Mark(label, 1.15 * last, y)], "ink", width=1, is_dashed=True))

        # LibreOffice drops the first series if a later one is longer.
        lines = sorted((line for line in lines if line.marks), key=lambda line: -len(line.marks))
        series = [(plot.y_axis, [each.x for each in line.marks], [each.y for each in line.marks]) for line in lines]
        frame = self._lines(series, "", plot.y_axis, top=None)
        across, up = frame.chart.category_axis, frame.chart.value_axis
        frame.chart.has_legend, across.has_title = False, False
        across.minimum_scale, across.maximum_scale = -0.1 * last, 1.35 * last
        across.tick_label_position, across.major_tick_mark = XL_TICK_LABEL_POSITION.NONE, XL_TICK_MARK.NONE
        up.minimum_scale, up.tick_label_position = lowest, XL_TICK_LABEL_POSITION.LOW
        up.tick_labels.number_format, up.major_tick_mark = "0%" if plot.is_share else "0.00", XL_TICK_MARK.NONE
        up.format.line.fill.background()
        for drawn, wanted in zip(frame.chart.series, lines, strict=True):
            self._draw_line(drawn, wanted)
        return frame

    def _draw_line(self, series: Any, line: "_Line") -> None:
        if line.width:
            self._stroke(series, line.tone, line.width)
            series.format.line.dash_style = MSO_LINE.DASH if line.is_dashed else MSO_LINE.SOLID
        else:
            series.format.line.fill.background()
        if line.dot:
            series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, line.dot
            self.paint.apply(series.marker.format.fill, line.tone)
            self.paint.apply(series.marker.format.line.fill, line.tone)
        for number, mark in enumerate(line.marks):
            if mark.label:
                label = series.points[number].data_label
                self.paint.write(label.text_frame.paragraphs[0], as_text(mark.label), self.size, line.tone)
                label.text_frame.word_wrap, label.position = False, line.place


@dataclass(frozen=True)
class _Line:
    """One series of a scatter chart: joined if it has a `width`, and marked if it has a `dot`."""

    marks: list[Mark]
    tone: str
    width: float = 0
    dot: int = 0
    is_dashed: bool = False
    place: XL_LABEL_POSITION = XL_LABEL_POSITION.RIGHT
