"""A truth file or a script file, joined to a table of answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import Proposal, listing, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import ColumnPlan, reference_columns
from reportgen.load.roles.profiles import key_of
from reportgen.load.roles.vocabulary import Vocabulary, as_role, role_name
from reportgen.load.rows.sentences import check_tokens
from reportgen.load.table import Table
from reportgen.model.categorical import Array, categorical, categories, codes, from_codes, is_blank, recode
from reportgen.model.notes import Note
from reportgen.model.spelling import lost_zeros, without_zeros
from reportgen.options.settings import InputOptions

_BY_POSITION = Proposal({"id": "none"}, (Phrase("proposal.by_position"),))


@dataclass(frozen=True)
class Reference:
    table: Table
    roles: Mapping[str, str]
    ids: pd.Index | None


def clean_ids(column: Any) -> pd.Categorical:
    """Ids are many, so they are tidied as an array. A spreadsheet's `7.0` is the id `7`."""
    ids = column.dtype.categories.astype("str")
    if not ids.str.contains(r"[^!-~]|\.0$").any():
        return column.array
    return from_codes(codes(column), ids.str.strip().str.normalize("NFC").str.replace(r"^(\d+)\.0$", r"\1", regex=True))


def reference_table(
    tables: list[Table], settings: InputOptions, vocabulary: Vocabulary, main: str
) -> tuple[Table, Mapping[str, str]]:
    """The one table of a file that holds the truth or the script, and its columns."""
    read = [(table, reference_columns(table, settings, vocabulary, main).roles) for table in tables]
    usable = [(table, roles) for table, roles in read if main in roles or "positions" in roles]
    if not usable:
        header = listing(tables[0].frame.columns, 20)
        raise tables[0].doubt("reference.no_column", role=role_name(main), columns=header, flag=f"--{main}")
    if len(usable) > 1:
        parts = listing(table.part for table, _ in usable)
        raise refusal("reference.several_tables", file=tables[0].name, role=role_name(main), parts=parts)
    return usable[0]


def reference_of(tables: list[Table], settings: InputOptions, vocabulary: Vocabulary, main: str) -> Reference:
    table, roles = reference_table(tables, settings, vocabulary, main)
    if "id" not in roles:
        return Reference(table, roles, None)
    ids = pd.Index(clean_ids(table.frame[roles["id"]])).astype("str")
    if ids.has_duplicates:
        repeated = ids[ids.duplicated()][0]
        first, second, *_ = np.flatnonzero(ids == repeated).tolist()
        places = Phrase("place.both", first=table.place(first), second=table.place(second))
        raise refusal("reference.repeated_id", id=repeated, places=places, role=role_name(main))
    return Reference(table, roles, ids)


def join(table: Table, columns: ColumnPlan, reference: Reference, system_rows: Array) -> tuple[Table, ColumnPlan]:
    """Add the reference's columns to each row. `system_rows` numbers the systems that share the table."""
    table, columns, reference = _without_row_numbers(table, columns, reference, system_rows)
    positions = _positions(table, columns, reference, system_rows)
    frame, roles = table.frame.copy(deep=False), dict(columns.roles)
    for name, column in reference.table.frame.items():
        role = next((role for role, taken in reference.roles.items() if taken == name), None)
        if role == "tokens" and role in roles:
            true_tokens = np.where(positions >= 0, column.array[positions], "")
            table = table.noted(*check_tokens(table, frame[roles[role]], true_tokens, reference.table.title))
        if role == "id" or (name in frame and role is None) or (role in roles and role != "truth"):
            continue
        joined = _cells_at(positions, column)
        if role == "truth" and "truth" in roles:
            _require_agreement(table, frame[roles["truth"]], joined, reference.table)
        name = f"{name} ({reference.table.name})" if name in frame else name
        frame[name] = joined
        if role:
            roles[role] = name
    table = replace(table, frame=frame)
    if (positions < 0).any():
        # Dropped here, because an empty transcript is a real one and could not be told from a missing one later.
        strangers = listing(frame[roles["id"]][positions < 0], 5)
        values = {"file": table.title, "n": int((positions < 0).sum()), "other": reference.table.name, "ids": strangers}
        note = Note("read.unmatched", values, warning=True, caveat="caveat.unmatched")
        table = replace(table, frame=frame[positions >= 0]).noted(note)
    return table, replace(columns, roles=roles)


def _numbers_rows(ids: Any, system_rows: Array) -> bool:
    """Whether the ids only count each system's rows, from 0 or from 1."""
    numbers = pd.to_numeric(np.asarray(ids), errors="coerce").astype(float)
    offsets = numbers - pd.Series(system_rows).groupby(system_rows).cumcount().to_numpy()
    return bool((offsets == 0).all() or (offsets == 1).all())


def _without_row_numbers(
    table: Table, columns: ColumnPlan, reference: Reference, system_rows: Array
) -> tuple[Table, ColumnPlan, Reference]:
    """Where one side has no ids and the other only numbers its rows, both go by position."""
    own, other = columns.roles.get("id"), reference.table
    if own and reference.ids is None and _numbers_rows(clean_ids(table.frame[own]), system_rows):
        values = {"file": table.title, "column": own, "other": other.name}
        columns = replace(columns, roles={role: name for role, name in columns.roles.items() if role != "id"})
    elif not own and reference.ids is not None and _numbers_rows(reference.ids, np.zeros(len(reference.ids))):
        values = {"file": other.title, "column": reference.roles["id"], "other": table.name}
        reference = replace(reference, ids=None)
    else:
        return table, columns, reference
    return table.noted(Note("read.by_position", values, on_pages=True)), columns, reference


def _refuse_near_ids(table: Table, ids: pd.Index, found: Array, reference: Reference) -> None:
    """Ids that fail to match for a reason that would also spoil those that do."""
    assert reference.ids is not None
    if (found >= 0).all():
        return
    unused = reference.ids.delete(np.unique(found[found >= 0]))
    strangers = np.flatnonzero(found < 0)
    twins = without_zeros(ids[strangers]).isin(without_zeros(unused))
    if twins.any():
        at = strangers[twins.argmax()]
        twin = unused[without_zeros(unused) == without_zeros(ids[[at]])[0]][0]
        raise lost_zeros(ids[at], table.place(at), twin, reference.table.title)
    if {*ids[strangers], *unused} == {"0", str(len(reference.ids))}:
        raise table.doubt("reference.off_by_one", _BY_POSITION, other=reference.table.title)


def _positions(table: Table, columns: ColumnPlan, reference: Reference, system_rows: Array) -> Array:
    other = reference.table
    if ("id" in columns.roles) != (reference.ids is not None):
        with_ids, without = (other, table) if reference.ids is not None else (table, other)
        error = refusal("reference.ids_in_one", with_ids=with_ids.title, without=without.title)
        raise error.unclear(table.title, _ways_to_join(table, other))
    if reference.ids is not None:
        ids = clean_ids(table.frame[columns.roles["id"]])
        found: Array = reference.ids.get_indexer(ids.categories)[codes(ids)]
        _refuse_near_ids(table, pd.Index(ids).astype("str"), found, reference)
        if (found < 0).all():
            ways, own, theirs = _ways_to_join(table, other), listing(ids[:3]), listing(reference.ids[:3])
            raise table.doubt("reference.no_id_shared", *ways, ids=own, other=other.title, other_ids=theirs)
        return found
    for size in np.unique(system_rows, return_counts=True)[1]:
        if size != len(other.frame):
            raise table.refusal("reference.other_length", answers=size, other=other.title, lines=len(other.frame))
    return np.asarray(pd.Series(system_rows).groupby(system_rows).cumcount())


def _ways_to_join(table: Table, other: Table) -> list[Proposal]:
    """By a column of both files that has another value in each row of the truth, or else by position."""
    names = [name for name, column in other.frame.items() if name in table.frame and column.is_unique]
    return [*(as_role(name, "id") for name in names), _BY_POSITION]


def _cells_at(positions: Array, column: Any) -> pd.Categorical:
    """A row that the reference lacks has position -1, which picks the blank at the end."""
    return from_codes(np.append(codes(column), -1)[positions], [*categories(column), ""])


def _require_agreement(table: Table, own: Any, joined: Any, other: Table) -> None:
    differs = np.asarray(recode(own, key_of)) != np.asarray(recode(joined, key_of))
    differs &= ~is_blank(own) & ~is_blank(joined)
    if differs.any():
        at = int(np.argmax(differs))
        place, truth = table.place(at), own.iloc[at]
        raise refusal("reference.other_truth", place=place, truth=truth, other=other.title, other_truth=joined[at])


def unrun_items(references: Sequence[Reference], rows: pd.DataFrame) -> pd.DataFrame | None:
    """The first reference's items that no row answers, with what the references say of them."""
    if not references or references[0].ids is None or "id" not in rows:
        return None
    ids = references[0].ids.difference(rows["id"].unique(), sort=False)
    columns = {"id": categorical(ids.tolist())}
    for reference in references:
        positions = np.full(len(ids), -1) if reference.ids is None else reference.ids.get_indexer(ids)
        for role in (role for role in ("truth", "script", "positions") if role in reference.roles and role in rows):
            column = reference.table.frame[reference.roles[role]]
            columns.setdefault(role, _cells_at(positions, column))
    return pd.DataFrame(columns) if len(ids) else None
