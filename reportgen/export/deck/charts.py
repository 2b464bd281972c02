"""PowerPoint's own charts, with their data, for every plot that it has a type for."""

import contextlib
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt
from xlsxwriter import Workbook

from reportgen.errors import clip
from reportgen.export.deck.geometry import Box
from reportgen.export.deck.paint import Paint, text_tone
from reportgen.model.document import Bars, CostLines, Curves, Gaps, Plot, Stack, Table, Trends, as_text, plain_text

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
                return self._bars(
                    [label for label, _ in rows], series, XL_CHART_TYPE.BAR_STACKED, "#,##0", bool(plot.legend)
                )
            case Gaps(rows, names):
                series = [
                    (names[0], "rule", [row[1] for row in rows]),
                    (names[1], plot.tone, [row[2] for row in rows]),
                ]
                frame = self._bars([label for label, *_ in rows], series, XL_CHART_TYPE.BAR_CLUSTERED, "0.0%")
                for x, (*_, differs) in enumerate(rows):
                    if not differs:
                        self.paint.apply(frame.chart.series[1].points[x].format.fill, "muted")
                return frame
            case CostLines():
                return self._costs(plot)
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

    def of_stacks(self, table: Table) -> Any:
        """A table whose last column is bars."""
        stacks = [row[-1].picture for row in table.rows if isinstance(row[-1].picture, Stack)]
        labels = ["\n".join(plain_text(each.text) for each in row[:-1]) for row in table.rows]
        series = [
            (each.name, each.tone, [stack.segments[i].count for stack in stacks])
            for i, each in enumerate(stacks[0].segments)
        ]
        frame = self._bars(labels, series, XL_CHART_TYPE.BAR_STACKED, "#,##0")
        self._title(frame.chart, " → ".join(plain_text(each.text) for each in table.header[:-1]))
        for x, stack in enumerate(stacks):
            for each, segment in zip(frame.chart.series, stack.segments, strict=True):
                if segment.label_place == "none":
                    each.points[x].data_label._get_or_add_dLbl().find("{*}showVal").set("val", "0")
        return frame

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

    def _bars(
        self,
        labels: list[str],
        series: Sequence[tuple[str, str, Sequence[float]]],
        kind: XL_CHART_TYPE,
        form: str,
        legend: bool = True,
    ) -> Any:
        data: Any = _Categories(form)
        data.categories = labels
        for name, _, values in series:
            data.add_series(name, values)
        frame = self._add(kind, data, legend)
        chart = frame.chart
        chart.category_axis.reverse_order, chart.category_axis.major_tick_mark = True, XL_TICK_MARK.NONE
        chart.value_axis.visible, chart.value_axis.minimum_scale, chart.plots[0].gap_width = False, 0, 50
        for each, (_, tone, _) in zip(chart.series, series, strict=True):
            self.paint.apply(each.format.fill, tone)
            each.data_labels.show_value, each.data_labels.font.size = True, Pt(round(0.9 * self.size))
            inside = text_tone(tone) if kind == XL_CHART_TYPE.BAR_STACKED else ""
            self.paint.apply(each.data_labels.font.fill, inside or "ink")
        return frame

    def _lines(
        self, lines: Sequence[tuple[str, Sequence[float], Sequence[float]]], x_axis: str, y_axis: str, top: float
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

    def _costs(self, plot: CostLines) -> Any:
        """Only the lines that are lowest somewhere, as a legend must tell them apart."""
        lines = [line for line in plot.lines if line.label_at is not None]
        frame = self._lines([(line.label, plot.ratios, line.heights) for line in lines], plot.x_axis, plot.y_axis, 1.5)
        for number, (series, line) in enumerate(zip(frame.chart.series, lines, strict=True)):
            self._stroke(series, _SERIES_TONES[number % 4] if line.is_system else "muted", 2.5 if line.is_system else 1)
            if not line.is_system:
                series.format.line.dash_style = MSO_LINE.ROUND_DOT if line is lines[-1] else MSO_LINE.DASH
        across, up = frame.chart.category_axis, frame.chart.value_axis
        across.minimum_scale, across.maximum_scale = 10 ** math.floor(math.log10(plot.ratios[0])), plot.ratios[-1]
        across._element.scaling.insert(0, parse_xml(f'<c:logBase {nsdecls("c")} val="10"/>'))
        up.tick_label_position, up.major_unit = XL_TICK_LABEL_POSITION.LOW, 0.5
        return frame

    def _trend(self, plot: Trends) -> Any:
        data: Any = _Categories("0.0%" if plot.is_share else "0.000")
        few = len(plot.dates) <= 8
        data.categories = [
            f"{date} {clip(new, 30)}".strip() if few else date for date, new in zip(plot.dates, plot.news, strict=True)
        ]
        # A series for each stretch, so that no line crosses a change of test set.
        stretches = [
            (number, each.label, stretch) for number, each in enumerate(plot.series) for stretch in each.stretches
        ]
        for _, label, stretch in stretches:
            heights = {mark.x: mark.y for mark in stretch}
            data.add_series(label, [heights.get(x) for x in range(len(plot.dates))])
        frame = self._add(XL_CHART_TYPE.LINE_MARKERS, data)
        self._title(frame.chart.value_axis, plot.y_axis)
        frame.chart.value_axis.tick_labels.number_format = "0%" if plot.is_share else "0.00"
        for series, (number, *_) in zip(frame.chart.series, stretches, strict=True):
            tone = "muted" if number else "caught"
            self._stroke(series, tone, 1.5 if number else 3)
            series.marker.style, series.marker.size = XL_MARKER_STYLE.SQUARE if number else XL_MARKER_STYLE.CIRCLE, 8
            self.paint.apply(series.marker.format.fill, tone)
            if few and not number:
                series.data_labels.show_value, series.data_labels.position = True, XL_LABEL_POSITION.ABOVE
        return frame
