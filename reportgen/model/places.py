"""Where in the input something stands, in words that a refusal can give in either language."""

from dataclasses import dataclass
from typing import Literal, assert_never

from reportgen.language.messages import Phrase

RowUnit = Literal["row", "line", "record", "result", "cell", "file"]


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
