"""The report's vocabulary: the user's nouns, and the names of systems, classes and figures."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from reportgen.errors import clip
from reportgen.language.korean import has_hangul
from reportgen.language.messages import Language, Noun
from reportgen.language.numbers import decimal, percent, significant
from reportgen.model.analysis import Analysis
from reportgen.model.document import Cell, Span, Text, as_text
from reportgen.model.metrics import METRICS
from reportgen.model.notes import Note
from reportgen.model.runs import System
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.options.settings import ReportOptions

TIED, PARTIAL = "●", "†"
_LONGEST_NAME, _LONGEST_CLASS = 40, 56
_GROUPS = {"speaker": "(?i)speaker|spk|화자", "learner": "(?i)learner|학습자"}
_IS_ERROR, _IS_CORRECT = ("error", "errors", "오류"), ("ok", "correct", "정상")


class Words:
    def __init__(self, analysis: Analysis, settings: ReportOptions, language: Language, item_noun: str) -> None:
        self.analysis, self.settings = analysis, settings
        self.set_key = self.set_name = ""  # of one test set among several: its real name, and as shown
        every = (analysis, *(each.analysis for each in analysis.sets))
        systems = [each.system for own in every for each in own.systems]
        systems += (point.system for own in every if own.trend for point in own.trend.points)
        self.has_prompts = len({system.versioned_prompt for system in systems}) > 1
        numbers, display = count(1), settings.names.get
        self.models = _short_names((each.model for each in systems), display("models", {}), _LONGEST_NAME, numbers)
        self.prompts = _short_names((each.prompt for each in systems), display("prompts", {}), _LONGEST_NAME, numbers)
        self.classes = _short_names(
            (name for own in every for name in own.classes), display("classes", {}), _LONGEST_CLASS, numbers
        )
        self.others: dict[str, tuple[str, str]] = {}
        self._numbers = numbers
        self.language = language
        self.language = language.with_nouns(**self._general_nouns(item_noun))
        self._name_the_classes()

    def for_set(self, name: str, analysis: Analysis) -> "Words":
        """With the same names, so that one that is shortened has the same number throughout."""
        words = copy(self)
        words.analysis, words.set_key, words.set_name = analysis, name, self.slice_value(name)
        words._name_the_classes()
        return words

    def _name_the_classes(self) -> None:
        if self.analysis.focus is not None:
            self.language = self.language.with_nouns(**self._class_nouns(self.analysis.focus, self.settings.nouns))

    def say(self, key: str, /, **values: Any) -> Text:
        return self.language.say(key, **values)

    def text(self, key: str, /, **values: Any) -> str:
        return self.language.text(key, **values)

    def of_scores(self, key: str, /, **values: Any) -> Text:
        """A message that has another form for where low scores are flagged."""
        below = self.settings.flag_below and f"{key}_below" in self.language.messages
        return self.say(f"{key}_below" if below else key, **values)

    def note(self, note: Note, key: str = "") -> Text:
        values = self.analysis.given_paths.in_values(note.values)
        test_set = note.test_set and self.slice_value(note.test_set)
        return self.language.note(replace(note, key=key or note.key, values=values, test_set=test_set))

    def label(self, number: int) -> str:
        names = self.analysis.classes
        return self.classes[names[number]][0] if number < len(names) else self.text("outcome.unanswered")

    def model(self, system: System) -> str:
        return self.models[system.model][0]

    def prompt(self, system: System) -> str:
        name = self.prompts[system.prompt][0] if self.has_prompts else ""
        return self.text("name.version", prompt=name, n=system.version).strip() if system.version else name

    def short(self, system: System | int) -> str:
        """For tables and charts."""
        system = self._system(system)
        return " · ".join(filter(None, (self.model(system), self.prompt(system))))

    def marked(self, index: int) -> str:
        """For a chart or a card, where nothing else would show that a run is partial."""
        return f"{self.short(index)} {PARTIAL}" if self.analysis.systems[index].set_aside else self.short(index)

    def with_role(self, index: int) -> str:
        """Where the baseline stands beside others."""
        name = self.marked(index)
        return self.text("name.baseline", system=name) if index == self.analysis.baseline else name

    def name(self, system: System | int) -> str:
        """For sentences."""
        system = self._system(system)
        if prompt := self.prompt(system):
            return self.text("name.with_prompt", model=self.model(system), prompt=prompt)
        return self.text("name.alone", model=self.model(system))

    def slice(self, name: str) -> str:
        """A slice's or a text column's name."""
        return self._displayed("columns", name)

    def slice_value(self, value: str) -> str:
        return self._displayed("values", value) or self.text("slices.blank")

    def _displayed(self, kind: Literal["columns", "values"], name: str) -> str:
        display = self.settings.names.get(kind, {})
        if name not in self.others:
            self.others |= _short_names([name], display, _LONGEST_NAME, self._numbers)
        return self.others[name][0]

    def price(self, score: Score, of: str) -> str:
        """Money per 1,000 rows of the input, or time per row."""
        value = score.values.get(of)
        if value is None:
            return "–"
        if of == "cost":
            return self.settings.currency + significant(1000 * value)
        return self.text("price.amount_seconds", n=significant(value))

    def change(self, difference: float) -> str:
        """A difference in the ranking metric with its sign, and without its unit."""
        size = abs(difference)
        shown = (
            f"{100 * size:.{2 if 0 < size < 0.001 else 1}f}"
            if METRICS[self.analysis.metric].is_percent
            else decimal(size)
        )
        return ("−" if difference < 0 else "+") + shown if size > 1e-12 else "0"

    def metric(self, name: str = "") -> str:
        return self.text(f"metric.{name or self.analysis.metric}", beta=f"{self.analysis.beta or 1:g}")

    def value(self, score: Score, metric: str = "") -> str:
        metric = metric or self.analysis.metric
        return self.share(score.values.get(metric), metric)

    def share(self, value: float | None, metric: str = "") -> str:
        """A value of the metric, or any share. An undefined value is shown as its reason."""
        if value is None:
            return self.text(f"undefined.{metric if metric in ('precision', 'recall') else 'other'}")
        display = METRICS[metric].display if metric else "percent"
        if display == "number":
            return decimal(value)
        return percent(value, 2 if display == "fine_percent" and value < 0.1 else 1)

    def bounds(self, score: Score, metric: str = "") -> dict[str, str]:
        """The ends of an interval as `low` and `high`; empty where there is none."""
        metric = metric or self.analysis.metric
        interval = score.intervals.get(metric)
        if interval is None:
            return {}
        if not METRICS[metric].is_percent:
            return {"low": decimal(interval.low), "high": decimal(interval.high)}
        decimals = 1 if interval.high - interval.low < 0.05 else 0
        if METRICS[metric].display == "fine_percent" and interval.high < 0.1:
            decimals = 2
        return {"low": percent(interval.low, decimals), "high": percent(interval.high, decimals)}

    def span(self, score: Score, metric: str = "") -> str:
        bounds = self.bounds(score, metric)
        if not bounds:
            return "–"
        high = "100%" if bounds["high"].startswith(">99") else bounds["high"]  # "2–>99%" would read as an arrow
        return self.text("name.interval", low=bounds["low"].rstrip("%"), high=high)

    def spread(self, score: Score) -> str:
        """From the lowest to the highest score of a single repeat; empty for a system that was run once."""
        spread = score.spreads.get(self.analysis.metric)
        if spread is None or score.count("repeats") < 2:
            return ""
        low, high = (self.share(each, self.analysis.metric) for each in (spread.low, spread.high))
        return low if low == high else self.text("name.interval", low=low.rstrip("%"), high=high)

    def points(self, difference: float, metric: str = "") -> str:
        """The size of a difference in the metric."""
        if not METRICS[metric or self.analysis.metric].is_percent:
            return decimal(abs(difference))
        return self.text("name.points", n=percent(abs(difference), 2 if abs(difference) < 0.001 else 1).rstrip("%"))

    def header(self, *keys: str, texts: int = 1) -> tuple[Cell, ...]:
        """Column titles from metrics' names or `column.*` messages. All but the first `texts` stand over numbers."""
        return tuple(Cell(as_text(self.column(key)), numeric=number >= texts) for number, key in enumerate(keys))

    def column(self, key: str) -> str:
        text = self.metric(key) if f"metric.{key}" in self.language.messages else self.text(f"column.{key}")
        return text[:1].upper() + text[1:]

    def _system(self, system: System | int) -> System:
        return self.analysis.systems[system].system if isinstance(system, int) else system

    def _general_nouns(self, item_noun: str) -> dict[str, Noun]:
        analysis, noun = self.analysis, self.language.noun
        token = noun("character" if analysis.scoring.unit == "char" else "token")
        item = token if item_noun == "token" else noun(item_noun)
        group = noun(next((key for key, names in _GROUPS.items() if re.search(names, analysis.group_name)), "group"))
        entry = noun("entry" if self.has_prompts else "lone_model")
        unit = (
            Noun(name, _plural(name) if self.language.code == "en" else name, noun("item").counter)
            if (name := self.slice(analysis.unit_name))
            else noun("unit")
        )
        if item_noun == "item" and analysis.has_words:
            item = token
        nouns = {"item": item, "group": group, "entry": entry, "token": token, "unit": unit}
        return nouns | {key: self._own_noun(self.settings.nouns, key, nouns[key]) for key in ("item", "group", "unit")}

    def _class_nouns(self, number: int, given: Mapping[Any, Any]) -> dict[str, Noun]:
        def of_class(at: int) -> Noun:
            label = self.label(at)
            if label_key(label) in _IS_ERROR + _IS_CORRECT:
                return self.language.noun("error" if label_key(label) in _IS_ERROR else "correct")
            if label in ("positive", "negative") and not self.analysis.itemised:
                return self.language.noun(label)
            return self.language.noun("hangul_class" if has_hangul(label) else "target", label=label)

        pair = len(self.analysis.classes) == 2 and self.analysis.classes[1] != "other"
        nouns = {"target": of_class(number), "other": of_class(1 - number) if pair else self.language.noun("other")}
        return {key: self._own_noun(given, key, default) for key, default in nouns.items()}

    def _own_noun(self, given: Mapping[Any, Any], key: str, default: Noun) -> Noun:
        counter = default.counter
        if key == "item" and key in given:
            counter = self.language.noun("token").counter  # things, and not cases
        if key not in ("group", "unit"):
            counter = str(self.settings.nouns.get("counter", counter))
        match given.get(key):
            case (str(one), str(many)):
                return Noun(one, many, counter)
            case str(one):
                return Noun(one, _plural(one) if self.language.code == "en" and one.isascii() else one, counter)
        return Noun(default.one, default.many, counter)


def cell(value: str | Text | int, tone: str = "") -> Cell:
    return number(f"{value:,}", tone=tone) if isinstance(value, int) else Cell(as_text(value), tone=tone)


def number(shown: str, strong: bool = False, tone: str = "") -> Cell:
    return Cell((Span(shown, "strong" if strong else ""),), True, tone)


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(s|x|z|ch|sh)$", noun) else "s")


def _short_names(
    names: Iterable[str], display: Mapping[str, str], longest: int, numbers: Iterator[int]
) -> dict[str, tuple[str, str]]:
    """Each name as shown, and whole. A shortened one is numbered, so that it stays distinct and can be looked up."""
    chosen = {label_key(name): shown for name, shown in display.items()}
    found = {}
    for name in dict.fromkeys(names):
        whole = " ".join(chosen.get(label_key(name), name).split())
        room = longest * 2 // 3 if has_hangul(whole) else longest  # Hangul is wider than Latin letters
        found[name] = (whole if len(whole) <= room else f"{clip(whole, room * 3 // 4)} [{next(numbers)}]", whole)
    return found
