"""What a log says of its own figure: which column gives it, which way is better, and what it comes to."""

import pandas as pd

from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import ColumnPlan, column_named
from reportgen.load.table import Implied, Table
from reportgen.model.notes import Note
from reportgen.options.settings import InputOptions
from reportgen.options.spelling import as_flags


def follow_the_log(table: Table, settings: InputOptions) -> None:
    """Raises `Implied` with the options that the log states, where the user has not chosen otherwise."""
    options = dict(table.by_default) if not _has_chosen(settings) else {}
    for name in settings.measures_without_direction:
        is_lower = table.lower_is_better.get(column_named(table, name) or "")
        if is_lower is not None:
            option = "lower_is_better" if is_lower else "higher_is_better"
            options = {option: (*getattr(settings, option), name)}
    if options:
        flags = as_flags(options)
        raise Implied(
            Phrase("tools.implied", file=table.title, flag=flags), options, Note("read.as_the_log", {"flag": flags})
        )


def _has_chosen(settings: InputOptions) -> bool:
    of_classes = settings.truth or settings.truth_file or settings.prediction or settings.focus or settings.map
    return bool(settings.correct or settings.measure or of_classes or settings.task != "labels")


def stated_figures(table: Table, columns: ColumnPlan, settings: InputOptions) -> pd.Series | None:
    """The file's own figure for each row's system, if it is of what is being counted."""
    if table.stated is None:
        return None
    chosen = [column_named(table, name) for name in settings.measure[:1] or settings.correct]
    is_counted = (
        set(chosen) <= set(table.stated.columns) if table.tool or settings.measure else len(columns.answers) == 1
    )
    return pd.Series(table.stated.figure, table.frame.index, float) if is_counted else None
