"""Findings about ratings on a scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reportgen.model.ranking import Standing


@dataclass(frozen=True)
class Distances:
    """How far one system's ratings are from the truth, in whole steps."""

    too_low: int
    exact: int
    too_high: int
    within_one: int
    mean_square: float
    by_chance: float  # the mean square if its ratings were dealt out at random
    leaning: Literal["high", "low", "none"]  # by its bias, where that is beyond chance


@dataclass(frozen=True)
class RatingFindings:
    distances: Mapping[Standing, Distances]
