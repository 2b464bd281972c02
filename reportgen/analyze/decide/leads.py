"""A lead must not come from how the systems were scored: score them another way, and see whether it survives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from reportgen.analyze.decide.coverage import rows_of_items
from reportgen.analyze.decide.ranking import Entry, Ranking, rank
from reportgen.analyze.stats.areas import has_scores
from reportgen.analyze.stats.sweep import flagging_to_recall
from reportgen.analyze.system_rows import SystemRows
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
    had: Lead  # over each rival that the candidate led by this much or more,
    must_keep: Lead  # it must keep this lead


def lost_lead(candidate: Entry, ranking: Ranking) -> LostLead | None:
    """The first way of scoring in which the candidate loses too much of a lead."""
    scorer = ranking.scorer
    for check in _CHECKS:
        rescored = check.rescore(candidate, ranking)
        rivals = [each for each in rescored if each is not candidate and _lead(candidate, each, ranking) >= check.had]
        if not rivals:
            continue
        again = rank({rescored[each]: scorer.score(rescored[each].rows) for each in (candidate, *rivals)}, scorer)
        entry_again = {each.whole: each for each in again.entries}
        own = entry_again[rescored[candidate]]
        for rival in rivals:
            other = entry_again[rescored[rival]]
            if _lead(own, other, again) < check.must_keep:
                own_value, other_value = (each.standing.score.values.get(scorer.metric.name) for each in (own, other))
                return LostLead(check.way, rival.standing, own_value, other_value, _gaps(candidate))
    return None


def _lead(own: Entry, rival: Entry, ranking: Ranking) -> Lead:
    if rival is ranking.first and not own.standing.tied_with_best:
        return Lead.RULED_OUT
    if own.standing.rank > rival.standing.rank:
        return Lead.BEHIND
    if own.standing.rank == rival.standing.rank:
        return Lead.LEVEL
    return Lead.BEATS if ranking.beats(own, rival) else Lead.AHEAD


def _gaps(entry: Entry) -> int:
    """How many items a system left blank or lacks."""
    return entry.standing.own_score.count("unanswered") + len(entry.missing)


def _with_gaps_as_mistakes(candidate: Entry, ranking: Ranking) -> Rescored:
    """A system could lead by skipping the hard items."""
    if not _gaps(candidate):
        return {}
    everyone = [each.whole for each in ranking.entries]
    rescored = {}
    for each in ranking.contenders:
        rows = ranking.scorer.with_gaps_as_mistakes(each.whole.rows, rows_of_items(each.missing, everyone))
        rescored[each] = replace(each.whole, rows=rows, edits=None)
    return rescored


def _at_the_same_recall(candidate: Entry, ranking: Ranking) -> Rescored:
    """Scores on different scales make the default threshold eager for one system and timid for another."""
    recall = candidate.standing.score.values.get("recall")
    if ranking.scorer.settings.threshold is not None or not recall:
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
    # Without item numbers nothing can be matched, so each system keeps all of its rows.
    return {
        each: replace(each.whole, rows=each.whole.rows.assign(item=-1).drop(columns="repeat", errors="ignore"))
        for each in (candidate, *unequal)
    }


_CHECKS = (
    Check("silence", _with_gaps_as_mistakes, had=Lead.RULED_OUT, must_keep=Lead.BEHIND),
    Check("threshold", _at_the_same_recall, had=Lead.BEATS, must_keep=Lead.BEATS),
    Check("repeats", _on_all_repeats, had=Lead.AHEAD, must_keep=Lead.LEVEL),
)
