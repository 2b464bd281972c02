"""Each system's rows, divided by the values of a column that describes the items."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.model.categorical import categories, codes, from_codes, is_blank
from reportgen.model.metrics import Metric
from reportgen.model.runs import FOUND, SLICE

FEWEST_CHANCES, _FEWEST_GROUPS, _MOST_FOUND_VALUES = 10, 5, 12


@dataclass(frozen=True)
class Slicer:
    ranking: Ranking
    examined: Entry

    @cached_property
    def columns(self) -> list[str]:
        """The columns that --slice names, and then any other that describes the items in a few values."""
        rows = self.examined.ranked.rows
        asked = [name for name in rows if name.startswith(SLICE) and (rows[name] != "").any()]
        return asked + [name for name in rows if name.startswith(FOUND) and self._describes_the_item(name)]

    def rows(self, entry: Entry, column: str) -> pd.DataFrame:
        """A system's rows with this column filled in. A record keeps no slices, so its items take this run's."""
        own, examined = entry.ranked, self.examined.whole
        if not len(own.items) or not len(examined.items) or not is_blank(own.rows[column]).all():
            return own.rows
        value_of_item = np.full(max(own.items.max(), examined.items.max()) + 1, -1)
        value_of_item[examined.items] = codes(examined.rows[column])
        values = value_of_item[own.items]
        known = values >= 0
        return own.rows[known].assign(**{column: from_codes(values[known], categories(examined.rows[column]))})

    def parts(self, entry: Entry, column: str) -> dict[str, pd.DataFrame]:
        """A system's rows for each value of the column."""
        parts = {value: part for value, part in self.rows(entry, column).groupby(column, observed=True) if size(part)}
        if column.startswith(FOUND):
            parts.pop("", None)
        return parts

    def chances(self, part: pd.DataFrame, rate: Metric) -> pd.DataFrame:
        """The rows in a rate's denominator."""
        return part[self.ranking.scorer.kind.in_denominator(rate, part)]

    def is_too_small(self, part: pd.DataFrame, column: str, rate: Metric) -> bool:
        """Whether a rate rests on too few cases, or too few groups, to be tested."""
        chances = self.chances(part, rate)
        if size(chances) < FEWEST_CHANCES:
            return True
        if "group" not in part or self._has_one_group:
            return False
        # Two speakers do not stand for an age group. One speaker does stand for the slice that is that speaker.
        groups = chances["group"].unique()
        return len(groups) < _FEWEST_GROUPS and set(groups) != set(chances[column].unique())

    @cached_property
    def _has_one_group(self) -> bool:
        return bool(self.examined.ranked.rows["group"].nunique() == 1)

    def _describes_the_item(self, column: str) -> bool:
        """False for a column that differs between systems, or that only says whether the answer was right."""
        own, scorer = self.examined.ranked, self.ranking.scorer
        if not 2 <= own.rows[column][own.rows[column] != ""].nunique() <= _MOST_FOUND_VALUES or not len(own.items):
            return False
        value_of_item = np.full(len(scorer.run.ids), -1)
        value_of_item[own.items] = codes(own.rows[column])
        for other in (each.ranked for each in self.ranking.entries if len(each.ranked.items)):
            both_give_it = (value_of_item[other.items] >= 0) & ~is_blank(other.rows[column])
            if (value_of_item[other.items] != codes(other.rows[column]))[both_give_it].any():
                return False
        outcomes_per_value = pd.Series(scorer.kind.is_right(own.rows)).groupby(codes(own.rows[column])).nunique()
        return len(self.ranking.entries) > 1 or bool((outcomes_per_value > 1).any())


def size(rows: pd.DataFrame) -> int:
    """How many items these rows stand for."""
    return int(rows["weight"].sum()) if "weight" in rows else len(rows)


def slice_name(column: str) -> str:
    return column.partition(":")[2]
