"""Whether one column's values could answer another's, and as which kind of result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from statistics import fmean, median

import numpy as np

from reportgen.load.roles.profiles import Profile
from reportgen.model.chat import resolve
from reportgen.model.marks import MEANINGS, RIGHT
from reportgen.model.matching import FEWEST_OPEN_TRUTHS, RULES, matches
from reportgen.model.tags import looks_like_spans

_SPEECH = {"said", "heard", "script", "transcript", "transcription", "asr", "audio", "wav", "ocr", "인식결과", "전사"}
_RATING = {"rating", "ratings", "score", "stars", "human", "judge", "점수", "평점"}
_FEWEST_OPEN, _WIDEST_SCALE = 4, 100
_READABLE, _SOME, _RARE, _FLATLY = 0.3, 0.1, 0.05, 0.15  # shares of the sampled rows


@dataclass(frozen=True, eq=False)
class Fit:
    truth: Profile
    answers: Profile

    @cached_property
    def kind(self) -> str:
        """A task, a rule of --match, "measurements" or "characters". Empty if the two do not go together."""
        truth, answers = self.truth, self.answers
        if not self._pairs:
            return ""
        if any(map(looks_like_spans, truth.labels)):
            return "spans" if any(map(looks_like_spans, answers.labels)) else ""
        if truth.holds_lists:
            return self._of_lists()
        if truth.holds_sentences or (truth.is_wordy and (truth.parts | answers.parts) & _SPEECH):
            return self._of_sentences()
        if truth.holds_numbers and answers.holds_numbers and not truth.holds_marks and (kind := self._of_numbers()):
            return kind
        if self._has_open_truths and (rule := self._best_rule(beyond=fmean(self.rights))):
            return rule
        if self._are_labels():
            return "labels"
        is_spelled_out = self._has_open_truths and not truth.holds_numbers and answers.as_answer
        return "characters" if is_spelled_out and _likeness(self._pairs) >= 0.5 else ""

    @cached_property
    def rights(self) -> list[bool]:
        """Of each sampled row, with the answers read as classes."""
        rows = zip(self.truth.cells, self._read, strict=True)
        return [bool(cell) and self.truth.classes[cell] == given for cell, given in rows]

    @property
    def is_plainly_open(self) -> bool:
        """Whether judging will see that the truths are no classes, and take the answers that equal them."""
        are_worked = all("####" in label for label in self.truth.labels)
        are_short = not self.truth.holds_sentences and not self.truth.holds_lists
        return self.kind in RULES and (are_worked or (are_short and len(self.truth.classes) >= FEWEST_OPEN_TRUTHS))

    def is_at_odds_with(self, marks: Profile) -> bool:
        """Not so a column that only repeats the truth or the answer, as `correct` does for a well-read word."""
        for side in (self.truth, self.answers):
            if len(side.labels) <= 3 and len(set(zip(side.cells, marks.cells, strict=True))) == len(set(side.cells)):
                return False
        rows = zip(marks.cells, self.rights, strict=True)
        differing = [ours for mark, ours in rows if mark in MEANINGS and (MEANINGS[mark] == RIGHT) != ours]
        lenient, size = differing.count(False), len(self.rights)  # whoever marked these could read what we cannot
        return (lenient >= 3 and lenient > _RARE * size) or (len(differing) >= 5 and len(differing) > _FLATLY * size)

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        return [pair for pair in zip(self.truth.cells, self.answers.cells, strict=True) if all(pair)]

    @cached_property
    def _read(self) -> list[int | None]:
        """Each answer's class. Only a column that is named as answers is worth reading as chat."""
        classes, may_chat = self.truth.classes, self.answers.as_answer and not self.answers.holds_numbers
        texts = dict(zip(self.answers.cells, self.answers.texts, strict=True))
        read = {
            key: resolve(text, classes) if may_chat and key not in classes else classes.get(key)
            for key, text in texts.items()
        }
        return [read[cell] for cell in self.answers.cells]

    @property
    def _has_open_truths(self) -> bool:
        """In a short test, classes do not come again either. But then the answers name other items' truths."""
        if self.truth.recurs or len(self.truth.classes) < _FEWEST_OPEN:
            return False
        spaced = [(truth, re.sub(r"[.,:;!?)]*(\s|$|번)", " ", f" {answer}")) for truth, answer in self._pairs[:50]]
        named = (any(f" {each} " in answer for each in self.truth.labels if each != truth) for truth, answer in spaced)
        return self.truth.holds_numbers or fmean(named) < _READABLE

    def _share_right(self, rule: str) -> float:
        return fmean(matches(rule, *pair) for pair in zip(self.truth.texts, self.answers.texts, strict=True))

    def _best_rule(self, beyond: float) -> str:
        """The strictest of those that find most right, if that is clearly more than `beyond`."""
        if not self.answers.as_answer and not self.truth.as_truth:
            return ""
        are_numbers = fmean(bool(re.fullmatch(r"[-$\d.,/% ]+|.*#### *\S+", cell)) for cell, _ in self._pairs) > 0.9
        shares = {rule: self._share_right(rule) for rule in RULES if rule != ("contains" if are_numbers else "number")}
        best = next(rule for rule, share in shares.items() if share >= max(shares.values()) - _RARE)
        return best if shares[best] > max(_SOME, beyond + _RARE, beyond + 1.5 / len(self.truth.cells)) else ""

    def _of_lists(self) -> str:
        """Where no answer is a list, the truth lists those that are accepted."""
        if not any(re.search(r"^\[|[;|]", label) for label in self.answers.labels) and not self.truth.recurs:
            return self._best_rule(beyond=0)
        listed, given = (set(re.findall(r"\w+", " ".join(side.labels))) for side in (self.truth, self.answers))
        return "multilabel" if len(listed & given) > len(given) / 2 else ""

    def _of_sentences(self) -> str:
        """A transcript has most of the reference's words, in their order. So has a wrong piece of code."""
        likeness = _likeness([(re.findall(r"\w+", said), re.findall(r"\w+", heard)) for said, heard in self._pairs])
        if (self.truth.parts | self.answers.parts) & _SPEECH and likeness >= 0.2:
            return "transcripts"
        is_code = fmean(bool(re.search(r"[=(_*{<>#]", truth)) for truth, _ in self._pairs) > 0.5
        return "transcripts" if likeness >= 0.6 and not is_code else self._best_rule(beyond=0)

    def _of_numbers(self) -> str:
        """Answers to sums are mostly equal to the truth or far off. Ratings and measurements are near it."""
        truth, answers = np.array(self._pairs, float).T
        moves_along = np.mean((truth - truth.mean()) * (answers - answers.mean())) > 0.3 * truth.std() * answers.std()
        is_near = moves_along and np.abs(truth - answers).mean() < min(np.ptp(truth) / 2, 5 * np.ptp(answers))
        has_decimals = np.mean(answers % 1 != 0) > 0.5
        if (not self.truth.recurs or np.ptp(truth) > _WIDEST_SCALE) and np.mean(truth == answers) < _SOME:
            is_named = self.truth.as_truth and self.answers.as_answer
            return "measurements" if (is_named and has_decimals) or is_near else ""
        is_rated = has_decimals or (self.truth.parts | self.answers.parts) & _RATING
        return "ratings" if is_near and is_rated else ""

    def _are_labels(self) -> bool:
        truth, answers = self.truth, self.answers
        read = [each is not None for each, cell in zip(self._read, answers.cells, strict=True) if cell]
        if answers.as_answer and fmean(read) >= _READABLE:
            return True
        own, true = answers.labels.keys(), truth.labels.keys()
        has_its_labels = own <= true if truth.as_truth else own == true and truth.recurs and len(true) > 2
        return self.agrees or (has_its_labels and not answers.holds_marks and not answers.holds_numbers)

    @property
    def agrees(self) -> bool:
        """Whether the two have the same value in a row clearly more often than by chance."""
        one, other = self.truth.labels, self.answers.labels
        by_chance = sum(count * other[label] for label, count in one.items()) / (one.total() * other.total() or 1)
        return bool(self._pairs) and fmean(a == b for a, b in self._pairs) - by_chance > 0.2 * (1 - by_chance)


def _likeness(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    return median(SequenceMatcher(None, truth, answer).ratio() for truth, answer in pairs[:50])
