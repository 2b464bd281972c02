"""The checks that fail a scheduled job: floors, and one comparison with different opponents."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from reportgen.analyze.decide.coverage import lacking, rows_of_items
from reportgen.analyze.decide.pasts import Past
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.analyze.stats.significance import corrected, outcome
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import refusal, suggestion
from reportgen.model.metrics import METRICS
from reportgen.model.notes import Note
from reportgen.model.runs import LEAST_SHARE


def failures(ranking: Ranking, pasts: Mapping[Entry, Past]) -> Iterator[Note]:
    settings = ranking.scorer.settings
    if settings.floors:
        yield from _under_floors(ranking)
    if settings.fail_if_worse_than:
        yield from _worse_than_baseline(ranking)
    if settings.fail_on_regression:
        yield from _regressions(ranking, pasts)


def _under_floors(ranking: Ranking) -> Iterator[Note]:
    scorer, current = ranking.scorer, ranking.of_this_run or [ranking.first]
    best, score, blanks = current[0].whole, current[0].standing.own_score, scorer.kind.blanks
    known = [name for name in METRICS if name in score.values and METRICS[name].has_direction]
    # Items that only earlier runs have may have left the test set, so they are not held against it.
    of_this_run = [each.whole for each in current]
    absent = [rows_of_items(lacking(of_this_run)[best], of_this_run), scorer.run.unrun]
    charged = [blanks.as_mistakes(blanks.unanswered(rows)) for rows in absent if rows is not None and len(rows)]
    columns = best.rows.columns.difference(["group", "original", "repeat", "utterance", "unit", "item"])
    for name, bound in scorer.settings.floors.items():
        if name not in known:
            raise refusal("analysis.unknown_floor", name=name, suggestion=suggestion(name, known))
        metric, value, rows, missing = METRICS[name], score.values[name], best.rows, sum(map(len, charged))
        if bound > 1 and (metric.is_percent or bound > metric.range[1]):
            raise refusal("analysis.floor_above_all", name=name, bound=bound, share=bound / 100)
        if metric.leaves_out_blanks:
            rows, missing = blanks.as_mistakes(rows), missing + score.count("unanswered")
        if missing:
            value = scorer.score(pd.concat([rows, *charged])[columns]).values.get(name, value)
        values = {"metric": name, "system": best.system.label, "bound": f"{bound:g}", "n": missing}
        if value is None:
            yield Note("gate.undefined", values)
        elif metric.direction * (value - bound) < -1e-12:
            keys = (
                ("gate.over", "gate.over_charged") if metric.lower_is_better else ("gate.under", "gate.under_charged")
            )
            yield Note(keys[bool(missing)], values | {"value": f"{value:.4f}"})


def _worse_than_baseline(ranking: Ranking) -> Iterator[Note]:
    baseline = ranking.baseline
    assert baseline
    pairs = {each: rows_to_compare(each, baseline) for each in ranking.of_this_run if each is not baseline}
    if all(ranking.compare(each, baseline).unlike for each in pairs):
        raise refusal("analysis.nothing_to_compare", system=baseline.whole.system.label)
    falls = _falls(pairs, ranking)
    for entry in pairs:
        names = {"system": entry.whole.system.label, "baseline": baseline.whole.system.label}
        size, full_size = len(entry.whole.first_items), len(baseline.whole.first_items)
        if falls.get(entry):
            yield Note("gate.worse", names | {"metric": ranking.scorer.metric.name, "difference": falls[entry]})
        elif 0 < size < LEAST_SHARE * full_size:  # an evaluation that crashed is never shown to be worse
            yield Note("gate.partial", names | {"n": size, "total": full_size})
        elif entry in falls:
            yield Note("gate.worse_by_blanks", names)


def _regressions(ranking: Ranking, pasts: Mapping[Entry, Past]) -> Iterator[Note]:
    failed = {}
    for opponents in ({e: past.reference for e, past in pasts.items()}, {e: past.last for e, past in pasts.items()}):
        for entry, fall in _falls({e: (e.whole, other) for e, other in opponents.items()}, ranking).items():
            names = {"system": opponents[entry].system.label, "date": str(opponents[entry].system.date)}
            moved = {"metric": ranking.scorer.metric.name, "difference": fall}
            failed[entry] = Note("gate.regression", names | moved) if fall else Note("gate.regression_by_blanks", names)
    yield from (note for entry, note in failed.items() if not pasts[entry].is_accepted)


def _falls(pairs: Mapping[Entry, tuple[SystemRows, SystemRows]], ranking: Ranking) -> dict[Entry, str]:
    """The candidates that are worse than their opponents, each with its difference, or with none if by blanks."""
    comparer, scorer = ranking.comparer, ranking.scorer
    falls = {}
    for entry, test in zip(pairs, corrected([comparer.compare(*pair) for pair in pairs.values()]), strict=True):
        if outcome(test, scorer.metric.direction) == "worse":
            falls[entry] = f"{test.difference:+.4f}"
        elif scorer.metric.leaves_out_blanks:  # an outage would otherwise pass
            own_blanks, other_blanks = (scorer.score(each.rows).count("unanswered") for each in pairs[entry])
            charged = (replace(each, rows=scorer.kind.blanks.as_mistakes(each.rows)) for each in pairs[entry])
            if own_blanks > other_blanks and comparer.outcome(*charged) == "worse":
                falls[entry] = ""
    return falls
