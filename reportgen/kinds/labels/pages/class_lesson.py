"""The lesson for classes of equal standing, on their own matrix: a row is recall, and a column precision."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reportgen.compose.cell_links import class_views, linked
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.per_system import class_formula
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell, number
from reportgen.kinds.labels.profile import ClassProfile
from reportgen.language.text import Text, spaced
from reportgen.model.document import Block, Cell, Heading, Paragraph, Section, Slide, Table, Together
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import ClassScore, Score
from reportgen.stats.metrics import ACCURACY, PRECISION, RECALL

_MOST_WHOLE, _NAMED = 4, 3
_THE_REST = -1  # in place of a class's number, for all the classes that are not named


@dataclass(frozen=True)
class ClassLesson:
    pages: KindPages
    system: Standing

    @property
    def words(self) -> Words:
        return self.pages.words

    @cached_property
    def profile(self) -> ClassProfile:
        return ClassProfile(self.score)

    @property
    def score(self) -> Score:
        return self.system.score

    @property
    def own(self) -> ClassScore:
        """The class that the lesson is worked on."""
        return self.score.classes[self.profile.example]

    def say(self, key: str) -> Text:
        """A message that may name the system and the class, and give their figures."""
        words, own = self.words, self.own
        return words.say(
            key,
            system=self.system,
            n=self.score.count("n"),
            all_right=self.score.right,
            accuracy=words.value(self.score, ACCURACY),
            label=words.label(self.profile.example),
            right=own.right,
            real=own.real,
            predicted=own.predicted,
            f1=words.figure(own.f1),
        )

    def matrix(self, highlighted: Metric | None = None) -> Table:
        """The matrix, with the example's row lit for recall or its column for precision."""
        words, count, example = self.words, len(self.score.classes), self.profile.example
        named = list(range(count))
        if count > _MOST_WHOLE:
            pairs = [(truth, answer) for truth, answer, _ in self.profile.confusions if example in (truth, answer)]
            confused = [each for pair in pairs for each in pair if each < count]
            named = list(dict.fromkeys((example, *confused, *self.profile.most_mistaken_first)))[:_NAMED]
        sums = Counter[tuple[int, int]]()
        for truth, answer, size in self.score.cells:
            sums[truth if truth in named else _THE_REST, answer if answer in (*named, count) else _THE_REST] += size
        rows = named if len(named) == count else [*named, _THE_REST]
        columns = [*rows, count] if self.score.count("unanswered") else rows

        def name(number: int) -> Cell:
            return cell(words.text("lesson.other_classes") if number == _THE_REST else words.label(number))

        def box(truth: int, answer: int) -> Cell:
            size = sums[truth, answer]
            if truth == answer == _THE_REST:
                tone = "dim"
            elif highlighted == RECALL:
                tone = _in_line(truth == example, truth == answer, "missed")
            elif highlighted == PRECISION:
                tone = _in_line(answer == example, truth == answer, "false_alarm")
            else:
                tone = "caught" if truth == answer else "confused" if size else "dim"
            return number(f"{size:,}", tone=tone)

        body = tuple((name(truth), *(box(truth, answer) for answer in columns)) for truth in rows)
        table = Table((cell(words.say("matrix.axes")), *map(name, columns)), body, "grid")
        classes = self.pages.analysis.classes
        rest = [label for at, label in enumerate(classes) if at not in named]
        views = class_views([rest if at == _THE_REST else [classes[at]] for at in rows])
        return linked(self.pages, self.system, table, views, self.score)

    def _merged(self) -> tuple[Block, ...]:
        return note(self.words.say("lesson.merged") if len(self.score.classes) > _MOST_WHOLE else ())

    def page(self, closing: Sequence[Text]) -> Section:
        words = self.words

        def worked(metric: Metric, title: Text, sentence: Text) -> Together:
            formula = Paragraph(class_formula(words, self.own, metric), "formula")
            return Together((Heading(title), self.matrix(metric), formula, Paragraph(sentence)))

        blocks = (
            Paragraph(spaced(words.say("reading.ground_truth"), self.say("lesson.matrix"))),
            self.matrix(),
            *self._merged(),
            Paragraph(self.say("lesson.accuracy")),
            worked(RECALL, self.say("lesson.recall_title"), self.say("lesson.recall")),
            worked(PRECISION, self.say("lesson.precision_title"), self.say("lesson.precision")),
            Heading(words.say("reading.f1_title")),
            Paragraph(self.say("lesson.f1")),
            *map(Paragraph, closing),
        )
        return Section("reading", words.text("section.reading"), words.say("lesson.title"), blocks)

    def slide(self, ranked_by: Text, closing: Sequence[Text]) -> Slide:
        told = ("lesson.matrix", "lesson.accuracy", "lesson.recall", "lesson.precision", "lesson.f1")
        return Slide(
            self.words.text("section.reading"),
            self.say("talk.class_matrix"),
            ((self.matrix(), *self._merged()),),
            (*map(self.say, told), *closing),
            spaced(self.say("talk.class_row_and_column"), ranked_by),
            essential=True,
            footing=note(closing[-1]),
        )


def _in_line(is_in_line: bool, is_right: bool, mistake: str) -> str:
    """The tone of a cell where only the example's row, or column, keeps its colour."""
    if not is_in_line:
        return "dim"
    return "caught" if is_right else mistake
