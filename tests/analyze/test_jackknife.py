"""The quick jackknife is the plain one: the metric worked out again without each unit."""

import numpy as np
import pytest
from every_kind import CASES

from reportgen import pipeline
from reportgen.analyze.kinds.lookup import scorer_of
from reportgen.analyze.stats.jackknife import units_of_rows
from reportgen.analyze.system_rows import systems_of

KINDS = [name for name in CASES if name not in ("counts", "sets")]
WAYS = [(kind, way) for kind in KINDS for way in ("groups", "items", "weights")] + [("focus", "base_rate")]
WEIGHTLESS = ("detection", "spans")  # a row of theirs is not an item


@pytest.mark.parametrize(("kind", "way"), [each for each in WAYS if each[1] != "weights" or each[0] not in WEIGHTLESS])
def test_every_metric_of_every_kind(kind, way):
    make, options = CASES[kind]
    frame = make(1)
    options = {**options, **{"items": {"group": "none"}, "base_rate": {"base_rate": 0.02}}.get(way, {})}
    if way == "weights":
        frame["sample_weight"] = 1 + frame["id"].str[-1].astype(int) % 3
    evaluation = pipeline.evaluate(*pipeline.prepare(frame, options), details=False)
    scorer = scorer_of(evaluation.runs[0], evaluation.settings)
    own = systems_of(scorer.run)[0].rows[:36]
    for rows in (own, *scorer.kind.no_work.answers(own).values()):
        unit = units_of_rows(rows)[1]
        without = [scorer.kind.counting.tally(rows[unit != each]) for each in np.unique(unit)]
        for name, formula in scorer.formulas.items():
            if scorer.metrics[name].rests_on == "units":
                continue
            quick = scorer.jackknife(rows, name)
            plain = [formula(each).estimate for each in without]
            found = quick.left_out if quick.units.of_row is None else quick.left_out[quick.units.of_row]
            assert found == pytest.approx(plain, nan_ok=True), name
