"""Spans: entities, or errors in a text."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, OwnFindings, TableColumns
from reportgen.compose.lesson import ranked_by, ranking_metric_lesson
from reportgen.compose.outcome_bars import outcome_parts, outcome_picture
from reportgen.compose.per_system import class_shares
from reportgen.compose.pictures import Part, legend, stack_cells
from reportgen.compose.roles import with_role
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell, number
from reportgen.kinds.spans.metrics import MistakeCounts
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Heading, Paragraph, Section, Slide, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import ClassScore, Score
from reportgen.stats.metrics import F1, PRECISION, RECALL

_MOST_TYPES, _MOST_TYPES_ON_A_SLIDE, _MOST_BARS = 20, 6, 16
_TONES = {
    "missed_span": "missed",
    "boundary": "ink",
    "wrong_type": "passed",
    "invented": "false_alarm",
}
_EXPLAINED = {
    "missed_span": "spans.is_missed",
    "boundary": "spans.is_boundary",
    "wrong_type": "spans.is_wrong_type",
    "invented": "spans.is_invented",
}


class SpanPages(KindPages):
    has_outcomes = True
    item_noun = "noun.sentence"
    mistake_meanings = _EXPLAINED
    wording: ClassVar = {
        "noun.target": "noun.span",
        "ask.precision": "spans.ask_precision",
        "ask.recall": "spans.ask_recall",
        "bars.caught": "spans.part_right",
        "bars.missed": "spans.part_not_found",
        "bars.false_alarm": "spans.part_wrong",
        "bars.recall": "spans.bracket_recall",
        "bars.precision": "spans.bracket_precision",
        "meaning.precision": "spans.meaning_precision",
        "meaning.recall": "spans.meaning_recall",
        "column.tp": "spans.column_right",
        "column.fn": "spans.column_not_found",
        "column.fp": "spans.column_wrong",
        "column.class": "spans.column_type",
        "loss.precision": "spans.loss_precision",
        "slices.evidence_recall": "spans.evidence_recall",
        "rule.unanswered": "spans.rule_unanswered",
        "rule.intervals_items": "spans.rule_sentences",
    }

    def introduction(self) -> Introduction:
        words, score = self.words, self.analysis.first.score
        items = words.say("spans.test_set", n=_real(score), types=sum(each.real > 0 for each in score.classes))
        return Introduction(words.text("spans.title"), words.say("spans.question"), words.say("spans.aim"), items)

    def columns(self) -> TableColumns:
        shares = (PRECISION, RECALL)
        return TableColumns(
            ("tp", "fn", "fp", *shares), shares, shares, ("truth", "answer"), on_page_one=(RECALL, PRECISION)
        )

    def mistakes_title(self, standing: Standing) -> Text:
        score, system = standing.score, self.words.name(standing)
        return self.words.say(
            "spans.mistakes_title", system=system, fn=score.count("fn"), real=_real(score), fp=score.count("fp")
        )

    def bar(self, score: Score) -> Sequence[Part]:
        return outcome_parts(self.words, score.expected_counts)

    def harms(self, score: Score) -> Mapping[str, int]:
        return {"wrong_mark": score.count("fp"), "not_found": score.count("fn")}

    def pictures(self) -> Sequence[Topic]:
        words, leading = self.words, self.analysis.leading
        return [outcome_picture(self), Topic(words.say("spans.kinds_title", system=leading), (self._kinds(leading),))]

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        score, system = featured.score, words.name(featured)
        right, real, marked = score.count("tp"), _real(score), score.count("tp") + score.count("fp")
        lead, no_negatives = words.say("spans.lead"), words.say("spans.no_negatives")
        blocks: list[Block] = [
            Paragraph(lead),
            self._kinds(featured),
            *note(words.say("spans.kinds_note", system=system)),
        ]
        blocks += [
            Heading(words.say("spans.ask_recall")),
            Paragraph(words.say("spans.card_recall", tp=right, real=real)),
        ]
        blocks.append(self._formula(right, real, score, RECALL))
        blocks += [
            Heading(words.say("spans.ask_precision")),
            Paragraph(words.say("spans.card_precision", tp=right, flagged=marked)),
        ]
        blocks.append(self._formula(right, marked, score, PRECISION))
        bounds = words.bounds(score, F1)
        f1 = spaced(
            words.say("spans.f1", value=words.value(score, F1)),
            words.say("card.interval", **bounds) if bounds else (),
        )
        blocks += [Heading(words.say("spans.f1_title")), Paragraph(spaced(f1, *ranking_metric_lesson(self, F1)))]
        blocks += [Heading(words.say("spans.no_negatives_title")), Paragraph(no_negatives)]
        slides = [
            Slide(
                kicker,
                words.for_a_slide.say("spans.lesson"),
                ((self._kinds(featured),),),
                (lead, no_negatives),
                spaced(words.say("spans.aim"), ranked_by(self)),
                essential=True,
                footing=note(words.say("talk.figures_of", system=system)),
            ),
        ]
        return Lesson(
            Section("reading", kicker, words.say("spans.lesson"), tuple(blocks)),
            slides,
            questions=[spaced(words.say("spans.ask_accuracy"), no_negatives)],
        )

    def own_findings(self) -> OwnFindings:
        words, examined = self.words, self.analysis.examined
        types = [each for each in examined.score.classes if each.real]
        if len(types) < 2:
            return OwnFindings()
        weakest = min(types, key=lambda each: each.f1 or 0)
        values = {"label": words.names.shown("classes", weakest.label), "value": words.figure(weakest.f1)}
        title = words.say("spans.weakest", **values)
        on_slide: tuple[Block, ...] = (
            self._type_bars(sorted(types, key=lambda each: each.f1 or 0)[:_MOST_TYPES_ON_A_SLIDE]),
            *note(words.say("talk.figures_of", system=examined)),
        )
        slide = Slide(
            words.text("section.mistakes"),
            words.for_a_slide.say("spans.weakest", **values),
            (on_slide,),
            (title,),
            words.say("spans.weakest_point", label=values["label"], right=weakest.right, real=weakest.real),
        )
        return OwnFindings(mistakes=[Topic(title, self._types(examined.score, _MOST_TYPES))], slides=[slide])

    def every_system(self) -> Topic | None:
        words, ranked, total = self.words, self.analysis.ranked[:_MOST_BARS], len(self.analysis.ranked)
        if total == 1:
            return None
        parts = [
            [Part(tone, words.text(f"items.{kind}"), self._mistakes(each)[kind]) for kind, tone in _TONES.items()]
            for each in ranked
        ]
        rows = tuple((cell(with_role(self, each)), bar) for each, bar in zip(ranked, stack_cells(parts), strict=True))
        capped = words.say("ranking.capped", n=len(ranked), total=total) if total > len(ranked) else ()
        table = Table((*words.header("column.system"), cell(legend(parts[0]))), rows)
        return Topic(words.say("spans.every_system"), (table, *note(capped)))

    def method(self) -> Method:
        words = self.words
        return Method(
            ["term.precision", "term.recall", "term.f1"],
            [words.say("spans.rule")],
            [words.say("rule.intervals_shares")],
        )

    def _mistakes(self, standing: Standing) -> MistakeCounts:
        return cast(MistakeCounts, self.analysis.findings.of_kind[standing])

    def _formula(self, part: int, whole: int, score: Score, metric: Metric) -> Paragraph:
        return Paragraph(as_text(f"{part:,} ÷ {whole:,} = {self.words.precise.value(score, metric)}"), "formula")

    def _kinds(self, standing: Standing) -> Table:
        """The five things that can become of a span, with a system's count of each."""
        words, counts = self.words, self._mistakes(standing)
        parts = [Part("caught", words.column("spans.column_right"), standing.score.count("tp"))]
        parts += (Part(_TONES[kind], words.column(f"items.{kind}"), counts[kind]) for kind in _EXPLAINED)
        meanings, bars = ("spans.is_right", *_EXPLAINED.values()), stack_cells([[each] for each in parts])
        rows = (
            (cell((Span(part.name, "strong"),), "nowrap"), cell(words.say(key)), bar)
            for part, key, bar in zip(parts, meanings, bars, strict=True)
        )
        return Table(
            words.header("spans.column_outcome", "spans.column_meaning", "spans.column_spans", texts=3), tuple(rows)
        )

    def _type_bars(self, types: Sequence[ClassScore]) -> Table:
        words = self.words
        counts = (
            Counts(tp=each.right, fp=each.predicted - each.right, fn=each.real - each.right, tn=0) for each in types
        )
        parts = [outcome_parts(words, each) for each in counts]
        rows = tuple(
            (cell(words.names.shown("classes", each.label)), bar, number(words.figure(each.f1), strong=True))
            for each, bar in zip(types, stack_cells(parts), strict=True)
        )
        return Table((*words.header("column.class"), cell(legend(parts[0])), *words.header(F1, texts=0)), rows)

    def _types(self, score: Score, most: int) -> tuple[Block, ...]:
        """The weakest types first."""
        words = self.words
        types = sorted(
            (each for each in score.classes if each.real or each.predicted),
            key=lambda each: (not each.real, each.f1 or 0),
        )
        rows = tuple(
            (
                cell(words.names.shown("classes", each.label)),
                *map(cell, (each.real, each.predicted, each.right)),
                *class_shares(words, each),
            )
            for each in types[:most]
        )
        titles = (
            "column.class",
            "column.real",
            "spans.column_marked",
            "spans.column_right",
            PRECISION,
            RECALL,
            F1,
        )
        capped = words.say("spans.types_capped", n=most, total=len(types)) if len(types) > most else ()
        return Table(words.header(*titles), rows), *note(capped)


def _real(score: Score) -> int:
    return score.count("tp") + score.count("fn")
