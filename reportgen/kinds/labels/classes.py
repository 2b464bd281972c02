"""Classes of equal standing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.kind import Kind, Rows
from reportgen.analyze.scorer import Scorer
from reportgen.kinds.labels.profile import ClassProfile
from reportgen.language.messages import Phrase
from reportgen.model.answer import Objection
from reportgen.model.findings import NoWork, NoWorkScore, Step
from reportgen.model.metrics import Metric
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.model.values import Label
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.classes import (
    commonest_first,
    counts_with_matrix,
    one_class_each,
    one_class_only,
    with_likeliest_mistakes,
)
from reportgen.stats.metrics import (
    ACCURACY,
    KAPPA,
    LOG_LOSS,
    MACRO_F1,
    MACRO_PRECISION,
    MACRO_RECALL,
    MCC,
    ROC_AUC,
    WEIGHTED_F1,
)
from reportgen.stats.probabilities import Probabilities
from reportgen.stats.sums import Statistics, Sums

CELL = ("truth", "answer")
OF_CLASSES = (ACCURACY, MACRO_PRECISION, MACRO_RECALL, MACRO_F1, WEIGHTED_F1, MCC, KAPPA)


class Classes(Kind):
    pages = "reportgen.kinds.labels.pages.classes:ClassPages"
    usual_metric = MACRO_F1
    rates: Sequence[Metric] = (ACCURACY,)
    watched: Sequence[Metric] = (MACRO_PRECISION, MACRO_RECALL, ACCURACY, MACRO_F1)
    alike = CELL
    can_doubt_truth = True

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self.matrix_classes = self.corrections = run.classes
        self.is_a_coin_toss = len(run.classes) == 2
        self.probabilities = Probabilities(run.classes, run.focus is not None, settings.flag_below)

    def statistics(self, rows: Rows) -> Statistics:
        return replace(one_class_each(rows, self.classes), probabilities=self.probabilities)

    def metrics(self, rows: Rows) -> Sequence[Metric]:
        return (*OF_CLASSES, ROC_AUC, LOG_LOSS) if self.probabilities.are_in(rows) else OF_CLASSES

    def counts(self, sums: Sums) -> Score:
        return counts_with_matrix(sums)

    def as_mistakes(self, rows: Rows) -> Rows:
        return with_likeliest_mistakes(rows, self.run)

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        return {"commonest": self.probabilities.knowing_nothing(rows).assign(answer=commonest_first(rows, self.run)[0])}

    def no_work_scores(self, score: Score) -> tuple[NoWorkScore, ...]:
        sizes = [each.real for each in score.classes]
        return (NoWorkScore("commonest", Scorer(self).score(always(int(np.argmax(sizes)), sizes))),)

    def objection(self, score: Score) -> Objection | None:
        return one_class_only(score)

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        profile = ClassProfile(score)
        if attractor := profile.attractor:
            yield Step(Phrase("step.attractor", **attractor), attractor["n"])
        between_classes = [each for each in profile.confusions if each[1] < len(score.classes)]
        if between_classes and len(score.classes) > 2:
            truth, answer, count = between_classes[0]
            real = score.classes[truth].real
            yield Step(Phrase("step.confusion", truth=Label(truth), answer=Label(answer), n=count, real=real), count)


def always(answer: int, sizes: Sequence[int]) -> Rows:
    """Rows that give one answer to classes of these sizes."""
    return pd.DataFrame({"truth": range(len(sizes)), "answer": answer, "weight": sizes})
