"""Recorded answers against today's truth. The records themselves never change."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.history.fingerprint import references
from reportgen.model.runs import Run, only
from reportgen.model.tasks import task_named


def rewritten_utterances(earlier: Run, later: Run) -> pd.Index:
    """The ids of the utterances whose reference or script has changed, so that the earlier answers no longer count."""
    other_reference = _differing(references(earlier), references(later))
    other_script = _differing(_decisions_per_utterance(earlier), _decisions_per_utterance(later))
    return other_reference.union(other_script)


def _differing(then: pd.Series, now: pd.Series) -> pd.Index:
    """The ids that both series have, with different values."""
    then, now = then.align(now, join="inner")
    return then.index[then != now]


def _decisions_per_utterance(run: Run) -> pd.Series:
    """By utterance, how many words were decided on: all that a record shows of a script. Empty without one."""
    if "utterance" not in run.rows:
        return pd.Series([], pd.Index([], dtype="str"), dtype=int)
    return run.rows.drop_duplicates("item")["utterance"].astype("str").value_counts()


def without_utterances(run: Run, utterances: pd.Index) -> Run:
    """The run without these utterances, and without any system that has no others."""
    if not len(utterances):
        return run

    def remaining(rows: pd.DataFrame) -> pd.DataFrame:
        if "utterance" in rows:  # a row per word
            return rows[~rows["utterance"].isin(utterances)]
        return rows[~run.utterances.isin(utterances)[rows["item"].to_numpy()]]

    rest = run.with_each_table(remaining)
    with_rows = set(rest.rows["system"].unique().tolist())
    return only(rest, lambda system: run.systems.index(system) in with_rows)


def with_latest_truths(joined: Run) -> Run:
    """A run that was joined from several, oldest first, with each item's last truth in all of its rows."""
    if not joined.classes:
        return joined
    rows = joined.rows
    item = rows["item"].to_numpy()
    last_rows = rows.drop_duplicates("item", keep="last")
    for name in ("truth", *task_named(joined.scoring.task).truth_numbers):
        latest = np.zeros(len(joined.items) + 1, rows[name].dtype)  # the last place takes the item -1 of counts
        latest[last_rows["item"].to_numpy()] = last_rows[name].to_numpy()
        rows = rows.assign(**{name: np.where(item < 0, rows[name], latest[item])})
    return replace(joined, outcomes=rows)
