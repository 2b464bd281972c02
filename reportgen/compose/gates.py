"""What each gate found, in words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from reportgen.compose.keys import SCORED
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import Words, some_of
from reportgen.errors import clip
from reportgen.language.text import Text, spaced
from reportgen.model.gates import (
    CANNOT_TELL,
    FAILED,
    PASSED,
    Accepted,
    Check,
    Duel,
    Floor,
    GateOutcome,
    LacksNumbers,
    LacksSets,
    NothingCompared,
    TooFewAnswers,
)
from reportgen.model.runs import System
from reportgen.model.values import side_by_side

_MOST_SETS = 5
_STATUS = {PASSED: "gate.passed", FAILED: "gate.failed", CANNOT_TELL: "gate.cannot_tell"}
_NOTHING = {"no_earlier_run": "gate.no_earlier_run", "other_test": "gate.other_test", "unreadable": "gate.unreadable"}
_TOO_FEW = {"no_ids": "gate.partial", "few_shared": "gate.few_shared", "few_grades": "gate.too_few_numbers"}
_VERDICTS = {"better": "gate.better", "worse": "gate.worse", "as_good": "gate.as_good", "cannot_tell": "gate.too_small"}


@dataclass(frozen=True)
class GateWriter:
    words: Words
    name: Callable[[System], str]  # the terminal and programs get a system's label, and the pages its display name

    def line(self, outcome: GateOutcome) -> Text:
        """The gate's outcome and its reason, with the flag that would change it."""
        return self.words.say(_STATUS[outcome.status], reason=self.in_full(outcome))

    def outcome(self, outcome: GateOutcome) -> Text:
        return self.words.say(_STATUS[outcome.status], reason=outcome.label or outcome.flag)

    def on_a_page(self, outcome: GateOutcome) -> Text:
        return self.words.say(_STATUS[outcome.status], reason=self.reason(outcome.found))

    def in_full(self, outcome: GateOutcome) -> Text:
        words, found = self.words, outcome.found
        told = [self.reason(found)]
        if isinstance(found, Duel) and found.status == CANNOT_TELL and found.comparison.worst_fall < self._range(found):
            told.append(words.say("gate.set_a_margin", margin=self._margin_that_passes(found)))
        if outcome.status and outcome.flag == "--fail-on-regression":
            told.append(words.say("gate.accept_it"))
        return spaced(*told)

    def reason(self, found: Check | NothingCompared) -> Text:
        """The reason alone, for a reader who does not run the command."""
        told = self._reason(found)
        if isinstance(found, Floor | Duel) and found.test_set:
            return self.words.say("sets.about", set=self.words.slice_value(found.test_set), text=told)
        return told

    def _reason(self, found: Check | NothingCompared) -> Text:
        words = self.words
        match found:
            case NothingCompared():
                return words.say(_NOTHING[found.reason], date=found.date)
            case Floor():
                return self._floor(found)
            case Duel():
                return self._duel(found)
            case LacksSets(test_sets=names):
                sets = some_of([words.slice_value(name) for name in names], _MOST_SETS)
                return words.say("gate.lacks_sets", system=self.name(found.system), n=len(names), sets=sets)
            case LacksNumbers():
                names_of = self.names(found.system, found.opponent)
                return words.say(
                    "gate.lacks_numbers", metric=words.metric(found.metric), n=found.own, other=found.other, **names_of
                )
            case TooFewAnswers():
                names_of = self.names(found.system, found.opponent)
                return words.say(_TOO_FEW[found.reason], n=found.answers, total=found.of, **names_of)
            case Accepted():
                return words.say("gate.accepted", system=self.name(found.system))
            case _:
                assert_never(found)

    def _floor(self, floor: Floor) -> Text:
        words, found = self.words, floor.attainment
        values = {
            "system": self.name(floor.system),
            "metric": words.metric(found.target.metric),
            "bound": words.bound(found.target),
        }
        if found.value is None:
            return words.say("gate.undefined", **values)
        key = "gate.over" if found.target.metric.lower_is_better else "gate.under"
        told = words.say(key, value=words.attained(found, words.decimals), **values)
        return spaced(told, words.say("gate.charged", n=found.absent) if found.absent else ())

    def _duel(self, duel: Duel) -> Text:
        words, found = self.words, duel.comparison
        values = {
            **self.names(duel.system, duel.opponent),
            **side_by_side(found.own, found.other, duel.metric),
            "margin": words.margin(found.margin, duel.metric),
        }
        if found.unlike:
            return words.say("gate.unlike", **values)
        if duel.status and None in (found.own, found.other):
            return words.say("gate.no_figure", **values)
        if found.never_worse and found.verdict == "as_good":
            return words.say("gate.never_worse", **values)
        if found.verdict == "as_good":
            values["points"] = words.points(found.worst_fall, duel.metric)
        told = [words.say(_VERDICTS[found.verdict], **values)]
        if duel.way:
            told.append(words.say("gate.scored", way=words.text(SCORED[duel.way])))
        if duel.status and duel.gaps:
            told.append(words.say("gate.charged", n=duel.gaps))
        if duel.status and (duel.broke or duel.fixed):
            told.append(words.say("gate.flips", broke=duel.broke, fixed=duel.fixed))
        if duel.status == CANNOT_TELL:
            size = duel.size
            told.append(words.say("gate.size" if size.needed else "gate.larger", size=size.phrase, now=size.now))
        return spaced(*told)

    def names(self, system: System, opponent: System) -> dict[str, str]:
        earlier_run = self.words.text("gate.earlier_run", date=opponent.date.isoformat())
        return {
            "system": self.name(system),
            "baseline": earlier_run if opponent.name == system.name else self.name(opponent),
        }

    def _range(self, duel: Duel) -> float:
        """Beyond this, --margin would accept anything."""
        metric = duel.metric
        return 0.98 if metric.is_in_points or metric.is_percent else math.inf

    def _margin_that_passes(self, duel: Duel) -> str:
        """The worst fall, rounded up to two digits."""
        fall = duel.comparison.worst_fall
        step = 10.0 ** (math.floor(math.log10(fall)) - 1)
        margin = (math.floor(fall / step) + 1) * step
        return f"{100 * margin:g}%" if duel.metric.is_percent else f"{margin:g}"


def gate_writer(pages: KindPages, by_label: bool = False) -> GateWriter:
    if by_label:
        return GateWriter(pages.words.precise, lambda system: clip(system.label, 200))
    return GateWriter(pages.words, pages.words.name)


def passes_in_brief(pages: KindPages) -> Text:
    """For page 1: of the gates that passed, the one that could hide most."""
    passes = [each.found for each in pages.analysis.gates if each.status == PASSED]
    if not passes:
        return ()
    weakest = max(passes, key=lambda each: each.comparison.worst_fall if isinstance(each, Duel) else -1)
    key = "gate.passed" if len(passes) == 1 else "gate.several_passed"
    return pages.words.say(key, n=len(passes), reason=gate_writer(pages).reason(weakest))
