"""Items marked right or wrong."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, OwnFindings, TableColumns
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell
from reportgen.language.messages import Phrase
from reportgen.language.text import as_text, spaced
from reportgen.model.document import Block, Cell, Chart, Dots, Heading, Paragraph, Section, Slide, Table
from reportgen.model.findings import Agreement
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import Score

_DOTS = 100
_LEGENDS = {"caught": "marks.dots_right", "missed": "marks.dots_wrong", "unanswered": "marks.dots_unanswered"}


class MarkPages(KindPages):
    def introduction(self) -> Introduction:
        words = self.words
        question, aim = words.say("talk.question_marks"), words.say("talk.aim_marks")
        return Introduction(words.text("title.marks"), question, aim, words.say("marks.test_set"))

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
        formula = as_text(f"{score.right:,} ÷ {score.count('n'):,} = {words.value(score)}")
        picture: tuple[Block, ...] = (
            self._dots(),
            *note(words.say("marks.per_hundred") if score.count("n") > _DOTS else ()),
        )
        sample = spaced(words.say("marks.sample"), words.say("marks.interval", **bounds) if bounds else ())
        blocks: list[Block] = [Paragraph(lead), Paragraph(formula, "formula"), *picture]
        blocks += [Heading(words.say("marks.sample_title")), Paragraph(sample)]
        if self.analysis.findings.agreement:
            blocks += [Heading(words.say("marks.pairing_title")), Paragraph(words.say("marks.pairing"))]
        on_slide = ((*picture, Paragraph(formula, "formula")),)
        slide = Slide(
            kicker,
            words.say("talk.accuracy", value=words.value(score)),
            on_slide,
            (lead, formula, sample),
            essential=True,
        )
        return Lesson(Section("reading", kicker, words.say("marks.title"), tuple(blocks)), [slide])

    def own_findings(self) -> OwnFindings:
        if not self.analysis.findings.agreement:
            return OwnFindings()
        words, found = self.words, self.analysis.findings.agreement
        names = {"first": words.name(found.first), "second": words.name(found.second)}
        told = words.say("duel.lead", only_first=found.only_first, only_second=found.only_second, **names)
        title, table = (
            Phrase("marks.duel", n=found.only_first + found.only_second),
            self._two_by_two(found),
        )
        slide = Slide(
            words.text("section.mistakes"), words.for_a_slide.say(title), ((table,),), (words.say("marks.pairing"),)
        )
        return OwnFindings(ranking=[Topic(words.say(title), (Paragraph(told), table))], slides=[slide])

    def method(self) -> Method:
        return Method(["term.accuracy"], [self.words.say("marks.rule")], [self.words.say("marks.rule_interval")])

    def _two_by_two(self, found: Agreement) -> Table:
        """The first two systems against each other, as a matrix."""

        def sides(standing: Standing) -> tuple[Cell, Cell]:
            name = self.words.short(standing)
            return cell(self.words.say("marks.is_right", system=name)), cell(
                self.words.say("marks.is_wrong", system=name)
            )

        first_right, first_wrong = sides(found.first)
        rows = (
            (first_right, cell(found.both_right, "dim"), cell(found.only_first, "right")),
            (first_wrong, cell(found.only_second, "right"), cell(found.both_wrong, "dim")),
        )
        return Table((cell(""), *sides(found.second)), rows, "grid")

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
