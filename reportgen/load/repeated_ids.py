"""What could tell apart the rows that share an id."""

import re
from collections.abc import Iterator
from pathlib import Path

from reportgen.errors import Proposal
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import as_meant, result_columns
from reportgen.load.roles.profiles import profiles_of
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import KEY_COLUMNS, Table
from reportgen.options.settings import InputOptions

_MOST_VALUES = 200
_OF_A_RERUN = re.compile(r"run|rep|repeat|iter|iteration|attempt|sample|round|try|fold")


def proposals_on_keys(table: Table, model_name: str) -> Iterator[Proposal]:
    """Tables side by side whose ids mean different items are test sets, such as the subjects of an exam."""
    keys = [name for name in KEY_COLUMNS if name in table.frame]
    for key in reversed(keys):
        meaning = [Phrase("proposal.test_sets", column=key)]
        options: dict[str, object] = {"test_set": key}
        if other := next((name for name in keys if name != key), None):
            meaning.append(Phrase("proposal.models", column=other))
            options["model"] = other
        elif not model_name:
            yield Proposal(options | {"model_name": Path(table.name).stem}, tuple(meaning))
        yield Proposal(options, tuple(meaning))


def proposals_on_ids(table: Table, settings: InputOptions) -> Iterator[Proposal]:
    """A column in each of whose values the ids come again names systems, reruns or test sets. Or the id is none."""
    table, settings, vocabulary = as_meant(table, settings, Vocabulary(settings))
    plan, frame = result_columns(table, settings, vocabulary), table.frame
    keys = [plan.roles[role] for role in ("id", "model", "prompt", "repeat") if role in plan.roles]
    if "id" not in plan.roles or not frame.duplicated(keys).any():
        return  # the rows are in different files
    rows_per_item = frame.groupby(keys, observed=True).size()
    items, most_rows = len(rows_per_item), rows_per_item.max()
    for column in profiles_of(table, [name for name in frame if name not in (*keys, *plan.answers)]):
        name, values = column.name, frame[column.name].nunique()
        if not 1 < values <= _MOST_VALUES or column.as_mark or column.as_truth == 2 or column.as_answer == 2:
            continue
        told_apart = len(frame.drop_duplicates([*keys, name]))
        in_every_value = told_apart >= 0.95 * items * values
        if not in_every_value and not (told_apart == len(frame) and values <= 2 * most_rows):
            continue
        is_a_rerun = any(map(_OF_A_RERUN.fullmatch, column.parts))
        if not is_a_rerun and not {"model", "prompt"} <= plan.roles.keys():
            role = "prompt" if "model" in plan.roles else "model"
            yield Proposal({role: name}, (Phrase("proposal.models", column=name),))
        if is_a_rerun or column.holds_numbers:
            yield Proposal({"repeat": name}, (Phrase("proposal.reruns", column=name),))
        if not is_a_rerun:
            yield Proposal({"test_set": name}, (Phrase("proposal.test_sets", column=name),))
    yield Proposal({"id": "none"}, (Phrase("proposal.no_ids"),))
