"""What page 1 may claim, and the choice that it ends in."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from reportgen.analyze.compare import data_needed, outcome
from reportgen.analyze.metrics import Question
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.scores import score_rows, shared_items
from reportgen.model.analysis import Score, Switch, Trivial, Verdict


def trivial_scores(score: Score, question: Question) -> tuple[Trivial, ...]:
    if not question.classes:
        return ()

    def always(answer: int, real: list[int], asked: Question) -> Score:
        return score_rows(pd.DataFrame({"truth": range(len(real)), "answer": answer, "weight": real}), asked)

    if score.counts is None:
        real = [each.real for each in score.classes]
        return (Trivial("commonest", always(int(np.argmax(real)), real, question)),)
    real, asked = [score.counts.real, score.counts.others], replace(question, classes=("focus", "other"), focus=0)
    return Trivial("nothing", always(1, real, asked)), Trivial("everything", always(0, real, asked))


def decide(ranking: Ranking, question: Question, baseline: int | None) -> Verdict:
    standings, contenders = ranking.standings, ranking.contenders
    leader = standings[0].score
    tied = tuple(i for i in contenders if standings[i].tied_with_best)
    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    if leader.counts and not leader.counts.real:
        kind = "nothing_to_find"
    else:
        kind = "alone" if len(contenders) == 1 else "leads" if len(tied) == 1 else "tied"
    # With nothing to miss, or nothing else to flag, doing no work cannot be beaten and that is no finding.
    both_kinds = sum(each.real > 0 for each in leader.classes) > 1
    trivial = [each.score.values[question.metric] or 0 for each in trivial_scores(leader, question) if both_kinds]
    beats_trivial = all((leader.values[question.metric] or 0) > value for value in trivial)
    verdict = Verdict(
        kind, tied, len(contenders) - len(tied), beats_trivial, switch=_switch(ranking, question, baseline)
    )
    if kind != "tied":
        return verdict
    verdict = replace(verdict, more_data=data_needed(ranking.pairs[0, tied[1]], len(ranking.pairs)))
    if question.focus is None:
        return verdict

    def fewest(*rates: tuple[int, str]) -> int:
        # Rates, not counts, so that a system with fewer items gains nothing by it.
        return min(tied, key=lambda i: [sign * (standings[i].score.values[name] or 0) for sign, name in rates])

    misses, false_alarms = (-1, "recall"), (1, "false_alarm_rate")
    careful, quiet = fewest(misses, false_alarms), fewest(false_alarms, misses)
    has_twin = sum(standings[i].score.counts == standings[careful].score.counts for i in tied) > 1
    if careful == quiet and (has_twin or not beats_trivial):
        return verdict  # naming it would be a recommendation with nothing behind it
    return replace(verdict, fewest_misses=careful, fewest_false_alarms=quiet)


def _switch(ranking: Ranking, question: Question, baseline: int | None) -> Switch | None:
    others = [i for i in range(len(ranking.standings)) if i != baseline]
    if baseline is None or not others:
        return None
    candidate = next((i for i in others if not ranking.standings[i].earlier), others[0])
    comparison = ranking.pairs[min(baseline, candidate), max(baseline, candidate)]
    result = outcome(comparison, question.direction * (1 if candidate < baseline else -1))
    entries = [ranking.entries[baseline], ranking.entries[candidate]]
    if len(items := shared_items(entries)):
        before, after = (score_rows(entry.on(items), question) for entry in entries)
        return Switch(baseline, candidate, result, before, after, True)
    before, after = (ranking.standings[i].score for i in (baseline, candidate))
    same_size = [each.real for each in before.classes] == [each.real for each in after.classes]
    return Switch(baseline, candidate, result, before, after, same_size and bool(before.classes))
