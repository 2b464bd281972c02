"""Every item's truth is "right", so doing no work has no score."""

from dataclasses import replace

from reportgen.analyze.kind import ItemTable, Kind, Rows
from reportgen.analyze.system_rows import SystemRows
from reportgen.model.answer import NoBetter, Objection
from reportgen.model.metrics import Metric
from reportgen.model.score import Score
from reportgen.stats.classes import counts_with_matrix, one_class_each
from reportgen.stats.metrics import ACCURACY
from reportgen.stats.sums import Statistics, Sums


class Marks(Kind):
    pages = "reportgen.kinds.marks.pages:MarkPages"
    usual_metric = ACCURACY
    rates = watched = (ACCURACY,)
    alike = ("truth", "answer")
    can_doubt_truth = compares_items = True
    truth_column = ""
    target_classes = ()

    def statistics(self, rows: Rows) -> Statistics:
        return one_class_each(rows, self.classes)

    def metrics(self, rows: Rows) -> list[Metric]:
        return [ACCURACY]

    def counts(self, sums: Sums) -> Score:
        return replace(counts_with_matrix(sums), classes=())

    def objection(self, score: Score) -> Objection | None:
        return None if score.right else NoBetter("silence", ACCURACY, 0, 0)

    def describe(self, own: SystemRows) -> ItemTable:
        """In items.html, the outcome says it all."""
        return replace(super().describe(own), listed={})
