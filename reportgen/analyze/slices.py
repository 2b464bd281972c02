"""Results per value of a column, and the gaps between values that survive correction."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from reportgen.analyze.compare import corrected, spread_of, unpaired
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.systems import SystemRows
from reportgen.model.findings import Gap, Slice, SliceValue
from reportgen.model.metrics import METRICS
from reportgen.model.runs import SLICE

MOST_VALUES = 200
FEWEST_ITEMS, FEWEST_GROUPS = 30, 5


def slices(systems: list[SystemRows], examined: int, rules: Rules) -> tuple[Slice, ...]:
    rows = systems[examined].rows
    columns = [name for name in rows if name.startswith(SLICE) and (rows[name] != "").any()]
    found: list[Slice] = []
    candidates: list[tuple[int, Gap]] = []
    for column in columns:
        parts = [_parts(own.rows, column) for own in systems]
        own = parts[examined]
        shown = sorted(
            sorted(own, key=lambda value: -len(own[value]))[:MOST_VALUES],
            key=lambda v: (not v, len(v) if v.isdigit() else 0, v),
        )
        sizes = {value: rules.score(own[value]).count("n") for value in shown}
        largest_first = sorted(shown, key=lambda value: -sizes[value])
        values = []
        for value in shown:
            scores = {i: rules.score(each[value]) for i, each in enumerate(parts) if value in each}
            values.append(
                SliceValue(value, _is_tiny(own[value], rows, column, rules), largest_first.index(value), scores)
            )
        gaps = list(_gaps(rows, column, values, len(own), rules))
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


def _is_tiny(part: pd.DataFrame, whole: pd.DataFrame, column: str, rules: Rules) -> bool:
    weight = part["weight"] if "weight" in part else pd.Series(1, part.index)
    if weight.sum() < FEWEST_ITEMS or rules.has_too_few(part):
        return True
    if "group" not in whole or whole["group"].nunique() == 1:
        return False
    # Two speakers do not stand for an age group. One speaker does stand for the slice that is that speaker.
    is_the_group = (part["group"].astype(str) == part[column].astype(str)).all()
    return bool(part["group"].nunique() < FEWEST_GROUPS and not is_the_group)


def _gaps(rows: pd.DataFrame, column: str, values: list[SliceValue], count: int, rules: Rules) -> Iterator[Gap]:
    """Each value against all the others."""
    if count < 2 or (count == 2 and any(each.tiny for each in values)):
        return
    for each in values[:1] if count == 2 else values:
        inside = rows[column] == each.value
        if each.tiny or _is_tiny(rows[~inside], rows, column, rules):
            continue
        for metric in rules.slice_metrics:
            own, others = (
                spread_of(rows[inside], METRICS[metric], rules),
                spread_of(rows[~inside], METRICS[metric], rules),
            )
            rest = values[1].value if count == 2 else ""
            yield Gap(each.value, rest, metric, own.estimate, others.estimate, unpaired(own, others))
