"""Each system of this run against an earlier run of its own."""

from collections.abc import Mapping, Sequence

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry
from reportgen.analyze.diagnose.samples import sample
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows, on_same_items, shared_items
from reportgen.model.comparison import Comparison, Move
from reportgen.model.findings import Sample
from reportgen.model.metrics import Metric
from reportgen.model.trend import Change
from reportgen.stats.significance import corrected


def changes_since(earlier: Mapping[Entry, SystemRows], lineup: Lineup, with_examples: bool) -> list[Change]:
    """What moved since each system's `earlier` run: first those that got worse, and then the clearest."""
    scorer, changes = lineup.scorer, []
    pairs = [on_same_items(entry.whole, before) for entry, before in earlier.items()]
    for entry, (now, before), tests in zip(earlier, pairs, compared(pairs, scorer), strict=True):
        test, flips = tests[scorer.metric], fixed_and_broke(now, before, scorer, with_examples)
        on_other_items = test.paired and test.shared != entry.standing.score.count("n")
        changes.append(
            Change(entry.standing, lineup.points[earlier[entry]], test, as_moves(tests), flips, on_other_items)
        )
    return sorted(changes, key=lambda each: (each.outcome != "worse", not each.real_moves, each.comparison.p))


def compared(pairs: Sequence[tuple[SystemRows, SystemRows]], scorer: Scorer) -> list[dict[Metric, Comparison]]:
    """Each pair in every metric that is followed, and that both have. A metric is corrected over the pairs."""
    found: list[dict[Metric, Comparison]] = [{} for _ in pairs]
    for metric in scorer.followed:
        comparer = Comparer(scorer, metric)
        known = [
            at
            for at, pair in enumerate(pairs)
            if metric == scorer.metric or all(scorer.is_known(each.rows, metric) for each in pair)
        ]
        for at, test in zip(known, corrected([comparer.compare(*pairs[at]) for at in known]), strict=True):
            found[at][metric] = test
    return found


def as_moves(tests: Mapping[Metric, Comparison]) -> tuple[Move, ...]:
    return tuple(Move(metric, test.other, test.own, test.change) for metric, test in tests.items())


def fixed_and_broke(now: SystemRows, before: SystemRows, scorer: Scorer, with_examples: bool) -> tuple[Sample, ...]:
    """The items that went from wrong to right, and those that went the other way. Empty where none are shared."""
    items = shared_items([now, before])
    if not len(items):
        return ()
    rows = now.on(items)
    fixed, broke = scorer.kind.fixed_and_broke(rows, before.on(items))
    return (
        sample("fixed", rows[fixed], now, scorer, with_examples),
        sample("broke", rows[broke], now, scorer, with_examples),
    )
