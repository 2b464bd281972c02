"""Errors found from transcripts and a script: a focus class, with what the transcripts add."""

from collections.abc import Iterator

from reportgen.compose.kinds.focus import FocusPages
from reportgen.compose.kinds.transcripts import alignment_rules
from reportgen.compose.topics import Topic
from reportgen.compose.words import cell, number
from reportgen.model.document import Paragraph, Table, Text, spaced

_MOST_ROWS = 30


class DetectionPages(FocusPages):
    item_noun = "token"

    def rows_of_input(self) -> str:
        return self.words.language.noun("utterance").many

    def gloss(self) -> Text:
        return spaced(self.words.say("summary.detection"), super().gloss())

    def own_mistakes(self) -> Iterator[Topic]:
        words, rate, findings = self.words, self._error_rate, self.analysis.findings
        if (index := findings.repairer) is not None:
            score = self.analysis.systems[index].score
            real = score.count("tp") + score.count("fn")
            told = spaced(
                words.say("finding.repairs", system=words.name(index), fn=score.count("fn"), real=real),
                words.say("finding.repairs_rate", metric=words.metric(rate), value=words.value(score, rate))
                if rate
                else (),
                words.say("finding.repairers", n=findings.repairers - 1) if findings.repairers > 1 else (),
            )
            yield Topic(words.say("finding.repairs_title"), (Paragraph(told),))
        if not rate:
            return
        counted = ("fn", "diagnosed", "misdiagnosed", "model_insertions")
        rows = tuple(
            (
                cell(words.marked(i)),
                number(words.value(each.score, rate)),
                number(words.span(each.score, rate)),
                *(cell(each.score.count(name)) for name in counted),
            )
            for i, each in enumerate(self.analysis.ranked[:_MOST_ROWS])
            if "diagnosed" in each.score.values
        )
        score = self.analysis.systems[self.analysis.examined].score
        caught = score.count("diagnosed") + score.count("misdiagnosed")
        lead = Paragraph(words.say("speech.lead", metric=words.metric(rate)))
        table = Table(words.header("system", rate, "interval", *counted), rows)
        yield Topic(words.say("speech.title", diagnosed=score.count("diagnosed"), tp=caught), (lead, table))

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
