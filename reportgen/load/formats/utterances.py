"""Transcripts without a header: id-and-text TSV, sclite's trn, Kaldi's text, or one utterance per line."""

import re

from reportgen.errors import InputError
from reportgen.load.table import BARE, Table, frame_of
from reportgen.model.categorical import categorical
from reportgen.model.notes import Note

_TRN = re.compile(r"(.*)\(([^()\s]+)\)\s*")
_LOOKS_LIKE_ID = re.compile(r"\S*[\d_]")


def read_utterances(text: str, name: str) -> Table:
    every = re.split(r"\r\n|\r|\n", text.rstrip("\r\n"))
    lines = {number: line for number, line in enumerate(every, 1) if line.strip()}

    def most(count: int) -> bool:
        return count > len(lines) / 2

    notes = []
    if most(sum("\t" in line for line in lines.values())):
        fields = [line.split("\t") for line in lines.values()]
        form, pairs, notes = "TSV", [each[:2] for each in fields], _further_fields(fields, name)
    elif name.endswith(".trn") or most(sum(bool(_TRN.fullmatch(line)) for line in lines.values())):
        form, pairs = "trn", [_trn_pair(line, f"{name}, line {number}") for number, line in lines.items()]
    elif most(sum(bool(_LOOKS_LIKE_ID.match(line.lstrip())) for line in lines.values())):
        form, pairs = "Kaldi", [line.split(maxsplit=1) for line in lines.values()]
    else:
        frame = frame_of([BARE], [categorical(every)], range(1, len(every) + 1))
        return Table(name, frame, "line", notes=(Note("read.plain_lines", {"file": name}, warning=True),))
    columns = [categorical([pair[0] for pair in pairs]), categorical(["".join(pair[1:]) for pair in pairs])]
    notes.append(Note("read.utterances", {"form": form}))
    return Table(name, frame_of(["id", BARE], columns, list(lines)), "line", notes=tuple(notes))


def _further_fields(fields: list[list[str]], name: str) -> list[Note]:
    """Published references often carry more after the text. A second field without spaces may be a speaker, though."""
    if not any("".join(each[2:]).strip() for each in fields):
        return []
    if not any(" " in "".join(each[1:2]).strip() for each in fields):
        raise InputError(
            f"{name} has more than two fields and no header, so it is unclear which is the text. "
            "Add a first line that names them, such as id, speaker and text."
        )
    return [Note("read.further_fields", {"file": name}, warning=True)]


def _trn_pair(line: str, place: str) -> list[str]:
    found = _TRN.fullmatch(line)
    if not found:
        raise InputError(f"{place}: the line does not end in an id in brackets. Write it as 'the text (id)'.")
    return [found[2], found[1]]
