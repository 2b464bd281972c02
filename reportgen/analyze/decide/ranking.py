"""The order of the systems, whether the first is the best, and if not, which could be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from reportgen.analyze.comparer import Comparer
from reportgen.analyze.decide.coverage import NO_ITEMS, common_items
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.categorical import Array
from reportgen.model.comparison import Comparison
from reportgen.model.ranking import Pair, Standing
from reportgen.model.score import Score
from reportgen.model.targets import Attainment
from reportgen.stats.metrics import ACCURACY
from reportgen.stats.significance import corrected

_NEARLY_COMPLETE = 0.99
# These keep the number of tests linear in the number of systems.
MOST_PAIRED, _MOST_CHALLENGERS = 50, 10


@dataclass(frozen=True, eq=False)
class Entry:
    """A system in a ranking: the standing that the report shows, and the rows behind it."""

    standing: Standing
    whole: SystemRows  # on all of its own items
    ranked: SystemRows  # on the items that it is ranked on
    missing: Array  # the items that it should have answered and did not

    def with_standing(self, **changes: object) -> "Entry":
        return replace(self, standing=replace(self.standing, **changes))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Ranking:
    entries: list[Entry]  # best first
    comparer: Comparer  # on the ranking metric
    has_best: bool = False  # the first beats every contender beyond chance
    baseline: Entry | None = None

    @property
    def scorer(self) -> Scorer:
        return self.comparer.scorer

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def comparable(self) -> list[Entry]:
        """The systems that are not set aside."""
        return [each for each in self.entries if not each.standing.set_aside]

    @property
    def contenders(self) -> list[Entry]:
        """The comparable systems that meet the targets; or all of them, if none does."""
        return [each for each in self.comparable if not each.standing.out_by_targets]

    @property
    def tied(self) -> list[Entry]:
        """The contenders that could be the best."""
        return [each for each in self.entries if each.standing.could_be_best]

    @property
    def of_this_run(self) -> list[Entry]:
        return [each for each in self.entries if not each.standing.earlier]

    def entry_of(self, standing: Standing) -> Entry:
        return next(each for each in self.entries if each.standing is standing)

    def labelled(self, label: str) -> Entry | None:
        return next((each for each in self.entries if each.standing.system.label == label), None)

    def compare(self, first: Entry, second: Entry) -> Comparison:
        """The first minus the second in the ranking metric, uncorrected."""
        return self.comparer.compare(*rows_to_compare(first, second))

    def all_pairs(self) -> tuple[Pair, ...]:
        """Every pair of the first systems, and each later one with the first, corrected over all possible pairs."""
        pairs = list(combinations(self.entries[:MOST_PAIRED], 2))
        pairs += [(self.first, each) for each in self.entries[MOST_PAIRED:]]
        comparisons = corrected(
            [self.compare(*pair) for pair in pairs], untested=comb(len(self.entries), 2) - len(pairs)
        )
        return tuple(
            Pair(first.standing, second.standing, comparison)
            for (first, second), comparison in zip(pairs, comparisons, strict=True)
        )


def rows_to_compare(first: Entry, second: Entry) -> tuple[SystemRows, SystemRows]:
    """Contenders are compared on the ranking's items. One that is set aside is compared on what the two share."""
    if first.standing.set_aside or second.standing.set_aside:
        return first.whole, second.whole
    return first.ranked, second.ranked


@dataclass(frozen=True)
class Place:
    """Where a system comes, before any test."""

    whole: SystemRows
    ranked: SystemRows | None  # None where it is set aside
    rank: int
    out_by_targets: bool


def places(
    systems: Sequence[SystemRows],
    scores: Mapping[SystemRows, Score],
    scorer: Scorer,
    attainments: Mapping[SystemRows, Sequence[Attainment]] | None = None,
) -> list[Place]:
    """The systems best first on the items that they share. Then come those that miss a target, or are set aside."""
    ranked = {own: own.restricted(each.items) for each in common_items(systems) for own in each.systems}
    out = {own for own, found in (attainments or {}).items() if any(each.is_missed for each in found)}
    if out >= ranked.keys():
        out = set()

    def sort_key(own: SystemRows) -> tuple[bool, bool, float]:
        if ranked.get(own, own) is own:
            value = scores[own].of(scorer.metric)
        else:
            value = scorer.jackknife(ranked[own].rows).value
        # Where nothing was to be found, an F-score is undefined just for a system that made no mistake.
        if value is None and scorer.metric.interval == "f_score" and scores[own].counts and not scores[own].count("fp"):
            value = 1
        return own not in ranked, own in out, -round(scorer.metric.merit(value), 12)

    keys = {own: sort_key(own) for own in systems}
    best_first = sorted(systems, key=lambda own: (keys[own], -(scores[own].of(ACCURACY) or 0), own.system.name))
    in_order = [keys[own] for own in best_first]
    return [Place(own, ranked.get(own), in_order.index(keys[own]) + 1, own in out) for own in best_first]


def rank(
    scores: Mapping[SystemRows, Score],
    scorer: Scorer,
    earlier: Collection[SystemRows] = (),
    missing: Mapping[SystemRows, Array] | None = None,
    attainments: Mapping[SystemRows, tuple[Attainment, ...]] | None = None,
) -> Ranking:
    """The systems that `scores` has, in order and tested against the first."""
    entries = []
    for place in places(list(scores), scores, scorer, attainments):
        own, ranked = place.whole, place.ranked or place.whole
        lacks = missing[own] if missing else NO_ITEMS
        standing = Standing(
            own.system,
            score=scores[own] if ranked is own else scorer.score_system(ranked),
            own_score=scores[own],
            rank=place.rank,
            tied_with_best=True,
            coverage="partial" if _is_partial(own, lacks) or place.ranked is None else "complete",
            earlier=own in earlier,
            set_aside=place.ranked is None,
            commonest_unanswered=own.unanswered,
            targets=attainments[own] if attainments else (),
            out_by_targets=place.out_by_targets,
        )
        entries.append(Entry(standing, own, ranked, lacks))
    return _tested(Ranking(entries, Comparer(scorer)))


def _is_partial(own: SystemRows, missing: Array) -> bool:
    return bool(len(missing)) and len(own.items) <= _NEARLY_COMPLETE * (len(own.items) + len(missing))


def _tested(ranking: Ranking) -> Ranking:
    """The ranking with each rival tested against the first.

    That the first is the best is one claim that needs every test to succeed, so it takes no correction. Ruling out
    single rivals does.
    """
    first, *rivals = ranking.entries
    tests = {rival: ranking.compare(first, rival) for rival in rivals}
    has_best = all(tests[rival].verdict == "better" for rival in ranking.contenders[1:])
    in_running = [rival for rival in rivals if not rival.standing.out_by_targets]
    tests.update(zip(in_running, corrected([tests[rival] for rival in in_running]), strict=True))
    entries = [first]
    for rival, test in tests.items():
        is_beaten = (has_best and not rival.standing.set_aside) or test.verdict == "better"
        entries.append(rival.with_standing(tied_with_best=rival in in_running and not is_beaten, against_best=test))
    return _without_the_beaten(replace(ranking, entries=entries, has_best=has_best))


def _without_the_beaten(ranking: Ranking) -> Ranking:
    """A first system with a wide interval rules out few. One that another tied system beats cannot be the best either.

    Each system's comparisons take Bonferroni's correction for all of its rivals.
    """
    tied, rivals = ranking.tied, len(ranking.contenders) - 1

    def is_beaten(at: int) -> bool:
        tests = (ranking.compare(other, tied[at]) for other in tied[1 : min(at, _MOST_CHALLENGERS)])
        return any(replace(each, corrected_p=each.p * rivals).verdict == "better" for each in tests)

    beaten = {each for at, each in enumerate(tied) if is_beaten(at)}
    entries = [each.with_standing(tied_with_best=False) if each in beaten else each for each in ranking.entries]
    return replace(ranking, entries=entries)
