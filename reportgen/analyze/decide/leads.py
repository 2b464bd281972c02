"""A lead must not come from how the systems were scored: score them another way, and see whether it survives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from reportgen.analyze.decide.coverage import rows_of_items
from reportgen.analyze.decide.ranking import Entry, Ranking, rank
from reportgen.analyze.kinds.lookup import scorer_of
from reportgen.analyze.mean_run import added_up
from reportgen.analyze.stats.areas import has_scores
from reportgen.analyze.stats.sweep import flagging_to_recall
from reportgen.analyze.system_rows import SystemRows, latest_of_each, systems_of
from reportgen.model.answer import LostLead
from reportgen.model.ranking import Way

# The candidate and some of its rivals, with their rows as scored in another way. Empty where the way does not apply.
Rescored = dict[Entry, SystemRows]


class Lead(IntEnum):
    """How the candidate stands to one rival."""

    RULED_OUT = 0  # the rival is first, and the candidate could not be the best
    BEHIND = 1
    LEVEL = 2
    AHEAD = 3
    BEATS = 4  # ahead beyond chance


@dataclass(frozen=True)
class Check:
    way: Way
    rescore: Callable[[Entry, Ranking], Rescored]
    must_keep: Lead
    over_rivals_from: Lead = Lead.RULED_OUT  # those that it leads by this much or more, which by default is all


def lost_lead(candidate: Entry, ranking: Ranking) -> LostLead | None:
    """The first way of scoring in which the candidate loses too much of a lead."""
    for check in _CHECKS:
        rescored = check.rescore(candidate, ranking)
        rivals = [each for each in ranking.contenders if each in rescored and each is not candidate]
        rivals = [each for each in rivals if _lead(candidate, each, ranking) >= check.over_rivals_from]
        if not rivals:
            continue
        scorer = ranking.scorer
        if check.way == "all_sets" and scorer.run.all_sets:
            scorer = scorer_of(added_up(scorer.run.all_sets), scorer.settings)
        again = rank({rescored[each]: scorer.score(rescored[each].rows) for each in (candidate, *rivals)}, scorer)
        entry_again = {each.whole: each for each in again.entries}
        own = entry_again[rescored[candidate]]
        for rival in rivals:
            other = entry_again[rescored[rival]]
            if _lead(own, other, again) < check.must_keep:
                own_value, other_value = (each.standing.score.values.get(scorer.metric.name) for each in (own, other))
                return LostLead(check.way, rival.standing, own_value, other_value, _unanswered(candidate))
    return None


def _lead(own: Entry, rival: Entry, ranking: Ranking) -> Lead:
    if own.standing.out_by_targets:  # a baseline that is kept though it comes after those that meet them
        return Lead.BEATS if ranking.beats(own, rival) else Lead.AHEAD
    if rival is ranking.first and not own.standing.tied_with_best:
        return Lead.RULED_OUT
    if own.standing.rank > rival.standing.rank:
        return Lead.BEHIND
    if own.standing.rank == rival.standing.rank:
        return Lead.LEVEL
    return Lead.BEATS if ranking.beats(own, rival) else Lead.AHEAD


def _unanswered(entry: Entry) -> int:
    """How many items a system left blank or lacks."""
    return entry.standing.own_score.count("unanswered") + len(entry.missing)


def _with_unanswered_as_mistakes(candidate: Entry, ranking: Ranking) -> Rescored:
    """A system could lead by skipping the hard items."""
    if not _unanswered(candidate):
        return {}
    everyone = [each.whole for each in ranking.entries]
    rescored = {}
    for each in ranking.comparable:
        rows = ranking.scorer.with_unanswered_as_mistakes(each.whole.rows, rows_of_items(each.missing, everyone))
        rescored[each] = replace(each.whole, rows=rows, edits=None)
    return rescored


def _at_the_same_recall(candidate: Entry, ranking: Ranking) -> Rescored:
    """Scores on different scales make the default threshold eager for one system and timid for another."""
    recall = candidate.standing.score.values.get("recall")
    if ranking.scorer.settings.common_threshold is not None or not recall:
        return {}
    rescored = {
        each: replace(each.ranked, rows=flagging_to_recall(each.ranked.rows, recall))
        for each in ranking.contenders
        if each is not candidate and has_scores(each.ranked.rows)
    }
    return {candidate: candidate.ranked, **rescored}


def _on_all_repeats(candidate: Entry, ranking: Ranking) -> Rescored:
    """Systems with unequal repeats are ranked on those that they share, which the other repeats may contradict."""
    repeats = candidate.standing.own_score.count("repeats")
    unequal = [each for each in ranking.contenders if each.standing.own_score.count("repeats") != repeats]
    if not unequal:
        return {}
    return {each: each.whole.unpaired() for each in (candidate, *unequal)}


def _without_corrections(candidate: Entry, ranking: Ranking) -> Rescored:
    """Labels that are rechecked only where one system disagrees with them flatter that system."""
    if "truth_before" not in candidate.ranked.rows:
        return {}
    return {
        each: replace(each.ranked, rows=each.ranked.rows.assign(truth=each.ranked.rows["truth_before"]))
        for each in ranking.comparable
    }


def _with_all_sets_added_up(candidate: Entry, ranking: Ranking) -> Rescored:
    """The mean leaves out a test set with nothing to find, and so the false alarms on it."""
    run = ranking.scorer.run.all_sets
    if run is None:
        return {}
    latest = {own.system.label: own for own in latest_of_each(systems_of(added_up(run)))}
    return {each: latest[each.whole.system.label] for each in ranking.comparable}


# Keeping BEHIND means that the candidate could still be the best.
_CHECKS = (
    Check("silence", _with_unanswered_as_mistakes, must_keep=Lead.BEHIND),
    Check("threshold", _at_the_same_recall, must_keep=Lead.BEATS, over_rivals_from=Lead.BEATS),
    Check("repeats", _on_all_repeats, must_keep=Lead.LEVEL, over_rivals_from=Lead.AHEAD),
    Check("corrections", _without_corrections, must_keep=Lead.AHEAD, over_rivals_from=Lead.BEATS),
    Check("all_sets", _with_all_sets_added_up, must_keep=Lead.AHEAD, over_rivals_from=Lead.BEATS),
    Check("all_sets", _with_all_sets_added_up, must_keep=Lead.BEHIND, over_rivals_from=Lead.BEHIND),
)
