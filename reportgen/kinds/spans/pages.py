"""Spans: entities, or errors in a text."""

from typing import ClassVar, cast

from reportgen.compose.cards import ranking_metric_lesson, ranking_metric_slide
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, OnPageOne, OwnFindings, TableColumns
from reportgen.compose.per_system import class_shares
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell
from reportgen.kinds.spans.metrics import MistakeCounts
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Bars, Block, Chart, Heading, Paragraph, Section, Slide, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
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
    item_noun = "noun.sentence"
    mistake_meanings = _EXPLAINED
    wording: ClassVar = {
        "noun.target": "noun.span",
        "ask.precision": "spans.ask_precision",
        "ask.recall": "spans.ask_recall",
        "card.precision": "spans.card_precision",
        "card.recall": "spans.card_recall",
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
            ("tp", "fn", "fp", *shares), shares, shares, ("truth", "answer"), scorecard=(RECALL, PRECISION)
        )

    def mistakes_title(self, standing: Standing) -> Text:
        score, system = standing.score, self.words.name(standing)
        return self.words.say(
            "spans.mistakes_title", system=system, fn=score.count("fn"), real=_real(score), fp=score.count("fp")
        )

    def on_page_one(self) -> OnPageOne:
        return OnPageOne(
            blocks=[Heading(self.words.say("spans.kinds_title")), self._kinds(self.analysis.leading, brief=True)]
        )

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
                footing=note(words.say("talk.figures_of", system=system)),
            ),
            ranking_metric_slide(self, F1, (RECALL, PRECISION)),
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
        on_slide = (
            *self._types(examined.score, _MOST_TYPES_ON_A_SLIDE),
            *note(words.say("talk.figures_of", system=examined)),
        )
        slide = Slide(
            words.text("section.mistakes"), words.for_a_slide.say("spans.weakest", **values), (on_slide,), (title,)
        )
        return OwnFindings(mistakes=[Topic(title, self._types(examined.score, _MOST_TYPES))], slides=[slide])

    def every_system(self) -> Topic | None:
        words, ranked = self.words, self.analysis.ranked[:_MOST_BARS]
        if len(ranked) == 1:
            return None
        rows = []
        for each in ranked:
            counts = self._mistakes(each)
            label = words.text("spans.bar", system=words.marked(each), n=sum(counts.values()))
            rows.append((label, tuple((tone, counts[kind]) for kind, tone in _TONES.items())))
        legend = tuple((tone, words.text(f"items.{kind}")) for kind, tone in _TONES.items())
        title = words.text("spans.every_system")
        chart = Chart("span mistakes", title, title, Bars(tuple(rows), legend), (6.8, 0.35 + 0.42 * len(rows)))
        header = (cell(words.column("column.system")), *words.header(*(f"items.{kind}" for kind in _TONES), texts=0))
        table = Table(
            header,
            tuple(
                (cell(words.marked(each)), *(cell(self._mistakes(each)[kind]) for kind in _TONES)) for each in ranked
            ),
        )
        total = len(self.analysis.ranked)
        capped = words.say("ranking.capped", n=len(ranked), total=total) if total > len(ranked) else ()
        return Topic(as_text(title), (chart, table, *note(capped)))

    def method(self) -> Method:
        words = self.words
        return Method(
            ["term.precision", "term.recall", "term.f1"],
            [words.say("spans.rule")],
            [words.say("rule.intervals_shares")],
        )

    def switch(self, before: Score, after: Score) -> Text:
        changes = {name: f"{before.count(name):,} → {after.count(name):,}" for name in ("tp", "fp")}
        return self.words.say("spans.switch", right=changes["tp"], wrong=changes["fp"])

    def _mistakes(self, standing: Standing) -> MistakeCounts:
        return cast(MistakeCounts, self.analysis.findings.of_kind[standing])

    def _formula(self, part: int, whole: int, score: Score, metric: Metric) -> Paragraph:
        return Paragraph(as_text(f"{part:,} ÷ {whole:,} = {self.words.value(score, metric)}"), "formula")

    def _kinds(self, standing: Standing, brief: bool = False) -> Table:
        """The five things that can become of a span, with a system's count of each."""
        words, counts = self.words, self._mistakes(standing)
        rows = [
            (
                cell(words.column("spans.column_right"), "caught"),
                cell(words.say("spans.is_right")),
                cell(standing.score.count("tp")),
            )
        ]
        for kind, key in _EXPLAINED.items():
            tone = _TONES[kind] if kind in ("missed_span", "invented") else "confused"
            rows.append((cell(words.column(f"items.{kind}"), tone), cell(words.say(key)), cell(counts[kind])))
        header = words.header("spans.column_outcome", "spans.column_meaning", "spans.column_spans", texts=2)
        if brief:
            return Table(header[::2], tuple(row[::2] for row in rows))
        return Table(header, tuple(rows))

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
