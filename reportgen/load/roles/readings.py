"""The ways in which a table can be read, ranked by what its names and its values say."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from reportgen.load.roles.columns import ColumnPlan
from reportgen.load.roles.fit import Fit
from reportgen.load.roles.measure_columns import is_named_as_a_measure, likely_measures
from reportgen.load.roles.profiles import CLEAR, HINT, Profile, profiles_of
from reportgen.load.roles.vocabulary import Vocabulary, name_key
from reportgen.load.table import BARE, Table
from reportgen.model.marks import MEANINGS
from reportgen.options.settings import InputOptions

_KNOWN, _GIVEN = 3, 99  # above CLEAR: the lowest of the vocabulary's ranks, and that of a column in a flag


class Trust(IntEnum):
    """What speaks for a reading. From MISFIT on, the best one is taken without asking."""

    VALUES = 0  # and no name
    HINTS = 1
    MISFIT = 2  # known names over values that do not fit. Judging them says best what is wrong.
    CLEAR_MARKS = 3  # names that are told by their parts, such as `intent_correct`
    CLEAR = 4  # the same for a truth and its answers, whose values fit
    KNOWN_MARKS = 5
    KNOWN = 6


# By the rank of a lone column's name.
_OF_ANSWERS = Trust.VALUES, Trust.HINTS, Trust.CLEAR, Trust.KNOWN
_OF_MARKS = Trust.VALUES, Trust.HINTS, Trust.CLEAR_MARKS, Trust.KNOWN_MARKS


@dataclass(frozen=True, eq=False)
class Reading:
    kind: str  # as `Fit.kind`; or marks, scores or measures
    truth: Profile | None
    results: tuple[Profile, ...]  # the answers, marks, scores or measures
    trust: Trust
    names: tuple[int, ...] = ()  # the order among readings of one trust. Two that are level are in doubt.

    @property
    def is_guessed(self) -> bool:
        return self.trust in (Trust.CLEAR, Trust.CLEAR_MARKS) and bool(self.results)

    @property
    def columns(self) -> tuple[Profile, ...]:
        return (self.truth, *self.results) if self.truth else self.results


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
        found = [*pairs, *self._marks(), *self._scores()]
        paired = {column for each in pairs if each.trust for column in each.columns}
        if measures := self._measures([each for each in self.columns if each not in paired]):
            if measures.trust:  # beside a score, ones and zeros under a name that says nothing are no marks
                found = [each for each in found if each.trust or each.kind != "marks"]
            found.append(measures)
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
        given = self.given.answers.keys() if role == "prediction" else {self.given.roles.get(role)} - {None}
        is_settled = given or role not in self.vocabulary.tiers or (role == "truth" and self.settings.truth)
        if is_settled:
            return _GIVEN if column.name in given else 0
        by_parts = {"truth": column.as_truth, "prediction": column.as_answer, "correct": column.as_mark}
        return self.vocabulary.rank(column.name, role) or by_parts[role]

    def _is_named(self, name: str) -> bool:
        return name in self.given.answers or name in self.given.roles.values() or self.vocabulary.knows(name)

    @cached_property
    def _is_asked_for(self) -> bool:
        """Whether the user or the tool has said that there is a truth to judge by."""
        settings = self.settings
        return any((settings.asks_for_answers, settings.classes, settings.score, self.table.roles, self._is_apart))

    @property
    def _is_apart(self) -> bool:
        return bool(self.settings.truth_file or self.settings.script_file or "positions" in self.given.roles)

    def _pairs(self) -> Iterator[Reading]:
        if self.settings.truth_file or (self._is_apart and not self.named_truths):
            yield from self._beside_a_truth_file()
            return
        of_named = [reading for truth in self.named_truths for reading in self._answers_to(truth)]
        is_answered = any(each.kind for each in of_named)
        yield from of_named
        answers = max(of_named, key=lambda each: (each.trust, each.names)).results if of_named else ()
        for truth in (each for each in self._other_truths() if each not in answers):
            own = self._answers_to(truth)
            yield from (each for each in own if not is_answered or _share_a_stem(truth, each.results[0]))

    def _other_truths(self) -> list[Profile]:
        """Those with the best hint in their names. Where no name leads anywhere, any column could be the truth."""
        hinted = [each for each in self.columns if self.rank(each, "truth") and each not in self.named_truths]
        best = [each for each in hinted if each.as_truth == max(other.as_truth for other in hinted)]
        has_marks = any(each.as_mark == CLEAR for each in self.columns)
        leads_somewhere = any(each.as_truth == CLEAR or self._answers_to(each) for each in best)
        if self.named_truths or self.settings.truth or has_marks or leads_somewhere:
            return best
        free = [each for each in self.columns if each.as_answer < CLEAR and not each.as_mark and len(each.labels) > 1]
        texts = [each for each in free if not each.holds_numbers]
        return texts if len(free) - len(texts) > 2 else free  # grades side by side agree as a truth and answers do

    def _answers_to(self, truth: Profile) -> list[Reading]:
        """Each column that could answer it, and those of one kind together as systems."""
        found = [each for answers in self.columns if answers is not truth and (each := self._pair(truth, answers))]
        if self.given.answers or (truth.holds_numbers and not truth.as_truth):
            return found
        fitting = {each.results[0]: each for each in found if each.kind and not _share_a_stem(truth, each.results[0])}
        groups = {self._fellow_systems(column, fitting): reading for column, reading in fitting.items()}
        for group, one in groups.items():
            if len(group) > 1:
                found.append(Reading(one.kind, truth, group, min(Trust.HINTS, one.trust), (_GIVEN,)))
        return found

    def _fellow_systems(self, column: Profile, fitting: Mapping[Profile, Reading]) -> tuple[Profile, ...]:
        """As `a_raw` has `b_raw`. By such a name, one that failed throughout is a system too."""
        family = self._family(column)
        alike = [each for each in self.columns if self._family(each) == family]
        fit = [each for each in alike if each in fitting]
        if not family:
            same_kind = (each for each in fit if fitting[each].kind == fitting[column].kind)
            return tuple(each for each in same_kind if each.role_words == column.role_words)
        texts = (each for each in alike if each.labels and not each.holds_numbers and not column.holds_numbers)
        truths = [each for each in self.columns if each.as_truth == CLEAR]  # with their stem, it answers another
        failed = (each for each in texts if each not in fit and not any(_share_a_stem(own, each) for own in truths))
        return *fit, *(each for each in failed if not each.as_mark and not each.is_aside and each not in truths)

    def _family(self, column: Profile) -> frozenset[str]:
        """The words that it may share with other systems' columns: those for an answer, or else its last one."""
        if column.as_answer == CLEAR:
            return column.role_words
        last = column.words[-1:]
        is_shared = sum(each.words[-1:] == last for each in self.columns if not each.as_truth) > 1
        return frozenset(last if is_shared and len(column.words) > 1 else ())

    def _pair(self, truth: Profile, answers: Profile) -> Reading | None:
        as_truth, as_answer = self.rank(truth, "truth"), self.rank(answers, "prediction")
        is_known, has_its_stem = min(as_truth, as_answer) >= _KNOWN, _share_a_stem(truth, answers)
        fit = Fit(truth, answers)
        if not is_known and not (self._may_answer(truth, answers, has_its_stem) and fit.kind):
            return None
        is_at_odds = self.own_marks is not None and fit.kind == "labels" and fit.is_at_odds_with(self.own_marks)
        if is_known:
            is_sound = self._is_asked_for or self.given.answers or (self._needs_no_flag(fit) and not is_at_odds)
            trust = Trust.KNOWN if is_sound else Trust.MISFIT
            return Reading(fit.kind, truth, (answers,), trust, (as_truth, as_answer))
        is_clear = as_answer >= CLEAR and answers not in self.named_truths
        is_a_test_case = "expected" in truth.parts and "actual" in answers.parts
        if as_truth and (is_clear or is_a_test_case) and self._needs_no_flag(fit):
            return Reading(fit.kind, truth, (answers,), Trust.CLEAR, (has_its_stem,))
        trust = Trust.HINTS if as_truth and not is_at_odds else Trust.VALUES
        return Reading(fit.kind, truth, (answers,), trust, (min(as_answer, CLEAR) + has_its_stem, as_truth))

    def _needs_no_flag(self, fit: Fit) -> bool:
        """Whether the options as they stand can judge such answers."""
        if self.settings.task != "labels" or self.settings.match:
            return bool(fit.kind)
        return fit.kind == "labels" or (fit.is_plainly_open and not any(each.as_mark for each in self.columns))

    def _may_answer(self, truth: Profile, answers: Profile, has_its_stem: bool) -> bool:
        if self.given.answers:
            return answers.name in self.given.answers and not truth.is_aside
        is_a_truth = answers.as_truth == CLEAR or (answers in self.named_truths and truth.as_truth < CLEAR)
        is_aside = answers.is_aside or (truth.is_aside and self.rank(truth, "truth") < _KNOWN)
        is_a_copy = answers.cells == truth.cells and answers.as_answer < CLEAR
        has_parts = any(other.name.startswith(f"{answers.name}.") for other in self.columns)
        is_a_gap = "error" in answers.parts - truth.parts and answers.holds_numbers and not answers.holds_marks
        is_something_else = answers.as_mark == CLEAR or "script" in answers.parts or has_parts or is_a_gap
        return not (is_a_truth or is_a_copy or is_something_else or (is_aside and not has_its_stem))

    def _beside_a_truth_file(self) -> Iterator[Reading]:
        """There a column such as `label` holds the answers, and only its surest names give a second truth."""
        named = [each for each in self.named_truths if self.rank(each, "truth") >= self.vocabulary.SUREST]
        for each in self.columns:
            rank = self.rank(each, "prediction")
            is_out = each in named or (self.given.answers and not rank)
            if is_out or (each.is_aside and rank < CLEAR) or (not each.labels and rank < _KNOWN):
                continue
            trust = Trust.KNOWN if each.name == BARE else _OF_ANSWERS[min(rank, _KNOWN)]
            names = rank, rank < CLEAR and each.recurs
            yield Reading(Fit(each, each).kind, named[0] if named else None, (each,), trust, names)

    def _marks(self) -> Iterator[Reading]:
        """Ones and zeros under a name that says nothing are proposed only where no name does."""
        if self.settings.task != "labels" or self.settings.score or self._is_apart:
            return
        named = [each for each in self.columns if self.rank(each, "correct")]
        for each in named or filter(self._could_be_marks, self.columns):
            rank = self.rank(each, "correct")
            trust = _OF_MARKS[min(rank, _KNOWN)]
            is_unwanted = self.settings.truth or self.settings.match or (self.settings.focus and rank < _KNOWN)
            names = rank + CLEAR, 0 if rank else len(each.labels)
            yield Reading("marks", None, (each,), min(trust, Trust.HINTS) if is_unwanted else trust, names)
            yield from self._as_labels(each) if rank >= CLEAR else ()
        if len(clear := tuple(each for each in named if each.as_mark == CLEAR)) > 1:
            yield Reading("marks", None, clear, Trust.HINTS, (_GIVEN,))

    def _as_labels(self, marks: Profile) -> Iterator[Reading]:
        """Pass and fail can be classes too: a judge's verdicts, or the truth of a word that was well read."""
        for other in self.columns:
            if other.as_mark == CLEAR or not other.labels or not other.labels.keys() <= marks.labels.keys():
                continue
            as_answer, agrees = self.rank(other, "prediction"), Fit(marks, other).agrees
            if not self.named_truths and (as_answer >= _KNOWN or (as_answer and agrees)):
                yield Reading("labels", marks, (other,), Trust.HINTS)
            elif self.rank(other, "truth") and agrees and marks is not self.own_marks:
                yield Reading("labels", other, (marks,), Trust.HINTS)

    def _could_be_marks(self, column: Profile) -> bool:
        """A judge's `label` is a mark too, unless another column answers it. Zeros alone are a count."""
        says_something = len(column.labels) > 1 or any(text.isalpha() for text in column.texts)
        is_something_else = column.is_aside or column.parts & {"error", "failed", "wrong"}  # there, true is not right
        if not says_something or not column.labels.keys() <= MEANINGS.keys() or is_something_else:
            return False
        return CLEAR not in (column.as_truth, column.as_answer) and not (column.as_truth and self._answers_to(column))

    def _scores(self) -> Iterator[Reading]:
        """Scores of one class, or a column of them for each class."""
        truth = max(self.columns, key=lambda each: self.rank(each, "truth"), default=None)
        if truth is None or not self.rank(truth, "truth") or self.settings.task != "labels":
            return
        if self.settings.score:
            yield Reading("labels", truth, (), _OF_ANSWERS[min(self.rank(truth, "truth"), CLEAR)], (_GIVEN,))
            return
        scores = tuple(each for each in self.columns if each.holds_scores and each is not truth)
        are_named = all(any(name_key(label) in name_key(each.name) for each in scores) for label in truth.classes)
        if len(scores) == len(truth.classes) > 1 and (are_named or truth.holds_numbers):
            yield Reading("scores", truth, scores, Trust.HINTS, (HINT,))
        elif len(truth.classes) <= 2:
            yield from (Reading("scores", truth, (each,), Trust.HINTS) for each in scores)

    def _measures(self, columns: Sequence[Profile]) -> Reading | None:
        found = likely_measures(columns)
        if not found or self.settings.task != "labels" or self.settings.score or self._is_apart:
            return None
        trust = Trust.HINTS if is_named_as_a_measure(found[0]) else Trust.VALUES
        return Reading("measures", None, tuple(found), trust, (0,))


def _share_a_stem(truth: Profile, answers: Profile) -> bool:
    """As `topic_true` and `topic_pred` do."""
    return bool(truth.stem) and truth.stem == answers.stem
