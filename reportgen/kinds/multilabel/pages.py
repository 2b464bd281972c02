"""Items with several labels, each of which has the four outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from reportgen.compose.cards import ranking_metric_lesson, ranking_metric_slide
from reportgen.compose.kind_pages import (
    Introduction,
    KindPages,
    Lesson,
    Matrices,
    Method,
    OnPageOne,
    OwnFindings,
    TableColumns,
)
from reportgen.compose.per_system import class_formula, class_shares
from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import cell, number
from reportgen.kinds.multilabel.metrics import MICRO_F1, most_added, most_left_out
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Block, Cell, Columns, Heading, Paragraph, Section, Slide, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import ClassScore, Score
from reportgen.stats.metrics import ACCURACY, F1, MACRO_F1, MACRO_PRECISION, MACRO_RECALL, PRECISION, RECALL

_ON_PAGE_1, _ON_A_SLIDE, _MOST_LABELS, _MOST_SYSTEMS = 4, 5, 25, 5
_QUESTIONS = {
    ACCURACY: "labels.ask_accuracy",
    MACRO_F1: "labels.ask_macro_f1",
    MACRO_RECALL: "labels.ask_recall",
    MACRO_PRECISION: "labels.ask_precision",
}
_OUTCOMES = {
    "caught": "labels.cell_caught",
    "missed": "labels.cell_missed",
    "false_alarm": "labels.cell_false_alarm",
    "passed": "labels.cell_passed",
}


class MultilabelPages(KindPages):
    def introduction(self) -> Introduction:
        words, labels = self.words, self.analysis.first.score.classes
        items = words.say(
            "labels.test_set", n=sum(each.real > 0 for each in labels), total=sum(each.real for each in labels)
        )
        question, aim = words.say("talk.question_multilabel"), words.say("talk.aim_multilabel")
        return Introduction(words.text("title.multilabel"), question, aim, items)

    def columns(self) -> TableColumns:
        ranking = (ACCURACY, MACRO_PRECISION, MACRO_RECALL, MICRO_F1)
        return TableColumns(
            ranking,
            (MICRO_F1,),
            (ACCURACY, MICRO_F1),
            shown_sides=("truth", "answer"),
            scorecard=(MACRO_RECALL, MACRO_PRECISION),
            questions=_QUESTIONS,
        )

    def mistakes_title(self, standing: Standing) -> Text:
        _, left_out, added = (count for *_, count in self._bar(standing.score.classes))
        return self.words.say("labels.mistakes", system=standing, fn=left_out, fp=added)

    def on_page_one(self) -> OnPageOne:
        words, score = self.words, self.analysis.leading.score
        labels = score.classes

        def half(heading: Text, title: str, wholes: dict[int, int]) -> list[tuple[Block, ...]]:
            rows = tuple(
                (cell(words.label(at)), number(f"{n - labels[at].right:,} / {n:,}")) for at, n in wholes.items()
            )
            return [(Heading(heading), Table(words.header("column.label", title), rows))] if rows else []

        due = {at: labels[at].real for at, _ in most_left_out(score)[:_ON_PAGE_1]}
        given = {at: labels[at].predicted for at, _ in most_added(score)[:_ON_PAGE_1]}
        halves = half(words.say("labels.most_left_out"), "column.left_out", due)
        halves += half(words.say("labels.most_added"), "column.added", given)
        return OnPageOne(blocks=[Columns(tuple(halves))] if halves else [])

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        own = featured.score.classes[self._example]
        lead, precision, recall = self._say("labels.lead"), self._say("labels.precision"), self._say("labels.recall")
        averages = self._say("labels.macro"), self._say("labels.micro"), self._say("labels.whole")

        def worked(metric: Metric, heading: Text, told: Text) -> list[Block]:
            return together(Topic(heading, (Paragraph(told), Paragraph(class_formula(words, own, metric), "formula"))))

        blocks = (
            Paragraph(spaced(words.say("reading.ground_truth"), lead)),
            self._matrix(),
            *worked(PRECISION, words.say("reading.precision_title"), precision),
            *worked(RECALL, words.say("labels.recall_title"), recall),
            Heading(words.say("labels.averages_title")),
            *map(Paragraph, (*averages, *ranking_metric_lesson(self, MACRO_F1))),
        )
        matrix: tuple[Block, ...] = (self._matrix(), *note(words.say("talk.figures_of", system=featured)))
        slides = [
            Slide(kicker, self._say("talk.label_outcomes"), (matrix,), (lead, precision, recall), essential=True),
            replace(ranking_metric_slide(self, MACRO_F1, [ACCURACY, MICRO_F1]), notes=averages[::-1]),
        ]
        return Lesson(Section("reading", kicker, words.say("labels.title"), blocks), slides)

    def own_findings(self) -> OwnFindings:
        words, examined = self.words, self.analysis.examined
        weakest = {at: examined.score.classes[at] for at in _weakest_first(examined.score)[:_ON_A_SLIDE]}
        parts = [self._bar([each]) for each in weakest.values()]
        rows = tuple(
            (cell(words.label(at)), number(words.figure(own.f1)), bar)
            for (at, own), bar in zip(weakest.items(), stacks(parts), strict=True)
        )
        named = words.say("talk.figures_of", system=examined)
        table = Table((*words.header("column.label", F1), legend(parts[0])), rows)
        slide = Slide(
            words.text("section.mistakes"),
            words.say("labels.weakest", label=words.label(next(iter(weakest)))),
            ((table, *note(named)),),
            (named,),
        )
        return OwnFindings(slides=[slide])

    def every_system(self) -> Topic:
        words, featured, ranked = self.words, self.analysis.featured, self.analysis.ranked
        every = _weakest_first(featured.score)
        capped = words.say("labels.capped", n=_MOST_LABELS, total=len(every)) if len(every) > _MOST_LABELS else ()
        blocks: list[Block] = [
            Paragraph(spaced(words.say("labels.per_label", system=featured), capped)),
            self._outcomes(featured, _MOST_LABELS),
        ]
        if len(ranked) > 1:
            shown = ranked[:_MOST_SYSTEMS]
            rows = tuple(
                (cell(words.label(at)), *(number(words.figure(each.score.classes[at].f1)) for each in shown))
                for at in every[:_MOST_LABELS]
            )
            header = (*words.header("column.label"), *(number(words.marked(each)) for each in shown))
            blocks += together(Topic(words.say("labels.side_by_side"), (Table(header, rows),)))
        lowest_f1 = words.figure(featured.score.classes[every[0]].f1)
        return Topic(words.say("labels.systems", label=words.label(every[0]), f1=lowest_f1), tuple(blocks))

    def matrices(self) -> Matrices:
        return Matrices(lambda standing: self._outcomes(standing, _ON_A_SLIDE), across=1)

    def method(self) -> Method:
        terms = (
            "term.class_precision",
            "term.class_recall",
            "term.f1",
            "term.macro",
            "term.micro_f1",
            "term.whole_set",
        )
        return Method(terms, [self.words.say("labels.rule")])

    @cached_property
    def _example(self) -> int:
        """The label that the lesson is best worked on."""

        def worth(own: ClassScore) -> tuple[int, int]:
            return min(own.right, own.predicted - own.right, own.real - own.right), own.real

        labels = self.analysis.featured.score.classes
        return max(range(len(labels)), key=lambda at: worth(labels[at]))

    def _bar(self, labels: Sequence[ClassScore]) -> list[Part]:
        found = sum(each.right for each in labels)
        return [
            ("caught", self.words.text("labels.part_caught"), found),
            ("missed", self.words.text("labels.part_missed"), sum(each.real for each in labels) - found),
            ("false_alarm", self.words.text("labels.part_false_alarm"), sum(each.predicted for each in labels) - found),
        ]

    def _say(self, key: str) -> Text:
        """A message that may name the featured system and the lesson's label, and give their figures."""
        words, featured = self.words, self.analysis.featured
        score, example = featured.score, self._example
        own = score.classes[example]
        return words.say(
            key,
            system=featured,
            n=score.count("n"),
            all_right=score.right,
            **{each.name: words.value(score, each) for each in (ACCURACY, MICRO_F1, MACRO_F1)},
            label=words.label(example),
            right=own.right,
            real=own.real,
            predicted=own.predicted,
            f1=words.figure(own.f1),
        )

    def _counts(self, score: Score, label: int) -> dict[str, int]:
        """One label's four outcomes, by their tones."""
        counts = {tone: count for tone, _, count in self._bar([score.classes[label]])}
        return counts | {"passed": score.count("n") - sum(counts.values())}

    def _matrix(self) -> Table:
        featured = self.analysis.featured
        caught, missed, added, passed = (
            Cell(as_text(f"{count:,}"), tone=tone, below=(self.words.text(_OUTCOMES[tone]),))
            for tone, count in self._counts(featured.score, self._example).items()
        )
        header = tuple(cell(self._say(key)) for key in ("matrix.corner", "labels.given", "labels.not_given"))
        rows = (
            (cell(self._say("labels.applies")), caught, missed),
            (cell(self._say("labels.applies_not")), added, passed),
        )
        return Table(header, rows, "matrix")

    def _outcomes(self, standing: Standing, most: int) -> Table:
        """A row for each of a system's weakest labels."""
        words, score = self.words, standing.score
        rows = tuple(
            (
                cell(words.label(at)),
                *map(cell, self._counts(score, at).values()),
                *class_shares(words, score.classes[at]),
            )
            for at in _weakest_first(standing.score)[:most]
        )
        return Table(words.header("column.label", *_OUTCOMES.values(), PRECISION, RECALL, F1), rows)


def _weakest_first(score: Score) -> list[int]:
    """The labels that an item has or was given, by F1."""
    labels = score.classes
    in_use = [at for at, each in enumerate(labels) if each.real or each.predicted]
    return sorted(in_use, key=lambda at: (not labels[at].real, labels[at].f1 or 0))
