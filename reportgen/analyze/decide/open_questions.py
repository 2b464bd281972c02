"""What the answer leaves open, and what would settle it."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen.analyze.decide.cautions import not_rerun, targets_in_doubt
from reportgen.analyze.decide.data_needed import sized
from reportgen.analyze.decide.prices import cheaper_rivals, hides_a_loss
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.errors import clip
from reportgen.language.messages import Phrase
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    Cheaper,
    LacksBaseline,
    MissesTargets,
    NoBetter,
    Recommended,
    Rejected,
    Tie,
)
from reportgen.model.findings import NO_WORK, DataNeeded, Ends, MoreData, Step
from reportgen.model.targets import Attainment
from reportgen.model.values import Margin
from reportgen.stats.metrics import PRECISION
from reportgen.stats.significance import data_needed, data_to_settle


def steps_to_settle(answer: Answer, ranking: Ranking) -> Iterator[Step]:
    subject = ranking.entry_of(answer.subject)
    if rival := not_rerun(answer, ranking):
        yield _run_on_new_items(rival, subject)
    yield from (_for_target(subject, each, ranking) for each in targets_in_doubt(answer))
    match answer:
        case Rejected(objection=MissesTargets(missed=missed)) if all(each.is_within_chance for each in missed):
            yield from (_for_target(subject, each, ranking) for each in missed)
        case Rejected(objection=NoBetter(is_ahead=True) as idle):
            question = Phrase("size.whether_of_use", system=answer.subject, idle=Phrase(NO_WORK[idle.no_work]))
            yield _more_data(question, sized(idle.more_data, subject.ranked, ranking.scorer))
        case Rejected(objection=LacksBaseline(name)):
            yield Step(Phrase("step.run_in_use", system=clip(name)), about="answer")
        case Tie(ends=Ends() as ends):  # no larger test would say which mistake hurts more
            yield Step(_agree_on_a_target(ends), about="answer")
        case Tie(is_unlike=False):
            yield _for_rivals(subject, ranking.entry_of(answer.among[1]), ranking)
        case Recommended(action="keep") if subject.standing.set_aside:
            yield _run_on_new_items(subject, ranking.first)
        case Recommended(ground=BaselineHolds()) if ranking.compare(ranking.first, subject).gain > 0:
            yield _for_rivals(ranking.first, subject, ranking)
    if not isinstance(answer, Rejected) and not isinstance(getattr(answer, "ground", None), Cheaper):
        yield from _for_price(subject, ranking)


def _run_on_new_items(entry: Entry, that_has_them: Entry) -> Step:
    new_items = np.setdiff1d(that_has_them.whole.items, entry.whole.items)
    return Step(Phrase("step.run_on_new_items", system=entry.standing, n=len(new_items)), about="answer")


def _agree_on_a_target(ends: Ends) -> Phrase:
    """The example is the highest tenth that the sparing system's precision reaches, if the eager one's does not."""
    tenths = min(9, math.floor(10 * (ends.sparing.score.of(PRECISION) or 0)))
    parts_them = tenths / 10 > (ends.eager.score.of(PRECISION) or 0)
    return Phrase("step.agree_on", n=tenths) if parts_them else Phrase("step.agree")


def _more_data(question: Phrase, size: DataNeeded, is_on_a_target: bool = False) -> MoreData:
    told = Phrase("step.too_close", question=question)
    if size.needed:
        told = Phrase("step.more_data", size=size.phrase, now=size.now, question=question)
    return MoreData(told, about="answer", size=size, is_on_a_target=is_on_a_target)


def _for_target(entry: Entry, attainment: Attainment, ranking: Ranking) -> MoreData:
    assert attainment.value is not None and attainment.interval
    size = sized(
        data_to_settle(attainment.value, attainment.interval, attainment.target.bound), entry.whole, ranking.scorer
    )
    return _more_data(Phrase("size.whether_target", system=entry.standing), size, is_on_a_target=True)


def _for_rivals(first: Entry, second: Entry, ranking: Ranking) -> MoreData:
    size = sized(data_needed(ranking.compare(first, second)), first.ranked, ranking.scorer)
    return _more_data(Phrase("size.which", system=first.standing, rival=second.standing), size)


def _for_price(default: Entry, ranking: Ranking) -> Iterator[MoreData]:
    """The first cheaper rival that looks to be as good, and is not shown to be."""
    for rival in cheaper_rivals(default, ranking):
        test = ranking.compare(rival, default)
        is_open = test.verdict == "cannot_tell" and -test.gain < test.margin and not rival.standing.missed_targets
        if test.interval and is_open and not hides_a_loss(rival, default, ranking):
            factor = data_to_settle(test.difference, test.interval, -test.direction * test.margin)
            question = Phrase("size.whether_within", system=rival.standing, margin=Margin(test.margin))
            yield _more_data(question, sized(factor, rival.ranked, ranking.scorer))
            return
