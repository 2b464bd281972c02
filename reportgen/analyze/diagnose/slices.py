"""Results per value of a slice, and the gaps that survive correction: between values, and between systems."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.comparer import Comparer, spread_of
from reportgen.analyze.decide.ranking import Entry, rows_to_compare
from reportgen.analyze.diagnose.slicer import FEWEST_CHANCES, Slicer, size, slice_name
from reportgen.language.messages import Phrase
from reportgen.model.comparison import Comparison
from reportgen.model.findings import Gap, Slice, SliceValue
from reportgen.model.metrics import Metric
from reportgen.model.runs import SLICE
from reportgen.model.values import Category, Column, side_by_side
from reportgen.stats.significance import corrected, unpaired

_MOST_VALUES, _MOST_RIVALS, _MOSTLY_GONE = 200, 12, 0.25


def slices(slicer: Slicer) -> tuple[Slice, ...]:
    """Every slice that was asked for, and any other with a gap beyond chance.

    The baseline and each system that could be the best is tested, with its own correction.
    """
    ranking = slicer.ranking
    wanted = {slicer.examined, ranking.baseline, *ranking.tied[:_MOST_RIVALS]}
    tested = [each for each in ranking.entries if each in wanted]
    tests: dict[str, list[Gap]] = {column: [] for column in slicer.columns}
    for entry in tested:
        found = [(column, gap) for column in slicer.columns for gap in _gaps(slicer, entry, column)]
        # One correction for all the slices: the more places one looks, the more gaps chance supplies.
        for (column, gap), test in zip(found, corrected([gap.comparison for _, gap in found]), strict=True):
            is_shown = test.beyond_chance and entry is slicer.examined
            explained_by = _confounder(slicer, gap, column) if is_shown else ""
            tests[column].append(replace(gap, comparison=test, explained_by=explained_by))
    return tuple(
        _slice(slicer, column, tested, tests[column])
        for column in slicer.columns
        if column.startswith(SLICE) or any(each.comparison.beyond_chance for each in tests[column])
    )


def _slice(slicer: Slicer, column: str, tested: list[Entry], tests: list[Gap]) -> Slice:
    scorer, examined, asked = slicer.ranking.scorer, slicer.examined.standing, column.startswith(SLICE)
    parts = {each.standing: slicer.parts(each, column) for each in (slicer.ranking.entries if asked else tested)}
    largest_first = _largest_first(parts[examined])
    values = []
    for value in sorted(largest_first, key=_reading_order):
        untested = tuple(
            rate for rate in scorer.kind.rates if slicer.is_too_small(parts[examined][value], column, rate)
        )
        scores = {standing: scorer.as_tested.score(own[value]) for standing, own in parts.items() if value in own}
        values.append(
            SliceValue(value, len(untested) == len(scorer.kind.rates), untested, largest_first.index(value), scores)
        )
    gaps = [each for each in tests if each.comparison.beyond_chance]
    gaps.sort(key=lambda gap: (not gap.is_worse, gap.system is not examined, gap.comparison.p, gap.value))
    return Slice(
        slice_name(column),
        asked,
        tuple(values),
        left_out=len(parts[examined]) - len(values),
        tested=sum(each.system is examined for each in tests),
        tests=tuple(tests),
        gaps=tuple(gaps),
    )


def _largest_first(parts: Mapping[str, pd.DataFrame]) -> list[str]:
    return sorted(parts, key=lambda value: (-size(parts[value]), value))[:_MOST_VALUES]


def _reading_order(value: str) -> tuple[bool, int, str]:
    """A sort key that puts 9 before 10, and the blank value last."""
    return not value, len(value) if value.isdigit() else 0, value


def _gaps(slicer: Slicer, entry: Entry, column: str) -> Iterator[Gap]:
    """Each value against all the others, in each rate. Of just two values, the worse is set against the better."""
    rows, parts = slicer.rows(entry, column), slicer.parts(entry, column)
    if len(parts) < 2:
        return
    values, rows = _largest_first(parts), rows[rows[column].isin(list(parts))]
    for rate in slicer.ranking.scorer.kind.rates:
        if len(values) > 2:
            yield from filter(None, (_gap(slicer, entry, rows, column, value, rate) for value in values))
        elif gap := _gap(slicer, entry, rows, column, values[0], rate):
            worse, better = values if gap.is_worse else values[::-1]
            if not gap.is_worse:
                gap = _gap(slicer, entry, rows, column, worse, rate) or gap
            yield replace(gap, rest=better, is_worse=True)


def _gap(slicer: Slicer, entry: Entry, rows: pd.DataFrame, column: str, value: str, rate: Metric) -> Gap | None:
    """One value against the rest of these rows. None where either side is too small to test."""
    scorer = slicer.ranking.scorer
    inside, outside = rows[rows[column] == value], rows[rows[column] != value]
    if slicer.is_too_small(inside, column, rate) or slicer.is_too_small(outside, column, rate):
        return None
    own, others = spread_of(inside, rate, scorer), spread_of(outside, rate, scorer)
    chances = scorer.jackknife(inside, rate).denominator
    share_wrong = own.estimate if rate.lower_is_better else 1 - own.estimate
    return Gap(
        entry.standing,
        slice_name(column),
        value,
        rest="",
        metric=rate,
        own=own.estimate,
        others=others.estimate,
        comparison=unpaired(own, others, rate),
        mistakes=round(chances * (share_wrong if rate.is_percent else 1)),
        chances=round(chances),
        is_worse=(own.estimate - others.estimate) * rate.direction < 0,
    )


def _confounder(slicer: Slicer, gap: Gap, column: str) -> str:
    """The name of another slice within whose values less than a quarter of the gap is left, on average."""
    for other in (each for each in slicer.columns if each != column):
        differences, weights = [], []
        for part in slicer.parts(slicer.examined, other).values():
            sides = [part[part[column] == gap.value], part[part[column] != gap.value]]
            if all(size(slicer.chances(side, gap.metric)) >= FEWEST_CHANCES for side in sides):
                inside, outside = (slicer.ranking.scorer.jackknife(side, gap.metric) for side in sides)
                differences.append(inside.estimate - outside.estimate)
                weights.append(1 / (1 / max(1, inside.denominator) + 1 / max(1, outside.denominator)))
        if len(weights) > 1 and np.average(differences, weights=weights) / (gap.own - gap.others) < _MOSTLY_GONE:
            return slice_name(other)
    return ""


def weak_slice(slicer: Slicer, entry: Entry) -> Phrase | None:
    """The clearest slice in which this system is worse than the baseline or a rival, beyond chance."""
    if not slicer.columns:
        return None
    scorer = slicer.ranking.scorer
    metrics = dict.fromkeys([scorer.metric, *scorer.kind.rates])
    found = [pair for metric in metrics for pair in _against_rivals(slicer, entry, Comparer(scorer, metric))]
    worse = [
        (test.p, weak)
        for (weak, _), test in zip(found, corrected([test for _, test in found]), strict=True)
        if test.change == "worse"
    ]
    return min(worse, key=lambda pair: pair[0])[1] if worse else None


def _against_rivals(slicer: Slicer, entry: Entry, comparer: Comparer) -> Iterator[tuple[Phrase, Comparison]]:
    """This system against each rival in each value of each slice, on one metric."""
    ranking, scorer, metric = slicer.ranking, slicer.ranking.scorer, comparer.metric
    rivals = [each for each in dict.fromkeys([ranking.baseline, *ranking.contenders[:_MOST_RIVALS]]) if each]
    # A rate on which it is worse everywhere is the trade-off between the two, and says nothing about a slice.
    rivals = [
        each
        for each in rivals
        if each is not entry and comparer.compare(*rows_to_compare(entry, each)).change != "worse"
    ]
    for column in slicer.columns:
        own = {
            value: replace(entry.ranked, rows=part)
            for value, part in list(slicer.parts(entry, column).items())[:_MOST_VALUES]
            if not all(slicer.is_too_small(part, column, rate) for rate in scorer.kind.rates)
        }
        for rival in rivals:
            for value, part in slicer.parts(rival, column).items():
                if value in own:
                    test = comparer.compare(own[value], replace(rival.ranked, rows=part))
                    where = {"slice": Column(slice_name(column)), "value": Category(value)}
                    scores = side_by_side(test.own, test.other, metric)
                    yield Phrase("answer.weak_slice", rival=rival.standing, **where, **scores), test
