"""review.xlsx, for the person who owns the labels. --corrections reads its corrected_truth back."""

import io
import os
import re
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd

from reportgen.errors import printable
from reportgen.export.sheets import MOST_ROWS, workbook, write_sheet
from reportgen.model.analysis import Analysis

_MOST_LINKS, _LONGEST_LINK = 65_530, 2_000  # Excel's own limits


def write_review(analysis: Analysis, folder: Path) -> bytes:
    """`folder` is where it will lie, from which a relative link is followed."""
    review, buffer = analysis.make_review(), io.BytesIO()
    with workbook(buffer, analysis.date) as book:
        for name, table in (("Items", review.items), ("Flipped", review.flipped)):
            if table is not None:
                sheet = write_sheet(book, name, table, lambda title: False, frozen=1)
                _offer_choices(book, sheet, table, len(review.choices))
                _link(sheet, table, folder)
        for name, table in (("Speakers", review.groups), ("Words", review.words)):
            if table is not None:
                write_sheet(book, name, table, lambda title: "_rate" in title, frozen=1)
        if review.choices:
            # On a sheet, as a list in the rule itself can hold neither commas nor more than 255 characters.
            choices = book.add_worksheet("Classes")
            for y, label in enumerate(review.choices):
                choices.write_string(y, 0, printable(label))
            choices.hide()
    return buffer.getvalue()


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
        target = ""
        if re.match(r"(?i)https?://", link):
            target = link
        elif link and not re.match(r"[\w+.-]{2,}:|[\\/]{2}", link):
            target = "external:" + (link if PureWindowsPath(link).anchor else _from(folder, link))
        if 0 < len(target) < _LONGEST_LINK // 3 and link == printable(link):
            sheet.write_url(y, table.columns.get_loc("link"), target, string=link)


def _from(folder: Path, link: str) -> str:
    try:
        return os.path.relpath(link, folder)
    except ValueError:  # on another drive
        return str(Path(link).absolute())
