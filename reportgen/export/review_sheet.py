"""review.xlsx, for the person who owns the labels. --corrections reads its corrected_truth back."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from reportgen.errors import printable
from reportgen.export.links import address_of, is_on_the_web, path_from
from reportgen.export.sheets import MOST_ROWS, workbook, write_sheet
from reportgen.language.korean import review_title
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis, Review
from reportgen.model.document import Table

_MOST_LINKS, _LONGEST_LINK = 65_530, 2_000  # Excel's own limits


def write_review(analysis: Analysis, key: Table, lang: str, folder: Path) -> bytes:
    """`folder` is where it will lie, from which a relative link is followed."""
    review, buffer = analysis.review_sheets(), io.BytesIO()
    titled = review_title if lang == "ko" else str

    def shown(table: pd.DataFrame) -> pd.DataFrame:
        """A title that the user's own column has already is left in English."""
        return table.rename(columns={name: titled(name) for name in table if titled(name) not in table})

    with workbook(buffer, analysis.date) as book:
        for name, table in (("Items", review.items), ("Flipped", review.flipped)):
            if table is not None:
                sheet = write_sheet(book, titled(name), shown(table), lambda title: False, frozen=1)
                _offer_choices(book, sheet, table, len(review.choices))
                _link(sheet, table, folder)
        for name, table in (("Speakers", review.groups), ("Words", review.words)):
            if table is not None:
                rates = {title for name in table if "_rate" in name for title in (name, titled(name))}
                write_sheet(book, titled(name), shown(table), rates.__contains__, frozen=1)
        _explain(book, key, review, titled)
        if review.choices:
            # On a sheet, as a list in the rule itself can hold neither commas nor more than 255 characters.
            choices = book.add_worksheet("Classes")
            for y, label in enumerate(review.choices):
                choices.write_string(y, 0, printable(label))
            choices.hide()
    return buffer.getvalue()


def _explain(book: Any, key: Table, review: Review, titled: Callable[[str], str]) -> None:
    """A sheet with the meaning of each column that the workbook has."""
    tables = (review.items, review.flipped, review.groups, review.words)
    columns = [name for table in tables if table is not None for name in table.columns]

    def is_used(name: str) -> bool:
        return any(each.endswith(name[1:]) for each in columns) if name.startswith("…") else name in columns

    header, *rows = ([plain_text(each.text) for each in row] for row in (key.header, *key.rows))
    table = pd.DataFrame([(titled(name), meaning) for name, meaning in rows if is_used(name)], columns=header)
    write_sheet(book, header[1], table, lambda title: False, frozen=0).set_column(1, 1, 110)


def _offer_choices(book: Any, sheet: Any, table: pd.DataFrame, choices: int) -> None:
    if "corrected_truth" in table and len(table):
        x = table.columns.get_loc("corrected_truth")
        sheet.set_column(x, x, 19, book.add_format({"num_format": "@", "bg_color": "#fff6dd"}))  # so that 01 stays 01
        rule = {"validate": "list", "source": f"=Classes!$A$1:$A${choices}"}
        if choices:
            sheet.data_validation(1, x, min(len(table), MOST_ROWS - 1), x, rule)


def _link(sheet: Any, table: pd.DataFrame, folder: Path) -> None:
    """Only the web and files are linked. Anything else stays text."""
    for y, link in enumerate(table["link"][:_MOST_LINKS] if "link" in table else (), 1):
        if not address_of(link, folder):
            continue
        # Unescaped, a "#" in a file's name would be taken for a place in the file.
        target = link if is_on_the_web(link) else "external:" + quote(path_from(folder, link), safe=":/\\")
        if len(target) < _LONGEST_LINK // 3:
            sheet.write_url(y, table.columns.get_loc("link"), target, string=link)
