"""Tables of corrections to the truth, such as review.xlsx."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from reportgen.errors import clip, listing, refusal
from reportgen.language.korean import REVIEW_TITLES
from reportgen.language.messages import Phrase
from reportgen.load.formats.files import read_file
from reportgen.load.roles.columns import column_named
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.rows.reference import clean_ids
from reportgen.load.table import Table
from reportgen.model.categorical import categorical, is_blank
from reportgen.model.notes import Note, SourceFile
from reportgen.model.runs import Correction
from reportgen.model.spelling import label_key, name_spelling
from reportgen.options.settings import InputOptions

_ID, _CORRECTED, _GUARDED = "id", "corrected_truth", "apostrophe_before"
_LISTED = re.compile(r"[^;,\s](?:[^;,]*[^;,\s])?")


def read_corrections(
    paths: Sequence[Path], settings: InputOptions
) -> tuple[tuple[Correction, ...], list[SourceFile], list[Note]]:
    found: dict[tuple[str, str], Correction] = {}
    files, notes = [], []
    for path in paths:
        corrections, file = corrections_in(path, settings)
        files.append(file)
        if not corrections:
            notes.append(Note("read.no_corrections", {"file": file.name}, warning=True))
        for each in corrections:
            earlier = found.setdefault((name_spelling(each.test_set), each.id), each)
            if label_key(earlier.truth) != label_key(each.truth):
                both = [Phrase("corrections.one", truth=clip(own.truth), place=own.place) for own in (earlier, each)]
                raise refusal("corrections.disagree", id=clip(each.id), first=both[0], second=both[1])
    return tuple(found.values()), files, notes


def corrections_in(path: Path, settings: InputOptions) -> tuple[list[Correction], SourceFile]:
    """From every sheet that has the two columns."""
    plain = InputOptions(id=_ID, truth=_CORRECTED, encoding=settings.encoding, limits=settings.limits)
    tables, file = read_file(path, plain, Vocabulary(plain))
    tables = [_in_english(table) for table in tables]
    usable = [table for table in tables if column_named(table, _ID) and column_named(table, _CORRECTED)]
    if not usable:
        header = listing(tables[0].frame.columns, 20)
        raise refusal("corrections.no_columns", table=tables[0].title, columns=header)
    corrections = []
    for table in map(_without_apostrophes, usable):
        ids, truths = clean_ids(table.frame[column_named(table, _ID)]), table.frame[column_named(table, _CORRECTED)]
        sets = column_named(table, "test_set")
        for at in np.flatnonzero(~is_blank(truths)).tolist():
            test_set = table.frame[sets].iat[at] if sets else ""
            corrections.append(Correction(ids[at], truths.iat[at], table.name, table.place(at), test_set))
    return corrections, file


def _in_english(table: Table) -> Table:
    """The review.xlsx of a Korean report has Korean titles."""
    titles = {REVIEW_TITLES[name]: name for name in (_CORRECTED, "test_set") if not column_named(table, name)}
    return replace(table, frame=table.frame.rename(columns=titles))


def _without_apostrophes(table: Table) -> Table:
    """items.html puts one before a cell that a spreadsheet would run, and names the cell's column in its row."""
    if _GUARDED not in table.frame:
        return table
    frame = table.frame.copy()
    for name in frame.columns.intersection([_ID, _CORRECTED, "test_set"]):
        cells = zip(frame[name], frame[_GUARDED], strict=True)
        frame[name] = categorical([cell.removeprefix("'") if name in named.split() else cell for cell, named in cells])
    return replace(table, frame=frame)


def with_labels(
    corrections: Sequence[Correction], shown_as: Mapping[str, str], truths: Iterable[str]
) -> tuple[Correction, ...]:
    """With each class's label in place of its display name, also in a list. A label always means itself."""
    labels = {label_key(name): label for label, name in shown_as.items()}
    labels |= {label_key(each): each for each in (*shown_as, *truths)}

    def label_of(truth: str) -> str:
        if label_key(truth) in labels:
            return labels[label_key(truth)]
        return _LISTED.sub(lambda part: labels.get(label_key(part[0]), part[0]), truth)

    return tuple(replace(each, truth=label_of(each.truth)) for each in corrections)
