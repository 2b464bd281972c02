"""A factor on the test set, as a number of speakers or items."""

import math

from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.findings import DataNeeded

_OUT_OF_REACH = 100


def sized(factor: float | None, own: SystemRows, scorer: Scorer) -> DataNeeded:
    """This system's test, `factor` times over. None stands for a gap of nothing, which no test would settle."""
    groups = own.rows["group"].nunique() if scorer.run.group_name and "group" in own.rows else 0
    if groups > 1:  # more items from the same groups would settle little
        size = DataNeeded("groups", groups, None)
    else:
        size = DataNeeded("originals" if "repeat" in own.rows else "items", own.size, None)
    if factor is None or factor > _OUT_OF_REACH:
        return size
    return DataNeeded(size.unit, size.now, int(float(f"{math.ceil(factor * size.now):.2g}")))
