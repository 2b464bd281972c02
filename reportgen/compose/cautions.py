"""The cautions on an answer, in words."""

from dataclasses import replace
from typing import assert_never

from reportgen.compose.targets import bound_text, figure_name, value_text
from reportgen.compose.words import Words, some_of
from reportgen.language.text import Text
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


def caution(words: Words, found: Caution, subject: Standing) -> Text:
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
                return words.say("answer.just_misses", value=value_text(words, each), **values)
            return words.say("answer.may_miss", **values)
        case TargetUnknown():
            figure = figure_name(words, found.attainment.target)
            return words.say("answer.unknown_figure", system=words.name(found.system), figure=figure)
        case NotRerun():
            scores = _against(words, found.rival, found.own, found.other)
            return words.say("answer.not_rerun", n=found.items, **scores)
        case WeakSlice():
            where = {"slice": words.slice(found.name), "value": words.slice_value(found.value)}
            scores = _against(words, found.rival, found.own, found.other, found.metric)
            return words.say("answer.weak_slice", **where, **scores)
        case LostSet(own=own, rival=rival):
            scores = _against(words, rival, own.score.values[words.ranked_by], rival.score.values[words.ranked_by])
            name = words.slice_value(found.test_set)
            return words.say("answer.lost_set", set=name, system=words.name(own), **scores)
        case MoreLostSets():
            names = [words.slice_value(name) for name in found.test_sets]
            return words.say("answer.lost_sets", n=len(names), sets=some_of(names, _MOST_SETS))
        case Outdone():
            scores = _against(words, found.rival, found.own, found.other)
            return words.say("answer.outdone", system=words.name(found.first), n=found.items, **scores)
        case RepeatsOverlap():
            scores = _against(words, found.rival, found.own, found.other)
            return words.say("answer.repeats_overlap", system=words.name(subject), **scores)
        case _:
            assert_never(found)


def _against(words: Words, rival: Standing, own: float | None, other: float | None, metric: str = "") -> dict[str, str]:
    """The placeholders of a sentence that sets a system's score against a rival's."""
    return {"rival": words.name(rival), **words.against(own, other, metric)}
