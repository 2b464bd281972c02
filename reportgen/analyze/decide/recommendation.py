"""The one place that decides what to recommend, in the five steps of docs/deciding.md."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from reportgen.analyze.decide.eligibility import NoWorkCheck, objection_to
from reportgen.analyze.decide.fair_scorings import lost_place
from reportgen.analyze.decide.off_target import distance_to_targets, nearer_than
from reportgen.analyze.decide.prices import can_replace, cheaper_in, cheaper_rivals
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.model.answer import (
    Answer,
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    FailsGate,
    Ground,
    LacksBaseline,
    MissesTargets,
    Objection,
    OnlyOne,
    Recommended,
    Rejected,
    RivalIsOut,
    Tie,
)
from reportgen.model.findings import Findings
from reportgen.model.gates import Check, Floor


def recommend(ranking: Ranking, barred: Mapping[str, Check]) -> Answer:
    """`barred` has, by label, the systems that did not pass a gate."""
    return _Decision(ranking, barred).answer()


class _Decision:
    def __init__(self, ranking: Ranking, barred: Mapping[str, Check]) -> None:
        self.ranking, self.barred = ranking, barred
        self._no_work = NoWorkCheck(ranking.comparer)
        self._objections: dict[Entry, Objection | None] = {}
        self.baseline = ranking.baseline if ranking.baseline and self.is_eligible(ranking.baseline) else None

    def objection(self, entry: Entry) -> Objection | None:
        """Step 1. It takes tests, so a system is checked only when the answer turns on it."""
        if entry not in self._objections:
            self._objections[entry] = objection_to(entry, self.ranking, self.barred, self._no_work)
        return self._objections[entry]

    def is_eligible(self, entry: Entry) -> bool:
        return self.objection(entry) is None

    def answer(self) -> Answer:
        if (in_use := self.ranking.scorer.settings.baseline) and self.ranking.baseline is None:
            return Rejected(self.ranking.first.standing, LacksBaseline(in_use))
        on_merit = self._against_baseline(self.baseline) if self.baseline else self._among_the_eligible()
        if isinstance(on_merit, Rejected):
            return on_merit
        for choice in self._by_price(on_merit):
            if not self._lost_place(self.ranking.entry_of(choice.subject)):
                return choice
        return on_merit if isinstance(on_merit, Tie) else self._if_it_holds(on_merit)

    def _against_baseline(self, baseline: Entry) -> Recommended:
        """Step 2."""
        ranking = self.ranking
        better = [each for each in ranking.comparable if each.standing.against_baseline == "better"]
        choice = next(filter(self.is_eligible, better), None)
        if choice is None:
            return self._recommended(baseline, self._why_keep(baseline, better))
        others = sum(each is not choice for each in ranking.tied)
        return self._recommended(choice, self._as_the_best(choice) or BeatsBaseline(others))

    def _why_keep(self, baseline: Entry, better: list[Entry]) -> Ground:
        if len(self.ranking.entries) == 1:
            return self._only(baseline)
        if better:
            return self._is_out(better[0])
        return self._as_the_best(baseline) or BaselineHolds()

    def _as_the_best(self, entry: Entry) -> Best | None:
        rivals = self.ranking.contenders[1:]
        is_best = entry is self.ranking.first and self.ranking.has_best
        return Best(rivals[0].standing, len(rivals)) if is_best and rivals else None

    def _among_the_eligible(self) -> Answer:
        """Step 3."""
        ranking = self.ranking
        top = next(filter(self.is_eligible, ranking.comparable), None)
        # A fall from its own past is no reason to take a system that is lower still.
        if top is None or (top is not ranking.first and self._failed_a_comparison(ranking.first)):
            return self._none()
        others = [each for each in ranking.contenders if each is not top]
        unbeaten = [each for each in others if ranking.compare(top, each).verdict != "better"]
        if ranking.baseline and len(ranking.entries) > 1 and (unbeaten or ranking.baseline not in others):
            return self._recommended(top, self._is_out(ranking.baseline))
        if rival := next(filter(self.is_eligible, unbeaten), None):
            return self._tie(top, rival, unbeaten)
        if unbeaten:
            return self._recommended(top, self._is_out(unbeaten[0]))
        if others:
            return self._recommended(top, Best(others[0].standing, len(others)))
        return self._recommended(
            top, self._is_out(ranking.comparable[1]) if ranking.comparable[1:] else self._only(top)
        )

    def _by_price(self, on_merit: Recommended | Tie) -> Iterator[Recommended]:
        """Step 4: the systems that would win on price, the strongest claim first."""
        ranking, entry = self.ranking, self.ranking.entry_of(on_merit.subject)
        for rival in cheaper_rivals(entry, ranking):
            if can_replace(rival, entry, ranking) and self.is_eligible(rival):
                yield self._cheaper(rival, entry)
        if isinstance(on_merit, Tie):  # the highest may be the cheap one itself
            tied = [ranking.entry_of(each) for each in on_merit.among[1:]]
            if all(cheaper_in(entry, each, ranking) and can_replace(entry, each, ranking) for each in tied):
                yield self._cheaper(entry, tied[0])

    def _if_it_holds(self, choice: Recommended) -> Answer:
        """Step 5."""
        entry, baseline = self.ranking.entry_of(choice.subject), self.baseline
        lost = self._lost_place(entry)
        if lost is None:
            return choice
        if baseline and baseline is not entry and not self._lost_place(baseline):
            return self._recommended(baseline, RivalIsOut(entry.standing, lost))
        return Rejected(entry.standing, lost)

    def _lost_place(self, entry: Entry) -> Objection | None:
        """A rival that does no better than no work still counts here, as the scoring may be what holds it down."""
        rivals = [each for each in self.ranking.contenders if each.whole.system.label not in self.barred]
        return lost_place(entry, list(dict.fromkeys(filter(None, (self.baseline, *rivals)))), self.ranking)

    def _recommended(self, entry: Entry, ground: Ground) -> Recommended:
        if self.ranking.baseline is None or isinstance(ground, OnlyOne):
            return Recommended(entry.standing, "use", ground)
        return Recommended(entry.standing, "keep" if entry is self.ranking.baseline else "switch", ground)

    def _only(self, entry: Entry) -> OnlyOne:
        return OnlyOne(has_no_work_score=bool(self.ranking.scorer.kind.no_work(entry.ranked.rows)))

    def _is_out(self, rival: Entry) -> RivalIsOut:
        objection = self.objection(rival)
        assert objection
        return RivalIsOut(rival.standing, objection)

    def _cheaper(self, entry: Entry, rival: Entry) -> Recommended:
        of = cheaper_in(entry, rival, self.ranking)
        assert of
        return self._recommended(entry, Cheaper(of, rival.standing, self.ranking.compare(entry, rival)))

    def _failed_a_comparison(self, entry: Entry) -> bool:
        objection = self.objection(entry)
        return isinstance(objection, FailsGate) and not isinstance(objection.failure, Floor)

    def _tie(self, top: Entry, rival: Entry, unbeaten: list[Entry]) -> Tie:
        """The tie is of the systems that the ranking marks, where those are tested against the same first."""
        marked = self.ranking.tied if top is self.ranking.first else unbeaten
        among = list(
            dict.fromkeys([top, rival, *(each for each in marked if each.whole.system.label not in self.barred)])
        )
        models = {each.standing.system.model for each in self.ranking.contenders}
        return Tie(
            top.standing,
            among=tuple(each.standing for each in among),
            is_one_model=len({each.standing.system.model for each in among}) == 1 and len(models) > 1,
            is_unlike=self.ranking.compare(top, rival).unlike,
        )

    def _none(self) -> Rejected:
        """The answer is about the system nearest to the targets, unless there is no reason to leave the one in use."""
        ranking, settings = self.ranking, self.ranking.scorer.settings
        out = self._is_out(min(ranking.contenders, key=distance_to_targets))
        in_use = ranking.baseline if settings.baseline and ranking.baseline in ranking.contenders else None
        if in_use and all(isinstance(self.objection(each), MissesTargets) for each in ranking.contenders):
            nearer = [each for each in nearer_than(in_use, ranking) if each.whole.system.label not in self.barred]
            out = self._is_out(nearer[0] if nearer else in_use)
            return Rejected(out.rival, out.objection, "move" if nearer else "stay")
        return Rejected(out.rival, out.objection)


def as_trade_off(answer: Answer, findings: Findings, miss_cost: float | None) -> Answer:
    """A tie gets its `ends` where the cost of a miss would settle it. Any other answer stays as it is."""
    ends = findings.costs.ends if findings.costs else None
    # With scores, each system can make that trade itself, by its threshold.
    if not isinstance(answer, Tie) or ends is None or miss_cost is not None or findings.curves or answer.is_unlike:
        return answer
    return replace(answer, ends=ends) if {ends.sparing, ends.eager} <= set(answer.among) else answer
