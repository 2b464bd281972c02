"""What a Python caller can hand over in place of files: arrays of labels and scores, or a table in memory."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from reportgen.arrays import (
    Scores,
    answers_of,
    has_several_values,
    likeliest,
    of_the_focus,
    refuse_unequal,
    scores_of,
    values_of,
)
from reportgen.errors import listing, refusal
from reportgen.load.formats.typed import frame_of_arrow
from reportgen.load.table import cell_text
from reportgen.options import config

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
        columns = {
            name: values_of(column, repr(name)) for name, column in source.items() if not isinstance(column, str)
        }
        refuse_unequal({repr(name): len(column) for name, column in columns.items()})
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
    truth, options = values_of(y_true, "y_true"), dict(options)
    classes = [] if options.get("classes") is None else values_of(options["classes"], "classes").tolist()
    # Beside a table of zeros and ones, another such table is one system's answers. Otherwise each column is a system.
    by_name = (
        (Mapping,) if len(getattr(y_true, "shape", ())) == 2 and has_several_values(truth) else (Mapping, pd.DataFrame)
    )
    is_named = isinstance(y_pred, by_name) or isinstance(y_score, Mapping)
    if isinstance(y_true, pd.DataFrame) and has_several_values(truth):
        classes = classes or list(y_true.columns)
    answers = {
        name: answers_of(_in_order_of(y_true, each), truth, place)
        for name, place, each in _by_system(y_pred, "y_pred", by_name)
    }
    options["classes"] = list(map(cell_text, classes)) or None
    scores = _scores_by_system(y_score, truth, answers, classes, options)
    if not answers:
        answers = {name: likeliest(each) for name, each in scores.items() if len(each) > 1}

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


def _in_order_of(y_true: Any, answers: Any) -> Any:
    """Two tables with the same labels as their columns are matched by those."""
    are_tables = isinstance(y_true, pd.DataFrame) and isinstance(answers, pd.DataFrame)
    return answers[y_true.columns] if are_tables and set(answers.columns) == set(y_true.columns) else answers


def _scores_by_system(
    y_score: Any, truth: pd.Series, answers: Mapping[str, pd.Series], classes: list[Any], options: Options
) -> dict[str, Scores]:
    given = _by_system(y_score, "y_score", (Mapping,))
    found = {name: scores_of(array, truth, classes, place) for name, place, array in given}
    if with_one_column := [(name, place) for name, place, _ in given if "score" in found[name]]:
        of_classes = {key: options.get(key) for key in ("config", "focus", "map", "classes", "flag_below")}
        settings = config.resolve(of_classes | {"score": "score"})
        for name, place in with_one_column:
            found[name] = {"score": of_the_focus(found[name]["score"], truth, answers.get(name), settings, place)}
    if answers and found.keys() - answers.keys():
        raise refusal("arrays.other_systems", scored=listing(found), answered=listing(answers))
    if len({tuple(each) for each in found.values()}) > 1:
        raise refusal("arrays.unlike_scores")
    return found


def _by_system(given: Any, argument: str, by_name: tuple[type, ...]) -> list[tuple[str, str, Any]]:
    """Each system's name, how a message points to its array, and the array."""
    if isinstance(given, by_name):
        return [(str(name), f"{argument}[{name!r}]", each) for name, each in given.items()]  # type: ignore[attr-defined]
    return [] if given is None else [("", argument, given)]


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
            columns[str(name)] = values_of(array, option)
            refuse_unequal({"y_true": size, option: len(columns[str(name)])})
        options[option] = list(map(str, arrays)) if is_repeatable else own_name
    return columns, options
