"""Messages by key, from en.toml and ko.toml, with the user's replacements. docs/settings.md gives the syntax."""

import datetime as dt
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from numbers import Integral
from pathlib import Path
from string import Formatter
from typing import Any

from reportgen.language.korean import particle
from reportgen.language.text import Span, Text, as_text, plain_text

# Each noun's placeholder, and that of its plural.
NOUNS = {
    "item": "items",
    "target": "targets",
    "other": "others",
    "group": "groups",
    "entry": "entries",
    "token": "tokens",
    "unit": "units",
}


@dataclass(frozen=True)
class Noun:
    one: str
    many: str
    counter: str = ""  # Korean counts things with one: 개, 명, 건


class Phrase:
    """A message's key with its values, to be worded in any language. Refusals, notes and findings are all phrases.

    A value can be another phrase, a tuple of phrases that follow each other as sentences, or a list of them as lines.
    """

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        return self.worded("en")

    def worded(self, code: str) -> str:
        """In our own words, without the user's replacements and nouns."""
        return Language.load(code).text(self)

    def with_each_value(self, change: Callable[[Any], Any]) -> "Phrase":
        """The phrase with this change made to every value, at any depth."""

        def changed(value: Any) -> Any:
            if isinstance(value, Phrase):
                return value.with_each_value(change)
            return type(value)(map(changed, value)) if _are_parts(value) else change(value)

        return Phrase(self.key, **{name: changed(value) for name, value in self.values.items()})


def _are_parts(value: object) -> bool:
    return isinstance(value, list | tuple) and not all(isinstance(each, Span) for each in value)


@cache
def messages_in(file: str) -> dict[str, str]:
    tables = tomllib.loads((Path(__file__).parent / f"{file}.toml").read_text("utf-8"))
    return {f"{table}.{key}": text for table, messages in tables.items() for key, text in messages.items()}


def catalogue(code: str) -> dict[str, str]:
    """One language's messages, by key. Refusals have a file of their own, since users cannot replace them."""
    return messages_in(code) | messages_in(f"refusals-{code}")


@dataclass(frozen=True)
class Language:
    code: str
    messages: Mapping[str, str]
    nouns: Mapping[str, Noun] = field(default_factory=dict)

    @classmethod
    def load(cls, code: str, replacements: Mapping[str, str] | None = None) -> "Language":
        language = cls(code, {**catalogue(code), **(replacements or {})})
        language = language.with_nouns(item=language.noun("noun.item"))
        return language.with_nouns(**{name: language.noun(f"noun.{name}", label="") for name in NOUNS})

    def noun(self, key: str, **values: Any) -> Noun:
        """The noun in a message of the form 'one|many|counter'."""
        one, many, counter = (*self.messages[key].split("|"), "", "")[:3]
        return Noun(*(plain_text(self._text(form, values)) for form in (one, many or one, counter)))

    def reworded(self, others: Mapping[str, str]) -> "Language":
        """The language in which each of these keys has the message of another."""
        return replace(self, messages={**self.messages, **{key: self.messages[other] for key, other in others.items()}})

    def with_nouns(self, **nouns: Noun) -> "Language":
        return replace(self, nouns={**self.nouns, **nouns})

    def say(self, key: str | Phrase, /, **values: Any) -> Text:
        if isinstance(key, Phrase):
            return _trimmed(self.say(key.key, **key.values, **values))
        return self._text(self.messages[key], values)

    def text(self, key: str | Phrase, /, **values: Any) -> str:
        return plain_text(self.say(key, **values))

    def for_a_slide(self) -> "Language":
        """The language in which a message gives way to that of KEY_slide, where there is one."""
        return self.reworded({key.removesuffix("_slide"): key for key in self.messages if key.endswith("_slide")})

    def date(self, date: dt.date) -> str:
        month = self.messages["date.months"].split()[date.month - 1 : date.month]
        return self.text("date.long", year=str(date.year), month="".join(month), day=str(date.day))

    def _text(self, message: str, values: Mapping[str, Any]) -> Text:
        """Values are placed, never parsed, so a user's text stays text."""
        spans: list[Span] = []
        strong = False
        for literal, name, form, _ in Formatter().parse(message):
            for number, piece in enumerate(literal.split("**")):
                strong ^= number > 0
                spans.append(Span(piece, "strong" if strong else ""))
            if name is not None:
                placed = self._placed(name, form or "", values)
                spans += (replace(span, style="strong") if strong else span for span in placed)
        return tuple(_merged(spans))

    def _placed(self, name: str, form: str, values: Mapping[str, Any]) -> Text:
        nouns = {key: noun.one for key, noun in self.nouns.items()} | {NOUNS[k]: n.many for k, n in self.nouns.items()}
        value = values[name] if name in values else nouns[name]
        text = self._shown(value)
        shown = plain_text(text)
        if "|" in form:
            return self._text(form.split("|")[value != 1].replace("#", "{" + name + "}"), values)
        key, _, ending = form.partition(" ")
        if key in NOUNS:
            noun = self.nouns[key]
            text = self.say("noun.counted", n=shown, noun=noun.one if value == 1 else noun.many, counter=noun.counter)
        elif key.startswith("#"):
            text, ending = as_text(shown + self.nouns["item"].counter), key[1:]
        elif key == "cap":
            return as_text(shown[:1].upper() + shown[1:])
        elif key == "a":
            return as_text(("an " if re.match(r"(?i)\W*(?!uni|use|eu|one)[aeiou]|F[\d.]", shown) else "a ") + shown)
        else:
            ending = key
        return (*text, Span(particle(plain_text(text), ending))) if ending else text

    def _shown(self, value: Any) -> Text:
        if isinstance(value, Phrase):
            return self.say(value)
        if _are_parts(value):
            between = Span("\n" if isinstance(value, list) else " ")
            return tuple(span for part in value for span in (between, *self._shown(part)))[1:]
        if isinstance(value, list | tuple):
            return tuple(value)
        if isinstance(value, Integral):
            return as_text(f"{value:,}")
        return as_text(f"{value:g}" if isinstance(value, float) else str(value))


def _trimmed(text: Text) -> Text:
    """Without the space that a last value leaves if it is empty."""
    return (*text[:-1], replace(text[-1], text=text[-1].text.rstrip())) if text else text


def _merged(spans: list[Span]) -> Iterator[Span]:
    held = None
    for span in (each for each in spans if each.text):
        if held and (held.style, held.link) == (span.style, span.link):
            held = Span(held.text + span.text, span.style, span.link)
            continue
        if held:
            yield held
        held = span
    if held:
        yield held
