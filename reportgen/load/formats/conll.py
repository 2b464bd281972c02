"""CoNLL's files: a line for each token, with its tags last, and a blank line after each sentence."""

import json
import re

from reportgen.errors import refusal
from reportgen.load.table import BARE, Table, frame_of, frame_of_rows
from reportgen.model.categorical import categorical
from reportgen.model.tags import TAG, are_tags

_HEAD_BYTES = 1 << 16


def is_conll(data: bytes) -> bool:
    """Whether the lines end in tags, from the first on. A file with a header is an ordinary table."""
    lines = data[:_HEAD_BYTES].decode(errors="ignore").splitlines()[: -1 if len(data) > _HEAD_BYTES else None]
    return are_tags(fields[-1] for _, fields in _token_lines(lines))


def read_conll(text: str, name: str, truth_is_apart: bool, by_position: bool) -> Table:
    """The last two fields are the truth and the answer, as for conlleval. Beside a truth file, only the last counts."""
    lines = _token_lines(re.split(r"\r\n|\r|\n", text))
    numbers, widths = [number for number, _ in lines], {len(fields) for _, fields in lines}
    if len(widths) > 1 and all(TAG.fullmatch(field) for _, fields in lines for field in fields):
        return Table(name, frame_of_rows([{BARE: json.dumps(fields)} for _, fields in lines], numbers), "line")
    width = len(lines[0][1])
    if by_position:
        places = {f"column {number + 1}": number for number in range(width)}
    elif truth_is_apart or width < 3:
        places = {"token": 0, BARE: -1} if width > 1 else {BARE: 0}
    else:
        places = {"token": 0, "truth": -2, "prediction": -1}
    for number, fields in lines:
        if len(fields) < (width if by_position else len(places)):
            raise refusal("formats.ragged_row", table=name, row=str(number), fields=len(fields), header=width)
    columns = [categorical([fields[place] for _, fields in lines]) for place in places.values()]
    return Table(name, frame_of(list(places), columns, numbers), "line")


def _token_lines(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Each line's number and fields. `# text = so do I` is a comment, while `# O` is a token."""
    found = []
    for number, line in enumerate(lines, 1):
        fields = [field.strip() for field in line.rstrip().split("\t")] if "\t" in line.rstrip() else line.split()
        if fields and fields[0] != "-DOCSTART-":
            found.append((number, fields))
    widths = {len(fields) for _, fields in found if not fields[0].startswith("#")}

    def is_a_comment(fields: list[str]) -> bool:
        is_like_a_token = len(fields) in widths and TAG.fullmatch(fields[-1]) and "=" not in fields[1:3]
        return fields[0].startswith("#") and not is_like_a_token

    return [(number, fields) for number, fields in found if not is_a_comment(fields)]
