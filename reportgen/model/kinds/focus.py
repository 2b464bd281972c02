"""Findings about one class that is looked for."""

from collections.abc import Collection
from dataclasses import dataclass

from reportgen.model.kinds.classes import ClassFindings
from reportgen.model.ranking import Standing
from reportgen.model.score import Interval


@dataclass(frozen=True)
class FocusFindings(ClassFindings):
    opposite_f1: Interval  # the contenders' lowest and highest F1 with everything else as the class being looked for
    # Each of these holds the leading system, the featured one, both or neither.
    first_on_test: Standing | None  # set where the base rate puts another system first
    beat_random: Collection[Standing]  # its flags are right more often than flags at random, beyond chance
    low_because_rare: Collection[Standing]  # its precision looks low, and the rarity of the class explains that
