"""Systems side by side: prompt against model, the top two item by item, and quality against price."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean
from typing import Literal

from reportgen.analyze.compare import corrected, outcome
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import shared_items
from reportgen.model.categorical import Array
from reportgen.model.findings import Agreement, Effect, Price

_CLEARLY_MORE = 1.25


def effects(ranking: Ranking, rules: Rules) -> tuple[Effect, ...]:
    metrics = rules.shown_metrics
    standings = ranking.standings
    found = []
    kinds: tuple[tuple[Literal["model", "prompt"], str], ...] = (("prompt", "model"), ("model", "versioned_prompt"))
    for changed, same in kinds:
        indexes = [
            (a, b)
            for a, b in combinations(ranking.contenders, 2)
            if getattr(standings[a].system, same) == getattr(standings[b].system, same)
        ]
        tests = corrected([ranking.compare(a, b) for a, b in indexes])
        pairs = [
            (standings[a].compared.values, standings[b].compared.values, comparison)
            for (a, b), comparison in zip(indexes, tests, strict=True)
            if not comparison.unlike
        ]
        changes = {
            metric: [
                abs(x - y) for a, b, _ in pairs if (x := a.get(metric)) is not None and (y := b.get(metric)) is not None
            ]
            for metric in metrics
        }
        if changes[rules.metric.name]:
            means = {metric: fmean(values) for metric, values in changes.items() if values}
            found.append(Effect(changed, len(pairs), sum(each.beyond_chance for *_, each in pairs), means))
    if len(found) < len(kinds):
        return ()
    return tuple(replace(own, larger_in=_larger_in(own, other)) for own, other in (found, found[::-1]))


def _larger_in(own: Effect, other: Effect) -> tuple[str, ...]:
    rival = other.mean_change
    return tuple(name for name, change in own.mean_change.items() if change > _CLEARLY_MORE * rival.get(name, change))


def agreement(ranking: Ranking, rules: Rules) -> tuple[Agreement, ...]:
    top = ranking.systems[:2]
    if len(top) < 2 or not len(items := shared_items(top)):
        return ()
    rows = [own.on(items) for own in top]
    first, second = (rules.is_right(each) for each in rows)

    def among(kind: str, mask: Array | bool) -> Agreement:
        cells = (first & second, first & ~second, ~first & second, ~first & ~second)
        return Agreement(kind, *(int((cell & mask).sum()) for cell in cells))

    return tuple(among(kind, mask) for kind, mask in rules.item_kinds(rows[0]).items())


def _gains(index: int, over: int, ranking: Ranking) -> bool:
    """The first gains where the ranking says so. Any other step allows for the number of systems."""
    if index == 0:
        return not ranking.standings[over].tied_with_best
    comparison = ranking.compare(index, over)
    comparison = replace(comparison, corrected_p=comparison.p * (len(ranking.contenders) - 1))
    return outcome(comparison, ranking.comparer.metric.direction) == "better"


def prices(ranking: Ranking, rules: Rules) -> tuple[Price, ...]:
    found = []
    for name in ("cost", "seconds"):
        values = {i: ranking.standings[i].score.values for i in ranking.contenders}
        price = {
            i: p for i, v in values.items() if (p := v.get(name)) is not None and v.get(rules.metric.name) is not None
        }
        if len(price) < 2:
            continue
        cheapest_first = sorted(price, key=lambda i: (price[i], i))
        worth_it: list[int] = []
        for i in cheapest_first:
            if not worth_it or _gains(i, worth_it[-1], ranking):
                worth_it.append(i)
        tied = next((i for i in cheapest_first if ranking.standings[i].tied_with_best), None)
        found.append(Price(name, tuple(worth_it), tied))
    return tuple(found)
