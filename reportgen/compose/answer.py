"""The recommendation in words. Page 1, the talk, summary.md and the terminal all give this one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reportgen.compose.costs import range_table, range_text
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.thresholds import tuned_table
from reportgen.compose.words import Words, cell
from reportgen.model.analysis import Analysis
from reportgen.model.document import Table, Text, spaced
from reportgen.model.metrics import METRICS
from reportgen.model.score import ALPHA
from reportgen.model.verdict import Objection, Recommendation, Switch

Wording = Literal["answer", "brief"]  # the messages for a page, or for a slide
_MOST_ROWS = 6


@dataclass(frozen=True)
class Answer:
    headline: Text
    reasons: tuple[Text, ...]
    qualifiers: tuple[Text, ...]  # what must be seen wherever the recommendation is
    picture: Table | None
    decision: Text  # what is left for people to decide


def answer(pages: KindPages, table: Wording = "answer") -> Answer:
    words, analysis = pages.words, pages.analysis
    found, costs = analysis.recommendation, analysis.findings.costs
    names = {"system": words.name(found.subject), "metric": words.metric(), "n": len(analysis.verdict.tied)}
    picture, key = None, _use(analysis)
    if found.objection:
        key, reasons = found.objection.check, [_objection(words, found.objection, found.subject, table)]
        names["idle"] = words.text(f"idle.{found.objection.trivial or 'nothing'}")
        if key == "unlike" and pages.leading.counts:
            picture = _unlike_table(pages)
        elif key == "threshold" and analysis.curves:
            picture = tuned_table(words, _MOST_ROWS)
    elif found.system is not None:
        reasons = list(_grounds(pages, found, table))
    elif costs and costs.is_trade_off and analysis.miss_cost is None and not analysis.curves:
        # With scores, each system can make that trade itself, by its threshold.
        key, reasons, picture = "trade_off", [words.say(f"{table}.why_trade_off", **names)], range_table(words, costs)
    else:
        key, reasons = "tie", [_tie(words, table), _one_model(words, table)]
    decision = key if found.system is None else "adopt"
    if key == "keep":
        decision = "keep"
    return Answer(
        words.say(f"{table}.{key}", **names),
        tuple(filter(None, reasons)),
        tuple(_qualifiers(words, found, table)),
        picture,
        words.say(f"decide.{decision}", **names),
    )


def _use(analysis: Analysis) -> str:
    if analysis.recommendation.ground == "only":
        return "only"
    if analysis.baseline is None:
        return "use"
    return "keep" if analysis.baseline == analysis.recommendation.subject else "switch"


def _objection(words: Words, objection: Objection, subject: int, table: Wording) -> Text:
    metric = objection.metric or words.analysis.metric
    unit = "group" if words.analysis.groups > 1 else "item"
    return words.say(
        f"{table}.why_{objection.check}",
        system=words.name(subject),
        rival=words.name(objection.rival or 0),
        metric=words.metric(metric),
        own=words.share(objection.own, metric),
        rivals=words.share(objection.other, metric),
        idle=words.text(f"idle.{objection.trivial or 'nothing'}"),
        n=objection.count,
        few=words.say(f"answer.count_{unit}", n=objection.count),
        fp=words.analysis.systems[subject].score.count("fp"),
    )


def _grounds(pages: KindPages, found: Recommendation, table: Wording) -> Iterator[Text]:
    words, analysis = pages.words, pages.analysis
    score, others = analysis.systems[found.subject].score, len(analysis.verdict.tied) - 1
    known = {"metric": words.metric(), "value": words.value(score), "n": others}
    if found.ground == "only":
        if table == "answer":  # a slide has the same counts in its picture
            yield pages.did(score, words.text("name.it"))
        yield words.say(f"{table}.beats_idle" if pages.has_floor else f"{table}.no_floor", metric=words.metric())
    elif found.ground == "best":
        second = {
            "rival": words.name(1),
            "rivals": words.value(analysis.systems[1].score),
            "n": analysis.verdict.behind,
        }
        yield words.say(f"{table}.why_best", **known | second)
    elif found.saving:
        rival, of = analysis.systems[found.saving.against].score, found.saving.of
        prices = {"own": words.price(score, of), "rivals": words.price(rival, of), "rows": pages.rows_of_input()}
        yield words.say(f"{table}.why_{of}", rival=words.name(found.saving.against), **known, **prices)
        if found.saving.worst_case:
            yield words.say(f"{table}.worst_case", metric=words.metric(), points=words.points(found.saving.worst_case))
    else:
        yield words.say(f"{table}.why_{found.ground}", **known)


def _tie(words: Words, table: Wording) -> Text:
    analysis = words.analysis
    second = analysis.verdict.tied[1]
    return words.say(
        f"{table}.why_level" if analysis.verdict.level > 1 else f"{table}.why_tie",
        system=words.name(0),
        metric=words.metric(),
        value=words.value(analysis.systems[0].score),
        rival=words.name(second),
        rivals=words.value(analysis.systems[second].score),
        n=analysis.verdict.level,
    )


def _one_model(words: Words, table: Wording) -> Text:
    """Where every system of another model is ruled out."""
    analysis = words.analysis
    models = {analysis.systems[index].system.model for index in analysis.verdict.tied}
    if len(models) > 1 or all(each.system.model in models for each in analysis.ranked if not each.set_aside):
        return ()
    return words.say(f"{table}.one_model", model=words.model(analysis.systems[0].system))


def _qualifiers(words: Words, found: Recommendation, table: Wording) -> Iterator[Text]:
    analysis = words.analysis
    if weak := found.weak_slice:
        yield words.say(
            f"{table}.weak_slice",
            slice=words.slice(weak.name),
            value=words.slice_value(weak.value),
            metric=words.metric(weak.metric),
            own=words.share(weak.own, weak.metric),
            rival=words.name(weak.rival),
            rivals=words.share(weak.other, weak.metric),
        )
    for lost in found.lost_sets[:1]:
        part = analysis.sets[lost.test_set]
        own, rival = (part.analysis.systems[index] for index in (lost.own, lost.rival))
        yield words.say(
            f"{table}.lost_set",
            set=words.slice_value(part.name),
            system=words.name(own.system),
            rival=words.name(rival.system),
            metric=words.metric(),
            own=words.value(own.compared),
            rivals=words.value(rival.compared),
        )
    if others := [words.slice_value(analysis.sets[each.test_set].name) for each in found.lost_sets[1:]]:
        yield words.say(f"{table}.lost_sets", n=len(others), sets=", ".join(others[:3]) + (", …" if others[3:] else ""))
    if outdone := found.outdone:
        values = {
            "own": words.share(outdone.own, analysis.metric),
            "rivals": words.share(outdone.other, analysis.metric),
        }
        yield words.say(
            f"{table}.outdone",
            rival=words.name(outdone.rival),
            system=words.name(0),
            n=outdone.items,
            metric=words.metric(),
            **values,
        )
    if overlap := found.overlap:
        yield words.say(
            f"{table}.repeats_overlap",
            system=words.name(found.subject),
            rival=words.name(overlap.rival),
            own=words.share(overlap.own, analysis.metric),
            rivals=words.share(overlap.other, analysis.metric),
        )
    costs = analysis.findings.costs
    if found.system is not None and costs and analysis.miss_cost is None and costs.could_change_the_choice:
        lowest = next((each for each in costs.ranges if each.system == found.system), None)
        key = f"{table}.cost_range" if lowest else f"{table}.cost_elsewhere"
        yield words.say(key, metric=words.metric(), range=range_text(words, lowest) if lowest else "")


def _unlike_table(pages: KindPages) -> Table:
    columns = ("base_rate", "recall", "false_alarm_rate")
    rows = tuple(
        (cell(pages.words.short(each.system)), *(pages.figure(each.score, name) for name in columns))
        for each in pages.analysis.ranked[:_MOST_ROWS]
    )
    return Table(pages.words.header("system", *columns), rows)


def switch_heading(words: Words, switch: Switch) -> Text:
    """Where the first is the best, it beats the baseline too, though that test alone allows for more candidates."""
    beaten = words.analysis.recommendation.ground == "best" and switch.candidate == 0
    outcome = "ahead" if beaten and switch.outcome == "unclear" else switch.outcome
    return words.say(
        f"choice.switch_{outcome}", candidate=words.name(switch.candidate), baseline=words.name(switch.baseline)
    )


def switch_sentences(pages: KindPages, switch: Switch) -> Text:
    words, bounds = pages.words, switch.comparison.interval
    values = {"metric": words.metric(), "before": words.value(switch.before), "after": words.value(switch.after)}
    told = [words.say("choice.switch_metric", **values)]
    if switch.on_other_items:
        told.insert(0, words.say("choice.switch_shared", n=switch.comparison.shared))
    if bounds:
        key = "choice.switch_points" if METRICS[words.analysis.metric].is_percent else "choice.switch_range"
        told.append(words.say(key, low=words.change(bounds.low), high=words.change(bounds.high)))
        if switch.outcome == "unclear" and switch.comparison.p < ALPHA:
            told.append(words.say("choice.switch_one_of_many", n=switch.candidates))
    if switch.comparable:
        told.append(pages.switch(switch.before, switch.after))
    if not words.analysis.baseline_is_named:
        told.append(words.say("choice.earlier_leader"))
    return spaced(*told)
