"""The mean over several test sets. The lesson and the mistakes are those of one set, in the way of its kind."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import (
    Introduction,
    KindPages,
    Lesson,
    Method,
    OwnFindings,
    TableColumns,
    as_tested,
)
from reportgen.compose.news import moved, what_is_new
from reportgen.compose.set_grid import set_grid
from reportgen.compose.standings import below_coin_toss, order_finding, top_of_ranking
from reportgen.compose.topics import Topic, note
from reportgen.language.text import Text, as_text, plain_text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.document import Block, Bullets, Chart, Columns, Gaps, Heading, Paragraph, Section, Slide, Together
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing

_MOST_SETS, _MOST_ROWS, _MOST_IN_A_GRID, _MOST_NEWS = 12, 8, 60, 3


class MeanPages(KindPages):
    def __init__(self, analysis: Analysis, sets: Sequence[KindPages]) -> None:
        # Only a set has the classes to make nouns of.
        super().__init__(replace(sets[0].words, classes=analysis.classes), analysis, sets[0].settings)
        self.sets = sets
        self._in_mean = [pages for pages, each in zip(sets, analysis.sets, strict=True) if each.in_mean]
        self._largest = max(self._in_mean, key=lambda each: each.analysis.featured.score.count("n"))

    def introduction(self) -> Introduction:
        return replace(
            self._largest.introduction(), items=self.words.say("sets.test_set", n=len(self._in_mean)), picture=()
        )

    def columns(self) -> TableColumns:
        of_a_set = self._largest.columns()
        return TableColumns(on_page_one=of_a_set.on_page_one, questions=of_a_set.questions)

    def pictures(self) -> Sequence[Topic]:
        """The two systems on each test set, where the first leads most first."""
        words, metric, found = self.words, self.analysis.metric, self.analysis.findings.head_to_head
        if found is None:
            return ()
        rows = []
        for each in self._in_mean:
            own, other = (_on_set(each.analysis, system, metric) for system in (found.first, found.second))
            if own is not None and other is not None:
                rows.append((words.slice_value(each.test_set), other, own, metric.merit(own) > metric.merit(other)))
        if not rows:
            return ()
        ahead = sum(is_ahead for *_, is_ahead in rows)
        title = words.say("sets.ahead", system=found.first, rival=found.second, metric=metric, n=ahead, total=len(rows))
        names = (words.short(found.second), words.short(found.first))
        if found.is_with_its_past:
            behind = sum(metric.merit(own) < metric.merit(other) for _, other, own, _ in rows)
            title = words.say("sets.behind_its_past", system=found.first, metric=metric, n=behind, total=len(rows))
            names = (found.second.system.date.isoformat(), found.first.system.date.isoformat())
        rows.sort(key=lambda row: metric.merit(row[1]) - metric.merit(row[2]))
        if len(rows) > _MOST_ROWS:  # its best and its worst
            del rows[_MOST_ROWS // 2 : -_MOST_ROWS // 2]
        shown = tuple(tuple(words.figure(each, metric) for each in row[1:3]) for row in rows)
        plot = Gaps(tuple(rows), names, shown, "caught", metric.is_percent)
        chart = Chart("sets", plain_text(title), plain_text(title), plot, (6.8, 0.65 + 0.22 * len(rows)))
        return [Topic(title, (chart,))]

    def lesson(self) -> Lesson:
        words, lesson = self.words, as_tested(self._largest).lesson()
        name = words.slice_value(self._largest.test_set)

        def section(own: Section) -> Section:
            return replace(own, blocks=(*note(words.say("sets.worked_on", set=name)), *own.blocks))

        def slides(own: Sequence[Slide]) -> list[Slide]:
            return [replace(each, footing=(*each.footing, *note(words.say("talk.on_set", set=name)))) for each in own]

        why = section(lesson.why) if lesson.why else None
        questions = [words.say("sets.rule")]
        real_use = section(lesson.real_use) if lesson.real_use else None
        return Lesson(
            section(lesson.reading), slides(lesson.reading_slides), why, slides(lesson.why_slides), questions, real_use
        )

    def own_findings(self) -> OwnFindings:
        return OwnFindings(ranking=[Topic(self._grid_title(), tuple(set_grid(self, _MOST_IN_A_GRID)))])

    def every_system(self) -> Topic:
        words, count = self.words, len(self.sets)
        has_matrices = self._largest.matrices().block(self._largest.analysis.first)
        lead = Paragraph(spaced(words.say("sets.lead"), words.say("sets.matrix_key") if has_matrices else ()))
        capped = words.say("sets.capped", n=_MOST_SETS, total=count) if count > _MOST_SETS else ()
        return Topic(
            words.say("sets.title", n=count),
            (lead, *(block for each in self.sets[:_MOST_SETS] for block in _one_set(each)), *note(capped)),
        )

    def method(self) -> Method:
        of_kind = self._largest.method()
        return replace(of_kind, scoring_rules=[self.words.say("sets.rule"), *of_kind.scoring_rules])

    def _grid_title(self) -> Text:
        return self.words.say("sets.grid", metric=self.words.metric())


def _on_set(of_set: Analysis, of_mean: Standing, metric: Metric) -> float | None:
    """An earlier run of the mean has no standing in a set. It is made of the set's last run by its date."""
    if of_mean.rank:
        return of_set.standing_of(of_mean).score.of(metric)
    own, points = of_mean.system, of_set.trend.points if of_set.trend else ()
    runs = [each for each in points if each.system.label == own.label and each.system.date <= own.date]
    return runs[-1].score.of(metric) if runs and runs[-1].system != of_set.standing_of(of_mean).system else None


def _one_set(pages: KindPages) -> list[Block]:
    """One test set's ranking, news and first matrices."""
    words, analysis, matrices = pages.words, pages.analysis, pages.matrices()
    heading = words.say("sets.heading", set=words.slice_value(pages.test_set), n=analysis.first.score.count("n"))
    ranking: list[Block] = [Heading(heading)]
    if len(analysis.ranked) > 1:
        ranking.append(Paragraph(words.say("sets.finding", finding=order_finding(words, analysis.order))))
    ranking += note(below_coin_toss(pages))
    blocks: list[Block] = [Together((*ranking, *top_of_ranking(pages, _MOST_ROWS)))]
    changes = [moved(words, each) for each in analysis.trend.moved[:_MOST_NEWS]] if analysis.trend else []
    if news := [*filter(None, [what_is_new(pages)]), *changes]:
        blocks.append(Bullets(tuple(news)))
    cards: list[tuple[Block, ...]] = []
    for each in analysis.ranked[: matrices.across]:
        if matrix := matrices.block(each):
            cards.append((Paragraph(as_text(words.marked(each)), "label"), matrix))
    if cards:
        blocks.append(Columns((*cards, *[()] * (matrices.across - len(cards)))))
    return blocks
