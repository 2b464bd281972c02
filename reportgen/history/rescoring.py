"""Recorded answers against today's truth. The records themselves never change."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.history.record import truths
from reportgen.model.runs import Run, only


def rewritten_utterances(earlier: Run, later: Run) -> pd.Index:
    """Those whose reference or script has changed. An answer to them was judged by the old words."""
    changed = earlier.utterances[:0]
    for then, now in zip(_marks_of_text(earlier), _marks_of_text(later), strict=True):
        then, now = then.align(now, join="inner")
        changed = changed.union(then.index[then != now])
    return changed


def _marks_of_text(run: Run) -> Iterator[pd.Series]:
    if run.edits is not None:
        yield truths(replace(run, outcomes=None))
    if run.outcomes is not None and "utterance" in run.outcomes:
        yield run.outcomes.drop_duplicates("item")["utterance"].astype("str").value_counts()


def without_utterances(run: Run, utterances: pd.Index) -> Run:
    """A system that has no others is left out."""
    if not len(utterances):
        return run
    edits, outcomes = run.edits, run.outcomes
    if edits is not None:
        edits = edits[~run.utterances.isin(utterances)[edits["item"].to_numpy()]]
    if outcomes is not None:
        outcomes = outcomes[~outcomes["utterance"].isin(utterances)]
    rest = replace(run, edits=edits, outcomes=outcomes)
    left = set(rest.rows["system"].unique().tolist())
    return only(rest, lambda system: run.systems.index(system) in left)


def with_latest_truths(outcomes: pd.DataFrame, items: int) -> pd.DataFrame:
    """`outcomes` are of several runs, oldest first."""
    item = outcomes["item"].to_numpy()
    last_rows = outcomes.drop_duplicates("item", keep="last")
    for name in outcomes.columns.intersection(["truth", "truth_rest"]):
        latest = np.zeros(items + 1, outcomes[name].dtype)
        latest[last_rows["item"].to_numpy()] = last_rows[name].to_numpy()
        outcomes = outcomes.assign(**{name: np.where(item < 0, outcomes[name], latest[item])})
    return outcomes
