"""CSV, TSV and other text with a separator."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from reportgen.errors import InputError
from reportgen.load.formats.grid import HEAD_ROWS, filled, has_row_names, header_index, list_table, table_of_grid
from reportgen.load.names import TOTALS, Vocabulary, name_key
from reportgen.load.table import Table, frame_of
from reportgen.model.categorical import is_blank

_HEAD_BYTES = 1 << 20
LARGE_BYTES = 1 << 17  # from here on, the quick reader is tried first
_SEPARATORS = ",\t;| "


def read_delimited(data: bytes, name: str, vocabulary: Vocabulary) -> Table:
    """`data` is UTF-8."""
    separator, head = sniff(data, vocabulary)
    if separator and len(data) > LARGE_BYTES and (table := _read_regular(data, name, separator, head, vocabulary)):
        return table
    text = data.decode()
    if not separator:
        return list_table([_unquoted(line) for line in text.splitlines()], name, vocabulary)
    rows: list[list[str]] = []
    try:
        for row in _reader(text, separator, strict=True):
            rows.append(row)
    except csv.Error:
        raise InputError(
            f"{name}, row {len(rows) + 1}: a double quote opens a cell and does not close it at the cell's end. "
            'Put the whole cell in quotes, and write a quote inside it as "".'
        ) from None
    return table_of_grid(rows, name, vocabulary)


def sniff(data: bytes, vocabulary: Vocabulary) -> tuple[str, list[list[str]]]:
    """The separator that shows known column names, else the one with a steady field count; and the first rows."""
    text = data[:_HEAD_BYTES].decode(errors="ignore")
    best: tuple[tuple[int, float, int], str, list[list[str]]] = ((0, 0, 0), "", [])
    for separator in _SEPARATORS:
        rows = list(islice(_reader(text, separator, strict=False), HEAD_ROWS))
        start = header_index(rows, vocabulary)
        widths = Counter(len(row) for row in rows[start:] if filled(row))
        if not widths or len(rows[start]) < 2:
            continue
        known, steady = vocabulary.recognised(rows[start]), widths[len(rows[start])] / widths.total()
        if known > 1 and has_row_names(rows[start:], vocabulary):
            steady = 1
        if separator == " " and (best[1] or known < 2 or steady < 1):
            continue  # a space is also inside ordinary cells, so it is the last resort and must fit every row
        if (known or steady > 0.7) and (known, steady, len(rows[start])) > best[0]:
            best = (known, steady, len(rows[start])), separator, rows
    return best[1], best[2]


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def _read_regular(
    data: bytes, name: str, separator: str, head: list[list[str]], vocabulary: Vocabulary
) -> Table | None:
    """Read a large file quickly. None where anything is irregular, which the row-by-row reader then judges."""
    start = header_index(head, vocabulary)
    header = head[start]
    if separator == " " or not vocabulary.recognised(header) or any("\n" in "".join(row) for row in head):
        return None
    keys = [str(number) for number in range(len(header))]
    try:
        arrow = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=keys, skip_rows=start + 1, block_size=1 << 22),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.dictionary(pa.int32(), pa.string()))),
        )
    except pa.ArrowInvalid:
        return None
    columns = []
    for key in keys:
        column, arrow = arrow[key].unify_dictionaries(), arrow.drop_columns(key)
        if not column.num_chunks or pc.any(pc.match_substring_regex(column.chunk(0).dictionary, '^ +"|\n')).as_py():
            return None
        columns.append(column.to_pandas().array)
        del column
        pa.default_memory_pool().release_unused()
    frame = frame_of(header, columns, range(start + 2, start + 2 + len(columns[0])))
    empty = is_blank(columns[0])
    for column in columns[1:]:
        if empty.any():
            empty &= is_blank(column)
    frame = frame[~empty] if empty.any() else frame
    repeats_header = all(cell in column.categories for cell, column in zip(header, columns, strict=True))
    last = list(frame.iloc[-1]) if len(frame) else [""]
    may_have_footer = filled(last) <= 1 or name_key(last[0]) in TOTALS
    return None if repeats_header or may_have_footer else Table(name, frame)
