"""What all the tools' logs share: a table with fixed roles, whose verdict holds, and a figure of their own."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from reportgen.errors import quoted, refusal
from reportgen.load.formats.flatten import Record
from reportgen.load.roles.columns import ColumnPlan, column_named
from reportgen.load.table import SCORES, Table, cell_text, frame_of_rows
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions

_MOST_PLAIN_CLASSES, _MOST_NUMBERED_CLASSES, _SEEN_ONCE = 5, 12, 0.1


@contextlib.contextmanager
def expecting(name: str, tool: str) -> Iterator[None]:
    """A log that lacks what its tool always writes is refused."""
    try:
        yield
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise refusal("tools.incomplete", file=name, tool=tool, lacking=str(error)) from None


def log_table(
    name: str, tool: str, rows: Sequence[Record], roles: Iterable[str], failed: int = 0, unfinished: str = ""
) -> Table:
    """Each of `roles` is the name of its own column. `unfinished` is the status of a run that did not end."""
    notes = [Note("read.tool", {"tool": tool}, on_pages=True)]
    if failed:
        notes.append(Note("read.failed_calls", {"file": name, "n": failed}, warning=True, on_pages=True))
    if unfinished:
        values = {"file": name, "status": unfinished}
        notes.append(Note("read.unfinished", values, warning=True, caveat="caveat.unfinished"))
    known = {role: role for role in roles if any(row.get(role) is not None for row in rows) or role == "prediction"}
    return Table(name, frame_of_rows(rows), "result", roles=known, notes=tuple(notes), tool=tool)


def on_other_scores(name: str, columns: Sequence[str]) -> list[Note]:
    """The first of these columns of marks is the one that counts."""
    values = ({"used": columns[0].removeprefix(SCORES), "flag": f"--correct {quoted(each)}"} for each in columns[1:2])
    return [Note("read.several_scores", {"file": name, **each}) for each in values]


def verdict_wins(rows: Sequence[Record], by_equality: bool, truth: str = "truth") -> bool:
    """Whether the log must be reported by the tool's marks, because no matrix of classes would say the same.

    A tool that asks for plain equality can be stricter than we are with a chat answer. Its classes are still
    classes, and the run says where the two differ.
    """
    judged = [row for row in rows if row["correct"] is not None]
    if not judged:
        return False
    if not _are_classes({row.get("original", row["id"]): _bare(row[truth]) for row in rows}.values()):
        return True
    for row in judged:
        equal = _bare(row["prediction"]) == _bare(row[truth])
        if row["correct"] not in (0, 1) or (row["correct"] and not equal):
            return True
        if equal and not row["correct"] and not by_equality:
            return True
    return False


def _bare(value: Any) -> str:
    return label_key(cell_text(value).strip().strip("*_`\"'.!"))


def _are_classes(targets: Iterable[str]) -> bool:
    """Classes come again and again. The answers to sums, or to questions of fact, mostly do not."""
    sizes = Counter(targets)
    if "" in sizes or any(target.startswith(("[", "{")) for target in sizes):
        return False
    if len(sizes) <= max(2, min(_MOST_PLAIN_CLASSES, sizes.total() / 2)):
        return True
    if len(sizes) > _MOST_NUMBERED_CLASSES and all(re.fullmatch(r"[-\d.,]+", target) for target in sizes):
        return False
    return list(sizes.values()).count(1) <= _SEEN_ONCE * sizes.total()


def options_of_the_logs(tables: Iterable[Table], settings: InputOptions) -> dict[str, Any]:
    """The options that the logs state, where the user has not chosen otherwise."""
    options: dict[str, Any] = {}
    for table in tables:
        if "task" in table.by_default:
            options |= {} if settings.correct or settings.measure else table.by_default
        elif not (settings.correct or settings.measure or settings.map or settings.asks_for_answers):
            options |= table.by_default
        for name in replace(settings, **options).measures_without_direction:
            if (is_lower := table.lower_is_better.get(column_named(table, name) or "")) is not None:
                option = "lower_is_better" if is_lower else "higher_is_better"
                options[option] = (*options.get(option, getattr(settings, option)), name)
    return {name: value for name, value in options.items() if getattr(settings, name) != value}


def stated_figures(table: Table, columns: ColumnPlan, settings: InputOptions) -> pd.Series | None:
    """The file's own figure for each row's system, if it is of what is being counted."""
    if table.stated is None:
        return None
    chosen = [*columns.answers] if settings.correct else columns.measure_columns[:1]
    is_stated = set(chosen) <= set(table.stated.columns)
    is_counted = is_stated if table.tool or settings.measure else len(columns.answers) == 1
    return pd.Series(table.stated.figure, table.frame.index, float) if is_counted else None
