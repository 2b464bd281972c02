"""The one path from a table to rows of answers, whether it is long, wide or holds counts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError, Proposal, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.choice import refuse_copy_of_truth
from reportgen.load.roles.columns import ColumnPlan, column_named, combined, missing_column, required_column
from reportgen.load.roles.divisions import without_item_prompts
from reportgen.load.roles.measure_columns import notes_on_unused_scores, refuse_doubtful_direction
from reportgen.load.roles.vocabulary import name_key
from reportgen.load.rows.counts import counted_rows, rows_are_cells, weights_in
from reportgen.load.rows.descriptions import descriptions
from reportgen.load.rows.grades import numbers_of, with_failures_marked
from reportgen.load.rows.other_rows import without_other_records, without_totals
from reportgen.load.rows.reference import Reference, clean_ids, join
from reportgen.load.rows.typed_values import in_units_of, read_numbers
from reportgen.load.table import Table
from reportgen.load.tools.logs import stated_figures
from reportgen.model.categorical import Array, constant, from_codes, is_blank, one_spelling, recode, stack
from reportgen.model.notes import Note
from reportgen.model.runs import CHANCE, FOCUS, OTHER, SAMPLE_WEIGHT, SLICE
from reportgen.model.spelling import tidy
from reportgen.model.thresholds import reach
from reportgen.options.settings import InputOptions

_AS_THEY_STAND = ("truth", "script", "positions", "tokens", "date", "wording", "correct", "prediction")
_RENAMED = {"correct": "mark", "prediction": "answer"}
_PRICES = {"seconds": ("seconds", 1), "milliseconds": ("seconds", 0.001), "cost": ("cost", 1)}


@dataclass(frozen=True)
class Piece:
    """One table's answers. `rows` has the columns of `Answers.rows`, with names in place of `system`."""

    table: Table
    rows: pd.DataFrame
    taken: Mapping[str, tuple[str, ...]]
    columns: ColumnPlan


def piece_of(table: Table, columns: ColumnPlan, references: Sequence[Reference], settings: InputOptions) -> Piece:
    if table.frame.empty:
        raise table.refusal("columns.no_rows")
    table = without_other_records(table.noted(*columns.notes), columns)
    if columns.has_items and "count" not in table.roles:
        table, columns = without_item_prompts(table, columns, settings.prompt)
        of_a_run = ("model", "prompt", "date", *(["repeat"] if settings.repeat else []))
        for reference in references:
            table, columns = join(table, columns, reference, combined(table, columns, of_a_run))
    roles = dict(columns.roles)
    if settings.measure:
        refuse_doubtful_direction(settings.measures_without_direction)
    elif columns.has_items:
        refuse_copy_of_truth(table, columns, settings)
        table = table.noted(*notes_on_unused_scores(table))
    else:
        table = without_totals(table, roles)
    _require_flagged(table, roles, settings, columns)
    if not settings.script and not settings.script_file and "truth" in roles and "script" in roles:
        unused = roles.pop("script")
        table = table.noted(Note("read.script_unused", {"column": unused, "flag": f"--script {quoted(unused)}"}))
    if weights := _weight_column(table, settings):
        roles["weight"] = weights
    if "count" in roles and (roles["count"] == weights or not rows_are_cells(table, columns, settings)):
        del roles["count"]

    common = _attributes(table, roles, settings.slices)
    if (stated := stated_figures(table, columns, settings)) is not None:
        common["stated"] = stated.to_numpy()
    for role, (name, scale) in _PRICES.items():
        try:
            if role in roles:
                column = table.frame[roles[role]]
                column = column if role == "cost" else in_units_of(column, scale)
                common[name] = read_numbers(column, roles[role], table.place) * scale
        except InputError:  # nobody asked for it, so a column such as "fast"/"slow" is not an error
            table = table.noted(Note("read.not_numbers", {"file": table.title, "column": roles.pop(role)}, True))
    if not columns.has_items:
        parts = list(counted_rows(table, roles, common))
    else:
        common |= descriptions(table, replace(columns, roles=roles), settings)
        if "count" in roles:
            common |= weights_in(table, roles["count"])
        parts = [common | numbers_of(table, own, settings) | _names(system, common) for system, own in columns.measures]
        parts = parts or list(_item_rows(table, columns, common, settings))
        _check_threshold(table, columns, parts[0], settings)
    taken: dict[str, tuple[str, ...]] = {role: (name,) for role, name in roles.items()}
    if columns.answers:
        taken["correct" if columns.marked else "prediction"] = tuple(columns.answers)
    taken |= {"score": settings.score, "measure": tuple(columns.measure_columns)}
    rows = stack([pd.DataFrame(part, copy=False) for part in parts])
    return Piece(table, rows, taken, columns)


def _require_flagged(table: Table, roles: Mapping[str, str], settings: InputOptions, columns: ColumnPlan) -> None:
    has_counts = not columns.has_items
    for role in ("model", "prompt", "group", "repeat", *(() if has_counts else ("id", "script"))):
        name = getattr(settings, role)
        if name and role not in roles and (role, name.lower()) not in (("group", "none"), ("id", "none")):
            raise missing_column(table, name, f"--{role}").as_final()
    needs_a_truth = not has_counts and not columns.marked and not settings.measure
    if needs_a_truth and "truth" not in roles and not {"positions", "script"} <= roles.keys():
        advice = Phrase("columns.add_script") if "positions" in roles else Phrase("columns.add_truth")
        raise table.refusal("columns.nothing_to_score_against", advice=advice)


def _attributes(table: Table, roles: Mapping[str, str], slices: Sequence[str]) -> dict[str, Any]:
    frame = table.frame
    found: dict[str, Any] = {"line": np.asarray(frame.index, np.int32)}
    found |= {_RENAMED.get(role, role): frame[roles[role]].array for role in _AS_THEY_STAND if role in roles}
    found |= {role: recode(frame[roles[role]], tidy) for role in ("model", "prompt") if role in roles}
    found |= {role: one_spelling(frame[roles[role]]) for role in ("group", "repeat", "fold") if role in roles}
    found |= {SLICE + name: one_spelling(frame[required_column(table, name, "--slice")]) for name in slices}
    found |= {role: clean_ids(frame[roles[role]]) for role in ("id", "original") if role in roles}
    if "weight" in roles:
        found[SAMPLE_WEIGHT] = read_numbers(frame[roles["weight"]], roles["weight"], table.place)
        if (is_bad := ~(found[SAMPLE_WEIGHT] >= 0)).any():
            raise refusal("cells.bad_weight", place=table.place(int(is_bad.argmax())), column=roles["weight"])
    return found


def _weight_column(table: Table, settings: InputOptions) -> str | None:
    if settings.declines("weight"):
        return column_named(table, "none")
    if settings.weight:
        return required_column(table, settings.weight, "--weight")
    return next((name for name in table.frame if re.fullmatch(r"sampl(e|ing)weights?", name_key(name))), None)


def _item_rows(
    table: Table, columns: ColumnPlan, common: dict[str, Any], settings: InputOptions
) -> Iterator[dict[str, Any]]:
    names = [required_column(table, name, "--score") for name in settings.score]
    scores = [read_numbers(table.frame[name], name, table.place) for name in names]
    if scores and len(columns.answers) > 1:
        raise table.refusal("columns.one_score")
    if len(scores) > 1:
        labels = classes_of(names)
        common = common | {CHANCE + label: each for label, each in zip(labels, scores, strict=True)}
        if not columns.answers:
            yield common | {"answer": _highest(np.column_stack(scores), labels)}
    elif scores:
        common = common | {"model_score": settings.score_sign * scores[0]}
    if len(scores) == 1 and (not columns.answers or settings.common_threshold is not None):
        flagged = reach(common["model_score"], settings.score_sign * settings.flagged_from)
        yield common | {"answer": from_codes(np.where(np.isnan(scores[0]), 2, flagged), [OTHER, FOCUS, ""])}
        return
    for name, system in columns.answers.items():
        if list(table.frame.columns).count(name) > 1:
            raise table.refusal("columns.same_name", name=name)
        given = {"answer": table.frame[name].array}
        if columns.marked:
            given = {"mark": with_failures_marked(table, name, list(columns.answers))}
        yield common | given | _names(system, common)


def _names(system: Mapping[str, str], common: Mapping[str, Any]) -> dict[str, Any]:
    """Those that a column of a wide table gives to its rows."""
    if list(system) == ["model"] and "model" in common and not is_blank(common["model"]).all():
        system = {"prompt": system["model"]}  # the rows name the model, so the columns are its prompts
    return {role: constant(value, len(common["line"])) for role, value in system.items()}


def _check_threshold(table: Table, columns: ColumnPlan, rows: Mapping[str, Any], settings: InputOptions) -> None:
    """0.5 is the middle of a probability, and means nothing among logits or marks out of 100."""
    if "model_score" not in rows or columns.answers or settings.common_threshold is not None:
        return
    scores = settings.score_sign * rows["model_score"][~np.isnan(rows["model_score"])]
    if not len(scores) or (scores.min() >= 0 and scores.max() <= 1):
        return
    low, high = f"{scores.min():g}", f"{scores.max():g}"
    proposals = [Proposal({"threshold": (*settings.threshold, "best")}, (Phrase("proposal.tuned"),))]
    if scores.min() < 0 < scores.max():
        proposals.insert(0, Proposal({"threshold": (*settings.threshold, "0")}, (Phrase("proposal.logits"),)))
    raise table.doubt("columns.needs_threshold", *proposals, low=low, high=high)


def classes_of(columns: Sequence[str]) -> list[str]:
    """`p_cat` and `p_dog` hold the scores of cat and dog."""
    shared = re.match(r"(?i)(score|probability|proba|prob|logit|p)[_ .:-]", columns[0])
    prefix = shared[0] if shared and all(name.startswith(shared[0]) for name in columns) else ""
    return [name.removeprefix(prefix) for name in columns]


def _highest(scores: Array, labels: Sequence[str]) -> pd.Categorical:
    """The class of the highest score. A row with no scores, or with a tie at the top, is unanswered."""
    scores = np.nan_to_num(scores, nan=-np.inf)
    alone = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) == 1
    return from_codes(np.where(alone, scores.argmax(axis=1), -1), [*labels, ""])
