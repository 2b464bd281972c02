"""A refusal with what helps to mend it: the first rows as they were read, and a call for each of the best readings."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import pandas as pd
from rich.cells import cell_len, set_cell_size

from reportgen.errors import InputError, clip
from reportgen.language.messages import Phrase
from reportgen.load.answers import table_titled
from reportgen.load.roles.proposals import MOST_PROPOSED, proposals_for
from reportgen.load.table import Table
from reportgen.options.settings import Settings

# Spells the user's own call with these options added: as a command, or as Python.
Call = Callable[[Mapping[str, object]], str]
_ROWS, _COLUMNS, _CELL, _TABLES = 3, 8, 22, 8


def with_advice(error: InputError, settings: Settings, frame: pd.DataFrame | None, call: Call) -> InputError:
    parts: list[Phrase | str] = [error.phrase or str(error)]
    proposals = error.proposals
    if (table := table_titled(error.about, settings, frame)) is not None:
        if settings.item_text and len(table.frame):
            parts.append(Phrase("advice.first_rows", rows=_preview(table)))
        if lines := [f"  {path} {holds}" for path, holds in table.others.items()][:_TABLES]:
            parts.append(Phrase("advice.other_tables", tables="\n".join(lines)))
        with suppress(InputError):
            are_ids_at_fault = error.phrase is not None and error.phrase.key.startswith("ids.")
            proposals = proposals or proposals_for(table, settings, are_ids_at_fault)
    if proposals := proposals[:MOST_PROPOSED]:
        parts.append(Phrase("advice.choose") if len(proposals) > 1 else Phrase("advice.one"))
        parts += (Phrase("advice.proposal", meaning=each.meaning, call=call(each.options)) for each in proposals)
    return InputError(Phrase("advice.paragraphs", parts=parts))


def _preview(table: Table) -> str:
    """The header and the first rows, in columns."""
    head = table.frame.iloc[:_ROWS, :_COLUMNS]
    columns = [[clip(str(cell), _CELL) for cell in (name, *cells)] for name, cells in head.items()]
    if len(table.frame.columns) > _COLUMNS:
        columns.append(["…"] * (len(head) + 1))
    padded = [[set_cell_size(cell, max(map(cell_len, column))) for cell in column] for column in columns]
    return "\n".join("  " + " | ".join(row).rstrip() for row in zip(*padded, strict=True))
