"""Columns that could play the same part as one that was taken by its name."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reportgen.errors import Proposal, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import ColumnPlan
from reportgen.load.roles.profiles import Profile, agree, profiles_of, task_of
from reportgen.load.roles.vocabulary import role_name
from reportgen.load.table import Table
from reportgen.model.categorical import codes
from reportgen.model.notes import Note
from reportgen.options.settings import InputOptions

_OF_A_SYSTEM = frozenset(
    {"method", "approach", "classifier", "clf", "estimator", "algorithm", "variant", "llm", "provider", "config"}
    | {"strategy", "pipeline", "model", "experiment", "condition", "checkpoint", "setting", "방법"}
)
_FEWEST_CHANGES = 10  # of the truth from row to row; a sorted test could match by design


def check_rivals(table: Table, columns: ColumnPlan, settings: InputOptions) -> Iterator[Note]:
    """A warning for each part that no flag settled, and that another column could play with another result."""
    if table.tool or len(columns.answers) != 1 or settings.score or settings.task == "spans":
        return
    [name] = columns.answers
    used = {name, *columns.roles.values(), *settings.text, *settings.slices}
    free = profiles_of(table, [column for column in table.frame if column not in used])
    own = {each.name: each for each in profiles_of(table, [name, columns.roles.get("truth", name)])} if free else {}
    if name not in own:
        return
    taken, truth = own[name], own.get(columns.roles.get("truth", ""))
    if "id" not in columns.roles and not {"model", "prompt"} <= columns.roles.keys():
        yield from _systems_added_up(table, columns, free)
    if columns.marked and not settings.correct:
        yield from _note("--correct", taken, [each for each in free if each.as_mark and len(each.labels) > 1])
    if columns.marked or truth is None:
        return
    if not settings.prediction:
        rivals = [each for each in free if _could_answer(each, truth, settings.task)]
        if columns.guessed and taken.cells == truth.cells:
            _refuse_copy(table, taken, rivals or [each for each in free if each.as_answer and not each.holds_numbers])
        yield from _note("--prediction", taken, [each for each in rivals if each.labels.keys() & truth.labels.keys()])
    if not settings.truth and not settings.truth_file:
        yield from _note("--truth", truth, [each for each in free if each.as_truth and agree(each, truth)])


def _systems_added_up(table: Table, columns: ColumnPlan, free: list[Profile]) -> Iterator[Note]:
    """Without ids that come again, nothing else would show that the rows are of several systems."""
    for each in (each for each in free if each.recurs and len(each.labels) > 1):
        sizes = table.frame[each.name].value_counts()
        is_even = sizes[sizes > 0].min() > 0.9 * sizes.max()
        role = "prompt" if "model" in columns.roles else "model"
        if is_even and _repeats_the_truths(table, each.name, columns):
            as_systems = Proposal({role: each.name}, (Phrase("proposal.role", column=each.name, role=role_name(role)),))
            as_reruns = Proposal({"repeat": each.name}, (Phrase("proposal.reruns", column=each.name),))
            as_slices = Proposal({"slice": (each.name,)}, (Phrase("proposal.slices", column=each.name),))
            error = refusal("columns.same_truths", table=table.title, column=each.name)
            raise error.unclear(table.title, [as_systems, as_reruns, as_slices])
        if is_even and each.parts & _OF_A_SYSTEM:
            flag = f"--{role} {quoted(each.name)}"
            yield Note("read.may_be_systems", {"column": each.name, "flag": flag}, warning=True)


def _repeats_the_truths(table: Table, name: str, columns: ColumnPlan) -> bool:
    """Whether each value of this column has the same truths in the same order, as systems on one test do."""
    if "truth" not in columns.roles:
        return False
    truths = pd.Series(codes(table.frame[columns.roles["truth"]]))
    first, *others = (own.to_numpy() for _, own in truths.groupby(codes(table.frame[name])))
    is_mixed = np.count_nonzero(np.diff(first)) >= _FEWEST_CHANGES
    return bool(is_mixed) and all(np.array_equal(first, each) for each in others)


def _could_answer(column: Profile, truth: Profile, task: str) -> bool:
    if column.as_truth == 2 or column.as_mark or column.cells == truth.cells:
        return False
    return task_of(truth, column) in (task, "labels") or (
        len(truth.cells) < 20 and column.labels.keys() <= truth.labels.keys()
    )


def _note(flag: str, taken: Profile, rivals: list[Profile]) -> Iterator[Note]:
    if rival := next((each for each in rivals if each.cells != taken.cells), None):
        values = {"used": taken.name, "other": rival.name, "flag": f"{flag} {quoted(rival.flag_value)}"}
        yield Note("read.rival", values, warning=True)


def _refuse_copy(table: Table, taken: Profile, rivals: list[Profile]) -> None:
    """A data set's own answer, logged beside the model's under a vague name, would score 100%."""
    if rivals:
        raise refusal(
            "columns.copy_of_truth",
            table=table.title,
            guessed=taken.name,
            other=rivals[0].name,
            other_quoted=quoted(rivals[0].name),
            guessed_quoted=quoted(taken.name),
        ).unclear(table.title)
