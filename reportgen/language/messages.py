"""Messages by key, from en.toml and ko.toml, with the user's replacements. docs/settings.md gives the syntax."""

import datetime as dt
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from reportgen.errors import InputError, listing, refusal
from reportgen.language.korean import is_particle, particle
from reportgen.model.document import Span, Text, as_text, plain_text
from reportgen.model.notes import Note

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


@cache
def catalogue(code: str) -> dict[str, str]:
    """One language's messages, by key."""
    tables = tomllib.loads((files("reportgen.language") / f"{code}.toml").read_text("utf-8"))
    return {f"{table}.{key}": text for table, messages in tables.items() for key, text in messages.items()}


def placeholders(message: str) -> set[str]:
    """Those that a message needs from its caller. Raises ValueError where the syntax is wrong."""
    found = set()
    for _, name, form, conversion in Formatter().parse(message):
        if name is None:
            continue
        found.add(name)
        noun, _, ending = (form or "").partition(" ")
        if form and "|" in form:
            found |= placeholders(form)
        elif conversion or not (noun in ("", "cap", "a", *NOUNS) or noun[0] == "#" or is_particle(noun)):
            raise refusal("messages.unknown_form", form=conversion or form, name=name)
        elif (ending := noun[1:] if noun[:1] == "#" else ending) and not is_particle(ending):
            raise refusal("messages.no_particle", ending=ending)
    return found - {*NOUNS, *NOUNS.values()}


def _placeholders_of(key: str) -> set[str]:
    return placeholders(catalogue("en")[key]) | placeholders(catalogue("ko")[key])


def _is_usable(key: str, replacement: str) -> bool:
    """Whether the message exists, and has every placeholder of the replacement. Wrong syntax is refused."""
    try:
        return key in catalogue("en") and placeholders(replacement) <= _placeholders_of(key)
    except ValueError as error:
        reason = error.phrase if isinstance(error, InputError) else str(error)  # the second is Python's own parser
        raise refusal("messages.unreadable", key=key, reason=reason) from None


@dataclass(frozen=True)
class Language:
    code: str
    messages: Mapping[str, str]
    nouns: Mapping[str, Noun] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()  # about the replacements

    @classmethod
    def load(cls, code: str, replacements: Mapping[str, str]) -> "Language":
        usable = {key: message for key, message in replacements.items() if _is_usable(key, message)}
        notes = []
        if unused := [key for key in replacements if key not in usable]:
            notes.append(Note("read.unused_messages", {"n": len(unused), "keys": listing(unused)}, warning=True))
        language = cls(code, catalogue(code) | usable, notes=tuple(notes))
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

    def say(self, key: str, /, **values: Any) -> Text:
        return self._text(self.messages[key], values)

    def text(self, key: str, /, **values: Any) -> str:
        return plain_text(self.say(key, **values))

    def note(self, note: Note) -> Text:
        told = self.say(note.key, **note.values)
        return self.say("sets.about", set=note.test_set, text=told) if note.test_set else told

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
        text = as_text(f"{value:,}" if isinstance(value, int) else value)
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
