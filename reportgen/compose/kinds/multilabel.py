"""Items with several labels, each of which has the four outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import cell, number
from reportgen.model.document import (
    Block,
    Card,
    Cell,
    Columns,
    Heading,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)
from reportgen.model.score import ClassScore, Score

_ON_PAGE_1, _ON_A_SLIDE, _MOST_LABELS, _MOST_SYSTEMS = 4, 5, 25, 5


class MultilabelPages(KindPages):
    name = "multilabel"
    columns = ("accuracy", "macro_precision", "macro_recall", "micro_f1")
    brief_columns = ("micro_f1",)
    slice_columns = ("accuracy", "micro_f1")
    example_columns = ("truth", "answer")

    def test_set(self) -> Text:
        labels = self.analysis.systems[0].score.classes
        return self.words.say(
            "labels.test_set", n=sum(each.real > 0 for each in labels), total=sum(each.real for each in labels)
        )

    def did(self, score: Score, subject: str) -> Text:
        caught, missed, added = (count for *_, count in self.parts(score))
        return self.words.say("labels.did", subject=subject, tp=caught, real=caught + missed, fp=added)

    def cards(self, score: Score) -> list[Card]:
        return self.cards_up_to_ranking(score, ["accuracy", "micro_f1", "macro_f1"])

    def card(self, score: Score, metric: str, caption: Text) -> Card:
        card = super().card(score, metric, caption)
        return (
            replace(card, label=self.words.say(f"labels.ask_{metric}")) if metric in ("accuracy", "macro_f1") else card
        )

    def parts(self, score: Score) -> list[Part]:
        return self._parts(score.classes)

    def summary_blocks(self) -> list[Block]:
        words, index = self.words, self.leading_index
        found, labels = self.analysis.findings.labels[index], self.analysis.systems[index].score.classes
        columns = []
        for key, numbers, side in (("left_out", found.most_left_out, "real"), ("added", found.most_added, "predicted")):
            wholes = {i: getattr(labels[i], side) for i in numbers[:_ON_PAGE_1]}
            rows = tuple((cell(words.label(i)), number(f"{n - labels[i].right:,} / {n:,}")) for i, n in wholes.items())
            if rows:
                columns.append((Heading(words.say(f"labels.most_{key}")), Table(words.header("label", key), rows)))
        return [Columns(tuple(columns))] if columns else []

    def lesson(self) -> Section:
        words = self.words
        blocks: list[Block] = [
            Paragraph(spaced(words.say("reading.ground_truth"), self._say("labels.lead"))),
            self._matrix(),
            *together(Topic(words.say("reading.precision_title"), self._worked("precision"))),
            *together(Topic(words.say("labels.recall_title"), self._worked("recall"))),
            Heading(words.say("labels.averages_title")),
            *(Paragraph(self._say(f"labels.{key}")) for key in ("macro", "micro", "whole")),
            *map(Paragraph, self.ranking_metric_lesson("macro_f1")),
        ]
        return Section("reading", words.text("section.reading"), words.say("labels.title"), tuple(blocks))

    def lesson_slides(self) -> Iterator[Slide]:
        words = self.words
        named = note(words.say("talk.figures_of", system=words.name(self.analysis.featured)))
        notes = tuple(self._say(f"labels.{key}") for key in ("lead", "precision", "recall"))
        yield Slide(
            words.text("section.reading"),
            self._say("talk.label_outcomes"),
            ((self._matrix(), *named),),
            notes,
            essential=True,
        )
        slide = self.ranking_metric_slide("macro_f1")
        yield replace(slide, notes=tuple(self._say(f"labels.{key}") for key in ("whole", "micro", "macro")))

    def finding_slides(self) -> Iterator[Slide]:
        words, index = self.words, self.analysis.examined
        weakest = self.analysis.findings.labels[index].weakest_first[:_ON_A_SLIDE]
        labels = [self.analysis.systems[index].score.classes[i] for i in weakest]
        parts = [self._parts([each]) for each in labels]
        rows = tuple(
            (cell(words.label(i)), number(words.share(own.f1)), bar)
            for i, own, bar in zip(weakest, labels, stacks(parts), strict=True)
        )
        named = words.say("talk.figures_of", system=words.name(index))
        table = Table((*words.header("label", "f1"), legend(parts[0])), rows)
        yield Slide(words.text("section.mistakes"), words.say("labels.weakest"), ((table, *note(named)),), (named,))

    def systems(self) -> tuple[Text, list[Block]]:
        words, analysis = self.words, self.analysis
        every = analysis.findings.labels[analysis.featured].weakest_first
        capped = words.say("labels.capped", n=_MOST_LABELS, total=len(every)) if len(every) > _MOST_LABELS else ()
        blocks: list[Block] = [
            Paragraph(spaced(words.say("labels.per_label", system=words.name(analysis.featured)), capped)),
            self._outcomes(analysis.featured, _MOST_LABELS),
        ]
        if len(analysis.ranked) > 1:
            shown = analysis.ranked[:_MOST_SYSTEMS]
            rows = tuple(
                (cell(words.label(i)), *(number(words.share(each.score.classes[i].f1)) for each in shown))
                for i in every[:_MOST_LABELS]
            )
            header = (*words.header("label"), *(number(words.marked(i)) for i in range(len(shown))))
            blocks += together(Topic(words.say("labels.side_by_side"), (Table(header, rows),)))
        weakest = self.featured.classes[every[0]]
        return words.say("labels.systems", label=words.label(every[0]), f1=words.share(weakest.f1)), blocks

    @property
    def matrices_across(self) -> int:
        return 1

    def matrix_block(self, index: int) -> Block:
        return self._outcomes(index, _ON_A_SLIDE)

    def mistakes_title(self, score: Score, system: str) -> Text:
        _, missed, added = (count for *_, count in self.parts(score))
        return self.words.say("labels.mistakes", system=system, fn=missed, fp=added)

    def terms(self) -> Iterator[str]:
        yield from ("class_precision", "class_recall", "f1", "macro", "micro_f1", "whole_set")

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("labels.rule")

    @property
    def _example(self) -> int:
        return self.analysis.findings.labels[self.analysis.featured].example

    def _parts(self, labels: Sequence[ClassScore]) -> list[Part]:
        right, real, predicted = (
            sum(getattr(each, side) for each in labels) for side in ("right", "real", "predicted")
        )
        sizes = {"caught": right, "missed": real - right, "false_alarm": predicted - right}
        return [(tone, self.words.text(f"labels.part_{tone}"), count) for tone, count in sizes.items()]

    def _say(self, key: str) -> Text:
        words, score = self.words, self.featured
        own = score.classes[self._example]
        counts = {
            "right": own.right,
            "real": own.real,
            "predicted": own.predicted,
            "n": score.count("n"),
            "all_right": score.right,
        }
        shares = {name: words.value(score, name) for name in ("accuracy", "micro_f1", "macro_f1")}
        names = {"system": words.name(self.analysis.featured), "label": words.label(self._example)}
        return words.say(key, f1=words.share(own.f1), **names, **counts, **shares)

    def _worked(self, metric: str) -> tuple[Block, ...]:
        own = self.featured.classes[self._example]
        whole = own.real if metric == "recall" else own.predicted
        formula = as_text(f"{own.right:,} ÷ {whole:,} = {self.words.share(getattr(own, metric), metric)}")
        return Paragraph(self._say(f"labels.{metric}")), Paragraph(formula, "formula")

    def _cells(self, score: Score, label: int) -> dict[str, int]:
        own = score.classes[label]
        sizes = {tone: count for tone, _, count in self._parts([own])}
        return sizes | {"passed": score.count("n") - sum(sizes.values())}

    def _matrix(self) -> Table:
        caught, missed, added, passed = (
            Cell(as_text(f"{count:,}"), tone=tone, below=(self.words.text(f"labels.cell_{tone}"),))
            for tone, count in self._cells(self.featured, self._example).items()
        )
        header = tuple(cell(self._say(key)) for key in ("matrix.corner", "labels.given", "labels.not_given"))
        rows = (
            (cell(self._say("labels.applies")), caught, missed),
            (cell(self._say("labels.applies_not")), added, passed),
        )
        return Table(header, rows, "matrix")

    def _outcomes(self, index: int, most: int) -> Table:
        words, score = self.words, self.analysis.systems[index].score
        rows = tuple(
            (
                cell(words.label(i)),
                *map(cell, self._cells(score, i).values()),
                *(
                    number(words.share(getattr(score.classes[i], name), name), name == "f1")
                    for name in ("precision", "recall", "f1")
                ),
            )
            for i in self.analysis.findings.labels[index].weakest_first[:most]
        )
        outcomes = (number(words.text(f"labels.cell_{tone}")) for tone in self._cells(score, 0))
        return Table((*words.header("label"), *outcomes, *words.header("precision", "recall", "f1", texts=0)), rows)
