"""Errors found from transcripts and a script: a focus class, with what the transcripts add."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.kind_pages import Introduction, Method, OwnFindings
from reportgen.compose.topics import Topic
from reportgen.compose.words import cell, number
from reportgen.kinds.labels.pages.focus import FocusPages
from reportgen.kinds.speech.metrics import error_rate
from reportgen.kinds.speech.pages import alignment_rules
from reportgen.language.text import spaced
from reportgen.model.document import Paragraph, Table
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing

_MOST_ROWS, _REPAIR_SHARE, _FEWEST_REPAIRS = 30, 1 / 3, 2


class DetectionPages(FocusPages):
    item_noun = "noun.token"

    def introduction(self) -> Introduction:
        # Error positions may be experts' marks, so only a transcript of what was said defines an error.
        gloss = self.words.say("summary.detection") if self._error_rate else ()
        return replace(
            super().introduction(),
            aim=self.words.say("talk.aim_detection"),
            gloss=gloss,
            priced_by=self.words.language.noun("noun.utterance"),
        )

    def own_findings(self) -> OwnFindings:
        return replace(super().own_findings(), mistakes=[*self._repairs(), *self._diagnoses()])

    def method(self) -> Method:
        of_focus, rate = super().method(), self._error_rate
        own_terms = [f"term.{rate.name}", "term.diagnosed", "term.model_insertions"] if rate else []
        decisions = self.words.say("rule.decisions" if rate else "rule.positions")
        return replace(
            of_focus,
            terms=[*of_focus.terms, *own_terms, "term.field_names"],
            scoring_rules=[*alignment_rules(self.words, self.analysis.scoring), decisions],
        )

    @property
    def _error_rate(self) -> Metric | None:
        """None where only the errors' positions are known, and not what was said."""
        metric = error_rate(self.analysis.scoring)
        return metric if self.analysis.first.score.has(metric) else None

    def _repairs(self) -> Iterator[Topic]:
        words, rate, repairers = self.words, self._error_rate, list(filter(_repairs_often, self.analysis.contenders))
        if not repairers:
            return
        first, *others = sorted(repairers, key=lambda each: each is not self.analysis.featured)
        counts = first.score.focus_counts
        told = [words.say("finding.repairs", system=first, fn=counts.fn, real=counts.real)]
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


def _repairs_often(standing: Standing) -> bool:
    """Whether a system writes the script's word for a third of the speaker's errors."""
    counts = standing.score.focus_counts
    return counts.fn >= max(_FEWEST_REPAIRS, _REPAIR_SHARE * counts.real)
