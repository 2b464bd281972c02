"""Classes of equal standing."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose import rarity
from reportgen.compose.class_lesson import ClassLesson
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import LARGEST_TABLE, class_chart, class_matrix
from reportgen.compose.per_system import confusions, per_class, system_cards, weakest_classes
from reportgen.compose.talk.lesson import why_not_accuracy
from reportgen.compose.topics import Topic, note
from reportgen.model.document import (
    Block,
    Card,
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

_NARROW_NAME, _ON_PAGE_1, _MOST_CONFUSIONS, _ON_A_SLIDE = 10, 4, 10, 5


class ClassPages(KindPages):
    name = "classes"
    columns = ("accuracy", "macro_precision", "macro_recall")
    brief_columns = ("accuracy",)
    slice_columns = ("accuracy",)
    example_columns = ("truth", "answer")

    def test_set(self) -> Text:
        return self.words.say("summary.classes", n=len(self.analysis.classes))

    def did(self, score: Score, subject: str) -> Text:
        return self.words.say("did.classes", subject=subject, right=score.right, n=score.count("n"))

    def cards(self, score: Score) -> list[Card]:
        return self.cards_up_to_ranking(score, ["accuracy", "macro_recall", "macro_f1"])

    def summary_blocks(self) -> list[Block]:
        words, index = self.words, self.leading_index
        table = confusions(words, index, _ON_PAGE_1, brief=True)
        if table is None or len(self.analysis.classes) == 2:
            return []
        weakest = (Heading(words.say("summary.weakest")), weakest_classes(words, index, _ON_PAGE_1))
        return [Columns((weakest, (Heading(words.say("systems.confusions")), table)))]

    def lesson(self) -> Section:
        return ClassLesson(self.words).page([self._macro(), *self.ranking_metric_lesson("macro_f1")])

    def lesson_slides(self) -> Iterator[Slide]:
        yield from ClassLesson(self.words).slides()
        slide = self.ranking_metric_slide("macro_f1")
        yield replace(slide, notes=(ClassLesson(self.words).say("lesson.f1"), self._macro(), *slide.notes))

    def own_mistakes(self) -> Iterator[Topic]:
        words, index = self.words, self.analysis.examined
        table, profile = confusions(words, index, _MOST_CONFUSIONS), self.analysis.findings.profiles[index]
        if table is None or len(self.analysis.classes) == 2:
            return
        attracts: tuple[Block, ...] = ()
        if profile.attractor is not None:
            score = self.analysis.systems[index].score
            own = score.classes[profile.attractor]
            counts = {"wrong": own.predicted - own.right, "total": score.count("n") - score.right}
            attracts = (Paragraph(words.say("lesson.attractor", label=words.label(profile.attractor), **counts)),)
        yield Topic(words.say("systems.confusions"), (*attracts, table))

    def finding_slides(self) -> Iterator[Slide]:
        words, index = self.words, self.analysis.examined
        if len(self.analysis.classes) > 2 and (table := confusions(words, index, _ON_A_SLIDE)):
            named = note(words.say("talk.figures_of", system=words.name(index)))
            yield Slide(
                words.text("section.mistakes"),
                words.say("systems.confusions"),
                ((table, *named),),
                (self._systems_title(),),
            )

    def systems(self) -> tuple[Text, list[Block]]:
        """A large matrix cannot be read small, so only the featured system's is given."""
        words, classes, alone = self.words, len(self.analysis.classes), len(self.analysis.ranked) == 1
        blocks = per_class(words, with_matrix=alone and classes > 4)
        if not alone and classes <= LARGEST_TABLE:
            blocks += [Heading(words.say("systems.each")), *system_cards(self)]
        return self._systems_title(), blocks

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
        reason = words.say("why.macro") if self.analysis.metric == "macro_f1" and fewest < most else ()
        blocks = (Together((Paragraph(spaced(sizes, words.say("why.accuracy"), reason)), self._trivial_table())),)
        return Section("why", words.text("section.why_context"), rarity.trivial_title(words), blocks)

    def why_slides(self) -> Iterator[Slide]:
        words = self.words
        notes = (words.say("why.accuracy"), self._macro(), *self.questions())
        idle, system = self.analysis.trivial[0], as_text(words.short(self.analysis.featured))
        cards = tuple(
            (
                replace(
                    self.card(score, "accuracy", words.say("talk.right_of", right=score.right, n=score.count("n"))),
                    label=label,
                    tone=tone,
                ),
            )
            for label, score, tone in (
                (words.say(f"why.{idle.name}"), idle.score, "muted"),
                (system, self.featured, "caught"),
            )
        )
        yield Slide(words.text("section.why_context"), rarity.trivial_title(words, "talk"), cards, notes)

    def questions(self) -> tuple[Text, ...]:
        return () if self.analysis.metric == "accuracy" else (why_not_accuracy(self.words),)

    @property
    def matrices_across(self) -> int:
        classes = len(self.analysis.classes)
        narrow = all(len(self.words.label(i)) <= _NARROW_NAME for i in range(classes))
        return max(1, min(3, 10 // classes)) if narrow else 1

    def matrix_block(self, index: int) -> Block | None:
        if len(self.analysis.classes) > LARGEST_TABLE:
            return confusions(self.words, index, _ON_PAGE_1, brief=True)
        return class_matrix(self.words, self.analysis.systems[index].score, small=True)

    def matrix_charts(self) -> tuple[Chart, ...]:
        return tuple(class_chart(self.words, index) for index in range(len(self.analysis.ranked)))

    def terms(self) -> Iterator[str]:
        yield from ("matrix", "class_precision", "class_recall", "f1", "accuracy", "macro")

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("rule.averages")

    def _macro(self) -> Text:
        return self.words.say("reading.macro", value=self.words.value(self.featured, "macro_f1"))

    def _trivial_table(self) -> Table:
        return rarity.trivial_table(self.words, [], ["macro_recall"])

    def _systems_title(self) -> Text:
        f1 = self.analysis.findings.profiles[self.analysis.featured].f1_range
        key = "systems.title_classes_same" if f1.low == f1.high else "systems.title_classes"
        return self.words.say(key, low=self.words.share(f1.low), high=self.words.share(f1.high))
