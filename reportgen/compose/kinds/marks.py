"""Items marked right or wrong."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import cell
from reportgen.language.numbers import percent, signed
from reportgen.model.document import (
    Bars,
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

_MOST_BARS, _DOTS = 30, 100
_TONES = {"right": "caught", "wrong": "missed", "unanswered": "unanswered"}


class MarkPages(KindPages):
    name = "marks"
    columns = ("right", "wrong")
    brief_columns = ("right", "wrong")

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

    def switch(self, before: Score, after: Score, moved: Text) -> tuple[Text, ...]:
        return moved, self.words.say("choice.switch_right", change=signed(after.right - before.right))

    def lesson(self) -> Section:
        words = self.words
        blocks: list[Block] = [
            Paragraph(words.say("marks.accuracy", system=words.name(self.analysis.featured))),
            Paragraph(self._formula(), "formula"),
            self._dots(),
            Heading(words.say("marks.sample_title")),
            Paragraph(self._sample()),
        ]
        if self.analysis.agreement:
            blocks += [Heading(words.say("marks.pairing_title")), Paragraph(words.say("marks.pairing"))]
        return Section("reading", words.text("section.reading"), words.say("marks.title"), tuple(blocks))

    def lesson_slides(self) -> Iterator[Slide]:
        words, kicker = self.words, self.words.text("section.reading")
        told = words.say("marks.accuracy", system=words.name(self.analysis.featured))
        blocks = (self._dots(), Paragraph(self._formula(), "formula"))
        yield Slide(kicker, words.say("marks.title"), (blocks,), (told, self._formula(), self._sample()))

    def systems(self) -> tuple[Text, list[Block]] | None:
        if len(self.analysis.ranked) == 1:
            return None
        return self.words.say("marks.systems_title"), [self._bars(_MOST_BARS)]

    def mistake_slides(self) -> Iterator[Slide]:
        words = self.words
        for found in self.analysis.agreement:
            title = words.say("duel.title", n=found.only_first + found.only_second)
            yield Slide(
                words.text("section.mistakes"), title, ((self.agreement([found]),),), (words.say("marks.pairing"),)
            )

    def agreement(self, found: Sequence[Agreement]) -> Table:
        """The two systems against each other, as a matrix."""
        words, [both] = self.words, found

        def sides(index: int) -> list[Cell]:
            return [cell(words.say(f"marks.is_{side}", system=words.short(index))) for side in ("right", "wrong")]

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
        interval = self.words.say("card.interval", **bounds) if bounds else self.words.say("card.no_interval")
        return spaced(self.words.say("marks.sample"), interval)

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

    def _bars(self, most: int) -> Chart:
        words, rows = self.words, []
        for each in self.analysis.ranked[:most]:
            n = each.score.count("n")
            label = words.text("marks.bar", system=words.short(each.system), right=each.score.right, n=n)
            rows.append((label, tuple((_TONES[name], count / n) for name, count in _outcomes(each.score).items())))
        used = dict.fromkeys(name for each in self.analysis.ranked[:most] for name in _outcomes(each.score))
        legend = tuple((_TONES[name], words.text(f"column.{name}")) for name in used)
        title = words.text("marks.systems_title")
        return Chart(
            "right-and-wrong",
            title,
            title,
            Bars(tuple(rows), legend),
            (6.8, 0.35 + min(0.4, 8 / len(rows)) * len(rows)),
        )


def _outcomes(score: Score) -> dict[str, int]:
    """Unanswered items are listed only where there are any."""
    blank = score.count("unanswered")
    outcomes = {"right": score.right, "wrong": score.count("n") - score.right - blank}
    return outcomes | {"unanswered": blank} if blank else outcomes
