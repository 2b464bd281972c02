"""Each table's model and prompt: from the layout, else its own columns, else the flags, else its path."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import Proposal, listing, quoted, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.files.find import distinguishing_names, layout_of_repeats, stem_of
from reportgen.load.files.system_index import answer_the_same_items
from reportgen.load.roles.vocabulary import OF_A_SUMMARY, name_key, role_name, without_role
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
Name = tuple[str, str]  # a model and a prompt
_LONGEST_SETTING, _MANY_SYSTEMS, _MOST_RUNS = 24, 10, 4


def named(
    pieces: Sequence[Piece], settings: InputOptions, recorded: Collection[Name]
) -> tuple[list[pd.DataFrame], list[Note]]:
    """Each piece's rows, with their names and the piece's number."""
    for role, name in (("model", settings.model_name), ("prompt", settings.prompt_name)):
        if name and all(_own_names(piece, role) for piece in pieces):
            _refuse_unused_name(role, name, pieces)
    nameless = {number: piece for number, piece in enumerate(pieces) if not _own_names(piece, "model")}
    from_path = dict(zip(nameless, _names_from_paths(nameless.values(), recorded), strict=True))
    frames, notes, reworded = [], [], _prompts_by_settings(pieces)
    named_by_path = [] if settings.model_name else [piece.table.source for piece in nameless.values()]
    if layout := layout_of_repeats(named_by_path, settings):
        notes.append(Note("read.layout_repeats", {"flag": f"--layout {quoted(layout)}"}, warning=True))
    elif named_by_path and any(prompt for _, prompt in from_path.values()):
        notes.append(Note("read.layout"))
    for number, piece in enumerate(pieces):
        names, (model, prompt) = dict(piece.table.source.names), from_path.get(number, ("", ""))
        if number in from_path:
            names["model"] = settings.model_name or _model_of_failures(piece, pieces) or model
            if settings.history and not settings.model_name and _is_vague(names["model"]):
                raise piece.table.refusal("naming.no_model")
        if not _own_names(piece, "prompt"):
            names["prompt"] = settings.prompt_name or ("" if settings.model_name else prompt)
        if number in reworded:
            names["prompt"] = reworded[number]
            notes.append(Note("read.named_by_wording", {"file": piece.table.title, "name": reworded[number]}))
        size = len(piece.rows)
        columns = {role: constant(name, size) for role, name in names.items()}
        for role in (role for role in ("model", "prompt") if role in piece.table.source.names):
            columns |= _told_apart(piece.rows, role, columns.get("prompt", piece.rows.get("prompt")))
        frames.append(piece.rows.assign(source=np.full(size, number, np.min_scalar_type(-len(pieces))), **columns))
    return frames, notes


def _own_names(piece: Piece, role: str) -> list[str]:
    """Its models or its prompts, by the layout or else by its rows."""
    if role in piece.table.source.names:
        return [piece.table.source.names[role]]
    return [name for name in frequencies(piece.rows[role]) if name.strip()] if role in piece.rows else []


def _is_vague(name: str) -> bool:
    return bool(_NAMES_NO_MODEL.fullmatch(name_key(name))) and not name_key(name).isdecimal()


def _names_from_paths(pieces: Collection[Piece], recorded: Collection[Name]) -> list[Name]:
    """A name that turned on the other files would change from month to month, so a file goes by its own path.

    Only where that gives none is it the shortest part of the path that tells the files apart.
    """
    places = [(each.table.source.path, each.table.part) for each in pieces]  # a document's tables can be of one system
    distinct = list(dict.fromkeys(places))
    shortest = {place: (name, "") for place, name in zip(distinct, distinguishing_names(distinct), strict=True)}
    folders = {each.table.source.trail[0] for each in pieces if each.table.source.trail[1:]}
    with_prompts = {model for model, prompt in recorded if prompt}
    own = (_name_in_path(piece, len(folders) > 1, with_prompts) for piece in pieces)
    names = {place: name or shortest[place] for place, name in zip(places, own, strict=True)}
    are_different = len({"/".join(name).casefold() for name in names.values()}) == len(names)
    return [(names if are_different else shortest)[place] for place in places]


def _name_in_path(piece: Piece, has_other_folders: bool, with_prompts: Collection[str]) -> Name | None:
    """From model.csv, model/results.csv or model/prompt.csv. A lone folder is a model only if the history says so."""
    source = piece.table.source
    folder, stem = (tidy(readable(each)) for each in (source.path.absolute().parent.name, stem_of(source.path)))
    may_be_a_prompt = not _is_vague(stem) and "prompt" not in piece.rows and not piece.table.tool
    is_one_of_several = len(source.trail) == 2 and has_other_folders and not _is_vague(folder)
    if may_be_a_prompt and (folder in with_prompts or is_one_of_several):
        return folder, stem
    parts = [part for part in (folder, stem)[-len(source.trail) :] if not _is_vague(part)]
    return (parts[0], "") if 0 < len(source.trail) < 3 and len(parts) == 1 else None


def _told_apart(rows: pd.DataFrame, role: str, prompts: Any) -> dict[str, pd.Categorical]:
    """A layout names a file, which may hold several systems. Their own names then follow the prompt's."""
    if role not in rows or not answer_the_same_items(rows, rows[role]):
        return {}
    pairs, distinct = pd.MultiIndex.from_arrays([prompts, rows[role]]).factorize()
    return {"prompt": from_codes(pairs, [f"{prompt} [{own}]" if prompt else own for prompt, own in distinct])}


def _refuse_unused_name(role: str, name: str, pieces: Sequence[Piece]) -> None:
    """Ignoring the flag would record a new model under the name of an old one."""
    names = dict.fromkeys(each for piece in pieces for each in _own_names(piece, role))
    if {label_key(each) for each in names} != {label_key(name)}:
        flag = f"--{role}-name"
        raise refusal("naming.already_named", flag=flag, name=name, role=role_name(role), names=listing(names))


def _prompts_by_settings(pieces: Sequence[Piece]) -> dict[int, str]:
    """New names for logs of one model and prompt that were run in different ways: `qa [temperature=0]`."""
    alike: dict[tuple[str, ...], dict[int, Mapping[str, str]]] = {}
    for number, piece in enumerate(pieces):
        if piece.table.run_settings and not piece.table.source.names:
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


def _model_of_failures(piece: Piece, pieces: Sequence[Piece]) -> str:
    """A batch's failed requests are in a file that names no model. Their batch is in their folder, or lacks them."""
    batches = [each for each in pieces if each.table.tool == openai_batch.TOOL and _own_names(each, "model")]
    if piece.table.tool != openai_batch.TOOL or not is_blank(piece.rows["answer"]).all() or not batches:
        return ""
    batches = [each for each in batches if each.table.source.path.parent == piece.table.source.path.parent] or batches
    batches = [each for each in batches if not each.table.frame["id"].isin(piece.table.frame["id"]).any()] or batches
    model, *others = {name for each in batches for name in _own_names(each, "model")}
    if others:
        raise piece.table.refusal("naming.failures_of_whom")
    return model


def with_systems_of_many_items(
    rows: pd.DataFrame, piece: Piece, settings: InputOptions
) -> tuple[pd.DataFrame, list[Note]]:
    """Many systems with one answer each are one system's items, under a name that was taken for the system's."""
    source, is_a_runs_figure = piece.table.source, OF_A_SUMMARY.intersection(map(name_key, settings.measure))
    fewest = 2 if is_a_runs_figure else _MANY_SYSTEMS
    if "counted" in rows or all(len(rows[role].cat.categories) < fewest for role in ("model", "prompt")):
        return rows, []
    sizes = rows.groupby(["model", "prompt"], observed=True).size()
    share_no_items = "id" not in rows or rows["id"].is_unique
    if is_a_runs_figure and sizes.max() <= _MOST_RUNS and share_no_items and "model" in piece.rows:
        raise piece.table.refusal("measures.of_whole_runs")
    if len(sizes) < _MANY_SYSTEMS or sizes.median() > 1:
        return rows, []
    proposals = [without_role(piece.taken[role][0], role) for role in ("prompt", "model") if role in piece.taken]
    if "model" not in piece.rows and not source.names:
        name = readable(source.path.absolute().parent.name if source.trail else source.path.stem)
        if not settings.history:
            one = rows.assign(model=constant(name, len(rows)), prompt=constant(settings.prompt_name, len(rows)))
            return one, [Note("read.taken_as", {"flag": f"--model-name {quoted(name)}"})]
        proposals = [Proposal({"model_name": name}, (Phrase("proposal.one_system"),))]
    raise piece.table.doubt("naming.one_item_each", *proposals, count=len(sizes))
