"""Findings about items with several labels."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.model.ranking import Standing


@dataclass(frozen=True)
class LabelProfile:
    """How one system stands on the labels, which are given by their numbers."""

    weakest_first: tuple[int, ...]
    most_added: tuple[int, ...]
    most_left_out: tuple[int, ...]
    example: int  # the label that a lesson is best worked on


@dataclass(frozen=True)
class LabelFindings:
    profiles: Mapping[Standing, LabelProfile]
