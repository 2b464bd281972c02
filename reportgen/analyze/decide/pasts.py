"""The earlier runs that each system of this run is held against."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.duels import outcome_of
from reportgen.analyze.decide.pairing import Pairing
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.system_rows import SystemRows, covers
from reportgen.model.gates import FAILED
from reportgen.model.runs import EDITS
from reportgen.model.tasks import own_numbers

_MORE_THAN_A_TRIAL = 0.5  # the share of another run's items
_ANSWER_COLUMNS = ("item", "truth", "answer", "model_score", "weight", *EDITS)


@dataclass(frozen=True)
class Past:
    last: SystemRows  # its last run that was more than a trial
    reference: SystemRows  # its first run, until a later one is accepted, is better, or has twice the items
    full_runs: Sequence[SystemRows]  # oldest first

    def as_of(self, date: dt.date) -> SystemRows:
        """Its latest full run by that date, or else its reference."""
        return next((own for own in reversed(self.full_runs) if own.system.date <= date), self.reference)


def pasts_of(ranking: Ranking, lineup: Lineup) -> dict[Entry, Past]:
    """The past of each system of this run that has been run on this test set before."""
    found = {}
    for entry in ranking.of_this_run:
        now = entry.whole
        if others := [own for own in _other_runs(now, lineup) if not _is_record_of(own, now, lineup)]:
            full_runs = [own for own in others if covers(own, now, _MORE_THAN_A_TRIAL)]
            found[entry] = Past((full_runs or others)[-1], _reference(others, ranking.comparer), full_runs)
    return found


def is_accepted(now: SystemRows, lineup: Lineup) -> bool:
    """Whether the user has made this run the reference, in this build or in an earlier one of the same run."""
    return now.system.accepted or any(
        own.system.accepted and _is_record_of(own, now, lineup) for own in _other_runs(now, lineup)
    )


def _other_runs(now: SystemRows, lineup: Lineup) -> list[SystemRows]:
    return [
        own
        for own, point in lineup.points.items()
        if point.test_set == lineup.timeline.current and own is not now and own.system.name == now.system.name
    ]


def _reference(oldest_first: Sequence[SystemRows], comparer: Comparer) -> SystemRows:
    """A run that would have failed the gate does not become the reference by being better in one metric."""
    reference = oldest_first[0]
    for own in oldest_first[1:]:
        is_ahead = own.size >= 2 * reference.size or comparer.compare(own, reference).verdict == "better"
        match = {"": Pairing(own, reference, comparer.scorer)}
        if own.system.accepted or (is_ahead and outcome_of(match, comparer.scorer.settings.require).status != FAILED):
            reference = own
    return reference


def _is_record_of(one: SystemRows, other: SystemRows, lineup: Lineup) -> bool:
    """Building the same run again changes nothing, so its own record is no earlier run."""
    if one.system.date != other.system.date:
        return False
    columns = [name for name in one.rows if name in (*_ANSWER_COLUMNS, *own_numbers(lineup.scorer.run.scoring))]
    first, second = (own.rows[columns].sort_values(columns).to_numpy() for own in (one, other))
    return one.system.version == other.system.version and np.array_equal(first, second, equal_nan=True)
