"""Answers from scores. The focus class is class 0, and a higher score means it."""

import numpy as np
import pandas as pd

from reportgen.model.categorical import Array

ON_HALVES = "answer_on_halves"  # a column of the rows, under --threshold best


def scores_of(rows: pd.DataFrame) -> Array:
    """An item without a score is the last to be flagged."""
    return np.asarray(rows["model_score"].fillna(-np.inf).to_numpy())


def reach(scores: Array, threshold: float) -> Array:
    """Whether each score is at the user's threshold or above. 0.7 that was held in 32 bits is saved as 0.699999988."""
    return np.asarray(scores >= threshold - abs(threshold) * 2**-24)


def with_flags(rows: pd.DataFrame, flagged: Array) -> pd.DataFrame:
    """The rows with these flagged and no others. A flag taken back becomes the truth, or else class 1."""
    passed = np.where(rows["answer"] == 0, np.maximum(1, rows["truth"]), rows["answer"])
    return rows.assign(answer=np.where(flagged, 0, passed))


def on_halves(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows as they are answered when each half of the test gets the threshold that was tuned on the other."""
    return rows.assign(answer=rows[ON_HALVES].fillna(rows["answer"]).astype(int))
