"""Confusion matrices as tables and as charts. Rows are actual, columns predicted, and the focus comes first."""

from collections.abc import Collection

from reportgen.compose.words import Words, cell, number
from reportgen.model.counts import Counts
from reportgen.model.document import Cell, Chart, Heatmap, Table, as_text, plain_text
from reportgen.model.score import Score

LARGEST_TABLE, LARGEST_HEATMAP = 8, 30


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

    size = "_short" if small and not highlighted else ""
    header = [words.say("matrix.corner"), words.say(f"matrix.said_target{size}"), words.say(f"matrix.said_other{size}")]
    top = [outcome("caught", counts.tp), outcome("missed", counts.fn - counts.unanswered_focus)]
    bottom = [outcome("false_alarm", counts.fp), outcome("passed", counts.tn)]
    if counts.unanswered_focus or counts.unanswered_other:
        header.append(words.say("matrix.said_nothing"))
        top.append(outcome("missed", counts.unanswered_focus))
        bottom.append(outcome("unanswered", counts.unanswered_other))
    rows = (
        (cell(words.say(f"matrix.real_target{size}")), *top),
        (cell(words.say(f"matrix.real_other{size}")), *bottom),
    )
    return Table(tuple(map(cell, header)), rows, "small_matrix" if small else "matrix")


def class_matrix(words: Words, score: Score, small: bool = False) -> Table:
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
    corner = words.say("matrix.corner" if small else "matrix.axes")
    return Table((cell(corner), *(cell(words.label(each)) for each in columns)), body, "grid")


def outcome_chart(words: Words, index: int) -> Chart:
    counts = words.analysis.systems[index].score.counts
    assert counts
    table, title = outcome_matrix(words, counts, stacked=True), words.text("matrix.title", system=words.name(index))
    rows, columns = (
        tuple(plain_text(row[0].text) for row in table.rows),
        tuple(plain_text(c.text) for c in table.header),
    )
    plot = Heatmap(rows, columns[1:], (), *_axes(words), tuple(row[1:] for row in table.rows))
    return Chart(matrix_file_name(words, index), title, title, plot, (5.5, 2.4))


def class_chart(words: Words, index: int) -> Chart:
    """Of all the classes, or as many as can be read: those with the most mistakes to or from them."""
    score, title = words.analysis.systems[index].score, words.text("matrix.title", system=words.name(index))
    profile = words.analysis.findings.profiles[index]
    most_mistaken = set(profile.most_mistaken_first[:LARGEST_HEATMAP])
    shown = [number for number in profile.kindred if number in most_mistaken]
    if len(shown) <= LARGEST_TABLE:
        shown.sort()
    truths, answers, counts = _counts(score, shown)
    name = f"{matrix_file_name(words, index)} by class" if score.counts else matrix_file_name(words, index)
    rows, columns = tuple(map(words.label, truths)), tuple(map(words.label, answers))
    if len(shown) > LARGEST_TABLE:
        rows = tuple(f"{words.label(i)} · {place}" for place, i in enumerate(truths, 1))
        columns = tuple("–" if i == len(score.classes) else str(place) for place, i in enumerate(answers, 1))
    plot = Heatmap(rows, columns, counts, *_axes(words))
    return Chart(name, title, title, plot, (6.8, min(5.0, 1.5 + 0.26 * len(shown))))


def matrix_file_name(words: Words, index: int) -> str:
    """From the whole, real name, as a shortened one is numbered afresh in each build."""
    system = words.analysis.systems[index].system
    return "matrix " + " · ".join(filter(None, (words.set_key, system.model, system.versioned_prompt)))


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
