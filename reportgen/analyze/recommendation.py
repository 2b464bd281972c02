"""The one place that decides what to recommend. docs/numbers.md gives the rules."""

from dataclasses import replace

from reportgen.analyze.checks import objection_to
from reportgen.analyze.compare import Comparer, outcome
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import shared_items
from reportgen.model.verdict import Outdone, Overlap, Recommendation, Saving

_CHEAPER = 0.8  # a price counts when it is a fifth lower


def recommend(ranking: Ranking, baseline: int | None) -> Recommendation:
    if len(ranking.contenders) == 1:
        choice = Recommendation(0, "only")
    elif ranking.has_best:
        choice = Recommendation(0, "best")
    else:
        choice = _among_tied(ranking, ranking.tied, baseline)
    choice = replace(choice, objection=objection_to(choice.subject, ranking))
    if choice.objection and choice.ground == "price" and choice.subject != 0:
        # A cheap system that fails a check must not unseat one that passes them.
        others = _among_tied(ranking, [i for i in ranking.tied if i != choice.subject], baseline)
        if others.ground != "none" and not objection_to(others.subject, ranking):
            choice = others
    return replace(choice, outdone=_outdone(ranking), overlap=_overlap(choice, ranking, baseline))


def _among_tied(ranking: Ranking, pool: list[int], baseline: int | None) -> Recommendation:
    choice = Recommendation(0, "none")
    if any(each.against_baseline == "better" and not each.set_aside for each in ranking.standings):
        pool = [i for i in pool if ranking.standings[i].against_baseline == "better"]
        if not pool:
            return choice
        choice = Recommendation(pool[0], "beats_baseline")
    elif baseline is not None and baseline in pool:
        choice = Recommendation(baseline, "baseline")
    default, rivals = choice.subject, [i for i in pool if i != choice.subject]

    def price(i: int, of: str) -> float | None:
        return ranking.standings[i].score.values.get(of)

    def is_cheaper(i: int, than: int, of: str) -> bool:
        own, other = price(i, of), price(than, of)
        return own is not None and other is not None and own < other and own <= _CHEAPER * other * (1 + 1e-9)

    for of in ("cost", "seconds"):
        cheaper = sorted((i for i in rivals if is_cheaper(i, default, of)), key=lambda i: price(i, of) or 0)
        for winner in cheaper:
            if _holds_its_own(winner, default, ranking):
                return Recommendation(winner, "price", saving=_saving(winner, default, of, ranking))
        # The first may itself be much the cheapest.
        if choice.ground == "none" and rivals and all(is_cheaper(default, i, of) for i in rivals):
            nearest = min(rivals, key=lambda i: price(i, of) or 0)
            if all(_holds_its_own(default, i, ranking) for i in rivals):
                return Recommendation(default, "price", saving=_saving(default, nearest, of, ranking))
        # Time decides only among those whose costs are close.
        rivals = [i for i in rivals if not is_cheaper(default, i, of)]
        if not rivals:
            break
    return choice


def _holds_its_own(index: int, rival: int, ranking: Ranking) -> bool:
    """It is not worse beyond chance in any of the rates that the ranking metric could hide."""
    rules = ranking.comparer.rules
    comparers = (Comparer(rules, metric) for metric in rules.rates)
    pair = ranking.pair(index, rival)
    return all(outcome(each.compare(*pair), each.metric.direction) != "worse" for each in comparers)


def _saving(index: int, against: int, of: str, ranking: Ranking) -> Saving:
    bounds, metric = ranking.compare(index, against).interval, ranking.comparer.metric
    if bounds is None:
        return Saving(of, against, None)
    return Saving(of, against, max(0.0, bounds.high if metric.lower_is_better else -bounds.low))


def _outdone(ranking: Ranking) -> Outdone | None:
    rules = ranking.comparer.rules
    for i, each in enumerate(ranking.standings):
        found = each.against_best
        if each.set_aside and found and found.paired and outcome(found, rules.metric.direction) == "worse":
            pair = ranking.pair(0, i)
            own, other = (rules.jackknife(side.on(shared_items(list(pair)))).estimate for side in pair)
            return Outdone(i, found.shared, own, other)
    return None


def _overlap(choice: Recommendation, ranking: Ranking, baseline: int | None) -> Overlap | None:
    """The tests allow for the choice of items, and not for a seed that trains a better or a worse model."""
    rules = ranking.comparer.rules
    if choice.system is None or "repeat" not in rules.run.rows:
        return None
    if choice.ground == "best":
        beaten = ranking.contenders[1:]
    elif choice.ground == "beats_baseline" and baseline is not None:
        beaten = [baseline]
    else:
        return None

    def single_repeats(i: int) -> tuple[float, ...]:
        score = ranking.standings[i].score
        spread = score.spreads.get(rules.metric.name)
        return (spread.low, spread.high) if spread else (score.values[rules.metric.name] or 0,)

    own = min(single_repeats(choice.subject), key=rules.merit)
    for i in beaten:
        other = max(single_repeats(i), key=rules.merit)
        if rules.merit(other) > rules.merit(own):
            return Overlap(i, own, other)
    return None
