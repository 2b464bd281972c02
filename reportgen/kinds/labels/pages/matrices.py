"""Confusion matrices as tables and as charts. Rows are actual, columns predicted, and the focus comes first."""

import string
from collections.abc import Collection, Sequence

from reportgen.compose.cell_links import class_views, linked
from reportgen.compose.heat import heat_table
from reportgen.compose.keys import OUTCOME
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.per_system import LARGEST_HEATMAP, matrix_file_name
from reportgen.compose.words import Words, cell
from reportgen.kinds.labels.profile import ClassProfile, confused_together
from reportgen.language.text import as_text, plain_text
from reportgen.model.counts import Counts
from reportgen.model.document import Cell, Chart, Heatmap, Table
from reportgen.model.item_list import YES
from reportgen.model.ranking import Standing
from reportgen.model.score import Score

LARGEST_TABLE, _LETTERS_ACROSS = 8, 80
_SHORT_NAME, _LETTERS = 2, (*string.ascii_uppercase, "AA", "AB", "AC", "AD")
_NAMED = {
    "caught": "outcome.caught_named",
    "missed": "outcome.missed_named",
    "false_alarm": "outcome.false_alarm_named",
    "passed": "outcome.passed_named",
    "unanswered": "outcome.unanswered_named",
}
_STORY = {
    "caught": "story.caught",
    "missed": "story.missed",
    "false_alarm": "story.false_alarm",
    "passed": "story.passed",
}
_TITLES = ("matrix.said_target", "matrix.said_other", "matrix.real_target", "matrix.real_other")
_SHORT_TITLES = (
    "matrix.said_target_short",
    "matrix.said_other_short",
    "matrix.real_target_short",
    "matrix.real_other_short",
)


def outcome_matrix(
    words: Words,
    counts: Counts,
    *,
    small: bool = False,
    highlighted: Collection[str] = (),
    story: bool = False,
    stacked: bool = False,
) -> Table:
    """Only `highlighted` outcomes keep their colour, if any are named. `stacked` gives each name its own line."""

    def outcome(name: str, count: int) -> Cell:
        below = [words.text(OUTCOME[name] if small else _NAMED[name])]
        if stacked:
            below = below[0].split(" · ")
        if story and name in _STORY:
            below.append(words.text(_STORY[name]))
        if small and highlighted:
            below = []
        tone = name if not highlighted or name in highlighted else "dim"
        return Cell(as_text(f"{count:,}"), tone=tone, below=tuple(below))

    flagged, passed, real, others = map(words.say, _SHORT_TITLES if small and not highlighted else _TITLES)
    header = [words.say("matrix.corner"), flagged, passed]
    top = [outcome("caught", counts.tp), outcome("missed", counts.fn - counts.unanswered_focus)]
    bottom = [outcome("false_alarm", counts.fp), outcome("passed", counts.tn)]
    if counts.unanswered_focus or counts.unanswered_other:
        header.append(words.say("matrix.said_nothing"))
        top.append(outcome("missed", counts.unanswered_focus))
        bottom.append(outcome("unanswered", counts.unanswered_other))
    rows = ((cell(real), *top), (cell(others), *bottom))
    return Table(tuple(map(cell, header)), rows, "small_matrix" if small else "matrix")


def linked_outcomes(pages: KindPages, standing: Standing, matrix: Table) -> Table:
    missed = {"outcome": "missed", "answered": YES if len(matrix.header) > 3 else ""}
    of_focus = [{"outcome": "caught"}, missed, {"outcome": "missed", "answer": ""}]
    of_others = [{"outcome": name} for name in ("false_alarm", "passed", "unanswered")]
    return linked(pages, standing, matrix, [of_focus, of_others], standing.score)


def class_matrix(
    pages: KindPages, standing: Standing, score: Score, small: bool = False, shown: Sequence[int] = ()
) -> Table:
    """Of the classes that are `shown`, or else of all."""
    words, classes = pages.words, pages.analysis.classes
    truths, answers, counts = _counts(score, list(shown or range(len(score.classes))))
    corner = words.say("matrix.corner" if small else "matrix.axes")
    table = heat_table(corner, *_names(words, truths, answers), counts)
    return linked(pages, standing, table, class_views([[classes[at]] for at in truths]), score)


def _names(words: Words, truths: list[int], answers: list[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Of the rows and the columns. Letters stand for names that do not fit, as numbers could be read as classes."""
    rows, columns = tuple(map(words.label, truths)), tuple(map(words.label, answers))
    if max(map(len, columns)) * len(columns) <= _LETTERS_ACROSS:
        return rows, columns
    if max(map(len, rows)) <= _SHORT_NAME:
        return rows, (*rows, "–")[: len(answers)]
    letters = _LETTERS[: len(rows)]
    return tuple(f"{name} · {letter}" for name, letter in zip(rows, letters, strict=True)), (*letters, "–")[
        : len(answers)
    ]


def outcome_chart(pages: KindPages, standing: Standing) -> Chart:
    words = pages.words
    table = outcome_matrix(words, standing.score.focus_counts, stacked=True)
    title = words.text("matrix.title", system=standing)
    rows = tuple(plain_text(row[0].text) for row in table.rows)
    columns = tuple(plain_text(each.text) for each in table.header[1:])
    plot = Heatmap(rows, columns, (), *_axes(words), tuple(row[1:] for row in table.rows))
    return Chart(matrix_file_name(pages, standing), title, title, plot, (5.5, 2.4))


def class_chart(pages: KindPages, standing: Standing) -> Chart:
    """The matrix of all the classes, or of as many as can be read: those with the most mistakes to or from them."""
    words, score = pages.words, standing.score
    most_mistaken = set(ClassProfile(score).most_mistaken_first[:LARGEST_HEATMAP])
    shown = [number for number in confused_together(score) if number in most_mistaken]
    if len(shown) <= LARGEST_TABLE:
        shown.sort()
    truths, answers, counts = _counts(score, shown)
    rows, columns = _names(words, truths, answers)
    name = matrix_file_name(pages, standing) + (" by class" if score.counts else "")
    title = words.text("matrix.title", system=standing)
    plot = Heatmap(rows, columns, counts, *_axes(words))
    size = 6.8, min(5.0, 1.5 + 0.26 * len(shown))
    return Chart(name, title, title, plot, size, on_screen=class_matrix(pages, standing, score, shown=shown))


def _axes(words: Words) -> tuple[str, str]:
    return words.text("matrix.x_axis"), words.text("matrix.y_axis")


def _counts(score: Score, rows: list[int]) -> tuple[list[int], list[int], tuple[tuple[int, ...], ...]]:
    columns = rows + ([len(score.classes)] if score.count("unanswered") else [])
    cells = {(truth, answer): count for truth, answer, count in score.cells}
    return rows, columns, tuple(tuple(cells.get((truth, answer), 0) for answer in columns) for truth in rows)
