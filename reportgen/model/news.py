"""What is new since the last run, whether it helped, and why the figures moved."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reportgen.model.comparison import Move
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing

Cause = Literal["answers", "labels", "items", "settings"]


@dataclass(frozen=True)
class Contrast:
    """A new system beside the known one that is most like it."""

    new: Standing
    known: Standing
    moves: tuple[Move, ...]  # from the known one to the new one, the ranking metric first


@dataclass(frozen=True)
class Trial:
    """A new prompt on each model, a new model with each prompt, or one system that is new in another way."""

    of: Literal["prompt", "model", "system"]
    contrasts: tuple[Contrast, ...]  # that with the baseline first


@dataclass(frozen=True)
class Split:
    """A figure of the last run and of this one. Its parts add up to the difference."""

    metric: Metric
    then: float
    now: float
    parts: Mapping[Cause, float]

    @property
    def size(self) -> float:
        """That of the largest part: in points, or else as a share of the figure."""
        scale = 1 if self.metric.is_in_points else max(abs(self.then), abs(self.now)) or 1
        return max(map(abs, self.parts.values())) / scale


@dataclass(frozen=True)
class Account:
    """Why the figures of the system in use are not those of the last run."""

    system: Standing
    was_rerun: bool
    splits: tuple[Split, ...]  # the one that matters most first


@dataclass(frozen=True)
class News:
    since: dt.date
    trials: tuple[Trial, ...]  # that of the recommended system first, and then that with the baseline
    account: Account | None
    revised: Mapping[str, int]  # the counts of a `Revision` that are not 0, over all test sets
    sets_added: tuple[str, ...]
    sets_gone: tuple[str, ...]
    has_another_base_rate: bool
    is_apart: str  # what keeps this run from being compared with the last, if anything: test_set or scoring

    @property
    def contrasts(self) -> list[Contrast]:
        return [contrast for trial in self.trials for contrast in trial.contrasts]
