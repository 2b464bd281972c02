"""Why the figures of the system in use moved, as a sum that the reader can check."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.news import changes_to_the_test
from reportgen.compose.pictures import scale_of
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.document import Block, Cell, Figure, Figures, Table, Whisker
from reportgen.model.news import Account, Cause, News, Split

_LARGE = 0.025
_WHY: dict[Cause, tuple[str, str]] = {
    "answers": ("account.its_answers", "account.of_answers"),
    "labels": ("account.the_labels", "account.of_labels"),
    "items": ("account.the_test", "account.of_items"),
    "settings": ("account.the_base_rate", "account.of_base_rate"),
}


@dataclass(frozen=True)
class ShownSplit:
    """A split as it is printed. Its parts are rounded so that they still add up."""

    then: str
    now: str
    steps: dict[Cause, int]  # in units of the last digit
    decimals: int

    def part(self, cause: Cause) -> str:
        size = self.steps[cause] / 10**self.decimals
        return f"{size:+,.{self.decimals}f}".replace("-", "−") if size else "0"


def as_shown(words: Words, split: Split) -> ShownSplit:
    then, now = (words.figure(value, split.metric) for value in (split.then, split.now))
    places = [len(each.rstrip("%").partition(".")[2]) for each in (then, now)]
    scale = 100 if split.metric.is_percent else 1
    unit = 10 ** max(places)
    total = round(unit * (round(scale * split.now, places[1]) - round(scale * split.then, places[0])))
    steps = {cause: round(unit * scale * size) for cause, size in split.parts.items()}
    steps[max(steps, key=lambda cause: abs(split.parts[cause]))] += total - sum(steps.values())
    return ShownSplit(then, now, steps, max(places))


@dataclass(frozen=True)
class AccountWriter:
    pages: KindPages
    news: News
    account: Account

    @property
    def split(self) -> Split:
        return self.account.splits[0]

    @cached_property
    def shown(self) -> ShownSplit:
        return as_shown(self.pages.words, self.split)

    @property
    def is_news(self) -> bool:
        """Whether anything but luck moved the figure."""
        return any(step for cause, step in self.shown.steps.items() if cause != "answers" or not self._may_be_luck)

    @property
    def is_large(self) -> bool:
        """Whether it deserves page 1 and a slide."""
        return self.split.size >= _LARGE or bool(self.shown.steps["answers"] and not self._may_be_luck)

    @property
    def _may_be_luck(self) -> bool:
        trend = self.pages.analysis.trend
        own = [each for each in trend.changes if each.system is self.account.system] if trend else []
        return any(move.metric == self.split.metric and not move.is_real for each in own for move in each.moves)

    def heading(self) -> Text:
        words, analysis, steps = self.pages.words, self.pages.analysis, self.shown.steps
        whose = words.text("account.in_use") if analysis.baseline_is_named else words.name(self.account.system)
        values = {"metric": words.metric(self.split.metric), "system": whose}
        total = sum(steps.values())
        if not total:
            return words.say("account.level", **values)
        cause = max(steps, key=lambda each: steps[each] * total)
        why = "account.luck" if cause == "answers" and self._may_be_luck else _WHY[cause][0]
        key = "account.mainly"
        if sum(map(bool, steps.values())) == 1:
            key = "account.not_the_test" if cause == "answers" else "account.only"
        way = words.text("account.rose" if total > 0 else "account.fell")
        return words.say(key, way=way, why=words.text(why), **values)

    def as_a_sum(self) -> Topic:
        """For page 1."""
        words, shown = self.pages.words, self.shown
        parts = (
            Figure(
                self._label(cause), shown.part(cause), self._detail(cause), after=self._unit * bool(shown.steps[cause])
            )
            for cause in self._causes()
        )
        then = Figure(as_text(words.language.date(self.news.since)), shown.then)
        return Topic(self.heading(), (Figures((then, *parts, Figure(words.say("account.now"), f"= {shown.now}"))),))

    def in_a_line(self) -> Text:
        words, shown = self.pages.words, self.shown
        key = "account.own_part" if shown.steps["answers"] else "account.no_own_part"
        own = words.text(key, part=shown.part("answers"), unit=self._unit) if self.account.was_rerun else ""
        return words.say("account.line", metric=self.split.metric, then=shown.then, now=shown.now, own=own)

    def as_steps(self) -> Table:
        """For a slide: each part leads on from where the one before it ended."""
        words, shown, causes = self.pages.words, self.shown, self._causes()
        ends = list(accumulate((self.split.parts[cause] for cause in causes), initial=self.split.then))
        place = scale_of([0, *ends])

        def row(label: Text, start: float, end: float, figure: Cell, below: Text = ()) -> tuple[Cell, ...]:
            start, end = place(start), place(end)
            drawn = Whisker(end, min(start, end), max(start, end), origin=start if start != end else None)
            return (
                cell(spaced(label, below and words.say("account.detail", text=below))),
                Cell((), picture=drawn),
                figure,
            )

        rows = [row(as_text(words.language.date(self.news.since)), ends[0], ends[0], number(shown.then, strong=True))]
        for cause, start, end in zip(causes, ends, ends[1:], strict=False):
            rows.append(
                row(self._label(cause), start, end, number(f"{shown.part(cause)} {self._unit}"), self._detail(cause))
            )
        rows.append(row(words.say("account.now"), ends[-1], ends[-1], number(shown.now, strong=True)))
        return Table((cell(""), cell(""), *words.header(self.split.metric, texts=0)), tuple(rows))

    def in_every_metric(self) -> Topic:
        words, causes = self.pages.words, self._causes()
        rows = []
        for split in self.account.splits:
            shown = as_shown(words, split)
            figures = (shown.then, *map(shown.part, causes))
            rows.append((cell(words.column(split.metric)), *map(number, figures), number(shown.now, strong=True)))
        titles = (as_text(words.language.date(self.news.since)), *map(self._label, causes), words.say("account.now"))
        header = (cell(words.short(self.account.system)), *(Cell(each, numeric=True) for each in titles))
        blocks: tuple[Block, ...] = (Table(header, tuple(rows)), *note(words.say("account.method")))
        return Topic(self.heading(), blocks)

    @property
    def _unit(self) -> str:
        return self.pages.words.text("account.points") if self.split.metric.is_percent else ""

    def _causes(self) -> list[Cause]:
        """Those that moved any figure, and a rerun's own answers even if they did not."""
        moved = {cause for split in self.account.splits for cause, size in split.parts.items() if abs(size) > 1e-12}
        return [cause for cause in _WHY if cause in moved or (cause == "answers" and self.account.was_rerun)]

    def _label(self, cause: Cause) -> Text:
        return self.pages.words.say(_WHY[cause][1])

    def _detail(self, cause: Cause) -> Text:
        if cause == "answers":
            is_luck = self.shown.steps[cause] and self._may_be_luck
            return self.pages.words.say("news.may_be_luck" if is_luck else "account.same_items")
        return as_text(", ".join(changes_to_the_test(self.pages, self.news).get(cause, ())))


def account_writer(pages: KindPages) -> AccountWriter | None:
    """None unless something other than luck moved the figure."""
    news = pages.analysis.news
    writer = AccountWriter(pages, news, news.account) if news and news.account else None
    return writer if writer and writer.is_news else None
