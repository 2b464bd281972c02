"""Each table's model and prompt: from the layout, else its own columns, else the flags, else its path."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import Proposal, listing, quoted, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.files.find import Source, distinguishing_names, layout_of_repeats, stem_of
from reportgen.load.files.system_index import answer_the_same_items
from reportgen.load.roles.vocabulary import name_key, role_name
from reportgen.load.rows.shapes import Piece
from reportgen.load.tools import openai_batch
from reportgen.model.categorical import constant, frequencies, from_codes, is_blank
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key, tidy
from reportgen.options.settings import InputOptions

# Words that say what a file holds, or which split it is of, and not which model made it.
_NAMES_NO_MODEL = re.compile(
    r"(?:results?|predict(?:ions?|ed)?|preds?|outputs?|out|data(?:set)?|eval(?:uation)?|test|val(?:id(?:ation)?)?|dev|train"
    r"|holdout|split|set|hyps?|text|answers|responses|generat(?:ed|ions)|samples|labels|transcripts?|submission|final"
    r"|metrics|scores|sheet|none|결과|예측|출력|평가|검증|테스트|\d){1,6}\d*"
)
_LONGEST_SETTING, _MANY_SYSTEMS = 24, 10


def named(pieces: Sequence[tuple[Source, Piece]], settings: InputOptions) -> tuple[list[pd.DataFrame], list[Note]]:
    """Each piece's rows, with their names and the piece's number."""

    def lacks(source: Source, piece: Piece, role: str) -> bool:
        return role not in source.names and (role not in piece.rows or bool(is_blank(piece.rows[role]).all()))

    nameless = {role: [i for i, each in enumerate(pieces) if lacks(*each, role)] for role in ("model", "prompt")}
    from_path = dict(zip(nameless["model"], _names_from_paths([pieces[i] for i in nameless["model"]]), strict=True))
    for role, name in (("model", settings.model_name), ("prompt", settings.prompt_name)):
        if name and not nameless[role]:
            _refuse_unused_name(role, name, pieces)
    frames, notes, reworded = [], [], _prompts_by_settings(pieces)
    named_by_path = [] if settings.model_name else [pieces[i][0] for i in from_path]
    if layout := layout_of_repeats(named_by_path, settings):
        notes.append(Note("read.layout_repeats", {"flag": f"--layout {quoted(layout)}"}, warning=True))
    elif named_by_path and any(prompt for _, prompt in from_path.values()):
        notes.append(Note("read.layout"))
    for number, (source, piece) in enumerate(pieces):
        names, (model, prompt) = dict(source.names), from_path.get(number, ("", ""))
        if number in from_path:
            names["model"] = settings.model_name or _model_of_failures(source, piece, pieces) or model
            is_vague = _is_vague(names["model"]) and not name_key(names["model"]).isdecimal()
            if settings.history and not settings.model_name and is_vague:
                raise refusal("naming.no_model", table=piece.table.title)
        if number in nameless["prompt"]:
            names["prompt"] = settings.prompt_name or ("" if settings.model_name else prompt)
        if number in reworded:
            names["prompt"] = reworded[number]
            notes.append(Note("read.named_by_wording", {"file": piece.table.title, "name": reworded[number]}))
        size = len(piece.rows)
        columns = {role: constant(name, size) for role, name in names.items()}
        for role in (role for role in ("model", "prompt") if role in source.names):
            columns |= _told_apart(piece.rows, role, columns.get("prompt", piece.rows.get("prompt")))
        frames.append(piece.rows.assign(source=np.full(size, number, np.min_scalar_type(-len(pieces))), **columns))
    return frames, notes


def _is_vague(name: str) -> bool:
    return bool(_NAMES_NO_MODEL.fullmatch(name_key(name)))


def _names_from_paths(pieces: Sequence[tuple[Source, Piece]]) -> list[tuple[str, str]]:
    """Each piece's model and prompt. A name that turned on the other files would change from month to month.

    So a file in a folder goes by its own path there. Only where that fails is it the part that tells the files apart.
    """
    places = [(source.path, piece.table.part) for source, piece in pieces]  # a document's tables can be of one system
    names = {place: _own_name(*each) for place, each in zip(places, pieces, strict=True)}
    different = {(model.casefold(), prompt.casefold()) for model, prompt in names.values() if model}
    if len(different) < len(names):
        names = {place: (name, "") for place, name in zip(names, distinguishing_names(list(names)), strict=True)}
    return [names[place] for place in places]


def _own_name(source: Source, piece: Piece) -> tuple[str, str]:
    """From model.csv, model/results.csv or model/prompt.csv. Empty for any other path."""
    parts = [tidy(readable(part)) for part in (*source.trail[:-1], stem_of(source.path)) if not _is_vague(part)]
    if not source.in_folder or not 0 < len(parts) < 3 or (len(parts) == 2 and "prompt" in piece.rows):
        return "", ""
    return parts[0], "".join(parts[1:])


def _told_apart(rows: pd.DataFrame, role: str, prompts: Any) -> dict[str, pd.Categorical]:
    """A layout names a file, which may hold several systems. Their own names then follow the prompt's."""
    if role not in rows or rows[role].nunique() < 2 or not answer_the_same_items(rows, rows[role]):
        return {}
    pairs, distinct = pd.MultiIndex.from_arrays([prompts, rows[role]]).factorize()
    return {"prompt": from_codes(pairs, [f"{prompt} [{own}]" if prompt else own for prompt, own in distinct])}


def _refuse_unused_name(role: str, name: str, pieces: Sequence[tuple[Source, Piece]]) -> None:
    """Ignoring the flag would record a new model under the name of an old one."""
    own = ([source.names[role]] if role in source.names else frequencies(piece.rows[role]) for source, piece in pieces)
    names = dict.fromkeys(each for names in own for each in names)
    if {label_key(each) for each in names} != {label_key(name)}:
        raise refusal(
            "naming.already_named", flag=f"--{role}-name", name=name, role=role_name(role), names=listing(names)
        )


def _prompts_by_settings(pieces: Sequence[tuple[Source, Piece]]) -> dict[int, str]:
    """New names for logs of one model and prompt that were run in different ways: `qa [temperature=0]`."""
    alike: dict[tuple[str, ...], dict[int, Mapping[str, str]]] = {}
    for number, (source, piece) in enumerate(pieces):
        if piece.table.run_settings and not source.names:
            names = (piece.rows[role].iat[0] if role in piece.rows else "" for role in ("prompt", "model", "test_set"))
            alike.setdefault(tuple(names), {})[number] = piece.table.run_settings
    renamed = {}
    for (prompt, *_), logs in alike.items():
        keys = sorted({key for own in logs.values() for key in own})
        differing = [key for key in keys if len({own.get(key) for own in logs.values()}) > 1]
        for number, own in logs.items():
            if told := ", ".join(_setting(key, own[key]) for key in differing if key in own):
                renamed[number] = f"{prompt} [{told}]".strip()
    return renamed


def _setting(key: str, value: str) -> str:
    """A long value goes by its hash, which is the same in every run."""
    short = hashlib.sha256(value.encode()).hexdigest()[:4]
    return short if key == "wording" else f"{key}={value if len(value) <= _LONGEST_SETTING else short}"


def _model_of_failures(source: Source, piece: Piece, pieces: Sequence[tuple[Source, Piece]]) -> str:
    """A batch's failed requests are in a file of their own, which names no model.

    They belong to the batch that lacks them. Of several such, it is the one in their folder.
    """
    if piece.table.tool != openai_batch.TOOL or not is_blank(piece.rows["answer"]).all():
        return ""
    batches = [(at, each) for at, each in pieces if each.table.tool == piece.table.tool and "model" in each.rows]
    failed = set(frequencies(piece.rows["id"])) if "id" in piece.rows else set()
    lacking = [
        (at, each) for at, each in batches if not failed & set(frequencies(each.rows.get("id", each.rows["model"])))
    ]
    beside = [(at, each) for at, each in batches if at.path.parent == source.path.parent]
    both = [(at, each) for at, each in lacking if at.path.parent == source.path.parent]
    for owners in (both, beside, lacking, batches):
        models = {model for _, each in owners for model in frequencies(each.rows["model"])}
        if len(models) == 1:
            return models.pop()
    if batches:
        raise refusal("naming.failures_of_whom", table=piece.table.title)
    return ""


def refuse_systems_of_one_item(
    rows: pd.DataFrame, pieces: Sequence[tuple[Source, Piece]], history: Path | None
) -> None:
    """Many systems with one answer each are one system's items, under a name that was taken for the system's."""
    if "counted" in rows or all(len(rows[role].cat.categories) < _MANY_SYSTEMS for role in ("model", "prompt")):
        return
    sizes = rows.groupby(["model", "prompt"], observed=True).size()
    if len(sizes) < _MANY_SYSTEMS or sizes.median() > 1:
        return
    source, piece = pieces[0]
    if "model" not in piece.rows and not source.names:
        name = readable(source.path.absolute().parent.name if source.in_folder else source.path.stem)
        proposals = [Proposal({"model_name": name}, (Phrase("proposal.one_system"),), is_sure=True)]
    else:
        roles = [role for role in ("prompt", "model") if role in piece.taken]
        proposals = [
            Proposal({role: "none"}, (Phrase("proposal.no_role", column=piece.taken[role][0], role=role_name(role)),))
            for role in roles
        ]
    error = refusal("naming.one_item_each", table=piece.table.title, count=len(sizes))
    raise error.unclear(piece.table.title, proposals, may_be_settled=not history)
