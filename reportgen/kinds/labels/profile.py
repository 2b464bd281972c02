"""How one system stands on the classes, which are given by their numbers."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reportgen.model.score import ClassScore, Score
from reportgen.model.values import Label

_SHORT_NAME, _THE_REST = 12, ("other", "others", "none", "기타")


@dataclass(frozen=True)
class ClassProfile:
    score: Score

    @cached_property
    def weakest_first(self) -> list[int]:
        """By F1. Classes that no item has come last."""
        classes = self.score.classes
        return sorted(range(len(classes)), key=lambda at: (not classes[at].real, classes[at].f1 or 0))

    @cached_property
    def most_mistaken_first(self) -> list[int]:
        """By the mistakes to and from them."""
        mistakes = [each.real + each.predicted - 2 * each.right for each in self.score.classes]
        return sorted(range(len(mistakes)), key=lambda at: -mistakes[at])

    @cached_property
    def confusions(self) -> list[tuple[int, int, int]]:
        """Truth, answer and count, commonest first."""
        return sorted((cell for cell in self.score.cells if cell[0] != cell[1]), key=lambda cell: -cell[2])

    @cached_property
    def present(self) -> dict[int, ClassScore]:
        return {at: each for at, each in enumerate(self.score.classes) if each.real}

    @cached_property
    def example(self) -> int:
        """The class that a lesson is best worked on."""
        return max(range(len(self.score.classes)), key=lambda at: _worth_as_example(self.score.classes[at]))

    @property
    def attractor(self) -> dict[str, Any] | None:
        """A sentence's values for the class that gets half as many wrong answers again as any other, if one does."""
        wrongly_given = [each.predicted - each.right for each in self.score.classes]
        if len(wrongly_given) <= 2:
            return None
        most, second = sorted(wrongly_given, reverse=True)[:2]
        if most < max(5, 1.5 * second):
            return None
        return {"label": Label(wrongly_given.index(most)), "n": most, "total": self.score.count("n") - self.score.right}


def confused_together(score: Score) -> tuple[int, ...]:
    """The classes in an order made by joining chains of them end to end, the most confused pair first."""
    between = Counter[tuple[int, int]]()
    for truth, answer, count in score.cells:
        if truth != answer and answer < len(score.classes):
            between[min(truth, answer), max(truth, answer)] += count
    chains = {number: [number] for number in range(len(score.classes))}
    for (one, other), _ in between.most_common():
        left, right = chains[one], chains[other]
        if left is not right and one in (left[0], left[-1]) and other in (right[0], right[-1]):
            joined = (left if left[-1] == one else left[::-1]) + (right if right[0] == other else right[::-1])
            chains |= dict.fromkeys(joined, joined)
    return tuple(dict.fromkeys(number for chain in chains.values() for number in chain))


def _worth_as_example(own: ClassScore) -> tuple[int, ...]:
    """A sort key. The best example has all four outcomes, a precision unlike its recall, and a short, real name."""
    least = min(own.right, own.real - own.right, own.predicted - own.right)
    plain_name = len(own.label) <= _SHORT_NAME and own.label.lower() not in _THE_REST
    return least > 0, own.real != own.predicted, plain_name, least, own.right, own.real
