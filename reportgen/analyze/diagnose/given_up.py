"""Which systems page 1 sets beside the answer's, and what is given up against them."""

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.prices import prices_that_decide, undercuts
from reportgen.analyze.decide.ranking import Ranking, rows_to_compare
from reportgen.model.analysis import Analysis
from reportgen.model.answer import Answer, Cheaper, LostLead, Recommended, Rejected, RivalIsOut, Tie
from reportgen.model.findings import Loss
from reportgen.model.ranking import Standing
from reportgen.stats.significance import corrected

_MOST_RIVALS = 2


def rivals_of(analysis: Analysis) -> tuple[Standing, ...]:
    """The baseline, a candidate that failed a gate and any rival that the answer names; or else the next best."""
    failed = {each.label for each in analysis.failures}
    others = [each for each in analysis.contenders if each is not analysis.answer.subject]
    wanted = [analysis.baseline, next((each for each in others if each.system.label in failed), None)]
    wanted.append(_named_rival(analysis.answer))
    if all(each.earlier for each in (analysis.answer.subject, *filter(None, wanted))):
        wanted.append(analysis.examined)  # the reader will ask what came of this run
    candidate = analysis.against_baseline.candidate if analysis.against_baseline else None
    found = [each for each in dict.fromkeys(wanted) if each and each in others][:_MOST_RIVALS]
    return tuple(found or sorted(others, key=lambda each: each is not candidate)[:1])


def _named_rival(answer: Answer) -> Standing | None:
    if isinstance(answer, Tie):
        return answer.among[1]
    if isinstance(answer, Rejected) and isinstance(answer.objection, LostLead):
        return answer.objection.rival
    if isinstance(answer, Recommended) and isinstance(answer.ground, Cheaper | RivalIsOut):
        return answer.ground.rival
    return None


def given_up(analysis: Analysis, rivals: tuple[Standing, ...], ranking: Ranking) -> tuple[Loss, ...]:
    """Where the recommended system is worse than its first rival beyond chance, or a quarter dearer or slower."""
    if analysis.chosen is None or not rivals:
        return ()
    own, rival, scorer = ranking.entry_of(analysis.chosen), ranking.entry_of(rivals[0]), ranking.scorer
    watched = dict.fromkeys((*scorer.kind.watched, scorer.metric))
    scores = own.standing.score, rival.standing.score
    metrics = [metric for metric in watched if all(each.of(metric) is not None for each in scores)]
    tests = corrected([Comparer(scorer, metric).compare(*rows_to_compare(own, rival)) for metric in metrics])
    lost = [metric for metric, test in zip(metrics, tests, strict=True) if test.change == "worse"]
    lost += [price for price in prices_that_decide(ranking) if undercuts(rival, own, price)]
    return tuple(Loss(metric, *(each.of(metric) or 0 for each in scores)) for metric in lost)
