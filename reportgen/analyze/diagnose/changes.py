"""Each system of this run against an earlier run of its own."""

from collections.abc import Mapping

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Entry
from reportgen.analyze.diagnose.samples import sample
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows, on_same_items, shared_items
from reportgen.model.findings import Sample
from reportgen.model.trend import Change, Move
from reportgen.stats.significance import corrected


def changes_since(earlier: Mapping[Entry, SystemRows], lineup: Lineup, with_examples: bool) -> list[Change]:
    """What moved since each system's `earlier` run: first those that got worse, and then the clearest.

    Each metric is corrected over the systems.
    """
    scorer = lineup.scorer
    metrics = dict.fromkeys([scorer.metric, *scorer.kind.shown_before, *scorer.measures])
    pairs = {entry: on_same_items(entry.whole, before) for entry, before in earlier.items()}
    tests = {}
    for metric in metrics:
        comparer = Comparer(scorer, metric)
        tests[metric] = dict(zip(pairs, corrected([comparer.compare(*pair) for pair in pairs.values()]), strict=True))

    changes = []
    for entry, (now, before) in pairs.items():
        moves = tuple(
            Move(
                metric,
                then=scorer.jackknife(before.rows, metric).value,
                now=scorer.jackknife(now.rows, metric).value,
                outcome=tests[metric][entry].change,
            )
            for metric in metrics
        )
        test = tests[scorer.metric][entry]
        flips = fixed_and_broke(now, before, scorer, with_examples)
        on_other_items = test.paired and test.shared != entry.standing.score.count("n")
        changes.append(Change(entry.standing, lineup.points[earlier[entry]], test, moves, flips, on_other_items))
    return sorted(changes, key=lambda each: (each.outcome != "worse", not each.real_moves, each.comparison.p))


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
