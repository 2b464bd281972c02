"""The scores in Inspect's logs: each scorer's marks, the headline among them, and what its reducers made of them."""

import math
from collections.abc import Sequence
from typing import Any

from reportgen.load.formats.flatten import Record
from reportgen.load.table import cell_text
from reportgen.model.marks import UNSCORED
from reportgen.model.spelling import label_key

# Anything else, such as P for partly right, is left as it is for the user to map.
_MARKS = {"c": 1, "i": 0, "n": 0, "yes": 1, "no": 0, "true": 1, "false": 0, "1": 1, "0": 0, "": None}


def marks_of(sample: Record) -> Record:
    """By column: `scores.match`, or `scores.rubric.tone` for one of a scorer's several values."""
    marks: Record = {}
    for scorer, score in (sample.get("scores") or {}).items():
        marks |= _marks_in(scorer, score)
    return marks


def _marks_in(scorer: str, score: Record | None) -> Record:
    if not score:
        return {f"scores.{scorer}": None}
    if isinstance(value := score.get("value"), dict):
        return {f"scores.{scorer}.{key}": _mark(each) for key, each in value.items()}
    return {f"scores.{scorer}": _mark(value)}


def score_columns(marks: Sequence[Record]) -> list[str]:
    """In the log's order. A scorer with several values has no column of its own, though it fails as a whole."""
    columns = list(dict.fromkeys(column for each in marks for column in each))
    return [column for column in columns if not any(other.startswith(f"{column}.") for other in columns)]


def mark_in(marks: Record, column: str) -> Any:
    return marks[column] if column in marks else marks.get(column.rpartition(".")[0])


def _mark(value: Any) -> int | str | None:
    """None and NaN are Inspect's signs for a score that it leaves out."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return UNSCORED
    text = cell_text(value)
    return _MARKS.get(label_key(text), text)


def headline_of(log: Any) -> Record:
    """The scorer, score, metric and reducer that the log puts first, and its figure, as far as it gives them."""
    results = log.get("results") or {}
    declared = {
        key: name for key, name in (results.get("headline") or log["eval"].get("headline_metric") or {}).items() if name
    }
    for score in results.get("scores") or ():
        own = {"scorer": score.get("scorer"), "score": score.get("name"), "reducer": score.get("reducer")}
        metrics = score.get("metrics") or {}
        if all(name in metrics if key == "metric" else own.get(key) == name for key, name in declared.items()):
            metric = declared.get("metric") or next(iter(metrics), None)
            return own | declared | {"figure": (metrics.get(metric) or {}).get("value")}
    return declared


def headline_column(headline: Record, columns: Sequence[str]) -> str:
    scorer, score = headline.get("scorer"), headline.get("score")
    wanted = (f"scores.{scorer}.{score}", f"scores.{scorer}", f"scores.{score}")
    of_scorer = (each for each in columns if each.startswith(f"scores.{scorer}.") or each.endswith(f".{score}"))
    return next((each for each in (*wanted, *of_scorer) if each in columns), columns[0])


def reductions_of(log: Any, column: str) -> dict[str, dict[Any, Any]]:
    """By each reducer's name, what it made of each sample's epochs in this column."""
    found: dict[str, dict[Any, Any]] = {}
    for each in log.get("reductions") or ():
        marks = {sample.get("sample_id"): _marks_in(each["scorer"], sample) for sample in each["samples"]}
        if any(column in own for own in marks.values()):
            found[each.get("reducer") or "mean"] = {sample: mark_in(own, column) for sample, own in marks.items()}
    return found
