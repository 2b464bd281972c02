"""A number per item."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, cast

from reportgen.compose.item_by_item import item_by_item
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns, pair_of
from reportgen.compose.roles import plain_with_role
from reportgen.compose.topics import Topic, note
from reportgen.kinds.measures.histograms import Histograms
from reportgen.language.messages import Phrase
from reportgen.language.numbers import as_given
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Block, Chart, Heading, Paragraph, Section, Slide, Spreads
from reportgen.model.ranking import Standing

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
        "section.mistakes": "measures.section_mistakes",
        "gate.flips": "measures.flips",
        "gate.charged": "measures.charged",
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
        return Introduction("", question, aim, words.say("measures.test_set", **values))

    def columns(self) -> TableColumns:
        others = [each for each in self.analysis.first.score.metrics if each.measure and each != self.analysis.metric]
        on_page_one = [self.analysis.metric, *others[:_MOST_BESIDE]]
        return TableColumns(others[:_MOST_BESIDE], (), others[:2], shown_sides=("answer",), on_page_one=on_page_one)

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

    def pictures(self) -> Sequence[Topic]:
        systems = [each for each, _ in pair_of(self) if each in self._found.spreads]
        spread = self._spreads(systems, 1.25 if len(systems) == 1 else 0.62)
        heading = self.words.say("measures.spread_title")
        if duel := item_by_item(self, with_items=False):
            return [replace(duel[0], blocks=(*duel[0].blocks, Heading(heading), spread))]
        return [Topic(heading, (spread, *self._key()))]

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        score, own, bounds = featured.score, self._found.spreads[featured], words.bounds(featured.score)
        lead = words.say("measures.lead", measure=self._measure, direction=self._direction, system=featured)
        formula = as_text(f"{as_given(own.total, 7)} ÷ {score.count('n'):,} = {words.precise.value(score)}")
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
        on_slide = (self._spreads([featured], 1.5), Paragraph(formula, "formula"))
        notes = (lead, formula, spread, sample)
        slide = Slide(
            kicker, words.for_a_slide.say(title), (on_slide,), notes, words.say("measures.key"), essential=True
        )
        if self.analysis.findings.head_to_head:
            blocks += [Heading(words.say("measures.pairing_title")), Paragraph(words.say("measures.pairing"))]
        return Lesson(Section("reading", kicker, words.say(title), tuple(blocks)), [slide])

    def every_system(self) -> Topic | None:
        words, ranked = self.words, self.analysis.ranked
        if len(ranked) == 1:
            return None
        shown = ranked[:_MOST_SPREADS]
        capped = words.say("ranking.capped", n=len(shown), total=len(ranked)) if len(ranked) > len(shown) else ()
        chart = self._spreads(shown, max(0.4, 1.8 / len(shown)))
        return Topic(words.say("measures.every_system", measure=self._measure), (chart, *self._key(), *note(capped)))

    def method(self) -> Method:
        return Method([], [self.words.say("measures.rule")])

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

    def _key(self) -> tuple[Paragraph, ...]:
        return note(
            self.words.say("measures.key"), self.words.say("measures.clipped") if self._found.is_clipped else ()
        )

    def _spreads(self, systems: Sequence[Standing], row_height: float) -> Chart:
        words, rows = self.words, []
        means = words.figures([each.score.of(words.ranked_by) for each in systems], words.ranked_by)
        for each, mean in zip(systems, means, strict=True):
            counts, label = (
                self._found.spreads[each].counts,
                words.text("measures.row", system=plain_with_role(self, each), value=mean),
            )
            rows.append((label, tuple(count / sum(counts) for count in counts), each.score.of(words.ranked_by) or 0))
        title = words.text("measures.every_system", measure=self._measure)
        plot = Spreads(
            self._found.edges,
            tuple(rows),
            words.text("measures.axis", measure=self._measure, direction=self._direction),
        )
        alt = f"{title}: {'; '.join(label for label, *_ in rows)}"
        return Chart(
            "spread"
            if len(rows) == 1
            else "spreads"
            if len(rows) == min(_MOST_SPREADS, len(self.analysis.ranked))
            else "two spreads",
            title,
            alt,
            plot,
            (6.8, 0.45 + row_height * len(rows)),
        )
