"""The one place that decides what to recommend. docs/deciding.md gives the rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from reportgen.analyze.decide.objections import objection_to
from reportgen.analyze.decide.prices import cheaper_rivals, is_within_margin, prices_that_decide, undercuts
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.stats.significance import worst_fall
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    FailsGate,
    Ground,
    Keep,
    MeetsTargets,
    MissesTargets,
    NearlyMeets,
    Objection,
    OnlyOne,
    Rejected,
    Switch,
    Tie,
    TradeOff,
    Use,
)
from reportgen.model.findings import Findings, PriceName
from reportgen.model.gates import Failure


@dataclass(frozen=True)
class _Pick:
    entry: Entry
    ground: Ground | None  # None where nothing speaks for it but that it is first


def recommend(ranking: Ranking, barred: Mapping[str, Failure]) -> Answer:
    """Picks a system, and recommends it if it passes the checks. `barred` has, by label, those that fail a gate."""

    def objection(pick: _Pick) -> Objection | None:
        failure = barred.get(pick.entry.whole.system.label)
        return FailsGate(failure) if failure else objection_to(pick.entry, ranking)

    if ranking.first.standing.missed_targets:
        return _none_meets_targets(ranking)
    default = _default(ranking)
    # A cheap system that fails a check must not unseat one that passes them.
    pick = next((each for each in _by_price(default, ranking) if not objection(each)), None)
    if pick is None:
        pick = default
        if found := objection(default):
            return Rejected(default.entry.standing, default.ground, found)
    if pick.ground is None:
        return _tie(ranking)
    if ranking.baseline is None or isinstance(pick.ground, OnlyOne):
        return Use(pick.entry.standing, pick.ground)
    return (Keep if pick.entry is ranking.baseline else Switch)(pick.entry.standing, pick.ground)


def as_trade_off(answer: Answer, findings: Findings, miss_cost: float | None) -> Answer:
    """A tie becomes a trade-off where the cost of a miss would settle it. Any other answer stays as it is."""
    ends = findings.costs.ends if findings.costs else None
    # With scores, each system can make that trade itself, by its threshold.
    if isinstance(answer, Tie) and ends and miss_cost is None and not findings.curves:
        is_among_the_tied = ends.sparing.could_be_best and ends.eager.could_be_best
        return TradeOff(answer.subject, ends.sparing, ends.eager) if is_among_the_tied else answer
    return answer


def _none_meets_targets(ranking: Ranking) -> Rejected:
    """The answer names the system whose shortfalls, each as a share of its target, add up to the least."""

    def distance(entry: Entry) -> float:
        return sum(
            float("inf") if each.value is None else each.target.shortfall(each.value) / (abs(each.target.bound) or 1)
            for each in entry.standing.missed_targets
        )

    nearest = min(ranking.contenders, key=distance).standing
    objection = ranking.scorer.kind.no_work.objection(nearest.score) or MissesTargets(nearest.missed_targets)
    return Rejected(nearest, None, objection)


def _default(ranking: Ranking) -> _Pick:
    """The pick if price played no part."""
    first, *rivals = ranking.contenders
    baseline = ranking.baseline
    baseline_is_out = baseline is not None and baseline.standing.out_by_targets
    if baseline and baseline_is_out and _nearly_meets(baseline) and ranking.beats(baseline, first):
        return _Pick(baseline, NearlyMeets(first.standing))
    if not rivals and len(ranking.comparable) == 1:
        return _Pick(first, OnlyOne(has_no_work_score=bool(ranking.scorer.kind.no_work.answers(first.ranked.rows))))
    if not rivals or baseline_is_out:
        return _Pick(first, MeetsTargets(others=len(rivals)))
    if ranking.has_best:
        return _Pick(first, Best(rivals[0].standing, len(rivals)))
    if better := [each for each in ranking.contenders if each.standing.against_baseline == "better"]:
        tied = [each for each in better if each in ranking.tied]
        return _Pick(tied[0], BeatsBaseline(others=len(ranking.tied) - 1)) if tied else _Pick(first, None)
    return _Pick(baseline, BaselineHolds()) if baseline and baseline in ranking.tied else _Pick(first, None)


def _nearly_meets(entry: Entry) -> bool:
    return not entry.standing.set_aside and all(each.is_within_chance for each in entry.standing.missed_targets)


def _by_price(default: _Pick, ranking: Ranking) -> Iterator[_Pick]:
    """The systems that would win on cost, and then on time, the strongest claim first."""
    for of, rival in cheaper_rivals(default.entry, ranking):
        if is_within_margin(rival, default.entry, ranking):
            yield _cheaper(rival, default.entry, of, ranking)
    rivals = [each for each in ranking.tied if each is not default.entry]
    if default.ground is not None or not rivals:
        return
    for of in prices_that_decide(ranking):  # nothing else speaks for the first, but it may be the cheapest itself
        if all(
            undercuts(default.entry, each, of) and is_within_margin(default.entry, each, ranking) for each in rivals
        ):
            next_cheapest = min(rivals, key=lambda each: each.standing.own_score.values[of] or 0)
            yield _cheaper(default.entry, next_cheapest, of, ranking)
        if any(undercuts(each, default.entry, of) for each in rivals):
            return


def _cheaper(entry: Entry, rival: Entry, of: PriceName, ranking: Ranking) -> _Pick:
    worst = worst_fall(ranking.compare(entry, rival), ranking.scorer.metric.direction)
    return _Pick(entry, Cheaper(of, rival.standing, worst or 0))


def _tie(ranking: Ranking) -> Tie:
    tied_models = {each.standing.system.model for each in ranking.tied}
    models = {each.standing.system.model for each in ranking.contenders}
    return Tie(
        ranking.first.standing,
        rival=ranking.tied[1].standing,
        tied=len(ranking.tied),
        level=sum(each.standing.rank == 1 for each in ranking.entries),
        is_one_model=len(tied_models) == 1 and len(models) > 1,
    )
