"""Aligned transcripts in words again. A report shows a handful, so they are spelled out only on request."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.kinds.speech.decisions import Alignment
from reportgen.kinds.speech.tokens import Sequences
from reportgen.model.categorical import Array, from_codes
from reportgen.model.runs import OUTCOMES, AlignedWord, System


@dataclass(frozen=True)
class AlignedWords:
    """Gives a run its `aligned` and `said_words`."""

    systems: tuple[System, ...]
    utterances: pd.Index
    rows: pd.DataFrame  # `system` and `item`, for each transcript
    alignment: Alignment
    heard: Sequences
    spelled: list[str]  # each token, and last the gap
    has_script: bool  # without one, a word only differs and is never an error

    def aligned(self, system: System, utterance: str) -> tuple[AlignedWord, ...]:
        """One utterance in reading order, with the words that the model added in their places."""
        alignment, heard, spelled = self.alignment, self.heard, self.spelled
        row = self._row_of[self._number(system), self.utterances.get_loc(utterance)]
        span = range(*alignment.row.searchsorted([row, row + 1]))
        partnered = {alignment.heard[at] for at in span}
        extra = deque(
            at for at in range(heard.starts[row], heard.starts[row] + heard.lengths[row]) if at not in partnered
        )
        found: list[AlignedWord] = []

        def add_extra_words(before: float) -> None:
            while extra and extra[0] < before:
                found.append(AlignedWord("", "", spelled[heard.values[extra.popleft()]], "differs"))

        for at in span:
            add_extra_words(alignment.heard[at])
            outcome = OUTCOMES[bool(alignment.error[at]), bool(alignment.flagged[at])]
            if not self.has_script and outcome != "passed":
                outcome = "differs"
            written = spelled[heard.values[alignment.heard[at]]] if alignment.heard[at] >= 0 else ""
            found.append(AlignedWord(spelled[alignment.script[at]], spelled[alignment.said[at]], written, outcome))
        add_extra_words(np.inf)
        return tuple(found)

    def said_words(self, system: System) -> pd.DataFrame:
        """A row for each word that was said, with what this system heard in its place."""
        alignment = self.alignment
        own = (self.rows["system"].to_numpy() == self._number(system))[alignment.row] & (alignment.said >= 0)
        return pd.DataFrame(
            {
                "item": self.rows["item"].to_numpy()[alignment.row[own]],
                "word": from_codes(alignment.said[own], self.spelled),
                "heard": from_codes(self.heard.at(alignment.heard[own]), self.spelled),
            }
        )

    def _number(self, system: System) -> int:
        return [each.name for each in self.systems].index(system.name)

    @cached_property
    def _row_of(self) -> Array:
        """The number of each transcript, by system and utterance."""
        rows = np.zeros((len(self.systems), len(self.utterances)), np.int32)
        rows[self.rows["system"].to_numpy(), self.rows["item"].to_numpy()] = np.arange(len(self.rows))
        return rows
