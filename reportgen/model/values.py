"""Values for a finding's phrase that only the report can put into words, as it has the user's names and the decimals.

A `Standing` or a `System` is given by its name, and so is a `Metric`. A `Target` is its bound, and an `Attainment` its
figure. `compose/words.py` spells them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.model.metrics import Metric


@dataclass(frozen=True)
class Label:
    number: int  # among the classes


@dataclass(frozen=True)
class Column:
    name: str


@dataclass(frozen=True)
class Category:
    """A value of a slice, or a test set."""

    name: str


@dataclass(frozen=True)
class Amount:
    value: float | None
    metric: Metric
    beside: float | None = None  # it gets the digits that tell it from this one


@dataclass(frozen=True)
class Margin:
    size: float  # in the ranking metric


@dataclass(frozen=True)
class Several:
    """The first few of them, and dots if there are more."""

    values: Sequence[object]
    most: int


def side_by_side(own: float | None, other: float | None, metric: Metric) -> dict[str, object]:
    """The values of a sentence that sets one score against another."""
    return {"metric": metric, "own": Amount(own, metric, other), "rivals": Amount(other, metric, own)}
