"""Results per value of a column, and the gaps between values that survive correction."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from reportgen.analyze.compare import corrected, spread_of, unpaired
from reportgen.analyze.metrics import Question
from reportgen.analyze.scores import Entry, score_rows
from reportgen.model.analysis import Gap, Slice, SliceValue
from reportgen.model.runs import SLICE

MOST_VALUES = 200
FEWEST_ITEMS, FEWEST_FOCUS_ITEMS, FEWEST_GROUPS = 30, 10, 5


def slices(entries: list[Entry], examined: int, question: Question) -> tuple[Slice, ...]:
    rows = entries[examined].rows
    columns = [name for name in rows if name.startswith(SLICE) and (rows[name] != "").any()]
    found: list[Slice] = []
    candidates: list[tuple[int, Gap]] = []
    for column in columns:
        parts = [_parts(entry.rows, column) for entry in entries]
        own = parts[examined]
        shown = sorted(
            sorted(own, key=lambda value: -len(own[value]))[:MOST_VALUES],
            key=lambda v: (not v, len(v) if v.isdigit() else 0, v),
        )
        values = []
        for value in shown:
            scores = {i: score_rows(each[value], question) for i, each in enumerate(parts) if value in each}
            values.append(SliceValue(value, _is_tiny(own[value], rows, column, question), scores))
        gaps = list(_gaps(rows, column, values, len(own), question))
        candidates += [(len(found), gap) for gap in gaps]
        found.append(Slice(column.removeprefix(SLICE), tuple(values), len(own) - len(shown), len(gaps), ()))
    # One family for all the slices: the more places one looks, the more gaps chance supplies.
    for (number, gap), comparison in zip(candidates, corrected([gap.comparison for _, gap in candidates]), strict=True):
        if comparison.beyond_chance:
            found[number] = replace(found[number], gaps=(*found[number].gaps, replace(gap, comparison=comparison)))
    return tuple(replace(each, gaps=tuple(sorted(each.gaps, key=lambda gap: gap.comparison.p))) for each in found)


def _parts(rows: pd.DataFrame, column: str) -> dict[str, pd.DataFrame]:
    parts = dict(iter(rows.groupby(column, observed=True)))
    return {value: part for value, part in parts.items() if "weight" not in part or part["weight"].any()}


def _is_tiny(part: pd.DataFrame, whole: pd.DataFrame, column: str, question: Question) -> bool:
    weight = part["weight"] if "weight" in part else pd.Series(1, part.index)
    if weight.sum() < FEWEST_ITEMS:
        return True
    if question.focus is not None and weight[part["truth"] == question.focus].sum() < FEWEST_FOCUS_ITEMS:
        return True
    if "group" not in whole or whole["group"].nunique() == 1:
        return False
    # Two speakers do not stand for an age group. One speaker does stand for the slice that is that speaker.
    is_the_group = (part["group"].astype(str) == part[column].astype(str)).all()
    return bool(part["group"].nunique() < FEWEST_GROUPS and not is_the_group)


def _gaps(rows: pd.DataFrame, column: str, values: list[SliceValue], count: int, question: Question) -> Iterator[Gap]:
    """Each value against all the others. Precision and recall are tested, as F1 can hide opposite moves in them."""
    metrics = [question.metric] if question.focus is None else ["recall", "precision"]
    if count < 2 or (count == 2 and any(each.tiny for each in values)):
        return
    for each in values[:1] if count == 2 else values:
        inside = rows[column] == each.value
        if each.tiny or _is_tiny(rows[~inside], rows, column, question):
            continue
        for metric in metrics:
            own, others = spread_of(rows[inside], metric, question), spread_of(rows[~inside], metric, question)
            rest = values[1].value if count == 2 else ""
            yield Gap(each.value, rest, metric, own.estimate, others.estimate, unpaired(own, others))
