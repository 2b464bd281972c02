"""Classes of equal standing."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from reportgen.compose.heat import LARGEST_ON_PAGE_ONE
from reportgen.compose.kind_pages import (
    Introduction,
    KindPages,
    Lesson,
    Matrices,
    Method,
    OwnFindings,
    TableColumns,
    pair_of,
)
from reportgen.compose.lesson import ranked_by, ranking_metric_lesson
from reportgen.compose.outcome_bars import right_and_wrong
from reportgen.compose.per_system import system_cards
from reportgen.compose.pictures import Part
from reportgen.compose.topics import Topic, note
from reportgen.kinds.labels.pages.class_lesson import ClassLesson
from reportgen.kinds.labels.pages.matrices import LARGEST_TABLE, class_chart, class_matrix
from reportgen.kinds.labels.pages.no_work import (
    no_work_table,
    no_work_title,
    why_not_accuracy,
)
from reportgen.kinds.labels.pages.per_class import confusions, per_class, weakest_classes
from reportgen.kinds.labels.profile import ClassProfile
from reportgen.language.text import Text, spaced
from reportgen.model.document import Block, Heading, Paragraph, Section, Slide, Table, Together
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
from reportgen.model.values import Label
from reportgen.stats.metrics import ACCURACY, MACRO_F1, MACRO_PRECISION, MACRO_RECALL

_NARROW_NAME, _ON_PAGE_1, _MOST_CONFUSIONS, _ON_A_SLIDE = 10, 4, 10, 5


class ClassPages(KindPages):
    wording: ClassVar = {"meaning.roc_auc": "meaning.mean_auc"}

    def introduction(self) -> Introduction:
        words = self.words
        items = words.say("summary.classes", n=len(self.analysis.classes))
        return Introduction("", words.say("talk.question_classes"), words.say("talk.aim_classes"), items)

    def columns(self) -> TableColumns:
        return TableColumns(
            (ACCURACY, MACRO_PRECISION, MACRO_RECALL),
            (ACCURACY,),
            (ACCURACY,),
            ("truth", "answer"),
            on_page_one=(ACCURACY,),
        )

    def bar(self, score: Score) -> Sequence[Part]:
        return right_and_wrong(self.words, score)

    def harms(self, score: Score) -> Mapping[str, int]:
        return {"wrong": score.count("n") - score.right}

    def pictures(self) -> Sequence[Topic]:
        words, (system, score) = self.words, pair_of(self)[0]
        confused, title = ClassProfile(score).confusions, words.say("matrix.title", system=system)
        if confused:
            truth, answer, count = confused[0]
            title = words.say("summary.confuses", system=system, truth=Label(truth), answer=Label(answer), n=count)
        is_small = len(score.classes) <= LARGEST_ON_PAGE_ONE
        picture = class_matrix(self, system, score) if is_small else confusions(words, score, _ON_A_SLIDE)
        weakest = Topic(words.say("summary.weakest", system=system), (weakest_classes(words, score, _ON_PAGE_1 - 1),))
        if picture is None:
            return [weakest]
        return [Topic(title, (picture,)), *([weakest] if 2 < len(picture.rows) <= LARGEST_TABLE else [])]

    def lesson(self) -> Lesson:
        words, featured = self.words, self.analysis.featured
        lesson = ClassLesson(self, featured)
        macro = words.say("reading.macro", value=words.value(featured.score, MACRO_F1))
        closing = [macro, *ranking_metric_lesson(self, MACRO_F1)]
        questions = [] if self.analysis.metric == ACCURACY else [why_not_accuracy(words, self.analysis)]
        return Lesson(lesson.page(closing), [lesson.slide(ranked_by(self), closing)], self._why(), questions=questions)

    def own_findings(self) -> OwnFindings:
        words, examined = self.words, self.analysis.examined
        table, on_slide = self._confusions(examined, _MOST_CONFUSIONS), self._confusions(examined, _ON_A_SLIDE)
        if table is None or on_slide is None:
            return OwnFindings()
        truth, answer, count = ClassProfile(examined.score).confusions[0]
        commonest = {"truth": words.label(truth), "answer": words.label(answer), "n": count}
        heading, blocks = (
            words.say("systems.commonest_confusion", **commonest),
            list[Block](),
        )
        if attractor := ClassProfile(examined.score).attractor:
            blocks.append(Paragraph(words.say("lesson.attractor", **attractor)))
        named = note(words.say("talk.figures_of", system=examined))
        slide = Slide(
            words.text("section.mistakes"),
            words.for_a_slide.say("systems.commonest_confusion", **commonest),
            ((on_slide, *named),),
            (self._range_of_f1(),),
            words.say("talk.confusions_point", n=count, total=examined.score.count("n") - examined.score.right),
        )
        return OwnFindings(mistakes=[Topic(heading, (*blocks, table))], slides=[slide])

    def every_system(self) -> Topic:
        """A large matrix cannot be read small, so only the featured system's is given."""
        classes, alone = len(self.analysis.classes), len(self.analysis.ranked) == 1
        blocks = per_class(self, with_matrix=alone and classes > 4)
        if not alone and classes <= LARGEST_TABLE:
            blocks += [Heading(self.words.say("systems.each")), *system_cards(self)]
        return Topic(self._range_of_f1(), tuple(blocks))

    def matrices(self) -> Matrices:
        classes = len(self.analysis.classes)

        def block(standing: Standing) -> Block | None:
            if classes > LARGEST_TABLE:
                return self._confusions(standing, _ON_PAGE_1, brief=True)
            return class_matrix(self, standing, standing.score, small=True)

        is_narrow = all(len(self.words.label(at)) <= _NARROW_NAME for at in range(classes))
        across = max(1, min(3, 10 // classes)) if is_narrow else 1
        return Matrices(block, lambda standing: class_chart(self, standing), across)

    def method(self) -> Method:
        terms = ("term.matrix", "term.class_precision", "term.class_recall", "term.f1", "term.accuracy", "term.macro")
        return Method(terms, [self.words.say("rule.averages")])

    def _confusions(self, standing: Standing, most: int, brief: bool = False) -> Table | None:
        """The commonest confusions. With two classes the matrix shows them already."""
        if len(self.analysis.classes) == 2:
            return None
        return confusions(self.words, standing.score, most, brief)

    def _why(self) -> Section:
        words, featured = self.words, self.analysis.featured
        reals = {at: each.real for at, each in ClassProfile(featured.score).present.items()}
        commonest, rarest = max(reals, key=reals.__getitem__), min(reals, key=reals.__getitem__)
        most, fewest = reals[commonest], reals[rarest]
        sizes = words.say("why.even_sizes", most=most)
        if fewest < most:
            names = {"commonest": words.label(commonest), "rarest": words.label(rarest)}
            sizes = words.say("why.sizes", most=most, fewest=fewest, **names)
        reason = words.say("why.macro") if self.analysis.metric == MACRO_F1 and fewest < most else ()
        told = Paragraph(spaced(sizes, words.say("why.accuracy"), reason))
        blocks = (Together((told, no_work_table(words, self.analysis, [], [MACRO_RECALL]))),)
        return Section("why", words.text("section.why_context"), no_work_title(words, self.analysis), blocks)

    def _range_of_f1(self) -> Text:
        f1s = [each.f1 or 0 for each in ClassProfile(self.analysis.featured.score).present.values()]
        key = "systems.title_classes_same" if min(f1s) == max(f1s) else "systems.title_classes"
        return self.words.say(key, low=self.words.figure(min(f1s)), high=self.words.figure(max(f1s)))
