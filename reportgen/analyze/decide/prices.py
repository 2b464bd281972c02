"""When a lower cost or a shorter time decides between systems that are as good as each other."""

from collections.abc import Iterator

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.model.metrics import COST, MEDIAN_SECONDS, SECONDS, Metric

_CHEAPER = 0.8  # a price counts when it is a fifth lower


def prices_that_decide(ranking: Ranking) -> tuple[Metric, Metric]:
    """Cost, and then the median time, which one slow start does not move. Some records hold only the mean time."""
    timed = [score for each in ranking.contenders if (score := each.standing.own_score).has(SECONDS)]
    return COST, MEDIAN_SECONDS if all(each.has(MEDIAN_SECONDS) for each in timed) else SECONDS


def undercuts(entry: Entry, rival: Entry, price: Metric) -> bool:
    own, other = (each.standing.own_score.of(price) for each in (entry, rival))
    return own is not None and other is not None and own < other and own <= _CHEAPER * other * (1 + 1e-9)


def cheaper_in(entry: Entry, rival: Entry, ranking: Ranking) -> Metric | None:
    """The price in which it is a fifth cheaper. Time counts only where neither is that in cost."""
    for price in prices_that_decide(ranking):
        if undercuts(rival, entry, price):
            return None
        if undercuts(entry, rival, price):
            return price
    return None


def cheaper_rivals(entry: Entry, ranking: Ranking) -> Iterator[Entry]:
    """The rivals that cost a fifth less, cheapest first, and then those that are a fifth quicker."""
    for price in prices_that_decide(ranking):
        cheaper = [each for each in ranking.comparable if cheaper_in(each, entry, ranking) == price]
        yield from sorted(cheaper, key=lambda each: each.standing.own_score.of(price) or 0)


def can_replace(entry: Entry, rival: Entry, ranking: Ranking) -> bool:
    return ranking.compare(entry, rival).is_no_worse and not hides_a_loss(entry, rival, ranking)


def hides_a_loss(entry: Entry, rival: Entry, ranking: Ranking) -> bool:
    """Whether it is worse in recall or false alarms. Two systems with the same F1 can differ much in those."""
    pair = rows_to_compare(entry, rival)
    return any(Comparer(ranking.scorer, rate).compare(*pair).verdict == "worse" for rate in ranking.scorer.kind.rates)
