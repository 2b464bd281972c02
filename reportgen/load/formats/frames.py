"""DataFrames and Parquet files, whose cells have types."""

import pandas as pd
import pyarrow as pa

from reportgen.errors import over_limit, refusal
from reportgen.language.messages import Phrase
from reportgen.load.table import Table, cell_text, frame_of
from reportgen.model.categorical import categorical, from_codes
from reportgen.options.settings import Limits


def read_frame(frame: pd.DataFrame, name: str) -> Table:
    if any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_text_column(column) for _, column in frame.items()]
    return Table(name, frame_of([str(title) for title in frame.columns], columns, range(1, len(frame) + 1)))


def read_parquet(data: bytes, name: str, limits: Limits) -> Table:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
        size = sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups))
        # Repeated values are stored once, so the cells are counted too.
        size = max(size, 8 * file.metadata.num_rows * file.metadata.num_columns)
        if size > limits.unpacked_mb * 1e6:
            excess = Phrase("limit.unpacked_size", file=name, size=round(size / 1e6))
            raise over_limit(excess, "unpacked_mb", limits.unpacked_mb)
        return read_frame(frame_of_arrow(file.read()), name)
    except (pa.ArrowException, OSError) as error:
        raise refusal("formats.bad_parquet", file=name, reason=str(error)) from None


def frame_of_arrow(table: pa.Table) -> pd.DataFrame:
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    return table.to_pandas(integer_object_nulls=True)


def _text_column(column: pd.Series) -> pd.Categorical:
    if column.dtype in ("float32", "Float32"):
        column = column.astype("string").astype("Float64")  # 0.7, and not 0.699999988
    try:
        positions, values = pd.factorize(column)
    except (TypeError, pa.ArrowException):  # lists and dictionaries cannot be hashed
        return categorical([cell_text(cell.tolist() if hasattr(cell, "tolist") else cell) for cell in column])
    # A missing value has position -1, which picks the blank at the end.
    return from_codes(positions, [*map(cell_text, values.tolist()), ""])
