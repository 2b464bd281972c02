"""Transcripts against what was said."""

from collections.abc import Iterator

from reportgen.compose.examples import aligned_table
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.pictures import Part
from reportgen.compose.words import Words
from reportgen.language.numbers import signed
from reportgen.model.counts import ratio
from reportgen.model.document import Aligned, Bars, Block, Card, Chart, Paragraph, Section, Slide, Text, as_text
from reportgen.model.metrics import EDITS
from reportgen.model.score import Score

_EDIT_TONES = {"substitutions": "ink", "deletions": "muted", "insertions": "passed"}
_MOST_BARS = 20


class TranscriptPages(KindPages):
    name = "transcripts"
    item_noun = "utterance"
    columns = EDITS
    slice_columns = ("reference_length",)

    def test_set(self) -> Text:
        return self.words.say("summary.reference", n=self.analysis.systems[0].score.count("reference_length"))

    def did(self, score: Score, subject: str) -> Text:
        edits = {name: score.count(name) for name in EDITS}
        return self.words.say("did.transcripts", subject=subject, n=score.count("reference_length"), **edits)

    def cards(self, score: Score) -> list[Card]:
        words, length = self.words, score.count("reference_length")
        cards = [self.ranking_card(score, words.say("card.error_rate", metric=words.metric()))]
        for name in EDITS:
            share = ratio(score.count(name), length)
            value, caption = words.share(share, self.analysis.metric), words.say(f"card.{name}", n=score.count(name))
            cards.append(Card(words.say(f"ask.{name}"), value, min(100, 100 * (share or 0)), caption, "muted"))
        return cards

    def parts(self, score: Score) -> list[Part]:
        return [(tone, self.words.text(f"column.{name}"), score.count(name)) for name, tone in _EDIT_TONES.items()]

    def switch(self, before: Score, after: Score) -> Text:
        change = sum(after.count(name) - before.count(name) for name in EDITS)
        return self.words.say("choice.switch_edits", change=signed(change))

    def lesson(self) -> Section:
        words = self.words
        blocks = (
            Paragraph(words.say("rate.compare")),
            _error_rate_example(words),
            Paragraph(words.say("rate.sum", metric=words.metric(), system=words.name(self.analysis.featured))),
            Paragraph(_error_rate_formula(words), "formula"),
            Paragraph(words.say("rate.lower")),
        )
        return Section("reading", words.text("section.reading"), words.say("rate.title", metric=words.metric()), blocks)

    def lesson_slides(self) -> Iterator[Slide]:
        yield _error_rate(self.words)

    def systems(self) -> tuple[Text, list[Block]] | None:
        if len(self.analysis.ranked) == 1:
            return None
        lead = Paragraph(self.words.say("systems.lead_transcripts"))
        return self._commonest_edit(), [lead, _edits_chart(self.words, _MOST_BARS)]

    def mistakes_title(self, score: Score, system: str) -> Text:
        wrong = sum(each.total for each in self.analysis.mistakes)
        return self.words.say("mistakes.title_wrong", system=system, wrong=wrong, n=score.count("n"))

    def terms(self) -> Iterator[str]:
        yield self.analysis.metric

    def scoring_rules(self) -> Iterator[Text]:
        return alignment_rules(self.words)

    def _commonest_edit(self) -> Text:
        return self.words.say(f"systems.title_{self.analysis.findings.commonest_edit or 'plain'}")


def alignment_rules(words: Words) -> Iterator[Text]:
    scoring = words.analysis.scoring
    yield words.say(f"rule.normalize_{scoring.normalize}")
    yield words.say("rule.alignment")
    if scoring.unit == "char":
        yield words.say("rule.spaces")


def _edit(said: str, heard: str) -> str:
    if said == "–":
        return "insertions"
    if heard == "–":
        return "deletions"
    return "" if said == heard else "substitutions"


def _error_rate_example(words: Words) -> Aligned:
    said, heard = (words.text(f"rate.example_{side}_{words.analysis.metric}").split() for side in ("said", "heard"))
    columns = []
    for a, b in zip(said, heard, strict=False):
        edit = _edit(a, b)
        columns.append(((a, b, words.text(f"column.{edit}") if edit else ""), "differs" if edit else "passed"))
    return Aligned(words.text("rate.example"), (words.text("line.said"), words.text("line.heard"), ""), tuple(columns))


def _error_rate_formula(words: Words) -> Text:
    score = words.analysis.systems[words.analysis.featured].score
    edits = " + ".join(f"{score.count(name):,}" for name in ("substitutions", "deletions", "insertions"))
    return as_text(f"({edits}) ÷ {score.count('reference_length'):,} = {words.value(score)}")


def _error_rate(words: Words) -> Slide:
    summed = words.say("rate.sum", metric=words.metric(), system=words.name(words.analysis.featured))
    blocks = (
        aligned_table(words, _error_rate_example(words)),
        Paragraph(words.say("rate.example"), "note"),
        Paragraph(words.say("talk.rate_sum", system=words.name(words.analysis.featured))),
        Paragraph(_error_rate_formula(words), "formula"),
    )
    notes = (words.say("rate.compare"), summed, _error_rate_formula(words), words.say("rate.lower"))
    return Slide(
        words.text("section.reading"), words.say("talk.rate", metric=words.metric()), (blocks,), notes, essential=True
    )


def _edits_chart(words: Words, most: int) -> Chart:
    rows = []
    for index, each in enumerate(words.analysis.ranked[:most]):
        length = each.score.count("reference_length") or 1
        segments = tuple((tone, each.score.count(name) / length) for name, tone in _EDIT_TONES.items())
        rows.append((f"{words.marked(index)}: {words.value(each.score)}", segments))
    legend = tuple((tone, words.text(f"column.{name}")) for name, tone in _EDIT_TONES.items())
    title = words.text("systems.edits_title", metric=words.metric())
    return Chart("edits", title, title, Bars(tuple(rows), legend), (6.8, 0.35 + min(0.4, 8 / len(rows)) * len(rows)))
