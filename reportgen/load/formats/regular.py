"""The quick reader of large delimited files. It declines whatever the row-by-row reader might read otherwise."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from reportgen.load.formats import matrix
from reportgen.load.formats.grid import RULE, filled, header_index
from reportgen.load.formats.numbering import numbered
from reportgen.load.roles.vocabulary import TOTALS, Vocabulary, name_key
from reportgen.load.table import Table, frame_of
from reportgen.model.categorical import Array, codes

_BLOCK_BYTES = 1 << 21


def read_regular(data: bytes, name: str, separator: str, head: list[list[str]], vocabulary: Vocabulary) -> Table | None:
    """`head` is the first rows, as the other reader has them."""
    start = header_index(head, vocabulary)
    header = head[start]
    if separator == " " or not vocabulary.recognised(header) or filled(header) < 2:
        return None
    if re.search("[\r\n]", "".join(cell for row in head[: start + 1] for cell in row)):
        return None  # Arrow skips lines, not rows
    columns = _columns(data, separator, head, start)
    if not columns or len(columns[0]) <= matrix.MOST_ROWS:
        return None
    frame = frame_of(header, columns, range(start + 2, start + 2 + len(columns[0])))
    if (empty := _empty_rows(columns)).any():
        frame = frame[~empty]
    if frame.empty or _may_repeat_header(header, columns):
        return None
    last = [column.iat[-1] for _, column in frame.items()]
    return None if filled(last) <= 1 or name_key(last[0]) in TOTALS else Table(name, frame)


def _columns(data: bytes, separator: str, head: list[list[str]], start: int) -> list[pd.Categorical]:
    has_quotes = b'"' in data
    if has_quotes and not _is_well_quoted(data, separator):
        return []
    types = {str(number): _type_of(number, head[start:]) for number in range(len(head[start]))}
    keys = list(types)
    try:
        arrow = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=keys, skip_rows=start + 1, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=has_quotes),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=types),
        )
    except pa.ArrowInvalid:
        return []
    columns = []
    for key in keys:
        columns.append(numbered(arrow[key]))
        arrow = arrow.drop_columns(key)
        pa.default_memory_pool().release_unused()
    return columns


def _type_of(column: int, rows: list[list[str]]) -> Any:
    """Values that do not repeat, such as ids, are quicker to number once than in every block."""
    values = [row[column] for row in rows if column < len(row)]
    return pa.large_string() if len(set(values)) == len(values) else pa.dictionary(pa.int32(), pa.large_string())


def _is_well_quoted(data: bytes, separator: str) -> bool:
    """Arrow lets an unclosed quote swallow the rows below it, and keeps quotes that follow a space."""
    ends = rf"\x{ord(separator):02x}\r\n"
    cell = rf'("([^"]|"")*"| *([^" {ends}][^{ends}]*)?)'
    offsets = pa.py_buffer(np.array([0, len(data)], np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])
    return bool(pc.match_substring_regex(whole, rf"\A{cell}([{ends}]{cell})*\z")[0].as_py())


def _empty_rows(columns: Sequence[pd.Categorical]) -> Array:
    """Those with nothing but spaces and rules."""
    empty = np.ones(len(columns[0]), bool)
    for column in (each for each in columns if empty.any()):
        empty &= np.asarray(column.categories.str.strip().str.fullmatch(f"({RULE.pattern})?"))[codes(column)]
    return empty


def _may_repeat_header(header: Sequence[str], columns: Sequence[pd.Categorical]) -> bool:
    """As where two files were pasted together."""
    rows = np.flatnonzero(np.asarray(columns[0].categories.str.lstrip(" ") == header[0].lstrip(" "))[codes(columns[0])])
    for title, column in zip(header, columns, strict=True):
        cells = column[rows]
        rows = rows[cells.isin([text for text in cells.unique() if name_key(text) == name_key(title)])]
    return len(rows) > 0
