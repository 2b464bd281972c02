"""The one place that decides what to recommend. docs/numbers.md gives the rules."""

from dataclasses import dataclass
from typing import Literal

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.objections import objection_to
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    Ground,
    Keep,
    OnlyOne,
    Rejected,
    Switch,
    Tie,
    TradeOff,
    Use,
)
from reportgen.model.findings import Findings

_CHEAPER = 0.8  # a price counts when it is a fifth lower
PriceName = Literal["cost", "seconds"]


@dataclass(frozen=True)
class _Pick:
    entry: Entry
    ground: Ground | None  # None where nothing speaks for it but that it is first


def recommend(ranking: Ranking) -> Answer:
    """Picks a system, and recommends it if it passes the checks."""
    pick = _pick(ranking)
    objection = objection_to(pick.entry, ranking)
    if objection and isinstance(pick.ground, Cheaper) and pick.entry is not ranking.first:
        # A cheap system that fails a check must not unseat one that passes them.
        next_pick = _among_tied([each for each in ranking.tied if each is not pick.entry], ranking)
        if next_pick.ground and not objection_to(next_pick.entry, ranking):
            pick, objection = next_pick, None

    subject = pick.entry.standing
    if objection:
        return Rejected(subject, pick.ground, objection)
    if pick.ground is None:
        return _tie(ranking)
    if ranking.baseline is None or isinstance(pick.ground, OnlyOne):
        return Use(subject, pick.ground)
    return Keep(subject, pick.ground) if pick.entry is ranking.baseline else Switch(subject, pick.ground)


def as_trade_off(answer: Answer, findings: Findings, miss_cost: float | None) -> Answer:
    """A tie becomes a trade-off where the cost of a miss would settle it. Any other answer stays as it is."""
    costs = findings.costs
    # With scores, each system can make that trade itself, by its threshold.
    if isinstance(answer, Tie) and costs and costs.is_trade_off and miss_cost is None and not findings.curves:
        return TradeOff(answer.subject, tuple(costs.of_systems.values()))
    return answer


def _pick(ranking: Ranking) -> _Pick:
    first, *rivals = ranking.contenders
    if not rivals:
        return _Pick(first, OnlyOne(beats_no_work=bool(ranking.scorer.kind.no_work.answers(first.ranked.rows))))
    if ranking.has_best:
        return _Pick(first, Best(rivals[0].standing, len(rivals)))
    return _among_tied(ranking.tied, ranking)


def _among_tied(pool: list[Entry], ranking: Ranking) -> _Pick:
    """The baseline gives the default, and a much lower price can overrule it."""
    default = _Pick(ranking.first, None)
    if any(each.standing.against_baseline == "better" for each in ranking.contenders):
        pool = [each for each in pool if each.standing.against_baseline == "better"]
        if not pool:
            return default
        default = _Pick(pool[0], BeatsBaseline(others=len(ranking.tied) - 1))
    elif ranking.baseline in pool:
        assert ranking.baseline
        default = _Pick(ranking.baseline, BaselineHolds())
    return _by_price(default, [each for each in pool if each is not default.entry], ranking) or default


def _by_price(default: _Pick, rivals: list[Entry], ranking: Ranking) -> _Pick | None:
    """The system that wins on cost, or else on time, if one does."""
    prices: tuple[PriceName, ...] = ("cost", "seconds")
    for of in prices:
        rivals = sorted(rivals, key=lambda each: _price(each, of) or 0)
        for rival in rivals:
            if _is_cheaper(rival, default.entry, of) and _holds_its_own(rival, default.entry, ranking):
                return _cheaper(rival, default.entry, of, ranking)
        dearer = [each for each in rivals if _is_cheaper(default.entry, each, of)]
        first_is_cheapest = default.ground is None and rivals and dearer == rivals
        if first_is_cheapest and all(_holds_its_own(default.entry, each, ranking) for each in rivals):
            return _cheaper(default.entry, rivals[0], of, ranking)
        rivals = [each for each in ranking.entries if each in rivals and each not in dearer]  # time decides among these
    return None


def _price(entry: Entry, of: PriceName) -> float | None:
    return entry.standing.own_score.values.get(of)


def _is_cheaper(entry: Entry, than: Entry, of: PriceName) -> bool:
    own, other = _price(entry, of), _price(than, of)
    return own is not None and other is not None and own < other and own <= _CHEAPER * other * (1 + 1e-9)


def _holds_its_own(entry: Entry, rival: Entry, ranking: Ranking) -> bool:
    """Whether it is not worse beyond chance in any of the rates that the ranking metric could hide."""
    pair = rows_to_compare(entry, rival)
    return all(Comparer(ranking.scorer, rate).outcome(*pair) != "worse" for rate in ranking.scorer.rates)


def _cheaper(entry: Entry, rival: Entry, of: PriceName, ranking: Ranking) -> _Pick:
    bounds, worst_case = ranking.compare(entry, rival).interval, None
    if bounds:
        worst_case = max(0.0, bounds.high if ranking.comparer.metric.lower_is_better else -bounds.low)
    return _Pick(entry, Cheaper(of, rival.standing, worst_case))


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
