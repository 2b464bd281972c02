"""Findings about errors that are found from transcripts and a script."""

from dataclasses import dataclass

from reportgen.model.kinds.focus import FocusFindings
from reportgen.model.ranking import Standing


@dataclass(frozen=True)
class DetectionFindings(FocusFindings):
    repairers: tuple[Standing, ...]  # they often write the script where the speaker erred; the featured one first
