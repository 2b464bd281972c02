"""Classes of equal standing."""

from collections.abc import Iterator

from reportgen.compose import rarity
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import LARGEST_TABLE, class_chart, class_matrix
from reportgen.compose.outcomes import Lesson, outcomes_page
from reportgen.compose.per_system import confusions, per_class, system_cards
from reportgen.compose.talk.lesson import outcome_slides, why_not_accuracy
from reportgen.language.numbers import signed
from reportgen.model.document import (
    Block,
    Card,
    Chart,
    Heading,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)
from reportgen.model.score import Score

_MOST_SIDE_BY_SIDE, _NARROW_NAME = 5, 10


class ClassPages(KindPages):
    name = "classes"
    columns = ("accuracy", "macro_precision", "macro_recall")
    brief_columns = ("accuracy",)
    trend_metrics = ("accuracy",)
    example_columns = ("truth", "answer")

    def test_set(self) -> Text:
        return self.words.say("summary.classes", n=len(self.analysis.classes))

    def did(self, score: Score, subject: str) -> Text:
        return self.words.say("did.classes", subject=subject, right=score.right, n=score.count("n"))

    def no_better_than_idle(self) -> Text:
        return self.words.say("verdict.weak_classes", metric=self.words.metric())

    def cards(self, score: Score) -> list[Card]:
        return self.cards_up_to_ranking(score, ["accuracy", "macro_recall", "macro_f1"], right=score.right)

    def switch(self, before: Score, after: Score, moved: Text) -> tuple[Text, ...]:
        return moved, self.words.say("choice.switch_right", change=signed(after.right - before.right))

    def first_takeaways(self) -> Iterator[Text]:
        number = self.analysis.findings.profiles[0].weakest_first[0]
        weakest, words = self.analysis.systems[0].score.classes[number], self.words
        if weakest.f1 != 1:
            counts = {"real": weakest.real, "right": weakest.right, "wrong": weakest.predicted - weakest.right}
            yield words.say("finding.weakest_class", label=words.label(number), f1=words.share(weakest.f1), **counts)

    def lesson(self) -> Section:
        return outcomes_page(self._lesson(), [self._macro(), *self.ranking_metric_lesson("macro_f1")])

    def lesson_slides(self) -> Iterator[Slide]:
        lesson = self._lesson()
        closing = [self._macro(), *self.ranking_metric_lesson("macro_f1")]
        return outcome_slides(lesson, self.did(self.featured, lesson.system), closing)

    def why(self) -> Section:
        words, profile = self.words, self.analysis.findings.profiles[self.analysis.featured]
        most, fewest = (self.featured.classes[i].real for i in (profile.commonest, profile.rarest))
        sizes = words.say(
            "why.even_sizes" if fewest == most else "why.sizes",
            commonest=words.label(profile.commonest),
            most=most,
            rarest=words.label(profile.rarest),
            fewest=fewest,
        )
        reason = words.say("why.macro") if self.analysis.metric == "macro_f1" else ()
        blocks = (Paragraph(spaced(sizes, words.say("why.accuracy"), reason)), self._trivial_table())
        return Section("why", words.text("section.why_context"), rarity.trivial_title(words), blocks)

    def why_slides(self) -> Iterator[Slide]:
        words = self.words
        blocks = (self._trivial_table(), Paragraph(self._macro()))
        notes = (words.say("why.accuracy"), *self.questions())
        yield Slide(words.text("section.why_context"), rarity.trivial_title(words), (blocks,), notes)

    def questions(self) -> tuple[Text, ...]:
        return () if self.analysis.metric == "accuracy" else (why_not_accuracy(self.words),)

    def systems(self) -> tuple[Text, list[Block]]:
        words, classes, alone = self.words, len(self.analysis.classes), len(self.analysis.ranked) == 1
        blocks = per_class(words, with_matrix=alone)
        if not alone:
            narrow = classes <= _MOST_SIDE_BY_SIDE and all(len(words.label(i)) <= _NARROW_NAME for i in range(classes))
            across = 2 if narrow else 1
            cards = system_cards(self, self._matrix, across if classes <= LARGEST_TABLE else 3)
            blocks += [Heading(words.say("systems.each")), *cards]
        return self._systems_title(), blocks

    def matrix_charts(self) -> tuple[Chart, ...]:
        return tuple(class_chart(self.words, index) for index in range(len(self.analysis.ranked)))

    def mistake_slides(self) -> Iterator[Slide]:
        words, featured = self.words, self.analysis.featured
        if table := confusions(words, 5):
            notes = (words.say("systems.per_class", system=words.name(featured)), self._systems_title())
            blocks = (table, Paragraph(as_text(words.short(featured)), "note"))
            yield Slide(words.text("section.mistakes"), words.say("systems.confusions"), (blocks,), notes)

    def terms(self) -> Iterator[str]:
        yield from ("matrix", "class_precision", "class_recall", "f1", "accuracy", "macro")

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("rule.averages")

    def _lesson(self) -> Lesson:
        number = self.analysis.findings.profiles[self.analysis.featured].example
        return Lesson(
            self.words.about(number), self.featured.counts_for(number), self.words.name(self.analysis.featured)
        )

    def _macro(self) -> Text:
        return self.words.say("reading.macro", value=self.words.value(self.featured, "macro_f1"))

    def _trivial_table(self) -> Table:
        return rarity.trivial_table(self.words, [], ["macro_recall"])

    def _matrix(self, index: int) -> Block:
        if len(self.analysis.classes) > LARGEST_TABLE:
            return class_chart(self.words, index, labelled=False)
        return class_matrix(self.words, self.analysis.systems[index].score)

    def _systems_title(self) -> Text:
        f1 = self.analysis.findings.profiles[self.analysis.featured].f1_range
        key = "systems.title_classes_same" if f1.low == f1.high else "systems.title_classes"
        return self.words.say(key, low=self.words.share(f1.low), high=self.words.share(f1.high))
