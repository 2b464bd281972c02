"""CSV, TSV and other text with a separator."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from reportgen.errors import refusal
from reportgen.load.formats.grid import (
    HEAD_ROWS,
    has_content,
    has_row_names,
    header_index,
    list_table,
    table_of_grid,
)
from reportgen.load.formats.quick import read_regular
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import Table

_HEAD_BYTES = 1 << 20
LARGE_BYTES = 1 << 17  # from here on, the quick reader is tried first
_SEPARATORS = ",\t;| "


def read_delimited(data: bytes, name: str, vocabulary: Vocabulary) -> Table:
    """`data` is UTF-8."""
    separator, head = sniff(data, vocabulary)
    data = data.replace(b"\t", b" ") if separator == " " else data
    if separator and len(data) > LARGE_BYTES and (table := read_regular(data, name, separator, head, vocabulary)):
        return table
    text = data.decode()
    if not separator:
        return list_table([_unquoted(line) for line in text.splitlines()], name, vocabulary)
    rows: list[list[str]] = []
    try:
        for row in _reader(text, separator, strict=True):
            rows.append(row)
    except csv.Error:
        raise refusal("formats.open_quote", file=name, row=str(len(rows) + 1)) from None
    return table_of_grid(rows, name, vocabulary)


def sniff(data: bytes, vocabulary: Vocabulary) -> tuple[str, list[list[str]]]:
    """The separator that shows known column names, else the one with a steady field count; and the first rows."""
    text = data[:_HEAD_BYTES].decode(errors="ignore")
    best: tuple[tuple[int, float, int], str, list[list[str]]] = ((0, 0, 0), "", [])
    for separator in _SEPARATORS:
        text = text.replace("\t", " ") if separator == " " else text
        rows = list(islice(_reader(text, separator, strict=False), HEAD_ROWS))
        start = header_index(rows, vocabulary)
        widths = Counter(len(row) for row in rows[start:] if has_content(row))
        if not widths or len(rows[start]) < 2:
            continue
        known, steady = vocabulary.recognised(rows[start]), widths[len(rows[start])] / widths.total()
        if known > 1 and has_row_names(rows[start:], vocabulary):
            steady = 1
        is_named = known > 1 or vocabulary.positions or (known and len(rows[start]) > 2)
        if separator == " " and (best[1] not in ("", "\t") or not is_named or steady < 1 or best[0][:2] >= (known, 1)):
            continue  # a space is also inside ordinary cells, so it is the last resort and must fit every row
        if (known or steady > 0.7) and (known, steady, len(rows[start])) > best[0]:
            best = (known, steady, len(rows[start])), separator, rows
    return best[1], best[2]


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line
