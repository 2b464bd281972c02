"""Collects all that lies behind the ranking, and adds what follows from it to the answer."""

from dataclasses import replace

from reportgen.analyze.decide.cautions import with_cautions
from reportgen.analyze.decide.open_questions import steps_to_settle
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.decide.recommendation import as_trade_off
from reportgen.analyze.diagnose.calibration import calibrations
from reportgen.analyze.diagnose.changes import fixed_and_broke
from reportgen.analyze.diagnose.contrasts import agreement, effects, prices
from reportgen.analyze.diagnose.costs import costs
from reportgen.analyze.diagnose.gathering import gathering
from reportgen.analyze.diagnose.given_up import given_up, rivals_of
from reportgen.analyze.diagnose.head_to_head import head_to_head
from reportgen.analyze.diagnose.samples import samples
from reportgen.analyze.diagnose.slicer import Slicer
from reportgen.analyze.diagnose.slices import slices, weak_slice
from reportgen.analyze.diagnose.steps import next_steps, steps_on_mistakes
from reportgen.analyze.diagnose.thresholds import curves
from reportgen.analyze.kind import Subjects
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.analysis import Analysis
from reportgen.model.answer import Rejected
from reportgen.model.findings import Findings, MoreData, Step, Uncorrected
from reportgen.model.ranking import Standing
from reportgen.model.thresholds import ON_HALVES, on_halves
from reportgen.stats.metrics import ACCURACY

_FEW_GROUPS, _MANY_UNANSWERED = 10, 0.02


def with_findings(analysis: Analysis, ranking: Ranking, opponent: SystemRows | None) -> Analysis:
    """`opponent` is the run against which the examined system failed a gate, or from which it fell."""
    scorer, examined = ranking.scorer, ranking.entry_of(analysis.examined)
    findings = replace(_of_whole_systems(analysis, ranking), costs=costs(ranking), curves=curves(ranking))
    analysis = replace(analysis, answer=as_trade_off(analysis.answer, findings, analysis.miss_cost), findings=findings)
    pair, slicer = head_to_head(analysis, ranking, opponent), Slicer(ranking, examined)
    found_slices, found_samples = slices(slicer), samples(examined, ranking, pair)
    if opponent:
        flips = fixed_and_broke(examined.whole, opponent, scorer, scorer.settings.item_text)
        found_samples = (*(each for each in reversed(flips) if each.total), *found_samples)
    rows = {each.standing: each.ranked.rows for each in ranking.entries}
    findings = replace(
        findings,
        head_to_head=pair,
        most_unanswered=_most_unanswered(analysis),
        agreement=agreement(ranking),
        calibrations=calibrations(ranking, examined),
        slices=found_slices,
        samples=found_samples,
        gathering=gathering(examined, found_slices, scorer),
        uncorrected=_uncorrected(ranking.entry_of(analysis.featured), scorer),
        few_groups=analysis.material.groups != 1 and 0 < analysis.first.score.groups < _FEW_GROUPS,
        of_kind=scorer.kind.findings(Subjects(rows, analysis.leading, analysis.featured)),
    )
    weak = weak_slice(slicer, ranking.entry_of(analysis.chosen)) if analysis.chosen else None
    answer = with_cautions(analysis.answer, ranking, weak)
    analysis = replace(analysis, answer=answer, findings=findings)
    return _with_steps(
        analysis, ranking, steps_on_mistakes(analysis, scorer.kind.steps(examined.standing.score, examined.ranked.rows))
    )


def with_findings_of_mean(analysis: Analysis, ranking: Ranking, opponent: SystemRows | None) -> Analysis:
    """The mean of several test sets has no items to show, so it has only the findings about whole systems."""
    findings = _of_whole_systems(analysis, ranking)
    findings = replace(findings, head_to_head=head_to_head(replace(analysis, findings=findings), ranking, opponent))
    answer = with_cautions(analysis.answer, ranking, None)
    return _with_steps(replace(analysis, answer=answer, findings=findings), ranking, [])


def _with_steps(analysis: Analysis, ranking: Ranking, on_mistakes: list[Step]) -> Analysis:
    to_settle = list(steps_to_settle(analysis.answer, ranking))
    sizes = tuple(each for each in to_settle if isinstance(each, MoreData))
    return replace(analysis, steps=next_steps([*to_settle, *on_mistakes]), open_questions=sizes)


def _of_whole_systems(analysis: Analysis, ranking: Ranking) -> Findings:
    rivals, featured = rivals_of(analysis), ranking.entry_of(analysis.featured).ranked
    is_tuned = ON_HALVES in featured.rows and ranking.scorer.settings.threshold_of(featured.system) is None
    return Findings(
        on_new_items=ranking.scorer.score(on_halves(featured.rows)) if is_tuned else None,
        rivals=rivals,
        given_up=given_up(analysis, rivals, ranking),
        below_coin_toss=_below_coin_toss(analysis) if ranking.scorer.kind.is_a_coin_toss else (),
        effects=effects(ranking),
        # Where no system can be recommended, paying more is not shown to help.
        prices=() if isinstance(analysis.answer, Rejected) else prices(ranking),
    )


def _below_coin_toss(analysis: Analysis) -> tuple[Standing, ...]:
    return tuple(each for each in analysis.contenders if (each.score.of(ACCURACY) or 0) < 0.5)


def _most_unanswered(analysis: Analysis) -> Standing | None:
    most = max(analysis.ranked, key=lambda each: each.score.count("unanswered"))
    matters = most.score.count("unanswered") >= max(1, _MANY_UNANSWERED * most.score.count("n"))
    return most if matters else None


def _uncorrected(featured: Entry, scorer: Scorer) -> Uncorrected | None:
    """The score without the corrections, since labels that are rechecked only where models disagree flatter them."""
    rows = featured.ranked.rows
    if "truth_before" not in rows:
        return None
    return Uncorrected(len(scorer.run.uncorrected), scorer.jackknife(rows.assign(truth=rows["truth_before"])).value)
