"""Whether a column called `prompt` names the systems' prompts, or holds the items' own text."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import Phrase, Proposal, refusal
from reportgen.load.columns import ColumnPlan, combined
from reportgen.load.table import Table
from reportgen.load.vocabulary import role_name
from reportgen.model.categorical import categories, codes
from reportgen.model.notes import Note
from reportgen.options.settings import InputOptions

_SENTENCE_WORDS = 5


def without_item_prompts(table: Table, columns: ColumnPlan, settings: InputOptions) -> tuple[Table, ColumnPlan]:
    """In many logs 'prompt' holds each item's input, which shows in its values not coming again."""
    roles = dict(columns.roles)
    for role in ("prompt", "wording"):
        if role not in roles or role in table.roles or (role == "prompt" and settings.prompt):
            continue
        if _is_item_text(table, columns, role):
            table = replace(table, notes=(*table.notes, Note("read.prompt_is_text", {"column": roles.pop(role)})))
        elif role == "prompt":
            _refuse_sentences(table, columns)
    return table, replace(columns, roles=roles)


def _is_item_text(table: Table, columns: ColumnPlan, role: str) -> bool:
    if len(table.frame) == 1:
        return False
    if role == "prompt" and "id" in columns.roles:
        ids, prompts = (table.frame[columns.roles[each]].nunique() for each in ("id", "prompt"))
        if pd.Index(combined(table, columns, ("model", "id", "repeat"))).has_duplicates:
            # The prompts tell an id's rows apart, unless each id has one of its own.
            return bool(ids > 2 and ids == prompts == len(np.unique(combined(table, columns, ("id", "prompt")))))
    sizes = pd.Series(combined(table, columns, ("model", role, "repeat"))).value_counts()
    return bool((sizes == 1).mean() > 0.5)


def _refuse_sentences(table: Table, columns: ColumnPlan) -> None:
    """A question that is asked several times comes again as a prompt does. Only shared items tell the two apart."""
    name = columns.roles["prompt"]
    texts = categories(table.frame[name])
    sentences = sum(len(text.split()) >= _SENTENCE_WORDS or text.strip().endswith("?") for text in texts)
    outnumber_their_items = "id" not in columns.roles and len(texts) ** 2 > 2 * len(table.frame)
    if (
        len(texts) < 2
        or not (sentences > len(texts) / 2 or outnumber_their_items)
        or _share_their_items(table, columns)
    ):
        return
    proposals = [
        Proposal({"prompt": "none"}, (Phrase("proposal.no_role", column=name, role=role_name("prompt")),)),
        Proposal({"prompt": name}, (Phrase("proposal.role", column=name, role=role_name("prompt")),)),
    ]
    raise refusal("columns.prompt_or_text", table=table.title, column=name).unclear(table.title, proposals)


def _share_their_items(table: Table, columns: ColumnPlan) -> bool:
    """Whether the prompts have ids in common, or else the same mix of truths in the same order."""
    prompts = codes(table.frame[columns.roles["prompt"]])
    if "id" in columns.roles:
        ids = pd.Series(codes(table.frame[columns.roles["id"]]))
        is_shared = pd.Series(prompts).groupby(ids).nunique().max() > 1
        # Ids that count the answers to each question are few beside the questions.
        return bool(is_shared and ids.nunique() >= len(np.unique(prompts)))
    if "truth" not in columns.roles:
        return False
    first, *others = (
        own.to_numpy() for _, own in pd.Series(codes(table.frame[columns.roles["truth"]])).groupby(prompts)
    )
    return bool(np.ptp(first)) and all(np.array_equal(first, each) for each in others)
