"""Confusion matrices as tables and as charts. Rows are actual, columns predicted, and the focus comes first."""

from collections.abc import Collection

from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.model.counts import Counts
from reportgen.model.document import Cell, Chart, Heatmap, Table, as_text, plain_text
from reportgen.model.score import Score

LARGEST_TABLE, LARGEST_HEATMAP = 8, 80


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
        below = [words.text(f"outcome.{name}" if small else f"outcome.{name}_named")]
        if stacked:
            below = below[0].split(" · ")
        if story and name != "unanswered":
            below.append(words.text(f"story.{name}"))
        if small and highlighted:
            below = []
        tone = name if not highlighted or name in highlighted else "dim"
        return Cell(as_text(f"{count:,}"), tone=tone, below=tuple(below))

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
                number(f"{count:,}", tone=_tone(truth, answer, count))
                for answer, count in zip(columns, line, strict=True)
            ),
        )
        for truth, line in zip(rows, counts, strict=True)
    )
    return Table((cell(words.say("matrix.axes")), *(cell(words.label(each)) for each in columns)), body, "grid")


def outcome_chart(words: Words, index: int) -> Chart:
    counts = words.analysis.systems[index].score.counts
    assert counts
    table, title = outcome_matrix(words, counts, stacked=True), words.text("matrix.title", system=words.name(index))
    rows, columns = (
        tuple(plain_text(row[0].text) for row in table.rows),
        tuple(plain_text(c.text) for c in table.header),
    )
    plot = Heatmap(rows, columns[1:], (), *_axes(words), tuple(row[1:] for row in table.rows))
    return Chart(f"matrix {words.short(index)}", title, title, plot, (5.5, 2.4))


def class_chart(words: Words, index: int, labelled: bool = True) -> Chart:
    """Of all the classes, or as many as can be read: those with the most mistakes to or from them."""
    score, title = words.analysis.systems[index].score, words.text("matrix.title", system=words.name(index))
    shown = sorted(words.analysis.findings.profiles[index].most_mistaken_first[:LARGEST_HEATMAP])
    truths, answers, counts = _counts(score, shown)
    name = f"matrix {words.short(index)} by class" if score.counts else f"matrix {words.short(index)}"
    if not labelled:
        return Chart(name, title, title, Heatmap((), (), counts, *_axes(words)), (2.1, 2.1))
    rows, columns = tuple(map(words.label, truths)), tuple(map(words.label, answers))
    if len(shown) > LARGEST_TABLE:
        rows = tuple(f"{clip(words.label(i), 44)} · {i + 1}" for i in truths)
        columns = tuple("–" if i == len(score.classes) else str(i + 1) for i in answers)
    plot = Heatmap(rows, columns, counts, *_axes(words))
    return Chart(name, title, title, plot, (6.8, min(7.6, 1.5 + 0.26 * len(shown))))


def _axes(words: Words) -> tuple[str, str]:
    return words.text("matrix.x_axis"), words.text("matrix.y_axis")


def _tone(truth: int, answer: int, count: int) -> str:
    if not count:
        return "dim"
    return "right" if truth == answer else "confused"


def _counts(score: Score, rows: list[int]) -> tuple[list[int], list[int], tuple[tuple[int, ...], ...]]:
    columns = rows + ([len(score.classes)] if score.count("unanswered") else [])
    cells = {(truth, answer): count for truth, answer, count in score.cells}
    return rows, columns, tuple(tuple(cells.get((truth, answer), 0) for answer in columns) for truth in rows)
