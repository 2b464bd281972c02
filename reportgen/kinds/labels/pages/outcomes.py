"""The lesson on the four outcomes, precision, recall and F1, worked on one system's own counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from reportgen.compose.outcome_bars import one_outcome_bar, outcome_parts
from reportgen.compose.topics import note
from reportgen.compose.words import Words
from reportgen.kinds.labels.pages.matrices import outcome_matrix
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Columns, Heading, Paragraph, Section, Slide, Table
from reportgen.stats.metrics import PRECISION, RECALL


@dataclass(frozen=True)
class _Worked:
    """Precision or recall, worked out."""

    name: str
    outcomes: tuple[str, str]  # those that it is made of
    fraction: str
    value: str
    sentence: Text
    title: Text
    slide_title: Text
    start: Text  # what it starts from
    speaker_note: Text


@dataclass(frozen=True)
class OutcomeLesson:
    words: Words
    counts: Counts
    system: str
    own_story: str  # the user's, in place of the referee
    has_referee: bool  # False where the focus is a guess, and no item is really looked for

    def page(self, closing: Sequence[Text], linked: Callable[[Table], Table]) -> Section:
        """`closing` leads on from F1 to the ranking metric. `linked` leads a matrix's cells to their items."""
        words, counts = self.words, self.counts

        def half(title: Text, text: Text) -> tuple[Block, ...]:
            return Paragraph(title, "label"), Paragraph(text, "note")

        def column(worked: _Worked) -> tuple[Block, ...]:
            matrix = linked(outcome_matrix(words, counts, small=True, highlighted=worked.outcomes))
            formula = Paragraph(as_text(f"{worked.fraction} = {worked.value}"), "formula")
            return Heading(worked.title), matrix, formula, Paragraph(worked.sentence)

        first_half = half(words.say("reading.true_false_title"), words.say("reading.true_false"))
        second_half = half(words.say("reading.positive_negative_title"), words.say("reading.positive_negative"))
        f1_fraction = f"2 × {counts.tp:,} ÷ ({counts.flagged:,} + {counts.real:,})"
        blocks: tuple[Block, ...] = (
            Paragraph(spaced(self._story(words), words.say("reading.ground_truth"))),
            Heading(words.say("matrix.title", system=self.system)),
            linked(outcome_matrix(words, counts, story=self.has_referee and not self.own_story)),
            Heading(words.say("reading.halves")),
            Columns((first_half, second_half)),
            Paragraph(words.say("reading.not_good"), "note"),
            Columns((column(self._precision()), column(self._recall()))),
            Heading(words.say("reading.f1_title")),
            Paragraph(self.why_f1()),
            Paragraph(
                words.say("reading.f1_formula", fraction=f1_fraction, value=words.precise.figure(counts.f1)), "formula"
            ),
            *map(Paragraph, closing),
        )
        return Section("reading", words.text("section.reading"), words.say("reading.title"), blocks)

    def slides(self, ranked_by: Text, closing: Sequence[Text]) -> Iterator[Slide]:
        words, counts, kicker = self.words, self.counts, self.words.text("section.reading")
        named = Paragraph(words.say("matrix.title", system=self.system), "note")
        halves = (
            words.say("reading.true_false"),
            words.say("reading.positive_negative"),
            words.say("reading.not_good"),
        )
        matrix = outcome_matrix(words, counts, story=self.has_referee and not self.own_story)
        story = as_text(self.own_story) if self.own_story else self._story(words.for_a_slide)
        yield Slide(
            kicker, words.say("talk.outcomes"), ((matrix, named),), (self._story(words), *halves), story, essential=True
        )
        for worked in (self._precision(), self._recall()):
            matrix = outcome_matrix(words, counts, highlighted=worked.outcomes, stacked=True)
            sums = (
                Paragraph(as_text(worked.name), "label"),
                Paragraph(as_text(f"{worked.fraction} ="), "formula"),
                Paragraph(as_text(worked.value), "big"),
            )
            notes = (worked.start, worked.sentence, worked.speaker_note)
            yield Slide(worked.name, worked.slide_title, ((matrix, named), sums), notes, worked.start)
        yield Slide(
            kicker,
            words.say("talk.same_catches", tp=counts.tp),
            ((one_outcome_bar(words.for_a_slide, outcome_parts(words, counts)),),),
            (self.why_f1(), *closing),
            spaced(words.for_a_slide.say("reading.f1_title"), ranked_by),
            essential=True,
            footing=note(*closing, words.say("talk.figures_of", system=self.system)),
        )

    def why_f1(self) -> Text:
        counts = self.counts
        lopsided = self.words.say("reading.f1_lopsided", share=self.words.figure(counts.share))
        return spaced(lopsided if counts.real and counts.others else (), self.words.say("reading.f1"))

    def _story(self, words: Words) -> Text:
        if self.own_story:
            return as_text(self.own_story)
        return words.say("story.text" if self.has_referee else "story.two_classes")

    def _precision(self) -> _Worked:
        words, tp, flagged = self.words, self.counts.tp, self.counts.flagged
        value = words.precise.figure(self.counts.precision, PRECISION)
        return _Worked(
            name=words.text("term.precision"),
            outcomes=("caught", "false_alarm"),
            fraction=f"{tp:,} ÷ ({tp:,} + {self.counts.fp:,})",
            value=value,
            sentence=words.say("reading.precision" if flagged else "reading.no_precision", tp=tp, flagged=flagged),
            title=words.say("reading.precision_title"),
            slide_title=words.say("talk.precision", tp=tp, flagged=flagged),
            start=words.say("talk.precision_start"),
            speaker_note=words.say("talk.precision_note", value=value),
        )

    def _recall(self) -> _Worked:
        words, tp, real = self.words, self.counts.tp, self.counts.real
        value = words.precise.figure(self.counts.recall, RECALL)
        return _Worked(
            name=words.text("term.recall"),
            outcomes=("caught", "missed"),
            fraction=f"{tp:,} ÷ ({tp:,} + {self.counts.fn:,})",
            value=value,
            sentence=words.say("reading.recall" if real else "reading.no_recall", tp=tp, real=real),
            title=words.say("reading.recall_title"),
            slide_title=words.say("talk.recall", tp=tp, real=real),
            start=words.say("talk.recall_start"),
            speaker_note=words.say("talk.recall_note", value=value),
        )
