"""What each file of `kinds/` gives to the stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from reportgen.model.runs import Answers, Correction, Run, System
from reportgen.options.settings import InputOptions


@dataclass(frozen=True)
class Task:
    # One test set's rows, sorted by system, to a run per date, oldest first.
    judge: Callable[[pd.DataFrame, list[System], Answers, InputOptions], list[Run]]
    # Lays --corrections over a run that has items. Without it, they are refused.
    correct: Callable[[Run, Sequence[Correction]], Run] | None = None
    # Settles what several test sets must have in common, before they are judged apart.
    settle_across_sets: Callable[[Answers, InputOptions], Answers] | None = None
