"""Puts messages, names and figures into words. It is given what it formats, and knows nothing of the analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reportgen.compose.names import Names
from reportgen.language.messages import Language, Phrase
from reportgen.language.numbers import decimal, percent, significant
from reportgen.language.text import Span, Text, as_text, plain_text
from reportgen.model.document import Cell
from reportgen.model.metrics import COST, Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import SENTENCE_TEXT, TEXT, System
from reportgen.model.score import Score
from reportgen.model.targets import Attainment, Target
from reportgen.model.values import Amount, Category, Column, Label, Margin, Several
from reportgen.stats.metrics import PRECISION, RECALL, SHARE_WITH_FALSE_ALARM

TIED, PARTIAL, OFF_TARGET = "●", "†", "×"
_UNDEFINED = {"precision": "undefined.precision", "recall": "undefined.recall"}
_OVERALL = ("f1", "fbeta", "macro_f1", "micro_f1", "weighted_f1", "weighted_kappa", "kappa", "mcc")
_IN_PLAIN_WORDS = {
    PRECISION: "target.precision",
    RECALL: "target.recall",
    SHARE_WITH_FALSE_ALARM: "target.share_with_false_alarm",
}


@dataclass(frozen=True)
class Words:
    language: Language
    names: Names
    classes: tuple[str, ...]
    ranked_by: Metric  # the metric that is meant where none is named
    beta: float
    miss_cost: float
    currency: str
    decimals: int = 0  # of a percentage. Any other figure has two digits, and two more for each of these.
    as_tested: bool = False  # scores are given without weights or a base rate

    def say(self, key: str | Phrase, /, **values: Any) -> Text:
        phrase = key if isinstance(key, Phrase) else Phrase(key, **values)
        return self.language.say(phrase.key, **phrase.with_each_value(self._spelled).values)

    def text(self, key: str | Phrase, /, **values: Any) -> str:
        return plain_text(self.say(key, **values))

    def _spelled(self, value: object) -> object:
        """See model/values.py."""
        match value:
            case Standing() | System():
                return self.name(value)
            case Metric():
                return self.metric(value)
            case Label(number):
                return self.label(number)
            case Column(name):
                return self.slice(name)
            case Category(name):
                return self.slice_value(name)
            case Amount():
                return self.figures([value.value, value.beside], value.metric)[0]
            case Margin(size):
                return self.margin(size)
            case Target():
                return self.bound(value)
            case Attainment():
                return self.attained(value)
            case Several(values, most):
                return some_of([str(self._spelled(each)) for each in values], most)
        return value

    @cached_property
    def for_a_slide(self) -> "Words":
        return replace(self, language=self.language.for_a_slide())

    @cached_property
    def precise(self) -> "Words":
        """For the ranking table, the lesson's sums and the gates."""
        return replace(self, decimals=1)

    # Names

    def targets(self, targets: Sequence[Target]) -> str:
        """Such as "at least 60% of flags right; median time at most 2 s"."""

        def told(target: Target) -> str:
            key = "target.at_most" if target.metric.lower_is_better else "target.at_least"
            return self.text(_IN_PLAIN_WORDS.get(target.metric, key), figure=target.metric, bound=target)

        return "; ".join(map(told, targets))

    def label(self, number: int) -> str:
        """The class with this number. The number after the last class is "no answer"."""
        if number < len(self.classes):
            return self.names.shown("classes", self.classes[number])
        return self.text("outcome.unanswered")

    def model(self, system: System) -> str:
        return self.names.shown("models", system.model)

    def prompt(self, system: System) -> str:
        """A system's prompt, or nothing where all systems have the same."""
        name = self.names.shown("prompts", system.prompt) if self.names.has_prompts else ""
        return self.text("name.version", prompt=name, n=system.version).strip() if system.version else name

    def name(self, who: Standing | System) -> str:
        """A system's name in a sentence."""
        system = who.system if isinstance(who, Standing) else who
        if prompt := self.prompt(system):
            return self.text("name.with_prompt", model=self.model(system), prompt=prompt)
        return self.text("name.alone", model=self.model(system))

    def short(self, who: Standing | System) -> str:
        """A system's name in a table or a chart."""
        system = who.system if isinstance(who, Standing) else who
        return " · ".join(filter(None, (self.model(system), self.prompt(system))))

    def apart_from(self, who: Standing, other: Standing) -> str:
        """A system's name in a sentence, without the model or the prompt that it shares with the other."""
        if self.prompt(who.system) == self.prompt(other.system):
            return self.text("name.alone", model=self.model(who.system))
        if who.system.model == other.system.model and self.prompt(who.system):
            return self.text("name.prompt", prompt=self.prompt(who.system))
        return self.name(who)

    def whole(self, system: System) -> str:
        """A system's name where nothing need be shortened."""
        prompt = self.names.whole("prompts", system.prompt) if self.names.has_prompts else ""
        if system.version:
            prompt = self.text("name.version", prompt=prompt, n=system.version).strip()
        return " · ".join(filter(None, (self.names.whole("models", system.model), prompt)))

    def marked(self, standing: Standing) -> str:
        """A system's short name, with a mark if it is set aside."""
        return f"{self.short(standing)} {PARTIAL}" if standing.set_aside else self.short(standing)

    def slice(self, name: str) -> str:
        """The name of a slice, or of a column of text."""
        shown = self.names.shown("columns", name)
        return self.text("spans.column_sentence") if TEXT + shown == SENTENCE_TEXT else shown

    def slice_value(self, value: str) -> str:
        return self.names.shown("values", value) or self.text("slices.blank")

    def metric(self, metric: Metric | None = None) -> str:
        """Such as "F1", "recall for “fraud”" or "median time"."""
        metric = metric or self.ranked_by
        name = plain_text(self.about("metric", metric))
        return (
            self.text("target.of_class", metric=name, label=self.names.shown("classes", metric.label))
            if metric.label
            else name
        )

    def plain_metric(self) -> str:
        """The ranking metric, by its plain name first where its own says nothing to a newcomer."""
        return self.text("name.overall", metric=self.metric()) if self.ranked_by.name in _OVERALL else self.metric()

    def about(self, table: str, metric: Metric) -> Text:
        """A metric's own message in a table such as `ask` or `term`. All measures share one, which names the column."""
        if metric.measure:
            return self.say(f"{table}.mean", measure=Column(metric.measure))
        return self.say(f"{table}.{metric.name}", beta=self.beta, ratio=self.miss_cost)

    def meaning(self, metric: Metric | None = None) -> str:
        """What a metric means, without its formula."""
        return plain_text(self.about("meaning", metric or self.ranked_by)).partition("\n")[0]

    def column(self, name: str | Metric) -> str:
        """A column's title, from its metric, the name of a count, or a message's key."""
        title = self.metric(name) if isinstance(name, Metric) else self.text(name if "." in name else f"column.{name}")
        return title[:1].upper() + title[1:]

    def header(self, *names: str | Metric, texts: int = 1) -> tuple[Cell, ...]:
        """A row of column titles. All but the first `texts` stand over numbers."""
        return tuple(Cell(as_text(self.column(name)), numeric=at >= texts) for at, name in enumerate(names))

    # Figures

    def shown(self, score: Score) -> Score:
        return score.as_tested if self.as_tested else score

    def value(self, score: Score, metric: Metric | None = None) -> str:
        """A score's value of a metric."""
        metric = metric or self.ranked_by
        return self.figure(self.shown(score).of(metric), metric)

    def figure(self, value: float | None, metric: Metric | None = None) -> str:
        """A value as its metric is shown, or as a percentage. An undefined value is shown as its reason."""
        if value is None:
            return self.text(_UNDEFINED.get(metric.name if metric else "", "undefined.other"))
        display = metric.display if metric else "percent"
        if display == "number":
            return self._number(value)
        if display == "fine_percent":
            return percent(value, self.decimals + (value < 0.1))
        for_two_digits = (value < 0.1) + (value < 0.01) + (value < 0.001) + (value > 0.99)
        return percent(value, max(self.decimals, for_two_digits))

    def _number(self, value: float) -> str:
        return decimal(value, 2 + 2 * self.decimals)

    def figures(self, values: Sequence[float | None], metric: Metric | None = None) -> list[str]:
        """Values that stand side by side, with a further digit or two where that tells different ones apart."""
        different = len({None if value is None else round(value, 9) for value in values})

        def shown(more: int) -> list[str]:
            if metric and not metric.is_percent and None not in values:
                return [decimal(value or 0, 2 + 2 * self.decimals + more) for value in values]
            return [replace(self, decimals=self.decimals + more).figure(value, metric) for value in values]

        return next((found for more in range(3) if len(set(found := shown(more))) == different), shown(0))

    def bounds(self, score: Score, metric: Metric | None = None) -> dict[str, str]:
        """The ends of a score's interval as `low` and `high`; empty where it has none."""
        row = metric or self.ranked_by
        interval = self.shown(score).bounds(row)
        if interval is None:
            return {}
        if not row.is_percent:
            return dict(zip(("low", "high"), self.figures([interval.low, interval.high], row), strict=True))
        decimals = 1 if interval.high - interval.low < (0.05 if self.decimals else 0.02) else 0
        if row.display == "fine_percent" and interval.high < 0.1:
            decimals = self.decimals + 1
        return {"low": percent(interval.low, decimals), "high": percent(interval.high, decimals)}

    def span(self, score: Score, metric: Metric | None = None) -> str:
        """A score's interval as in "23–31%"."""
        bounds = self.bounds(score, metric)
        if not bounds:
            return "–"
        high = "100%" if bounds["high"].startswith(">99") else bounds["high"]  # "2–>99%" would read as an arrow
        return self._from_to(bounds["low"], high)

    def _from_to(self, low: str, high: str) -> str:
        """A dash would run into a minus sign."""
        return self.text(
            "name.signed_interval" if high.startswith("−") else "name.interval", low=low.rstrip("%"), high=high
        )

    def spread(self, score: Score) -> str:
        """The span from the lowest to the highest score of a single repeat or fold; empty where there is one."""
        spread = self.shown(score).spreads.get(self.ranked_by.name)
        if spread is None or score.count("repeats") + score.count("folds") < 2:
            return ""
        low, high = self.figure(spread.low, self.ranked_by), self.figure(spread.high, self.ranked_by)
        return low if low == high else self._from_to(low, high)

    def told_spread(self, score: Score) -> Text:
        span = self.spread(score)
        return self.say("card.folds" if score.count("folds") else "card.repeats", span=span) if span else ()

    def points(self, difference: float, metric: Metric | None = None) -> str:
        """The size of a difference in a metric, with its unit."""
        size = abs(difference)
        if not (metric or self.ranked_by).is_percent:
            return self._number(size)
        return self.text("name.points", n=percent(size, (size < 0.1) + (size < 0.001)).rstrip("%").removesuffix(".0"))

    def margin(self, margin: float, metric: Metric | None = None) -> str:
        """A margin with its unit."""
        if not (metric or self.ranked_by).is_percent:
            return f"{margin:.3g}"
        return self.text("name.one_point" if margin == 0.01 else "name.points", n=f"{100 * margin:.3g}")

    def change(self, difference: float) -> str:
        """A difference in the ranking metric, with its sign and without its unit."""
        size = abs(difference)
        if size <= 1e-12:
            return "0"
        sign = "−" if difference < 0 else "+"
        if not self.ranked_by.is_percent:
            return sign + self._number(size)
        return sign + f"{100 * size:.{2 if size < 0.001 else 1 if size < 0.01 else self.decimals}f}"

    def bound(self, target: Target) -> str:
        """The bound as it was given, with no rounding."""
        if target.metric == COST:
            return f"{self.currency}{1000 * target.bound:,g}"
        if target.metric.is_price:
            return self.text("price.amount_seconds", n=f"{target.bound:,g}")
        return f"{100 * target.bound:g}%" if target.metric.is_percent else f"{target.bound:g}"

    def attained(self, attainment: Attainment, decimals: int = 0) -> str:
        """The figure, with as many digits as it takes to show on which side of the bound it lies."""
        target, value, metric = attainment.target, attainment.value, attainment.target.metric
        if value is None:
            return self.text("target.unknown" if attainment.is_unknown else "undefined.other")

        def is_on_its_side(rounded: float) -> bool:
            return value == target.bound or target.shortfall(value) * target.shortfall(rounded) > 0

        if metric.is_percent:
            least = decimals + (metric.display == "fine_percent")
            return percent(value, next((n for n in range(least, 6) if is_on_its_side(round(value, n + 2))), 6))
        digits = next((n for n in range(3 - metric.is_price, 8) if is_on_its_side(float(f"{value:.{n}g}"))), 8)
        if metric == COST:
            return self.currency + significant(1000 * value, digits)
        shown = significant(value, digits)
        return self.text("price.amount_seconds", n=shown) if metric.is_price else shown

    def price(self, score: Score, of: Metric) -> str:
        return self.prices([score.of(of)], of)[0]

    def prices(self, values: Sequence[float | None], of: Metric) -> list[str]:
        """Money per 1,000 rows of the input, or time per row, with as many digits as tell them apart."""

        def shown(value: float | None, digits: int) -> str:
            if value is None:
                return "–"
            if of == COST:
                return self.currency + significant(1000 * value, max(3, digits))
            return self.text("price.amount_seconds", n=significant(value, digits))

        for digits in range(2 + self.decimals, 5):
            found = [shown(value, digits) for value in values]
            if len(set(found)) == len(set(values)):
                break
        return found


def cell(value: str | Text | int, tone: str = "") -> Cell:
    return number(f"{value:,}", tone=tone) if isinstance(value, int) else Cell(as_text(value), tone=tone)


def number(shown: str, strong: bool = False, tone: str = "") -> Cell:
    return Cell((Span(shown, "strong" if strong else ""),), True, tone)


def some_of(names: list[str], most: int) -> str:
    """The first few names, and dots if there are more."""
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")
