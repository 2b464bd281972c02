"""The user's own wording of messages, under [messages]."""

from collections.abc import Mapping
from string import Formatter

from reportgen.errors import InputError, listing, refusal
from reportgen.language.korean import is_particle
from reportgen.language.messages import NOUNS, Language, catalogue, messages_in
from reportgen.model.notes import Note


def language_with(code: str, replacements: Mapping[str, str]) -> tuple[Language, list[Note]]:
    """The language, and a warning if any replacement cannot be used."""
    usable = {key: message for key, message in replacements.items() if _is_usable(key, message)}
    unused = [key for key in replacements if key not in usable]
    warning = Note("read.unused_messages", {"n": len(unused), "keys": listing(unused)}, warning=True)
    return Language.load(code, usable), [warning] if unused else []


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
        return key in messages_in("en") and placeholders(replacement) <= _placeholders_of(key)
    except ValueError as error:
        reason = error.phrase if isinstance(error, InputError) else str(error)  # the second is Python's own parser
        raise refusal("messages.unreadable", key=key, reason=reason) from None
