"""A matrix whose cells lead to their items in items.html."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, view_of
from reportgen.model.document import Table
from reportgen.model.item_list import View
from reportgen.model.ranking import Standing
from reportgen.model.score import Score


def linked(pages: KindPages, standing: Standing, matrix: Table, views: Sequence[Sequence[View]], score: Score) -> Table:
    """`views` has one for each cell. A `score` that is weighted, or of other items than the ranking's, has no list."""
    if pages.words.shown(score).on_test or score.cells != standing.score.cells:
        return matrix
    system, rows = {"system": standing.system.label}, []
    for (name, *cells), of_row in zip(matrix.rows, views, strict=True):
        addresses = (view_of(pages, {**system, **view}) for view in of_row)
        rows.append((name, *(replace(each, view=address) for each, address in zip(cells, addresses, strict=False))))
    return replace(matrix, rows=tuple(rows))


def class_views(classes: Sequence[Sequence[str]]) -> list[list[View]]:
    """For a row and a column of each group of classes, and a last column of the unanswered."""
    return [[{"truth": truths, "answer": answers} for answers in (*classes, [""])] for truths in classes]
