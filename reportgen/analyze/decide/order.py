"""What the tests say of the order."""

from typing import Literal

from reportgen.analyze.decide.ranking import Ranking
from reportgen.model.answer import Answer, LostLead, NothingToFind, Recommended, Rejected, RivalIsOut
from reportgen.model.ranking import Order, Standing


def order_of(ranking: Ranking, answer: Answer) -> Order:
    objection = answer.objection if isinstance(answer, Rejected) else None
    if isinstance(answer, Recommended) and isinstance(answer.ground, RivalIsOut):
        objection = answer.ground.objection
    kind: Literal["alone", "leads", "tied", "nothing_to_find"] = "tied"
    if isinstance(objection, NothingToFind):
        kind = "nothing_to_find"
    elif len(ranking.contenders) == 1:
        kind = "alone"
    elif len(ranking.tied) == 1:
        kind = "leads"
    are_unlike = any(test.unlike for each in ranking.contenders if (test := each.standing.against_best))
    return Order(
        kind,
        tied=tuple(each.standing for each in ranking.tied),
        behind=len(ranking.contenders) - len(ranking.tied),
        highest=None if are_unlike else _highest(ranking),
        out_by_targets=len(ranking.comparable) - len(ranking.contenders),
        none_on_target=all(each.standing.missed_targets for each in ranking.contenders),
        tests_are_unlike=are_unlike,
        lead_is_lost=isinstance(objection, LostLead) and kind == "leads",
    )


def _highest(ranking: Ranking) -> Standing | None:
    first, *rivals = (each.standing for each in ranking.entries)
    has_a_value = first.score.of(ranking.scorer.metric) is not None
    is_by_score_alone = not any(each.out_by_targets for each in rivals)
    return first if has_a_value and is_by_score_alone and rivals and rivals[0].rank > 1 else None
