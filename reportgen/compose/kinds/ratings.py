"""Ratings on a scale."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import LARGEST_HEATMAP, matrix_file_name
from reportgen.compose.per_system import system_cards
from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import cell, number
from reportgen.language.numbers import decimal
from reportgen.model.document import (
    Block,
    Card,
    Cell,
    Chart,
    Heading,
    Heatmap,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)
from reportgen.model.score import Score

_LARGEST_TABLE, _MOST_LEANINGS, _ON_A_SLIDE = 11, 20, 4
_PARTS = (("missed", "low"), ("caught", "exact"), ("false_alarm", "high"))


class RatingPages(KindPages):
    name = "ratings"
    columns = ("accuracy", "within_one", "mae", "bias", "pearson")
    brief_columns = ("accuracy", "within_one")
    slice_columns = ("accuracy", "within_one", "bias")
    example_columns = ("truth", "answer")

    @property
    def _order(self) -> list[int]:
        """The classes, lowest step first."""
        return sorted(range(len(self.analysis.classes)), key=lambda number: int(self.analysis.classes[number]))

    def test_set(self) -> Text:
        return self.words.say(
            "ratings.test_set", low=self.words.label(self._order[0]), high=self.words.label(self._order[-1])
        )

    def did(self, score: Score, subject: str) -> Text:
        return self.words.say("ratings.did", subject=subject, right=score.right, n=score.count("n"))

    def cards(self, score: Score) -> list[Card]:
        return self.cards_up_to_ranking(score, ["accuracy", "within_one", "weighted_kappa"])

    def card(self, score: Score, metric: str, caption: Text) -> Card:
        card = super().card(score, metric, caption)
        return replace(card, label=self.words.say("ratings.ask_exact")) if metric == "accuracy" else card

    def figure(self, score: Score, name: str) -> Cell:
        bias = score.values.get("bias")
        return (
            number(f"{bias:+.2f}".replace("-", "−"))
            if name == "bias" and bias is not None
            else super().figure(score, name)
        )

    def parts(self, score: Score) -> list[Part]:
        steps, sizes = [int(name) for name in self.analysis.classes], [0, 0, 0]
        for truth, answer, count in (each for each in score.cells if each[1] < len(steps)):
            sizes[1 + (steps[answer] > steps[truth]) - (steps[answer] < steps[truth])] += count
        return [
            (tone, self.words.text(f"ratings.part_{key}"), size)
            for (tone, key), size in zip(_PARTS, sizes, strict=True)
        ]

    def explanation(self) -> Iterator[Text]:
        yield self._leaning(self.leading_index)

    def lesson(self) -> Section:
        words = self.words
        blocks: list[Block] = [
            Paragraph(spaced(words.say("reading.ground_truth"), self._matrix_lead())),
            self._matrix(self.analysis.featured),
            Paragraph(self._shares()),
            *together(Topic(words.say("ratings.kappa_title"), self._kappa_lesson())),
            Heading(words.say("ratings.bias_title")),
            Paragraph(spaced(words.say("ratings.bias"), self._leaning(self.analysis.featured))),
            *map(Paragraph, self.ranking_metric_lesson("weighted_kappa")),
        ]
        return Section("reading", words.text("section.reading"), words.say("ratings.title"), tuple(blocks))

    def lesson_slides(self) -> Iterator[Slide]:
        words, index = self.words, self.analysis.featured
        blocks = (self._matrix(index), *note(words.say("talk.figures_of", system=words.name(index))))
        yield Slide(
            words.text("section.reading"),
            words.say("talk.rating_matrix"),
            (blocks,),
            (self._matrix_lead(), self._shares()),
            essential=True,
        )
        slide = self.ranking_metric_slide("weighted_kappa")
        told = tuple(each.text for each in self._kappa_lesson() if isinstance(each, Paragraph))
        yield replace(slide, notes=(*told, *slide.notes))

    def side_by_side(self) -> Iterator[Topic]:
        words, found = self.words, self.analysis.findings.distances
        high, low = (sum(each.leaning == way for each in found) for way in ("high", "low"))
        heading = words.say("ratings.leanings" if high or low else "ratings.no_leanings", high=high, low=low)
        yield Topic(heading, (self._leanings(_MOST_LEANINGS), *note(words.say("ratings.leanings_key"))))

    def finding_slides(self) -> Iterator[Slide]:
        words, index = self.words, self.analysis.featured
        title = words.say(
            f"talk.leaning_{self.analysis.findings.distances[index].leaning or 'none'}", system=words.name(index)
        )
        rows = self._leanings(_ON_A_SLIDE, first=index)
        yield Slide(
            words.text("section.mistakes"), title, ((rows,),), (self._leaning(index), words.say("ratings.bias"))
        )

    def systems(self) -> tuple[Text, list[Block]] | None:
        if len(self.analysis.ranked) == 1 or len(self.analysis.classes) > _LARGEST_TABLE:
            return None
        return self.words.say("ratings.systems"), system_cards(self)

    @property
    def matrices_across(self) -> int:
        return max(1, min(3, 15 // len(self.analysis.classes)))

    def matrix_block(self, index: int) -> Block:
        return self._matrix(index, small=True)

    def matrix_charts(self) -> tuple[Chart, ...]:
        return tuple(self._chart(index) for index in range(len(self.analysis.ranked)))

    def mistakes_title(self, score: Score, system: str) -> Text:
        n = score.count("n")
        return self.words.say(
            "ratings.mistakes", system=system, far=n - round(n * (score.values["within_one"] or 0)), n=n
        )

    def terms(self) -> Iterator[str]:
        yield from ("matrix", "accuracy", "within_one", "weighted_kappa", "mae", "bias", "pearson")

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("ratings.rule")

    def _matrix_lead(self) -> Text:
        return self.words.say("ratings.matrix", system=self.words.name(self.analysis.featured))

    def _shares(self) -> Text:
        score, counts = self.featured, self.analysis.findings.distances[self.analysis.featured].counts
        shares = {name: self.words.value(score, name) for name in ("accuracy", "within_one")}
        return self.words.say("ratings.shares", right=counts[2], near=sum(counts[1:4]), n=score.count("n"), **shares)

    def _kappa_lesson(self) -> tuple[Block, ...]:
        words, found = self.words, self.analysis.findings.distances[self.analysis.featured]
        own, by_chance = decimal(found.mean_square), decimal(found.by_chance)
        formula = as_text(f"1 − {own} ÷ {by_chance} = {words.value(self.featured, 'weighted_kappa')}")
        told = words.say("ratings.kappa", own=own, by_chance=by_chance)
        return Paragraph(told), Paragraph(formula, "formula"), Paragraph(words.say("ratings.kappa_scale"))

    def _leaning(self, index: int) -> Text:
        words, score = self.words, self.analysis.systems[index].score
        found = self.analysis.findings.distances[index]
        sizes = {
            "high": sum(found.counts[3:]),
            "low": sum(found.counts[:2]),
            "bias": f"{abs(score.values['bias'] or 0):.2f}",
        }
        return words.say(f"ratings.leaning_{found.leaning or 'none'}", system=words.name(index), **sizes)

    def _leanings(self, most: int, first: int = 0) -> Table:
        words, found = self.words, self.analysis.findings.distances
        shown = sorted(list(dict.fromkeys((first, *range(len(found)))))[:most])
        scores = [self.analysis.systems[index].score for index in shown]
        parts = [self.parts(score) for score in scores]
        rows = tuple(
            (
                cell(words.marked(i)),
                cell(words.say(f"ratings.is_{found[i].leaning or 'even'}", bias=self.figure(score, "bias").text)),
                bar,
            )
            for i, score, bar in zip(shown, scores, stacks(parts), strict=True)
        )
        return Table((*words.header("system", "bias", texts=2), legend(parts[0])), rows)

    def _grid(self, index: int) -> tuple[list[str], list[str], list[list[int]]]:
        """The rows' and columns' names, and the counts. Steps of a long scale are put together."""
        score, order = self.analysis.systems[index].score, self._order
        width = -(-len(order) // (LARGEST_HEATMAP if len(order) <= LARGEST_HEATMAP else _LARGEST_TABLE))
        bands = [order[at : at + width] for at in range(0, len(order), width)]
        names = ["–".join(dict.fromkeys(map(self.words.label, (band[0], band[-1])))) for band in bands]
        place = {number: at for at, band in enumerate(bands) for number in band} | {len(order): len(bands)}
        columns = [*names, self.words.label(len(order))] if score.count("unanswered") else names
        counts = [[0] * len(columns) for _ in names]
        for truth, answer, count in score.cells:
            counts[place[truth]][place[answer]] += count
        return names, columns, counts

    def _matrix(self, index: int, small: bool = False) -> Block:
        names, columns, counts = self._grid(index)
        if len(names) > _LARGEST_TABLE:
            return self._chart(index)

        def box(y: int, x: int) -> Cell:
            tone = ("right", "near", "far")[min(2, abs(x - y))] if x < len(names) else "confused"
            return number(f"{counts[y][x]:,}", tone=tone if counts[y][x] else "dim")

        rows = tuple((cell(name), *(box(y, x) for x in range(len(columns)))) for y, name in enumerate(names))
        return Table(
            (cell(self.words.say("matrix.corner" if small else "matrix.axes")), *map(cell, columns)), rows, "grid"
        )

    def _chart(self, index: int) -> Chart:
        words, (names, columns, counts) = self.words, self._grid(index)
        title = words.text("matrix.title", system=words.name(index))
        plot = Heatmap(
            tuple(names),
            tuple(columns),
            tuple(map(tuple, counts)),
            words.text("matrix.x_axis"),
            words.text("ratings.y_axis"),
        )
        return Chart(matrix_file_name(words, index), title, title, plot, (6.8, min(5.0, 1.5 + 0.26 * len(names))))
