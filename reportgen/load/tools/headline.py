"""What a log says of its own figure: which column gives it, which way is better, and what it comes to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from reportgen.load.roles.columns import ColumnPlan, column_named
from reportgen.load.table import Table
from reportgen.options.settings import InputOptions


def options_of_the_logs(tables: Iterable[Table], settings: InputOptions) -> dict[str, Any]:
    """The options that the logs state, where the user has not chosen otherwise."""
    options: dict[str, Any] = {}
    for table in tables:
        if "task" in table.by_default:
            options |= {} if settings.correct or settings.measure else table.by_default
        elif not _has_chosen(settings):
            options |= table.by_default
        for name in replace(settings, **options).measures_without_direction:
            if (is_lower := table.lower_is_better.get(column_named(table, name) or "")) is not None:
                option = "lower_is_better" if is_lower else "higher_is_better"
                options[option] = (*options.get(option, getattr(settings, option)), name)
    return {name: value for name, value in options.items() if getattr(settings, name) != value}


def _has_chosen(settings: InputOptions) -> bool:
    of_classes = settings.truth or settings.truth_file or settings.prediction or settings.focus or settings.map
    of_classes = of_classes or settings.match
    return bool(settings.correct or settings.measure or of_classes or settings.task != "labels")


def stated_figures(table: Table, columns: ColumnPlan, settings: InputOptions) -> pd.Series | None:
    """The file's own figure for each row's system, if it is of what is being counted."""
    if table.stated is None:
        return None
    chosen = [*columns.answers] if settings.correct else columns.measure_columns[:1]
    is_counted = (
        set(chosen) <= set(table.stated.columns) if table.tool or settings.measure else len(columns.answers) == 1
    )
    return pd.Series(table.stated.figure, table.frame.index, float) if is_counted else None
