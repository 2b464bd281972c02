"""The answer in words, whatever is new. later_answer.py adds that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from reportgen.compose.costs import break_even
from reportgen.compose.counts import in_real_use
from reportgen.compose.gain import gain_in_counts, gain_in_figures, is_about_the_price, saving, tells_a_loss
from reportgen.compose.gates import gate_writer
from reportgen.compose.keys import SCORED
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.targets import shortfalls
from reportgen.compose.thresholds import threshold_to_use
from reportgen.compose.words import Words
from reportgen.errors import clip
from reportgen.language.messages import Phrase
from reportgen.language.numbers import times
from reportgen.language.text import Text, spaced, without_full_stop
from reportgen.model.answer import (
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    FailsGate,
    LacksBaseline,
    LostLead,
    LostTarget,
    MissesTargets,
    NoBetter,
    NothingToFind,
    OneClass,
    OnlyOne,
    Recommended,
    Rejected,
    RivalIsOut,
    Tie,
)
from reportgen.model.findings import NO_WORK, Loss
from reportgen.model.metrics import COST
from reportgen.model.ranking import Standing
from reportgen.model.values import side_by_side

# Each wording runs the way of its metric, since the figures follow it.
_LOSSES = {
    "macro_precision": "loss.macro_precision",
    "macro_recall": "loss.macro_recall",
    "accuracy": "loss.accuracy",
    "recall": "loss.recall",
    "precision": "loss.precision",
    "share_with_false_alarm": "loss.units",
}
_OFF_TARGET = {
    "": ("answer.off_target", "answer.why_off_target", "decide.off_target"),
    "stay": ("answer.stay", "answer.why_stay", "decide.off_target"),
    "move": ("answer.move", "answer.why_move", "decide.move"),
}
_ACTIONS = {
    "use": "answer.use",
    "switch": "answer.switch",
    "keep": "answer.keep",
}
_OUT: dict[type, str] = {
    MissesTargets: "out.targets",
    FailsGate: "out.gate",
    LostLead: "out.scoring",
    LostTarget: "out.targets",
}


@dataclass(frozen=True)
class WordedAnswer:
    action: Text
    reasons: tuple[Text, ...]  # why, and what is given up
    decision: Text  # what is left for people to decide
    with_figures: Text = ()  # the action with what it gains and loses

    @property
    def headline(self) -> Text:
        return self.with_figures or self.action


def plain_answer(pages: KindPages) -> WordedAnswer:
    answer = pages.analysis.answer
    if isinstance(answer, Rejected):
        return _rejected(pages, answer)
    told = _tie(pages, answer) if isinstance(answer, Tie) else _recommended(pages, answer)
    return replace(told, reasons=tuple(filter(None, (*told.reasons, threshold_to_use(pages)))))


def _recommended(pages: KindPages, answer: Recommended) -> WordedAnswer:
    words, analysis, subject = pages.words, pages.analysis, answer.subject
    decision = words.say("decide.keep" if answer.action == "keep" else "decide.adopt", system=subject)
    why, *more = _grounds(pages, answer)
    if isinstance(answer.ground, OnlyOne) and not analysis.targets:
        only = words.say("answer.only", system=subject)
        return WordedAnswer(only, (words.say("answer.if_good_enough"), why, *more), decision, pages.did(subject))
    name = words.name(subject)
    if answer.action == "switch" and analysis.baseline:
        name = words.apart_from(subject, analysis.baseline)
    action, counts = words.say(_ACTIONS[answer.action], system=name), gain_in_counts(pages, answer)
    clause = counts or gain_in_figures(pages, answer)
    # The counts tell the loss in a metric already.
    losses = [each for each in analysis.findings.given_up if each.metric.is_price or not tells_a_loss(pages, counts)]
    headline = words.say("answer.with_figures", action=without_full_stop(action), clause=clause) if clause else ()
    return WordedAnswer(action, (why, *_given_up(words, losses), *more), decision, headline)


def _given_up(words: Words, losses: Sequence[Loss]) -> Iterator[Text]:
    """At most one loss in a metric is named beside the prices. The figures show more."""
    told = []
    for each in [each for each in losses if not each.metric.is_price][:1]:
        loss = Phrase(_LOSSES.get(each.metric.name, "loss.other"), metric=each.metric)
        told.append(words.text("loss.with_figures", loss=loss, **side_by_side(each.own, each.other, each.metric)))
    for each in (each for each in losses if each.metric.is_price):
        if each.other:
            key = "loss.cost" if each.metric == COST else "loss.time"
            own, rivals = words.prices([each.own, each.other], each.metric)
            told.append(words.text(key, times=times(each.own / each.other), own=own, rivals=rivals))
        else:
            told.append(words.text("loss.not_free" if each.metric == COST else "loss.slower"))
    if told:
        joined = words.text("loss.both", first=", ".join(told[:-1]), last=told[-1]) if len(told) > 1 else told[0]
        yield words.say("answer.given_up", losses=joined)


def _grounds(pages: KindPages, answer: Recommended) -> Iterator[Text]:
    words, subject, ground = pages.words, answer.subject, answer.ground
    own = {"metric": words.plain_metric(), "value": words.value(subject.score)}
    match ground:
        case OnlyOne() if pages.analysis.targets and not subject.missed_targets:
            wanted = words.targets(pages.analysis.targets)
            yield words.say("answer.why_on_target", wanted=wanted, count=len(pages.analysis.targets))
        case OnlyOne():
            if ground.has_no_work_score:
                yield words.say("answer.beats_idle")
            else:
                yield words.say("answer.no_floor")
        case Best(runner_up=rival):
            keys = "answer.why_best_on_target" if pages.analysis.order.out_by_targets else "answer.why_best"
            yield words.say(keys, n=ground.rivals, **_side_by_side(words, subject, rival))
        case BeatsBaseline():
            yield words.say("answer.why_beats_baseline", **own)
            if ground.others:
                yield words.say("answer.could_be_as_good", n=ground.others)
        case BaselineHolds():
            yield words.say("answer.why_baseline", **own)
            if subject.set_aside:
                yield words.say("answer.on_its_items", n=subject.score.count("n"))
        case Cheaper(rival=rival):
            key = "answer.why_as_good" if is_about_the_price(pages, answer) else "answer.why_as_good_for_less"
            yield words.say(key, rival=rival, saving=saving(pages, subject, ground))
            if fall := ground.comparison.worst_fall:
                margin = words.margin(ground.comparison.margin)
                yield words.say("answer.worst_case", points=words.points(fall), margin=margin, **own)
        case RivalIsOut(objection=MissesTargets()) if (
            not subject.missed_targets and subject is not pages.analysis.baseline
        ):
            targets = {"count": len(pages.analysis.targets)}
            on_target = sum(not each.missed_targets for each in pages.analysis.contenders)
            if on_target > 1:
                yield words.say("answer.why_first_on_target", n=on_target, **own, **targets)
                if others := len(pages.analysis.order.tied) - 1:
                    yield words.say("answer.could_be_as_good", n=others)
            else:
                yield words.say("answer.why_only_on_target", **targets)
        case RivalIsOut(rival=rival, objection=objection):
            fault = words.text(_OUT.get(type(objection), "out.no_better"))
            yield words.say("answer.why_rival_is_out", rival=rival, fault=fault)
            if isinstance(objection, LostLead | LostTarget):
                yield _scored_another_way(words, objection)
            elif subject is not pages.analysis.baseline:
                yield words.say("answer.best_of_the_rest", **own)
        case _:
            assert_never(ground)


def _side_by_side(words: Words, subject: Standing, rival: Standing) -> dict[str, str]:
    value, of_rival = words.figures([each.score.of(words.ranked_by) for each in (subject, rival)], words.ranked_by)
    return {"metric": words.plain_metric(), "value": value, "rival": words.name(rival), "rivals": of_rival}


def _tie(pages: KindPages, tie: Tie) -> WordedAnswer:
    words, found = pages.words, pages.analysis.findings.head_to_head
    if tie.is_unlike:
        values = {"system": words.name(tie.subject), "rival": words.name(tie.among[1]), "metric": words.metric()}
        reason = words.say("answer.why_unlike", **values)
        return WordedAnswer(words.say("answer.unlike"), (reason,), words.say("decide.unlike"))
    if tie.ends:
        action = words.say("answer.trade_off")
        reason = spaced(break_even(words, tie.ends), words.say("answer.why_trade_off"))
        told = WordedAnswer(action, (reason,), words.say("decide.trade_off"))
        if not found or found.first is not tie.ends.sparing or not found.counts_compare:
            return told
        own, other = found.own.expected_counts, found.other.expected_counts
        clause = in_real_use(pages, found.own, words.say("answer.either", fp=other.fp - own.fp, fn=own.fn - other.fn))
        return replace(
            told, with_figures=words.say("answer.with_figures", action=without_full_stop(action), clause=clause)
        )
    headline = words.say("answer.tie", n=len(tie.among))
    can_be_settled = any(each.size.needed for each in pages.analysis.open_questions)
    return WordedAnswer(
        headline, tuple(_why_tie(words, tie)), words.say("decide.tie" if can_be_settled else "decide.too_close")
    )


def _why_tie(words: Words, tie: Tie) -> Iterator[Text]:
    own = {"metric": words.plain_metric(), "value": words.value(tie.subject.score)}
    if (level := sum(each.rank == tie.subject.rank for each in tie.among)) > 1:
        yield words.say("answer.why_level", n=level, **own)
    else:
        yield words.say(
            "answer.why_tie",
            system=tie.subject,
            **_side_by_side(words, tie.subject, tie.among[1]),
        )
    if tie.is_one_model:
        yield words.say("answer.one_model", model=words.model(tie.subject.system), n=len(tie.among))


def _rejected(pages: KindPages, answer: Rejected) -> WordedAnswer:
    subject, objection = answer.subject, answer.objection
    words, system = pages.words, pages.words.name(subject)
    match objection:
        case NothingToFind(false_alarms=fp):
            headline = words.say("answer.nothing_to_find")
            reason = words.say("answer.why_nothing_to_find", system=system, fp=fp)
            return WordedAnswer(headline, (reason,), words.say("decide.nothing_to_find"))
        case OneClass():
            headline = words.say("answer.one_class")
            reason = words.say("answer.why_one_class")
            return WordedAnswer(headline, (reason,), words.say("decide.one_class"))
        case NoBetter(is_ahead=True) if objection.few_groups:
            no_work = words.text(NO_WORK[objection.no_work])
            headline = words.say("answer.too_few")
            reason = words.say("answer.why_too_few", n=objection.few_groups, system=system, idle=no_work)
            return WordedAnswer(headline, (reason,), words.say("decide.too_few"))
        case NoBetter(is_ahead=False):
            values = _against_no_work(words, objection)
            headline = words.say("answer.useless", system=system, **values)
            reason = words.say("answer.why_useless", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.useless"))
        case NoBetter():
            values = _against_no_work(words, objection)
            headline = words.say("answer.unproven", system=system, **values)
            reason = words.say("answer.why_unproven", **values)
            return WordedAnswer(headline, (reason,), words.say("decide.unproven"))
        case LostLead() | LostTarget():
            headline = words.say("answer.scoring", system=system)
            return WordedAnswer(headline, (_scored_another_way(words, objection),), words.say("decide.scoring"))
        case MissesTargets(missed):
            what, why, decision = _OFF_TARGET[answer.for_now]
            values = {
                "n": len(pages.analysis.targets),
                "system": system,
                "lacks": shortfalls(words, missed, subject.score),
            }
            return WordedAnswer(words.say(what, **values), (words.say(why, **values),), words.say(decision))
        case LacksBaseline(name):
            reason = words.say("answer.why_no_baseline", system=clip(name))
            return WordedAnswer(words.say("answer.no_baseline"), (reason,), words.say("decide.no_baseline"))
        case FailsGate(failure=failure):
            headline = words.say("answer.fails_gate", system=system)
            is_told_already = any(each.found == failure for each in pages.analysis.gates)  # a floor gates only the best
            told = gate_writer(pages).reason(failure)
            return WordedAnswer(headline, () if is_told_already else (told,), words.say("decide.fails_gate"))
        case _:
            assert_never(objection)


def _against_no_work(words: Words, objection: NoBetter) -> dict[str, object]:
    return {
        "idle": words.text(NO_WORK[objection.no_work]),
        **side_by_side(objection.own, objection.other, objection.metric),
    }


def _scored_another_way(words: Words, lost: LostLead | LostTarget) -> Text:
    if isinstance(lost, LostLead):
        values = {"rival": words.name(lost.rival), **side_by_side(lost.own, lost.other, words.ranked_by)}
        return words.say("answer.why_scoring", way=words.text(SCORED[lost.way]), **values)
    found = lost.on_new_items
    values = {"figure": words.metric(found.target.metric), "bound": words.bound(found.target)}
    return words.say("answer.why_lost_target", value=words.attained(found), **values)
