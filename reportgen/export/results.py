"""results.json. Each key is written out, so that renaming a field in the code cannot change what users have stored."""

import json
import math
from typing import Any

from reportgen.model.analysis import Analysis, Standing
from reportgen.model.counts import Counts
from reportgen.model.findings import Agreement, CostRange, Curve, Effect, Example, Gap, Mistakes, Slice, Threshold
from reportgen.model.runs import System
from reportgen.model.score import ClassScore, Comparison, Interval, Score
from reportgen.model.trend import Change, Trend, TrendPoint
from reportgen.model.verdict import Recommendation, Switch, Verdict
from reportgen.version import VERSION

RESULTS_VERSION = 1
Json = dict[str, Any]


def results_json(analysis: Analysis) -> bytes:
    document = {
        "format": "reportgen-results",
        "format_version": RESULTS_VERSION,
        "reportgen": VERSION,
        **_analysis(analysis),
    }
    if analysis.sets:
        document["test_sets"] = [{"name": each.name, **_analysis(each.analysis)} for each in analysis.sets]
    text = json.dumps(document, ensure_ascii=False, allow_nan=False, default=lambda numpy_number: numpy_number.item())
    return text.encode(errors="replace") + b"\n"


def _analysis(analysis: Analysis) -> Json:
    paths, costs = analysis.given_paths, analysis.findings.costs
    return {
        "date": analysis.date.isoformat(),
        "scoring": analysis.scoring.stored(),
        "classes": analysis.classes,
        "focus": analysis.focus,
        "metric": analysis.metric,
        "beta": analysis.beta,
        "group_name": analysis.group_name,
        "systems": [_standing(each, analysis.metric) for each in analysis.systems],
        "featured": analysis.featured,
        "examined": analysis.examined,
        "pairs": [
            {"first": each.first, "second": each.second, "comparison": _comparison(each.comparison)}
            for each in analysis.pairs
        ],
        "verdict": _verdict(analysis.verdict),
        "recommendation": _recommendation(analysis.recommendation),
        "baseline": analysis.baseline,
        "miss_cost": analysis.miss_cost,
        "cost_ranges": [_cost_range(each) for each in (costs.ranges if costs else ())],
        "trivial": [{"name": each.name, "score": _score(each.score)} for each in analysis.trivial],
        "itemised": analysis.itemised,
        "groups": analysis.groups,
        "utterances": analysis.utterances,
        "shared_items": analysis.shared_items,
        "effects": [_effect(each) for each in analysis.effects],
        "agreement": [_agreement(each) for each in analysis.agreement],
        "prices": [
            {"of": each.of, "worth_it": each.worth_it, "cheapest_tied": each.cheapest_tied} for each in analysis.prices
        ],
        "slices": [_slice(each, analysis.examined) for each in analysis.slices],
        "curves": [_curve(each) for each in analysis.curves],
        "mistakes": [_mistakes(each) for each in analysis.mistakes],
        "repairer": analysis.findings.repairer,
        "trend": analysis.trend and _trend(analysis.trend),
        "files": [{"name": paths.shortened(each.name), "sha256": each.sha256} for each in analysis.files],
        "notes": [
            {"key": each.key, "values": paths.in_values(each.values), "warning": each.warning}
            | ({"test_set": each.test_set} if each.test_set else {})
            for each in analysis.notes
        ],
        "warnings": [paths.shortened(each) for each in analysis.warnings],
        "failed_gates": analysis.failed_gates,
    }


def _system(system: System) -> Json:
    return {
        "model": system.model,
        "prompt": system.prompt,
        "date": system.date.isoformat(),
        "wording": system.wording,
        "recorded": system.recorded,
        "version": system.version,
    }


def _standing(standing: Standing, metric: str) -> Json:
    return {
        "system": _system(standing.system),
        "score": _score(standing.score),
        "rank": standing.rank,
        "tied_with_best": standing.tied_with_best,
        "coverage": standing.coverage,
        "earlier": standing.earlier,
        "on_shared_items": standing.on_shared and standing.on_shared.values[metric],
        "set_aside": standing.set_aside,
        "against_best": standing.against_best and _comparison(standing.against_best),
        "against_baseline": standing.against_baseline,
        "commonest_unanswered": standing.commonest_unanswered,
    }


def _score(score: Score) -> Json:
    return {
        "values": dict(score.values),
        "intervals": {name: _interval(each) for name, each in score.intervals.items()},
        **({"spreads": {name: _interval(each) for name, each in score.spreads.items()}} if score.spreads else {}),
        "groups": score.groups,
        "counts": score.counts and _counts(score.counts),
        "cells": score.cells,
        "classes": [_class(each) for each in score.classes],
    }


def _interval(interval: Interval | None) -> Json | None:
    return {"low": interval.low, "high": interval.high} if interval else None


def _counts(counts: Counts) -> Json:
    return {
        "tp": counts.tp,
        "fp": counts.fp,
        "fn": counts.fn,
        "tn": counts.tn,
        "unanswered_focus": counts.unanswered_focus,
        "unanswered_other": counts.unanswered_other,
    }


def _class(own: ClassScore) -> Json:
    return {
        "label": own.label,
        "real": own.real,
        "predicted": own.predicted,
        "right": own.right,
        "precision": own.precision,
        "recall": own.recall,
        "f1": own.f1,
    }


def _comparison(comparison: Comparison) -> Json:
    return {
        "difference": comparison.difference,
        "p": comparison.p,
        "paired": comparison.paired,
        "shared": comparison.shared,
        "differing": comparison.differing,
        "z": comparison.z,
        "corrected_p": comparison.corrected_p,
        "interval": _interval(comparison.interval),
    }


def _verdict(verdict: Verdict) -> Json:
    return {
        "kind": verdict.kind,
        "tied": verdict.tied,
        "behind": verdict.behind,
        "beats_trivial": verdict.beats_trivial,
        "more_data": verdict.more_data,
        "fewest_misses": verdict.fewest_misses,
        "fewest_false_alarms": verdict.fewest_false_alarms,
        "switch": verdict.switch and _switch(verdict.switch),
    }


def _switch(switch: Switch) -> Json:
    return {
        "baseline": switch.baseline,
        "candidate": switch.candidate,
        "outcome": switch.outcome,
        "before": _score(switch.before),
        "after": _score(switch.after),
        "comparable": switch.comparable,
        "comparison": _comparison(switch.comparison),
    }


def _recommendation(recommendation: Recommendation) -> Json:
    objection = recommendation.objection
    return {
        "system": recommendation.system,
        "subject": recommendation.subject,
        "ground": recommendation.ground,
        "failed_check": objection and objection.check,
    }


def _cost_range(each: CostRange) -> Json:
    high = each.high if math.isfinite(each.high) else None
    return {"system": each.system, "trivial": each.trivial, "low": each.low, "high": high}


def _effect(effect: Effect) -> Json:
    return {
        "of": effect.of,
        "pairs": effect.pairs,
        "beyond_chance": effect.beyond_chance,
        "mean_change": dict(effect.mean_change),
        "larger_in": effect.larger_in,
    }


def _agreement(agreement: Agreement) -> Json:
    return {
        "kind": agreement.kind,
        "both_right": agreement.both_right,
        "only_first": agreement.only_first,
        "only_second": agreement.only_second,
        "both_wrong": agreement.both_wrong,
    }


def _slice(part: Slice, examined: int) -> Json:
    return {
        "name": part.name,
        "values": [
            {"value": each.value, "tiny": each.tiny, "scores": {i: _score(score) for i, score in each.scores.items()}}
            for each in part.values
        ],
        "left_out": part.left_out,
        "tested": part.tested,
        "asked": part.asked,
        "gaps": [_gap(each) for each in part.gaps_of(examined)],
        "gaps_of_others": [_gap(each) for each in part.gaps if each.system != examined],
    }


def _gap(gap: Gap) -> Json:
    return {
        "system": gap.system,
        "value": gap.value,
        "rest": gap.rest,
        "metric": gap.metric,
        "own": gap.own,
        "others": gap.others,
        "comparison": _comparison(gap.comparison),
    }


def _curve(curve: Curve) -> Json:
    return {
        "system": curve.system,
        "recall": curve.recall,
        "precision": curve.precision,
        "thresholds": [_threshold(each) for each in curve.thresholds],
        "held_out": [
            {"metric": each.metric, "target": each.target, "threshold": each.threshold, "counts": _counts(each.counts)}
            for each in curve.choices
        ],
    }


def _threshold(threshold: Threshold) -> Json:
    counts = threshold.counts
    values = {
        "tp": counts.tp,
        "fp": counts.fp,
        "fn": counts.fn,
        "tn": counts.tn,
        "precision": counts.precision,
        "recall": counts.recall,
        "f1": counts.f1,
        "specificity": counts.mirrored.recall,
        "false_alarm_rate": counts.false_alarm_rate,
    }
    return {"target": threshold.target, "threshold": threshold.threshold, "counts": _counts(counts), "values": values}


def _mistakes(mistakes: Mistakes) -> Json:
    return {
        "kind": mistakes.kind,
        "total": mistakes.total,
        "examples": [_example(each) for each in mistakes.examples],
        "words": mistakes.words,
    }


def _example(example: Example) -> Json:
    return {
        "id": example.id,
        "truth": example.truth,
        "answer": example.answer,
        "texts": dict(example.texts),
        "line": [
            {"script": word.script, "said": word.said, "heard": word.heard, "outcome": word.outcome}
            for word in example.line
        ],
    }


def _trend(trend: Trend) -> Json:
    return {
        "points": [_point(each) for each in trend.points],
        "breaks": [(date.isoformat(), cause) for date, cause in trend.breaks],
        "new": trend.new,
        "changes": [_change(each) for each in trend.changes],
        "rewordings": trend.rewordings,
        "remarks": dict(trend.remarks),
    }


def _point(point: TrendPoint) -> Json:
    return {"system": _system(point.system), "test_set": point.test_set, "score": _score(point.score)}


def _change(change: Change) -> Json:
    return {
        "system": change.system,
        "before": _point(change.before),
        "comparison": _comparison(change.comparison),
        "outcome": change.outcome,
        "moves": [
            {"metric": each.metric, "then": each.then, "now": each.now, "outcome": each.outcome}
            for each in change.moves
        ],
        "items": [_mistakes(each) for each in change.items],
    }
