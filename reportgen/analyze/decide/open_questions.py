"""What the answer leaves open, and what would settle it."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen.analyze.decide.data_needed import sized
from reportgen.analyze.decide.prices import cheaper_rivals, hides_a_loss
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.stats.significance import data_needed, data_to_settle
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    Cheaper,
    MissesTargets,
    NoBetter,
    NotRerun,
    Recommended,
    Rejected,
    TargetInDoubt,
    Tie,
)
from reportgen.model.findings import Ends
from reportgen.model.ranking import Standing
from reportgen.model.steps import AboutTheAnswer, AgreeOnTarget, MoreData, RunOnNewItems
from reportgen.model.targets import Attainment


def steps_to_settle(answer: Answer, ranking: Ranking) -> Iterator[AboutTheAnswer]:
    subject, scorer = ranking.entry_of(answer.subject), ranking.scorer
    yield from (RunOnNewItems(each.rival, each.new_items) for each in answer.cautions if isinstance(each, NotRerun))
    yield from (
        _for_target(subject, each.attainment, ranking) for each in answer.cautions if isinstance(each, TargetInDoubt)
    )
    match answer:
        case Rejected(objection=MissesTargets(missed=missed)) if all(each.is_within_chance for each in missed):
            yield from (_for_target(subject, each, ranking) for each in missed)
        case Rejected(objection=NoBetter(is_ahead=True) as idle):
            yield MoreData(answer.subject, idle.no_work, sized(idle.more_data, subject.ranked, scorer))
        case Tie(ends=Ends() as ends):  # no larger test would say which mistake hurts more
            yield AgreeOnTarget(_precision_between(ends.sparing, ends.eager))
        case Tie(is_unlike=False):
            yield _for_rivals(subject, ranking.entry_of(answer.among[1]), ranking)
        case Recommended(action="keep") if subject.standing.set_aside:
            yield RunOnNewItems(subject.standing, len(np.setdiff1d(ranking.first.whole.items, subject.whole.items)))
        case Recommended(ground=BaselineHolds()) if ranking.compare(ranking.first, subject).gain > 0:
            yield _for_rivals(ranking.first, subject, ranking)
    if not isinstance(answer, Rejected) and not isinstance(getattr(answer, "ground", None), Cheaper):
        yield from _for_price(subject, ranking)


def _precision_between(sparing: Standing, eager: Standing) -> float | None:
    """The highest tenth that the sparing system's precision reaches, if the eager one's does not."""
    tenths = math.floor(10 * (sparing.score.values["precision"] or 0)) / 10
    return min(tenths, 0.9) if min(tenths, 0.9) > (eager.score.values["precision"] or 0) else None


def _for_target(entry: Entry, attainment: Attainment, ranking: Ranking) -> MoreData:
    assert attainment.value is not None and attainment.interval
    factor = data_to_settle(attainment.value, attainment.interval, attainment.target.bound)
    return MoreData(entry.standing, attainment.target, sized(factor, entry.whole, ranking.scorer))


def _for_rivals(first: Entry, second: Entry, ranking: Ranking) -> MoreData:
    size = sized(data_needed(ranking.compare(first, second)), first.ranked, ranking.scorer)
    return MoreData(first.standing, second.standing, size)


def _for_price(default: Entry, ranking: Ranking) -> Iterator[MoreData]:
    """The first cheaper rival that looks to be as good, and is not shown to be."""
    for _, rival in cheaper_rivals(default, ranking):
        test = ranking.compare(rival, default)
        is_open = test.verdict == "cannot_tell" and -test.gain < test.margin and not rival.standing.missed_targets
        if test.interval and is_open and not hides_a_loss(rival, default, ranking):
            factor = data_to_settle(test.difference, test.interval, -test.direction * test.margin)
            yield MoreData(rival.standing, default.standing, sized(factor, rival.ranked, ranking.scorer), test.margin)
            return
