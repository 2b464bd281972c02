"""What the user is told about the input: notes on how it was taken, its files, and places in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, assert_never

from reportgen.language.messages import Phrase

RowUnit = Literal["row", "line", "record", "result", "cell", "file"]


@dataclass(frozen=True)
class Note:
    """A message's key and its values. `caveat` is the key of a second message, which page 1 gives."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    warning: bool = False
    caveat: str = ""
    on_pages: bool = False  # the last section repeats it. Advice on flags is for the terminal alone.
    test_set: str = ""  # of several, the one that it holds for

    @property
    def phrase(self) -> Phrase:
        told = Phrase(self.key, **self.values)
        return Phrase("sets.about", set=self.test_set, text=told) if self.test_set else told


def of_test_sets(by_set: Mapping[str, Sequence[Note]]) -> list[Note]:
    """What holds for every set is said once, and the rest with its set's name."""
    first = next(iter(by_set.values()))
    common = [note for note in first if all(note in notes for notes in by_set.values())]
    own = (replace(note, test_set=name) for name, notes in by_set.items() for note in notes if note not in common)
    return [*common, *own]


@dataclass(frozen=True)
class SourceFile:
    name: str
    sha256: str


@dataclass(frozen=True)
class Origin:
    """A table that rows were read from, and what its rows are called there."""

    title: str
    unit: RowUnit

    def place(self, number: int) -> Phrase:
        """The place of one row, such as "a.csv, row 3"."""
        match self.unit:
            case "row":
                return Phrase("place.row", table=self.title, number=str(number))
            case "line":
                return Phrase("place.line", table=self.title, number=str(number))
            case "record":
                return Phrase("place.record", table=self.title, number=str(number))
            case "result":
                return Phrase("place.result", table=self.title, number=str(number))
            case "cell":
                return Phrase("place.cell", table=self.title, number=str(number))
            case "file":
                return Phrase("place.file", table=self.title, number=str(number))
            case _:
                assert_never(self.unit)
