"""Systems side by side: prompt against model, the top two item by item, and quality against price."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Literal

from reportgen.analyze.decide.prices import prices_that_decide
from reportgen.analyze.decide.ranking import MOST_PAIRED, Entry, Ranking
from reportgen.analyze.system_rows import shared_items
from reportgen.model.findings import Agreement, Effect, Price
from reportgen.model.metrics import Metric
from reportgen.model.runs import System
from reportgen.stats.significance import corrected


def effects(ranking: Ranking) -> tuple[Effect, ...]:
    """What changing only the prompt does, and what changing only the model does. Empty unless both were tried."""
    prompt = _effect("prompt", lambda system: system.model, ranking)
    model = _effect("model", lambda system: system.versioned_prompt, ranking)
    return (prompt, model) if prompt.pairs and model.pairs else ()


def _effect(of: Literal["model", "prompt"], kept: Callable[[System], str], ranking: Ranking) -> Effect:
    """Tests the pairs of systems in which what `kept` gives is the same."""
    pairs = combinations(ranking.comparable[:MOST_PAIRED], 2)
    tests = corrected([ranking.compare(a, b) for a, b in pairs if kept(a.whole.system) == kept(b.whole.system)])
    return Effect(of, sum(not each.unlike for each in tests), sum(each.beyond_chance for each in tests))


def agreement(ranking: Ranking) -> Agreement | None:
    if len(ranking.entries) < 2 or ranking.scorer.kind.has_degrees:
        return None
    first, second = ranking.entries[:2]
    items = shared_items([first.ranked, second.ranked])
    if not len(items):
        return None
    one, other = (ranking.scorer.kind.is_right(each.ranked.on(items)) for each in (first, second))
    return Agreement(
        both_right=int((one & other).sum()),
        only_first=int((one & ~other).sum()),
        only_second=int((~one & other).sum()),
        both_wrong=int((~one & ~other).sum()),
    )


def prices(ranking: Ranking) -> tuple[Price, ...]:
    return tuple(filter(None, (_price(of, ranking) for of in prices_that_decide(ranking))))


def _price(of: Metric, ranking: Ranking) -> Price | None:
    priced = {}
    for each in ranking.contenders:
        score = each.standing.own_score
        if (price := score.of(of)) is not None and score.of(ranking.scorer.metric) is not None:
            priced[each] = price
    if len(priced) < 2:
        return None
    cheapest_first = sorted(priced, key=lambda each: priced[each])
    worth_it = [cheapest_first[0]]
    for each in cheapest_first[1:]:
        if _gains(each, worth_it[-1], ranking):
            worth_it.append(each)
    return Price(of, tuple(each.standing for each in worth_it))


def _gains(entry: Entry, over: Entry, ranking: Ranking) -> bool:
    """Whether one system beats another. It never does where the ranking says that the other could be the best."""
    if entry is ranking.first or over.standing.tied_with_best:
        return not over.standing.tied_with_best
    test = ranking.compare(entry, over)
    return replace(test, corrected_p=test.p * (len(ranking.contenders) - 1)).verdict == "better"
