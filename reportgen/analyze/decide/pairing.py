"""Two systems to compare, and the other fair ways to score them. A way that does not apply gives None."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.mean_run import added_up
from reportgen.analyze.scorer import Scorer, scorer_of
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.comparison import Comparison
from reportgen.model.metrics import Metric
from reportgen.model.thresholds import ON_HALVES, on_halves
from reportgen.stats.areas import has_scores
from reportgen.stats.metrics import RECALL
from reportgen.stats.sweep import flagging_to_recall


@dataclass(frozen=True, eq=False)
class Pairing:
    own: SystemRows
    other: SystemRows
    scorer: Scorer
    metric: Metric | None = None  # by default the ranking metric

    @cached_property
    def comparison(self) -> Comparison:
        return Comparer(self.scorer, self.metric).compare(self.own, self.other)

    def with_gaps_as_mistakes(self, own_lacks: pd.DataFrame, other_lacks: pd.DataFrame) -> Self:
        """With a wrong answer for each blank, and for each of these rows' items. Hard items are the ones to skip."""
        own, other = (
            replace(each, rows=self.scorer.with_gaps_as_mistakes(each.rows, lacks), edits=None)
            for each, lacks in ((self.own, own_lacks), (self.other, other_lacks))
        )
        return replace(self, own=own, other=other)

    def at_the_same_recall(self) -> Self | None:
        """Scores on different scales make the default threshold eager for one system and timid for another."""
        settings, rows = self.scorer.settings, self.other.rows
        is_chosen = settings.common_threshold is not None or settings.threshold_of(self.other.system) is not None
        if is_chosen or RECALL not in self.scorer.metrics or not has_scores(rows):
            return None
        if not (recall := self.scorer.jackknife(self.own.rows, RECALL).value):
            return None
        return replace(self, other=replace(self.other, rows=flagging_to_recall(rows, recall)))

    def with_thresholds_from_halves(self) -> Self | None:
        """A threshold flatters the items that it was tuned on."""
        return self._changed(on_halves) if ON_HALVES in self.own.rows else None

    def on_all_repeats(self) -> Self | None:
        """Pairing by item leaves out the repeats that only one of them has."""
        if self.own.repeats.max(initial=1) == self.other.repeats.max(initial=1):
            return None
        return replace(self, own=self.own.unpaired(), other=self.other.unpaired())

    def without_corrections(self) -> Self | None:
        """Labels that are rechecked only where one system disagrees with them flatter that system."""
        if "truth_before" not in self.own.rows:
            return None
        return self._changed(lambda rows: rows.assign(truth=rows["truth_before"]))

    def with_all_sets_added_up(self) -> Self | None:
        """The mean leaves out a test set with nothing to find, and so the false alarms on it."""
        if self.scorer.run.all_sets is None:
            return None
        run = added_up(self.scorer.run.all_sets)
        latest = {each.system.label: each for each in latest_of_each(systems_of(run))}
        own, other = (latest[each.system.label] for each in (self.own, self.other))
        return replace(self, own=own, other=other, scorer=scorer_of(run, self.scorer.settings))

    def _changed(self, change: Callable[[pd.DataFrame], pd.DataFrame]) -> Self:
        own, other = (replace(each, rows=change(each.rows)) for each in (self.own, self.other))
        return replace(self, own=own, other=other)
