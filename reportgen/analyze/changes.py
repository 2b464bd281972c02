"""Each system of this run against its own earlier runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.mistakes import sample
from reportgen.analyze.systems import SystemRows, shared_items
from reportgen.model.findings import Mistakes
from reportgen.model.metrics import EDITS, METRICS
from reportgen.model.runs import LEAST_SHARE
from reportgen.model.trend import Change, Move, TrendPoint


@dataclass(frozen=True)
class Past:
    """A system's earlier runs on this test set, as far as they matter to the gate."""

    last: SystemRows
    reference: SystemRows
    accepted: bool  # this run is


def past_of(now: SystemRows, earlier: Sequence[SystemRows], comparer: Comparer) -> Past | None:
    """`earlier` is oldest first. Building the same run again changes nothing, so its own record is no last run."""
    twins = [own for own in earlier if own.system.date == now.system.date and _same_answers(own, now)]
    others = [own for own in earlier if own not in twins]
    if not others:
        return None
    reference = others[0]
    for own in others[1:]:
        is_better = outcome(comparer.compare(own, reference), comparer.metric.direction) == "better"
        # A trial on a few items is the reference only until there is a full run.
        if covers(own, reference) and (own.system.accepted or is_better or not covers(reference, own, 0.5)):
            reference = own
    last = next((own for own in reversed(others) if covers(own, now, 0.5)), others[-1])
    return Past(last, reference, any(own.system.accepted for own in (now, *twins)))


def covers(one: SystemRows, other: SystemRows, share: float = LEAST_SHARE) -> bool:
    """Whether it has that share of the other's items."""
    if len(one.items) and len(other.items):
        return bool(np.isin(other.first_items, one.first_items).sum() >= share * len(other.first_items))
    return bool(one.rows["weight"].sum() >= share * other.rows["weight"].sum())


def _same_answers(one: SystemRows, other: SystemRows) -> bool:
    columns = [name for name in ("item", "truth", "answer", "answer_value", "weight", *EDITS) if name in one.rows]
    first, second = (own.rows[columns].sort_values(columns).to_numpy() for own in (one, other))
    return one.system.version == other.system.version and np.array_equal(first, second, equal_nan=True)


def changes_since(
    pairs: Mapping[int, tuple[SystemRows, SystemRows]],
    points: Mapping[SystemRows, TrendPoint],
    rules: Rules,
    item_text: bool,
) -> list[Change]:
    """`pairs` has each system now and before. Each metric is corrected over the systems."""
    metrics = dict.fromkeys([rules.metric.name, *rules.shown_metrics])
    met = {i: _on_same_items(*pair) for i, pair in pairs.items()}
    tests = {}
    for metric in metrics:
        comparer = Comparer(rules, metric)
        tests[metric] = dict(zip(met, corrected([comparer.compare(*pair) for pair in met.values()]), strict=True))
    changes = []
    for i, (now, before) in met.items():
        moves = tuple(
            Move(
                metric,
                rules.jackknife(before.rows, metric).value,
                rules.jackknife(now.rows, metric).value,
                outcome(tests[metric][i], METRICS[metric].direction),
            )
            for metric in metrics
        )
        changes.append(
            Change(i, points[pairs[i][1]], tests[rules.metric.name][i], moves, _flips(now, before, rules, item_text))
        )
    return sorted(changes, key=lambda each: (each.outcome != "worse", not each.real_moves, each.comparison.p))


def _on_same_items(now: SystemRows, before: SystemRows) -> tuple[SystemRows, SystemRows]:
    items = shared_items([now, before])
    return (now.restricted(items), before.restricted(items)) if len(items) else (now, before)


def _flips(now: SystemRows, before: SystemRows, rules: Rules, item_text: bool) -> tuple[Mistakes, ...]:
    if not len(items := shared_items([now, before])):
        return ()
    rows = now.on(items)
    right, was_right = rules.is_right(rows), rules.is_right(before.on(items))
    return (
        sample("fixed", rows[right & ~was_right], now, rules.run, item_text),
        sample("broke", rows[~right & was_right], now, rules.run, item_text),
    )
