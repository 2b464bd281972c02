"""Items with several labels, each of which has the four outcomes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from reportgen.compose.cell_links import linked
from reportgen.compose.counts import harms_added
from reportgen.compose.kind_pages import (
    Introduction,
    KindPages,
    Lesson,
    Matrices,
    Method,
    OwnFindings,
    TableColumns,
)
from reportgen.compose.lesson import ranked_by, ranking_metric_lesson
from reportgen.compose.outcome_bars import outcome_parts, outcome_picture
from reportgen.compose.per_system import class_formula, class_shares
from reportgen.compose.pictures import Part, legend, stack_cells
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import cell, number
from reportgen.kinds.multilabel.metrics import MICRO_F1
from reportgen.language.numbers import times
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Cell, Heading, Paragraph, Section, Slide, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import ClassScore, Score
from reportgen.stats.metrics import ACCURACY, F1, MACRO_F1, MACRO_PRECISION, MACRO_RECALL, PRECISION, RECALL

_ON_PAGE_1, _ON_A_SLIDE, _MOST_LABELS, _MOST_SYSTEMS = 3, 5, 25, 5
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
    has_outcomes = True
    wording: ClassVar = {
        "bars.caught": "labels.part_caught",
        "bars.missed": "labels.part_missed",
        "bars.false_alarm": "labels.part_false_alarm",
        "bars.recall": "labels.bracket_recall",
        "bars.precision": "labels.bracket_precision",
    }

    def introduction(self) -> Introduction:
        words, labels = self.words, self.analysis.first.score.classes
        items = words.say(
            "labels.test_set", n=sum(each.real > 0 for each in labels), total=sum(each.real for each in labels)
        )
        question, aim = words.say("talk.question_multilabel"), words.say("talk.aim_multilabel")
        return Introduction("", question, aim, items)

    def columns(self) -> TableColumns:
        ranking = (ACCURACY, MACRO_PRECISION, MACRO_RECALL, MICRO_F1)
        return TableColumns(
            ranking,
            (MICRO_F1,),
            (ACCURACY, MICRO_F1),
            shown_sides=("truth", "answer"),
            on_page_one=(ACCURACY,),
            questions=_QUESTIONS,
        )

    def mistakes_title(self, standing: Standing) -> Text:
        left_out, _, added = (each.size for each in self.bar(standing.score))
        return self.words.say("labels.mistakes", system=standing, fn=left_out, fp=added)

    def bar(self, score: Score) -> Sequence[Part]:
        return self._bar(score.classes)

    def harms(self, score: Score) -> Mapping[str, int]:
        left_out, _, added = self.bar(score)
        return {"added": added.size, "left_out": left_out.size}

    def pictures(self) -> Sequence[Topic]:
        return [
            outcome_picture(self),
            Topic(
                self.words.say("labels.weakest_ones", system=self.analysis.leading),
                (self._weakest(self.analysis.leading, _ON_PAGE_1),),
            ),
        ]

    def remark(self) -> Text:
        """F1 can put a system first that makes more mistakes in all."""
        found = self.analysis.findings.head_to_head
        if found is None or found.first is not self.analysis.chosen or not found.counts_compare:
            return ()
        added = harms_added(self, found.own, found.other)
        if len(added) < 2 or not min(added.values()) < 0 < sum(added.values()):
            return ()
        (gain, fewer), (loss, more) = added.items()
        names = {"gain": self.words.text(f"count.{gain}"), "loss": self.words.text(f"count.{loss}")}
        return self.words.say("labels.more_mistakes", times=times(more / -fewer), **names)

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
        notes, point = (lead, precision, recall, *averages), spaced(words.say("talk.label_averages"), ranked_by(self))
        slides = [Slide(kicker, self._say("talk.label_outcomes"), (matrix,), notes, point, essential=True)]
        return Lesson(Section("reading", kicker, words.say("labels.title"), blocks), slides)

    def own_findings(self) -> OwnFindings:
        words, examined = self.words, self.analysis.examined
        title = words.say("labels.weakest", label=words.label(_weakest_first(examined.score)[0]))
        body: tuple[Block, ...] = (self._weakest(examined), *note(words.say("talk.figures_of", system=examined)))
        point = self.mistakes_title(examined)
        return OwnFindings(slides=[Slide(words.text("section.mistakes"), title, (body,), (point,), point)])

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
        found, due, given = (sum(getattr(each, name) for each in labels) for name in ("right", "real", "predicted"))
        return outcome_parts(self.words, Counts(tp=found, fp=given - found, fn=due - found, tn=0))

    def _weakest(self, standing: Standing, most: int = _ON_A_SLIDE) -> Table:
        words = self.words
        weakest = {at: standing.score.classes[at] for at in _weakest_first(standing.score)[:most]}
        parts = [self._bar([each]) for each in weakest.values()]
        rows = tuple(
            (cell(words.label(at)), number(words.figure(own.f1)), bar)
            for (at, own), bar in zip(weakest.items(), stack_cells(parts), strict=True)
        )
        return Table((*words.header("column.label", F1), cell(legend(parts[0]))), rows)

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
        missed, caught, added = (each.size for each in self._bar([score.classes[label]]))
        counts = {"caught": caught, "missed": missed, "false_alarm": added}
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
        label = self.analysis.classes[self._example]
        outcomes = ("caught", "missed"), ("false_alarm", "passed")
        views = [[{"label": label, "outcome": each} for each in row] for row in outcomes]
        return linked(self, featured, Table(header, rows, "matrix"), views, featured.score)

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
