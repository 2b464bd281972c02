"""Transcripts against what was said."""

from collections.abc import Iterator, Mapping, Sequence

from reportgen.compose.examples import aligned_table, one_example
from reportgen.compose.field import in_the_field
from reportgen.compose.item_by_item import item_by_item
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns
from reportgen.compose.outcome_bars import bars_of_pair
from reportgen.compose.pictures import Part, legend, stack_cells
from reportgen.compose.roles import with_role
from reportgen.compose.topics import Topic
from reportgen.compose.words import Words, cell, number
from reportgen.language.messages import Phrase
from reportgen.language.text import Text, as_text
from reportgen.model.document import Aligned, Paragraph, Section, Slide, Table
from reportgen.model.ranking import Standing
from reportgen.model.runs import EDITS
from reportgen.model.score import Score
from reportgen.model.scoring import Scoring

_PARTS = {
    "substitutions": ("ink", "bars.substitutions"),
    "deletions": ("unanswered", "bars.deletions"),
    "insertions": ("false_alarm", "bars.insertions"),
}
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
        formula = as_text(
            f"({edits}) ÷ {featured.score.count('reference_length'):,} = {words.precise.value(featured.score)}"
        )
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
            kicker,
            words.for_a_slide.say(title),
            (on_slide,),
            (compare, summed, formula, lower),
            words.say("talk.aim_transcripts"),
            essential=True,
        )
        return Lesson(Section("reading", kicker, words.say(title), on_page), [slide])

    def bar(self, score: Score) -> Sequence[Part]:
        return [Part(tone, self.words.text(key), score.count(name)) for name, (tone, key) in _PARTS.items()]

    def harms(self, score: Score) -> Mapping[str, int]:
        return {"edits": sum(map(score.count, EDITS))}

    def pictures(self) -> Sequence[Topic]:
        if found := item_by_item(self):
            return found
        example = one_example(self)
        shown = [Topic(self.words.say("summary.example"), (example,))] if example else []
        return [Topic(self._commonest_edit(), (bars_of_pair(self),)), *shown]

    def every_system(self) -> Topic | None:
        """Left out where page 1 has the same bars for every system."""
        words, ranked = self.words, self.analysis.ranked
        if len(in_the_field(self.analysis)) == len(ranked):
            return None
        shown = ranked[:_MOST_BARS]
        parts = [self.bar(each.score) for each in shown]
        rows = tuple(
            (cell(with_role(self, each)), number(words.value(each.score)), bar)
            for each, bar in zip(shown, stack_cells(parts), strict=True)
        )
        table = Table((*words.header("column.system", words.ranked_by), cell(legend(parts[0]))), rows)
        return Topic(self._commonest_edit(), (table,))

    def _commonest_edit(self) -> Text:
        totals = {name: sum(each.score.count(name) for each in self.analysis.ranked) for name in EDITS}
        commonest, *as_common = (name for name in EDITS if totals[name] == max(totals.values()))
        return self.words.say("systems.title_plain" if as_common else _COMMONEST[commonest])

    def method(self) -> Method:
        return Method([f"term.{self.analysis.metric.name}"], list(alignment_rules(self.words, self.analysis.scoring)))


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
    return Aligned(words.say("rate.example"), (words.text("line.said"), words.text("line.heard"), ""), tuple(columns))


def _edit(said: str, heard: str) -> str:
    if said == "–":
        return "insertions"
    return "deletions" if heard == "–" else "substitutions"
