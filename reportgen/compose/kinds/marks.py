"""Items marked right or wrong."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import cell
from reportgen.language.numbers import percent
from reportgen.model.document import (
    Block,
    Card,
    Cell,
    Chart,
    Dots,
    Heading,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)
from reportgen.model.findings import Agreement
from reportgen.model.score import Score

_DOTS = 100
_TONES = {"right": "caught", "wrong": "missed", "unanswered": "unanswered"}


class MarkPages(KindPages):
    name = "marks"
    columns = ("right", "wrong")
    brief_columns = ("right", "wrong")
    slice_columns = ("right", "wrong")
    has_floor = False

    def test_set(self) -> Text:
        return self.words.say("marks.test_set")

    def did(self, score: Score, subject: str) -> Text:
        return self.words.say("marks.did", subject=subject, right=score.right, n=score.count("n"))

    def figure(self, score: Score, name: str) -> Cell:
        if name in ("right", "wrong"):
            return cell(score.right if name == "right" else score.count("n") - score.right)
        return super().figure(score, name)

    def cards(self, score: Score) -> list[Card]:
        words, n = self.words, score.count("n")
        cards = [self.ranking_card(score, words.say("card.accuracy", right=score.right, n=n))]
        for name, count in _outcomes(score).items():
            if name != "right":
                label, caption = words.say(f"marks.ask_{name}"), words.say(f"marks.card_{name}", n=count)
                cards.append(Card(label, percent(count / n), 100 * count / n, caption, _TONES[name]))
        return cards

    def lesson(self) -> Section:
        words = self.words
        blocks: list[Block] = [
            Paragraph(words.say("marks.accuracy", system=words.name(self.analysis.featured))),
            Paragraph(self._formula(), "formula"),
            self._dots(),
            *self._scale(),
            Heading(words.say("marks.sample_title")),
            Paragraph(self._sample()),
        ]
        if self.analysis.agreement:
            blocks += [Heading(words.say("marks.pairing_title")), Paragraph(words.say("marks.pairing"))]
        return Section("reading", words.text("section.reading"), words.say("marks.title"), tuple(blocks))

    def lesson_slides(self) -> Iterator[Slide]:
        words, kicker = self.words, self.words.text("section.reading")
        told = words.say("marks.accuracy", system=words.name(self.analysis.featured))
        blocks = (self._dots(), *self._scale(), Paragraph(self._formula(), "formula"))
        yield Slide(
            kicker, words.say("talk.accuracy"), (blocks,), (told, self._formula(), self._sample()), essential=True
        )

    def systems(self) -> None:
        """The ranking has every system's counts already."""

    def side_by_side(self) -> Iterator[Topic]:
        for found in self.analysis.agreement:
            told = self.words.say(
                "duel.lead",
                first=self.words.name(0),
                second=self.words.name(1),
                only_first=found.only_first,
                only_second=found.only_second,
            )
            yield Topic(
                self.words.say("marks.duel", n=found.only_first + found.only_second),
                (Paragraph(told), self._duel(found)),
            )

    def finding_slides(self) -> Iterator[Slide]:
        words = self.words
        for found in self.analysis.agreement:
            title = words.say("talk.duel", n=found.only_first + found.only_second)
            yield Slide(words.text("section.mistakes"), title, ((self._duel(found),),), (words.say("marks.pairing"),))

    def _duel(self, both: Agreement) -> Table:
        """The first two systems against each other, as a matrix."""

        def sides(index: int) -> list[Cell]:
            return [
                cell(self.words.say(f"marks.is_{side}", system=self.words.short(index))) for side in ("right", "wrong")
            ]

        first_right, first_wrong = sides(0)
        rows = (
            (first_right, cell(both.both_right, "dim"), cell(both.only_first, "right")),
            (first_wrong, cell(both.only_second, "right"), cell(both.both_wrong, "dim")),
        )
        return Table((cell(""), *sides(1)), rows, "grid")

    def terms(self) -> Iterator[str]:
        yield "accuracy"

    def scoring_rules(self) -> Iterator[Text]:
        yield self.words.say("marks.rule")

    def interval_rules(self) -> Iterator[Text]:
        yield self.words.say("marks.rule_interval")

    def _formula(self) -> Text:
        score = self.featured
        return as_text(f"{score.right:,} ÷ {score.count('n'):,} = {self.words.value(score)}")

    def _sample(self) -> Text:
        bounds = self.words.bounds(self.featured)
        interval = self.words.say("marks.interval", **bounds) if bounds else ()
        return spaced(self.words.say("marks.sample"), interval)

    def _scale(self) -> tuple[Block, ...]:
        return note(self.words.say("marks.per_hundred") if self.featured.count("n") > _DOTS else ())

    def _dots(self) -> Chart:
        """A dot per item, or per hundredth of them where they are more."""
        words, counts, n = self.words, _outcomes(self.featured), self.featured.count("n")
        scale = min(n, _DOTS)
        ends = [round(scale * total / n) for total in accumulate(counts.values(), initial=0)]
        sizes = dict(zip(counts, (end - start for start, end in pairwise(ends)), strict=True))
        runs = tuple((_TONES[name], size, words.text(f"marks.dots_{name}", n=size)) for name, size in sizes.items())
        title = words.text("why.dots_title", n=scale, system=words.name(self.analysis.featured))
        alt = f"{title}: {', '.join(legend for *_, legend in runs)}"
        return Chart("outcomes", title, alt, Dots(runs), (6.8, 2.0))


def _outcomes(score: Score) -> dict[str, int]:
    """Unanswered items are listed only where there are any."""
    blank = score.count("unanswered")
    outcomes = {"right": score.right, "wrong": score.count("n") - score.right - blank}
    return outcomes | {"unanswered": blank} if blank else outcomes
