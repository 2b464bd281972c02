"""Excel and OpenDocument workbooks: one table per visible sheet."""

import io

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from reportgen.errors import refusal, suggestion
from reportgen.load.formats.grid import table_of_grid
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import Table, cell_text


def read_workbook(data: bytes, name: str, vocabulary: Vocabulary, wanted: tuple[str, ...]) -> list[Table]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in (each for each in wanted if each not in book.sheet_names):
            raise refusal("formats.no_sheet", file=name, sheet=title, suggestion=suggestion(title, book.sheet_names))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = {title: _cells(book, title) for title in wanted or visible}
    except CalamineError as error:
        raise refusal("formats.bad_workbook", file=name, reason=str(error)) from None
    grids = {title: rows for title, rows in grids.items() if rows}
    if not grids:
        raise refusal("files.empty", file=name)
    several = len(book.sheet_names) > 1
    return [table_of_grid(rows, name, vocabulary, title if several else "") for title, rows in grids.items()]


def _cells(book: CalamineWorkbook, title: str) -> list[list[str]]:
    sheet = book.get_sheet_by_name(title)
    if sheet.start is None:
        return []
    rows = [[cell_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        # A name merged down several rows belongs to each of them. One merged across is a title.
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return [row[sheet.start[1] :] for row in rows]
