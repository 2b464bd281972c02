"""The four outcomes of one class against the rest, and what is true of them."""

from dataclasses import dataclass

_RARE, _COMMON, _LOOKS_LOW = 0.25, 0.65, 0.6


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Counts:
    """One class against the rest. An unanswered focus item is in `fn`; an unanswered other item is in no cell."""

    tp: int
    fp: int
    fn: int
    tn: int
    unanswered_focus: int = 0
    unanswered_other: int = 0

    @property
    def real(self) -> int:
        return self.tp + self.fn

    @property
    def flagged(self) -> int:
        return self.tp + self.fp

    @property
    def others(self) -> int:
        return self.fp + self.tn + self.unanswered_other

    @property
    def n(self) -> int:
        return self.real + self.others

    @property
    def precision(self) -> float | None:
        return ratio(self.tp, self.flagged)

    @property
    def recall(self) -> float | None:
        return ratio(self.tp, self.real)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.tp, self.real + self.flagged)

    @property
    def false_alarm_rate(self) -> float | None:
        return ratio(self.fp, self.others)

    @property
    def wrong_alarms(self) -> int:
        """The false alarms and the unanswered other items, which cost as much."""
        return self.fp + self.unanswered_other

    @property
    def accuracy(self) -> float:
        """The share that is right on the one question of whether an item is of this class."""
        return (self.tp + self.tn) / self.n

    @property
    def mirrored(self) -> "Counts":
        """The same answers, with everything else as the class being looked for."""
        lost, passed_over = self.unanswered_other, self.unanswered_focus
        return Counts(self.tn, self.fn - passed_over, self.fp + lost, self.tp, lost, passed_over)

    def at_base_rate(self, base_rate: float) -> "Counts":
        """What 1,000 items would bring at this share of the class; or more items, if that gives it fewer than ten."""
        n = 1000
        while n * min(base_rate, 1 - base_rate) < 10:
            n *= 10
        real = round(n * base_rate)
        tp, fp = round(real * (self.recall or 0)), round((n - real) * (self.false_alarm_rate or 0))
        return Counts(tp, fp, real - tp, n - real - fp)

    def precision_at(self, base_rate: float) -> float | None:
        """The precision where the class has this share."""
        caught = base_rate * (self.recall or 0)
        return ratio(caught, caught + (1 - base_rate) * (self.false_alarm_rate or 0))

    @property
    def share(self) -> float:
        return self.real / self.n

    @property
    def is_rare(self) -> bool:
        return self.share < _RARE

    @property
    def is_common(self) -> bool:
        return self.share > _COMMON

    @property
    def looks_low(self) -> bool:
        """The class is rare, and precision is low though above what flags at random would get."""
        return self.is_rare and self.share < (self.precision or 0) < _LOOKS_LOW

    @property
    def is_high_because_common(self) -> bool:
        return self.is_common and (self.f1 or 0) > (self.mirrored.f1 or 0)

    @property
    def opposite_is_easier(self) -> bool:
        """The other items are the majority, and the same answers score higher on them."""
        return self.others > self.real and (self.mirrored.f1 or 0) > (self.f1 or 0)

    @property
    def is_swamped(self) -> bool:
        """False alarms outnumber catches only because the other items are so many."""
        return self.fp > self.tp and self.fp * self.real < self.tp * self.others
