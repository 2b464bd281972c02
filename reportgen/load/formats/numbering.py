"""Arrow's columns of text as categories. Numbering the distinct values is most of the work of reading a large file."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.model.categorical import Array, codes

_SAMPLE = 1000


def each_numbered(columns: list[Any]) -> list[pd.Categorical]:
    """The list is emptied on the way, so that no column is held twice for long."""
    done = []
    while columns:
        done.append(numbered(columns.pop(0)))
        pa.default_memory_pool().release_unused()
    return done


def numbered(column: Any) -> pd.Categorical:
    if pa.types.is_dictionary(column.type):
        return _by_hashing(column)
    column = column.cast(pa.large_string()).fill_null("")
    if period := _period(column):
        first = numbered(column[:period])
        return pd.Categorical.from_codes(np.resize(codes(first), len(column)), dtype=first.dtype, validate=False)
    # A model's long answers all differ, and pandas checks that of any categories, so they need not be copied.
    if len(column[:_SAMPLE].unique()) == len(column[:_SAMPLE]) and (values := _index(column)).is_unique:
        return _categorical(np.arange(len(column)), values)
    return _by_hashing(column)


def _period(column: Any) -> int:
    """The length after which it starts again, as ids do where each system lists the same items; or else 0."""
    period = int(pc.index(column[1:], column[0]).as_py()) + 1 if len(column) > 1 else 0
    return period if period and column[period:].equals(column[: len(column) - period]) else 0


def _by_hashing(column: Any) -> pd.Categorical:
    whole = column.dictionary_encode().combine_chunks()
    return _categorical(whole.indices.to_numpy(), _index(whole.dictionary))


def _index(texts: Any) -> pd.Index:
    return pd.Index(texts.to_pandas(), dtype="str")


def _categorical(positions: Array, values: pd.Index) -> pd.Categorical:
    return pd.Categorical.from_codes(positions.astype(np.min_scalar_type(-len(values) - 1)), values, validate=False)
