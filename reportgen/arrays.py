"""Arrays of labels and scores, read as scikit-learn reads them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing, refusal
from reportgen.kinds.labels.class_list import find_classes
from reportgen.load.rows.shapes import classes_of
from reportgen.load.table import cell_text
from reportgen.model.categorical import Array, categorical
from reportgen.model.spelling import label_key
from reportgen.options.settings import Settings

Scores = dict[str, Array]  # by the name of each column


def values_of(array: Any, place: str) -> pd.Series:
    """One value for each item, by position. A row of several, as of tags or of zeros and ones, becomes a list."""
    if isinstance(array, str | bytes | Mapping | set) or not isinstance(array, Iterable):
        raise refusal("arrays.no_array", name=place, value=clip(repr(array)))
    if isinstance(array, pd.Series):
        return array.reset_index(drop=True)
    if hasattr(array, "toarray"):  # a sparse matrix
        array = array.toarray()
    if not hasattr(array, "__array__"):
        return pd.Series(list(array), dtype=object)
    plain = np.asarray(array)
    if not plain.ndim:
        raise refusal("arrays.no_array", name=place, value=clip(repr(plain)))
    values = pd.Series(plain.ravel() if plain.size == len(plain) else plain.tolist())
    if np.ma.is_masked(array):
        return values.astype(object).mask(np.ma.getmaskarray(array).reshape(len(plain), -1).any(axis=1), None)
    return values


def answers_of(array: Any, truth: pd.Series, place: str) -> pd.Series:
    answers = values_of(array, place)
    refuse_unequal({"y_true": len(truth), place: len(answers)})
    if len(truth) and not has_several_values(truth):
        numbers = pd.to_numeric(answers.map(lambda each: each if isinstance(each, float) else None))
        are_probabilities = numbers.between(0, 1).all() and (numbers % 1).any() and truth.nunique() <= 2
        if are_probabilities or np.size(answers[0]) > 1:
            raise refusal("arrays.scores_as_answers", name=place)
    return answers


def has_several_values(truth: pd.Series) -> bool:
    return any(isinstance(each, list | tuple | np.ndarray) for each in truth.dropna()[:1])


def scores_of(array: Any, truth: pd.Series, classes: Sequence[Any], place: str) -> Scores:
    """One system's scores. Several columns are those of the classes in sorted order, unless they are named."""
    try:
        scores = np.ma.filled(array.astype(float), np.nan) if np.ma.isMaskedArray(array) else np.asarray(array, float)
    except (TypeError, ValueError):
        raise refusal("arrays.no_scores", name=place) from None
    if scores.ndim not in (1, 2):
        raise refusal("arrays.no_scores", name=place)
    refuse_unequal({"y_true": len(truth), place: len(scores)})
    scores = _clipped(scores, np.asarray(array).dtype)
    if scores.size == len(scores):
        return {"score": scores.ravel()}
    true_labels = sorted_labels(truth)
    # A class of the settings may be the text of a number, which sorts otherwise than the number does.
    as_in_truth = {cell_text(label): label for label in true_labels}
    labels = sorted_labels(pd.Series([as_in_truth.get(cell_text(each), each) for each in classes])) or true_labels
    named = classes_of(list(map(cell_text, array.columns))) if isinstance(array, pd.DataFrame) else []
    if named and set(map(label_key, as_in_truth)) <= set(map(label_key, named)):
        labels = named
    if len(labels) != scores.shape[1]:
        raise refusal("arrays.other_classes", name=place, columns=scores.shape[1], classes=listing(labels))
    return {f"p_{cell_text(label)}": column for label, column in zip(labels, scores.T, strict=True)}


def _clipped(scores: Array, kind: np.dtype[Any]) -> Array:
    """A probability of 32 bits is no nearer to 0 or 1 than its precision, and the log loss goes by that."""
    if kind not in (np.float32, np.float16) or np.nanmin(scores, initial=0) < 0 or np.nanmax(scores, initial=1) > 1:
        return scores
    least = float(np.finfo(kind).eps)
    clipped = np.clip(scores, least, 1 - least)
    return np.asarray(clipped + 1e-7 * (scores - clipped))  # they keep their order, and so their curves


def likeliest(scores: Scores) -> pd.Series:
    """The class of each row's highest score, and the first of several. A row with no score is unanswered."""
    table = np.column_stack(list(scores.values()))
    labels = np.array([name.removeprefix("p_") for name in scores], object)
    return pd.Series(labels[np.nan_to_num(table, nan=-np.inf).argmax(axis=1)]).mask(np.isnan(table).all(axis=1), None)


def of_the_focus(score: Array, truth: pd.Series, answers: pd.Series | None, settings: Settings, place: str) -> Array:
    """One column as the focus class's score. scikit-learn takes it as the later class's, so the two may differ."""
    labels = [cell_text(each) for each in sorted_labels(truth)]
    if settings.focus or settings.flag_below or len(labels) != 2:
        return score
    texts = categorical(truth.map(cell_text, na_action="ignore").fillna("").tolist())
    focus = find_classes(pd.DataFrame({"truth": texts, "answer": texts}), settings).focus_label
    if focus is None or label_key(focus) != label_key(labels[0]):
        return score
    means = pd.Series(score).groupby(answers.map(cell_text).map(label_key)).mean() if answers is not None else {}
    of_focus, of_other = (means.get(label_key(each), np.nan) for each in labels)
    if of_focus > of_other:
        return score
    if of_focus < of_other:
        return 1 - score if np.nanmin(score) >= 0 and np.nanmax(score) <= 1 else -score
    raise refusal("arrays.whose_scores", name=place, focus=labels[0], later=labels[1])


def sorted_labels(truth: pd.Series) -> list[Any]:
    """The distinct labels as scikit-learn orders them. Empty where they are not single values."""
    if has_several_values(truth):
        return []
    return sorted(truth.dropna().drop_duplicates().tolist(), key=lambda each: (isinstance(each, str), each))


def refuse_unequal(lengths: Mapping[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        raise refusal("arrays.unequal", lengths=", ".join(f"{name} {length:,}" for name, length in lengths.items()))
