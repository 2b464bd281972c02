"""What the tests say of the order."""

from dataclasses import replace
from typing import Literal

from reportgen.analyze.decide.ranking import Ranking
from reportgen.analyze.stats.significance import data_needed
from reportgen.model.answer import Answer, LostLead, NothingToFind, Rejected, TooFew, UnlikeTests, Unproven, Useless
from reportgen.model.ranking import Standing, Verdict


def verdict_of(ranking: Ranking, answer: Answer) -> Verdict:
    objection = answer.objection if isinstance(answer, Rejected) else None
    kind: Literal["alone", "leads", "tied", "nothing_to_find"] = "tied"
    if isinstance(objection, NothingToFind):
        kind = "nothing_to_find"
    elif len(ranking.contenders) == 1:
        kind = "alone"
    elif len(ranking.tied) == 1:
        kind = "leads"
    verdict = Verdict(
        kind,
        tied=tuple(each.standing for each in ranking.tied),
        behind=len(ranking.contenders) - len(ranking.tied),
        beats_no_work=not isinstance(objection, Useless | Unproven | TooFew),
        highest=None if isinstance(objection, UnlikeTests) else _highest(ranking),
        out_by_targets=len(ranking.comparable) - len(ranking.contenders),
        none_on_target=all(each.standing.missed_targets for each in ranking.contenders),
        tests_are_unlike=isinstance(objection, UnlikeTests),
        lead_is_lost=objection.way if isinstance(objection, LostLead) and kind == "leads" else None,
    )
    if kind != "tied":
        return verdict
    return _with_extremes(replace(verdict, more_data=data_needed(ranking.compare(*ranking.tied[:2]))))


def _highest(ranking: Ranking) -> Standing | None:
    first, *rivals = (each.standing for each in ranking.entries)
    has_a_value = first.score.values.get(ranking.scorer.metric.name) is not None
    is_by_score_alone = not any(each.out_by_targets for each in rivals)
    return first if has_a_value and is_by_score_alone and rivals and rivals[0].rank > 1 else None


def _with_extremes(verdict: Verdict) -> Verdict:
    """The verdict with the tied systems that miss least and that raise the fewest false alarms, for results.json."""
    # Rates, not counts, so that a system with fewer items gains nothing by it.
    rates = {
        each: (-(counts.recall or 0), counts.false_alarm_rate or 0)
        for each in verdict.tied
        if (counts := each.score.counts)
    }
    if not rates:
        return verdict
    fewest_misses = min(rates, key=lambda each: rates[each])
    fewest_alarms = min(rates, key=lambda each: rates[each][::-1])
    has_twin = list(rates.values()).count(rates[fewest_misses]) > 1
    if fewest_misses is fewest_alarms and (has_twin or not verdict.beats_no_work):
        return verdict
    return replace(verdict, fewest_misses=fewest_misses, fewest_false_alarms=fewest_alarms)
