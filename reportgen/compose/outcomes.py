"""The lesson on the four outcomes, precision, recall and F1, worked on one system's own counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.compose.matrices import outcome_matrix
from reportgen.compose.words import Words
from reportgen.language.numbers import percent
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Columns, Heading, Paragraph, Section, Text, as_text, spaced


@dataclass(frozen=True)
class Lesson:
    """The counts that the explanations use."""

    words: Words
    counts: Counts
    system: str

    @property
    def story(self) -> Text:
        own = self.words.settings.story
        return as_text(own) if own else self.words.say("story.text")

    def highlighted(self, metric: str) -> tuple[str, str]:
        return "caught", "false_alarm" if metric == "precision" else "missed"

    def fraction(self, metric: str) -> str:
        counts = self.counts
        return f"{counts.tp:,} ÷ ({counts.tp:,} + {counts.fp if metric == 'precision' else counts.fn:,})"

    def value(self, metric: str) -> str:
        return self.words.share(getattr(self.counts, metric), metric)

    def sentence(self, metric: str) -> Text:
        key = metric if getattr(self.counts, metric) is not None else f"no_{metric}"
        return self.words.say(f"reading.{key}", tp=self.counts.tp, flagged=self.counts.flagged, real=self.counts.real)

    @property
    def f1_fraction(self) -> str:
        return f"2 × {self.counts.tp:,} ÷ ({self.counts.flagged:,} + {self.counts.real:,})"

    @property
    def f1_reason(self) -> Text:
        counts = self.counts
        lopsided = self.words.say("reading.f1_lopsided", share=percent(counts.share))
        return spaced(lopsided if counts.real and counts.others else (), self.words.say("reading.f1"))


def outcomes_page(lesson: Lesson, closing: Sequence[Text]) -> Section:
    """`closing` leads on from F1 to the ranking metric."""
    words, counts = lesson.words, lesson.counts

    def worked(metric: str) -> tuple[Block, ...]:
        return (
            Heading(words.say(f"reading.{metric}_title")),
            outcome_matrix(words, counts, small=True, highlighted=lesson.highlighted(metric)),
            Paragraph(as_text(f"{lesson.fraction(metric)} = {lesson.value(metric)}"), "formula"),
            Paragraph(lesson.sentence(metric)),
        )

    def half(name: str) -> tuple[Block, ...]:
        return Paragraph(words.say(f"reading.{name}_title"), "label"), Paragraph(words.say(f"reading.{name}"), "note")

    page: list[Block] = [
        Paragraph(spaced(lesson.story, words.say("reading.ground_truth"))),
        Heading(words.say("matrix.title", system=lesson.system)),
        outcome_matrix(words, counts, story=not words.settings.story),
        Heading(words.say("reading.halves")),
        Columns((half("true_false"), half("positive_negative"))),
        Paragraph(words.say("reading.not_good"), "note"),
        Columns((worked("precision"), worked("recall"))),
        Heading(words.say("reading.f1_title")),
        Paragraph(lesson.f1_reason),
        Paragraph(words.say("reading.f1_formula", fraction=lesson.f1_fraction, value=lesson.value("f1")), "formula"),
    ]
    page += map(Paragraph, closing)
    return Section("reading", words.text("section.reading"), words.say("reading.title"), tuple(page), one_page=True)
