"""True and predicted amounts."""

from collections.abc import Sequence
from typing import ClassVar

from reportgen.compose.item_by_item import item_by_item
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns
from reportgen.compose.lesson import how_sure
from reportgen.compose.topics import Topic
from reportgen.kinds.ratings.metrics import BIAS, MAE, PEARSON
from reportgen.language.text import Text, as_text
from reportgen.model.document import Figure, Figures, Paragraph, Section, Slide
from reportgen.model.ranking import Standing


class MeasurementPages(KindPages):
    wording: ClassVar = {
        "ask.mae": "measurements.ask",
        "meaning.mae": "measurements.meaning",
        "meaning.bias": "measurements.bias",
        "examples.wrong": "measurements.examples",
        "changes.items_note": "measures.items_note",
        "column.fixed": "measures.column_better",
        "column.broke": "measures.column_worse",
        "examples.fixed": "measures.examples_better",
        "examples.broke": "measures.examples_worse",
        "gate.flips": "measures.flips",
        "items.right": "measures.item_fine",
        "items.wrong": "measures.item_weak",
    }

    def introduction(self) -> Introduction:
        words = self.words
        return Introduction(
            "",
            words.say("measurements.question"),
            words.say("measurements.meaning"),
            words.say("measurements.test_set"),
        )

    def columns(self) -> TableColumns:
        return TableColumns((MAE, BIAS, PEARSON), (BIAS,), (BIAS,), ("truth", "answer"), on_page_one=(BIAS, PEARSON))

    def mistakes_title(self, standing: Standing) -> Text:
        return self.words.say("measurements.mistakes", system=standing)

    def pictures(self) -> Sequence[Topic]:
        return item_by_item(self)

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        title = words.say("measurements.lesson", system=featured, value=words.value(featured.score, MAE))
        figures = Figures(
            tuple(
                Figure(as_text(words.column(each)), words.value(featured.score, each), as_text(words.meaning(each)))
                for each in (MAE, BIAS, PEARSON)
            )
        )
        sure = how_sure(words, featured.score)
        slide = Slide(kicker, title, ((figures,),), (title, sure), words.say("measurements.meaning"), essential=True)
        return Lesson(Section("reading", kicker, title, (figures, Paragraph(sure))), [slide])

    def method(self) -> Method:
        return Method(["term.mae", "term.bias", "term.pearson"])
