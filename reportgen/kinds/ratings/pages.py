"""Ratings on a scale."""

import math
from collections.abc import Mapping, Sequence

from reportgen.compose.cell_links import class_views, linked
from reportgen.compose.heat import heat_table
from reportgen.compose.kind_pages import (
    Introduction,
    KindPages,
    Lesson,
    Matrices,
    Method,
    OwnFindings,
    TableColumns,
    pair_of,
)
from reportgen.compose.lesson import ranked_by, ranking_metric_lesson
from reportgen.compose.per_system import LARGEST_HEATMAP, matrix_file_name, system_cards
from reportgen.compose.pictures import Part, legend, stack_cells
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import cell, number
from reportgen.kinds.ratings.metrics import BIAS, MAE, PEARSON, WEIGHTED_KAPPA, WITHIN_ONE, distances
from reportgen.language.numbers import decimal
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Block, Chart, Heading, Heatmap, Paragraph, Section, Slide, Table
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
from reportgen.stats.metrics import ACCURACY

_LARGEST_TABLE, _MOST_LEANINGS, _ON_A_SLIDE = 11, 20, 4
_LEANS = {"high": "ratings.leaning_high", "low": "ratings.leaning_low", "none": "ratings.leaning_none"}
_LEANS_IN_A_TITLE = {"high": "talk.leaning_high", "low": "talk.leaning_low", "none": "talk.leaning_none"}
_LEANS_IN_A_CELL = {"high": "ratings.is_high", "low": "ratings.is_low", "none": "ratings.is_even"}


class RatingPages(KindPages):
    def introduction(self) -> Introduction:
        words, steps = self.words, self._steps()
        items = words.say("ratings.test_set", low=words.label(steps[0]), high=words.label(steps[-1]))
        return Introduction("", words.say("talk.question_ratings"), words.say("talk.aim_ratings"), items)

    def columns(self) -> TableColumns:
        plainest = (MAE, BIAS) if self._is_long else (ACCURACY, WITHIN_ONE)
        return TableColumns(
            ranking=(ACCURACY, WITHIN_ONE, MAE, BIAS, PEARSON),
            brief=plainest,
            slices=(ACCURACY, WITHIN_ONE, BIAS),
            shown_sides=("truth", "answer"),
            own={BIAS: lambda score: number(self._bias(score))},
            on_page_one=plainest,
            questions={ACCURACY: "ratings.ask_exact"},
        )

    def mistakes_title(self, standing: Standing) -> Text:
        if self._is_long:
            return self.words.say("measurements.mistakes", system=standing)
        n = standing.score.count("n")
        far = n - distances(standing.score).within_one
        return self.words.say("ratings.mistakes", system=standing, far=far, n=n)

    def bar(self, score: Score) -> Sequence[Part]:
        return () if self._is_long else self._sides(score)

    def _sides(self, score: Score) -> Sequence[Part]:
        words, found = self.words, distances(score)
        return [
            Part("missed", words.text("ratings.part_low"), found.too_low),
            Part("caught", words.text("ratings.part_exact"), found.exact),
            Part("false_alarm", words.text("ratings.part_high"), found.too_high),
        ]

    def harms(self, score: Score) -> Mapping[str, int]:
        return {} if self._is_long else {"inexact": score.count("n") - distances(score).exact}

    def pictures(self) -> Sequence[Topic]:
        words, (system, score) = self.words, pair_of(self)[0]
        title = words.say("ratings.exact", system=system, right=distances(score).exact, n=score.count("n"))
        if self._is_long:
            title = words.say("measurements.lesson", system=system, value=words.value(score, MAE))
        return [Topic(title, (self._table(system, score, "matrix.axes", _LARGEST_TABLE),))]

    def remark(self) -> Text:
        leading = self.analysis.leading
        return () if distances(leading.score).leaning == "none" else self._leaning(leading)

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        score, found = featured.score, distances(featured.score)
        lead = words.say(
            "ratings.matrix" if len(self.analysis.classes) <= LARGEST_HEATMAP else "ratings.banded_matrix",
            system=featured,
        )
        values = {each.name: words.value(score, each) for each in (ACCURACY, WITHIN_ONE)}
        shares = words.say("ratings.shares", right=found.exact, near=found.within_one, n=score.count("n"), **values)
        own, by_chance = decimal(found.mean_square), decimal(found.by_chance)
        kappa = (
            Paragraph(words.say("ratings.kappa", own=own, by_chance=by_chance)),
            Paragraph(as_text(f"1 − {own} ÷ {by_chance} = {words.precise.value(score, WEIGHTED_KAPPA)}"), "formula"),
            Paragraph(words.say("ratings.kappa_scale")),
        )
        blocks = (
            Paragraph(spaced(words.say("reading.ground_truth"), lead)),
            self._matrix(featured),
            Paragraph(shares),
            *together(Topic(words.say("ratings.kappa_title"), kappa)),
            Heading(words.say("ratings.bias_title")),
            Paragraph(spaced(words.say("ratings.bias"), self._leaning(featured))),
            *map(Paragraph, ranking_metric_lesson(self, WEIGHTED_KAPPA)),
        )
        matrix = (self._matrix(featured), *note(words.say("talk.figures_of", system=featured)))
        notes = (lead, shares, *(each.text for each in kappa))
        point = spaced(words.say("talk.rating_shares", **values), ranked_by(self))
        slides = [Slide(kicker, words.say("talk.rating_matrix"), (matrix,), notes, point, essential=True)]
        return Lesson(Section("reading", kicker, words.say("ratings.title"), blocks), slides)

    def own_findings(self) -> OwnFindings:
        words, featured = self.words, self.analysis.featured
        leanings = [distances(each.score).leaning for each in self.analysis.ranked]
        heading = words.say("ratings.no_leanings")
        if set(leanings) != {"none"}:
            heading = words.say("ratings.leanings", high=leanings.count("high"), low=leanings.count("low"))
        topic = Topic(
            heading, (self._leanings(self.analysis.first, _MOST_LEANINGS), *note(words.say("ratings.leanings_key")))
        )
        slide = Slide(
            words.text("section.mistakes"),
            words.say(_LEANS_IN_A_TITLE[distances(featured.score).leaning], system=featured),
            ((self._leanings(featured, _ON_A_SLIDE, alike=True),),),
            (self._leaning(featured), words.say("ratings.bias")),
            words.say("ratings.bias"),
        )
        return OwnFindings(ranking=[topic], slides=[] if distances(featured.score).leaning == "none" else [slide])

    def every_system(self) -> Topic | None:
        if len(self.analysis.ranked) == 1 or self._is_long:
            return None
        return Topic(self.words.say("ratings.systems"), tuple(system_cards(self)))

    def matrices(self) -> Matrices:
        across = max(1, min(3, 15 // len(self.analysis.classes)))
        return Matrices(lambda standing: self._matrix(standing, small=True), self._chart, across)

    def method(self) -> Method:
        terms = ["term.matrix", "term.accuracy", "term.within_one", "term.weighted_kappa"]
        return Method([*terms, "term.mae", "term.bias", "term.pearson"], [self.words.say("ratings.rule")])

    @property
    def _is_long(self) -> bool:
        """On a scale such as 0 to 100, a good rating is seldom exact, so the pages go by how far off it is."""
        return len(self.analysis.classes) > _LARGEST_TABLE

    def _steps(self) -> list[int]:
        """The classes' numbers, lowest step first."""
        return sorted(range(len(self.analysis.classes)), key=lambda at: int(self.analysis.classes[at]))

    def _bias(self, score: Score) -> str:
        bias = score.of(BIAS)
        return self.words.value(score, BIAS) if bias is None else f"{bias:+.2f}".replace("-", "−")

    def _leaning(self, standing: Standing) -> Text:
        found, bias = distances(standing.score), f"{abs(standing.score.of(BIAS) or 0):.2f}"
        system = self.words.name(standing)
        return self.words.say(_LEANS[found.leaning], system=system, high=found.too_high, low=found.too_low, bias=bias)

    def _leanings(self, wanted: Standing, most: int, alike: bool = False) -> Table:
        """The bias of the `wanted` system and of the highest others. With `alike`, only if all lean one way."""
        words, ranked = self.words, self.analysis.ranked
        if alike and len({distances(each.score).leaning for each in (wanted, *ranked[:most])}) > 1:
            most = 1
        chosen = list(dict.fromkeys((wanted, *ranked)))[:most]
        shown = [each for each in ranked if each in chosen]
        parts, rows = [self._sides(each.score) for each in shown], []
        for each, bar in zip(shown, stack_cells(parts), strict=True):
            bias = words.say(_LEANS_IN_A_CELL[distances(each.score).leaning], bias=self._bias(each.score))
            rows.append((cell(words.marked(each)), cell(bias), bar))
        return Table((*words.header("column.system", BIAS, texts=2), cell(legend(parts[0]))), tuple(rows))

    def _bands(self, most_steps: int) -> list[Sequence[int]]:
        """The steps of a long scale are put together."""
        steps = self._steps()
        width = 1 if len(steps) <= most_steps else math.ceil(len(steps) / _LARGEST_TABLE)
        return [steps[at : at + width] for at in range(0, len(steps), width)]

    def _grid(self, score: Score, most_steps: int = LARGEST_HEATMAP) -> tuple[list[str], list[str], list[list[int]]]:
        """The rows' and columns' names, and the counts."""
        bands, unanswered = self._bands(most_steps), len(self.analysis.classes)
        names = ["–".join(dict.fromkeys(map(self.words.label, (band[0], band[-1])))) for band in bands]
        band_of = {step: at for at, band in enumerate(bands) for step in band} | {unanswered: len(bands)}
        columns = [*names, self.words.label(unanswered)] if score.count("unanswered") else names
        counts = [[0] * len(columns) for _ in names]
        for truth, answer, count in score.cells:
            counts[band_of[truth]][band_of[answer]] += count
        return names, columns, counts

    def _table(self, standing: Standing, score: Score, corner: str, most_steps: int = LARGEST_HEATMAP) -> Table:
        table = heat_table(self.words.say(corner), *self._grid(score, most_steps))
        bands = [[self.analysis.classes[step] for step in band] for band in self._bands(most_steps)]
        return linked(self, standing, table, class_views(bands), score)

    def _matrix(self, standing: Standing, small: bool = False) -> Block:
        if len(self._bands(LARGEST_HEATMAP)) > _LARGEST_TABLE:
            return self._chart(standing)
        return self._table(standing, standing.score, "matrix.corner" if small else "matrix.axes")

    def _chart(self, standing: Standing) -> Chart:
        words = self.words
        names, columns, counts = self._grid(standing.score)
        title = words.text("matrix.title", system=standing)
        axes = words.text("matrix.x_axis"), words.text("ratings.y_axis")
        plot = Heatmap(tuple(names), tuple(columns), tuple(map(tuple, counts)), *axes)
        size, table = (6.8, min(5.0, 1.5 + 0.26 * len(names))), self._table(standing, standing.score, "matrix.axes")
        return Chart(matrix_file_name(self, standing), title, title, plot, size, on_screen=table)
