"""The stage itself."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.analyze import contrasts
from reportgen.analyze.baseline import against_baseline, switch, with_outcomes
from reportgen.analyze.checks import flags_beat_random
from reportgen.analyze.costs import costs
from reportgen.analyze.coverage import lacking
from reportgen.analyze.curves import curve
from reportgen.analyze.gates import failures
from reportgen.analyze.gathering import gathering
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.kinds.lookup import rules_of
from reportgen.analyze.mistakes import mistakes
from reportgen.analyze.ranking import Ranking, order, rank
from reportgen.analyze.recommendation import recommend
from reportgen.analyze.review import review_of
from reportgen.analyze.slices import Slicer, slices, weak_slice
from reportgen.analyze.steps import next_steps
from reportgen.analyze.systems import SystemRows, systems_of
from reportgen.analyze.trend import latest_of_each, pasts_of, trend
from reportgen.analyze.verdict import verdict_of
from reportgen.errors import listing, refusal
from reportgen.model.analysis import Analysis, Standing
from reportgen.model.notes import Note
from reportgen.model.runs import Run, Timeline, matching
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.model.trend import TrendPoint
from reportgen.options.settings import AnalysisOptions

_REVERSED_AUC, _FEW_GROUPS, _MANY_UNANSWERED = 0.4, 10, 0.02
_FEW_LABELS, _LIKELY_MISLABELLED = 20, 0.05


def analyze(timeline: Timeline, settings: AnalysisOptions, details: bool = True) -> Analysis:
    """Without `details`, only what metrics.csv and the gates need."""
    timeline = as_asked(timeline, settings)
    run = timeline.test_sets[timeline.current]
    for flag, value in (("--beta", settings.beta), ("--miss-cost", settings.miss_cost)):
        if value is not None and run.focus is None:
            raise refusal("analysis.needs_focus", flag=flag)
    rules = rules_of(run, settings)
    kinds = [rules if each is run else _rules_of_earlier(each, settings) for each in timeline.test_sets]
    points = {
        own: TrendPoint(own.system, number, kind.score_system(own))
        for number, kind in enumerate(kinds)
        for own in systems_of(kind.run)
    }
    scores = {own: point.score for own, point in points.items()}
    counting = [own for own in points if not own.system.replaced]
    comparable = [own for own in counting if points[own].test_set == timeline.current]
    earlier = [own for own in comparable if own.system.recorded or own.system.date < timeline.date]
    latest, missing = latest_of_each(comparable, set(comparable) - set(earlier)), lacking(comparable)
    ranking = rank(latest, scores, rules, earlier, missing)

    names = {own.system.name for own in comparable}
    elsewhere = latest_of_each([own for own in counting if own.system.name not in names])
    baseline = _baseline(ranking, earlier, elsewhere, scores)
    comparisons = {} if baseline is None else against_baseline(ranking, baseline)
    ranking = with_outcomes(ranking, comparisons)
    recommendation = recommend(ranking, baseline)
    featured = (
        _named(ranking, elsewhere, settings.feature, "--feature") if settings.feature else recommendation.system or 0
    )
    # A record has no slices and no item text.
    examined = next((i for i in (featured, *range(len(latest))) if not ranking.systems[i].system.recorded), 0)
    pasts = pasts_of(ranking, points, timeline.current)
    analysis = Analysis(
        date=settings.date or timeline.date,
        scoring=run.scoring,
        classes=rules.classes,
        focus=run.focus,
        metric=rules.metric.name,
        beta=settings.beta,
        miss_cost=settings.miss_cost,
        group_name=run.group_name,
        focus_reason=run.focus_reason,
        systems=(
            *ranking.standings,
            # A log in a spreadsheet is the input, so each of its systems is listed even if its test set was another.
            *(
                Standing(own.system, scores[own], 0, False, "other_test_set", True)
                for own in elsewhere
                if not own.system.recorded
            ),
        ),
        featured=featured,
        examined=examined,
        pairs=ranking.all_pairs() if details else (),
        verdict=verdict_of(
            ranking,
            recommendation,
            None if baseline is None else switch(ranking, baseline, comparisons, recommendation.system),
        ),
        recommendation=recommendation,
        baseline=baseline,
        baseline_is_named=bool(settings.baseline or settings.fail_if_worse_than),
        trivial=rules.trivial(ranking.standings[featured].compared),
        itemised=bool(len(run.ids)),
        make_review=partial(
            review_of, ranking, examined, baseline, pasts[examined].last if examined in pasts else None
        ),
        groups=ranking.systems[0].rows["group"].nunique() if "group" in run.rows else 0,
        originals=len(ranking.systems[0].first_items) if "repeat" in run.rows else 0,
        has_unequal_repeats=len({ranking.whole[i].repeats.max(initial=1) for i in ranking.contenders}) > 1,
        has_words="word" in run.rows,
        utterances=len(run.utterances),
        shared_items=ranking.shared_items,
        trend=trend(timeline, points, kinds, ranking, pasts, baseline, settings.item_text and details),
    )
    notes = _warnings(analysis, timeline, settings)
    analysis = replace(analysis, failures=tuple(failures(analysis, ranking, pasts, settings)), notes=notes)
    if details and run.parts:
        return replace(analysis, effects=contrasts.effects(ranking, rules), prices=contrasts.prices(ranking, rules))
    return _with_details(analysis, ranking) if details else analysis


def _with_details(analysis: Analysis, ranking: Ranking) -> Analysis:
    rules, examined, recommendation = ranking.comparer.rules, analysis.examined, analysis.recommendation
    slicer = Slicer(ranking, examined)
    if recommendation.system is not None:
        recommendation = replace(
            recommendation, weak_slice=weak_slice(slicer, recommendation.system, analysis.baseline)
        )
    analysis = replace(
        analysis,
        recommendation=recommendation,
        effects=contrasts.effects(ranking, rules),
        agreement=contrasts.agreement(ranking, rules),
        prices=contrasts.prices(ranking, rules),
        slices=slices(slicer, analysis.baseline),
        curves=tuple(filter(None, (curve(i, own.rows, rules) for i, own in enumerate(ranking.systems)))),
        mistakes=mistakes(ranking, examined, rules, rules.settings.item_text),
    )
    scores = [each.compared for each in ranking.standings]
    most = max(range(len(scores)), key=lambda i: scores[i].count("unanswered"))
    matters = scores[most].count("unanswered") >= max(1, _MANY_UNANSWERED * scores[most].count("n"))
    doubtful = sum(each.total for each in analysis.mistakes if each.kind == "doubtful")
    findings = replace(
        rules.findings(scores, analysis.featured, ranking.contenders),
        most_unanswered=most if matters else None,
        few_groups=analysis.groups != 1 and 0 < scores[0].groups < _FEW_GROUPS,
        beyond_random=tuple(
            counts
            for i in dict.fromkeys((recommendation.system or 0, analysis.featured))
            if (counts := scores[i].counts) and flags_beat_random(ranking.systems[i].rows, rules)
        ),
        shared_weakness=doubtful > max(_FEW_LABELS, _LIKELY_MISLABELLED * scores[examined].count("n")),
        costs=costs(ranking),
        gathering=gathering(ranking.systems[examined], examined, analysis.slices, rules),
        uncorrected=_uncorrected(ranking.systems[analysis.featured], rules),
    )
    return replace(analysis, findings=replace(findings, steps=next_steps(analysis, findings)))


def as_asked(timeline: Timeline, settings: AnalysisOptions) -> Timeline:
    if settings.metric not in ("wer", "cer"):
        return timeline
    revision = timeline.revision and replace(timeline.revision, before=_without_detection(timeline.revision.before))
    return replace(timeline, test_sets=tuple(map(_without_detection, timeline.test_sets)), revision=revision)


def _without_detection(run: Run) -> Run:
    """To rank by the error rate is to ask about the transcripts, whatever the script says."""
    if run.edits is None:
        return run
    return replace(run, scoring=replace(run.scoring, detects=False), outcomes=None, classes=(), focus=None)


def _rules_of_earlier(run: Run, settings: AnalysisOptions) -> Rules:
    """A run on another test set may be of a kind that lacks the metric asked for."""
    rules = rules_of(run, settings)
    return rules if settings.metric in rules.formulas() else rules_of(run, replace(settings, metric=""))


def _baseline(
    ranking: Ranking, earlier: list[SystemRows], elsewhere: list[SystemRows], scores: Mapping[SystemRows, Score]
) -> int | None:
    """The one that is named, or else the leader of the earlier runs."""
    rules = ranking.comparer.rules
    for flag, pattern in (
        ("--fail-if-worse-than", rules.settings.fail_if_worse_than),
        ("--baseline", rules.settings.baseline),
    ):
        if pattern:
            return _named(ranking, elsewhere, pattern, flag)
    if not earlier:
        return None
    labels = [own.system.label for own in ranking.systems]
    leader = labels.index(order(latest_of_each(earlier), scores, rules).systems[0].system.label)
    nothing_new = {own.system.label for own in earlier} >= set(labels)
    return None if leader == 0 and nothing_new else leader


def _named(ranking: Ranking, elsewhere: list[SystemRows], pattern: str, flag: str) -> int:
    systems = [own.system for own in ranking.systems]
    away = [own.system for own in elsewhere if own.system.matches(pattern)]
    if away and not any(system.matches(pattern) for system in systems):
        raise refusal("analysis.run_elsewhere", flag=flag, pattern=pattern, date=away[-1].date)
    found = matching(systems, pattern, flag)
    found = [system for system in found if system.label == pattern] or found
    if len(found) > 1:
        labels = listing(each.label for each in found)
        raise refusal("analysis.several_match", flag=flag, pattern=pattern, systems=labels)
    return systems.index(found[0])


def _uncorrected(own: SystemRows, rules: Rules) -> tuple[int, float | None] | None:
    """Labels that are rechecked only where models disagree flatter the models."""
    run = rules.run
    if not run.uncorrected or not len(own.items):
        return None
    numbers = {label_key(name): number for number, name in enumerate(run.classes)}
    before = pd.Series({item: numbers[key] for item, key in run.uncorrected.items()}).reindex(run.ids[own.items])
    truth = np.where(before.isna(), own.rows["truth"], before).astype(int)
    return len(run.uncorrected), rules.jackknife(own.rows.assign(truth=truth)).value


def _warnings(analysis: Analysis, timeline: Timeline, settings: AnalysisOptions) -> tuple[Note, ...]:
    areas = [area for each in analysis.systems if (area := each.score.values.get("roc_auc")) is not None]
    column, notes = {"column": analysis.group_name}, []
    if analysis.groups == 1:
        notes.append(Note("read.one_group", column, warning=True, caveat="caveat.one_group"))
    if max(areas, default=1) < _REVERSED_AUC:
        notes.append(Note("read.scores_reversed", column, warning=True, caveat="caveat.scores_reversed"))
    if settings.fail_on_regression and not (analysis.trend and analysis.trend.changes):
        notes.append(Note("read.nothing_rerun", column, warning=True))
    if revision := timeline.revision:
        counts = {
            "relabelled": revision.relabelled + revision.rewritten,
            "added": revision.added,
            "removed": revision.removed,
        }
        notes.append(Note("read.revised", counts, on_pages=True))
        if revision.reverted:
            notes.append(Note("read.corrections_lost", {"n": revision.reverted}, True, "caveat.corrections_lost"))
    return tuple(notes)
