"""Whether two runs are on the same test set."""

import pandas as pd

from reportgen.history.fingerprint import Fingerprint
from reportgen.model.runs import LEAST_SHARE, Run
from reportgen.model.spelling import name_spelling
from reportgen.model.tasks import task_named

_LEAST_KAPPA = 0.6


def scored_alike(one: Run, other: Run) -> bool:
    """Whether the runs have the same settings for the test as a whole, and the same tables."""
    return one.scoring.of_the_test == other.scoring.of_the_test and one.tables.keys() == other.tables.keys()


def same_test_set(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether two runs that are scored alike share a test set: by its name, or else by its ids and items."""
    if one.run.test_set_name and other.run.test_set_name:
        return name_spelling(one.run.test_set_name) == name_spelling(other.run.test_set_name)
    if not (one.run.has_ids and other.run.has_ids):
        return _same_without_ids(one, other)
    if len(one.ids.intersection(other.ids)) < LEAST_SHARE * min(len(one.ids), len(other.ids)):
        return False
    if task_named(one.run.scoring.task).has_truths:
        return _same_truths(one, other)
    if one.checksums is not None and other.checksums is not None:
        first, second = one.checksums.align(other.checksums, join="inner")
        if first.nunique() > 1:
            return _agree(first, second)
    return (
        not (one.has_row_numbers and other.has_row_numbers) or one.first_ids.symmetric_difference(other.first_ids).empty
    )


def _same_without_ids(one: Fingerprint, other: Fingerprint) -> bool:
    """Items without ids are named after their whole sequence of truths. Counts show only their totals."""
    both_by_position = all(len(each.ids) and not each.run.has_ids for each in (one, other))
    if both_by_position:
        return len(one.ids.intersection(other.ids)) > 0
    return one.sizes == other.sizes


def _same_truths(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether the ids that the runs share have, by and large, the same truth in both."""
    if not one.references.empty:
        first, second = one.references.align(other.references, join="inner")
        return bool((first == second).mean() >= LEAST_SHARE)
    # One run's file may since have been given the other run's corrections.
    pairs = ((one.uncorrected, other.uncorrected), (one.truths, other.uncorrected), (one.uncorrected, other.truths))
    return any(_agree(*first.align(second, join="inner")) for first, second in pairs)


def _agree(first: pd.Series, second: pd.Series) -> bool:
    """Whether two lists of truths agree by Cohen's kappa. Where errors are rare, unrelated ones agree on most ids."""
    alike = (first == second).mean()
    by_chance = (first.value_counts(normalize=True) * second.value_counts(normalize=True)).sum()
    return bool(alike == 1 or (alike - by_chance) / (1 - by_chance) >= _LEAST_KAPPA)
