"""The recorded runs as a table, for `reportgen history`."""

from collections.abc import Sequence

import pandas as pd

from reportgen.analyze.analysis import analyze
from reportgen.history.store import Stored
from reportgen.runs import Timeline
from reportgen.settings import Settings

_FIRST = ["run", "date", "model", "prompt", "corrected", "test_set", "note"]


def run_list(stored: Sequence[Stored]) -> pd.DataFrame:
    """A row per system of each run, with the columns of metrics.csv."""
    standing = {(s.name, s.date, s.wording): each.name for each in stored for s in each.run.systems}
    tables = []
    for each in stored:
        analysis = analyze(Timeline((each.run,), 0, each.run.date), Settings(), details=False)
        systems = [standing_row.system for standing_row in analysis.systems]
        corrected = [standing[s.name, s.date, s.wording] != each.name for s in systems]
        own = {
            "run": each.name,
            "corrected": corrected,
            "test_set": each.test_set,
            "note": each.run.remarks[each.run.date],
        }
        tables.append(analysis.metrics.assign(**own, ranked_by=analysis.metric))
    if not tables:
        return pd.DataFrame(columns=_FIRST)
    table = pd.concat(tables, ignore_index=True)
    return table[[*_FIRST, *(name for name in table if name not in _FIRST)]]
