"""A number per item."""

from collections.abc import Sequence
from typing import ClassVar, cast

from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, OnPageOne, TableColumns
from reportgen.compose.topics import Topic, note
from reportgen.kinds.measures.histograms import HeadToHead, Histograms
from reportgen.language.messages import Phrase
from reportgen.language.numbers import as_given
from reportgen.language.text import Text, as_text, plain_text, spaced
from reportgen.model.document import Bars, Block, Chart, Heading, Paragraph, Section, Slide, Spreads
from reportgen.model.ranking import Standing
from reportgen.model.score import Score

_MOST_SPREADS, _MOST_BESIDE = 12, 4


class MeasurePages(KindPages):
    wording: ClassVar = {
        "term.truth": "measures.term",
        "meaning.truth": "measures.meaning",
        "reading.ground_truth": "measures.meaning",
        "column.answer": "measures.value",
        "column.fixed": "measures.column_better",
        "column.broke": "measures.column_worse",
        "changes.items_note": "measures.items_note",
        "examples.wrong": "measures.examples",
        "examples.fixed": "measures.examples_better",
        "examples.broke": "measures.examples_worse",
        "examples.in_review": "measures.in_review",
        "section.mistakes": "measures.section_mistakes",
        "gate.flips": "measures.flips",
        "gate.more_in_items": "measures.more_in_items",
        "gate.more_in_groups": "measures.more_in_groups",
        "gate.charged": "measures.charged",
        "answer.why_silence": "measures.why_silence",
        "brief.why_silence": "measures.brief_silence",
        "rule.recommendation": "measures.rule_recommendation",
        "review.systems_wrong": "measures.review_systems",
        "review.wrong": "measures.review_weak",
        "items.right": "measures.item_fine",
        "items.wrong": "measures.item_weak",
        "items.fixed": "measures.column_better",
        "items.broke": "measures.column_worse",
        "items.only_wrong": "measures.only_weak",
        "items.most_wrong": "measures.most_weak",
        "items.systems_wrong": "measures.systems_weak",
        "items.rate_wrong": "measures.item_weak",
    }

    def introduction(self) -> Introduction:
        words, values = self.words, {"measure": self._measure, "direction": self._direction}
        question, aim = words.say("measures.question", **values), words.say("measures.aim", **values)
        return Introduction(
            words.text("measures.title", **values), question, aim, words.say("measures.test_set", **values)
        )

    def columns(self) -> TableColumns:
        others = [each for each in self.analysis.first.score.metrics if each.measure and each != self.analysis.metric]
        scorecard = [self.analysis.metric, *others[:_MOST_BESIDE]]
        return TableColumns(others[:_MOST_BESIDE], (), others[:2], shown_sides=("answer",), scorecard=scorecard)

    def mistakes_title(self, standing: Standing) -> Text:
        words, found = self.words, self._found
        if found.weak_from is None:
            return words.say("measures.all_alike", measure=self._measure)
        values = {
            "weak": found.spreads[standing].weak,
            "n": standing.score.count("n"),
            "bound": as_given(found.weak_from),
        }
        return words.say("measures.mistakes_title", system=standing, **values)

    def on_page_one(self) -> OnPageOne:
        duel = self._found.head_to_head
        picture = (Heading(self.words.say("measures.spread_title")), self._spreads([self.analysis.leading], 0.85))
        return OnPageOne(self._told(duel) if duel else (), picture)

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        score, own, bounds = featured.score, self._found.spreads[featured], words.bounds(featured.score)
        lead = words.say("measures.lead", measure=self._measure, direction=self._direction, system=featured)
        formula = as_text(f"{as_given(own.total, 7)} ÷ {score.count('n'):,} = {words.value(score)}")
        spread = words.say("measures.spread", median=as_given(own.median))
        sample = spaced(words.say("marks.sample"), words.say("marks.interval", **bounds) if bounds else ())
        blocks: list[Block] = [Paragraph(lead), Paragraph(formula, "formula")]
        blocks += [
            Heading(words.say("measures.spread_title")),
            Paragraph(spread),
            self._spreads([featured], 1.4),
            *self._key(),
        ]
        blocks += [Heading(words.say("marks.sample_title")), Paragraph(sample)]
        title = Phrase("measures.lesson", measure=self._measure, value=words.value(score))
        on_slide: tuple[Block, ...] = (self._spreads([featured], 1.5), Paragraph(formula, "formula"), *self._key())
        slides = [
            Slide(kicker, words.for_a_slide.say(title), (on_slide,), (lead, formula, spread, sample), essential=True)
        ]
        if duel := self._found.head_to_head:
            pairing, chart = words.say("measures.pairing"), self._duel_chart(duel)
            blocks += [
                Heading(words.say("measures.pairing_title")),
                Paragraph(spaced(self._told(duel), pairing)),
                chart,
            ]
            names = {"system": words.name(duel.first), "rival": words.name(duel.second)}
            title_of_duel = words.say(
                "measures.duel_slide", better=duel.first_better, worse=duel.second_better, **names
            )
            slides.append(Slide(kicker, title_of_duel, ((chart,),), (self._told(duel), pairing)))
        return Lesson(Section("reading", kicker, words.say(title), tuple(blocks)), slides)

    def every_system(self) -> Topic | None:
        words, ranked = self.words, self.analysis.ranked
        if len(ranked) == 1:
            return None
        shown = ranked[:_MOST_SPREADS]
        capped = words.say("ranking.capped", n=len(shown), total=len(ranked)) if len(ranked) > len(shown) else ()
        chart = self._spreads(shown, min(1.3, 7.2 / len(shown)))
        return Topic(words.say("measures.every_system", measure=self._measure), (chart, *self._key(), *note(capped)))

    def method(self) -> Method:
        return Method([], [self.words.say("measures.rule")])

    def switch(self, before: Score, after: Score) -> Text:
        """A mean has no counts."""
        return ()

    @property
    def _found(self) -> Histograms:
        return cast(Histograms, self.analysis.findings.of_kind)

    @property
    def _measure(self) -> str:
        return self.words.slice(self.analysis.metric.measure)

    @property
    def _direction(self) -> str:
        lower_is_better = self.analysis.metric.lower_is_better
        return self.words.text("measures.lower_is_better" if lower_is_better else "measures.higher_is_better")

    def _told(self, duel: HeadToHead) -> Text:
        names = {"system": self.words.name(duel.first), "rival": self.words.name(duel.second)}
        return self.words.say(
            "measures.duel", better=duel.first_better, worse=duel.second_better, level=duel.level, **names
        )

    def _key(self) -> tuple[Paragraph, ...]:
        return note(
            self.words.say("measures.key"), self.words.say("measures.clipped") if self._found.is_clipped else ()
        )

    def _spreads(self, systems: Sequence[Standing], row_height: float) -> Chart:
        words, rows = self.words, []
        for each in systems:
            counts, label = (
                self._found.spreads[each].counts,
                words.text("measures.row", system=words.marked(each), value=words.value(each.score)),
            )
            rows.append((label, tuple(count / sum(counts) for count in counts), each.score.of(words.ranked_by) or 0))
        title = words.text("measures.every_system", measure=self._measure)
        plot = Spreads(
            self._found.edges,
            tuple(rows),
            words.text("measures.axis", measure=self._measure, direction=self._direction),
        )
        alt = f"{title}: {'; '.join(label for label, *_ in rows)}"
        return Chart("spread" if len(rows) == 1 else "spreads", title, alt, plot, (6.8, 0.45 + row_height * len(rows)))

    def _duel_chart(self, duel: HeadToHead) -> Chart:
        words = self.words
        parts = (
            (
                "caught",
                duel.first_better,
                words.text("measures.better", system=words.short(duel.first), n=duel.first_better),
            ),
            ("passed", duel.level, words.text("measures.level", n=duel.level)),
            (
                "ink",
                duel.second_better,
                words.text("measures.better", system=words.short(duel.second), n=duel.second_better),
            ),
        )
        label = words.text("measures.shared", n=sum(count for _, count, _ in parts))
        plot = Bars(
            ((label, tuple((tone, count) for tone, count, _ in parts)),), tuple((tone, text) for tone, _, text in parts)
        )
        return Chart(
            "head to head", words.text("measures.pairing_title"), plain_text(self._told(duel)), plot, (6.8, 1.15)
        )
