"""The analysis of one test set, or of a mean: the answer, the trend, and what lies behind them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reportgen.analyze.contest import Contest
from reportgen.analyze.decide.baseline import against_baseline, named
from reportgen.analyze.decide.gates import Gates
from reportgen.analyze.decide.order import order_of
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.decide.recommendation import recommend
from reportgen.analyze.diagnose.findings import with_findings, with_findings_of_mean
from reportgen.analyze.diagnose.item_list import item_list
from reportgen.analyze.diagnose.news import news
from reportgen.analyze.diagnose.review import review_of
from reportgen.analyze.diagnose.trend import trend
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.analysis import Analysis, Material
from reportgen.model.answer import Answer, MissesTargets, Recommended, Rejected
from reportgen.model.gates import Check, Duel, NothingCompared
from reportgen.model.notes import Note
from reportgen.model.ranking import Standing
from reportgen.model.trend import Trend
from reportgen.stats.areas import has_scores
from reportgen.stats.metrics import ROC_AUC

_REVERSED_AUC = 0.4


def analyze(contest: Contest, gates: Gates, details: bool, feature: str = "") -> Analysis:
    """Without `details`, only what metrics.csv and the gates need. `feature` is the label of a system to follow."""
    lineup, ranking, pasts, scorer = contest.lineup, contest.ranking, contest.pasts, contest.scorer
    run, settings = scorer.run, scorer.settings
    answer = recommend(ranking, gates.barred)
    failures = [each.found for each in gates.outcomes if each.status and not isinstance(each.found, NothingCompared)]
    failed = next((entry for each in failures if (entry := ranking.labelled(each.system.label))), None)
    featured = ranking.labelled(feature) or _featured(contest, answer, failed)
    examined = _examined(ranking, featured)
    chosen = answer.subject if isinstance(answer, Recommended) else None
    over_time = trend(contest, answer, with_examples=settings.item_text and details)
    since_last = news(contest, chosen)
    newcomers = [each.new for each in since_last.contrasts] if since_last else []
    against = against_baseline(ranking, [failed.standing if failed else answer.subject, *newcomers])
    opponent = (
        _opponent(examined, failures, contest) if failures else _before_a_fall(examined, answer, over_time, contest)
    )
    analysis = Analysis(
        date=settings.date or lineup.timeline.date,
        scoring=run.scoring,
        classes=scorer.kind.classes,
        focus=run.focus,
        focus_reason=run.focus_reason,
        pages=scorer.kind.pages,
        metric=scorer.metric,
        beta=settings.beta,
        miss_cost=settings.miss_cost,
        base_rate=settings.base_rate,
        targets=lineup.targets,
        thresholds_are_tuned=settings.common_threshold == "best",
        material=_material(ranking),
        systems=(*(each.standing for each in ranking.entries), *_on_other_test_sets(lineup)),
        featured=featured.standing,
        examined=examined.standing,
        baseline=ranking.baseline.standing if ranking.baseline else None,
        baseline_is_named=bool(settings.baseline or settings.fail_if_worse_than),
        order=order_of(ranking, answer),
        answer=answer,
        against_baseline=against,
        no_work=scorer.kind.no_work_scores(featured.standing.score),
        trend=over_time,
        news=since_last,
        make_review=partial(review_of, ranking, examined, pasts[examined].last if examined in pasts else None),
        make_item_list=partial(item_list, ranking, examined, [each.last for each in pasts.values()], opponent),
        pairs=ranking.all_pairs() if details else (),
        gates=gates.outcomes,
        test_set_name=run.test_set_name,
    )
    analysis = replace(analysis, notes=(*_warnings(analysis, contest), *_advice(analysis, contest)))
    if not details:
        return analysis
    if run.parts:
        return with_findings_of_mean(analysis, ranking, opponent)
    analysis = with_findings(analysis, ranking, opponent)
    return replace(analysis, notes=(*analysis.notes, *(step.advice for step in analysis.steps if step.advice)))


def _featured(contest: Contest, answer: Answer, failed: Entry | None) -> Entry:
    """The system that the report follows: the one asked for, a candidate that failed a gate, or the answer's."""
    if pattern := contest.scorer.settings.feature:
        return named(pattern, "--feature", contest.ranking, contest.lineup)
    return failed or contest.ranking.entry_of(answer.subject)


def _examined(ranking: Ranking, featured: Entry) -> Entry:
    """The featured system, or this run's best where that one is recorded: a record has no slices and no item text."""
    return next((each for each in (featured, *ranking.entries) if not each.whole.system.recorded), ranking.first)


def _opponent(examined: Entry, failures: list[Check], contest: Contest) -> SystemRows | None:
    """The run against which the examined system failed a gate, if it did."""
    label = examined.whole.system.label
    opponents = [each.opponent for each in failures if isinstance(each, Duel) and each.system.label == label]
    runs = (own for own in reversed(contest.lineup.points) if own not in contest.lineup.on_other_test_sets)
    return next((own for own in runs if own.system in opponents and own is not examined.whole), None)


def _before_a_fall(examined: Entry, answer: Answer, over_time: Trend | None, contest: Contest) -> SystemRows | None:
    """The run that the answer's system has fallen from. Beside a weaker rival, it would seem to have won."""
    if not over_time or examined.standing is not answer.subject or contest.ranking.baseline not in (None, examined):
        return None
    falls = [each.before for each in over_time.moved if each.system is examined.standing and each.is_a_fall]
    return next((own for own, point in contest.lineup.points.items() if point in falls[:1]), None)


def _on_other_test_sets(lineup: Lineup) -> Iterator[Standing]:
    """A log in a spreadsheet is the input, so each of its systems is listed even if its test set was another."""
    for own in lineup.elsewhere:
        if not own.system.recorded:
            score = lineup.scores[own]
            yield Standing(own.system, score, score, 0, tied_with_best=False, coverage="other_test_set", earlier=True)


def _material(ranking: Ranking) -> Material:
    run, first = ranking.scorer.run, ranking.first.ranked
    leaves_out_items = any(each.standing.is_ranked_on_fewer_items for each in ranking.entries)
    return Material(
        itemised=bool(len(run.ids)),
        has_words="word" in run.rows,
        group_name=run.group_name,
        groups=first.rows["group"].nunique() if "group" in run.rows else 0,
        utterances=len(run.utterances),
        originals=_originals(first) if "repeat" in run.rows else 0,
        has_unequal_repeats=len({each.whole.repeats.max(initial=1) for each in ranking.comparable}) > 1,
        shared_items=len(first.items) if leaves_out_items else None,
    )


def _originals(own: SystemRows) -> int:
    """Random splits draw other items each time, so there can be more than the first repeat has."""
    return max(len(own.first_items), own.rows["original"].nunique() if "original" in own.rows else 0)


def _warnings(analysis: Analysis, contest: Contest) -> Iterator[Note]:
    areas = [area for each in analysis.systems if (area := each.own_score.of(ROC_AUC)) is not None]
    column = {"column": analysis.material.group_name}
    if analysis.material.groups == 1:
        yield Note("read.one_group", column, warning=True, caveat="caveat.one_group")
    if max(areas, default=1) < _REVERSED_AUC:
        yield Note("read.scores_reversed", column, warning=True, caveat="caveat.scores_reversed")
    if analysis.thresholds_are_tuned:
        for each in (each for each in analysis.ranked if "threshold" not in each.own_score.values):
            yield Note("read.not_tuned", {"system": each.system.label}, warning=True, caveat="caveat.not_tuned")
    if revision := contest.lineup.timeline.revision:
        relabelled = revision.corrected + revision.reverted + revision.rewritten
        counts = {"relabelled": relabelled, "added": revision.added, "removed": revision.removed}
        yield Note("read.revised", counts)
        if revision.reverted:
            yield Note(
                "read.corrections_lost", {"n": revision.reverted}, warning=True, caveat="caveat.corrections_lost"
            )


def _advice(analysis: Analysis, contest: Contest) -> Iterator[Note]:
    """The flags that could change the answer, for the terminal."""
    answer = analysis.answer
    none_meets = isinstance(answer, Rejected) and isinstance(answer.objection, MissesTargets)
    can_be_tuned = has_scores(contest.scorer.run.rows) and not analysis.thresholds_are_tuned
    if can_be_tuned and (analysis.turns_on_thresholds or none_meets):
        yield Note("read.try_best_threshold")
