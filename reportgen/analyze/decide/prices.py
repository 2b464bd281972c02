"""When a lower cost or a shorter time can make up for a lower score."""

from collections.abc import Iterator

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.analyze.stats.significance import outcome, worst_fall
from reportgen.model.findings import PriceName

_CHEAPER = 0.8  # a price counts when it is a fifth lower


def prices_that_decide(ranking: Ranking) -> tuple[PriceName, PriceName]:
    """Cost, and then the median time, which one slow start does not move. Some records hold only the mean time."""
    timed = [values for each in ranking.contenders if "seconds" in (values := each.standing.own_score.values)]
    return "cost", "seconds_median" if all("seconds_median" in values for values in timed) else "seconds"


def undercuts(entry: Entry, rival: Entry, of: PriceName) -> bool:
    own, other = (each.standing.own_score.values.get(of) for each in (entry, rival))
    return own is not None and other is not None and own < other and own <= _CHEAPER * other * (1 + 1e-9)


def cheaper_rivals(default: Entry, ranking: Ranking) -> Iterator[tuple[PriceName, Entry]]:
    """The rivals that cost a fifth less, cheapest first, and then those that cost no more and are a fifth quicker."""
    rivals = ranking.contenders
    if ranking.scorer.settings.margin is None:  # a rival must then tie, and beat the baseline if the default does
        rivals = ranking.tied
        if default.standing.against_baseline == "better":
            rivals = [each for each in rivals if each.standing.against_baseline == "better"]
    for of in prices_that_decide(ranking):
        cheaper = [each for each in rivals if undercuts(each, default, of)]
        yield from ((of, each) for each in sorted(cheaper, key=lambda each: each.standing.own_score.values[of] or 0))
        rivals = [each for each in rivals if each not in cheaper and not undercuts(default, each, of)]


def margin_of(ranking: Ranking) -> float | None:
    """The fall in the ranking metric that a lower price can make up for. None where nobody has said."""
    margin = ranking.scorer.settings.margin
    return ranking.scorer.metric.usual_margin if margin is None else margin


def is_within_margin(entry: Entry, rival: Entry, ranking: Ranking) -> bool:
    """Whether it is shown to be within the margin of the rival, and hides no loss in recall or the false-alarm rate."""
    worst = worst_fall(ranking.compare(entry, rival), ranking.scorer.metric.direction)
    return worst is not None and worst <= (margin_of(ranking) or 0) and not hides_a_loss(entry, rival, ranking)


def hides_a_loss(entry: Entry, rival: Entry, ranking: Ranking) -> bool:
    for rate in ranking.scorer.rates:
        comparer = Comparer(ranking.scorer, rate)
        test = comparer.compare(*rows_to_compare(entry, rival))
        is_worse = outcome(test, comparer.metric.direction) == "worse"
        if is_worse and abs(test.difference) > (ranking.scorer.settings.margin or 0):
            return True
    return False
