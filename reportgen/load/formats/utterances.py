"""Transcripts without a header: id-and-text TSV, sclite's trn, Kaldi's text, or one utterance per line."""

import re

from reportgen.errors import refusal
from reportgen.load.table import BARE, Table, frame_of, frame_of_rows
from reportgen.model.categorical import categorical
from reportgen.model.notes import Note
from reportgen.model.runs import TRN

_TRN = re.compile(r"(.*)\(([^()\s]+)\)\s*")
_LOOKS_LIKE_ID = re.compile(r"\S*[\d_]")


def read_utterances(text: str, name: str) -> Table:
    every = re.split(r"\r\n|\r|\n", text.rstrip("\r\n"))
    lines = {number: line for number, line in enumerate(every, 1) if line.strip()}

    def most(count: int) -> bool:
        return count > len(lines) / 2

    notes = []
    if name.endswith((".trn", ".trn.gz")) or most(sum(map(_is_trn, lines.values()))):
        return _read_trn(lines, name)
    if most(sum("\t" in line for line in lines.values())):
        fields = [line.split("\t") for line in lines.values()]
        form, pairs, notes = "TSV", [each[:2] for each in fields], _further_fields(fields, name)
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
        raise refusal("formats.unnamed_fields", file=name)
    return [Note("read.further_fields", {"file": name}, warning=True)]


def _is_trn(line: str) -> bool:
    """A tab can stand before the id, as ESPnet writes it. Any other tab makes the line TSV."""
    found = _TRN.fullmatch(line)
    return found is not None and "\t" not in found[1].rstrip()


def _read_trn(lines: dict[int, str], name: str) -> Table:
    lines = {number: line for number, line in lines.items() if not line.startswith(";;")}
    rows = []
    for number, line in lines.items():
        if not (found := _TRN.fullmatch(line)):
            raise refusal("formats.trn_without_id", file=name, line=str(number))
        # As in sclite, the speaker ends at the first hyphen, or else the first underscore.
        speaker, *_ = found[2].partition("-" if "-" in found[2] else "_")
        rows.append({"id": found[2], BARE: found[1].strip(), "speaker": speaker})
    frame = frame_of_rows(rows, list(lines))
    if not 1 < len({row["speaker"] for row in rows}) < len(rows):
        frame = frame.drop(columns="speaker", errors="ignore")
    return Table(name, frame, "line", notes=(Note("read.utterances", {"form": "trn"}),), tool=TRN)
