"""Section 2: how to read the figures, worked on one system's own counts."""

from dataclasses import dataclass

from reportgen.compose.matrices import outcome_matrix
from reportgen.compose.words import Words
from reportgen.language.numbers import percent
from reportgen.model.counts import Counts
from reportgen.model.document import Aligned, Block, Columns, Heading, Paragraph, Section, Text, as_text, spaced

_SHORT_NAME, _THE_REST = 12, ("other", "others", "none", "기타")


@dataclass(frozen=True)
class Lesson:
    """The counts that the explanations use. With many classes, those of one class against the rest."""

    words: Words
    counts: Counts
    system: str

    @property
    def story(self) -> Text:
        own = self.words.settings.story
        return as_text(own) if own else self.words.say("story.text")

    def lit(self, metric: str) -> tuple[str, str]:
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


def lesson(words: Words) -> Lesson:
    analysis = words.analysis
    score, system = analysis.systems[analysis.featured].score, words.name(analysis.featured)
    if score.counts:
        return Lesson(words, score.counts, system)

    def teaches(number: int) -> tuple[int, ...]:
        """Best is a class with something in all four cells, and a short name that cannot be taken for "the rest"."""
        each, name = score.classes[number], words.label(number)
        least = min(each.right, each.real - each.right, each.predicted - each.right)
        return least > 0, len(name) <= _SHORT_NAME and name.lower() not in _THE_REST, least, each.right, each.real

    number = max(range(len(score.classes)), key=teaches)
    return Lesson(words.about(number), score.counts_for(number), system)


def reading(words: Words) -> Section:
    if not words.analysis.classes:
        blocks = tuple(error_rate_lesson(words))
        return Section("reading", words.text("section.reading"), words.say("rate.title", metric=words.metric()), blocks)
    taught = lesson(words)
    analysis, words, counts = words.analysis, taught.words, taught.counts
    one_class = words.say("reading.one_class", n=len(analysis.classes)) if len(analysis.classes) > 2 else ()

    def worked(metric: str) -> tuple[Block, ...]:
        return (
            Heading(words.say(f"reading.{metric}_title")),
            outcome_matrix(words, counts, small=True, lit=taught.lit(metric)),
            Paragraph(as_text(f"{taught.fraction(metric)} = {taught.value(metric)}"), "formula"),
            Paragraph(taught.sentence(metric)),
        )

    def half(name: str) -> tuple[Block, ...]:
        return Paragraph(words.say(f"reading.{name}_title"), "label"), Paragraph(words.say(f"reading.{name}"), "note")

    page: list[Block] = [
        Paragraph(spaced(taught.story, words.say("reading.ground_truth"), one_class)),
        Heading(words.say("matrix.title", system=taught.system)),
        outcome_matrix(words, counts, story=not words.settings.story),
        Heading(words.say("reading.halves")),
        Columns((half("true_false"), half("positive_negative"))),
        Paragraph(words.say("reading.not_good"), "note"),
        Columns((worked("precision"), worked("recall"))),
        Heading(words.say("reading.f1_title")),
        Paragraph(taught.f1_reason),
        Paragraph(words.say("reading.f1_formula", fraction=taught.f1_fraction, value=taught.value("f1")), "formula"),
    ]
    score = analysis.systems[analysis.featured].score
    if analysis.beta is not None:
        page.append(
            Paragraph(
                words.say("reading.fbeta", metric=words.metric(), beta=f"{analysis.beta:g}", value=words.value(score))
            )
        )
    if analysis.focus is None:
        page.append(Paragraph(words.say("reading.macro", value=words.value(score))))
    return Section("reading", words.text("section.reading"), words.say("reading.title"), tuple(page), one_page=True)


def error_rate_lesson(words: Words) -> list[Block]:
    return [
        Paragraph(words.say("rate.compare")),
        error_rate_example(words),
        Paragraph(words.say("rate.sum", metric=words.metric(), system=words.name(words.analysis.featured))),
        Paragraph(error_rate_formula(words), "formula"),
        Paragraph(words.say("rate.lower")),
    ]


def error_rate_example(words: Words) -> Aligned:
    said, heard = (words.text(f"rate.example_{side}_{words.analysis.metric}").split() for side in ("said", "heard"))
    columns = []
    for a, b in zip(said, heard, strict=False):
        edit = "insertions" if a == "–" else "deletions" if b == "–" else "substitutions" if a != b else ""
        columns.append(((a, b, words.text(f"column.{edit}") if edit else ""), "differs" if edit else "passed"))
    return Aligned(words.text("rate.example"), (words.text("line.said"), words.text("line.heard"), ""), tuple(columns))


def error_rate_formula(words: Words) -> Text:
    score = words.analysis.systems[words.analysis.featured].score
    edits = " + ".join(f"{score.count(name):,}" for name in ("substitutions", "deletions", "insertions"))
    return as_text(f"({edits}) ÷ {score.count('reference_length'):,} = {words.value(score)}")
