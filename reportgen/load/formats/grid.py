"""Rows of cells, from text or from a sheet, into a table: find the header and drop what is not data."""

import re
from collections.abc import Sequence

from reportgen.errors import clip, refusal
from reportgen.load.formats.matrix import read_count_column, read_matrix
from reportgen.load.roles.vocabulary import TOTALS, Vocabulary, name_key
from reportgen.load.table import BARE, Table, frame_of
from reportgen.model.categorical import categorical
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key

Row = Sequence[str]
HEAD_ROWS = 60
RULE = re.compile(r"\s*:?-{3,}:?\s*")
_SAMPLE = 500


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def has_content(row: Row) -> bool:
    """Not so an empty row, a rule or a comment."""
    is_a_comment = len(row) == 1 and row[0].startswith("# ")
    return not is_a_comment and any(cell.strip() and not RULE.fullmatch(cell) for cell in row)


def left_out(row: Row, title: str, number: int) -> Note:
    return Note("read.footer", {"file": title, "row": str(number), "text": clip(" ".join(row), 40)}, on_pages=True)


def header_index(rows: Sequence[Row], vocabulary: Vocabulary) -> int:
    """The row with the most known column names; among equals, the first of the widest."""
    head = rows[:HEAD_ROWS]
    widths = [filled(row) for row in head]
    if head and 1 < widths[0] == len(head[0]) - 1 and not head[0][0].strip():
        widths[0] += 1  # pandas and R leave the corner above their row names empty
    first_wide = widths.index(max(widths)) if head else 0

    def merit(index: int) -> tuple[int, bool, int]:
        known = vocabulary.recognised(head[index])
        # One known word is as likely a title or a label, unless it is in the first full row.
        return known if known > 1 or index == first_wide else 0, index == first_wide, -index

    return max(range(len(head)), key=merit, default=0)


def table_of_grid(rows: Sequence[Row], name: str, vocabulary: Vocabulary, part: str = "") -> Table:
    title = f"{name} [{part}]" if part else name
    may_be_a_matrix = vocabulary.truth_axis or not vocabulary.given
    if may_be_a_matrix and (matrix := read_matrix(rows, name, part, vocabulary.truth_axis)):
        return matrix
    if counts := read_count_column(rows, name, part, vocabulary):
        return counts
    start = header_index(rows, vocabulary)
    header = list(rows[start]) if rows else []
    if all(filled(row) <= 1 and filled(row[:1]) == filled(row) for row in rows):
        return list_table([row[0] if row else "" for row in rows], name, vocabulary, part)
    is_unnamed, used = not vocabulary.recognised(header), [row for row in rows[start:] if filled(row)]
    notes: tuple[Note, ...] = ()
    if is_unnamed and not vocabulary.positions and _is_ids_and_labels(used):
        header, start = ["id", BARE], start - 1
    elif is_unnamed and _starts_with_data(used, vocabulary):
        header, start, notes = [""] * len(header), start - 1, (Note("read.no_header", {"file": title}),)
    elif has_row_names(rows[start:], vocabulary):
        header = ["", *header]
    end = _end_of_data(rows, start)
    lines, body, repeated = [], [], [name_key(cell) for cell in header]
    for number, row in enumerate(rows[start + 1 : end], start + 2):
        may_be_cut_off = "".join(row).startswith("#") and number > start + 2 and has_content(rows[number - 2])
        if not has_content(row) and not may_be_cut_off:
            continue
        if filled(row[len(header) :]) or filled(header[len(row) :]) or (notes and len(row) < len(header)):
            raise refusal("formats.ragged_row", table=title, row=str(number), fields=len(row), header=len(header))
        if row[0] == header[0] and [name_key(cell) for cell in row] == repeated:
            continue
        lines.append(number)
        body.append(row)
    columns = [categorical([row[i] if i < len(row) else "" for row in body]) for i in range(len(header))]
    notes += tuple(left_out(row, title, number) for number, row in enumerate(rows[end:], end + 1) if filled(row))
    return Table(name, frame_of(header, columns, lines), part=part, notes=notes)


def list_table(cells: Sequence[str], name: str, vocabulary: Vocabulary, part: str = "") -> Table:
    """One value per line. A blank line inside the list is a blank answer, because position is all there is."""
    pairs = [re.split(r"\s*[:=]\s*", cell) for cell in cells[: HEAD_ROWS + 1]]
    if counts := read_count_column(pairs, name, part, vocabulary):
        return counts
    used = [i for i, cell in enumerate(cells) if cell.strip()]
    first, end = (used[0], used[-1] + 1) if used else (0, 0)
    is_a_name = bool(used) and (vocabulary.knows(cells[first]) or _heads_marks(cells[first:end], vocabulary))
    has_header = is_a_name and cells[first] not in cells[first + 1 :]
    start = first + 1 if has_header else 0
    frame = frame_of([cells[first] if has_header else BARE], [categorical(cells[start:end])], range(start + 1, end + 1))
    return Table(name, frame, "line", part)


def _heads_marks(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    """A first line "correct" is more often a label, but not above a list of ones and zeros."""
    is_named = any(name_key(cells[0]) in tier for tier in vocabulary.tiers.get("correct", ()))
    return is_named and {label_key(cell) for cell in set(cells[1:])} <= {"", "0", "1", "true", "false"}


def has_row_names(rows: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """As R's write.table has it: each row below the header starts with its number, for which there is no name."""
    header, body = rows[0], [row for row in rows[1:] if filled(row)]
    if not body or any(len(row) != len(header) + 1 or not row[0].isdecimal() for row in body):
        return False
    if len({row[0] for row in body}) < len(body) or not any(row[-1].strip() for row in body):
        return False
    # If the header starts with an id, and only these numbers could be one, it lacks a name at its end.
    starts_with_id = any(name_key(header[0]) in tier for tier in vocabulary.tiers["id"])
    return not starts_with_id or len({row[1] for row in body}) == len(body)


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    """An item can be the word "total" too. Its other cells are then like those above it.

    A full row named "mean" can be a system, so rows/other_rows.py judges that by its figures.
    """
    is_a_sum = name_key(row[0]) in TOTALS - {"all", "전체"}
    if not is_a_sum and not re.fullmatch(r"(overall)?(averages?|avg|means?)?|평균", name_key(row[0]) or "-"):
        return False
    columns = [{each[i].strip() for each in above if i < len(each) and filled(each)} for i in range(len(row))]
    cells = [(cell.strip(), column) for cell, column in zip(row[1:], columns[1:], strict=True)]
    if len(row) < len(above[0]) or any(not cell and "" not in column for cell, column in cells):
        return True
    has_figures = is_a_sum and any(re.search(r"\d", cell) for cell, _ in cells)
    return has_figures and sum(bool(cell) and cell in column for cell, column in cells) < 2


def _end_of_data(rows: Sequence[Row], start: int) -> int:
    """Where the closing rows begin: a total, or a remark that is set off by an empty row."""
    used = [i for i in range(max(start + 1, len(rows) - HEAD_ROWS), len(rows)) if filled(rows[i])]
    end = len(rows)
    for index in reversed(used[1:]):
        first = next(cell for cell in rows[index] if cell.strip())
        if any(rows[i][:1] == [first] for i in used if i != index):
            break
        remark = filled(rows[index]) == 1 and (not filled(rows[index - 1]) or first.startswith("#"))
        if not remark and not (first == rows[index][0] and _is_total(rows[index], rows[start + 1 : index])):
            break
        end = index
    return end


def _is_ids_and_labels(rows: Sequence[Row]) -> bool:
    """Two columns of ids and labels, where the first row's label comes again further down."""
    if not rows or any(len(row) != 2 for row in rows) or len({row[0] for row in rows}) < len(rows):
        return False
    return label_key(rows[0][1]) in {label_key(row[1]) for row in rows[1:]} or rows[0][0].strip().isdigit()


def _starts_with_data(rows: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """Whether the first of these filled rows is like those below it.

    One cell that is, in a column that a flag gives by its position, is enough. Without such flags it takes two.
    """
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    first, below = [label_key(cell) for cell in rows[0]], [row for row in rows[1:_SAMPLE] if len(row) == len(rows[0])]
    if _numbers_the_columns(first) and all(str(position) in first for position in vocabulary.positions):
        return False
    at = [position - 1 for position in vocabulary.positions if 0 < position <= len(first)]
    columns = {j: {label_key(row[j]) for row in below} for j in at or range(len(first))}
    alike = [j for j, cells in columns.items() if first[j] and first[j] in cells]
    if not at:
        return len(alike) > 1
    is_twice = len({first[j] for j in at}) < len(set(at))  # a right answer equals its truth
    values = set().union(*columns.values())
    is_no_name = any(len(first[j].split()) > 3 or re.fullmatch(r"[-\d.,]+", first[j]) for j in at)
    return is_twice or is_no_name or any(first[j] in values for j in at)


def _numbers_the_columns(cells: Sequence[str]) -> bool:
    """As pandas heads columns that have no names: 0, 1, 2. Two cells 0 and 1 are as likely to be labels."""
    numbers = [cell for cell in cells if cell]
    return len(cells) > 2 and numbers in ([str(n + start) for n in range(len(numbers))] for start in (0, 1))
