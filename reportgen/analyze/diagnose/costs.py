"""Which system's mistakes cost least, for each idea of how many false alarms one miss is worth."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.ranking import Ranking, rows_to_compare
from reportgen.model.findings import CostRange, Costs, Ends, NoWork
from reportgen.model.ranking import Standing
from reportgen.stats.metrics import FALSE_ALARM_RATE, RECALL

_NARROWEST = 1.5  # the factor that a system's range must span for the system to be named


class _Line(NamedTuple):
    """Mistakes per item. Where a miss is as bad as R false alarms, they cost R × misses + alarms."""

    misses: float
    alarms: float


def costs(ranking: Ranking) -> Costs | None:
    first = ranking.first.standing.score.counts
    if not first or not first.real or not first.others:
        return None
    if any(ranking.compare(ranking.first, each).unlike for each in ranking.contenders):
        return None
    counts = {each.standing: each.standing.score.proportions for each in ranking.comparable}
    # At one mix of items, so that counts from tests of different sizes can be set side by side.
    share = ranking.first.standing.score.share
    lines: dict[Standing | NoWork, _Line] = {"nothing": _Line(share, 0), "everything": _Line(0, 1 - share)}
    for standing, own in counts.items():
        if own.real and own.others and not standing.out_by_targets:
            lines[standing] = _Line(share * own.fn / own.real, (1 - share) * own.wrong_alarms / own.others)

    ranges = _lowest(lines)
    while narrow := _too_narrow(ranges):
        del lines[narrow]
        ranges = _lowest(lines)
    named = [each.cheapest for each in ranges if isinstance(each.cheapest, Standing)]
    return Costs(
        tuple(ranges),
        ends=_ends([each for each in named if each.could_be_best], lines, ranking) or _ends(named, lines, ranking),
        sparing_first=tuple(sorted(counts, key=lambda each: counts[each].false_alarm_rate or 0)),
    )


def _lowest(lines: Mapping[Standing | NoWork, _Line]) -> list[CostRange]:
    """The ranges from R = 0 upwards. Each line is lowest until the first crossing by one with fewer misses."""
    ranges: list[CostRange] = []
    start = 0.0
    current = min(lines, key=lambda name: (lines[name].alarms, lines[name].misses))
    while True:
        own = lines[current]
        crossings = {
            name: (line.alarms - own.alarms) / (own.misses - line.misses)
            for name, line in lines.items()
            if line.misses < own.misses
        }
        if not crossings:
            return [*ranges, CostRange(current, start, math.inf)]
        following = min(crossings, key=lambda name: (round(crossings[name], 9), lines[name].misses))
        ranges.append(CostRange(current, start, crossings[following]))
        current, start = following, crossings[following]


def _too_narrow(ranges: list[CostRange]) -> Standing | None:
    """The system with the narrowest range, if that is too narrow to name."""
    spans = {each.cheapest: each.high / each.low for each in ranges if isinstance(each.cheapest, Standing) and each.low}
    return min((each for each in spans if spans[each] < _NARROWEST), key=lambda each: spans[each], default=None)


def _ends(sparing_first: list[Standing], lines: Mapping[Standing | NoWork, _Line], ranking: Ranking) -> Ends | None:
    """The first and the last, if the last both catches more and raises more false alarms, beyond chance."""
    if len(sparing_first) < 2:
        return None
    sparing, eager = sparing_first[0], sparing_first[-1]
    pair = rows_to_compare(ranking.entry_of(eager), ranking.entry_of(sparing))
    catches_more = Comparer(ranking.scorer, RECALL).compare(*pair).change == "better"
    if not catches_more or Comparer(ranking.scorer, FALSE_ALARM_RATE).compare(*pair).change != "worse":
        return None
    ratio = (lines[eager].alarms - lines[sparing].alarms) / (lines[sparing].misses - lines[eager].misses)
    return Ends(sparing, eager, ratio)
