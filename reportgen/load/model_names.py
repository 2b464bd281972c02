"""Each table's model and prompt: from the layout, else its own columns, else the flags, else its path."""

import hashlib
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from reportgen.errors import listing, quoted, refusal
from reportgen.load.find import Source, distinguishing_names, layout_of_repeats, proposed_layout
from reportgen.load.shapes import Piece
from reportgen.load.vocabulary import name_key, role_name
from reportgen.model.categorical import constant, frequencies, is_blank
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions

# Words that say what a file holds, or which split it is of, and not which model made it.
_NAMES_NO_MODEL = re.compile(
    r"(?:results?|predict(?:ions?|ed)?|preds?|outputs?|out|data(?:set)?|eval(?:uation)?|test|val(?:id(?:ation)?)?|dev|train"
    r"|holdout|split|set|hyps?|text|answers|responses|generat(?:ed|ions)|samples|labels|transcripts?|submission|final"
    r"|metrics|scores|sheet|none|결과|예측|출력|평가|검증|테스트|\d){1,6}\d*"
)


def named(pieces: Sequence[tuple[Source, Piece]], settings: InputOptions) -> tuple[list[pd.DataFrame], list[Note]]:
    """Each piece's rows, with their names and the piece's number."""

    def lacks(source: Source, piece: Piece, role: str) -> bool:
        return role not in source.names and (role not in piece.rows or bool(is_blank(piece.rows[role]).all()))

    nameless = {role: [i for i, each in enumerate(pieces) if lacks(*each, role)] for role in ("model", "prompt")}
    paths = [(pieces[i][0].path, pieces[i][1].table.part) for i in nameless["model"]]
    from_path = dict(zip(nameless["model"], distinguishing_names(paths) if paths else [], strict=True))
    for role, name in (("model", settings.model_name), ("prompt", settings.prompt_name)):
        if name and not nameless[role]:
            _refuse_unused_name(role, name, pieces)
    frames, notes, reworded = [], [], _prompts_by_wording(pieces)
    named_by_path = [] if settings.model_name else [pieces[i][0] for i in from_path]
    if layout := layout_of_repeats(named_by_path, settings):
        notes.append(Note("read.layout_repeats", {"flag": f"--layout {quoted(layout)}"}, warning=True))
    elif layout := proposed_layout(named_by_path, settings):
        notes.append(Note("read.layout", {"flag": f"--layout {quoted(layout)}"}))
    for number, (source, piece) in enumerate(pieces):
        names = dict(source.names)
        if number in from_path:
            names["model"] = settings.model_name or _model_of_failures(piece, pieces) or from_path[number]
            vague = _NAMES_NO_MODEL.fullmatch(name_key(names["model"])) and not name_key(names["model"]).isdecimal()
            if settings.history and not settings.model_name and vague:
                raise refusal("naming.no_model", table=piece.table.title)
        if number in nameless["prompt"]:
            names["prompt"] = settings.prompt_name
        if number in reworded:
            names["prompt"] = reworded[number]
            notes.append(Note("read.named_by_wording", {"file": piece.table.title, "name": reworded[number]}))
        size = len(piece.rows)
        columns = {role: constant(name, size) for role, name in names.items()}
        frames.append(piece.rows.assign(source=np.full(size, number, np.min_scalar_type(-len(pieces))), **columns))
    return frames, notes


def _refuse_unused_name(role: str, name: str, pieces: Sequence[tuple[Source, Piece]]) -> None:
    """Ignoring the flag would record a new model under the name of an old one."""
    own = ([source.names[role]] if role in source.names else frequencies(piece.rows[role]) for source, piece in pieces)
    names = dict.fromkeys(each for names in own for each in names)
    if {label_key(each) for each in names} != {label_key(name)}:
        raise refusal(
            "naming.already_named", flag=f"--{role}-name", name=name, role=role_name(role), names=listing(names)
        )


def _prompts_by_wording(pieces: Sequence[tuple[Source, Piece]]) -> dict[int, str]:
    """New names for logs of one model and prompt that differ in wording. A wording's hash is the same in every run."""
    alike: dict[tuple[str, str], dict[int, str]] = {}
    for number, (source, piece) in enumerate(pieces):
        if piece.table.tool and not source.names and {"model", "prompt", "wording"} <= set(piece.rows):
            names = piece.rows[["model", "prompt", "wording"]].drop_duplicates()
            if len(names) == 1:
                model, prompt, wording = names.iloc[0]
                alike.setdefault((model, prompt), {})[number] = wording
    return {
        number: f"{prompt} [{hashlib.sha256(wording.encode()).hexdigest()[:4]}]"
        for (_, prompt), wordings in alike.items()
        if len(set(wordings.values())) > 1
        for number, wording in wordings.items()
    }


def _model_of_failures(piece: Piece, pieces: Sequence[tuple[Source, Piece]]) -> str:
    """A batch's failed requests are in a file of their own, which names no model."""
    if not piece.table.tool or "answer" not in piece.rows or not is_blank(piece.rows["answer"]).all():
        return ""
    named = (each.rows["model"] for _, each in pieces if each.table.tool == piece.table.tool and "model" in each.rows)
    models = {model for column in named for model in frequencies(column)}
    return models.pop() if len(models) == 1 else ""
