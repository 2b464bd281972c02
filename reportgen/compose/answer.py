"""The answer in words. Page 1, the talk, summary.md and the terminal all give this one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from reportgen.compose.gates import gate_writer
from reportgen.compose.keys import SCORED
from reportgen.compose.kind_pages import KindPages, priced_by
from reportgen.compose.words import Words
from reportgen.language.messages import Phrase
from reportgen.language.numbers import times
from reportgen.language.text import Text
from reportgen.model.answer import (
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    FailsGate,
    Ground,
    LostLead,
    LostTarget,
    MissesTargets,
    NoBetter,
    NothingToFind,
    Objection,
    OneClass,
    OnlyOne,
    Rejected,
    RivalIsOut,
    Tie,
)
from reportgen.model.findings import NO_WORK, Loss
from reportgen.model.metrics import COST
from reportgen.model.ranking import Standing
from reportgen.model.values import side_by_side
from reportgen.stats.metrics import PRECISION, RECALL

_OVERALL = ("f1", "fbeta", "macro_f1", "micro_f1", "weighted_f1", "weighted_kappa", "kappa", "mcc")
# Each wording runs the way of its metric, since the figures follow it.
_LOSSES = {
    "macro_precision": "loss.macro_precision",
    "macro_recall": "loss.macro_recall",
    "accuracy": "loss.accuracy",
    "recall": "loss.recall",
    "precision": "loss.precision",
    "share_with_false_alarm": "loss.units",
}
_LACKS = {PRECISION: "target.lacks_precision", RECALL: "target.lacks_recall"}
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
_CHEAPER = {
    "cost": "answer.why_cost",
    "seconds_median": "answer.why_median",
    "seconds": "answer.why_seconds",
}


@dataclass(frozen=True)
class WordedAnswer:
    headline: Text
    reasons: tuple[Text, ...]  # why, and what is given up
    decision: Text  # what is left for people to decide


def worded_answer(pages: KindPages) -> WordedAnswer:
    words, answer = pages.words, pages.analysis.answer
    if isinstance(answer, Rejected):
        return _rejected(pages, answer.subject, answer.objection)
    if isinstance(answer, Tie):
        return _tie(words, answer)
    is_alone = isinstance(answer.ground, OnlyOne) and not pages.analysis.targets
    keys = "answer.only" if is_alone else _ACTIONS[answer.action]
    reasons = (*_grounds(pages, answer.subject, answer.ground), *_given_up(words, pages.analysis.findings.given_up))
    decision = words.say("decide.keep" if answer.action == "keep" else "decide.adopt")
    return WordedAnswer(words.say(keys, system=answer.subject), reasons, decision)


def _given_up(words: Words, losses: Sequence[Loss]) -> Iterator[Text]:
    """At most one loss in a metric is named beside the prices. The scorecard has them all."""
    told = []
    for each in [each for each in losses if not each.metric.is_price][:1]:
        loss = Phrase(_LOSSES.get(each.metric.name, "loss.other"), metric=each.metric)
        told.append(words.text("loss.with_figures", loss=loss, **side_by_side(each.own, each.other, each.metric)))
    for each in (each for each in losses if each.metric.is_price):
        if each.other:
            key = "loss.cost" if each.metric == COST else "loss.time"
            told.append(words.text(key, times=times(each.own / each.other)))
        else:
            told.append(words.text("loss.not_free" if each.metric == COST else "loss.slower"))
    if told:
        joined = words.text("loss.both", first=", ".join(told[:-1]), last=told[-1]) if len(told) > 1 else told[0]
        yield words.say("answer.given_up", losses=joined)


def _grounds(pages: KindPages, subject: Standing, ground: Ground) -> Iterator[Text]:
    words = pages.words
    own = {"metric": _plain_name(words), "value": words.value(subject.score)}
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
        case Cheaper(of=of, rival=rival):
            price, of_rival = words.prices([each.score.of(of) for each in (subject, rival)], of)
            prices = {"own": price, "rivals": of_rival}
            yield words.say(_CHEAPER[of.name], rival=rival, rows=priced_by(pages), **own, **prices)
            if fall := ground.comparison.worst_fall:
                margin = words.margin(ground.comparison.margin)
                yield words.say("answer.worst_case", points=words.points(fall), margin=margin, **own)
        case RivalIsOut(objection=MissesTargets()) if (
            not subject.missed_targets and subject is not pages.analysis.baseline
        ):
            targets = {"wanted": words.targets(pages.analysis.targets), "count": len(pages.analysis.targets)}
            on_target = sum(not each.missed_targets for each in pages.analysis.contenders)
            if on_target > 1:
                yield words.say("answer.why_first_on_target", n=on_target, **own, **targets)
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


def _plain_name(words: Words) -> str:
    """The ranking metric, by its plain name first where its own says nothing to a newcomer."""
    return words.text("name.overall", metric=words.metric()) if words.ranked_by.name in _OVERALL else words.metric()


def _side_by_side(words: Words, subject: Standing, rival: Standing) -> dict[str, str]:
    value, of_rival = words.figures([each.score.of(words.ranked_by) for each in (subject, rival)], words.ranked_by)
    return {"metric": _plain_name(words), "value": value, "rival": words.name(rival), "rivals": of_rival}


def _tie(words: Words, tie: Tie) -> WordedAnswer:
    if tie.is_unlike:
        values = {"system": words.name(tie.subject), "rival": words.name(tie.among[1]), "metric": words.metric()}
        reason = words.say("answer.why_unlike", **values)
        return WordedAnswer(words.say("answer.unlike"), (reason,), words.say("decide.unlike"))
    if tie.ends:
        reason = words.say("answer.why_trade_off", metric=words.metric())
        return WordedAnswer(words.say("answer.trade_off"), (reason,), words.say("decide.trade_off"))
    headline = words.say("answer.tie", n=len(tie.among))
    return WordedAnswer(headline, tuple(_why_tie(words, tie)), words.say("decide.tie"))


def _why_tie(words: Words, tie: Tie) -> Iterator[Text]:
    own = {"metric": _plain_name(words), "value": words.value(tie.subject.score)}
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


def _rejected(pages: KindPages, subject: Standing, objection: Objection) -> WordedAnswer:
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
        case MissesTargets(missed=missed):
            lacks = "; ".join(
                words.text(
                    _LACKS.get(each.target.metric, "target.lacks"),
                    figure=words.metric(each.target.metric),
                    value=words.attained(each),
                    bound=words.bound(each.target),
                )
                for each in missed
            )
            headline = words.say("answer.off_target", n=len(pages.analysis.targets))
            reason = words.say("answer.why_off_target", system=system, lacks=lacks)
            return WordedAnswer(headline, (reason,), words.say("decide.off_target"))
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
