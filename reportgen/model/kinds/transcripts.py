"""Findings about transcripts."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.model.ranking import Standing


@dataclass(frozen=True)
class TranscriptFindings:
    commonest_edit: str  # substitutions, deletions or insertions, over all systems; empty on a tie
    with_a_mistake: Mapping[Standing, int]  # how many of each system's utterances
