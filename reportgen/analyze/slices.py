"""Results per value of a column, and the gaps between values that survive correction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.analyze.compare import Comparer, corrected, outcome, spread_of, unpaired
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking
from reportgen.model.categorical import categories, codes, from_codes, is_blank
from reportgen.model.findings import Gap, Slice, SliceValue
from reportgen.model.metrics import METRICS
from reportgen.model.runs import FOUND, SLICE
from reportgen.model.score import Comparison
from reportgen.model.verdict import WeakSlice

MOST_VALUES, MOST_FOUND_VALUES = 200, 12
FEWEST_CHANCES, FEWEST_GROUPS = 10, 5
_MOST_RIVALS = 12
Parts = dict[str, pd.DataFrame]


@dataclass(frozen=True)
class Slicer:
    """Each system's rows, divided by each slice."""

    ranking: Ranking
    examined: int

    @property
    def rules(self) -> Rules:
        return self.ranking.comparer.rules

    @cached_property
    def columns(self) -> list[str]:
        rows = self.ranking.systems[self.examined].rows
        asked = [name for name in rows if name.startswith(SLICE) and (rows[name] != "").any()]
        return asked + [name for name in rows if name.startswith(FOUND) and self._describes_the_item(name)]

    def rows(self, system: int, column: str) -> pd.DataFrame:
        """A record keeps no slices, but its items are those of this run."""
        own, examined = self.ranking.systems[system], self.ranking.whole[self.examined]
        if not len(own.items) or not len(examined.items) or not is_blank(own.rows[column]).all():
            return own.rows
        value = np.full(max(own.items.max(), examined.items.max()) + 1, -1)
        value[examined.items] = codes(examined.rows[column])
        known = value[own.items] >= 0
        return own.rows[known].assign(
            **{column: from_codes(value[own.items][known], categories(examined.rows[column]))}
        )

    def parts(self, system: int, column: str) -> Parts:
        parts = dict(iter(self.rows(system, column).groupby(column, observed=True)))
        parts = {value: part for value, part in parts.items() if "weight" not in part or part["weight"].any()}
        if column.startswith(FOUND):
            parts.pop("", None)
        return parts

    def is_too_small(self, part: pd.DataFrame, column: str, rate: str) -> bool:
        chances = part[self.rules.chances(part, rate)]
        if _size(chances) < FEWEST_CHANCES:
            return True
        if "group" not in part or self._has_one_group:
            return False
        # Two speakers do not stand for an age group. One speaker does stand for the slice that is that speaker.
        groups = chances["group"].unique()
        return len(groups) < FEWEST_GROUPS and set(groups) != set(chances[column].unique())

    @cached_property
    def _has_one_group(self) -> bool:
        return bool(self.ranking.systems[self.examined].rows["group"].nunique() == 1)

    def _describes_the_item(self, column: str) -> bool:
        """Not so a column that differs between systems, or that only says whether the answer was right."""
        own = self.ranking.systems[self.examined]
        sizes = own.rows[column][own.rows[column] != ""].nunique()
        if not 2 <= sizes <= MOST_FOUND_VALUES or not len(own.items):
            return False
        right = pd.Series(self.rules.is_right(own.rows)).groupby(codes(own.rows[column])).nunique()
        value = np.full(len(self.rules.run.ids), -1)
        value[own.items] = codes(own.rows[column])
        for other in self.ranking.systems:
            given = (value[other.items] >= 0) & ~is_blank(other.rows[column])[: len(other.items)]
            if (value[other.items] != codes(other.rows[column])[: len(other.items)])[given].any():
                return False
        return bool((right > 1).any()) or len(self.ranking.systems) > 1


def slices(slicer: Slicer, baseline: int | None) -> tuple[Slice, ...]:
    """The baseline and every system that could be the best are tested, each with its own correction."""
    tested = sorted({slicer.examined, *slicer.ranking.tied[:_MOST_RIVALS], *([] if baseline is None else [baseline])})
    tests: dict[str, list[Gap]] = {column: [] for column in slicer.columns}
    for system in tested:
        candidates = [(column, gap) for column in slicer.columns for gap in _gaps(slicer, system, column)]
        # One family for all the slices: the more places one looks, the more gaps chance supplies.
        for (column, gap), comparison in zip(candidates, corrected([g.comparison for _, g in candidates]), strict=True):
            explained_by = _confounder(slicer, gap, column) if comparison.beyond_chance else ""
            tests[column].append(replace(gap, comparison=comparison, explained_by=explained_by))
    return tuple(
        _slice(slicer, column, tested, tests[column])
        for column in slicer.columns
        if column.startswith(SLICE) or any(each.comparison.beyond_chance for each in tests[column])
    )


def _slice(slicer: Slicer, column: str, tested: list[int], tests: list[Gap]) -> Slice:
    rules, asked = slicer.rules, column.startswith(SLICE)
    parts = {i: slicer.parts(i, column) for i in (range(len(slicer.ranking.systems)) if asked else tested)}
    own = parts[slicer.examined]
    largest_first = sorted(own, key=lambda value: (-_size(own[value]), value))[:MOST_VALUES]
    values = []
    for value in sorted(largest_first, key=lambda v: (not v, len(v) if v.isdigit() else 0, v)):
        untested = tuple(rate for rate in rules.rates if slicer.is_too_small(own[value], column, rate))
        scores = {i: rules.score(each[value]) for i, each in parts.items() if value in each}
        values.append(
            SliceValue(value, len(untested) == len(rules.rates), untested, largest_first.index(value), scores)
        )
    real = (each for each in tests if each.comparison.beyond_chance)
    gaps = sorted(real, key=lambda gap: (not gap.is_worse, gap.system != slicer.examined, gap.comparison.p, gap.value))
    of_examined = sum(each.system == slicer.examined for each in tests)
    return Slice(_name(column), asked, tuple(values), len(own) - len(values), of_examined, tuple(tests), tuple(gaps))


def _gaps(slicer: Slicer, system: int, column: str) -> Iterator[Gap]:
    """Each value against all the others. Of two values, the worse is set against the better."""
    rules, rows, parts = slicer.rules, slicer.rows(system, column), slicer.parts(system, column)
    values = sorted(parts, key=lambda value: (-_size(parts[value]), value))[:MOST_VALUES]
    known = rows[rows[column].isin(list(parts))]
    for rate in rules.rates if len(parts) > 1 else ():
        metric = METRICS[rate]
        for value in values[:1] if len(parts) == 2 else values:
            inside, outside = parts[value], known[known[column] != value]
            if slicer.is_too_small(inside, column, rate) or slicer.is_too_small(outside, column, rate):
                continue
            own, others, rest = spread_of(inside, metric, rules), spread_of(outside, metric, rules), ""
            is_worse = (own.estimate - others.estimate) * metric.direction < 0
            if len(parts) == 2:
                rest = values[1]
                if not is_worse:
                    value, rest, own, others, inside, is_worse = rest, value, others, own, outside, True
            chances = rules.jackknife(inside, rate).denominator
            mistakes = chances * (own.estimate if metric.lower_is_better else 1 - own.estimate)
            comparison = unpaired(own, others)
            yield Gap(
                system,
                value,
                rest,
                rate,
                own.estimate,
                others.estimate,
                comparison,
                round(mistakes),
                round(chances),
                is_worse,
            )


def _confounder(slicer: Slicer, gap: Gap, column: str) -> str:
    """A slice within whose values less than a quarter of the gap is left, on average."""
    if gap.system != slicer.examined:
        return ""
    rules, whole = slicer.rules, gap.own - gap.others
    for other in slicer.columns:
        differences, weights = [], []
        for part in slicer.parts(gap.system, other).values() if other != column else ():
            sides = [part[part[column] == gap.value], part[part[column] != gap.value]]
            if all(_size(side[rules.chances(side, gap.metric)]) >= FEWEST_CHANCES for side in sides):
                inside, outside = (rules.jackknife(side, gap.metric) for side in sides)
                differences.append(inside.estimate - outside.estimate)
                weights.append(1 / (1 / max(1, inside.denominator) + 1 / max(1, outside.denominator)))
        if len(weights) > 1 and np.average(differences, weights=weights) / whole < 0.25:
            return _name(other)
    return ""


def weak_slice(slicer: Slicer, index: int, baseline: int | None) -> WeakSlice | None:
    """The clearest slice in which this system is worse than the baseline or a rival.

    A rate on which it is worse everywhere is the trade-off between the two, and says nothing about a slice.
    """
    ranking, rules = slicer.ranking, slicer.rules
    rivals = dict.fromkeys(([] if baseline is None else [baseline]) + ranking.contenders[:_MOST_RIVALS])
    found: list[tuple[WeakSlice, Comparison]] = []
    for metric in dict.fromkeys([rules.metric.name, *rules.rates]) if slicer.columns else ():
        comparer = Comparer(rules, metric)
        direction = comparer.metric.direction
        level = [
            i for i in rivals if i != index and outcome(comparer.compare(*ranking.pair(index, i)), direction) != "worse"
        ]
        for column in slicer.columns:
            own = {
                value: replace(ranking.systems[index], rows=part)
                for value, part in list(slicer.parts(index, column).items())[:MOST_VALUES]
                if not all(slicer.is_too_small(part, column, rate) for rate in rules.rates)
            }
            for i in level if own else ():
                for value, part in slicer.parts(i, column).items():
                    if value in own:
                        comparison = comparer.compare(own[value], replace(ranking.systems[i], rows=part))
                        estimate = rules.jackknife(own[value].rows, metric).estimate
                        weak = WeakSlice(_name(column), value, metric, i, estimate, estimate - comparison.difference)
                        found.append((weak, comparison))
    tests = zip((weak for weak, _ in found), corrected([comparison for _, comparison in found]), strict=True)
    worse = [(each.p, weak) for weak, each in tests if outcome(each, METRICS[weak.metric].direction) == "worse"]
    return min(worse, key=lambda pair: pair[0])[1] if worse else None


def _size(rows: pd.DataFrame) -> int:
    return int(rows["weight"].sum()) if "weight" in rows else len(rows)


def _name(column: str) -> str:
    return column.partition(":")[2]
