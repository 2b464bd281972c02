"""The quick reader of large JSON Lines without nesting. It declines whatever the careful one might read otherwise."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.json

from reportgen.load.formats.flatten import flat_columns
from reportgen.load.formats.numbering import numbered
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import frame_of

_TYPES = {str: pa.string(), int: pa.int64(), bool: pa.bool_()}
_BLOCK_BYTES, _MOST_NAMES = 1 << 20, 20


def read_flat_lines(data: bytes, first: Sequence[Any], vocabulary: Vocabulary) -> pd.DataFrame | None:
    """The `first` records give each column its type. Arrow stops at any other type or key."""
    if set(map(type, first)) != {dict}:
        return None
    types = {name: _type_of(values) for name, values in flat_columns(first, vocabulary).items()}
    if None in types.values() or types.keys() != set().union(*first):
        return None
    try:
        strictly = pyarrow.json.ParseOptions(pa.schema(types), unexpected_field_behavior="error")
        arrow = pyarrow.json.read_json(
            pa.BufferReader(data), pyarrow.json.ReadOptions(block_size=_BLOCK_BYTES), strictly
        )
        arrow.validate(full=True)
    except (pa.ArrowException, UnicodeError):
        return None
    size, columns = len(arrow), []
    if data[:1] != b"{" or size != 1 + data.count(b"}\r\n{" if b"\r" in data else b"}\n{"):
        return None  # Arrow passes over blank lines, and takes two records in one
    for name in types:
        columns.append(numbered(arrow[name].cast(pa.large_string()).fill_null("")))
        arrow = arrow.drop_columns(name)
        pa.default_memory_pool().release_unused()
    return frame_of(list(types), columns, range(1, size + 1))


def _type_of(values: list[Any]) -> Any:
    kinds = set(map(type, values)) - {type(None)} or {str}
    if kinds - {int} != {Decimal}:
        return _TYPES.get(kinds.pop()) if len(kinds) == 1 else None
    # Arrow reads the prompt version 1.10 as 1.1, so decimals must be too many for names, and have no such zeros.
    decimals = {value for value in values if isinstance(value, Decimal)}
    are_figures = len(decimals) > _MOST_NAMES and not any(re.search(r"\.\d+0$", str(each)) for each in values)
    return pa.float64() if are_figures else None
