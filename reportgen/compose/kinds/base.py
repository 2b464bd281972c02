"""What a kind of result must tell the sections and the talk."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from reportgen.compose.words import Words, cell, number
from reportgen.model.document import Block, Card, Cell, Chart, Section, Slide, Table, Text, spaced
from reportgen.model.findings import Agreement
from reportgen.model.metrics import COUNTED
from reportgen.model.score import Score


class KindPages(ABC):
    name: ClassVar[str]  # ends the keys of its own title, question and aim
    item_noun: ClassVar[str] = "item"
    # The figures that lead up to the ranking metric: in the ranking, in a short table, and over time.
    columns: ClassVar[Sequence[str]] = ()
    brief_columns: ClassVar[Sequence[str]] = ()
    trend_metrics: ClassVar[Sequence[str]] = ()
    slice_columns: ClassVar[Sequence[str]] = ()  # besides those of the ranking
    example_columns: ClassVar[Sequence[str]] = ()

    def __init__(self, words: Words) -> None:
        self.words, self.analysis = words, words.analysis

    @property
    def featured(self) -> Score:
        return self.analysis.systems[self.analysis.featured].score

    @abstractmethod
    def test_set(self) -> Text:
        """What the items are like."""

    @abstractmethod
    def did(self, score: Score, subject: str) -> Text:
        """What a system did, in one sentence of counts."""

    @abstractmethod
    def cards(self, score: Score) -> list[Card]: ...

    @abstractmethod
    def switch(self, before: Score, after: Score, moved: Text) -> tuple[Text, ...]:
        """What a switch changes, in counts of the same items. `moved` says it in the ranking metric."""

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

    def mistake_slides(self) -> Iterator[Slide]:
        yield from ()

    def question_picture(self) -> list[Block]:
        return []

    def questions(self) -> tuple[Text, ...]:
        """That the audience will ask, with their answers."""
        return ()

    def no_better_than_idle(self) -> Text:
        return ()

    def first_takeaways(self) -> Iterator[Text]:
        yield from ()

    def warnings(self) -> Iterator[Text]:
        yield from ()

    def last_takeaways(self) -> Iterator[Text]:
        yield from ()

    def trade_off(self, size: tuple[float, float]) -> Chart | None:
        """The systems on two figures that pull against each other."""
        return None

    def matrix_charts(self) -> tuple[Chart, ...]:
        """Each system's, to stand alone."""
        return ()

    def agreement(self, found: Sequence[Agreement]) -> Table:
        """The first two systems, item by item."""
        rows = tuple(
            (
                cell(self.words.say(f"duel.{each.kind}")),
                *map(cell, (each.both_right, each.only_first, each.only_second, each.both_wrong)),
            )
            for each in found
        )
        return Table(self.words.header("kind", "both_right", "only_first", "only_second", "both_wrong"), rows)

    def meaning_of_right(self) -> Text:
        return ()

    def mistakes_title(self, score: Score, system: str) -> Text:
        n = score.count("n")
        return self.words.say("mistakes.title_wrong", system=system, wrong=n - score.right, n=n)

    def own_mistakes(self) -> list[Block]:
        """What opens the section on mistakes."""
        return []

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
        return self.card(score, self.analysis.metric, spaced(caption, interval))

    def cards_up_to_ranking(self, score: Score, usual: list[str], **counts: int) -> list[Card]:
        """Two of the usual metrics, then the one that the ranking is by."""

        def caption(metric: str) -> Text:
            key = f"card.{metric}"
            if metric in ("precision", "recall") and score.values[metric] is None:
                key = f"card.no_{metric}"
            n = sum(each.real > 0 for each in score.classes) if metric == "macro_recall" else score.count("n")
            return self.words.say(key, metric=self.words.metric(metric), n=n, **counts)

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
