"""Whether a column called `prompt` names the systems' prompts, or holds the items' own text."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.load.files.system_index import answer_the_same_items
from reportgen.load.roles.columns import ColumnPlan, combined
from reportgen.load.roles.vocabulary import as_role, without_role
from reportgen.load.table import Table
from reportgen.model.categorical import categories
from reportgen.model.notes import Note

_SENTENCE_WORDS = 5


def without_item_prompts(table: Table, columns: ColumnPlan, named: str) -> tuple[Table, ColumnPlan]:
    """In many logs 'prompt' holds each item's input, which shows in its values not coming again."""
    roles = dict(columns.roles)
    for role in ("prompt", "wording"):
        if role not in roles or role in table.roles or (role == "prompt" and named):
            continue
        if _is_item_text(table, columns, role):
            table = table.noted(Note("read.prompt_is_text", {"column": roles.pop(role)}))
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
    may_be_questions = len(texts) > 1 and (sentences > len(texts) / 2 or outnumber_their_items)
    if may_be_questions and not _share_their_items(table, columns):
        raise table.doubt("columns.prompt_or_text", without_role(name, "prompt"), as_role(name, "prompt"), column=name)


def _share_their_items(table: Table, columns: ColumnPlan) -> bool:
    """Whether the prompts have ids in common, or else the same mix of truths in the same order."""
    roles = [role for role in ("prompt", "id", "truth") if role in columns.roles]
    rows = pd.DataFrame({role: table.frame[columns.roles[role]].array for role in roles})
    if "id" in rows:  # ids that count the answers to each question are few beside the questions
        can_tell = rows["id"].nunique() >= rows["prompt"].nunique()
    else:
        can_tell = "truth" in rows and rows["truth"].nunique() > 1
    return bool(can_tell) and answer_the_same_items(rows, rows["prompt"])
