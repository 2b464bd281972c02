"""What a Python caller can hand over in place of files: arrays of labels and scores, or a table in memory."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import clip, listing, refusal
from reportgen.load.formats.frames import frame_of_arrow
from reportgen.load.table import cell_text

# Beside arrays, each of these can be an array too, or for the last two a dict of them.
_OF_THE_ITEMS = ("id", "group", "repeat", "per", "weight", "test_set", "slice", "text")
Options = dict[str, Any]


def understood(source: Any, options: Mapping[str, Any]) -> tuple[Any, Options]:
    """The source as a DataFrame or as paths, and the options that go with it."""
    options = dict(options)
    y_true, y_pred, y_score = (options.pop(name, None) for name in ("y_true", "y_pred", "y_score"))
    if y_true is None and y_pred is None and y_score is None:
        return _table_or_paths(source), options
    if (source is None) == (y_true is None) or (y_pred is None and y_score is None):
        raise refusal("arrays.wrong_call")
    return _from_arrays(source if y_true is None else y_true, y_pred, y_score, options)


def _table_or_paths(source: Any) -> Any:
    if isinstance(source, pd.DataFrame | str | bytes | os.PathLike):
        return source
    if isinstance(source, Mapping):
        columns = {name: _values(column, repr(name)) for name, column in source.items() if not isinstance(column, str)}
        _refuse_unequal({repr(name): len(column) for name, column in columns.items()})
        return pd.DataFrame({name: columns.get(name, source[name]) for name in source} if columns else [source])
    if hasattr(source, "__arrow_c_stream__") and len(getattr(source, "shape", "..")) != 1:
        return frame_of_arrow(pa.table(source))
    if not isinstance(source, Iterable):
        return source
    each_one = list(source)
    if each_one and all(isinstance(each, Mapping) for each in each_one):
        return pd.json_normalize([dict(each) for each in each_one])
    return each_one


def _from_arrays(y_true: Any, y_pred: Any, y_score: Any, options: Options) -> tuple[pd.DataFrame, Options]:
    truth = _values(y_true, "y_true")
    is_named = isinstance(y_pred, Mapping | pd.DataFrame) or isinstance(y_score, Mapping)
    answers = {name: _answers(each, truth, place) for name, place, each in _by_system(y_pred, "y_pred", pd.DataFrame)}
    labels = list(options.get("classes") or ())
    scores = {name: _scores(each, truth, labels, place) for name, place, each in _by_system(y_score, "y_score")}
    if answers and scores.keys() - answers.keys():
        raise refusal("arrays.other_systems", scored=listing(scores), answered=listing(answers))
    if len({tuple(each) for each in scores.values()}) > 1:
        raise refusal("arrays.unlike_scores")

    shared, options = _descriptions(options, len(truth))
    frames = []
    for name in answers or scores:
        own = {"model": name} if is_named else {}
        own |= {"prediction": answers[name]} if answers else {}
        frames.append(pd.DataFrame({**shared, "truth": truth, **own, **scores.get(name, {})}))
    if not frames:
        raise refusal("arrays.wrong_call")
    if not is_named and not options.get("history"):
        options = {**options, "model_name": options.get("model_name") or "model"}
    roles = {"truth": "truth", "prediction": "prediction" if answers else (), "model": "model" if is_named else ""}
    return pd.concat(frames, ignore_index=True), options | roles | {"score": list(next(iter(scores.values()), ()))}


def _by_system(given: Any, argument: str, *also_by_name: type) -> list[tuple[str, str, Any]]:
    """Each system's name, how a message points to its array, and the array."""
    if isinstance(given, (Mapping, *also_by_name)):
        return [(str(name), f"{argument}[{name!r}]", each) for name, each in given.items()]  # type: ignore[attr-defined]
    return [] if given is None else [("", argument, given)]


def _values(array: Any, place: str) -> pd.Series:
    """One value for each item, by position. A row of several, as of tags or of zeros and ones, becomes a list."""
    if isinstance(array, str | bytes | Mapping | set) or not isinstance(array, Iterable):
        raise refusal("arrays.no_array", name=place, value=clip(repr(array)))
    if isinstance(array, pd.Series):
        return array.reset_index(drop=True)
    if hasattr(array, "toarray"):  # a sparse matrix
        array = array.toarray()
    if not hasattr(array, "__array__"):
        return pd.Series(list(array), dtype=object)
    array = np.asarray(array)
    if not array.ndim:
        raise refusal("arrays.no_array", name=place, value=clip(repr(array)))
    return pd.Series(array.ravel() if array.size == len(array) else array.tolist())


def _answers(array: Any, truth: pd.Series, place: str) -> pd.Series:
    answers = _values(array, place)
    _refuse_unequal({"y_true": len(truth), place: len(answers)})
    if len(truth) and np.ndim(truth[0]) == 0:
        numbers = pd.to_numeric(answers.map(lambda each: each if isinstance(each, float) else None))
        are_probabilities = numbers.between(0, 1).all() and (numbers % 1).any() and truth.nunique() <= 2
        if are_probabilities or np.size(answers[0]) > 1:
            raise refusal("arrays.scores_as_answers", name=place)
    return answers


def _scores(array: Any, truth: pd.Series, labels: list[Any], place: str) -> dict[str, Any]:
    """The columns of one system's scores. As in scikit-learn, several are those of the classes in sorted order."""
    try:
        scores = np.asarray(array, float)
    except (TypeError, ValueError):
        raise refusal("arrays.no_scores", name=place) from None
    if scores.ndim not in (1, 2):
        raise refusal("arrays.no_scores", name=place)
    _refuse_unequal({"y_true": len(truth), place: len(scores)})
    if scores.size == len(scores):
        return {"score": scores.ravel()}
    true_labels = sorted_labels(truth)
    if isinstance(array, pd.DataFrame) and set(map(cell_text, true_labels)) <= set(map(cell_text, array.columns)):
        labels = list(array.columns)
    labels = labels or true_labels
    if len(labels) != scores.shape[1]:
        raise refusal("arrays.other_classes", name=place, columns=scores.shape[1], classes=listing(labels))
    return {f"p_{cell_text(label)}": column for label, column in zip(labels, scores.T, strict=True)}


def sorted_labels(truth: pd.Series) -> list[Any]:
    """The distinct labels as scikit-learn orders them. Empty where they are not single values."""
    if len(truth) and np.ndim(truth.iloc[0]):
        return []
    return sorted(truth.dropna().drop_duplicates().tolist(), key=lambda each: (isinstance(each, str), each))


def _descriptions(options: Options, size: int) -> tuple[dict[str, pd.Series], Options]:
    """The columns of the options that were given as arrays, and the options with those columns' names."""
    columns: dict[str, pd.Series] = {}
    options = dict(options)
    for option in _OF_THE_ITEMS:
        given = options.get(option)
        if given is None or isinstance(given, str):
            continue
        is_repeatable = option in ("slice", "text")
        # Without ids, each position is an item of its own, so the values of `repeat` can only be folds.
        own_name = "fold" if option == "repeat" and options.get("id") is None else option
        has_names = is_repeatable and isinstance(given, Mapping | pd.DataFrame)
        arrays = dict(given.items()) if has_names else {own_name: given}
        for name, array in arrays.items():
            if name in ("truth", "prediction", "model", "score", *columns):
                raise refusal("arrays.name_taken", name=name, option=option)
            columns[str(name)] = _values(array, option)
            _refuse_unequal({"y_true": size, option: len(columns[str(name)])})
        options[option] = list(map(str, arrays)) if is_repeatable else own_name
    return columns, options


def _refuse_unequal(lengths: Mapping[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        raise refusal("arrays.unequal", lengths=", ".join(f"{name} {length:,}" for name, length in lengths.items()))
