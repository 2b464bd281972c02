"""Transcripts against what was said."""

from collections.abc import Iterator

from reportgen.compose.examples import aligned_table
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns
from reportgen.compose.topics import Topic
from reportgen.compose.words import Words
from reportgen.language.messages import Phrase
from reportgen.language.text import Text, as_text
from reportgen.model.document import Aligned, Bars, Chart, Paragraph, Section, Slide
from reportgen.model.ranking import Standing
from reportgen.model.runs import EDITS
from reportgen.model.score import Score
from reportgen.model.scoring import Scoring

_TONES = {"substitutions": "ink", "deletions": "muted", "insertions": "passed"}
_MOST_BARS = 20
_COMMONEST = {
    "substitutions": "systems.title_substitutions",
    "deletions": "systems.title_deletions",
    "insertions": "systems.title_insertions",
}
_EXAMPLES = {
    "wer": ("rate.example_said_wer", "rate.example_heard_wer"),
    "cer": ("rate.example_said_cer", "rate.example_heard_cer"),
}
_NORMALISATIONS = {"none": "rule.normalize_none", "basic": "rule.normalize_basic", "english": "rule.normalize_english"}


class TranscriptPages(KindPages):
    item_noun = "noun.utterance"

    def introduction(self) -> Introduction:
        words = self.words
        items = words.say("summary.reference", n=self.analysis.first.score.count("reference_length"))
        question, aim = words.say("talk.question_transcripts"), words.say("talk.aim_transcripts")
        return Introduction(words.text("title.transcripts"), question, aim, items)

    def columns(self) -> TableColumns:
        return TableColumns(ranking=EDITS, slices=("reference_length",))

    def mistakes_title(self, standing: Standing) -> Text:
        wrong, n = self.analysis.findings.of_kind[standing], standing.score.count("n")
        return self.words.say("mistakes.title_wrong", system=standing, wrong=wrong, n=n)

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        edits = " + ".join(f"{featured.score.count(name):,}" for name in EDITS)
        formula = as_text(f"({edits}) ÷ {featured.score.count('reference_length'):,} = {words.value(featured.score)}")
        compare, lower, example = words.say("rate.compare"), words.say("rate.lower"), _invented_example(words)
        summed = words.say("rate.sum", metric=words.metric(), system=featured)
        title = Phrase("rate.title", metric=words.metric())
        on_page = (Paragraph(compare), example, Paragraph(summed), Paragraph(formula, "formula"), Paragraph(lower))
        on_slide = (
            aligned_table(words, example),
            Paragraph(words.say("rate.example"), "note"),
            Paragraph(words.say("talk.rate_sum", system=featured)),
            Paragraph(formula, "formula"),
        )
        slide = Slide(
            kicker, words.for_a_slide.say(title), (on_slide,), (compare, summed, formula, lower), essential=True
        )
        return Lesson(Section("reading", kicker, words.say(title), on_page), [slide])

    def every_system(self) -> Topic | None:
        if len(self.analysis.ranked) == 1:
            return None
        lead = Paragraph(self.words.say("systems.lead_transcripts"))
        totals = {name: sum(each.score.count(name) for each in self.analysis.ranked) for name in EDITS}
        commonest, *as_common = (name for name in EDITS if totals[name] == max(totals.values()))
        return Topic(
            self.words.say("systems.title_plain" if as_common else _COMMONEST[commonest]), (lead, self._edits_chart())
        )

    def method(self) -> Method:
        return Method([f"term.{self.analysis.metric.name}"], list(alignment_rules(self.words, self.analysis.scoring)))

    def switch(self, before: Score, after: Score) -> Text:
        change = sum(after.count(name) - before.count(name) for name in EDITS)
        return (
            self.words.say("choice.edits_more" if change > 0 else "choice.edits_fewer", n=abs(change)) if change else ()
        )

    def _edits_chart(self) -> Chart:
        words, rows = self.words, []
        for each in self.analysis.ranked[:_MOST_BARS]:
            length = each.score.count("reference_length") or 1
            segments = tuple((tone, each.score.count(name) / length) for name, tone in _TONES.items())
            rows.append((f"{words.marked(each)}: {words.value(each.score)}", segments))
        legend = tuple((tone, words.column(name)) for name, tone in _TONES.items())
        title = words.text("systems.edits_title", metric=words.metric())
        return Chart(
            "edits", title, title, Bars(tuple(rows), legend), (6.8, 0.35 + min(0.4, 8 / len(rows)) * len(rows))
        )


def alignment_rules(words: Words, scoring: Scoring) -> Iterator[Text]:
    yield words.say(_NORMALISATIONS[scoring.normalize])
    yield words.say("rule.alignment")
    if scoring.unit == "char":
        yield words.say("rule.spaces")


def _invented_example(words: Words) -> Aligned:
    """Two lines with each kind of edit. In their messages, a dash stands for a gap."""
    all_said, all_heard = (words.text(key).split() for key in _EXAMPLES[words.ranked_by.name])
    columns = []
    for said, heard in zip(all_said, all_heard, strict=False):
        if said == heard:
            columns.append(((said, heard, ""), "passed"))
        else:
            columns.append(((said, heard, words.column(_edit(said, heard))), "differs"))
    return Aligned(words.text("rate.example"), (words.text("line.said"), words.text("line.heard"), ""), tuple(columns))


def _edit(said: str, heard: str) -> str:
    if said == "–":
        return "insertions"
    return "deletions" if heard == "–" else "substitutions"
