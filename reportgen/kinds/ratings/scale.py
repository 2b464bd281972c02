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
    """The run with a class for every step from the lowest to the highest of its own and of `more`.

    The answers are placed anew: a 5 that was clipped to 4, where the truths went from 1 to 4, becomes a 5 again.
    """
    known = [*map(int, run.classes), *more]
    steps = range(min(known), max(known) + 1)
    classes = tuple(dict.fromkeys((*run.classes, *map(str, steps))))  # the truths keep their numbers
    number = np.array([*(classes.index(str(step)) for step in steps), len(classes)], np.int32)
    answer = number[nearest_steps(run.rows["answer_value"].to_numpy(), steps)]
    return replace(run, classes=classes, outcomes=run.rows.assign(answer=answer))
