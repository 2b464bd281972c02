"""The checks that a system must pass to be recommended."""

import pandas as pd

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.leads import lost_lead
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.stats.significance import FEWEST_UNITS, Paired, are_associated, data_needed, paired
from reportgen.model.answer import Objection, TooFew, UnlikeTests, Unproven, Useless
from reportgen.model.runs import LEAST_SHARE
from reportgen.model.score import Comparison


def objection_to(entry: Entry, ranking: Ranking) -> Objection | None:
    """The first check that this system fails."""
    return _not_of_use(entry, ranking.scorer) or _unlike_tests(entry, ranking) or lost_lead(entry, ranking)


def _not_of_use(entry: Entry, scorer: Scorer) -> Objection | None:
    """A system is of use if it beats every way of doing no work beyond chance."""
    rows = entry.ranked.rows
    if objection := scorer.kind.no_work.objection(entry.standing.score):
        return objection
    ways = scorer.kind.no_work.answers(rows)
    doubt: Objection | None = None
    for usual_metric in _metrics_of_use(entry, list(ways.values()), scorer) if ways else ():
        for way, answers in ways.items():
            # Doing no work is no option where it misses a target. The system must then only beat guessing.
            is_ruled_out = "kappa" in scorer.formulas and _misses_a_target(answers, scorer)
            metric = "kappa" if is_ruled_out else usual_metric
            comparer = Comparer(scorer, metric)
            own, no_work = comparer.of_rows(rows), comparer.of_rows(answers)
            if no_work.found.value is None:
                continue
            test = paired(own, no_work)
            if test.difference * comparer.metric.direction < 1e-12:
                return Useless(way, metric, own.found.value, no_work.found.value)
            if own.found.units.size < FEWEST_UNITS:
                are_groups = bool(scorer.run.group_name) and rows["group"].nunique() > 1
                doubt = TooFew(way, own.found.units.size, are_groups)
            elif doubt is None and not test.beyond_chance and not _beats_it_exactly(own, answers, test):
                doubt = Unproven(way, metric, own.found.value, no_work.found.value, data_needed(test))
    return doubt


def _misses_a_target(rows: pd.DataFrame, scorer: Scorer) -> bool:
    for target in scorer.settings.targets:
        found = scorer.figure_for(target, rows)
        if found and found.value is not None and target.shortfall(found.value) > 0:
            return True
    return False


def _beats_it_exactly(own: Paired, no_work: pd.DataFrame, test: Comparison) -> bool:
    """Fisher's test, where too few items differ for the paired one: finding all 5 errors among 25 words is no luck."""
    if test.differing >= FEWEST_UNITS or own.found.units.grouped or "answer" not in no_work:
        return False
    constant = no_work["answer"].to_numpy()
    truth, answer = (own.rows[name].to_numpy() == constant for name in ("truth", "answer"))
    return are_associated(truth, answer, own.rows["weight"].to_numpy())


def _metrics_of_use(entry: Entry, no_work: list[pd.DataFrame], scorer: Scorer) -> list[str]:
    """The metrics on which a system must beat doing no work, by the ranking metric's row."""
    metric, score = scorer.metric, entry.standing.score
    names = [metric.name]
    if metric.stand_in:
        values = {scorer.jackknife(rows).value for rows in no_work}
        perfect = min(metric.range) if metric.lower_is_better else max(metric.range)
        if perfect in values or values == {None}:
            names = [metric.stand_in]
    if metric.rewards_guessing and "kappa" in scorer.formulas:
        names.append("kappa")
    if metric.leaves_out_blanks and 1 - score.count("unanswered") / score.count("n") < LEAST_SHARE:
        names.append("accuracy")
    return names


def _unlike_tests(entry: Entry, ranking: Ranking) -> UnlikeTests | None:
    for rival in ranking.contenders:
        if rival is not entry and ranking.compare(entry, rival).unlike:
            return UnlikeTests(rival.standing)
    return None
