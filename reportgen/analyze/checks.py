"""The checks that a system must pass to be recommended."""

from dataclasses import replace

import pandas as pd

from reportgen.analyze.areas import has_scores
from reportgen.analyze.compare import FEWEST_UNITS, Comparer, outcome, paired
from reportgen.analyze.coverage import rows_of_items
from reportgen.analyze.curves import flagging_to_recall
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking, rank
from reportgen.analyze.systems import SystemRows
from reportgen.model.categorical import Array
from reportgen.model.verdict import Objection


def objection_to(index: int, ranking: Ranking) -> Objection | None:
    """The first check that it fails."""
    checks = (_of_use, _tests_alike, _not_by_silence, _not_by_threshold, _not_by_one_repeat)
    return next(filter(None, (check(index, ranking) for check in checks)), None)


def _of_use(index: int, ranking: Ranking) -> Objection | None:
    rules, rows = ranking.comparer.rules, ranking.systems[index].rows
    if objection := rules.cannot_show_use(ranking.standings[index].compared):
        return objection
    unproven = None
    for metric in rules.floor_metrics(rows):
        comparer = Comparer(rules, metric)
        own = comparer.of_rows(rows)
        for name, idle_rows in rules.idle(rows).items():
            idle = comparer.of_rows(idle_rows)
            if idle.found.value is None:
                continue
            comparison, values = paired(own, idle), (metric, own.found.value, idle.found.value)
            if comparison.difference * comparer.metric.direction < 1e-12:
                return Objection("useless", *values, trivial=name)
            if own.found.units.size < FEWEST_UNITS:
                unproven = Objection("too_few", *values, trivial=name, count=own.found.units.size)
            elif not comparison.beyond_chance:
                unproven = unproven or Objection("unproven", *values, trivial=name)
    return unproven


def _tests_alike(index: int, ranking: Ranking) -> Objection | None:
    for rival in ranking.contenders:
        if rival != index and ranking.compare(index, rival).unlike:
            return Objection("unlike", rival=rival)
    return None


def _not_by_silence(index: int, ranking: Ranking) -> Objection | None:
    rules, contenders = ranking.comparer.rules, ranking.contenders
    silent = {i: ranking.standings[i].score.count("unanswered") + len(ranking.lacking[i]) for i in contenders}
    if not silent[index] or len(contenders) == 1:
        return None
    charged = {charged_for_silence(ranking.whole[i], ranking.lacking[i], ranking): i for i in contenders}
    scores = {own: rules.score(own.rows) for own in charged}
    again = rank(list(charged), scores, rules, (), dict.fromkeys(charged, ranking.lacking[0][:0]))
    own = next(each for each, rows in zip(again.standings, again.whole, strict=True) if charged[rows] == index)
    if own.tied_with_best:
        return None
    value, best = (each.compared.values[rules.metric.name] for each in (own, again.standings[0]))
    return Objection("silence", rules.metric.name, value, best, charged[again.whole[0]], count=silent[index])


def charged_for_silence(own: SystemRows, missing: Array, ranking: Ranking) -> SystemRows:
    """The system with its blank answers, and these items that it lacks, as mistakes."""
    rules = ranking.comparer.rules
    absent = rules.as_unanswered(rows_of_items(missing, ranking.whole))
    return replace(
        own, rows=rules.blanks_as_mistakes(pd.concat([own.rows, absent]) if len(absent) else own.rows), edits=None
    )


def _not_by_threshold(index: int, ranking: Ranking) -> Objection | None:
    """Scores on different scales make one default threshold eager for one system and timid for another."""
    comparer, own = ranking.comparer, ranking.systems[index]
    rules, recall = comparer.rules, ranking.standings[index].compared.values.get("recall")
    if rules.settings.threshold is not None or not recall:
        return None
    for i in ranking.contenders:
        rival = ranking.systems[i]
        if (
            i == index
            or not has_scores(rival.rows)
            or outcome(ranking.compare(index, i), comparer.metric.direction) != "better"
        ):
            continue
        matched = replace(rival, rows=flagging_to_recall(rival.rows, recall))
        if outcome(comparer.compare(own, matched), comparer.metric.direction) != "better":
            value, other = (rules.jackknife(each.rows).value for each in (own, matched))
            return Objection("threshold", comparer.metric.name, value, other, rival=i)
    return None


def _not_by_one_repeat(index: int, ranking: Ranking) -> Objection | None:
    """Systems with unequal repeats are ranked on those that they share, which the others may contradict."""
    rules, metric, own = ranking.comparer.rules, ranking.comparer.metric.name, ranking.standings[index]
    for i in ranking.contenders:
        rival = ranking.standings[i]
        if own.score.count("repeats") == rival.score.count("repeats") or own.rank >= rival.rank:
            continue
        value, other = own.score.values[metric], rival.score.values[metric]
        if rules.merit(value) < rules.merit(other):
            return Objection("repeats", metric, value, other, rival=i)
    return None


def flags_beat_random(rows: pd.DataFrame, rules: Rules) -> bool:
    """Flags picked at random have the precision of flagging everything."""
    comparer = Comparer(rules, "precision")
    everything = comparer.of_rows(rules.idle(rows)["everything"])
    return outcome(paired(comparer.of_rows(rows), everything), 1) == "better"
