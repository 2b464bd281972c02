"""Every item with every system's answer, for items.html. All columns are text, and "" is no or none."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

import pandas as pd

from reportgen.model.runs import System

View = Mapping[str, str | Sequence[str]]  # which systems and items are shown
YES = "yes"
# These join a transcript's words, and the two sides of a misheard word.
BETWEEN_WORDS, BEFORE_HEARD = "\x1e", "\x1f"


@dataclass(frozen=True)
class ListedSystem:
    """`answers` has a row for each of the list's items.

    It has `outcome`, which is "" for an item that the system lacks, and `is_wrong`. Where they apply, it also has
    `answer`, `rating`, `heard`, `score`, `mistakes`, `is_unshared` (the ranking leaves the item out) and `text:*`.
    Transcripts have `edits`, `length` and, where there is an edit, `line`. Spans have `given` and the `kinds` of their
    mistakes. A measure is the `score`, with how far it is `behind` the best value, and `also` has the others.
    """

    system: System
    answers: pd.DataFrame


@dataclass(frozen=True)
class ItemList:
    """`items` has `id` and, where they apply, `test_set`, `truth`, `said` or `due`, `group`, `word`, `sentence`,
    `position`, `link`, `repeat`, `corrected_from`, `doubtful`, `systems_wrong` of `systems`, `slice:*` and `text:*`.
    """

    items: pd.DataFrame
    systems: Mapping[str, ListedSystem]  # by `system_key`
    outcomes: tuple[str, ...]
    classes: tuple[str, ...]  # of the matrix, where the outcomes do not say it all
    labels: tuple[str, ...]  # where each class is a set of them
    labels_in_set: Mapping[str, Sequence[str]]
    choices: Mapping[str, Sequence[str]]  # for each test set that can be corrected, what a truth can become
    fingerprints: Mapping[str, str]  # for the same sets: of their ids, and their truths before any correction
    start: Mapping[str, str]  # the view to open on
    left_out_right: int = 0  # items that every system gets right, where the list would be too long
    left_out_wrong: int = 0  # and further ones, where it still would


@dataclass(frozen=True)
class ItemPage:
    """The list with its words."""

    listed: ItemList
    lang: str
    title: str
    date: dt.date
    notes: tuple[str, ...]
    joiner: str  # what stands between two words
    system_names: Mapping[str, str]
    titles: Mapping[str, str]  # by column
    names: Mapping[str, Mapping[str, str]]  # by column, the team's names for its values
    messages: Mapping[str, str]
    corrections: tuple[tuple[str, str, str], ...]  # those in force: the test set as the list names it, id and truth
    test_set_name: str  # of the only one, which the list leaves blank
    report: str  # the name of the report's file beside it, if there is one


def system_key(system: System, is_an_earlier_run: bool = False) -> str:
    """How a view names a system. An earlier run of a system that is ranked needs its date."""
    return f"{system.label}@{system.date.isoformat()}" if is_an_earlier_run else system.label


def view_address(view: View) -> str:
    """What follows the # in the address of a view. A slice and an answer can be blank."""
    parts = {name: value for name, value in view.items() if value or name.startswith("slice:") or name == "answer"}
    return urlencode(parts, doseq=True)
