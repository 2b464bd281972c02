"""The earlier runs that each system of this run is held against."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.system_rows import SystemRows, covers
from reportgen.model.metrics import EDITS

_MORE_THAN_A_TRIAL = 0.5  # the share of another run's items
_ANSWER_COLUMNS = ("item", "truth", "answer", "answer_value", "weight", *EDITS)


@dataclass(frozen=True)
class Past:
    last: SystemRows  # its last run that was more than a trial
    reference: SystemRows  # its first run, until a later one is better beyond chance or is accepted
    is_accepted: bool  # the user has made this run the new reference
    full_runs: Sequence[SystemRows]  # oldest first

    def as_of(self, date: dt.date) -> SystemRows:
        """Its latest full run by that date, or else its reference."""
        return next((own for own in reversed(self.full_runs) if own.system.date <= date), self.reference)


def pasts_of(ranking: Ranking, lineup: Lineup) -> dict[Entry, Past]:
    """The past of each system of this run that has been run on this test set before."""
    found = {}
    for entry in ranking.of_this_run:
        now = entry.whole
        earlier = [
            own
            for own, point in lineup.points.items()
            if point.test_set == lineup.timeline.current and own is not now and own.system.name == now.system.name
        ]
        # Building the same run again changes nothing, so its own record is no earlier run.
        own_records = [own for own in earlier if own.system.date == now.system.date and _same_answers(own, now)]
        if others := [own for own in earlier if own not in own_records]:
            others = _without_lopsided(others, ranking.comparer)
            full_runs = [own for own in others if covers(own, now, _MORE_THAN_A_TRIAL)]
            found[entry] = Past(
                last=(full_runs or others)[-1],
                reference=_reference(others, ranking.comparer),
                is_accepted=any(own.system.accepted for own in (now, *own_records)),
                full_runs=full_runs,
            )
    return found


def _without_lopsided(oldest_first: list[SystemRows], comparer: Comparer) -> list[SystemRows]:
    """Without a run that raised recall or the like only by losing on F1, unless it was accepted."""
    if not comparer.metric.stand_in:
        return oldest_first
    on_stand_in, kept = Comparer(comparer.scorer, comparer.metric.stand_in), oldest_first[:1]
    for own in oldest_first[1:]:
        is_lopsided = comparer.outcome(own, kept[-1]) == "better" and on_stand_in.outcome(own, kept[-1]) == "worse"
        if own.system.accepted or not is_lopsided:
            kept.append(own)
    return kept


def _reference(oldest_first: Sequence[SystemRows], comparer: Comparer) -> SystemRows:
    reference = oldest_first[0]
    for own in oldest_first[1:]:
        if own.system.accepted:
            reference = own
        elif covers(own, reference):
            was_a_trial = not covers(reference, own, _MORE_THAN_A_TRIAL)
            if was_a_trial or comparer.outcome(own, reference) == "better":
                reference = own
    return reference


def _same_answers(one: SystemRows, other: SystemRows) -> bool:
    columns = [name for name in _ANSWER_COLUMNS if name in one.rows]
    first, second = (own.rows[columns].sort_values(columns).to_numpy() for own in (one, other))
    return one.system.version == other.system.version and np.array_equal(first, second, equal_nan=True)
