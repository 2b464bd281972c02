"""The Python interface. The stages are imported on use, so that `import reportgen` and `--help` stay quick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from reportgen.options.signature import with_options

if TYPE_CHECKING:
    from reportgen.result import Result


@with_options
def evaluate(
    source: Any = None, y_pred: Any = None, *, y_true: Any = None, y_score: Any = None, **options: Any
) -> Result:
    """Compare systems, and write nothing: `evaluate(y_true, y_pred)` or `evaluate("results.csv")`.

    source: a path or several, a DataFrame, a dict of columns, a list of records, or an Arrow or Polars table
    y_true: the right answers, as an array, a list or a Series; it can also come first, in place of `source`
    y_pred: a system's answers in the same order, or a dict of those by the system's name
    y_score: what `predict_proba` gives, or a dict of those

    Beside arrays, `id`, `group`, `repeat`, `per`, `weight`, `test_set`, `slice` and `text` take arrays too.
    The result has `.recommended`, `.metrics`, `.matrix()`, `.review`, `.warnings` and `.failed_gates`.
    Wrong input or options raise `InputError`.
    """
    from reportgen.result import result_of

    return result_of(source, {**options, "y_true": y_true, "y_pred": y_pred, "y_score": y_score}, publishes=False)


@with_options
def build(source: Any = None, y_pred: Any = None, *, y_true: Any = None, y_score: Any = None, **options: Any) -> Result:
    """Like `evaluate`, and write the report into `out`. A failed gate is listed in the result's `failed_gates`."""
    from reportgen.result import result_of

    return result_of(source, {**options, "y_true": y_true, "y_pred": y_pred, "y_score": y_score}, publishes=True)
