"""Confusion matrices as tables and as charts. Rows are actual, columns predicted, and the focus comes first."""

from collections.abc import Collection

from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.model.analysis import Score
from reportgen.model.counts import Counts
from reportgen.model.document import Cell, Chart, Heatmap, Table, as_text, plain_text

LARGEST_TABLE, LARGEST_HEATMAP = 8, 80


def outcome_matrix(
    words: Words,
    counts: Counts,
    *,
    small: bool = False,
    lit: Collection[str] = (),
    story: bool = False,
    stacked: bool = False,
) -> Table:
    """`lit` names the outcomes that keep their colour; by default, all. `stacked` gives each name its own line."""

    def outcome(name: str, count: int, tone: str = "") -> Cell:
        below: tuple[str, ...] = (
            () if small and lit else (words.text(f"outcome.{name}" if small else f"outcome.{name}_named"),)
        )
        below = tuple(line for name in below for line in name.split(" · ")) if stacked else below
        below += (words.text(f"story.{name}"),) if story and name != "unanswered" else ()
        return Cell(as_text(f"{count:,}"), tone=name if not lit or (tone or name) in lit else "dim", below=below)

    header = [words.say("matrix.corner"), words.say("matrix.said_target"), words.say("matrix.said_other")]
    top = [outcome("caught", counts.tp), outcome("missed", counts.fn - counts.unanswered_focus)]
    bottom = [outcome("false_alarm", counts.fp), outcome("passed", counts.tn)]
    if counts.unanswered_focus or counts.unanswered_other:
        header.append(words.say("matrix.said_nothing"))
        top.append(outcome("missed", counts.unanswered_focus))
        bottom.append(outcome("unanswered", counts.unanswered_other))
    rows = ((cell(words.say("matrix.real_target")), *top), (cell(words.say("matrix.real_other")), *bottom))
    return Table(tuple(map(cell, header)), rows, "small_matrix" if small else "matrix")


def class_matrix(words: Words, score: Score) -> Table:
    rows, columns, counts = _counts(score, list(range(len(score.classes))))
    body = tuple(
        (
            cell(words.label(truth)),
            *(
                number(f"{count:,}", tone="dim" if not count else "right" if truth == answer else "confused")
                for answer, count in zip(columns, line, strict=True)
            ),
        )
        for truth, line in zip(rows, counts, strict=True)
    )
    return Table((cell(words.say("matrix.axes")), *(cell(words.label(each)) for each in columns)), body, "grid")


def matrix_chart(words: Words, index: int, labelled: bool = True, by_class: bool = False) -> Chart:
    score, short = words.analysis.systems[index].score, words.short(index)
    title = words.text("matrix.title", system=words.name(index))
    axes = (words.text("matrix.x_axis"), words.text("matrix.y_axis"))
    if score.counts and not by_class:
        table = outcome_matrix(words, score.counts, stacked=True)
        rows, columns = (
            tuple(plain_text(c.text) for c in side) for side in ([r[0] for r in table.rows], table.header[1:])
        )
        plot = Heatmap(rows, columns, (), *axes, tuple(row[1:] for row in table.rows))
        return Chart(f"matrix {short}", title, title, plot, (5.5, 2.4))
    shown = shown_classes(score)
    truths, answers, counts = _counts(score, shown)
    numbered = len(shown) > LARGEST_TABLE
    row_names = tuple(f"{clip(words.label(i), 44)} · {i + 1}" if numbered else words.label(i) for i in truths)
    column_names = tuple(
        ("–" if i == len(score.classes) else str(i + 1)) if numbered else words.label(i) for i in answers
    )
    plot = Heatmap(row_names if labelled else (), column_names if labelled else (), counts, *axes)
    size = (6.8, min(7.6, 1.5 + 0.26 * len(shown))) if labelled else (2.1, 2.1)
    return Chart(f"matrix {short}" + (" by class" if by_class else ""), title, title, plot, size)


def shown_classes(score: Score) -> list[int]:
    """All of them, or as many as can be read: those with the most mistakes to or from them."""
    mistakes = [each.real + each.predicted - 2 * each.right for each in score.classes]
    return sorted(sorted(range(len(mistakes)), key=lambda i: -mistakes[i])[:LARGEST_HEATMAP])


def _counts(score: Score, rows: list[int]) -> tuple[list[int], list[int], tuple[tuple[int, ...], ...]]:
    columns = rows + ([len(score.classes)] if score.count("unanswered") else [])
    cells = {(truth, answer): count for truth, answer, count in score.cells}
    return rows, columns, tuple(tuple(cells.get((truth, answer), 0) for answer in columns) for truth in rows)
