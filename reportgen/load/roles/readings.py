"""The ways in which a table can be read, ranked by what its names and its values say."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from reportgen.load.roles.columns import ColumnPlan
from reportgen.load.roles.fit import Fit
from reportgen.load.roles.measure_columns import is_named_as_a_measure, likely_measures
from reportgen.load.roles.profiles import Profile, profiles_of
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.table import BARE, Table
from reportgen.model.marks import MEANINGS
from reportgen.options.settings import InputOptions

_HINT, _CLEAR, _KNOWN, _GIVEN = 1, 2, 3, 99  # how surely a name gives a role. The vocabulary's ranks start at 3.


class Trust(IntEnum):
    """What speaks for a reading. From MISFIT on, the best one is taken without asking."""

    VALUES = 0  # and no name
    HINTS = 1
    MISFIT = 2  # known names over values that do not fit. Judging them says best what is wrong.
    CLEAR_MARKS = 3  # names that are told by their parts, such as `intent_correct`
    CLEAR = 4  # the same for a truth and its answers, whose values fit
    KNOWN_MARKS = 5
    KNOWN = 6


@dataclass(frozen=True, eq=False)
class Reading:
    kind: str  # as `Fit.kind`; or marks, scores or measures
    truth: Profile | None
    results: tuple[Profile, ...]  # the answers, marks, scores or measures
    trust: Trust
    names: tuple[int, ...] = ()  # the order among readings of one trust. Two that are level are in doubt.


@dataclass(frozen=True)
class Ranker:
    table: Table
    given: ColumnPlan  # what the flags, the format and the other roles' names have settled
    settings: InputOptions
    vocabulary: Vocabulary

    @cached_property
    def columns(self) -> list[Profile]:
        """Those that could hold results."""
        roles = self.given.roles
        taken = {name for role, name in roles.items() if role not in ("truth", "correct")} | {*self.settings.score}
        free = [name for name in self.table.frame if name not in taken]
        return profiles_of(self.table, sorted(free, key=lambda name: not self._is_named(name)))

    @cached_property
    def readings(self) -> list[Reading]:
        """The best first."""
        pairs = list(self._pairs())
        measures = list(
            self._measures({column for each in pairs if each.trust for column in (each.truth, *each.results)})
        )
        marks = (each for each in self._marks() if each.trust or not any(own.trust for own in measures))
        found = [*pairs, *marks, *self._scores(), *measures]
        return sorted(found, key=lambda each: (each.trust, each.names), reverse=True)

    @cached_property
    def own_marks(self) -> Profile | None:
        return next((each for each in self.columns if self.rank(each, "correct") >= _KNOWN), None)

    @cached_property
    def named_truths(self) -> list[Profile]:
        """Those of the best name that is known. A column whose name says what it is keeps that role."""
        best = max([_KNOWN, *(self.rank(each, "truth") for each in self.columns)])
        return [each for each in self.columns if self.rank(each, "truth") == best]

    def rank(self, column: Profile, role: str) -> int:
        given = (
            self.given.answers if role == "prediction" else [self.given.roles[role]] if role in self.given.roles else []
        )
        if given or role not in self.vocabulary.tiers or (role == "truth" and self.settings.truth):
            return _GIVEN * (column.name in given)
        by_parts = {"truth": column.as_truth, "prediction": column.as_answer, "correct": column.as_mark}
        return self.vocabulary.rank(column.name, role) or by_parts[role]

    def _is_named(self, name: str) -> bool:
        return name in self.given.answers or name in self.given.roles.values() or self.vocabulary.knows(name)

    @cached_property
    def _is_asked_for(self) -> bool:
        """Whether the user or the tool has said that there is a truth to judge by."""
        settings = self.settings
        flags = settings.truth, settings.focus, settings.match, settings.classes, settings.score, self.table.roles
        return any(flags) or self._is_apart or settings.task != "labels"

    @property
    def _is_apart(self) -> bool:
        return bool(self.settings.truth_file or self.settings.script_file or "positions" in self.given.roles)

    def _pairs(self) -> Iterator[Reading]:
        if self.settings.truth_file or (self._is_apart and not self.named_truths):
            yield from self._beside_a_truth_file()
            return
        of_named = [reading for truth in self.named_truths for reading in self._answers_to(truth)]
        is_answered = any(each.kind for each in of_named)
        others = [each for each in self.columns if self.rank(each, "truth") and each not in self.named_truths]
        others = [each for each in others if each.as_truth == max(other.as_truth for other in others)]
        if not (others or self.named_truths or self.settings.truth or any(each.as_mark == 2 for each in self.columns)):
            others = [each for each in self.columns if each.as_answer < 2 and not each.as_mark and len(each.labels) > 1]
            if (
                sum(each.holds_numbers for each in others) > 2
            ):  # grades side by side agree as a truth and its answers do
                others = [each for each in others if not each.holds_numbers]
        yield from of_named
        for truth in others:
            own = self._answers_to(truth)
            yield from (each for each in own if not is_answered or _share_a_stem(truth, each.results[0]))

    def _answers_to(self, truth: Profile) -> list[Reading]:
        """Each column that could answer it, and those of one kind together as systems."""
        found = [each for answers in self.columns if answers is not truth and (each := self._pair(truth, answers))]
        if self.given.answers or (truth.holds_numbers and not truth.as_truth):
            return found
        fitting = {each.results[0]: each for each in found if each.kind}
        groups = {tuple(self._named_alike(each, fitting)): reading for each, reading in fitting.items()}
        wide = (Reading(one.kind, truth, own, min(Trust.HINTS, one.trust), (_GIVEN,)) for own, one in groups.items())
        return [*found, *(each for each in wide if len(each.results) > 1)]

    def _named_alike(self, column: Profile, fitting: Mapping[Profile, Reading]) -> list[Profile]:
        """Its fellow systems, as `a_raw` has `b_raw`. By such a name, one that failed throughout is a system too."""

        def pattern(each: Profile) -> object:
            is_shared = sum(other.words[-1:] == each.words[-1:] for other in self.columns if not other.as_truth) > 1
            return each.role_words if each.as_answer == 2 else each.words[-1:] if is_shared and each.words[1:] else None

        alike = [each for each in self.columns if pattern(each) == pattern(column)]
        if pattern(column) is None:
            return [
                each
                for each in alike
                if each in fitting
                and fitting[each].kind == fitting[column].kind
                and each.role_words == column.role_words
            ]
        is_free = (each for each in alike if each.labels and not (each.as_truth == 2 or each.as_mark or each.is_aside))
        return [each for each in alike if each in fitting] + [
            each for each in is_free if each not in fitting and not each.holds_numbers and not column.holds_numbers
        ]

    def _pair(self, truth: Profile, answers: Profile) -> Reading | None:
        as_truth, as_answer = self.rank(truth, "truth"), self.rank(answers, "prediction")
        is_known, has_its_stem = min(as_truth, as_answer) >= _KNOWN, _share_a_stem(truth, answers)
        if not is_known and not self._may_answer(truth, answers, has_its_stem):
            return None
        fit = Fit(truth, answers)
        fits = fit.kind == self.settings.task or bool(
            fit.kind and (self.settings.task != "labels" or self.settings.match)
        )
        fits = fits or (fit.is_plainly_open and not any(each.as_mark for each in self.columns))
        is_at_odds = self.own_marks is not None and fit.kind == "labels" and fit.is_at_odds_with(self.own_marks)
        if is_known:
            is_sound = self._is_asked_for or self.given.answers or (fits and not is_at_odds)
            return Reading(
                fit.kind, truth, (answers,), Trust.KNOWN if is_sound else Trust.MISFIT, (as_truth, as_answer)
            )
        if not fit.kind:
            return None
        is_clear = as_answer >= _CLEAR and answers not in self.named_truths
        if fits and as_truth and (is_clear or ("expected" in truth.parts and "actual" in answers.parts)):
            return Reading(fit.kind, truth, (answers,), Trust.CLEAR, (has_its_stem,))
        trust = Trust.HINTS if as_truth and not is_at_odds else Trust.VALUES
        return Reading(fit.kind, truth, (answers,), trust, (min(as_answer, _CLEAR) + has_its_stem, as_truth))

    def _may_answer(self, truth: Profile, answers: Profile, has_its_stem: bool) -> bool:
        if self.given.answers:
            return answers.name in self.given.answers and not truth.is_aside
        is_a_truth = answers.as_truth == 2 or (answers in self.named_truths and truth.as_truth < 2)
        is_aside = answers.is_aside or (truth.is_aside and self.rank(truth, "truth") < _KNOWN)
        is_a_copy = answers.cells == truth.cells and answers.as_answer < 2
        has_parts = any(other.name.startswith(f"{answers.name}.") for other in self.columns)
        is_something_else = answers.as_mark == 2 or "script" in answers.parts or has_parts
        return not (is_a_truth or is_a_copy or is_something_else or (is_aside and not has_its_stem))

    def _beside_a_truth_file(self) -> Iterator[Reading]:
        """There a column such as `label` holds the answers, and only its surest names give a second truth."""
        named = [each for each in self.named_truths if self.rank(each, "truth") >= self.vocabulary.SUREST]
        for each in (each for each in self.columns if each.labels or self.rank(each, "prediction") >= _KNOWN):
            rank = self.rank(each, "prediction")
            if each in named or (self.given.answers and not rank) or (each.is_aside and rank < _CLEAR):
                continue
            trust = (
                Trust.KNOWN if rank >= _KNOWN or each.name == BARE else Trust.CLEAR if rank == _CLEAR else Trust(rank)
            )
            yield Reading(
                Fit(each, each).kind, next(iter(named), None), (each,), trust, (rank, each.recurs * (rank < _CLEAR))
            )

    def _marks(self) -> Iterator[Reading]:
        """Ones and zeros under a name that says nothing are proposed only where no name does."""
        if self.settings.task != "labels" or self.settings.score or self._is_apart:
            return
        named = [each for each in self.columns if self.rank(each, "correct")]
        for each in named or filter(self._could_be_marks, self.columns):
            rank = self.rank(each, "correct")
            trust = Trust.KNOWN_MARKS if rank >= _KNOWN else Trust.CLEAR_MARKS if rank == _CLEAR else Trust(rank)
            is_unwanted = self.settings.truth or self.settings.match or (self.settings.focus and rank < _KNOWN)
            names = rank + _CLEAR, not rank and len(each.labels)
            yield Reading("marks", None, (each,), min(trust, Trust.HINTS) if is_unwanted else trust, names)
        if self.own_marks and not self.named_truths:  # `correct` can be the truth, as for a word that was well read
            answers = (each for each in self.columns if self.rank(each, "prediction") >= _KNOWN and each.labels)
            for each in (each for each in answers if each.labels.keys() <= self.own_marks.labels.keys()):
                yield Reading("labels", self.own_marks, (each,), Trust.HINTS)
        if len(clear := tuple(each for each in named if each.as_mark == 2)) > 1:
            yield Reading("marks", None, clear, Trust.HINTS, (_GIVEN,))

    def _could_be_marks(self, column: Profile) -> bool:
        """A judge's `label` is a mark too, unless another column answers it. Zeros alone are a count."""
        says_something = len(column.labels) > 1 or any(text.isalpha() for text in column.texts)
        if not says_something or not column.labels.keys() <= MEANINGS.keys() or column.is_aside:
            return False
        return 2 not in (column.as_truth, column.as_answer) and not (column.as_truth and self._answers_to(column))

    def _scores(self) -> Iterator[Reading]:
        """Scores of one class, or a column of them for each class."""
        truth = max(self.columns, key=lambda each: self.rank(each, "truth"), default=None)
        if truth is None or not self.rank(truth, "truth") or self.settings.task != "labels":
            return
        if self.settings.score:
            yield Reading(
                "labels", truth, (), Trust.CLEAR if self.rank(truth, "truth") >= _CLEAR else Trust.HINTS, (_GIVEN,)
            )
            return
        scores = tuple(each for each in self.columns if each.holds_scores and each is not truth)
        if len(scores) == len(truth.classes) > 1:
            yield Reading("scores", truth, scores, Trust.HINTS, (_HINT,))
        elif len(truth.classes) <= 2:
            yield from (Reading("scores", truth, (each,), Trust.HINTS) for each in scores)

    def _measures(self, in_pairs: Collection[Profile | None]) -> Iterator[Reading]:
        if self.settings.task == "labels" and not self.settings.score and not self._is_apart:
            found = likely_measures([each for each in self.columns if each not in in_pairs])
            if found:
                trust = Trust.HINTS if is_named_as_a_measure(found[0]) else Trust.VALUES
                yield Reading("measures", None, tuple(found), trust, (0,))


def _share_a_stem(truth: Profile, answers: Profile) -> bool:
    """As `topic_true` and `topic_pred` do."""
    return bool(truth.stem) and truth.stem == answers.stem
