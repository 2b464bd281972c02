"""Ratings on a scale, whose whole steps are a run's classes."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from reportgen.model.categorical import Array
from reportgen.model.runs import Run


def rounded(values: Array | float) -> Array:
    """Halves go up, as in a spreadsheet."""
    return np.asarray(np.floor(values + 0.5))


def nearest_steps(values: Array, steps: range) -> Array:
    """Each rating's place in `steps`, and one past their end where there is none."""
    nearest = np.clip(rounded(values), steps[0], steps[-1]) - steps[0]
    return np.asarray(np.nan_to_num(nearest, nan=len(steps)), np.int32)


def on_whole_scale(run: Run, more: Iterable[int] = ()) -> Run:
    """With every step between its own and these. An answer that was clipped to a shorter scale is placed anew."""
    assert run.outcomes is not None
    known = [*map(int, run.classes), *more]
    steps = range(min(known), max(known) + 1)
    classes = tuple(dict.fromkeys((*run.classes, *map(str, steps))))  # the truths keep their numbers
    number = np.array([*(classes.index(str(step)) for step in steps), len(classes)], np.int32)
    answer = number[nearest_steps(run.outcomes["answer_value"].to_numpy(), steps)]
    return replace(run, classes=classes, outcomes=run.outcomes.assign(answer=answer))
