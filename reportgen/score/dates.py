"""An input can hold runs of several dates, and each is judged on its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from reportgen.model.notes import Note
from reportgen.model.runs import Run, System, of_systems


def sorted_rows(rows: pd.DataFrame, numbers: list[int], count: int) -> pd.DataFrame:
    """The rows of the systems with these numbers, out of `count`, renumbered from 0 and sorted by system."""
    rows = of_systems(rows, numbers, count)
    if not rows["system"].is_monotonic_increasing:
        rows = rows.sort_values("system", kind="stable")
    return rows.reset_index(drop=True)


def run_per_date(
    rows: pd.DataFrame,
    systems: Sequence[System],
    judge: Callable[[pd.DataFrame, list[System]], Run],
    notes: Sequence[Note] = (),
) -> list[Run]:
    """The run that `judge` makes of each date's rows and systems, oldest first. The latest also gets `notes`."""
    runs = []
    for date in sorted({system.date for system in systems}):
        numbers = [number for number, system in enumerate(systems) if system.date == date]
        runs.append(judge(sorted_rows(rows, numbers, len(systems)), [systems[number] for number in numbers]))
    *earlier, latest = runs
    return [*earlier, replace(latest, notes=(*notes, *latest.notes))]
