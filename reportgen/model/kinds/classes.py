"""Findings about classes."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.model.findings import NoWorkScore
from reportgen.model.ranking import Standing
from reportgen.model.score import Interval
from reportgen.model.steps import Attractor


@dataclass(frozen=True)
class ClassProfile:
    """How one system stands on the classes, which are given by their numbers."""

    weakest_first: tuple[int, ...]  # by F1; classes that no item has come last
    most_mistaken_first: tuple[int, ...]  # by mistakes to and from them
    confusions: tuple[tuple[int, int, int], ...]  # truth, answer and count, commonest first
    commonest: int
    rarest: int
    f1_range: Interval
    confused_together: tuple[int, ...]  # all classes, in an order that puts confused ones side by side
    attractor: Attractor | None  # the class that gets clearly the most wrong answers
    example: int  # the class that a lesson is best worked on


@dataclass(frozen=True)
class ClassFindings:
    profiles: Mapping[Standing, ClassProfile]
    most_accurate_no_work: NoWorkScore
    no_work_is_more_accurate: bool  # than the featured system
