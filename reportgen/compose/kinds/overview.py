"""The mean over several test sets. The lesson and the mistakes are those of one set, in the way of its kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.sections.changes import main_news
from reportgen.compose.standings import order_finding, standings_table
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import TIED, Words, cell, number
from reportgen.model.document import (
    Block,
    Bullets,
    Card,
    Cell,
    Chart,
    Columns,
    Heading,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    Together,
    as_text,
    spaced,
)
from reportgen.model.score import Score

_MOST_COLUMNS, _MOST_SETS, _MOST_ROWS, _MOST_IN_A_GRID, _MOST_NEWS = 6, 12, 8, 60, 3


class OverviewPages(KindPages):
    def __init__(self, words: Words, sets: Sequence[KindPages]) -> None:
        super().__init__(words)
        self._every_set = sets
        self._sets = [pages for pages, each in zip(sets, self.analysis.sets, strict=True) if each.in_mean]
        self._largest = max(self._sets, key=lambda each: each.featured.count("n"))
        self.name, self.has_floor = self._largest.name, self._largest.has_floor

    @property
    def in_detail(self) -> KindPages:
        return self._every_set[self.analysis.findings.weakest_set]

    def test_set(self) -> Text:
        return self.words.say("sets.test_set", n=len(self._sets))

    def did(self, score: Score, subject: str) -> Text:
        return self.words.say("sets.did", subject=subject, metric=self.words.metric(), value=self.words.value(score))

    def switch(self, before: Score, after: Score) -> Text:
        return ()

    def rows_of_input(self) -> str:
        return self._largest.rows_of_input()

    def gloss(self) -> Text:
        return self._largest.gloss()

    def cards(self, score: Score) -> list[Card]:
        words, metric, weakest = self.words, self.analysis.metric, self.in_detail
        # The glossary defines F1 by precision and recall, which page 1 does not show here.
        key = f"sets.plain_{metric}" if metric in ("f1", "macro_f1") else f"meaning.{metric}"
        meaning = words.text(key, beta=f"{self.analysis.beta or 1:g}").partition("\n")[0]
        mean = self.ranking_card(score, words.say("sets.card_mean", metric=words.metric(), meaning=meaning))
        own = weakest.analysis.systems[self._place(weakest, self.leading_index)].score
        lowest = weakest.ranking_card(own, words.say("sets.card_set", set=weakest.set_name, n=own.count("n")))
        cards = [replace(mean, label=words.say("sets.ask_mean", n=len(self._sets)))]
        if self.leading_index == self.analysis.featured:
            cards.append(replace(lowest, label=words.say("sets.ask_weakest"), tone="muted"))
        return cards

    def own_overview(self, most: int) -> list[Block]:
        systems, words = range(min(most + 1, len(self.analysis.ranked))), self.words
        table = self._grid(systems, most)
        shown_systems, shown_sets = len(table.rows), len(self._sets)
        if self._has_many_sets:
            shown_systems, shown_sets = len(table.header) - 1, len(table.rows) - 1
        return [
            table,
            *note(
                words.say("sets.key") if len(self.analysis.ranked) > 1 else (),
                words.say("talk.capped", n=shown_systems, total=len(self.analysis.ranked))
                if shown_systems < len(self.analysis.ranked)
                else (),
                words.say("sets.capped", n=shown_sets, total=len(self._sets)) if shown_sets < len(self._sets) else (),
            ),
        ]

    def summary_blocks(self) -> list[Block]:
        """With rivals, the grid stands under what the ranking shows."""
        alone = len(self.analysis.ranked) == 1
        return [Heading(self._grid_title()), *self.own_overview(_MOST_ROWS)] if alone else []

    def head_to_head(self, systems: Sequence[int]) -> Table:
        return self._grid(systems, len(systems))

    def head_to_head_key(self) -> Text:
        return self.words.say("sets.key")

    def side_by_side(self) -> Iterator[Topic]:
        if self._has_many_sets or len(self.analysis.ranked) > _MOST_COLUMNS:
            yield Topic(self._grid_title(), tuple(self.own_overview(_MOST_IN_A_GRID)))

    def lesson(self) -> Section:
        section = self._largest.lesson()
        return replace(section, blocks=(*note(self._worked_on()), *section.blocks))

    def why(self) -> Section | None:
        section = self._largest.why()
        return section and replace(section, blocks=(*note(self._worked_on()), *section.blocks))

    def lesson_slides(self) -> Iterator[Slide]:
        return map(self._of_one_set, self._largest.lesson_slides())

    def why_slides(self) -> Iterator[Slide]:
        return map(self._of_one_set, self._largest.why_slides())

    def questions(self) -> tuple[Text, ...]:
        return (self.words.say("sets.rule"),)

    def systems(self) -> tuple[Text, list[Block]]:
        matrix_key = self.words.say("sets.matrix_key") if self._largest.matrix_block(0) else ()
        blocks: list[Block] = [Paragraph(spaced(self.words.say("sets.lead"), matrix_key))]
        for pages in self._every_set[:_MOST_SETS]:
            blocks += _one_set(pages)
        capped = (
            self.words.say("sets.capped", n=_MOST_SETS, total=len(self._every_set))
            if len(self._every_set) > _MOST_SETS
            else ()
        )
        return self.words.say("sets.title", n=len(self._every_set)), [*blocks, *note(capped)]

    def matrix_charts(self) -> tuple[Chart, ...]:
        return tuple(
            replace(chart, title=f"{chart.title} ({pages.set_name})")
            for pages in self._every_set[:_MOST_SETS]
            for chart in pages.matrix_charts()
        )

    def terms(self) -> Iterator[str]:
        return self._largest.terms()

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("sets.rule")
        yield from self._largest.scoring_rules()

    def interval_rules(self) -> Iterator[Text]:
        return self._largest.interval_rules()

    @property
    def _has_many_sets(self) -> bool:
        return len(self._sets) > _MOST_COLUMNS

    def _grid_title(self) -> Text:
        return self.words.say("sets.grid", metric=self.words.metric())

    def _worked_on(self) -> Text:
        return self.words.say("sets.worked_on", set=self._largest.set_name)

    def _of_one_set(self, slide: Slide) -> Slide:
        return replace(
            slide, footing=(*slide.footing, *note(self.words.say("talk.on_set", set=self._largest.set_name)))
        )

    def _place(self, pages: KindPages, index: int) -> int:
        return pages.analysis.index_of(self.analysis.systems[index].system.label)

    def _grid(self, systems: Sequence[int], most_sets: int) -> Table:
        """A row for each system; or, where the sets are too many for columns, a row for each set."""
        words, sets = self.words, list(self._sets)
        if self._has_many_sets:
            lost = [self._every_set[each.test_set] for each in self.analysis.recommendation.lost_sets]
            systems, sets = (
                systems[: _MOST_COLUMNS - 2],
                list(dict.fromkeys((*lost, self.in_detail, *sets)))[:most_sets],
            )
        names = [cell(words.text("sets.mean")), *(cell(pages.set_name) for pages in sets)]
        lines = [
            (cell(words.with_role(i)), _box(self, i, True), *(_box(pages, self._place(pages, i)) for pages in sets))
            for i in systems
        ]
        header, *rows = ((cell(words.column(self.analysis.metric)), *names), *lines)
        if self._has_many_sets:
            header, *rows = zip(header, *rows, strict=True)
        return Table(header, tuple(rows), "grid")


def _box(pages: KindPages, index: int, strong: bool = False) -> Cell:
    each = pages.analysis.systems[index]
    could_be_best = each.tied_with_best and len(pages.analysis.ranked) > 1
    shown = f"{pages.words.value(each.score)} {TIED}" if could_be_best else pages.words.value(each.score)
    return number(shown, strong, "tied" if could_be_best else "rest")


def _one_set(pages: KindPages) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    size = analysis.systems[0].score.count("n")
    heading = words.say("sets.heading", set=pages.set_name, n=size)
    finding = Paragraph(words.say("sets.finding", finding=order_finding(words))) if len(analysis.ranked) > 1 else None
    capped = (
        words.say("talk.capped", n=_MOST_ROWS, total=len(analysis.ranked)) if len(analysis.ranked) > _MOST_ROWS else ()
    )
    blocks: list[Block] = [
        Together(
            (Heading(heading), *filter(None, [finding]), *standings_table(pages, _MOST_ROWS, brief=True), *note(capped))
        )
    ]
    if analysis.trend and (news := tuple(main_news(words, analysis.trend))[:_MOST_NEWS]):
        blocks.append(Bullets(news))
    across = pages.matrices_across
    matrices = ((i, pages.matrix_block(i)) for i in range(min(across, len(analysis.ranked))))
    if cards := [(Paragraph(as_text(words.marked(i)), "label"), matrix) for i, matrix in matrices if matrix]:
        blocks.append(Columns((*cards, *[()] * (across - len(cards)))))
    return [Together(tuple(blocks))]
