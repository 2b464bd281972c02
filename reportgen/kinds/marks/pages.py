"""Items marked right or wrong."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise

from reportgen.compose.item_by_item import item_by_item
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns
from reportgen.compose.outcome_bars import right_and_wrong
from reportgen.compose.pictures import Part
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell
from reportgen.language.text import as_text, spaced
from reportgen.model.document import Block, Cell, Chart, Dots, Heading, Paragraph, Section, Slide
from reportgen.model.findings import Example
from reportgen.model.metrics import Metric
from reportgen.model.score import Score

_DOTS = 100
_LEGENDS = {"caught": "marks.dots_right", "missed": "marks.dots_wrong", "unanswered": "marks.dots_unanswered"}
_RULES = {
    "": "marks.rule",
    "exact": "marks.rule_exact",
    "contains": "marks.rule_contains",
    "number": "marks.rule_number",
}


class MarkPages(KindPages):
    def introduction(self) -> Introduction:
        words = self.words
        question, aim = words.say("talk.question_marks"), words.say("talk.aim_marks")
        rule = self.analysis.scoring.match
        return Introduction("", question, aim, words.say(_RULES[rule] if rule else "marks.test_set"))

    def columns(self) -> TableColumns:
        own: dict[str | Metric, Callable[[Score], Cell]] = {
            "column.right": lambda score: cell(score.right),
            "column.wrong": lambda score: cell(score.count("n") - score.right),
        }
        return TableColumns(list(own), list(own), list(own), own=own)

    def lesson(self) -> Lesson:
        words, featured, kicker = self.words, self.analysis.featured, self.words.text("section.reading")
        score, bounds = featured.score, words.bounds(featured.score)
        lead = words.say("marks.accuracy", system=featured)
        formula = as_text(f"{score.right:,} ÷ {score.count('n'):,} = {words.precise.value(score)}")
        picture: tuple[Block, ...] = (
            self._dots(),
            *note(words.say("marks.per_hundred") if score.count("n") > _DOTS else ()),
        )
        sample = spaced(words.say("marks.sample"), words.say("marks.interval", **bounds) if bounds else ())
        blocks: list[Block] = [Paragraph(lead), Paragraph(formula, "formula"), *picture]
        blocks += [Heading(words.say("marks.sample_title")), Paragraph(sample)]
        if self.analysis.findings.head_to_head:
            blocks += [Heading(words.say("marks.pairing_title")), Paragraph(words.say("marks.pairing"))]
        on_slide = ((*picture, Paragraph(formula, "formula")),)
        slide = Slide(
            kicker,
            words.say("talk.accuracy", value=words.value(score)),
            on_slide,
            (lead, formula, sample),
            words.say("marks.sample_title"),
            essential=True,
        )
        return Lesson(Section("reading", kicker, words.say("marks.title"), tuple(blocks)), [slide])

    def bar(self, score: Score) -> Sequence[Part]:
        return right_and_wrong(self.words, score)

    def harms(self, score: Score) -> Mapping[str, int]:
        return {"wrong": score.count("n") - score.right}

    def pictures(self) -> Sequence[Topic]:
        dots = self._dots()
        return item_by_item(self) or [Topic(as_text(dots.title), (dots,))]

    def verdict_on(self, example: Example) -> str:
        return self.words.text("bars.right" if example.answer == example.truth else "bars.wrong")

    def method(self) -> Method:
        rule = self.words.say(_RULES[self.analysis.scoring.match])
        return Method(["term.accuracy"], [rule], [self.words.say("marks.rule_interval")])

    def _dots(self) -> Chart:
        """A dot per item, or per hundredth of them where they are more."""
        words, featured = self.words, self.analysis.featured
        counts, n = _counts(featured.score), featured.score.count("n")
        scale = min(n, _DOTS)
        ends = [round(scale * total / n) for total in accumulate(counts.values(), initial=0)]
        sizes = dict(zip(counts, (end - start for start, end in pairwise(ends)), strict=True))
        runs = tuple((tone, size, words.text(_LEGENDS[tone], n=size)) for tone, size in sizes.items())
        title = words.text("why.dots_title", n=scale, system=featured)
        alt = f"{title}: {', '.join(legend for *_, legend in runs)}"
        return Chart("outcomes", title, alt, Dots(runs), (6.8, 2.0))


def _counts(score: Score) -> dict[str, int]:
    """The right, the wrong and any unanswered items, by their tones."""
    blank = score.count("unanswered")
    counts = {"caught": score.right, "missed": score.count("n") - score.right - blank}
    return counts | {"unanswered": blank} if blank else counts
