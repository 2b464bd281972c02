"""What a column could be, by the parts of its name and a sample of its values."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from statistics import median

import numpy as np

from reportgen.load.roles.vocabulary import name_key
from reportgen.load.table import Table
from reportgen.model.marks import MEANINGS
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key, tidy
from reportgen.model.tags import looks_like_spans

_SAMPLE, _MOST_COLUMNS, _LONGEST = 300, 80, 2000


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# For each part, the words that leave no doubt and those that only hint at it.
_TRUTH = _words("true truth gold golden gt groundtruth expected reference ref target correct want ideal 정답 실제")
_PERHAPS_TRUTH = _words("label labels class answer answers actual real human manual solution key y said 라벨")
_ANSWER = _words(
    "pred preds predict predicted prediction predictions got output outputs response extracted parsed generated"
    " guess guessed hyp hypothesis completion detected recognized heard chosen selected 예측 판정 출력 응답"
)
_PERHAPS_ANSWER = _words("model llm ai judge answer actual result choice reply says system assistant verdict top 답변")
_ROLES = _TRUTH | _PERHAPS_TRUTH | _ANSWER
_MARK = _words("correct correctness passed pass match matched em 정오 정답여부")
_PERHAPS_MARK = _words(
    "ok success hit right acc accuracy accurate score result status verdict grade solved resolved exact judge reward"
)
_OF_THE_FORM = _words("format valid parse parsed json schema syntax")  # such a mark may be of the answer's form alone
_SCORE = _words("score prob proba probability p logit 점수 확률")
_SPEECH = _words("said heard script transcript transcription asr audio wav wer cer 실제발화 인식결과 대본 전사")
_RATING = _words("rating ratings score stars human judge 점수 평점")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


def name_parts(name: str) -> frozenset[str]:
    """The words of `topic_true`, `actualOutput` or `정답라벨`, and the whole name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=정답|실제|예측)|(?=예측|판정)", " ", tidy(name))
    return frozenset({*re.findall(r"[^\W_\d]+", spaced.casefold()), name_key(name)})


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    cells: Sequence[str]  # of the sampled rows, each as the key of a label

    @classmethod
    def of(cls, name: str, cells: Iterable[str]) -> "Profile":
        keys = (label_key(cell[:_LONGEST]) for cell in cells)
        return cls(name, [DIGIT_OF_BOOLEAN.get(key, key) for key in keys])

    @cached_property
    def parts(self) -> frozenset[str]:
        return name_parts(self.name)

    @cached_property
    def labels(self) -> Counter[str]:
        return Counter(cell for cell in self.cells if cell)

    @property
    def flag_value(self) -> str:
        """How a flag names it. A column without a header goes by its position."""
        return re.sub(r"^column (\d+)$", r"\1", self.name)

    @property
    def stem(self) -> frozenset[str]:
        """What the name says besides the column's part: "topic" for both `topic_true` and `topic_pred`."""
        return self.parts - _ROLES - _PERHAPS_ANSWER - {"ground", name_key(self.name)}

    @property
    def as_truth(self) -> int:
        """How surely its name makes it the truth: 2, 1 or 0. `as_answer` and `as_mark` are on the same scale."""
        if self.as_mark == 2 or self.parts & (_ANSWER - {"output", "outputs", "response"}):
            return 0
        if self.parts & _TRUTH:
            return 2
        return int(bool(self.parts & _PERHAPS_TRUTH) and not self.parts & (_ANSWER | {"model", "llm"}))

    @property
    def as_answer(self) -> int:
        if self.as_truth == 2 or self.as_mark == 2:
            return 0
        is_models = bool(self.parts & {"model", "llm"} and self.parts & {"answer", "label", "choice", "class"})
        return 2 if self.parts & _ANSWER or is_models else int(bool(self.parts & _PERHAPS_ANSWER))

    @property
    def as_mark(self) -> int:
        # `correct_answer` can be true or false, while `answer_correct` is a mark.
        if not self.holds_marks or name_key(self.name).endswith(("correctanswer", "correctlabel")):
            return 0
        says_so = bool(self.labels.keys() & {"pass", "passed", "correct", "정답"}) and not self.parts & _ROLES
        if self.parts & _MARK or says_so:
            return 1 if self.parts & _OF_THE_FORM else 2
        return int(bool(self.parts & _PERHAPS_MARK) and not self.parts & _OF_THE_FORM)

    @cached_property
    def holds_marks(self) -> bool:
        """A few other values, such as "partial" or "error", do not change what the column is."""
        return sum(count for label, count in self.labels.items() if label in MEANINGS) > 0.8 * self.labels.total()

    @cached_property
    def holds_numbers(self) -> bool:
        return bool(self.labels) and all(map(_NUMBER.fullmatch, self.labels))

    @property
    def holds_scores(self) -> bool:
        return self.holds_numbers and not self.holds_marks and bool(self.parts & _SCORE)

    @cached_property
    def holds_lists(self) -> bool:
        return any(re.fullmatch(r"\[[^\[\]{}]*[, ][^\[\]{}]*\]", label) for label in self.labels)

    @cached_property
    def holds_sentences(self) -> bool:
        return sum(len(label.split()) >= 3 for label in self.labels) > len(self.labels) / 2 and not self.recurs

    @property
    def recurs(self) -> bool:
        return len(self.labels) <= self.labels.total() / 2


def profiles_of(table: Table, names: Iterable[str] | None = None) -> list[Profile]:
    """Of these columns, or else of all. The sample is spread over the table, which may be sorted."""
    frame, header = table.frame, list(table.frame.columns)
    rows = np.unique(np.linspace(0, len(frame) - 1, min(len(frame), _SAMPLE)).astype(int))
    usable = [name for name in (header if names is None else names) if header.count(name) == 1]
    return [Profile.of(name, frame[name].array.take(rows).tolist()) for name in usable[:_MOST_COLUMNS]]


def task_of(truth: Profile, answers: Profile) -> str:
    """The task under which one column could be scored against the other. Empty if there is none."""
    pairs = [pair for pair in zip(truth.cells, answers.cells, strict=True) if all(pair)]
    if not pairs:
        return ""
    if any(map(looks_like_spans, truth.labels)):
        return "spans" if any(map(looks_like_spans, answers.labels)) else ""
    if truth.holds_lists:
        listed, given = (
            {each for label in side.labels for each in re.findall(r"\w+", label)} for side in (truth, answers)
        )
        return "multilabel" if len(listed & given) > len(given) / 2 else ""
    if truth.holds_sentences:
        return "transcripts" if _are_transcripts(pairs, truth.parts | answers.parts) else ""
    if truth.holds_numbers and answers.holds_numbers and not truth.holds_marks:
        has_decimals = sum("." in answer for _, answer in pairs) > len(pairs) / 2
        if has_decimals or (truth.parts | answers.parts) & _RATING:
            return "ratings" if _are_on_one_scale(pairs) else ""
    if answers.as_answer and _share(pairs, lambda label, answer: answer in truth.labels or label in answer) >= 0.3:
        return "labels"
    own, true = answers.labels.keys(), truth.labels.keys()
    has_its_labels = own <= true if truth.as_truth else own == true and truth.recurs and len(true) > 2
    is_plain = not answers.holds_marks and not answers.holds_numbers
    return "labels" if agree(truth, answers) or (has_its_labels and is_plain) else ""


def agree(one: Profile, other: Profile) -> bool:
    """Whether two columns have the same value in a row clearly more often than by chance."""
    if not one.labels.keys() & other.labels.keys():
        return False
    pairs = [pair for pair in zip(one.cells, other.cells, strict=True) if all(pair)]
    coinciding = sum(count * other.labels[label] for label, count in one.labels.items())
    by_chance = coinciding / (one.labels.total() * other.labels.total())
    return bool(pairs) and _share(pairs, str.__eq__) - by_chance > 0.2 * (1 - by_chance)


def _share(pairs: Sequence[tuple[str, str]], holds: Callable[[str, str], bool]) -> float:
    return sum(holds(*pair) for pair in pairs) / len(pairs)


def _are_transcripts(pairs: Sequence[tuple[str, str]], names: frozenset[str]) -> bool:
    """A transcript has most of the reference's words, in their order. An answer in the model's own words has not."""
    words = ((re.findall(r"\w+", said), re.findall(r"\w+", heard)) for said, heard in pairs[:50])
    likeness = median(SequenceMatcher(None, said, heard).ratio() for said, heard in words)
    return likeness >= (0.2 if names & _SPEECH else 0.6)


def _are_on_one_scale(pairs: Sequence[tuple[str, str]]) -> bool:
    truth, answers = np.array(pairs, float).T
    moves_along = np.mean((truth - truth.mean()) * (answers - answers.mean())) > 0.3 * truth.std() * answers.std()
    return bool(moves_along and np.abs(truth - answers).mean() < np.ptp(truth) / 2)
