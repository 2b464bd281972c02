"""The quick readers of large files, on Arrow. They decline whatever the careful readers might read otherwise."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json

from reportgen.load.formats import matrix
from reportgen.load.formats.flatten import flat_columns
from reportgen.load.formats.grid import RULE, filled, header_index
from reportgen.load.formats.numbering import each_numbered
from reportgen.load.roles.profiles import Profile
from reportgen.load.roles.vocabulary import TOTALS, Vocabulary, name_key
from reportgen.load.table import Table, frame_of
from reportgen.model.categorical import Array, codes

_BLOCK_BYTES = 1 << 21
_TYPES = {str: pa.string(), int: pa.int64(), bool: pa.bool_()}
_PRICES, _MOST_NAMES = ("seconds", "milliseconds", "cost"), 20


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
    types = {str(number): _csv_type(number, head[start:]) for number in range(len(head[start]))}
    try:
        columns = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=list(types), skip_rows=start + 1, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=has_quotes),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=types),
        ).columns
    except pa.ArrowInvalid:
        return []
    return each_numbered(columns)


def _csv_type(column: int, rows: list[list[str]]) -> Any:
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
    for column in columns:
        if empty.any():
            empty &= np.asarray(column.categories.str.strip().str.fullmatch(f"({RULE.pattern})?"))[codes(column)]
    return empty


def _may_repeat_header(header: Sequence[str], columns: Sequence[pd.Categorical]) -> bool:
    """As where two files were pasted together."""
    rows = np.flatnonzero(np.asarray(columns[0].categories.str.lstrip(" ") == header[0].lstrip(" "))[codes(columns[0])])
    for title, column in zip(header, columns, strict=True):
        cells = column[rows]
        rows = rows[cells.isin([text for text in cells.unique() if name_key(text) == name_key(title)])]
    return len(rows) > 0


def read_flat_lines(data: bytes, first: Sequence[Any], vocabulary: Vocabulary) -> pd.DataFrame | None:
    """For JSON Lines without nesting. The `first` records give each column its type. Any other stops Arrow."""
    if set(map(type, first)) != {dict}:
        return None
    types = {name: _json_type(name, values, vocabulary) for name, values in flat_columns(first, vocabulary).items()}
    if not types or None in types.values() or types.keys() != set().union(*first):
        return None
    try:
        strictly = pyarrow.json.ParseOptions(pa.schema(types), unexpected_field_behavior="error")
        columns = each_numbered(pyarrow.json.read_json(pa.BufferReader(data), parse_options=strictly).columns)
        for column in columns:
            pa.array(column.categories).validate(full=True)  # JSON can spell half of a surrogate pair
    except (pa.ArrowException, UnicodeError):
        return None
    # Arrow passes over blank lines, and takes two records in one.
    lines = range(1, 2 + data.count(b"}\r\n{" if b"\r" in data else b"}\n{"))
    return frame_of(list(types), columns, lines) if data[:1] == b"{" and len(columns[0]) == len(lines) else None


def _json_type(name: str, values: list[Any], vocabulary: Vocabulary) -> Any:
    kinds = set(map(type, values)) - {type(None)} or {str}
    if kinds - {int} != {Decimal}:
        return _TYPES.get(kinds.pop()) if len(kinds) == 1 else None
    # Arrow keeps a decimal's value and not its spelling, so the prompt version or the id 1.10 would become 1.1.
    column, has_few_values = Profile(name, []), len(set(values)) <= _MOST_NAMES
    may_be_text = has_few_values or column.as_truth or column.as_answer or vocabulary.may_need(name, but_for=_PRICES)
    return pa.float64() if name in vocabulary.figures or not may_be_text else None
