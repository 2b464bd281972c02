"""What some rows add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reportgen.model.counts import Counts
from reportgen.model.metrics import Metric

# The order of metrics.csv. Any other figure, such as a measure's mean, stands at the star.
_ORDER = (
    *("n", "repeats", "folds", "unanswered", "without_number", "base_rate", "threshold", "*"),
    *(
        "accuracy",
        "right_every_repeat",
        "macro_precision",
        "macro_recall",
        "macro_f1",
        "weighted_f1",
        "mcc",
        "kappa",
        "micro_f1",
    ),
    *("weighted_kappa", "within_one", "mae", "bias", "pearson"),
    *("tp", "fp", "fn", "tn", "precision", "recall", "f1", "fbeta", "specificity", "false_alarm_rate", "mistake_cost"),
    *("roc_auc", "average_precision", "log_loss"),
    *("wer", "cer", "substitutions", "deletions", "insertions", "reference_length"),
    *("diagnosed", "misdiagnosed", "model_insertions", "units", "units_with_false_alarm", "share_with_false_alarm"),
    *("resolved", "seconds", "seconds_median", "seconds_p95", "cost"),
)


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True)
class ClassScore:
    label: str
    real: int
    predicted: int
    right: int
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class Score:
    """What some rows add up to: a whole system, or its part in a slice. None is undefined."""

    values: Mapping[str, float | None]  # by the name of each column of metrics.csv. Counts are integers.
    intervals: Mapping[str, Interval | None]
    groups: int  # how many independent groups the intervals rest on; 0 where they rest on single items
    counts: Counts | None = None
    cells: tuple[tuple[int, int, int], ...] = ()  # truth, answer, count; an answer past the classes is unanswered
    classes: tuple[ClassScore, ...] = ()
    spreads: Mapping[str, Interval] = field(default_factory=dict)  # the lowest and highest of a single repeat
    on_test: "Score | None" = None  # where weights or a base rate move the metrics, the score without them
    weighted: Counts | None = None  # the four outcomes in the proportions that the items' weights give
    metrics: tuple[Metric, ...] = ()

    def of(self, metric: Metric) -> float | None:
        return self.values.get(metric.name)

    def has(self, metric: Metric) -> bool:
        return metric.name in self.values

    def bounds(self, metric: Metric) -> Interval | None:
        return self.intervals.get(metric.name)

    def count(self, name: str) -> int:
        return int(self.values.get(name) or 0)

    def columns(self) -> dict[str, float | None]:
        """The values and the ends of their intervals, named and ordered as in metrics.csv."""
        names = sorted(self.values, key=lambda name: _ORDER.index(name if name in _ORDER else "*"))
        columns = {name: self.values[name] for name in names}
        for name, interval in self.intervals.items():
            columns[f"{name}_low"] = interval.low if interval else None
            columns[f"{name}_high"] = interval.high if interval else None
        for name, spread in self.spreads.items():
            columns |= {f"{name}_min": spread.low, f"{name}_max": spread.high}
        return columns

    @property
    def focus_counts(self) -> Counts:
        """The four outcomes, for a caller that knows that there is a focus class."""
        assert self.counts
        return self.counts

    @property
    def as_tested(self) -> "Score":
        """The score whose metrics follow from its counts, with no weights and no base rate."""
        return self.on_test or self

    @property
    def expected_counts(self) -> Counts:
        """The four outcomes that go with the metrics: the test's, or those of a round number of items in real use."""
        if self.counts is None:  # spans have no true negatives
            return Counts(self.count("tp"), self.count("fp"), self.count("fn"), 0)
        return self.proportions.at_base_rate(self.share) if self.on_test and 0 < self.share < 1 else self.counts

    @property
    def proportions(self) -> Counts:
        """The four outcomes that recall and the false-alarm rate follow from."""
        return self.weighted or self.focus_counts

    @property
    def share(self) -> float:
        """The share of the focus class at which the metrics are given."""
        return self.values.get("base_rate") or self.proportions.share

    @property
    def right(self) -> int:
        """How many items are right."""
        if not self.cells:  # sets of labels have no matrix
            return round((self.values.get("accuracy") or 0) * self.count("n"))
        return sum(count for truth, answer, count in self.cells if truth == answer)

    def counts_for(self, number: int) -> Counts:
        """The four outcomes of the class with this number against the rest."""
        own, unanswered = self.classes[number], self.count("unanswered")
        lost = sum(count for truth, answer, count in self.cells if (truth, answer) == (number, len(self.classes)))
        fp, fn = own.predicted - own.right, own.real - own.right
        return Counts(own.right, fp, fn, self.count("n") - own.real - fp - (unanswered - lost), lost, unanswered - lost)
