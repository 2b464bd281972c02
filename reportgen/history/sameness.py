"""Whether two runs are on the same test set."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from reportgen.history.record import class_sizes, truths
from reportgen.model.runs import LEAST_SHARE, Run
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, name_spelling

_LEAST_KAPPA = 0.6


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """What a run shows of its test set."""

    run: Run

    @cached_property
    def ids(self) -> pd.Index:
        """Of utterances where there are any, so that another unit or script leaves them the same."""
        return self.run.utterances if len(self.run.utterances) else self.run.items

    @cached_property
    def truths(self) -> pd.Series:
        return truths(self.run).map(lambda key: DIGIT_OF_BOOLEAN.get(key, key))

    @cached_property
    def uncorrected(self) -> pd.Series:
        before = {item: DIGIT_OF_BOOLEAN.get(key, key) for item, key in self.run.uncorrected.items()}
        return pd.Series(before, dtype="str").combine_first(self.truths) if before else self.truths

    @cached_property
    def references(self) -> pd.Series | None:
        """A checksum of what was said in each utterance."""
        return None if self.run.edits is None else truths(replace(self.run, outcomes=None))

    @cached_property
    def sizes(self) -> dict[str, int]:
        return class_sizes(self.run)


def scored_alike(one: Run, other: Run) -> bool:
    return one.scoring.of_the_test == other.scoring.of_the_test and (one.edits is None) == (other.edits is None)


def same_test_set(one: Fingerprint, other: Fingerprint) -> bool:
    """Of two runs that are scored alike."""
    if one.run.test_set_name and other.run.test_set_name:
        return name_spelling(one.run.test_set_name) == name_spelling(other.run.test_set_name)
    if not (one.run.has_ids and other.run.has_ids):
        # Counts show only their totals. Items without ids are named after their whole sequence of truths.
        positional = all(len(each.ids) and not each.run.has_ids for each in (one, other))
        return bool(len(one.ids.intersection(other.ids))) if positional else one.sizes == other.sizes
    shared, smaller = len(one.ids.intersection(other.ids)), min(len(one.ids), len(other.ids))
    if one.run.scoring.task == "marks":  # there are no truths to confirm it
        return shared == smaller
    if shared < LEAST_SHARE * smaller:
        return False
    if one.references is not None and other.references is not None:
        first, second = one.references.align(other.references, join="inner")
        return bool((first == second).mean() >= LEAST_SHARE)
    # The file itself may since have been given the earlier run's corrections.
    sides = ((one.uncorrected, other.uncorrected), (one.truths, other.uncorrected), (one.uncorrected, other.truths))
    return any(_agree(*first.align(second, join="inner")) for first, second in sides)


def _agree(first: pd.Series, second: pd.Series) -> bool:
    """By Cohen's kappa: where errors are rare, two unrelated test sets agree on most ids."""
    alike = (first == second).mean()
    by_chance = (first.value_counts(normalize=True) * second.value_counts(normalize=True)).sum()
    return bool(alike == 1 or (alike - by_chance) / (1 - by_chance) >= _LEAST_KAPPA)
