"""What a folder of `kinds/` gives to the stages, and the one list of those folders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import pandas as pd

from reportgen.model.runs import NUMBER, Answers, Correction, Run, System
from reportgen.model.scoring import Scoring

if TYPE_CHECKING:
    from reportgen.analyze.kind import Kind
    from reportgen.options.settings import AnalysisOptions, InputOptions

# By the name that --task and the records use. A run imports only the one that it needs.
TASKS = {
    "labels": "reportgen.kinds.labels.judging:LABELS",
    "transcripts": "reportgen.kinds.speech.judging:TRANSCRIPTS",
    "ratings": "reportgen.kinds.ratings.judging:RATINGS",
    "multilabel": "reportgen.kinds.multilabel.judging:MULTILABEL",
    "spans": "reportgen.kinds.spans.judging:SPANS",
    "marks": "reportgen.kinds.marks.judging:MARKS",
    "measurements": "reportgen.kinds.ratings.judging:MEASUREMENTS",
    "measures": "reportgen.kinds.measures.judging:MEASURES",
}
KNOWN_BY_THEIR_COLUMNS = ("marks", "measurements", "measures")  # so --task does not offer them


@dataclass(frozen=True)
class Task:
    # One test set's rows, sorted by system, to a run per date, oldest first.
    judge: "Callable[[pd.DataFrame, list[System], Answers, InputOptions], list[Run]]"
    kind: "Callable[[Run, AnalysisOptions], Kind]"  # how such a run is counted
    # Lays --corrections over a run that has items. Without it, they are refused.
    correct: Callable[[Run, Sequence[Correction]], Run] | None = None
    # Sees the whole input first, and may pass it on to another task.
    prepare: "Callable[[Answers, InputOptions], Answers] | None" = None
    has_truths: bool = True  # without them, ids alone show that two runs are on one test set
    allows_focus: bool = False  # --focus and --score may be given
    # What a file means if it states a system's figure, from that system's outcomes.
    stated_figure: Callable[[Run, pd.DataFrame], float] | None = None
    # Its own columns of floats in `Run.outcomes`, which records keep. Those of the truth follow the latest run.
    answer_numbers: tuple[str, ...] = ()
    truth_numbers: tuple[str, ...] = ()
    after_joining: Callable[[Run], Run] | None = None  # mends a run that was joined from runs with other classes


def task_named(name: str) -> Task:
    task: Task = resolve_name(TASKS[name])
    return task


def own_numbers(scoring: Scoring) -> tuple[str, ...]:
    """The columns of floats that this kind of run has of its own."""
    task = task_named(scoring.task)
    return (*task.answer_numbers, *task.truth_numbers, *(NUMBER + name for name in scoring.measures))
