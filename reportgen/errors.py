"""The one error that a user can cause, and the phrases that its messages share."""

import contextlib
import errno
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Self

from reportgen.language.messages import Phrase

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Proposal:
    """Options that may mend a reading, and what must be true of the input for them to be right."""

    options: Mapping[str, object]
    meaning: tuple[Phrase, ...]

    def including(self, other: "Proposal") -> "Proposal":
        return Proposal({**self.options, **other.options}, (*self.meaning, *other.meaning))


class InputError(ValueError):
    """The input or the call is wrong. The message gives the place, the cause and what to do.

    `str(error)` is always English, for programs. The command prints `error.worded(language)`.
    """

    about = ""  # the title of a table that other options may read
    proposals: Sequence[Proposal] = ()  # those options, where the cause itself shows them

    def __init__(self, *arguments: object) -> None:
        self.phrase = next((each for each in arguments if isinstance(each, Phrase)), None)
        super().__init__(*(each.worded("en") if isinstance(each, Phrase) else each for each in arguments))

    def worded(self, language: str) -> str:
        return self.phrase.worded(language) if self.phrase else str(self)

    def unclear(self, table: str, proposals: Sequence[Proposal] = ()) -> Self:
        """The same error, marked for `advice.py` as one that other options may mend."""
        self.about, self.proposals = table, proposals
        return self

    def as_final(self) -> "InputError":
        """The same error without its subclass, so that nothing takes it for a reason to skip a file."""
        return InputError(self.phrase or str(self)).unclear(self.about, self.proposals)


def refusal(key: str, /, **values: object) -> InputError:
    return InputError(Phrase(key, **values))


def suggestion(typed: str, known: Iterable[str]) -> Phrase:
    """What could have been meant by a name that matched nothing."""
    names = list(known)
    if not names:
        return Phrase("suggest.nothing")
    if close := get_close_matches(typed, names, n=1):
        return Phrase("suggest.close", close=close[0], names=listing(names, 20))
    return Phrase("suggest.names", names=listing(names, 20))


def printable(text: str) -> str:
    """Without control characters, which XML cannot hold and which could drive a terminal or reverse a line."""
    return _UNPRINTABLE.sub("\ufffd", text)


def clip(text: str, width: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"


def listing(values: Iterable[object], most: int = 12, width: int = 60) -> str:
    shown = [f"'{clip(str(value), width)}'" for value in islice(values, most + 1)]
    return ", ".join(shown[:most]) + (", …" if len(shown) > most else "")


def path_listing(paths: Iterable[object], most: int = 10) -> str:
    """A path is told from the others by its end, so it is not cut short."""
    return listing(paths, most, width=1000)


def over_limit(excess: Phrase, setting: str, limit: int, *advice: Phrase) -> InputError:
    """The refusal of what is past one of the [limits]. `excess` says how large it is."""
    remedies = (*advice, Phrase("limit.raise_it", setting=setting))
    return refusal("limit.over", excess=excess, setting=setting, limit=str(limit), advice=remedies)


def quoted(value: str) -> str:
    """A flag's value as it can be pasted into the user's shell. cmd.exe takes single quotes for text."""
    if re.fullmatch(r"[\w./][\w./:-]*", value):
        return value
    if os.name != "nt" and re.search(r'[$`!]|\\([\\"]|$)', value):  # these keep a meaning between double quotes
        return shlex.quote(value)
    return '"' + value.replace('"', '\\"') + '"'


def readable(name: str | os.PathLike[str]) -> str:
    """A file name that is not UTF-8, as from a Korean zip file, with its bytes spelled out."""
    return os.fspath(name).encode(errors="surrogateescape").decode(errors="backslashreplace")


@contextlib.contextmanager
def system_faults_explained() -> Iterator[None]:
    """What the operating system refuses, such as a full disk or an over-long path, is the user's to mend."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            advice = Phrase("system.free_space")
        else:
            advice = Phrase("system.check_path")
        fault = Phrase("system.fault", reason=error.strerror or str(error), advice=advice)
        if error.filename:
            fault = Phrase("place.in_file", file=clip(readable(str(error.filename)), 200), fault=fault)
        raise InputError(fault) from None
