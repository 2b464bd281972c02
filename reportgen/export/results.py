"""results.json. Each key is written out, so that renaming a field in the code cannot change what users have stored."""

import json
import math
from typing import Any

from reportgen.model import answer
from reportgen.model.analysis import Analysis
from reportgen.model.comparison import Comparison
from reportgen.model.counts import Counts
from reportgen.model.findings import (
    Agreement,
    Calibration,
    CostRange,
    Curve,
    CurvePoint,
    Effect,
    Example,
    Gap,
    Price,
    Sample,
    Slice,
)
from reportgen.model.kinds.detection import DetectionFindings
from reportgen.model.ranking import AgainstBaseline, Standing
from reportgen.model.runs import System
from reportgen.model.score import ClassScore, Interval, Score
from reportgen.model.targets import Attainment
from reportgen.model.trend import Change, Trend, TrendPoint
from reportgen.version import VERSION

RESULTS_VERSION = 2
Json = dict[str, Any]
Positions = dict[Standing | None, int | None]  # this file refers to a system by its place in `systems`

_GROUNDS = {
    answer.OnlyOne: "only",
    answer.Best: "best",
    answer.BeatsBaseline: "beats_baseline",
    answer.BaselineHolds: "baseline",
    answer.Cheaper: "price",
    answer.RivalIsOut: "rival_is_out",
}
_CHECKS = {
    answer.NothingToFind: "nothing_to_find",
    answer.OneClass: "one_class",
    answer.NoBetter: "no_better_than_no_work",
    answer.LostTarget: "halves",
    answer.MissesTargets: "targets",
    answer.FailsGate: "gate",
}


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
    paths, findings, material = analysis.given_paths, analysis.findings, analysis.material
    at: Positions = {None: None, **{each: position for position, each in enumerate(analysis.systems)}}
    effects = (findings.effects.prompt, findings.effects.model) if findings.effects else ()
    repairers = findings.of_kind.repairers if isinstance(findings.of_kind, DetectionFindings) else ()
    return {
        "date": analysis.date.isoformat(),
        "scoring": analysis.scoring.stored(),
        "classes": analysis.classes,
        "focus": analysis.focus,
        "metric": analysis.metric,
        "beta": analysis.beta,
        "group_name": material.group_name,
        "systems": [_standing(each, analysis.metric) for each in analysis.systems],
        "featured": at[analysis.featured],
        "examined": at[analysis.examined],
        "pairs": [
            {"first": at[each.first], "second": at[each.second], "comparison": _comparison(each.comparison)}
            for each in analysis.pairs
        ],
        "verdict": _verdict(analysis, at),
        "recommendation": _recommendation(analysis, at),
        "baseline": at[analysis.baseline],
        "miss_cost": analysis.miss_cost,
        "base_rate": analysis.base_rate,
        "cost_ranges": [_cost_range(each, at) for each in (findings.costs.ranges if findings.costs else ())],
        "trivial": [{"name": each.name, "score": _score(each.score)} for each in analysis.no_work],
        "itemised": material.itemised,
        "groups": material.groups,
        "utterances": material.utterances,
        "shared_items": material.shared_items,
        "effects": [_effect(each) for each in effects],
        "agreement": [_agreement(each) for each in findings.agreement],
        "prices": [_price(each, at) for each in findings.prices],
        "slices": [_slice(each, analysis.examined, at) for each in findings.slices],
        "curves": [_curve(each, at) for each in findings.curves],
        **(
            {"calibration": [_calibration(each, at) for each in findings.calibrations]} if findings.calibrations else {}
        ),
        "mistakes": [_sample(each) for each in findings.samples],
        "repairer": at[repairers[0]] if repairers else None,
        "trend": analysis.trend and _trend(analysis.trend, at),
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
        "score": _score(standing.own_score),
        "rank": standing.rank,
        "tied_with_best": standing.tied_with_best,
        "coverage": standing.coverage,
        "earlier": standing.earlier,
        "on_shared_items": standing.score.values[metric] if standing.is_ranked_on_fewer_items else None,
        "set_aside": standing.set_aside,
        "against_best": standing.against_best and _comparison(standing.against_best),
        "against_baseline": standing.against_baseline,
        "commonest_unanswered": standing.commonest_unanswered,
        "targets": [_attainment(each) for each in standing.targets],
    }


def _attainment(found: Attainment) -> Json:
    return {
        "name": found.target.name,
        "label": found.target.label,
        "bound": found.target.bound,
        "value": found.value,
        "interval": _interval(found.interval),
        "met": None if found.is_unknown else not found.is_missed,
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
        "verdict": comparison.verdict,
    }


def _verdict(analysis: Analysis, at: Positions) -> Json:
    order = analysis.order
    return {
        "kind": order.kind,
        "tied": [at[each] for each in order.tied],
        "behind": order.behind,
        "switch": analysis.against_baseline and _switch(analysis.against_baseline, at),
    }


def _switch(switch: AgainstBaseline, at: Positions) -> Json:
    return {
        "baseline": at[switch.baseline],
        "candidate": at[switch.candidate],
        "outcome": switch.comparison.outcome,
        "before": _score(switch.before),
        "after": _score(switch.after),
        "comparable": switch.counts_compare,
        "comparison": _comparison(switch.comparison),
    }


def _recommendation(analysis: Analysis, at: Positions) -> Json:
    found = analysis.answer
    ground = found.ground if isinstance(found, answer.Recommended) else None
    return {
        "system": at[analysis.chosen],
        "subject": at[found.subject],
        "ground": _GROUNDS[type(ground)] if ground else "none",
        "failed_check": _check(found.objection) if isinstance(found, answer.Rejected) else None,
    }


def _check(objection: answer.Objection) -> str:
    return objection.way if isinstance(objection, answer.LostLead) else _CHECKS[type(objection)]


def _cost_range(each: CostRange, at: Positions) -> Json:
    bounds = {"low": each.low, "high": each.high if math.isfinite(each.high) else None}
    if isinstance(each.cheapest, Standing):
        return {"system": at[each.cheapest], "trivial": "", **bounds}
    return {"system": None, "trivial": each.cheapest, **bounds}


def _price(price: Price, at: Positions) -> Json:
    of = "cost" if price.of == "cost" else "seconds"
    return {"of": of, "worth_it": [at[each] for each in price.worth_it], "cheapest_tied": at[price.cheapest_tied]}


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
        "kind": agreement.among,
        "both_right": agreement.both_right,
        "only_first": agreement.only_first,
        "only_second": agreement.only_second,
        "both_wrong": agreement.both_wrong,
    }


def _slice(part: Slice, examined: Standing, at: Positions) -> Json:
    return {
        "name": part.name,
        "values": [
            {
                "value": each.value,
                "tiny": each.tiny,
                "scores": {at[own]: _score(score) for own, score in each.scores.items()},
            }
            for each in part.values
        ],
        "left_out": part.left_out,
        "tested": part.tested,
        "asked": part.asked,
        "gaps": [_gap(each, at) for each in part.gaps_of(examined)],
        "gaps_of_others": [_gap(each, at) for each in part.gaps if each.system is not examined],
    }


def _gap(gap: Gap, at: Positions) -> Json:
    return {
        "system": at[gap.system],
        "value": gap.value,
        "rest": gap.rest,
        "metric": gap.metric,
        "own": gap.own,
        "others": gap.others,
        "comparison": _comparison(gap.comparison),
    }


def _calibration(found: Calibration, at: Positions) -> Json:
    return {
        "system": at[found.system],
        "too_sure": found.is_too_sure,
        "not_sure_enough": found.is_too_unsure,
        "bands": [
            {
                "low": each.low,
                "high": each.high,
                "n": each.items,
                "said": each.said,
                "so": each.so,
                "beyond_chance": each.is_off,
            }
            for each in found.bands
        ],
    }


def _curve(curve: Curve, at: Positions) -> Json:
    return {
        "system": at[curve.system],
        "recall": curve.recall,
        "precision": curve.precision,
        "thresholds": [_threshold(each) for each in curve.points],
        "held_out": [
            {
                "metric": each.metric,
                "target": each.target,
                "threshold": each.threshold,
                "counts": _counts(each.held_out.focus_counts),
            }
            for each in curve.choices
        ],
    }


def _threshold(threshold: CurvePoint) -> Json:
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


def _sample(sample: Sample) -> Json:
    return {
        "kind": sample.kind,
        "total": sample.total,
        "examples": [_example(each) for each in sample.examples],
        "words": sample.words,
    }


def _example(example: Example) -> Json:
    return {
        "id": example.id,
        "truth": example.truth,
        "answer": example.answer,
        "texts": dict(example.texts),
        "line": [
            {
                "script": word.script,
                "said": word.said,
                "heard": word.script if word.heard is None else word.heard,  # the format has always had text here
                "outcome": word.outcome,
            }
            for word in example.line
        ],
    }


def _trend(trend: Trend, at: Positions) -> Json:
    return {
        "points": [_point(each) for each in trend.points],
        "breaks": [(date.isoformat(), cause) for date, cause in trend.breaks],
        "new": [at[each] for each in trend.new],
        "changes": [_change(each, at) for each in trend.changes],
        "rewordings": [(at[each], wording) for each, wording in trend.rewordings],
        "remarks": dict(trend.remarks),
    }


def _point(point: TrendPoint) -> Json:
    return {"system": _system(point.system), "test_set": point.test_set, "score": _score(point.score)}


def _change(change: Change, at: Positions) -> Json:
    return {
        "system": at[change.system],
        "before": _point(change.before),
        "comparison": _comparison(change.comparison),
        "outcome": change.outcome,
        "moves": [
            {"metric": each.metric, "then": each.then, "now": each.now, "outcome": each.outcome}
            for each in change.moves
        ],
        "items": [_sample(each) for each in change.items],
    }
