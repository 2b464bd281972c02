"""A candidate against its opponent, for both comparing gates. See docs/gates.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.data_needed import sized
from reportgen.analyze.decide.eligibility import NoWorkCheck
from reportgen.analyze.decide.pairing import Pairing
from reportgen.analyze.diagnose.samples import sample
from reportgen.analyze.mean_run import joined
from reportgen.analyze.scorer import scorer_of, targets_among
from reportgen.analyze.system_rows import SystemRows, on_same_items, shared_items, systems_of
from reportgen.model.categorical import Array
from reportgen.model.comparison import ALPHA, Comparison
from reportgen.model.findings import Example
from reportgen.model.gates import FAILED, Check, Duel, LacksNumbers, TooFewAnswers
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Way
from reportgen.model.runs import NUMBER
from reportgen.stats.metrics import FALSE_ALARM_RATE
from reportgen.stats.significance import data_needed, data_to_settle, holm, uneven_split

Match = Mapping[str, Pairing]  # the same two systems on each test set, by its name
_MOST_BROKEN = 10


def outcome_of(match: Match, require: Sequence[str]) -> Check:
    """The verdict on the whole, unless the candidate is worse in a further comparison.

    Those share one correction, so that many test sets or measures do not fail an equal candidate.
    """
    charged = {name: _on_the_opponents_items(each) for name, each in match.items()}
    whole, gaps = _whole(charged), {name: _gaps(each) for name, each in match.items()}
    on_whole, duels = _duel(whole, sum(gaps.values())), _further_duels(charged, whole, gaps, require)
    further: list[tuple[float, Check]] = [*((each.comparison.p, each) for each in duels), *_lacking_numbers(match)]
    clearest = sorted(zip(holm([p for p, _ in further]), further, strict=True), key=lambda each: each[0])
    failures = (found for p, (_, found) in clearest if p < ALPHA and found.status == FAILED)
    doubts = filter(None, map(_too_few_answers, charged.values()))
    found = on_whole if on_whole.status == FAILED else next(chain(failures, doubts), on_whole)
    if not isinstance(found, Duel):
        return found
    parts = (on_whole, *(each for each in duels if not each.way or each is found))
    worst_first = sorted((each for each in parts if each.test_set), key=lambda each: each.comparison.gain)
    sets = {each.test_set: match[each.test_set] for each in worst_first} or {"": next(iter(match.values()))}
    examples = ((name, example) for name, pairing in sets.items() for example in _broken(pairing, found.metric))
    return replace(found, parts=parts, broken=tuple(islice(examples, _MOST_BROKEN)))


def _broken(pairing: Pairing, metric: Metric) -> tuple[Example, ...]:
    """Some of the items that got worse. A further measure has its own, whose answer would be the first measure's."""
    scorer, items = pairing.scorer, shared_items([pairing.own, pairing.other])
    if not len(items):
        return ()
    now, before = pairing.own.on(items), pairing.other.on(items)
    is_further = metric.measure and metric != scorer.metric
    if is_further:
        change = now[NUMBER + metric.measure].to_numpy() - before[NUMBER + metric.measure].to_numpy()
        broke = change > 0 if metric.lower_is_better else change < 0
    else:
        _, broke = scorer.kind.fixed_and_broke(now, before)
    found = sample("broke", now[broke], pairing.own, scorer, scorer.settings.item_text, _MOST_BROKEN).examples
    return tuple(replace(each, answer="") for each in found) if is_further else found


def _too_few_answers(pairing: Pairing) -> TooFewAnswers | None:
    """A comparison says little of a candidate if it leaves out most of its items, or cannot know which it lacks."""
    own, other = pairing.own, pairing.other
    if not pairing.comparison.paired:
        return (
            TooFewAnswers(own.system, other.system, "no_ids", own.size, other.size) if own.size < other.size else None
        )
    shared = int(np.isin(own.first_items, other.first_items).sum())
    items = own.size + own.ungraded // int(own.repeats.max())
    return TooFewAnswers(own.system, other.system, "few_shared", shared, items) if 2 * shared < items else None


def _on_the_opponents_items(pairing: Pairing) -> Pairing:
    """With a mistake for each missing or blank answer. A measure has no wrong answer, so it keeps the shared items."""
    if pairing.scorer.has_nothing_to_find:  # only false alarms tell the two apart
        pairing = replace(pairing, metric=FALSE_ALARM_RATE)
    if pairing.scorer.metric.measure:
        return pairing
    return pairing.with_gaps_as_mistakes(_lacked(pairing), pairing.other.rows[:0])


def _lacked(pairing: Pairing) -> pd.DataFrame:
    """The opponent's rows of the items that the candidate lacks, in the repeats that it ran."""
    own, other = pairing.own, pairing.other
    if not len(shared_items([own, other])):
        return other.rows[:0]
    return other.rows[~np.isin(other.items, own.items) & (other.repeats <= own.repeats.max())]


def _gaps(pairing: Pairing) -> int:
    if pairing.scorer.metric.measure:
        return 0
    return len(_lacked(pairing)) + pairing.scorer.kind.blanks(pairing.own.rows, pairing.scorer.metric)


def _whole(match: Match) -> Pairing:
    """The pairing on the mean of the sets, or on the only one."""
    counted = [each for each in match.values() if not each.scorer.has_nothing_to_find] or list(match.values())
    if len(counted) == 1:
        return counted[0]
    sides = [[each.own for each in counted], [each.other for each in counted]]
    run = joined([each.scorer.run for each in counted], sides)
    own, other = systems_of(run)
    return Pairing(own, other, scorer_of(run, counted[0].scorer.settings), counted[0].metric)


def _further_duels(charged: Match, whole: Pairing, gaps: Mapping[str, int], require: Sequence[str]) -> list[Duel]:
    all_gaps = sum(gaps.values())
    duels = [_duel(each, gaps[name], name) for name, each in charged.items() if len(charged) > 1]
    duels += [_duel(_in_metric(whole, metric), all_gaps) for metric in _further_metrics(whole, require)]
    ways: dict[Way, Pairing | None] = {"halves": whole.with_thresholds_from_halves(), "repeats": whole.on_all_repeats()}
    return duels + [_duel(each, all_gaps, way=way) for way, each in ways.items() if each]


def _further_metrics(whole: Pairing, require: Sequence[str]) -> list[Metric]:
    """Each further measure and each target's metric."""
    scorer, rows = whole.scorer, whole.own.rows
    found = scorer.measures
    targets = targets_among(scorer.metrics, require)
    found += [each.metric for each in targets if scorer.jackknife_if_known(rows, each.metric)]
    # Flagging everything has a perfect recall, so a candidate that does no better is held to F1 or the like.
    can_be_gamed = scorer.metric.stand_in and not scorer.has_nothing_to_find
    if can_be_gamed and (idle := NoWorkCheck(Comparer(scorer)).objection(whole.own)):
        found.append(idle.metric)
    return [each for each in dict.fromkeys(found) if each != scorer.metric]


def _in_metric(pairing: Pairing, metric: Metric) -> Pairing:
    """A further measure is compared on the items for which both have a number."""
    if measure := metric.measure:
        own, other = (each.rows[each.rows[NUMBER + measure].notna()] for each in (pairing.own, pairing.other))
        if len(own) and len(other):
            pairing = replace(pairing, own=replace(pairing.own, rows=own), other=replace(pairing.other, rows=other))
    return replace(pairing, metric=metric)


def _lacking_numbers(match: Match) -> Iterator[tuple[float, Check]]:
    """For each measure of which the candidate lacks more numbers than its opponent, how uneven that is."""
    first = next(iter(match.values()))
    for metric in first.scorer.measures:
        own, other = np.sum([_only_one_has(each, NUMBER + metric.measure) for each in match.values()], axis=0).tolist()
        if own > other:
            yield uneven_split(own, other), LacksNumbers(first.own.system, first.other.system, metric, own, other)


def _only_one_has(pairing: Pairing, column: str) -> tuple[int, int]:
    """How many items only the opponent has a number for, and how many only the candidate has."""
    own, other = pairing.own, pairing.other
    if not len(shared_items([own, other])):
        return 0, 0

    def with_a_number(system: SystemRows) -> Array:
        both_ran = system.repeats <= min(own.repeats.max(), other.repeats.max())
        return np.asarray(system.items[system.rows[column].notna().to_numpy() & both_ran])

    of_own, of_other = with_a_number(own), with_a_number(other)
    other_lacks = len(np.setdiff1d(of_own, of_other))
    if other.system.date < own.system.date:  # an item that is newer than a run is not one that it lacks
        other_lacks = min(other_lacks, other.ungraded + int(other.rows[column].isna().sum()))
    return len(np.setdiff1d(of_other, of_own)), other_lacks


def _duel(pairing: Pairing, gaps: int, test_set: str = "", way: Way | None = None) -> Duel:
    scorer, found, fixed, broke = pairing.scorer, pairing.comparison, 0, 0
    metric = pairing.metric or scorer.metric
    if found.paired and (metric == scorer.metric or not scorer.metric.measure):
        rows = (each.rows for each in on_same_items(pairing.own, pairing.other))
        fixed, broke = (int(each.sum()) for each in scorer.kind.fixed_and_broke(*rows))
    size = sized(_data_to_tell(found), pairing.other, scorer)
    own, other = pairing.own.system, pairing.other.system
    return Duel(own, other, metric, found, fixed, broke, gaps, size, test_set, way)


def _data_to_tell(found: Comparison) -> float | None:
    """How many times the test would show the candidate to be within the margin, or else to be worse."""
    if found.interval is None:
        return None
    to_margin = data_to_settle(found.difference, found.interval, -found.direction * found.margin)
    is_behind = found.gain < 0 and (-found.gain > found.margin or not found.margin_is_given)
    to_worse = data_needed(found) if is_behind else None
    return to_worse if to_worse and (-found.gain > found.margin or to_worse < to_margin) else to_margin
