"""The recorded runs as a table, for `reportgen history`."""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd

from reportgen.analyze.several_sets import analyze_all
from reportgen.history.replacements import replaced
from reportgen.history.store import Stored
from reportgen.model.analysis import Analysis
from reportgen.model.runs import Run, Timeline
from reportgen.model.scoring import RankedBy
from reportgen.options.settings import AnalysisOptions

_FIRST = ["run", "date", "model", "prompt", "corrected", "test_set", "note"]


def _as_ranked(run: Run) -> Analysis:
    settings = AnalysisOptions(**asdict(run.ranked_by or RankedBy()))
    return analyze_all({"": Timeline((run,), 0, run.date)}, settings, details=False)


def run_list(stored: Sequence[Stored]) -> pd.DataFrame:
    """A row per system of each run, best first, with the columns of metrics.csv."""
    tables = []
    for each, gone in zip(stored, replaced([each.run for each in stored]), strict=True):
        analysis = _as_ranked(each.run)
        own = {
            "run": each.name,
            "corrected": [gone[each.run.systems.index(row.system)] for row in analysis.systems],
            "test_set": each.run.test_set_name or each.test_set,
            "note": each.run.remarks[each.run.date],
        }
        # The report of that day also weighed the earlier runs, and may have recommended another.
        figures = analysis.metrics.drop(columns="recommended")
        tables.append(figures.assign(**own, ranked_by=analysis.metric))
    if not tables:
        return pd.DataFrame(columns=_FIRST)
    table = pd.concat(tables, ignore_index=True)
    return table[[*_FIRST, *(name for name in table if name not in _FIRST)]]
