"""The cautions on an answer, in words."""

from dataclasses import replace
from typing import assert_never

from reportgen.compose.targets import bound_text, figure_name, value_text
from reportgen.compose.words import Said, Words, some_of
from reportgen.model.answer import (
    Caution,
    LostSet,
    MoreLostSets,
    NotRerun,
    Outdone,
    RepeatsOverlap,
    TargetInDoubt,
    TargetUnknown,
    WeakSlice,
)
from reportgen.model.ranking import Standing

_MOST_SETS = 3


def caution(words: Words, found: Caution, subject: Standing) -> Said:
    match found:
        case TargetInDoubt(attainment=each):
            assert each.interval
            low, high = (value_text(words, replace(each, value=end)) for end in (each.interval.low, each.interval.high))
            values = {
                "figure": figure_name(words, each.target),
                "bound": bound_text(words, each.target),
                "low": low,
                "high": high,
            }
            if each.is_missed:
                return words.both("answer.just_misses", "brief.just_misses", value=value_text(words, each), **values)
            return words.both("answer.may_miss", "brief.may_miss", **values)
        case TargetUnknown():
            figure = figure_name(words, found.attainment.target)
            return words.both(
                "answer.unknown_figure", "brief.unknown_figure", system=words.name(found.system), figure=figure
            )
        case NotRerun():
            scores = _against(words, found.rival, found.own, found.other)
            return words.both("answer.not_rerun", "brief.not_rerun", n=found.items, **scores)
        case WeakSlice():
            where = {"slice": words.slice(found.name), "value": words.slice_value(found.value)}
            scores = _against(words, found.rival, found.own, found.other, found.metric)
            return words.both("answer.weak_slice", "brief.weak_slice", **where, **scores)
        case LostSet(own=own, rival=rival):
            scores = _against(words, rival, own.score.values[words.ranked_by], rival.score.values[words.ranked_by])
            name = words.slice_value(found.test_set)
            return words.both("answer.lost_set", "brief.lost_set", set=name, system=words.name(own), **scores)
        case MoreLostSets():
            names = [words.slice_value(name) for name in found.test_sets]
            return words.both("answer.lost_sets", "brief.lost_sets", n=len(names), sets=some_of(names, _MOST_SETS))
        case Outdone():
            scores = _against(words, found.rival, found.own, found.other)
            return words.both(
                "answer.outdone", "brief.outdone", system=words.name(found.first), n=found.items, **scores
            )
        case RepeatsOverlap():
            scores = _against(words, found.rival, found.own, found.other)
            return words.both("answer.repeats_overlap", "brief.repeats_overlap", system=words.name(subject), **scores)
        case _:
            assert_never(found)


def _against(words: Words, rival: Standing, own: float | None, other: float | None, metric: str = "") -> dict[str, str]:
    """The placeholders of a sentence that sets a system's score against a rival's."""
    return {"rival": words.name(rival), **words.against(own, other, metric)}
