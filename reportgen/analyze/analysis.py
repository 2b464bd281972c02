"""The stage itself, for one test set or for the mean of several."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reportgen.analyze.decide.baseline import against_baseline, named, with_baseline
from reportgen.analyze.decide.coverage import lacking
from reportgen.analyze.decide.gates import failures
from reportgen.analyze.decide.pasts import pasts_of
from reportgen.analyze.decide.ranking import Entry, Ranking, rank
from reportgen.analyze.decide.recommendation import recommend
from reportgen.analyze.decide.verdict import verdict_of
from reportgen.analyze.diagnose.findings import with_findings, with_findings_of_mean
from reportgen.analyze.diagnose.review import review_of
from reportgen.analyze.diagnose.trend import trend
from reportgen.analyze.lineup import Lineup
from reportgen.errors import refusal
from reportgen.model.analysis import Analysis, Material
from reportgen.model.answer import Recommended
from reportgen.model.notes import Note
from reportgen.model.ranking import Standing
from reportgen.model.runs import Timeline
from reportgen.options.settings import AnalysisOptions

_REVERSED_AUC = 0.4


def analyze(timeline: Timeline, settings: AnalysisOptions, details: bool = True) -> Analysis:
    """The analysis of a timeline's current test set. Without `details`, only what metrics.csv and the gates need."""
    lineup = Lineup.of(timeline, settings)
    scorer, run = lineup.scorer, lineup.scorer.run
    for flag, value in (("--beta", settings.beta), ("--miss-cost", settings.miss_cost)):
        if value is not None and run.focus is None:
            raise refusal("analysis.needs_focus", flag=flag)

    scores = {own: lineup.scores[own] for own in lineup.latest}
    ranking = with_baseline(rank(scores, scorer, lineup.earlier, lacking(lineup.on_test_set)), lineup)
    answer = recommend(ranking)
    recommended = answer.subject if isinstance(answer, Recommended) else None
    featured = _featured(ranking, lineup, recommended)
    examined = _examined(ranking, featured)
    against = against_baseline(ranking, recommended)
    pasts = pasts_of(ranking, lineup)
    analysis = Analysis(
        date=settings.date or timeline.date,
        scoring=run.scoring,
        classes=scorer.kind.classes,
        focus=run.focus,
        focus_reason=run.focus_reason,
        metric=scorer.metric.name,
        beta=settings.beta,
        miss_cost=settings.miss_cost,
        material=_material(ranking),
        systems=(*(each.standing for each in ranking.entries), *_on_other_test_sets(lineup)),
        featured=featured.standing,
        examined=examined.standing,
        baseline=ranking.baseline.standing if ranking.baseline else None,
        baseline_is_named=bool(settings.baseline or settings.fail_if_worse_than),
        verdict=verdict_of(ranking, answer),
        answer=answer,
        against_baseline=against,
        no_work=scorer.kind.no_work.scores(featured.standing.score),
        trend=trend(lineup, ranking, pasts, against, with_examples=settings.item_text and details),
        make_review=partial(review_of, ranking, examined, pasts[examined].last if examined in pasts else None),
        pairs=ranking.all_pairs() if details else (),
        failures=tuple(failures(ranking, pasts)),
    )
    analysis = replace(analysis, notes=tuple(_warnings(analysis, timeline, settings)))
    if not details:
        return analysis
    return with_findings_of_mean(analysis, ranking) if run.parts else with_findings(analysis, ranking)


def _featured(ranking: Ranking, lineup: Lineup, recommended: Standing | None) -> Entry:
    """The system whose counts the lesson uses."""
    if pattern := ranking.scorer.settings.feature:
        return named(pattern, "--feature", ranking, lineup)
    return ranking.entry_of(recommended) if recommended else ranking.first


def _examined(ranking: Ranking, featured: Entry) -> Entry:
    """The featured system, or this run's best where that one is recorded: a record has no slices and no item text."""
    return next((each for each in (featured, *ranking.entries) if not each.whole.system.recorded), ranking.first)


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
        originals=len(first.first_items) if "repeat" in run.rows else 0,
        has_unequal_repeats=len({each.whole.repeats.max(initial=1) for each in ranking.contenders}) > 1,
        shared_items=len(first.items) if leaves_out_items else None,
    )


def _warnings(analysis: Analysis, timeline: Timeline, settings: AnalysisOptions) -> Iterator[Note]:
    areas = [area for each in analysis.systems if (area := each.own_score.values.get("roc_auc")) is not None]
    column = {"column": analysis.material.group_name}
    if analysis.material.groups == 1:
        yield Note("read.one_group", column, warning=True, caveat="caveat.one_group")
    if max(areas, default=1) < _REVERSED_AUC:
        yield Note("read.scores_reversed", column, warning=True, caveat="caveat.scores_reversed")
    if settings.fail_on_regression and not (analysis.trend and analysis.trend.changes):
        yield Note("read.nothing_rerun", column, warning=True)
    if revision := timeline.revision:
        relabelled = revision.relabelled + revision.rewritten
        counts = {"relabelled": relabelled, "added": revision.added, "removed": revision.removed}
        yield Note("read.revised", counts, on_pages=True)
        if revision.reverted:
            yield Note(
                "read.corrections_lost", {"n": revision.reverted}, warning=True, caveat="caveat.corrections_lost"
            )
