"""Where no system meets the targets: whether there is a reason to leave the one in use."""

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.model.targets import Target
from reportgen.stats.significance import corrected


def distance_to_targets(entry: Entry) -> float:
    """The sum of its shortfalls, as shares of their targets."""
    return sum(each.shortfall for each in entry.standing.missed_targets)


def nearer_than(in_use: Entry, ranking: Ranking) -> list[Entry]:
    """The systems that are better beyond chance where the one in use misses, and give nothing up. The nearest first."""
    scorer, missed = ranking.scorer, missed_by(in_use)
    candidates = [
        each
        for each in sorted(ranking.contenders, key=distance_to_targets)
        if distance_to_targets(each) < distance_to_targets(in_use)
        and missed_by(each) <= missed
        and each.standing.against_baseline != "worse"
    ]
    comparers = [Comparer(scorer, each.metric) for each in scorer.targets if each in missed]
    pairs = [
        (each, comparer)
        for each in ranking.contenders
        for comparer in comparers
        if each is not in_use and all(scorer.is_known(own.whole.rows, comparer.metric) for own in (each, in_use))
    ]
    changes: dict[Entry, set[str]] = {}
    tests = corrected([comparer.compare(*rows_to_compare(each, in_use)) for each, comparer in pairs])
    for (each, _), test in zip(pairs, tests, strict=True):
        changes.setdefault(each, set()).add(test.change)
    return [each for each in candidates if changes.get(each, set()) - {"unclear"} == {"better"}]


def missed_by(entry: Entry) -> set[Target]:
    return {each.target for each in entry.standing.missed_targets}
