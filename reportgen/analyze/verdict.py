"""What page 1 may claim, and the choice that it ends in."""

from dataclasses import replace
from typing import Literal

from reportgen.analyze.compare import data_needed, outcome
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import shared_items
from reportgen.model.findings import TOO_MUCH_DATA, Switch, Verdict


def decide(ranking: Ranking, rules: Rules, baseline: int | None) -> Verdict:
    standings, contenders = ranking.standings, ranking.contenders
    leader = standings[0].score
    tied = tuple(i for i in contenders if standings[i].tied_with_best)
    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    if leader.counts and not leader.counts.real:
        kind = "nothing_to_find"
    elif len(contenders) == 1:
        kind = "alone"
    else:
        kind = "leads" if len(tied) == 1 else "tied"
    # With nothing to miss, or nothing else to flag, doing no work cannot be beaten and that is no finding.
    both_kinds = sum(each.real > 0 for each in leader.classes) > 1
    name, direction = rules.metric.name, rules.metric.direction
    trivial = [each.score.values.get(name) or 0 for each in rules.trivial(leader) if both_kinds]
    beats_trivial = all(direction * ((leader.values.get(name) or 0) - value) > 0 for value in trivial)
    verdict = Verdict(kind, tied, len(contenders) - len(tied), beats_trivial, switch=_switch(ranking, rules, baseline))
    if kind != "tied":
        return verdict
    more_data = data_needed(ranking.pairs[0, tied[1]], len(ranking.pairs))
    verdict = replace(verdict, more_data=more_data, too_close=(more_data or 0) > TOO_MUCH_DATA)
    if rules.run.focus is None:
        return verdict

    def fewest(*rates: tuple[int, str]) -> int:
        # Rates, not counts, so that a system with fewer items gains nothing by it.
        return min(tied, key=lambda i: [sign * (standings[i].score.values[name] or 0) for sign, name in rates])

    misses, false_alarms = (-1, "recall"), (1, "false_alarm_rate")
    most_thorough, most_sparing = fewest(misses, false_alarms), fewest(false_alarms, misses)
    has_twin = sum(standings[i].score.counts == standings[most_thorough].score.counts for i in tied) > 1
    if most_thorough == most_sparing and (has_twin or not beats_trivial):
        return verdict  # naming it would be a recommendation with nothing behind it
    return replace(verdict, fewest_misses=most_thorough, fewest_false_alarms=most_sparing)


def _switch(ranking: Ranking, rules: Rules, baseline: int | None) -> Switch | None:
    others = [i for i in range(len(ranking.standings)) if i != baseline]
    if baseline is None or not others:
        return None
    candidate = next((i for i in others if not ranking.standings[i].earlier), others[0])
    comparison = ranking.pairs[min(baseline, candidate), max(baseline, candidate)]
    result = outcome(comparison, rules.metric.direction * (1 if candidate < baseline else -1))
    systems = [ranking.systems[baseline], ranking.systems[candidate]]
    if len(items := shared_items(systems)):
        before, after = (rules.score(own.on(items)) for own in systems)
        return Switch(baseline, candidate, result, before, after, True)
    before, after = (ranking.standings[i].score for i in (baseline, candidate))
    same_size = [each.real for each in before.classes] == [each.real for each in after.classes]
    return Switch(baseline, candidate, result, before, after, same_size and bool(before.classes))
