"""A choice must not come from how the systems were scored: score them in the other fair ways, and see if it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.analyze.decide.coverage import rows_of_items
from reportgen.analyze.decide.pairing import Pairing
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.model.answer import LostLead, LostTarget
from reportgen.model.ranking import Way
from reportgen.model.thresholds import ON_HALVES, on_halves


def lost_place(entry: Entry, rivals: Sequence[Entry], ranking: Ranking) -> LostLead | LostTarget | None:
    """It must stay ahead of each rival that it beat, and become worse than none. The baseline needs no lead."""
    for rival in (each for each in rivals if each is not entry):
        for way, pairing in _fair_scorings(entry, rival, ranking):
            if pairing is None or (now := pairing.comparison).gain > 0:
                continue
            before = ranking.compare(entry, rival).verdict
            lost_its_lead = before == "better" and entry is not ranking.baseline
            if lost_its_lead or (now.verdict == "worse" and before != "worse"):
                return LostLead(way, rival.standing, now.own, now.other)
    return _lost_target(entry, ranking)


def _fair_scorings(entry: Entry, rival: Entry, ranking: Ranking) -> Iterator[tuple[Way, Pairing | None]]:
    whole = Pairing(entry.whole, rival.whole, ranking.scorer)
    ranked = Pairing(*rows_to_compare(entry, rival), ranking.scorer)
    if entry.standing.own_score.count("unanswered") or len(entry.missing):
        everyone = [each.whole for each in ranking.entries]
        yield (
            "silence",
            whole.with_gaps_as_mistakes(*(rows_of_items(each.missing, everyone) for each in (entry, rival))),
        )
    yield "threshold", ranked.at_the_same_recall()
    yield "halves", ranked.with_thresholds_from_halves()
    yield "repeats", whole.on_all_repeats()
    yield "corrections", ranked.without_corrections()
    yield "all_sets", whole.with_all_sets_added_up()


def _lost_target(entry: Entry, ranking: Ranking) -> LostTarget | None:
    """A target that it meets only on the items that its threshold was tuned on."""
    if ON_HALVES not in entry.whole.rows:
        return None
    for met in (each for each in entry.standing.targets if not each.is_missed):
        found = ranking.scorer.jackknife_if_known(on_halves(entry.whole.rows), met.target.metric)
        if found and (again := replace(met, value=found.value, interval=None)).is_missed:
            return LostTarget(again)
    return None
