"""Where each system stands, and what the tests say of the order."""

from dataclasses import dataclass
from typing import Literal

from reportgen.model.comparison import Comparison, Outcome
from reportgen.model.runs import System
from reportgen.model.score import Score
from reportgen.model.targets import Attainment


@dataclass(frozen=True, eq=False)
class Standing:
    """One system's place in a ranking. Findings refer to a system by its standing."""

    system: System
    score: Score  # on the items that it is ranked on, as the pages show it
    own_score: Score  # on all of its own items, as metrics.csv has it
    rank: int
    tied_with_best: bool
    coverage: Literal["complete", "partial", "other_test_set"] = "complete"
    earlier: bool = False  # from a run before this one
    set_aside: bool = False  # it has too few of the items to be ranked with the rest
    against_best: Comparison | None = None  # the first system minus this one
    against_baseline: Outcome | None = None
    commonest_unanswered: tuple[tuple[str, int], ...] = ()
    targets: tuple[Attainment, ...] = ()
    out_by_targets: bool = False  # it misses a target, and another system meets them all

    @property
    def missed_targets(self) -> tuple[Attainment, ...]:
        return tuple(each for each in self.targets if each.is_missed)

    @property
    def could_be_best(self) -> bool:
        return self.tied_with_best and not self.set_aside

    @property
    def is_worth_a_look(self) -> bool:
        """The pages highlight it. If no system is on target, one can be the best and still of no use."""
        return self.could_be_best and not self.missed_targets

    @property
    def is_ranked_on_fewer_items(self) -> bool:
        return self.score is not self.own_score


@dataclass(frozen=True)
class Pair:
    first: Standing
    second: Standing
    comparison: Comparison  # the first minus the second


@dataclass(frozen=True)
class ClassShift:
    """How many items of one class the baseline gets right, and how many the candidate does."""

    number: int
    before: int
    after: int
    real: int


@dataclass(frozen=True)
class AgainstBaseline:
    """The candidate that matters most against the baseline: the recommended one, or else this run's best."""

    baseline: Standing
    candidate: Standing
    comparison: Comparison  # the candidate minus the baseline
    candidates: int  # how many the test is corrected for
    is_one_of_many: bool  # the gap would be beyond chance, but for that correction
    before: Score  # both scores are on the items that the two share
    after: Score
    counts_compare: bool  # their counts are of the same items, or at least of as many
    on_other_items: bool  # than those of the ranking
    shifts: tuple[ClassShift, ...]  # the largest gain first, and the largest loss last


# The other fair ways of scoring; see analyze/decide/pairing.py.
Way = Literal["silence", "threshold", "halves", "repeats", "corrections", "all_sets"]


@dataclass(frozen=True)
class Order:
    """What the tests say of the order, whatever is recommended."""

    kind: Literal["alone", "leads", "tied", "nothing_to_find"]
    tied: tuple[Standing, ...]  # those that could be the best, in their order
    behind: int  # how many are ruled out
    highest: Standing | None  # the first, where it has rivals and scores above them all, if only by chance
    tests_are_unlike: bool  # so the ranking metric cannot put the systems in order
    lead_is_lost: bool  # the first leads, but not when scored in another fair way
    out_by_targets: int = 0  # how many the tests leave out, since they miss a target
    none_on_target: bool = False  # so the order says nothing of what to use

    @property
    def claim(self) -> str:
        """What a heading may say of the order: the kind, or a finer case of it that needs other words."""
        if self.tests_are_unlike:
            return "unlike"
        if self.none_on_target:
            return "none_on_target"
        if self.lead_is_lost:
            return "lead_is_lost"
        if self.out_by_targets:
            return f"{self.kind}_on_target"
        return "all_tied" if self.kind == "tied" and not self.behind else self.kind

    @property
    def is_open(self) -> bool:
        """Several systems could be the best, and the pages mark them."""
        return self.kind == "tied" and not (self.tests_are_unlike or self.none_on_target)
