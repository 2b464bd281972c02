"""DataFrames, Parquet files and workbooks, whose cells have types. A workbook has a table for each visible sheet."""

import io

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from reportgen.errors import over_limit, refusal, suggestion
from reportgen.language.messages import Phrase
from reportgen.load.formats.grid import table_of_grid
from reportgen.load.roles.vocabulary import Vocabulary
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


def read_workbook(data: bytes, name: str, vocabulary: Vocabulary, wanted: tuple[str, ...]) -> list[Table]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if title := next((each for each in wanted if each not in book.sheet_names), None):
            raise refusal("formats.no_sheet", file=name, sheet=title, suggestion=suggestion(title, book.sheet_names))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        has_merges = b"opendocument" not in data[:100]  # calamine cannot read those of an .ods file
        grids = {title: _cells(book, title, has_merges) for title in wanted or visible}
    except CalamineError as error:
        raise refusal("formats.bad_workbook", file=name, reason=str(error)) from None
    grids = {title: rows for title, rows in grids.items() if rows}
    if not grids:
        raise refusal("files.empty", file=name)
    several = len(book.sheet_names) > 1
    return [table_of_grid(rows, name, vocabulary, title if several else "") for title, rows in grids.items()]


def _cells(book: CalamineWorkbook, title: str, has_merges: bool) -> list[list[str]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=has_merges)
    if sheet.start is None:
        return []
    rows = [[cell_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        # A name merged down several rows belongs to each of them. One merged across is a title.
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return [row[sheet.start[1] :] for row in rows]
