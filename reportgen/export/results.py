"""results.json. tests/snapshots pins its keys, so that renaming a field cannot change them unnoticed."""

import datetime as dt
import json
import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from reportgen.model import answer
from reportgen.model.analysis import Analysis
from reportgen.model.comparison import Comparison, Move
from reportgen.model.counts import Counts
from reportgen.model.findings import (
    Agreement,
    Band,
    Calibration,
    CostRange,
    Curve,
    Effect,
    Example,
    Gap,
    NoWorkScore,
    Sample,
    Slice,
    ThresholdChoice,
)
from reportgen.model.metrics import Metric
from reportgen.model.news import Account, Contrast, News, Split, Trial
from reportgen.model.ranking import AgainstBaseline, Pair, Standing
from reportgen.model.runs import AlignedWord, System
from reportgen.model.score import ClassScore, Interval, Score
from reportgen.model.targets import Attainment
from reportgen.model.trend import Change, Trend, TrendPoint
from reportgen.version import VERSION

RESULTS_VERSION = 2
Json = dict[str, Any]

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
    answer.LacksBaseline: "baseline",
}


# The attributes that the file has of each type. In `key=attribute`, it has another name for one.
_KEYS = {
    System: "model prompt date wording recorded version",
    Interval: "low high",
    Counts: "tp fp fn tn unanswered_focus unanswered_other",
    ClassScore: "label real predicted right precision recall f1",
    Score: "values intervals spreads groups counts cells classes",
    Comparison: "difference p paired shared differing z corrected_p interval verdict",
    Attainment: "name=target.metric.name label=target.metric.label bound=target.bound value interval met=is_met",
    Pair: "first second comparison",
    AgainstBaseline: "baseline candidate outcome=comparison.outcome before after comparable=counts_compare comparison",
    NoWorkScore: "name score",
    Effect: "of pairs beyond_chance",
    Agreement: "both_right only_first only_second both_wrong",
    Gap: "system value rest metric own others comparison",
    Curve: "system recall precision held_out=choices",
    ThresholdChoice: "metric target threshold counts=held_out.counts",
    Calibration: "system too_sure=is_too_sure not_sure_enough=is_too_unsure bands",
    Band: "low high n=items said so beyond_chance=is_off",
    Sample: "kind total examples",
    Example: "id truth answer texts line",
    AlignedWord: "script said heard outcome",
    Trend: "points breaks new changes rewordings remarks",
    TrendPoint: "system test_set score",
    Change: "system before comparison outcome moves items",
    Move: "metric then now outcome",
    News: "since trials account revised sets_added sets_gone",
    Trial: "of contrasts",
    Contrast: "new known moves",
    Account: "system splits",
    Split: "metric then now parts",
}


def results_json(analysis: Analysis) -> bytes:
    document = {"format": "reportgen-results", "format_version": RESULTS_VERSION, "reportgen": VERSION}
    document |= _analysis(analysis)
    if analysis.sets:
        document["test_sets"] = [{"name": each.name, **_analysis(each.analysis)} for each in analysis.sets]
    analyses = (analysis, *(each.analysis for each in analysis.sets))
    places = {standing: at for each in analyses for at, standing in enumerate(each.systems)}
    text = json.dumps(document, ensure_ascii=False, allow_nan=False, default=partial(_plain, places))
    return text.encode(errors="replace") + b"\n"


def _plain(places: Mapping[Standing, int], value: Any) -> object:
    """What JSON has no type for. The file refers to a system by its place in `systems`."""
    if isinstance(value, Standing):
        return places[value]
    if isinstance(value, Metric):
        return value.name
    if isinstance(value, dt.date):
        return value.isoformat()
    if isinstance(value, np.generic):
        return value.item()
    keys = (each.partition("=") for each in _KEYS[type(value)].split())
    return {key: attrgetter(attribute or key)(value) for key, _, attribute in keys}


def _analysis(analysis: Analysis) -> Json:
    paths, findings, material, order = analysis.given_paths, analysis.findings, analysis.material, analysis.order
    return {
        "date": analysis.date,
        "scoring": asdict(analysis.scoring),
        "classes": analysis.classes,
        "focus": analysis.focus,
        "metric": analysis.metric,
        "beta": analysis.beta,
        "group_name": material.group_name,
        "systems": [_standing(each, analysis.metric) for each in analysis.systems],
        "featured": analysis.featured,
        "examined": analysis.examined,
        "pairs": analysis.pairs,
        "verdict": {
            "kind": order.kind,
            "tied": order.tied,
            "behind": order.behind,
            "switch": analysis.against_baseline,
        },
        "recommendation": _recommendation(analysis),
        "baseline": analysis.baseline,
        "miss_cost": analysis.miss_cost,
        "base_rate": analysis.base_rate,
        "cost_ranges": [_cost_range(each) for each in (findings.costs.ranges if findings.costs else ())],
        "trivial": analysis.no_work,
        "itemised": material.itemised,
        "groups": material.groups,
        "utterances": material.utterances,
        "shared_items": material.shared_items,
        "effects": findings.effects,
        "agreement": [findings.agreement] if findings.agreement else [],
        "prices": [{"of": each.of.name.removesuffix("_median"), "worth_it": each.worth_it} for each in findings.prices],
        "slices": [_slice(each, analysis) for each in findings.slices],
        "curves": findings.curves,
        "calibration": findings.calibrations,
        "mistakes": findings.samples,
        "trend": analysis.trend,
        "news": analysis.news,
        "files": [{"name": paths.shortened(each.name), "sha256": each.sha256} for each in analysis.files],
        "notes": [
            {"key": each.key, "values": paths.in_values(each.values), "warning": each.warning}
            | ({"test_set": each.test_set} if each.test_set else {})
            for each in analysis.notes
        ],
        "warnings": [paths.shortened(each) for each in analysis.warnings],
        "failed_gates": analysis.failed_gates,
    }


def _standing(standing: Standing, metric: Metric) -> Json:
    return {
        "system": standing.system,
        "score": standing.own_score,
        "rank": standing.rank,
        "tied_with_best": standing.tied_with_best,
        "coverage": standing.coverage,
        "earlier": standing.earlier,
        "on_shared_items": standing.score.of(metric) if standing.is_ranked_on_fewer_items else None,
        "set_aside": standing.set_aside,
        "against_best": standing.against_best,
        "against_baseline": standing.against_baseline,
        "commonest_unanswered": standing.commonest_unanswered,
        "targets": standing.targets,
    }


def _recommendation(analysis: Analysis) -> Json:
    found, failed_check = analysis.answer, None
    if isinstance(found, answer.Rejected):
        objection = found.objection
        failed_check = objection.way if isinstance(objection, answer.LostLead) else _CHECKS[type(objection)]
    ground = _GROUNDS[type(found.ground)] if isinstance(found, answer.Recommended) else "none"
    return {"system": analysis.chosen, "subject": found.subject, "ground": ground, "failed_check": failed_check}


def _cost_range(each: CostRange) -> Json:
    bounds = {"low": each.low, "high": each.high if math.isfinite(each.high) else None}
    if isinstance(each.cheapest, Standing):
        return {"system": each.cheapest, "trivial": "", **bounds}
    return {"system": None, "trivial": each.cheapest, **bounds}


def _slice(part: Slice, analysis: Analysis) -> Json:
    values = []
    for each in part.values:
        scores = {analysis.systems.index(standing): score for standing, score in each.scores.items()}
        values.append({"value": each.value, "tiny": each.tiny, "scores": scores})
    return {
        "name": part.name,
        "values": values,
        "left_out": part.left_out,
        "tested": part.tested,
        "asked": part.asked,
        "gaps": part.gaps_of(analysis.examined),
        "gaps_of_others": [each for each in part.gaps if each.system is not analysis.examined],
    }
