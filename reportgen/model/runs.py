"""The frozen types between `load`, `score`, `history` and `analyze`."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from reportgen.errors import refusal, suggestion
from reportgen.language.messages import Phrase
from reportgen.model.notes import Note, Origin, SourceFile
from reportgen.model.scoring import RankedBy, Scoring
from reportgen.model.spelling import class_key, name_spelling

# A counts table names no classes: its rows carry these until the focus class is known.
FOCUS, OTHER = "\0focus", "\0other"
SLICE, FOUND, TEXT = "slice:", "found:", "text:"  # a found slice is one that nobody asked for
NUMBER = "number:"  # before the name of a measure
CHANCE = "chance:"  # before the class of a column of probabilities
SAMPLE_WEIGHT = "sample_weight"  # what an item counts for. The column `weight` says how many items a row stands for.
SENTENCE_TEXT = TEXT + "sentence"  # the text in which spans lie
# Items without ids are named by this mark, a hash of their sequence of truths, and their position.
POSITIONAL = "@"
BY_POSITION = re.compile(r"@\w+:\d+")  # how an item without an id is named. A user's own id can begin with @ too.
# An empty list in a file with types. It is white space, and so a blank to all but sets of labels.
NO_ELEMENTS = "\u2007"
# How promptfoo begins an answer that has the model's reasoning before it.
THINKING = ("Thinking: ", "Redacted Thinking: ")
REASONING = "Reasoning: "  # the same, ended by a mere line break; a model can also begin its own answer so
# Transcripts in this tool's format may have alternatives and optional words.
TRN = "sclite"
# A run stands for a test set if it has at least this share of the items.
LEAST_SHARE = 0.8
# The `item` of a row that cannot be matched with another system's, such as a row of counts.
NO_ITEM = -1
EDITS = ("substitutions", "deletions", "insertions")


def chance_of(label: str) -> str:
    """The name of the outcomes' column with this class's probabilities."""
    return CHANCE + class_key(label)


@dataclass(frozen=True)
class System:
    """A model with a prompt, as run on one date."""

    model: str
    prompt: str = ""
    date: dt.date = dt.date.min
    wording: str = ""
    recorded: bool = False  # read from the history folder, not from this run's files
    version: int = 0  # set on an earlier wording of a prompt, counting from 1
    accepted: bool = False  # the user made this run its reference
    flags_below: bool = False  # set on a recorded system whose low scores were flagged
    replaced: bool = False  # by a later run of the same date

    @property
    def name(self) -> tuple[str, str]:
        return self.model, self.prompt

    @property
    def label(self) -> str:
        return f"{self.model}/{self.versioned_prompt}" if self.versioned_prompt else self.model

    @property
    def versioned_prompt(self) -> str:
        return f"{self.prompt}#{self.version}" if self.version else self.prompt

    def matches(self, pattern: str) -> bool:
        """Whether the pattern names its model, or its model/prompt. `*` stands for any text."""
        wanted = ".*".join(map(re.escape, name_spelling(pattern).split("*")))
        names = (self.model, f"{self.model}/{self.versioned_prompt}")
        return any(re.fullmatch(wanted, name_spelling(name)) for name in names)


def matching(systems: Iterable[System], pattern: str, flag: str) -> list[System]:
    """The systems that a flag's pattern names. A pattern that names none is refused."""
    known = list(systems)
    found = [system for system in known if system.matches(pattern)]
    if not found:
        labels = dict.fromkeys(system.label for system in known)
        raise refusal("options.no_system", flag=flag, pattern=pattern, suggestion=suggestion(pattern, labels))
    return found


def by_system(rows: pd.DataFrame, count: int) -> list[pd.DataFrame]:
    """Each system's part of a table that is sorted by system."""
    edges = rows["system"].to_numpy().searchsorted(np.arange(count + 1, dtype=rows["system"].dtype))
    return [rows.iloc[start:end] for start, end in pairwise(edges)]


def of_systems(rows: pd.DataFrame, numbers: list[int], count: int) -> pd.DataFrame:
    """The rows of the systems with these numbers, renumbered from 0. `count` is how many systems the table has."""
    if len(numbers) == count:
        return rows
    renumbered = np.full(count, -1, np.int32)
    renumbered[numbers] = range(len(numbers))
    rows = rows.assign(system=renumbered[rows["system"].to_numpy()])
    return rows[rows["system"] >= 0]


@dataclass(frozen=True)
class Correction:
    """One row of a --corrections table: an item's new truth."""

    id: str
    truth: str
    file: str
    place: Phrase
    test_set: str = ""


@dataclass(frozen=True)
class Focus:
    """The class that is looked for, and why. Without a label, the classes are of equal standing."""

    label: str | None = None
    reason: str = ""  # one of those of `Run.focus_reason`


@dataclass(frozen=True)
class Answers:
    """What the files say, before any of it is judged.

    `rows` has `system` (an index into `systems`), `source` (an index into `origins`), `line`, and the categorical text
    columns `truth` and `answer`, or `mark` for right or wrong. Where given, it also has the categoricals `id`, `group`,
    `repeat`, `test_set`, `script`, `positions`, `slice:*` and `text:*`; the floats `model_score`, `seconds` and `cost`;
    and, from counts, `weight` and `counted`.
    """

    task: str  # which file of `score` judges them
    rows: pd.DataFrame
    systems: tuple[System, ...]
    origins: tuple[Origin, ...]
    files: tuple[SourceFile, ...]
    columns: Mapping[str, tuple[str, ...]]  # role to the columns taken for it
    notes: tuple[Note, ...]
    opened: tuple[Path, ...] = ()  # every file that was looked into
    unrun: pd.DataFrame | None = None  # the truth file's items that no system has: `id`, and what is true of each
    unread: tuple[System, ...] = ()  # left out by the user, and with files that could not be read
    corrections: tuple[Correction, ...] | None = None  # None where none were asked for
    focus: Focus | None = None  # set where several test sets must share one
    classes_of_all_sets: Mapping[str, str] = field(default_factory=dict)  # where there are several: key to spelling
    tools: frozenset[str] = frozenset()  # the programs that wrote the files, where that is known
    scorer: str = ""  # as in `Scoring`
    headline: str = ""  # the metric that the tools' logs rank by
    stated: Mapping[str, Any] = field(default_factory=dict)  # the options that the logs stand in for

    def table_of(self, rows: pd.DataFrame) -> str:
        """The title of the table that the first of these rows is from."""
        return self.origins[int(rows["source"].iat[0])].title

    def place(self, row: pd.Series) -> Phrase:
        """Where one of `rows` stands in the input."""
        return self.origins[int(row["source"])].place(row["line"])


# An item's outcome, by whether it is of the focus class and whether it was flagged.
OUTCOMES = {(True, True): "caught", (True, False): "missed", (False, True): "false_alarm", (False, False): "passed"}


@dataclass(frozen=True)
class AlignedWord:
    script: str
    said: str
    heard: str | None  # None where the input does not say
    outcome: str  # caught, missed, false_alarm, passed; or differs, where nothing is decided


@dataclass(frozen=True)
class RunTable:
    """One of a run's tables, with the ids that its column `item` indexes."""

    rows: pd.DataFrame
    ids: pd.Index


@dataclass(frozen=True)
class Run:
    """Judged answers of some systems on one test set.

    `outcomes` has the integers `system`, `item` (an index into `items`, or -1 for counts), `truth` and `answer`
    (indexes into `classes`; `len(classes)` is unanswered) and `weight`. `edits` has `system`, `item` (an index into
    `utterances`), `substitutions`, `deletions`, `insertions`, `length` and `reference` (a checksum). Both are sorted by
    system. Where given, both have `group` and `slice:*`, and `outcomes` has `utterance`, `word`, `model_score` and
    `text:*`. Ratings add `answer_value`, and `truth_rest`: what rounding took from the truth. Measures add `number:*`,
    probabilities `chance:*`, and cross-validation `fold`.
    With several labels or spans, each set of them that occurs is one of `classes`. With repeats, each rerun of an item
    is an item of its own: `repeat` counts them from "1", and `original` is the id that they share.
    """

    systems: tuple[System, ...]
    scoring: Scoring
    classes: tuple[str, ...] = ()
    focus: int | None = None
    outcomes: pd.DataFrame | None = None
    items: pd.Index = field(default_factory=lambda: pd.Index([], dtype="str"))
    edits: pd.DataFrame | None = None
    utterances: pd.Index = field(default_factory=lambda: pd.Index([], dtype="str"))
    group_name: str = ""
    focus_reason: str = ""  # given, error, positive, rarer, guess, only or counts
    test_set_name: str = ""
    ranked_by: RankedBy | None = None  # unknown for a record before version 4
    uncorrected: Mapping[str, str] = field(default_factory=dict)  # by id, the truths that --corrections changed
    remarks: Mapping[dt.date, str] = field(default_factory=dict)  # each date's --note
    extras: Mapping[int, Mapping[str, float]] = field(default_factory=dict)  # per system, such as seconds per item
    unanswered: Mapping[int, tuple[tuple[str, int], ...]] = field(default_factory=dict)  # per system, the commonest
    aligned: Callable[[System, str], tuple[AlignedWord, ...]] | None = None  # by system and utterance id
    said_words: Callable[[System], pd.DataFrame] | None = None  # `item`, `word` and `heard`, for each word said
    unrun: pd.DataFrame | None = None  # rows for the truth file's items that no system has
    notes: tuple[Note, ...] = ()
    parts: tuple["Run", ...] = ()  # in a mean of several test sets; its rows' `part` is an index into them
    all_sets: "Run | None" = None  # in a mean that leaves out sets with nothing to find: the mean with them

    @property
    def date(self) -> dt.date:
        return max(system.date for system in self.systems)

    @property
    def rows(self) -> pd.DataFrame:
        """The table that the ranking is computed from."""
        return self.edits if self.outcomes is None else self.outcomes

    @property
    def ids(self) -> pd.Index:
        """The ids that the column `item` of `rows` indexes."""
        return self.utterances if self.outcomes is None else self.items

    @property
    def has_ids(self) -> bool:
        """Whether the input named its items. Counts have no items, and others are known by their position."""
        return len(self.ids) > 0 and not BY_POSITION.match(self.ids[0])

    @property
    def tables(self) -> dict[str, RunTable]:
        """The tables that the run has, by the name of their field. Error detection from speech has both."""
        every = {"outcomes": RunTable(self.outcomes, self.items), "edits": RunTable(self.edits, self.utterances)}
        return {name: table for name, table in every.items() if table.rows is not None}

    def with_each_table(self, change: Callable[[pd.DataFrame], pd.DataFrame]) -> Self:
        """The run with this change made to the rows of every table that it has."""
        return replace(self, **{name: change(table.rows) for name, table in self.tables.items()})


@dataclass(frozen=True)
class Revision:
    """How the test set differs from that of the run before."""

    before: Run  # the earlier runs, joined as they stood then
    corrected: int
    reverted: int  # labels that the run before had corrected, and that are back as they were
    rewritten: int  # utterances whose reference changed, so that earlier answers to them cannot be scored again
    reweighted: int
    added: int
    removed: int

    @property
    def counts(self) -> dict[str, int]:
        """Those that are not 0."""
        return {name: count for name, count in vars(self).items() if name != "before" and count}


@dataclass(frozen=True)
class Timeline:
    """Every run up to this one, joined into one `Run` per test set."""

    test_sets: tuple[Run, ...]
    current: int
    date: dt.date
    breaks: tuple[tuple[dt.date, str], ...] = ()  # where the test_set or the scoring changed
    last: Run | None = None  # the run before this one on its test set, passing over any trial
    revision: Revision | None = None
    gone: tuple[Run, ...] = ()  # the named test sets that the last date had and this input lacks, each as one run
    recorded_sets: Mapping[tuple[str, str], Sequence[str]] = field(default_factory=dict)  # by a system's name
    together: tuple[frozenset[tuple[str, str]], ...] = ()  # the names of each run's systems
    unreadable: tuple[dt.date, ...] = ()  # the dates of records that are damaged, or of a later format


def only(run: Run, wanted: Callable[[System], bool]) -> Run:
    """The run with only the systems that are wanted."""
    kept = [number for number, system in enumerate(run.systems) if wanted(system)]
    if len(kept) == len(run.systems):
        return run

    def renumbered(per_system: Mapping[int, Any]) -> dict[int, Any]:
        return {new: per_system[old] for new, old in enumerate(kept) if old in per_system}

    return replace(
        run.with_each_table(lambda rows: of_systems(rows, kept, len(run.systems))),
        systems=tuple(run.systems[number] for number in kept),
        extras=renumbered(run.extras),
        unanswered=renumbered(run.unanswered),
    )


def describing(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """The columns that only describe an item, and pass from answers to outcomes as they are."""
    plain = ("word", "heard", "sentence", "position", "unit", "link", "original", "repeat", "fold")
    return {name: rows[name] for name in rows if name in plain or name.startswith((SLICE, FOUND, TEXT, CHANCE))}
