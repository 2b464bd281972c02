"""What the tests say of the order."""

from dataclasses import replace
from typing import Literal

from reportgen.analyze.compare import data_needed
from reportgen.analyze.ranking import Ranking
from reportgen.model.verdict import Recommendation, Switch, Verdict


def verdict_of(ranking: Ranking, recommendation: Recommendation, switch: Switch | None) -> Verdict:
    standings, tied, objection = ranking.standings, ranking.tied, recommendation.objection
    check = objection.check if objection else ""
    kind: Literal["alone", "leads", "tied", "nothing_to_find"] = "leads" if len(tied) == 1 else "tied"
    if check == "nothing_to_find":
        kind = "nothing_to_find"
    elif len(ranking.contenders) == 1:
        kind = "alone"
    beats_trivial = check not in ("useless", "unproven", "too_few")
    level = sum(each.rank == 1 for each in standings)
    verdict = Verdict(kind, tuple(tied), len(ranking.contenders) - len(tied), beats_trivial, level, switch=switch)
    if kind != "tied":
        return verdict
    verdict = replace(verdict, more_data=data_needed(ranking.compare(0, tied[1])))
    counts = {i: each for i in tied if (each := standings[i].compared.counts)}
    if not counts:
        return verdict
    # Rates, not counts, so that a system with fewer items gains nothing by it.
    rates = {i: (-(each.recall or 0), each.false_alarm_rate or 0) for i, each in counts.items()}
    fewest_misses, fewest_alarms = min(tied, key=rates.__getitem__), min(tied, key=lambda i: rates[i][::-1])
    has_twin = list(rates.values()).count(rates[fewest_misses]) > 1
    if fewest_misses == fewest_alarms and (has_twin or not beats_trivial):
        return verdict
    return replace(verdict, fewest_misses=fewest_misses, fewest_false_alarms=fewest_alarms)
