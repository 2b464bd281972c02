"""A row for each subject or system, with how many items were right out of how many."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from reportgen.errors import Proposal, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import name_parts
from reportgen.load.roles.vocabulary import Vocabulary, name_key
from reportgen.load.rows.typed_values import count_of, read_counts
from reportgen.load.table import Table
from reportgen.model.categorical import constant, frequencies, one_spelling
from reportgen.model.runs import SLICE
from reportgen.options.settings import InputOptions

_A_PART_OF_THE_TEST = re.compile(
    r"(subject|subset|task|topic|domain|type)s?|categor(y|ies)|class(es)?|label|difficulty|level|group|language|section"
    r"|by|per|과목|분야|유형|범주"
)


def right_and_total(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> dict[str, str]:
    """The two columns by their roles. Empty where `correct` is a mark, and `total` happens to be something else."""
    if table.tool or settings.truth or settings.prediction or settings.task != "labels":
        return {}
    roles = {}
    for role in ("right", "total"):
        found = [name for name in table.frame if name_key(name.rpartition(".")[2]) in vocabulary.names_of(role)]
        found = [name for name in found if "total" in name_key(name)] or found
        if len(found) != 1:
            return {}
        roles[role] = found[0]
    has_pair = all(
        any(name_key(name) in vocabulary.tiers[role][0] for name in table.frame)
        for role in ("truth", "prediction")
        if role in vocabulary.tiers
    )
    counts = [count_of(text) or 0 for text in frequencies(table.frame[roles["right"]])]
    return roles if max(counts, default=0) > 1 and not has_pair else {}


def marked_rows(table: Table, roles: Mapping[str, str], common: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Two weighted rows for each of the table's: its right items, and its wrong ones."""
    right, total = (read_counts(table.frame[roles[role]], roles[role], table.place) for role in ("right", "total"))
    if (right > total).any():
        place = table.place(int((right > total).argmax()))
        raise refusal("counts.over_total", place=place, right=roles["right"], total=roles["total"])
    size = len(table.frame)
    common = {name: column for name, column in common.items() if name not in ("id", "truth", "answer")}
    common |= _subjects(table, roles, common) | {"counted": np.ones(size, bool)}
    yield common | {"mark": constant("1", size), "weight": right}
    yield common | {"mark": constant("0", size), "weight": total - right}


def _subjects(table: Table, roles: Mapping[str, str], common: Mapping[str, Any]) -> dict[str, Any]:
    """The column that divides one system's rows, as a slice. Where it could also name systems, the user must say."""
    frame = table.frame
    named = [roles[role] for role in ("model", "prompt", "date") if role in roles]
    is_divided = frame.duplicated(named).any() if named else len(frame) > 1
    if not is_divided or any(name.startswith(SLICE) for name in common):
        return {}
    figures = {roles["right"], roles["total"], *named}
    dividing = [name for name in frame if name not in figures and not frame.duplicated([*named, name]).any()]
    texts = [name for name in dividing if any(letter.isalpha() for letter in "".join(frequencies(frame[name])))]
    for name in texts or dividing[:1]:
        if any(map(_A_PART_OF_THE_TEST.fullmatch, name_parts(name) | name_parts(table.path))):
            return {SLICE + name: one_spelling(frame[name])}
        proposals = [
            Proposal({"slice": (name,)}, (Phrase("proposal.parts", column=name),)),
            Proposal({"prompt" if "model" in roles else "model": name}, (Phrase("proposal.models", column=name),)),
        ]
        raise table.doubt("counts.parts_or_systems", *proposals, column=name)
    return {}
