"""What a kind of result tells the sections and the talk."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from reportgen.compose.pictures import Part
from reportgen.compose.topics import Topic
from reportgen.compose.words import Words, cell, number
from reportgen.language.messages import Noun
from reportgen.language.numbers import in_full
from reportgen.language.text import Text
from reportgen.model.analysis import Analysis
from reportgen.model.document import Block, Cell, Chart, Section, Slide
from reportgen.model.findings import Example
from reportgen.model.item_list import View, view_address
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
from reportgen.options.settings import ReportOptions


@dataclass(frozen=True)
class Introduction:
    """What was tested."""

    title: str  # empty for one that names the systems
    question: Text  # the title of its slide
    aim: Text
    items: Text  # what they are like
    gloss: Text = ()  # the terms that page 1 cannot do without
    picture: tuple[Block, ...] = ()  # for the talk, where no item can be shown
    priced_by: Noun | None = None  # a row of the input, where that is not an item


@dataclass(frozen=True)
class TableColumns:
    """The figures that lead up to the ranking metric in each table. `own` makes the cells that need more."""

    ranking: Sequence[str | Metric] = ()
    brief: Sequence[str | Metric] = ()
    slices: Sequence[str | Metric] = ()
    shown_sides: Sequence[str] = ()  # beside an example: its truth, its answer or both
    own: Mapping[str | Metric, Callable[[Score], Cell]] = field(default_factory=dict)
    on_page_one: Sequence[Metric] = ()
    questions: Mapping[Metric, str] = field(default_factory=dict)  # the key of a plain name other than `ask.`


@dataclass(frozen=True)
class Lesson:
    reading: Section
    reading_slides: Sequence[Slide]
    why: Section | None = None
    why_slides: Sequence[Slide] = ()
    questions: Sequence[Text] = ()  # that the audience will ask, with their answers
    real_use: Section | None = None  # follows `why` where there is a base rate


@dataclass(frozen=True)
class OwnFindings:
    """What only this kind finds, for the ranking, for the section on mistakes, and for the talk."""

    ranking: Sequence[Topic] = ()
    mistakes: Sequence[Topic] = ()
    slides: Sequence[Slide] = ()
    slice_note: Text = ()


@dataclass(frozen=True)
class Matrices:
    """Each system's matrix."""

    block: Callable[[Standing], Block | None] = lambda standing: None  # to stand beside others
    chart: Callable[[Standing], Chart] | None = None  # to stand alone
    across: int = 3  # how many blocks fit side by side


@dataclass(frozen=True)
class Method:
    terms: Sequence[str]  # `term.` keys; each has its explanation under `meaning.`
    scoring_rules: Sequence[Text] = ()
    interval_rules: Sequence[Text] = ()


class KindPages(ABC):
    """One analysis with the words for it. A subclass returns its kind's parts."""

    item_noun: ClassVar[str] = "noun.item"
    has_outcomes: ClassVar[bool] = False  # its bar is of missed, caught and false alarms, and so shows two shares
    # For a shared message that would be untrue of this kind, the key of its own.
    wording: ClassVar[Mapping[str, str]] = {}
    mistake_meanings: ClassVar[Mapping[str, str]] = {}  # for review.xlsx: the key for each mistake that only it has

    def __init__(self, words: Words, analysis: Analysis, settings: ReportOptions, test_set: str = "") -> None:
        self.words, self.analysis, self.settings = words, analysis, settings
        self.test_set = test_set  # its name, where it is one of several
        self.sets: Sequence[KindPages] = ()  # those of each test set, where these are of their mean

    @abstractmethod
    def introduction(self) -> Introduction: ...

    @abstractmethod
    def columns(self) -> TableColumns: ...

    @abstractmethod
    def lesson(self) -> Lesson: ...

    @abstractmethod
    def method(self) -> Method: ...

    def mistakes_title(self, standing: Standing) -> Text:
        n = standing.score.count("n")
        return self.words.say("mistakes.title_wrong", system=standing, wrong=n - standing.score.right, n=n)

    def every_system(self) -> Topic | None:
        """The section that shows each system in this kind's own way."""
        return None

    def bar(self, score: Score) -> Sequence[Part]:
        """A system's outcomes, end to end. With none, its score is drawn with its interval."""
        return ()

    def harms(self, score: Score) -> Mapping[str, int]:
        """The counts by which a system is worse, for the headline. Each name has a `harm.` and a `count.` message."""
        return {}

    def did(self, standing: Standing) -> Text:
        """The headline where there is no other system."""
        return self.words.say(
            "did.scores", system=standing, metric=self.words.plain_metric(), value=self.words.value(standing.score)
        )

    def pictures(self) -> Sequence[Topic]:
        """The headline, drawn. A second picture is for a page 1 whose field has two systems at most."""
        return ()

    def draws_targets(self) -> bool:
        """Whether its first picture shows where the targets lie."""
        return False

    def verdict_on(self, example: Example) -> str:
        """How a system did on one item, in a word or a number."""
        return example.answer

    def remark(self) -> Text:
        """What a newcomer must know in order to read page 1's figures."""
        return ()

    def own_findings(self) -> OwnFindings:
        return OwnFindings()

    def matrices(self) -> Matrices:
        return Matrices()


def view_of(pages: KindPages, view: View) -> str:
    """The address of a view in items.html, on these pages' test set. It is empty where that file is not written."""
    return view_address({**view, "test_set": pages.test_set}) if "items" in pages.settings.formats else ""


def precise(pages: KindPages) -> KindPages:
    return _reworded(pages, decimals=1)


def for_a_slide(pages: KindPages) -> KindPages:
    return _reworded(pages, language=pages.words.for_a_slide.language)


def as_tested(pages: KindPages) -> KindPages:
    """The same pages with the figures that follow from the test's own counts, as the lesson must have them."""
    return _reworded(pages, as_tested=True)


def _reworded(pages: KindPages, **changes: Any) -> KindPages:
    changed = copy(pages)
    changed.words, changed.sets = replace(pages.words, **changes), [_reworded(each, **changes) for each in pages.sets]
    return changed


def in_detail(pages: KindPages) -> KindPages:
    """The pages whose items and mistakes are shown: these, or those of the weakest of several test sets."""
    weakest = pages.analysis.weakest_set
    return next(each for each in pages.sets if each.analysis is weakest.analysis) if weakest else pages


def figure_cell(pages: KindPages, score: Score, name: str | Metric) -> Cell:
    """A score's cell in one of the kind's columns."""
    if own := pages.columns().own.get(name):
        return own(score)
    if isinstance(name, Metric):
        return number(pages.words.value(score, name) if score.has(name) else "–")
    if name == "threshold":
        return number("–" if (threshold := score.values.get(name)) is None else in_full(threshold))
    if name in ("tp", "fn", "fp") and score.counts:
        return cell(getattr(score.expected_counts, name))
    return cell(score.count(name))


def per_thousand(pages: KindPages) -> Text:
    """The note for a table whose counts are those of real use. It is empty without weights or a base rate."""
    score = pages.analysis.first.score
    if not score.on_test or not score.counts:
        return ()
    return pages.words.say("real_use.note", n=score.expected_counts.n, rate=f"{100 * score.share:.3g}%")


def priced_by(pages: KindPages) -> str:
    """The plural noun for what a price is of."""
    return (pages.introduction().priced_by or pages.words.language.nouns["item"]).many


def pair_of(pages: KindPages) -> list[tuple[Standing, Score]]:
    """The one or two systems of page 1, with their scores on the same items. The headline's subject comes first."""
    if found := pages.analysis.findings.head_to_head:
        return [(found.first, found.own), (found.second, found.other)]
    return [(pages.analysis.leading, pages.analysis.leading.score)]
