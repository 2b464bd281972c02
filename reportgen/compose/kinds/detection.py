"""Errors found from transcripts and a script: a focus class, with what the transcripts add."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.kinds.focus import FocusPages
from reportgen.compose.kinds.parts import Method, OwnFindings, Task
from reportgen.compose.kinds.transcripts import alignment_rules
from reportgen.compose.topics import Topic
from reportgen.compose.words import cell, number
from reportgen.language.text import spaced
from reportgen.model.document import Paragraph, Table
from reportgen.model.kinds.detection import DetectionFindings

_MOST_ROWS = 30


class DetectionPages(FocusPages):
    item_noun = "noun.token"

    def task(self) -> Task:
        # Error positions may be experts' marks, so only a transcript of what was said defines an error.
        gloss = self.words.say("summary.detection") if self._error_rate else ()
        return replace(super().task(), gloss=gloss, priced_by=self.words.language.noun("noun.utterance"))

    def own_findings(self) -> OwnFindings:
        return replace(super().own_findings(), mistakes=[*self._repairs(), *self._diagnoses()])

    def method(self) -> Method:
        of_focus, rate = super().method(), self._error_rate
        own_terms = [f"term.{rate}", "term.diagnosed", "term.model_insertions"] if rate else []
        decisions = self.words.say("rule.decisions" if rate else "rule.positions")
        return replace(
            of_focus,
            terms=[*of_focus.terms, *own_terms, "term.field_names"],
            scoring_rules=[*alignment_rules(self.words, self.analysis.scoring), decisions],
        )

    @property
    def _error_rate(self) -> str:
        """The name of the error rate. Empty where only the errors' positions are known, and not what was said."""
        name = self.analysis.scoring.error_rate
        return name if name in self.analysis.first.score.values else ""

    def _repairs(self) -> Iterator[Topic]:
        words, rate, found = self.words, self._error_rate, self.analysis.findings.of_kind
        assert isinstance(found, DetectionFindings)
        if not found.repairers:
            return
        first, *others = found.repairers
        counts = first.score.focus_counts
        told = [words.say("finding.repairs", system=words.name(first), fn=counts.fn, real=counts.real)]
        if rate:
            told.append(
                words.say("finding.repairs_rate", metric=words.metric(rate), value=words.value(first.score, rate))
            )
        if others:
            told.append(words.say("finding.repairers", n=len(others)))
        yield Topic(words.say("finding.repairs_title"), (Paragraph(spaced(*told)),))

    def _diagnoses(self) -> Iterator[Topic]:
        words, rate, score = self.words, self._error_rate, self.analysis.examined.score
        if not rate:
            return
        counted, rows = ("fn", "diagnosed", "misdiagnosed", "model_insertions"), []
        for each in self.analysis.ranked[:_MOST_ROWS]:
            if "diagnosed" in each.score.values:
                error_rate = number(words.value(each.score, rate)), number(words.span(each.score, rate))
                rows.append(
                    (cell(words.marked(each)), *error_rate, *(cell(each.score.count(name)) for name in counted))
                )
        caught = score.count("diagnosed") + score.count("misdiagnosed")
        lead = Paragraph(words.say("speech.lead", metric=words.metric(rate)))
        table = Table(words.header("column.system", rate, "column.interval", *counted), tuple(rows))
        yield Topic(words.say("speech.title", diagnosed=score.count("diagnosed"), tp=caught), (lead, table))
