"""An input can hold runs of several dates, and each is judged on its own."""

from collections.abc import Iterator, Sequence

import pandas as pd

from reportgen.model.runs import System, of_systems


def sorted_rows(rows: pd.DataFrame, numbers: list[int], count: int) -> pd.DataFrame:
    """These systems' rows, renumbered from 0 and sorted by system."""
    rows = of_systems(rows, numbers, count)
    if not rows["system"].is_monotonic_increasing:
        rows = rows.sort_values("system", kind="stable")
    return rows.reset_index(drop=True)


def by_date(rows: pd.DataFrame, systems: Sequence[System]) -> Iterator[tuple[pd.DataFrame, list[System]]]:
    """Each date's rows and systems, oldest first."""
    for date in sorted({system.date for system in systems}):
        numbers = [number for number, system in enumerate(systems) if system.date == date]
        yield sorted_rows(rows, numbers, len(systems)), [systems[number] for number in numbers]
