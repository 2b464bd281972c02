"""A column of scores for each class. Where they are probabilities, they are kept beside the answers."""

import numpy as np
import pandas as pd

from reportgen.errors import listing, refusal
from reportgen.kinds.labels.class_list import ClassList
from reportgen.model.categorical import Array, categories, codes, from_codes
from reportgen.model.notes import Note
from reportgen.model.runs import CHANCE, chance_of
from reportgen.model.spelling import label_key
from reportgen.model.thresholds import reach
from reportgen.options.settings import InputOptions

_ROUNDING = 0.005  # of a probability that is saved with two decimals


def with_probabilities(
    rows: pd.DataFrame, classes: ClassList, settings: InputOptions
) -> tuple[pd.DataFrame, list[Note]]:
    """The rows with those columns named by their classes, and blank for a system whose scores are no probabilities.

    The focus class's column is also its score, to which a threshold applies.
    """
    given = [name for name in rows if name.startswith(CHANCE)]
    if not given:
        return rows, []
    labels = [_class_named(name.removeprefix(CHANCE), classes) for name in given]
    names, scores, rows = list(map(chance_of, labels)), rows[given].to_numpy(copy=True), rows.drop(columns=given)
    notes = []
    if lacking := [each for each in classes.names if names.count(chance_of(each)) != 1]:
        scores[:] = np.nan
        notes.append(Note("read.scores_lack_classes", {"classes": listing(lacking)}, warning=True))
    elif (unfit := rows["system"].isin(rows["system"][_are_no_probabilities(scores)]).to_numpy()).any():
        scores[unfit] = np.nan
        notes.append(Note("read.scores_only_choose"))
    if settings.common_threshold is not None and (classes.focus_label is None or notes):
        raise refusal("labels.threshold_of_which")
    if np.isnan(scores).all():
        return rows, notes
    rows = pd.concat([rows, pd.DataFrame(scores, rows.index, names)], axis=1)
    if classes.focus_label is None:
        return rows, notes
    rows["model_score"] = rows[chance_of(classes.focus_label)]
    if settings.common_threshold is not None:
        rows["answer"] = _at_threshold(rows, scores, labels, labels.index(classes.focus_label), settings.flagged_from)
    return rows, notes


def _class_named(name: str, classes: ClassList) -> str:
    number = classes.known.get(label_key(name), len(classes.names))
    return classes.names[number] if number < len(classes.names) else name


def _are_no_probabilities(scores: Array) -> Array:
    """For each row. One with no score at all is only unanswered."""
    adds_up = np.abs(scores.sum(axis=1) - 1) <= min(0.05, _ROUNDING * scores.shape[1]) + 1e-9
    return np.asarray(~np.isnan(scores).all(axis=1) & ~(adds_up & (scores >= 0).all(axis=1)))


def _at_threshold(rows: pd.DataFrame, scores: Array, labels: list[str], focus: int, threshold: float) -> pd.Categorical:
    """The focus class from the threshold on, and below it the likeliest other class."""
    others = np.where(np.arange(len(labels)) == focus, -1, np.nan_to_num(scores))
    answer = np.where(reach(scores[:, focus], threshold), focus, others.argmax(axis=1))
    own = len(labels) + codes(rows["answer"]).astype(np.int64)
    return from_codes(np.where(np.isnan(scores[:, focus]), own, answer), [*labels, *categories(rows["answer"])])
