"""What must be seen wherever the answer is."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.analyze.decide.ranking import Ranking
from reportgen.analyze.system_rows import shared_items
from reportgen.model.answer import (
    Answer,
    BeatsBaseline,
    Best,
    Caution,
    NotRerun,
    Outdone,
    Recommended,
    RepeatsOverlap,
    TargetInDoubt,
    TargetUnknown,
    WeakSlice,
)
from reportgen.model.ranking import Standing


def with_cautions(answer: Answer, ranking: Ranking, weak_slice: WeakSlice | None) -> Answer:
    """The answer with its cautions, the gravest first."""
    not_rerun, outdone = _not_rerun(answer, ranking), _outdone(ranking)
    if not_rerun and outdone and outdone.rival is not_rerun.rival:
        outdone = None
    found: list[Caution | None] = [not_rerun, outdone, *_on_targets(answer, ranking), weak_slice]
    found.append(_repeats_overlap(answer, ranking))
    return replace(answer, cautions=tuple(filter(None, found)))


def _on_targets(answer: Answer, ranking: Ranking) -> Iterator[TargetInDoubt | TargetUnknown]:
    if isinstance(answer, Recommended):
        yield from (TargetInDoubt(each) for each in answer.subject.targets if each.is_within_chance)
    for standing in dict.fromkeys((answer.subject, *(each.standing for each in ranking.tied))):
        yield from (TargetUnknown(standing, each) for each in standing.targets if each.is_unknown)


def _not_rerun(answer: Answer, ranking: Ranking) -> NotRerun | None:
    """The best of the earlier systems that only the new items keep out of the ranking, unless it is beaten."""
    subject = ranking.entry_of(answer.subject)
    for rival in ranking.entries:
        standing, items = rival.standing, shared_items([subject.whole, rival.whole])
        ran_all_of_its_time = standing.earlier and not len(rival.missing)
        is_kept_out = standing.set_aside and ran_all_of_its_time and not standing.out_by_targets
        if is_kept_out and 0 < len(items) < len(subject.whole.items) and rival is not subject:
            found = ranking.compare(subject, rival)
            if found.verdict != "better":
                return NotRerun(standing, len(items), found.own, found.other, len(subject.whole.items) - len(items))
    return None


def _outdone(ranking: Ranking) -> Outdone | None:
    first = ranking.first
    for rival in ranking.entries:
        test = rival.standing.against_best
        is_kept_out = rival.standing.set_aside and not rival.standing.out_by_targets
        if is_kept_out and test and test.paired and test.verdict == "worse":
            return Outdone(first.standing, rival.standing, test.shared, test.own, test.other)
    return None


def _repeats_overlap(answer: Answer, ranking: Ranking) -> RepeatsOverlap | None:
    """The tests allow for the choice of items, and not for a seed that trains a better or a worse model."""
    if not isinstance(answer, Recommended) or "repeat" not in ranking.scorer.run.rows:
        return None
    if isinstance(answer.ground, Best):
        beaten = ranking.contenders[1:]
    elif isinstance(answer.ground, BeatsBaseline) and ranking.baseline:
        beaten = [ranking.baseline]
    else:
        return None
    metric = ranking.comparer.metric
    own = min(_single_repeats(answer.subject, metric.name), key=metric.merit)
    for rival in beaten:
        other = max(_single_repeats(rival.standing, metric.name), key=metric.merit)
        if metric.merit(other) > metric.merit(own):
            return RepeatsOverlap(rival.standing, own, other)
    return None


def _single_repeats(standing: Standing, metric: str) -> list[float]:
    """A system's lowest and highest score in a single repeat."""
    if spread := standing.own_score.spreads.get(metric):
        return [spread.low, spread.high]
    return [standing.own_score.values[metric] or 0]
