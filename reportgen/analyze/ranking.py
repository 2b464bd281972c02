"""The order of the systems, whether the first is the best, and if not, which could be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.coverage import meetings
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.systems import SystemRows
from reportgen.model.analysis import Pair, Standing
from reportgen.model.categorical import Array
from reportgen.model.score import Comparison, Score

_NEARLY_COMPLETE = 0.99


@dataclass(frozen=True)
class Order:
    """Systems best first, before any test."""

    systems: list[SystemRows]
    ranks: list[int]
    met: dict[SystemRows, SystemRows]  # each contender, on the items that it is ranked on


@dataclass(frozen=True)
class Ranking:
    whole: list[SystemRows]
    systems: list[SystemRows]  # the same, with each contender on the items that it is ranked on
    standings: list[Standing]
    lacking: list[Array]
    has_best: bool
    comparer: Comparer

    @property
    def contenders(self) -> list[int]:
        return [i for i, each in enumerate(self.standings) if not each.set_aside]

    @property
    def tied(self) -> list[int]:
        return [i for i in self.contenders if self.standings[i].tied_with_best]

    @property
    def shared_items(self) -> int | None:
        """Set where the ranking had to leave some items out."""
        return len(self.systems[0].items) if any(each.on_shared for each in self.standings) else None

    def pair(self, first: int, second: int) -> tuple[SystemRows, SystemRows]:
        """As they are compared: contenders on the ranking's items, and any other on what the two share."""
        aside = self.standings[first].set_aside or self.standings[second].set_aside
        systems = self.whole if aside else self.systems
        return systems[first], systems[second]

    def compare(self, first: int, second: int) -> Comparison:
        """Uncorrected."""
        return self.comparer.compare(*self.pair(first, second))

    def all_pairs(self) -> tuple[Pair, ...]:
        """For results.json, corrected over all of them."""
        indexes = list(combinations(range(len(self.systems)), 2))
        comparisons = corrected([self.compare(*each) for each in indexes])
        return tuple(Pair(*each, comparison) for each, comparison in zip(indexes, comparisons, strict=True))


def order(systems: Sequence[SystemRows], scores: Mapping[SystemRows, Score], rules: Rules) -> Order:
    met = {own: own.restricted(each.items) for each in meetings(systems) for own in each.systems}

    def value(own: SystemRows) -> float | None:
        if met.get(own, own) is own:
            return scores[own].values.get(rules.metric.name)
        return rules.jackknife(met[own].rows).value

    places = {own: (own not in met, -round(rules.merit(value(own)), 12)) for own in systems}
    best_first = sorted(
        systems, key=lambda own: (places[own], -(scores[own].values.get("accuracy") or 0), own.system.name)
    )
    in_order = [places[own] for own in best_first]
    return Order(best_first, [in_order.index(place) + 1 for place in in_order], met)


def rank(
    systems: Sequence[SystemRows],
    scores: Mapping[SystemRows, Score],
    rules: Rules,
    earlier: Collection[SystemRows],
    missing: Mapping[SystemRows, Array],
) -> Ranking:
    ordered = order(systems, scores, rules)
    whole = ordered.systems
    compared = [ordered.met.get(own, own) for own in whole]
    standings = [
        Standing(
            own.system,
            scores[own],
            rank=place,
            tied_with_best=True,
            coverage="partial" if _is_partial(own, missing[own]) or own not in ordered.met else "complete",
            earlier=own in earlier,
            on_shared=None if met is own else rules.score_system(met),
            set_aside=own not in ordered.met,
            commonest_unanswered=own.unanswered,
        )
        for own, met, place in zip(whole, compared, ordered.ranks, strict=True)
    ]
    untested = Ranking(whole, compared, standings, [missing[own] for own in whole], False, Comparer(rules))
    return _tested(untested, rules.metric.direction)


def _is_partial(own: SystemRows, missing: Array) -> bool:
    return bool(len(missing)) and len(own.items) <= _NEARLY_COMPLETE * (len(own.items) + len(missing))


def _tested(ranking: Ranking, direction: int) -> Ranking:
    """That the first is the best is one claim that needs every test, so it takes no correction. Ruling out does."""
    plain = [ranking.compare(0, i) for i in range(1, len(ranking.systems))]
    has_best = all(outcome(plain[i - 1], direction) == "better" for i in ranking.contenders[1:])
    standings = ranking.standings[:1]
    for standing, comparison in zip(ranking.standings[1:], corrected(plain), strict=True):
        ruled_out = (has_best and not standing.set_aside) or outcome(comparison, direction) == "better"
        standings.append(replace(standing, tied_with_best=not ruled_out, against_best=comparison))
    return replace(ranking, standings=standings, has_best=has_best)
