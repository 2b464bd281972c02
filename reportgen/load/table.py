"""The one shape that every format is read into."""

import datetime as dt
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from reportgen.errors import InputError, Proposal
from reportgen.language.messages import Phrase
from reportgen.model.categorical import categorical
from reportgen.model.notes import Note, Origin, RowUnit
from reportgen.model.runs import NO_ELEMENTS
from reportgen.model.spelling import tidy

# The column of a file without a header: the truth in a truth file, the answers elsewhere.
BARE = "(no header)"
FRAME_NAME = "data"
KEY_COLUMNS = ("key_1", "key_2")  # the keys that tell tables side by side in a document apart
SCORES = "scores."  # before the name of each score that a tool logs
_LONGEST_BINARY = 10_000  # longer is a recording or a picture, and no label


@dataclass(frozen=True)
class Source:
    path: Path
    trail: tuple[str, ...] = ()  # its path below the folder that it was found in, if it was, and not by --layout
    names: Mapping[str, str] = field(default_factory=dict)  # from --layout


@dataclass(frozen=True)
class Stated:
    """The figure that a file gives for itself."""

    figure: float | pd.Series  # or that of each row's system, by the row's place
    columns: tuple[str, ...] = ()  # of which it is the mean. It is also the accuracy where the user names no column.


@dataclass(frozen=True)
class Table:
    """Text cells in categorical columns. The index is each row's place in the file, counted in `unit`s."""

    name: str
    frame: pd.DataFrame
    unit: RowUnit = "row"
    part: str = ""  # the sheet or the JSON key, where a file holds several tables
    roles: Mapping[str, str] = field(default_factory=dict)  # the columns whose meaning the format fixes
    notes: tuple[Note, ...] = ()
    tool: str = ""  # the program that wrote it, where that is known
    verdict_wins: bool = False  # the tool's marks are reported, unless the user asks for classes
    source: Source = field(default_factory=lambda: Source(Path(FRAME_NAME)))
    run_settings: Mapping[str, str] = field(default_factory=dict)  # what a tool's log says of how it was run
    scorer: str = ""  # of several in a log, the one that it puts first, if that is not its first column
    path: str = ""  # in a JSON document
    others: Mapping[str, str] = field(default_factory=dict)  # the size and columns of its other tables, by their paths
    stated: Stated | None = None
    headline: str = ""  # the metric that the tool ranks by, where it could be another of ours
    by_default: Mapping[str, object] = field(default_factory=dict)  # the options that give the tool's own figure
    lower_is_better: Mapping[str, bool] = field(default_factory=dict)  # by column, where the tool says so

    @property
    def title(self) -> str:
        return f"{self.name} [{self.part}]" if self.part else self.name

    @property
    def origin(self) -> Origin:
        return Origin(self.title, self.unit)

    def place(self, position: int) -> Phrase:
        return self.origin.place(self.frame.index[position])

    def noted(self, *notes: Note) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def refusal(self, key: str, /, **values: object) -> InputError:
        return InputError(Phrase(key, table=self.title, **values))

    def doubt(self, key: str, /, *proposals: Proposal, **values: object) -> InputError:
        """Its refusal, where other options may read it. Without `proposals`, its best readings are proposed."""
        return self.refusal(key, **values).unclear(self.title, proposals)


class NotResults(InputError):
    """Nothing here looks like results. Beside other results it is skipped; alone it is an error."""


class Empty(NotResults):
    """A log with nothing in it. Beside other results it is skipped, with a warning."""


class Summary(NotResults):
    """Figures that were worked out from results. They may name the classes, and are still no results."""


def frame_of(header: Sequence[str], columns: Sequence[Any], lines: Any) -> pd.DataFrame:
    """Repeated names are kept, so that choosing one of them can be refused."""
    frame = pd.DataFrame(dict(enumerate(columns)), index=lines, copy=False)
    frame.columns = [tidy(name) or f"column {number}" for number, name in enumerate(header, 1)]
    return frame


def frame_of_rows(rows: Sequence[Mapping[str, Any]], lines: Sequence[int] = ()) -> pd.DataFrame:
    header = list(dict.fromkeys(key for row in rows for key in row))
    columns = [categorical([cell_text(row.get(key)) for row in rows]) for key in header]
    return frame_of(header, columns, lines or range(1, len(rows) + 1))


def cell_text(value: Any) -> str:
    match value:
        case str():
            # JSON can spell half of a surrogate pair, which no file can hold.
            return value if value.isascii() else value.encode(errors="replace").decode()
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            if math.isnan(value):
                return ""
            return str(int(value)) if value.is_integer() else str(value)
        case bytes():
            return value[:_LONGEST_BINARY].decode(errors="replace")
        case dt.timedelta():
            return f"{value.total_seconds():f} s"
        case dt.date():
            return value.isoformat().removesuffix("T00:00:00")
        case [only]:
            return cell_text(only)
        case list() | tuple() | dict():
            return cell_text(json.dumps(value, ensure_ascii=False, default=_plain_value)) if value else NO_ELEMENTS
        case _:
            return str(value)


def _plain_value(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's, and anything else that JSON lacks as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
