"""The mean over several test sets. Each set's rows go to its own rules, and the variances add up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.jackknife import Jackknife, Units, group_numbers
from reportgen.analyze.kinds.base import KindRules, Rules
from reportgen.model.categorical import Array
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.verdict import Objection
from reportgen.options.settings import AnalysisOptions


@dataclass(frozen=True)
class SetTally:
    rules: Rules
    tally: Any
    at: Array  # its rows among all


@dataclass(frozen=True)
class OverviewTally:
    units: Units  # groups, or else a unit for each row
    unit: Array  # of each row
    sets: list[SetTally]


class OverviewRules(KindRules[OverviewTally]):
    def __init__(self, run: Run, settings: AnalysisOptions, parts: Sequence[Rules]) -> None:
        super().__init__(run, settings)
        self._parts = parts

    @property
    def usual_metric(self) -> str:
        return self._parts[0].usual_metric

    @property
    def rates(self) -> list[str]:
        return self._parts[0].rates

    @property
    def classes(self) -> tuple[str, ...]:
        """Only the focus class is the same in every set."""
        return self._parts[0].classes[:1] if self.run.focus is not None else ()

    @property
    def can_doubt_truth(self) -> bool:
        return False

    def tally(self, rows: pd.DataFrame) -> OverviewTally:
        group = group_numbers(rows)
        if group is None:
            unit = np.arange(len(rows))
            units = (
                Units(rows["weight"].to_numpy(np.int64), False, unit)
                if "weight" in rows
                else Units(np.ones(len(rows), np.int64), False)
            )
        else:
            unit, units = group, Units(np.ones(group.max() + 1, np.int64), True)
        sets = [SetTally(rules, rules.tally(rows.iloc[at]), at) for rules, at in self._split(rows)]
        return OverviewTally(units, unit, sets)

    def formulas(self) -> Mapping[str, Callable[[OverviewTally], Jackknife]]:
        return self.formulas_for(self.run.rows)

    def formulas_for(self, rows: pd.DataFrame) -> Mapping[str, Callable[[OverviewTally], Jackknife]]:
        first, *others = (rules.formulas_for(rows.iloc[at]) for rules, at in self._split(rows))
        return {name: partial(_mean, name) for name in first if all(name in each for each in others)}

    def counted(self, tally: OverviewTally) -> Score:
        """Other counts would invite a ratio that is not the mean."""
        scores = [each.rules.counted(each.tally) for each in tally.sets]
        sizes = {
            name: sum(each.count(name) for each in scores) for name in ("n", "unanswered") if name in scores[0].values
        }
        return Score(sizes, {}, tally.units.groups)

    def is_right(self, rows: pd.DataFrame) -> Array:
        right = np.zeros(len(rows), bool)
        for rules, at in self._split(rows):
            right[at] = rules.is_right(rows.iloc[at])
        return right

    def idle(self, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
        found = [(rules.idle(_without_items(rows.iloc[at])), at) for rules, at in self._split(rows)]
        return {name: _in_order([(each[name], at) for each, at in found], rows) for name in found[0][0]}

    def floor_metrics(self, rows: pd.DataFrame) -> list[str]:
        return self._parts[0].floor_metrics(rows)

    def cannot_show_use(self, score: Score) -> Objection | None:
        objections = [rules.cannot_show_use(rules.score(rules.run.rows)) for rules in self._parts]
        return objections[0] if all(objections) else None

    def mix(self, rows: pd.DataFrame, metric: str) -> Jackknife | None:
        tally = self.tally(rows)
        mixes = [mix for each in tally.sets if (mix := each.rules.mix(rows.iloc[each.at], metric))]
        return _joined(mixes, tally) if mixes else None

    def as_unanswered(self, rows: pd.DataFrame) -> pd.DataFrame:
        parts = [(rules.as_unanswered(rows.iloc[at]), at) for rules, at in self._split(rows)]
        return _in_order(parts, rows) if parts else rows

    def blanks_as_mistakes(self, rows: pd.DataFrame) -> pd.DataFrame:
        return _in_order(
            [(rules.blanks_as_mistakes(_without_items(rows.iloc[at])), at) for rules, at in self._split(rows)], rows
        )

    def _split(self, rows: pd.DataFrame) -> list[tuple[Rules, Array]]:
        return [(self._parts[part], at) for part, at in rows.groupby("part").indices.items()]


def _without_items(rows: pd.DataFrame) -> pd.DataFrame:
    """They are numbered through all the sets, and mean nothing to the rules of one."""
    return rows.drop(columns="item")


def _in_order(parts: Sequence[tuple[pd.DataFrame, Array]], rows: pd.DataFrame) -> pd.DataFrame:
    """Changed parts of these rows, put together again."""
    frames, places = zip(*parts, strict=True)
    return pd.concat(frames).iloc[np.concatenate(places).argsort()].assign(item=rows["item"].to_numpy())


def _mean(metric: str, tally: OverviewTally) -> Jackknife:
    return _joined([each.rules.formulas()[metric](each.tally) for each in tally.sets], tally)


def _joined(found: Sequence[Jackknife], tally: OverviewTally) -> Jackknife:
    """Each set's values are centred and scaled, so that their one variance is the sum of the sets' ÷ their number²."""
    mean, total = np.mean([each.estimate for each in found]), tally.units.size
    left_out, terms = np.full(len(tally.units.copies), np.nan), np.zeros((2, len(tally.units.copies)))
    for own, part in zip(found, tally.sets, strict=True):
        places, size = np.unique(tally.unit[part.at]), own.units.size
        if size < 2 or own.units.grouped != tally.units.grouped:
            continue  # one item or one group shows nothing of how the set varies
        of_place = slice(None) if own.units.of_row is None else own.units.of_row
        centred = own.left_out - np.average(np.nan_to_num(own.left_out), weights=own.units.copies)
        left_out[places] = centred[of_place] * np.sqrt((size - 1) / size * total / (total - 1)) / len(found)
        if own.terms:
            terms[:, places] = np.array(own.terms)[:, of_place]
    joined = Jackknife(tally.units, np.concatenate([[mean], mean + left_out]), columns=found[0].columns, is_mean=True)
    return replace(joined, terms=(terms[0], terms[1])) if found[0].terms else joined
