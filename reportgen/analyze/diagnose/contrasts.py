"""Systems side by side: prompt against model, the top two item by item, and quality against price."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from statistics import fmean
from typing import Literal

from reportgen.analyze.decide.prices import prices_that_decide
from reportgen.analyze.decide.ranking import MOST_PAIRED, Entry, Ranking
from reportgen.analyze.stats.significance import corrected
from reportgen.analyze.system_rows import shared_items
from reportgen.model.findings import Agreement, Effect, Effects, Price, PriceName
from reportgen.model.runs import System

_CLEARLY_MORE = 1.25


def effects(ranking: Ranking) -> Effects | None:
    """What changing only the prompt does, and what changing only the model does. None unless both were tried."""
    prompt = _effect("prompt", lambda system: system.model, ranking)
    model = _effect("model", lambda system: system.versioned_prompt, ranking)
    if prompt is None or model is None:
        return None
    return Effects(_against(prompt, model), _against(model, prompt))


def _effect(of: Literal["model", "prompt"], kept: Callable[[System], str], ranking: Ranking) -> Effect | None:
    """The mean change over the pairs of systems in which what `kept` gives is the same."""
    pairs = [
        (a, b)
        for a, b in combinations(ranking.comparable[:MOST_PAIRED], 2)
        if kept(a.whole.system) == kept(b.whole.system)
    ]
    tests = dict(zip(pairs, corrected([ranking.compare(*pair) for pair in pairs]), strict=True))
    pairs = [pair for pair in pairs if not tests[pair].unlike]
    mean_change = {}
    for metric in ranking.scorer.shown_metrics:
        values = [(a.standing.score.values.get(metric), b.standing.score.values.get(metric)) for a, b in pairs]
        if changes := [abs(one - other) for one, other in values if one is not None and other is not None]:
            mean_change[metric] = fmean(changes)
    if ranking.scorer.metric.name not in mean_change:
        return None
    return Effect(of, len(pairs), sum(tests[pair].beyond_chance for pair in pairs), mean_change)


def _against(own: Effect, other: Effect) -> Effect:
    """The effect with the metrics that it moves clearly more than the other does."""
    both = [name for name in own.mean_change if name in other.mean_change]
    larger = [name for name in both if own.mean_change[name] > _CLEARLY_MORE * other.mean_change[name]]
    return replace(own, larger_in=tuple(larger))


def agreement(ranking: Ranking) -> tuple[Agreement, ...]:
    if len(ranking.entries) < 2:
        return ()
    first, second = ranking.entries[:2]
    items, of_kind = shared_items([first.ranked, second.ranked]), ranking.scorer.kind.items
    if not len(items):
        return ()
    one, other = of_kind.is_right(first.ranked.on(items)), of_kind.is_right(second.ranked.on(items))
    return tuple(
        Agreement(
            among,
            first.standing,
            second.standing,
            both_right=int((mask & one & other).sum()),
            only_first=int((mask & one & ~other).sum()),
            only_second=int((mask & ~one & other).sum()),
            both_wrong=int((mask & ~one & ~other).sum()),
        )
        for among, mask in of_kind.subsets(first.ranked.on(items)).items()
    )


def prices(ranking: Ranking) -> tuple[Price, ...]:
    return tuple(filter(None, (_price(of, ranking) for of in prices_that_decide(ranking))))


def _price(of: PriceName, ranking: Ranking) -> Price | None:
    priced = {}
    for each in ranking.contenders:
        values = each.standing.own_score.values
        if (price := values.get(of)) is not None and values.get(ranking.scorer.metric.name) is not None:
            priced[each] = price
    if len(priced) < 2:
        return None
    cheapest_first = sorted(priced, key=lambda each: priced[each])
    worth_it = [cheapest_first[0]]
    for each in cheapest_first[1:]:
        if _gains(each, worth_it[-1], ranking):
            worth_it.append(each)
    tied = next((each.standing for each in cheapest_first if each.standing.tied_with_best), None)
    return Price(of, tuple(each.standing for each in worth_it), tied)


def _gains(entry: Entry, over: Entry, ranking: Ranking) -> bool:
    """Whether one system beats another. It never does where the ranking says that the other could be the best."""
    if entry is ranking.first or over.standing.tied_with_best:
        return not over.standing.tied_with_best
    test = ranking.compare(entry, over)
    return replace(test, corrected_p=test.p * (len(ranking.contenders) - 1)).verdict == "better"
