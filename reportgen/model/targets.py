"""What a team asks of a system, with --require or --fail-under, and how one system stands to it."""

import math
from dataclasses import dataclass
from typing import Self

from reportgen.model.metrics import Metric
from reportgen.model.score import Interval


def share_or_number(text: str) -> float:
    """0.6 from "0.6" or "60%". Raises ValueError for anything else."""
    number = text.strip().removesuffix("%").strip()
    value = float(f"{number}e-2") if "%" in text else float(number)  # 7 / 100 would not be 0.07 exactly
    if not math.isfinite(value):
        raise ValueError(text)
    return value


@dataclass(frozen=True)
class Requirement:
    """A target as it was typed, before it is known which metrics the results have."""

    name: str  # of a metric or a price
    bound: float
    label: str  # the one class whose recall or precision is meant, if any
    is_in_percent: bool

    @classmethod
    def parse(cls, text: str) -> Self:
        """From NAME=VALUE or NAME:LABEL=VALUE. Raises ValueError for anything else."""
        figure, _, bound = text.rpartition("=")
        name, _, label = figure.partition(":")
        name = "_".join(name.lower().replace("-", " ").split())
        return cls(name, share_or_number(bound), label.strip(), is_in_percent="%" in bound)


@dataclass(frozen=True)
class Target:
    """A metric must be at least `bound`, or at most that where lower is better."""

    metric: Metric
    bound: float

    def shortfall(self, value: float) -> float:
        """How far a value is on the wrong side of the bound. It is negative for one with room to spare."""
        return round((self.bound - value) * self.metric.direction, 12)


@dataclass(frozen=True)
class Attainment:
    """One system's figure for a target."""

    target: Target
    value: float | None
    interval: Interval | None = None
    absent: int = 0  # the answers that it lacks, which count as mistakes in `value`
    is_unknown: bool = False  # its record does not hold the figure

    @property
    def is_missed(self) -> bool:
        """An undefined figure misses its target. An unknown one does not."""
        if self.value is None:
            return not self.is_unknown
        return self.target.shortfall(self.value) > 0

    @property
    def is_met(self) -> bool | None:
        return None if self.is_unknown else not self.is_missed

    @property
    def shortfall(self) -> float:
        """How far it is from the bound, as a share of that. It is negative where there is room to spare."""
        return math.inf if self.value is None else self.target.shortfall(self.value) / (abs(self.target.bound) or 1)

    @property
    def is_within_chance(self) -> bool:
        """Whether the true figure could be on either side of the bound."""
        return self.interval is not None and self.interval.low < self.target.bound < self.interval.high
