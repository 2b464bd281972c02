"""Which system costs least, for each idea of how many false alarms one miss is worth."""

import math
from collections.abc import Mapping

from reportgen.analyze.compare import Comparer, outcome
from reportgen.analyze.ranking import Ranking
from reportgen.model.findings import CostRange, Costs

_NARROWEST = 1.5
# Misses and false alarms per item: the cost at R is R × the first + the second.
Rates = tuple[float, float]


def costs(ranking: Ranking) -> Costs | None:
    counts = {i: each for i in ranking.contenders if (each := ranking.standings[i].compared.counts)}
    if not counts or not counts[0].real or not counts[0].others or any(ranking.compare(0, i).unlike for i in counts):
        return None
    share = counts[0].share
    lines: dict[int | str, Rates] = {"nothing": (share, 0), "everything": (0, 1 - share)}
    # At the first's mix of items, so that counts from tests of different sizes can be set side by side.
    lines |= {
        i: (share * c.fn / c.real, (1 - share) * c.wrong_alarms / c.others)
        for i, c in counts.items()
        if c.real and c.others
    }
    while True:
        ranges = _lowest(lines)
        spans = {each.system: each.high / each.low for each in ranges if each.system is not None and each.low}
        narrowest = min(spans, key=spans.__getitem__, default=None)
        if narrowest is None or spans[narrowest] >= _NARROWEST:
            break
        del lines[narrowest]
    systems = [each.system for each in ranges if each.system is not None]
    sparing_first = sorted(counts, key=lambda i: counts[i].false_alarm_rate or 0)
    return Costs(
        tuple(ranges), len(systems) > 1 and _is_trade_off(systems[0], systems[-1], ranking), tuple(sparing_first)
    )


def _lowest(lines: Mapping[int | str, Rates]) -> list[CostRange]:
    """From R = 0 upwards, each line is lowest until the first crossing by one with fewer misses."""
    ranges, start = [], 0.0
    current = min(lines, key=lambda name: lines[name][::-1])
    while True:
        misses, alarms = lines[current]
        crossings = {name: (a - alarms) / (misses - m) for name, (m, a) in lines.items() if m < misses}
        following = min(crossings, key=lambda name: (round(crossings[name], 9), lines[name][0]), default=None)
        end = math.inf if following is None else crossings[following]
        ranges.append(
            CostRange(current, "", start, end) if isinstance(current, int) else CostRange(None, current, start, end)
        )
        if following is None:
            return ranges
        current, start = following, end


def _is_trade_off(sparing: int, eager: int, ranking: Ranking) -> bool:
    comparers = (Comparer(ranking.comparer.rules, rate) for rate in ("recall", "false_alarm_rate"))
    outcomes = [outcome(each.compare(*ranking.pair(eager, sparing)), each.metric.direction) for each in comparers]
    return outcomes == ["better", "worse"]
