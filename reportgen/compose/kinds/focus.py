"""One class that is looked for, against the rest."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose import rarity
from reportgen.compose.costs import count_span, outcome_parts, precision_recall_map
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import outcome_chart, outcome_matrix
from reportgen.compose.outcomes import Lesson, outcomes_page
from reportgen.compose.per_system import per_class, system_cards
from reportgen.compose.pictures import Part
from reportgen.compose.talk.lesson import outcome_slides, rarity_slides, why_not_accuracy, why_so_low
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import number
from reportgen.language.numbers import percent, times
from reportgen.model.counts import Counts
from reportgen.model.document import (
    Bars,
    Block,
    Card,
    Cell,
    Chart,
    Heading,
    Section,
    Slide,
    Text,
    as_text,
    plain_text,
    spaced,
    width_in_ems,
)
from reportgen.model.score import Score

_LABEL_EMS = 15.5


class FocusPages(KindPages):
    name = "focus"
    columns = ("tp", "fn", "fp", "precision", "recall")
    brief_columns = ("tp", "fp")
    slice_columns = ("base_rate", "recall", "false_alarm_rate", "precision")
    example_columns = ("truth", "answer")

    def test_set(self) -> Text:
        counts = _counts(self.analysis.systems[0].score)
        told, reason = (
            self.words.say("summary.focus", real=counts.real, share=percent(counts.share)),
            self.analysis.focus_reason,
        )
        if reason in ("", "error", "counts", "given"):  # it is plain what is looked for
            return told
        return spaced(told, self.words.say(f"summary.focus_{reason}", label=self.words.label(0)))

    def did(self, score: Score, subject: str) -> Text:
        counts = _counts(score)
        key = "did.focus" if counts.flagged else "did.flagged_nothing"
        if not counts.real:
            key = "did.nothing_to_find"
        return self.words.say(key, subject=subject, tp=counts.tp, real=counts.real, fp=counts.fp, n_other=counts.others)

    def cards(self, score: Score) -> list[Card]:
        return self.cards_up_to_ranking(score, ["precision", "recall", "f1"])

    def parts(self, score: Score) -> list[Part]:
        return outcome_parts(self.words, score)

    def gloss(self) -> Text:
        return self.words.say("summary.outcomes")

    def explanation(self) -> Iterator[Text]:
        words, counts = self.words, _counts(self.leading)
        mirrored = counts.mirrored
        if rarity.is_low_because_rare(words, counts):
            yield words.say("finding.rare", times=times(counts.others / counts.real))
        elif counts.is_common and counts.others:
            shares = {name: words.share(getattr(mirrored, name), name) for name in ("precision", "recall", "f1")}
            yield words.say("finding.common", tn=mirrored.tp, n_other=mirrored.real, **shares)

    def lesson_slides(self) -> Iterator[Slide]:
        lesson = self._lesson()
        yield from outcome_slides(lesson, self.did(self.featured, lesson.system))
        slide = self.ranking_metric_slide("f1")
        yield replace(slide, notes=(lesson.f1_reason, *slide.notes))

    def side_by_side(self) -> Iterator[Topic]:
        if chart := precision_recall_map(self.words, (6.8, 2.7)):
            yield Topic(as_text(chart.title), (chart, *note(self.words.say("ranking.map_note"))))

    def figure(self, score: Score, name: str) -> Cell:
        return number(percent(_counts(score).share)) if name == "base_rate" else super().figure(score, name)

    def card(self, score: Score, metric: str, caption: Text) -> Card:
        card = super().card(score, metric, caption)
        if metric == "recall" and width_in_ems(plain_text(card.label)) > _LABEL_EMS:
            return replace(card, label=self.words.say("ask.recall_short"))  # a second line would unlevel the cards
        return card

    def switch(self, before: Score, after: Score) -> Text:
        def change(what: str, column: str) -> Text:
            then, now = before.count(column), after.count(column)
            way = "more" if now > then else "fewer"
            return self.words.say(
                f"choice.{what}_{'same' if now == then else way}", n=abs(now - then), before=then, after=now
            )

        return self.words.say("choice.switch_counts", gains=change("caught", "tp"), costs=change("alarms", "fp"))

    def lesson(self) -> Section:
        return outcomes_page(self._lesson(), self.ranking_metric_lesson("f1"))

    def why(self) -> Section | None:
        counts = _counts(self.featured)
        return rarity.rarity_page(self.words, counts) if counts.real and counts.others else None

    def why_slides(self) -> Iterator[Slide]:
        counts = _counts(self.featured)
        if counts.real and counts.others:
            yield from rarity_slides(self.words, counts)

    def question_picture(self) -> list[Block]:
        counts = _counts(self.analysis.systems[0].score)
        label = self.words.text("talk.bar", real=counts.real, n=counts.n)
        bar = Bars(((label, (("ink", counts.real), ("passed", counts.others))),))
        return [Chart("test-set", label, label, bar, (4.6, 0.7))]

    def questions(self) -> tuple[Text, ...]:
        return why_so_low(self.words, _counts(self.leading)), why_not_accuracy(self.words)

    def systems(self) -> tuple[Text, list[Block]] | None:
        words, analysis = self.words, self.analysis
        blocks: list[Block] = []
        if len(analysis.classes) > 2:
            blocks += [*per_class(words, with_matrix=True), Heading(words.say("systems.each"))]
        elif len(analysis.ranked) == 1 and "reading" in words.settings.sections:
            return None  # its one matrix has been shown
        blocks += system_cards(self)

        caught, alarms = (count_span(words, analysis.findings.ranges[name]) for name in ("tp", "fp"))
        most = {f"most_{name}": int(analysis.findings.ranges[name].high) for name in ("tp", "fp")}
        return words.say("systems.title_focus", caught=caught, alarms=alarms, **most), blocks

    def matrix_block(self, index: int) -> Block:
        return outcome_matrix(self.words, _counts(self.analysis.systems[index].score), small=True)

    def matrix_charts(self) -> tuple[Chart, ...]:
        return tuple(outcome_chart(self.words, index) for index in range(len(self.analysis.ranked)))

    def mistakes_title(self, score: Score, system: str) -> Text:
        return self.words.say("mistakes.title_focus", system=system, fp=score.count("fp"), fn=score.count("fn"))

    def slice_note(self) -> Text:
        return self.words.say("slices.base_rate")

    def terms(self) -> Iterator[str]:
        yield from ("matrix", "tp", "fn", "fp", "tn", "precision", "recall", "f1")
        if self.analysis.beta is not None:
            yield "fbeta"
        yield from ("accuracy", "false_alarm_rate")

    def interval_rules(self) -> Iterator[Text]:
        yield self.words.say("rule.intervals_shares")

    def _lesson(self) -> Lesson:
        return Lesson(self.words, _counts(self.featured), self.words.name(self.analysis.featured))


def _counts(score: Score) -> Counts:
    assert score.counts
    return score.counts
