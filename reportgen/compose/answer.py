"""The answer in words. Page 1, the talk, summary.md and the terminal all give this one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never

from reportgen.compose.cautions import caution
from reportgen.compose.costs import range_table
from reportgen.compose.gates import gate_writer
from reportgen.compose.keys import NO_WORK
from reportgen.compose.kinds.parts import KindPages, figure_cell, priced_by
from reportgen.compose.targets import bound_text, figure_name, targets_text, value_text
from reportgen.compose.thresholds import tuned_table
from reportgen.compose.words import Said, Words, cell
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    FailsGate,
    Ground,
    Keep,
    LostLead,
    MeetsTargets,
    MissesTargets,
    NearlyMeets,
    NothingToFind,
    Objection,
    OneClass,
    OnlyOne,
    Rejected,
    Switch,
    Tie,
    TooFew,
    TradeOff,
    UnlikeTests,
    Unproven,
    Use,
    Useless,
)
from reportgen.model.document import Table, Text
from reportgen.model.ranking import Standing

_MOST_ROWS = 6
_CHEAPER = {
    "cost": ("answer.why_cost", "brief.why_cost"),
    "seconds_median": ("answer.why_median", "brief.why_seconds"),
    "seconds": ("answer.why_seconds", "brief.why_seconds"),
}


@dataclass(frozen=True)
class WordedAnswer:
    headline: Said
    reasons: tuple[Said, ...]
    decision: Text  # what is left for people to decide
    picture: Table | None = None
    cautions: tuple[Said, ...] = ()

    @property
    def in_full(self) -> list[Text]:
        """The headline, the reasons and the cautions, as a page has them."""
        return [each.page for each in (self.headline, *self.reasons, *self.cautions)]


def worded_answer(pages: KindPages) -> WordedAnswer:
    answer = pages.analysis.answer
    cautions = tuple(caution(pages.words, each, answer.subject) for each in answer.cautions)
    return replace(_without_cautions(pages, answer), cautions=cautions)


def _without_cautions(pages: KindPages, answer: Answer) -> WordedAnswer:
    words, system = pages.words, pages.words.name(answer.subject)
    match answer:
        case Use(ground=OnlyOne()):
            headline, decision = words.both("answer.only", "brief.only", system=system), words.say("decide.adopt")
        case Use():
            headline, decision = words.both("answer.use", "brief.use", system=system), words.say("decide.adopt")
        case Switch():
            headline, decision = words.both("answer.switch", "brief.switch", system=system), words.say("decide.adopt")
        case Keep():
            headline, decision = words.both("answer.keep", "brief.keep", system=system), words.say("decide.keep")
        case Tie():
            headline = words.both("answer.tie", "brief.tie", n=answer.tied)
            return WordedAnswer(headline, tuple(_why_tie(words, answer)), words.say("decide.tie"))
        case TradeOff():
            reason = words.both("answer.why_trade_off", "brief.why_trade_off", metric=words.metric())
            headline = words.both("answer.trade_off", "brief.trade_off")
            return WordedAnswer(headline, (reason,), words.say("decide.trade_off"), range_table(words, answer.ranges))
        case Rejected():
            return _rejected(pages, answer.subject, answer.objection)
        case _:
            assert_never(answer)
    return WordedAnswer(headline, tuple(_grounds(pages, answer.subject, answer.ground)), decision)


def _grounds(pages: KindPages, subject: Standing, ground: Ground) -> Iterator[Said]:
    words = pages.words
    own = {"metric": words.metric(), "value": words.value(subject.score)}
    match ground:
        case OnlyOne():
            yield Said(pages.figures(subject).in_a_sentence, ())  # a slide has the same counts in its picture
            if ground.has_no_work_score:
                yield words.both("answer.beats_idle", "brief.beats_idle")
            else:
                yield words.both("answer.no_floor", "brief.no_floor")
        case Best(runner_up=rival):
            next_best = {"rival": words.name(rival), "rivals": words.value(rival.score)}
            yield words.both("answer.why_best", "brief.why_best", n=ground.rivals, **own, **next_best)
        case BeatsBaseline():
            yield words.both("answer.why_beats_baseline", "brief.why_beats_baseline", n=ground.others, **own)
        case BaselineHolds():
            yield words.both("answer.why_baseline", "brief.why_baseline", **own)
        case Cheaper(of=of, rival=rival):
            prices = {"own": words.price(subject.score, of), "rivals": words.price(rival.score, of)}
            yield words.both(*_CHEAPER[of], rival=words.name(rival), rows=priced_by(pages), **own, **prices)
            if ground.worst_fall:
                yield words.both("answer.worst_case", "brief.worst_case", points=words.points(ground.worst_fall), **own)
        case MeetsTargets():
            targets = {"wanted": targets_text(words, pages.analysis.targets), "count": len(pages.analysis.targets)}
            if ground.others:
                yield words.both(
                    "answer.why_first_on_target", "brief.why_first_on_target", n=ground.others + 1, **own, **targets
                )
            else:
                yield words.both("answer.why_only_on_target", "brief.why_only_on_target", **targets)
        case NearlyMeets(rival=rival):
            best = {"rival": words.name(rival), "rivals": words.value(rival.score)}
            yield words.both("answer.why_nearly_meets", "brief.why_nearly_meets", **own, **best)
        case _:
            assert_never(ground)


def _why_tie(words: Words, tie: Tie) -> Iterator[Said]:
    own = {"metric": words.metric(), "value": words.value(tie.subject.score)}
    if tie.level > 1:
        yield words.both("answer.why_level", "brief.why_level", n=tie.level, **own)
    else:
        rival = {"rival": words.name(tie.rival), "rivals": words.value(tie.rival.score)}
        yield words.both("answer.why_tie", "brief.why_tie", system=words.name(tie.subject), **own, **rival)
    if tie.is_one_model:
        yield words.both("answer.one_model", "brief.one_model", model=words.model(tie.subject.system))


def _rejected(pages: KindPages, subject: Standing, objection: Objection) -> WordedAnswer:
    words, system = pages.words, pages.words.name(subject)
    match objection:
        case NothingToFind(false_alarms=fp):
            headline = words.both("answer.nothing_to_find", "brief.nothing_to_find")
            reason = words.both("answer.why_nothing_to_find", "brief.why_nothing_to_find", system=system, fp=fp)
            return WordedAnswer(headline, (reason,), words.say("decide.nothing_to_find"))
        case OneClass():
            headline = words.both("answer.one_class", "brief.one_class")
            reason = words.both("answer.why_one_class", "brief.why_one_class")
            return WordedAnswer(headline, (reason,), words.say("decide.one_class"))
        case TooFew():
            few = words.say("answer.count_group" if objection.are_groups else "answer.count_item", n=objection.count)
            no_work = words.text(NO_WORK[objection.no_work])
            headline = words.both("answer.too_few", "brief.too_few")
            reason = words.both("answer.why_too_few", "brief.why_too_few", few=few, system=system, idle=no_work)
            return WordedAnswer(headline, (reason,), words.say("decide.too_few"))
        case Useless():
            values = _against_no_work(words, objection)
            headline = words.both("answer.useless", "brief.useless", system=system, **values)
            reason = words.both("answer.why_useless", "brief.why_useless", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.useless"))
        case Unproven():
            values = _against_no_work(words, objection)
            headline = words.both("answer.unproven", "brief.unproven", system=system, **values)
            reason = words.both("answer.why_unproven", "brief.why_unproven", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.unproven"))
        case UnlikeTests():
            values = {"system": system, "rival": words.name(objection.rival), "metric": words.metric()}
            headline = words.both("answer.unlike", "brief.unlike")
            reason = words.both("answer.why_unlike", "brief.why_unlike", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.unlike"), _unlike_table(pages))
        case LostLead():
            return _lost_lead(pages, system, objection)
        case MissesTargets(missed=missed):
            lacks = "; ".join(
                words.text(
                    "target.lacks",
                    figure=figure_name(words, each.target),
                    value=value_text(words, each),
                    bound=bound_text(words, each.target),
                )
                for each in missed
            )
            headline = words.both("answer.off_target", "brief.off_target", n=len(pages.analysis.targets))
            reason = words.both("answer.why_off_target", "brief.why_off_target", system=system, lacks=lacks)
            return WordedAnswer(headline, (reason,), words.say("decide.off_target"))
        case FailsGate(failure=failure):
            headline = words.both("answer.fails_gate", "brief.fails_gate", system=system)
            is_told_already = failure in pages.analysis.gates  # a floor is a gate only for the best of this run
            told = gate_writer(pages).reason(failure)
            return WordedAnswer(
                headline, () if is_told_already else (Said(told, told),), words.say("decide.fails_gate")
            )
        case _:
            assert_never(objection)


def _against_no_work(words: Words, objection: Useless | Unproven) -> dict[str, str]:
    return {
        "idle": words.text(NO_WORK[objection.no_work]),
        "metric": words.metric(objection.metric),
        "own": words.figure(objection.own, objection.metric),
        "rivals": words.figure(objection.other, objection.metric),
    }


def _lost_lead(pages: KindPages, system: str, lost: LostLead) -> WordedAnswer:
    words, curves = pages.words, pages.analysis.findings.curves
    values = {
        "rival": words.name(lost.rival),
        "metric": words.metric(),
        "own": words.figure(lost.own, words.ranked_by),
        "rivals": words.figure(lost.other, words.ranked_by),
    }
    match lost.way:
        case "silence":
            headline = words.both("answer.silence", "brief.silence", system=system)
            reason = words.both("answer.why_silence", "brief.why_silence", n=lost.unanswered, **values)
            return WordedAnswer(headline, (reason,), words.say("decide.silence"))
        case "threshold":
            headline = words.both("answer.threshold", "brief.threshold", system=system)
            reason = words.both("answer.why_threshold", "brief.why_threshold", **values)
            picture = tuned_table(words, curves[:_MOST_ROWS]) if curves else None
            return WordedAnswer(headline, (reason,), words.say("decide.threshold"), picture)
        case "repeats":
            headline = words.both("answer.repeats", "brief.repeats", system=system)
            reason = words.both("answer.why_repeats", "brief.why_repeats", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.repeats"))
        case "corrections":
            headline = words.both("answer.corrections", "brief.corrections", system=system)
            reason = words.both("answer.why_corrections", "brief.why_corrections", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.corrections"))
        case "all_sets":
            headline = words.both("answer.all_sets", "brief.all_sets", system=system)
            reason = words.both("answer.why_all_sets", "brief.why_all_sets", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.all_sets"))
        case _:
            assert_never(lost.way)


def _unlike_table(pages: KindPages) -> Table | None:
    """Each system's share of the focus class, and the two rates that do not move with it. A mean has no such share."""
    if not pages.analysis.first.score.counts:
        return None
    columns = ("column.base_rate", "recall", "false_alarm_rate")
    rows = tuple(
        (cell(pages.words.short(each)), *(figure_cell(pages, each.score, name) for name in columns))
        for each in pages.analysis.ranked[:_MOST_ROWS]
    )
    return Table(pages.words.header("column.system", *columns), rows)
