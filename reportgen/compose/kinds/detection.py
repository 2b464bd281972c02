"""Errors found from transcripts and a script: a focus class, with what the transcripts add."""

from collections.abc import Iterator

from reportgen.compose.kinds.focus import FocusPages
from reportgen.compose.kinds.transcripts import alignment_rules
from reportgen.compose.words import cell, number
from reportgen.model.document import Block, Heading, Paragraph, Table, Text, Together, spaced

_MOST_ROWS = 30


class DetectionPages(FocusPages):
    item_noun = "token"

    def warnings(self) -> Iterator[Text]:
        if (index := self.analysis.findings.repairer) is None:
            return
        words, score = self.words, self.analysis.systems[index].score
        real = score.count("tp") + score.count("fn")
        told = words.say("finding.repairs", system=words.name(index), fn=score.count("fn"), real=real)
        if rate := self._error_rate:
            told = spaced(
                told, words.say("finding.repairs_rate", metric=words.metric(rate), value=words.value(score, rate))
            )
        yield told

    def own_mistakes(self) -> list[Block]:
        words, rate = self.words, self._error_rate
        blocks: list[Block] = [*map(Paragraph, self.warnings())]
        if not rate:
            return blocks
        counted = ("fn", "diagnosed", "misdiagnosed", "model_insertions")
        rows = tuple(
            (
                cell(words.short(each.system)),
                number(words.value(each.score, rate)),
                number(words.span(each.score, rate)),
                *(cell(each.score.count(name)) for name in counted),
            )
            for each in self.analysis.ranked[:_MOST_ROWS]
        )
        score = self.analysis.systems[self.analysis.examined].score
        heading = Heading(words.say("speech.title", diagnosed=score.count("diagnosed"), tp=score.count("tp")))
        lead = Paragraph(words.say("speech.lead", metric=words.metric(rate)))
        return [*blocks, Together((heading, lead, Table(words.header("system", rate, "interval", *counted), rows)))]

    def terms(self) -> Iterator[str]:
        yield from super().terms()
        if self._error_rate:
            yield from (self._error_rate, "diagnosed", "model_insertions")
        yield "field_names"

    def scoring_rules(self) -> Iterator[Text]:
        yield from alignment_rules(self.words)
        yield self.words.say("rule.decisions" if self._error_rate else "rule.positions")

    @property
    def _error_rate(self) -> str:
        """Empty where only the errors' positions are known, and not what was said."""
        name = self.analysis.scoring.error_rate
        return name if name in self.analysis.systems[0].score.values else ""
