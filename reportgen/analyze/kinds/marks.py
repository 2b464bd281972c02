"""Items marked right or wrong. Every item's truth is "right", so doing no work has no score."""

from dataclasses import replace

from reportgen.analyze.kinds.classes import classes_kind
from reportgen.analyze.kinds.parts import Blanks, DoingNoWork, Kind
from reportgen.analyze.stats.class_metrics import accuracy
from reportgen.model.answer import NoBetter
from reportgen.model.runs import Run
from reportgen.options.settings import AnalysisOptions


def marks_kind(run: Run, settings: AnalysisOptions) -> Kind:
    classes = classes_kind(run, settings)
    counting = replace(
        classes.counting,
        formulas=lambda rows: {"accuracy": accuracy},
        counts=lambda sums: replace(classes.counting.counts(sums), classes=()),
        usual_metric="accuracy",
        of_class=lambda name, label: None,
    )
    return Kind(
        run,
        run.classes,
        counting,
        Blanks(classes.blanks.unanswered),
        DoingNoWork(objection=lambda score: None if score.right else NoBetter("silence", "accuracy", 0, 0)),
        replace(
            classes.items,
            truths=lambda own, rows: {},
            listed=lambda own: {},
            matrix_classes=(),
            corrections=(),
            shows_disagreements=True,
        ),
    )
