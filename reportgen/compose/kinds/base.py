"""What a kind of result must tell the sections and the talk."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import signed
from reportgen.model.document import Block, Card, Cell, Chart, Section, Slide, Span, Table, Text, spaced
from reportgen.model.metrics import COUNTED
from reportgen.model.score import Score


class KindPages(ABC):
    name: str  # ends the keys of its own title, question and aim
    item_noun: ClassVar[str] = "item"
    # The figures that lead up to the ranking metric: in the ranking, in a short table, and for a slice.
    columns: ClassVar[Sequence[str]] = ()
    brief_columns: ClassVar[Sequence[str]] = ()
    slice_columns: ClassVar[Sequence[str]] = ()
    example_columns: ClassVar[Sequence[str]] = ()
    has_floor = True  # a system is tested against doing no work

    def __init__(self, words: Words) -> None:
        self.words, self.analysis, self.set_name = words, words.analysis, words.set_name

    @property
    def in_detail(self) -> "KindPages":
        """Those whose items and mistakes are shown: these, unless they are of several test sets."""
        return self

    @property
    def matrices_across(self) -> int:
        return 3

    @property
    def featured(self) -> Score:
        return self.analysis.systems[self.analysis.featured].score

    @property
    def leading_index(self) -> int:
        """The system whose figures page 1 gives: the one recommended, or else the first."""
        return self.analysis.recommendation.system or 0

    @property
    def leading(self) -> Score:
        return self.analysis.systems[self.leading_index].score

    @abstractmethod
    def test_set(self) -> Text:
        """What the items are like."""

    @abstractmethod
    def did(self, score: Score, subject: str) -> Text:
        """What a system did, in one sentence of counts."""

    @abstractmethod
    def cards(self, score: Score) -> list[Card]: ...

    @abstractmethod
    def lesson(self) -> Section: ...

    @abstractmethod
    def lesson_slides(self) -> Iterator[Slide]: ...

    @abstractmethod
    def systems(self) -> tuple[Text, list[Block]] | None:
        """The title and the body of the section on every system."""

    @abstractmethod
    def terms(self) -> Iterator[str]:
        """For the glossary."""

    def why(self) -> Section | None:
        return None

    def why_slides(self) -> Iterator[Slide]:
        yield from ()

    def questions(self) -> tuple[Text, ...]:
        """That the audience will ask, with their answers."""
        return ()

    def switch(self, before: Score, after: Score) -> Text:
        """What a switch changes, in counts of the same items."""
        return self.words.say("choice.switch_right", change=signed(after.right - before.right))

    def rows_of_input(self) -> str:
        """What a price is for."""
        return self.words.language.nouns["item"].many

    def gloss(self) -> Text:
        """The terms that page 1 cannot do without."""
        return ()

    def explanation(self) -> Iterator[Text]:
        """Of the figures on page 1."""
        yield from ()

    def head_to_head(self, systems: Sequence[int]) -> Table:
        """A few systems as bars, in counts that need no lesson."""
        words, rows = self.words, []
        parts = [self.parts(self.analysis.systems[index].score) for index in systems]
        for index, bar in zip(systems, stacks(parts), strict=True):
            chosen = index == self.analysis.recommendation.system
            name = (Span(words.with_role(index), "strong" if chosen else ""),)
            rows.append((cell(name), number(words.value(self.analysis.systems[index].score), chosen), bar))
        return Table((*words.header("system", self.analysis.metric), legend(parts[0])), tuple(rows))

    def head_to_head_key(self) -> Text:
        """What the marks in that table mean, where it has no legend of its own."""
        return ()

    def parts(self, score: Score) -> list[Part]:
        """What a system's bar is made of."""
        wrong = score.count("n") - score.right
        return [
            ("caught", self.words.text("costs.part_right"), score.right),
            ("missed", self.words.text("costs.part_wrong"), wrong),
        ]

    def own_overview(self, most: int) -> list[Block]:
        """In place of the model × prompt grid."""
        return []

    def summary_blocks(self) -> list[Block]:
        return []

    def side_by_side(self) -> Iterator[Topic]:
        """What the ranking's table does not show."""
        yield from ()

    def own_mistakes(self) -> Iterator[Topic]:
        yield from ()

    def question_picture(self) -> list[Block]:
        return []

    def finding_slides(self) -> Iterator[Slide]:
        yield from ()

    def matrix_block(self, index: int) -> Block | None:
        """One system's matrix, to stand beside others."""
        return None

    def matrix_charts(self) -> tuple[Chart, ...]:
        """Each system's, to stand alone."""
        return ()

    def mistakes_title(self, score: Score, system: str) -> Text:
        n = score.count("n")
        return self.words.say("mistakes.title_wrong", system=system, wrong=n - score.right, n=n)

    def slice_note(self) -> Text:
        return ()

    def scoring_rules(self) -> Iterator[Text]:
        yield from ()

    def interval_rules(self) -> Iterator[Text]:
        yield from ()

    def figure(self, score: Score, name: str) -> Cell:
        """A cell of one of the columns."""
        return cell(score.count(name)) if name in COUNTED else number(self.words.value(score, name))

    def card(self, score: Score, metric: str, caption: Text) -> Card:
        share = score.values.get(metric) or 0
        return Card(
            self.words.say(f"ask.{metric}"), self.words.value(score, metric), max(0, min(100, 100 * share)), caption
        )

    def ranking_card(self, score: Score, caption: Text) -> Card:
        """The ranking metric, with its interval."""
        bounds = self.words.bounds(score)
        interval = self.words.say("card.interval", **bounds) if bounds else self.words.say("card.no_interval")
        spread = self.words.say("card.repeats", span=span) if (span := self.words.spread(score)) else ()
        return self.card(score, self.analysis.metric, spaced(caption, interval, spread))

    def cards_up_to_ranking(self, score: Score, usual: list[str]) -> list[Card]:
        """Two of the usual metrics, then the one that the ranking is by."""

        def caption(metric: str) -> Text:
            key = f"card.{metric}"
            if metric in ("precision", "recall") and score.values[metric] is None:
                key = f"card.no_{metric}"
            return self.words.say(key, **self._card_values(score, metric))

        leading = [metric for metric in usual if metric != self.analysis.metric][:2]
        cards = [self.card(score, metric, caption(metric)) for metric in leading]
        return [*cards, self.ranking_card(score, caption(self.analysis.metric))]

    def ranking_metric_lesson(self, usual: str) -> list[Text]:
        """What the ranking is by, where it is not the metric that the lesson leads up to."""
        words, metric = self.words, self.analysis.metric
        if metric == usual:
            return []
        values = {"metric": words.metric(), "value": words.value(self.featured)}
        if metric == "fbeta":
            return [words.say("reading.fbeta", beta=f"{self.analysis.beta:g}", **values)]
        meaning = words.text(f"meaning.{metric}").partition("\n")[0]
        return [words.say("reading.ranked_by", meaning=meaning, **values)]

    def ranking_metric_slide(self, usual: str) -> Slide:
        """The figures of page 1, for the featured system, with what the last of them means."""
        words, score = self.words, self.featured
        meaning = words.say(f"card.{self.analysis.metric}", **self._card_values(score, self.analysis.metric))
        title = words.say(
            "talk.ranked_by" if len(self.analysis.ranked) > 1 else "talk.judged_by", metric=words.metric()
        )
        notes = tuple(self.ranking_metric_lesson(usual)) or (meaning,)
        named = note(words.say("talk.figures_of", system=words.name(self.analysis.featured)))
        return Slide(
            words.text("section.reading"),
            title,
            tuple((card,) for card in self.cards(score)),
            notes,
            essential=True,
            footing=named,
        )

    def _card_values(self, score: Score, metric: str) -> dict[str, Any]:
        n = sum(each.real > 0 for each in score.classes) if metric == "macro_recall" else score.count("n")
        values = {
            "metric": self.words.metric(metric),
            "n": n,
            "right": score.right,
            "ratio": f"{self.analysis.miss_cost or 1:g}",
        }
        if counts := score.counts:
            return values | {"tp": counts.tp, "flagged": counts.flagged, "real": counts.real}
        return values
