"""One class that is looked for, against the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from reportgen.compose.costs import count_span, span_of
from reportgen.compose.counts import in_real_use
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
from reportgen.compose.outcome_bars import outcome_parts, outcome_picture
from reportgen.compose.per_system import system_cards
from reportgen.compose.pictures import Part
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import number
from reportgen.kinds.labels.pages.matrices import linked_outcomes, outcome_chart, outcome_matrix
from reportgen.kinds.labels.pages.no_work import why_not_accuracy
from reportgen.kinds.labels.pages.outcomes import OutcomeLesson
from reportgen.kinds.labels.pages.per_class import per_class
from reportgen.kinds.labels.pages.precision_recall_map import precision_recall_map, target_corner
from reportgen.kinds.labels.pages.rarity import Rarity
from reportgen.kinds.labels.pages.real_use import real_use, real_use_lead, real_use_point, real_use_title
from reportgen.language.numbers import percent
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Bars, Block, Chart, Heading, Section, Slide
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
from reportgen.stats.metrics import F1, FALSE_ALARM_RATE, PRECISION, RECALL

# Why this class is the one looked for, where that is not plain.
_WHY_THIS_CLASS = {"positive": "summary.focus_positive", "rarer": "summary.focus_rarer", "only": "summary.focus_only"}


class FocusPages(KindPages):
    has_outcomes = True

    def _rarity(self, standing: Standing) -> Rarity:
        return Rarity(self.words, self.analysis, standing)

    def _first_on_test(self) -> Standing | None:
        """Set where the base rate puts another system first."""
        metric, in_running = (
            self.analysis.metric,
            [each for each in self.analysis.contenders if not each.out_by_targets],
        )
        first = max(in_running, key=lambda each: metric.merit(each.score.as_tested.of(metric)))
        return None if first is in_running[0] else first

    def introduction(self) -> Introduction:
        words, counts = self.words, self.analysis.first.score.focus_counts
        items = words.say("summary.focus", real=counts.real, share=words.figure(counts.share))
        if reason := _WHY_THIS_CLASS.get(self.analysis.focus_reason):
            items = spaced(items, words.say(reason, label=words.label(0)))
        label = words.text("talk.bar", real=counts.real, n=counts.n)
        bar = Bars(((label, (("ink", counts.real), ("passed", counts.others))),))
        return Introduction(
            "" if self.analysis.focus_reason == "guess" else words.text("title.focus"),
            words.say("talk.question_focus"),
            words.say("talk.aim_focus"),
            items,
            gloss=words.say("summary.flag"),
            picture=(Chart("test-set", label, label, bar, (4.6, 0.7)),),
        )

    def columns(self) -> TableColumns:
        return TableColumns(
            ranking=("tp", "fn", "fp", PRECISION, RECALL),
            brief=("tp", "fp"),
            slices=("column.base_rate", RECALL, FALSE_ALARM_RATE, PRECISION),
            shown_sides=("truth", "answer"),
            own={"column.base_rate": lambda score: number(percent(score.focus_counts.share))},
            on_page_one=(RECALL, PRECISION),
        )

    def mistakes_title(self, standing: Standing) -> Text:
        counts = standing.score.focus_counts
        return self.words.say("mistakes.title_focus", system=standing, fp=counts.fp, fn=counts.fn)

    def bar(self, score: Score) -> Sequence[Part]:
        return outcome_parts(self.words, score.expected_counts)

    def harms(self, score: Score) -> Mapping[str, int]:
        return {"false_alarm": score.expected_counts.fp, "missed": score.expected_counts.fn}

    def did(self, standing: Standing) -> Text:
        counts = standing.score.expected_counts
        clause = self.words.say("did.focus", system=standing, tp=counts.tp, real=counts.real, fp=counts.fp)
        return self.words.say("did.sentence", clause=in_real_use(self, standing.score, clause))

    def draws_targets(self) -> bool:
        return target_corner(self.words, self.analysis) is not None

    def pictures(self) -> Sequence[Topic]:
        words, (subject, score) = self.words, pair_of(self)[0]
        if self.draws_targets() and (chart := precision_recall_map(words, self.analysis, on_page_one=True)):
            return [Topic(as_text(chart.title), (chart,))]
        has_both_classes = score.focus_counts.real and score.focus_counts.others
        dots = self._rarity(subject).dots() if has_both_classes and not score.on_test else None
        return [
            outcome_picture(self),
            *([Topic(as_text(dots.title), (replace(dots, size=(6.8, 1.55)),))] if dots else []),
        ]

    def remark(self) -> Text:
        words, leading = self.words, self.analysis.leading
        counts = leading.score.focus_counts
        if self.analysis.base_rate:  # the test's own share then explains nothing
            return ()
        if counts.is_common and counts.others:
            rare = counts.mirrored
            shares = {each.name: words.figure(getattr(rare, each.name), each) for each in (PRECISION, RECALL, F1)}
            return words.say("finding.common", tn=rare.tp, n_other=rare.real, **shares)
        if self.analysis.chosen and self._rarity(leading).is_low_because_rare:
            wrong = min(9, round(10 * counts.fp / counts.flagged))
            return words.say("finding.rare", wrong=wrong, n=round(counts.n / counts.real))
        return ()

    def lesson(self) -> Lesson:
        words, featured = self.words, self.analysis.featured
        counts = featured.score.focus_counts
        outcomes = OutcomeLesson(
            words, counts, words.name(featured), self.settings.story, self.analysis.focus_reason != "guess"
        )
        lesson = Lesson(
            outcomes.page(ranking_metric_lesson(self, F1), partial(linked_outcomes, self, featured)),
            list(outcomes.slides(ranked_by(self), ranking_metric_lesson(self, F1))),
            questions=(self._why_so_low(self.analysis.leading), why_not_accuracy(words, self.analysis)),
        )
        if not counts.real or not counts.others:
            return lesson
        rarity = self._rarity(featured)
        lesson = replace(lesson, why=rarity.page(), why_slides=list(self._rarity_slides(rarity)))
        if base_rate := self.analysis.base_rate:
            words = replace(words, as_tested=False)
            title, kicker = real_use_title(words, self.analysis, base_rate), words.text("section.real_use")
            lead, chart, *rest = real_use(words, self.analysis, base_rate, self._first_on_test())
            slide = Slide(
                kicker,
                title,
                ((chart,),),
                (real_use_lead(words, self.analysis, base_rate),),
                real_use_point(words, self.analysis, base_rate),
                essential=True,
            )
            page = Section("why", kicker, title, (lead, chart, *rest))
            return replace(lesson, real_use=page, why_slides=[*lesson.why_slides, slide])
        return lesson

    def own_findings(self) -> OwnFindings:
        words, topics = self.words, []
        is_on_page_one = self.draws_targets() and "summary" in self.settings.sections
        if not is_on_page_one and (chart := precision_recall_map(words, self.analysis)):
            topics.append(Topic(as_text(chart.title), (chart, *note(words.say("ranking.map_note")))))
        return OwnFindings(ranking=topics, slice_note=words.say("slices.base_rate"))

    def every_system(self) -> Topic | None:
        words, analysis = self.words, self.analysis
        blocks: list[Block] = []
        if len(analysis.classes) > 2:
            blocks += per_class(self, with_matrix=True)
            blocks.append(Heading(words.say("systems.each")))
        elif len(analysis.ranked) == 1 and "reading" in self.settings.sections:
            return None  # its one matrix has been shown
        caught, alarms = span_of(analysis.contenders, "tp"), span_of(analysis.contenders, "fp")
        title = words.say(
            "systems.title_focus",
            caught=count_span(words, caught),
            alarms=count_span(words, alarms),
            most_tp=int(caught.high),
            most_fp=int(alarms.high),
        )
        return Topic(title, (*blocks, *system_cards(self)))

    def matrices(self) -> Matrices:
        def block(standing: Standing) -> Block:
            return linked_outcomes(self, standing, outcome_matrix(self.words, standing.score.focus_counts, small=True))

        return Matrices(block, lambda standing: outcome_chart(self, standing))

    def method(self) -> Method:
        terms = ["term.matrix", "term.tp", "term.fn", "term.fp", "term.tn", "term.precision", "term.recall", "term.f1"]
        if self.analysis.beta is not None:
            terms.append("term.fbeta")
        terms += ["term.accuracy", "term.false_alarm_rate"]
        return Method(terms, interval_rules=[self.words.say("rule.intervals_shares")])

    def _rarity_slides(self, rarity: Rarity) -> Iterator[Slide]:
        words, counts, kicker = self.words, rarity.counts, rarity.kicker()
        if dots := rarity.dots():
            body: tuple[Block, ...] = (dots, *note(words.say("talk.figures_of", system=rarity.system)))
            notes = (rarity.reading_of_dots(), self._why_so_low(rarity.system))
            point = words.say(
                "talk.dots_point" if rarity.is_low_because_rare else "talk.dots_share", real=counts.real, n=counts.n
            )
            yield Slide(kicker, rarity.title_of_dots(), (body,), notes, point)
        if self.analysis.metric == F1 and self.analysis.focus_reason != "guess":
            title = words.say(
                "talk.two_ways", for_other=words.figure(counts.mirrored.f1), for_target=words.figure(counts.f1)
            )
            told = (title, words.say("why.accuracy"), why_not_accuracy(words, self.analysis))
            yield Slide(kicker, title, ((rarity.two_ways(),),), told, words.say("talk.two_ways_point"))

    def _why_so_low(self, standing: Standing) -> Text:
        """A question that the audience will ask, with its answer."""
        words, counts = self.words, standing.score.focus_counts
        lift = self._rarity(standing).lift()
        if not self._rarity(standing).is_low_because_rare:
            return spaced(words.say("talk.ask_context"), lift) if lift else ()
        rare = words.say("talk.answer_low", real=counts.real, n=counts.n, f1=words.figure(counts.mirrored.f1))
        return spaced(words.say("talk.ask_low"), rare, lift)
