"""The one table of tasks: what the stages around `score` need to know of each. `score/kinds/` judges them."""

from collections.abc import Callable
from dataclasses import dataclass

from reportgen.model.ratings import on_whole_scale
from reportgen.model.runs import Run


@dataclass(frozen=True)
class TaskTraits:
    has_truths: bool = True  # without them, ids alone show that two runs are on one test set
    allows_focus: bool = False  # --focus and --score may be given
    # Its own columns of floats in `Run.outcomes`, which records keep. Those of the truth follow the latest run.
    answer_numbers: tuple[str, ...] = ()
    truth_numbers: tuple[str, ...] = ()
    after_joining: Callable[[Run], Run] | None = None  # mends a run that was joined from runs with other classes


_TRAITS = {
    "labels": TaskTraits(allows_focus=True),
    "transcripts": TaskTraits(allows_focus=True),
    "marks": TaskTraits(has_truths=False, allows_focus=True),
    "ratings": TaskTraits(
        answer_numbers=("answer_value",), truth_numbers=("truth_rest",), after_joining=on_whole_scale
    ),
    "multilabel": TaskTraits(),
    "measures": TaskTraits(has_truths=False),
    "spans": TaskTraits(),
}


def traits_of(task: str) -> TaskTraits:
    """The task's row of the table. A record that a later release wrote can name a task that has none."""
    return _TRAITS.get(task, TaskTraits())
