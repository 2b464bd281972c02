"""--threshold SYSTEM=T: a system that keeps a threshold of its own."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from reportgen.errors import clip, refusal
from reportgen.model.runs import Run, System, by_system
from reportgen.model.thresholds import reach, scores_of, with_flags
from reportgen.options.settings import CommonOptions


def with_pinned_thresholds(run: Run, settings: CommonOptions, rerun: Collection[System] = ()) -> Run:
    """The run with each pinned system's answers at its threshold.

    A record keeps the threshold that it was pinned to if its system is `rerun`, so that a gate sees the change.
    """
    pins = {number: settings.threshold_of(system) for number, system in enumerate(run.systems)}
    if all(each is None for each in pins.values()):
        return run
    rows, extras = by_system(run.rows, len(run.systems)), dict(run.extras)
    for number, threshold in pins.items():
        system, known = run.systems[number], extras.get(number, {})
        if threshold is None or ("threshold" in known and any(each.name == system.name for each in rerun)):
            continue
        if run.focus is None or "model_score" not in run.rows or rows[number]["model_score"].isna().all():
            if system.recorded:
                continue
            raise refusal("labels.no_scores", system=clip(system.label))
        rows[number] = with_flags(rows[number], reach(scores_of(rows[number]), settings.sign_of(system) * threshold))
        extras[number] = {**known, "threshold": threshold}
    if extras == run.extras:
        return run
    return replace(run, outcomes=run.rows.assign(answer=np.concatenate([own["answer"] for own in rows])), extras=extras)
